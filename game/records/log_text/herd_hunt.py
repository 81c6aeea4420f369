"""Log lines for herds, carcasses and rival crews."""

from math import ceil

from game.model import events
from game.model.events import Shortfall, Urge
from game.model.setup import StanceScoring
from game.model.stalking import CompassPoint
from game.model.table_state import Remains, Table
from game.model.terms import CrewId, ModelId
from game.records.log_text.log_line import LogLine, LogTone, line_for
from game.records.text_format import count, inches, signed

SILENT = ()


@line_for.register
def _herd_rolled(event: events.HerdRolled, table: Table) -> LogLine:
    threat = table.models[event.away_from].name if event.away_from else ""
    way = CompassPoint.nearest(event.heading or 0)
    does, rule = {
        Urge.GRAZE: ("stays to graze", "H11"),
        Urge.WANDER: (f"runs {way}", "H11"),
        Urge.BOLT: (f"bolts from {threat}", "H11"),
        Urge.PANIC: (f"flees in terror from {threat}", "H12"),
        Urge.WAIT: ("waits for a fallen herd-mate", "H12"),
    }[event.urge]
    text = f"Herd {event.herd} rolls a {event.die} and {does}."
    if event.turn:
        turn = f"{ceil(abs(event.turn))}° to its {'right' if event.turn > 0 else 'left'}"
        text, rule = f"{text} It turns {turn} to avoid {event.avoided or 'an obstacle'}.", "H12"
    return LogLine(text, LogTone.PLAIN, rule, animal_ids(table, event.herd))


@line_for.register
def _herd_moved(event: events.HerdMoved, table: Table) -> LogLine | None:
    return short_run_line(event, event.die + event.movement, table)


def short_run_line(
    event: events.HerdMoved | events.HerdBolted, allowance: float, table: Table
) -> LogLine | None:
    """The line for a run that fell short. The line at its start covers any other."""
    animals, ran = animal_ids(table, event.herd), round(event.distance, 1)
    if not animals or not (ran or event.shortfall) or ran >= allowance:
        return None
    obstacle = event.obstacle or "an obstacle"
    why = {
        None: "",
        Shortfall.BLOCKED: f": {obstacle} is in the way, and no turn gets it further",
        Shortfall.SLOWED: ": Difficult ground slows it",
        Shortfall.CROWDED: f": it has no room to stop beyond {obstacle}",
        Shortfall.INTERRUPTED: ": one of its animals is stopped on the way",
    }[event.shortfall]
    does = f"covers only {inches(event.distance)} of {inches(allowance)}" if ran else "cannot run"
    return LogLine(f"Herd {event.herd} {does}{why}.", LogTone.QUIET, "H12", animals)


@line_for.register
def _herd_left(event: events.HerdLeft, table: Table) -> LogLine:
    text = f"Herd {event.herd} escapes over the {event.edge} edge."
    return LogLine(text, LogTone.BAD, "H14", animal_ids(table, event.herd))


@line_for.register
def _tokens_left(event: events.TokensLeft, table: Table) -> LogLine | None:
    """The line for a death's carcasses, unless there is just the usual one."""
    carcasses = sum(token.kind is Remains.CARCASS for token in event.tokens)
    if carcasses < 2:
        return None
    return LogLine(f"That leaves {carcasses} carcasses for the taking.", LogTone.GOOD, "H15")


@line_for.register
def _silent_kill(event: events.SilentKill, table: Table) -> LogLine | None:
    if price := _stance_scoring(table, event.crew).silent_kill:
        return LogLine(f"A silent kill: {signed(price)} RU.", LogTone.GOOD, "H19")
    return None


@line_for.register
def _harvested(event: events.Harvested, table: Table) -> LogLine:
    model = table.models[event.model]
    load = f", and now carries {model.load + 1}" if model.load else ""
    value = next((token.value for token in table.tokens if token.id == event.token), 1)
    carcass = f"a carcass worth ×{value}" if value > 1 else "the carcass"
    return LogLine(f"{model.name} shoulders {carcass}{load}.", LogTone.GOOD, "H15", (model.id,))


@line_for.register
def _dropped(event: events.Dropped, table: Table) -> LogLine:
    text = f"{table.models[event.model].name} drops {count(len(event.tokens), 'carcass')}."
    return LogLine(text, LogTone.PLAIN, "H16", (event.model,))


@line_for.register
def _banked(event: events.Banked, table: Table) -> LogLine:
    extra = table.models[event.model].extra_value(event.count)
    worth = (event.count + extra) * table.scenario.prices.secured
    text = f"{table.models[event.model].name} banks {count(event.count, 'carcass')} in camp"
    return LogLine(f"{text}, worth {worth} RU.", LogTone.GOOD, "H16", (event.model,))


@line_for.register
def _loaded(event: events.Loaded, table: Table) -> LogLine:
    model, bearer = table.models[event.model], table.models[event.onto]
    text = f"{model.name} loads {count(event.count, 'carcass')} onto {bearer.name}."
    return LogLine(text, LogTone.GOOD, "H16", (model.id, bearer.id))


@line_for.register
def _suppressed(event: events.Suppressed, table: Table) -> LogLine:
    model, shooter = table.models[event.model], table.models[event.by]
    text = f"{model.name} is Suppressed, and must run from {shooter.name}."
    return LogLine(text, LogTone.BAD, "H17", (model.id, shooter.id))


@line_for.register
def _fight_started(event: events.FightStarted, table: Table) -> LogLine:
    price = _stance_scoring(table, event.crew).fight
    text = f"{table.crews[event.crew].name} started a fight with {table.crews[event.rival].name}"
    return LogLine(text + (f": {signed(price)} RU." if price else "."), LogTone.BAD, "H20")


@line_for.register
def _scavenged(event: events.Scavenged, table: Table) -> LogLine:
    dead = next((token.of for token in table.tokens if token.id == event.token), None)
    body = f"the body of {table.models[dead].name}" if dead else "a body"
    text = f"{table.models[event.model].name} scavenges {body}."
    return LogLine(text, LogTone.PLAIN, "H19", (event.model,))


def animal_ids(table: Table, herd: int) -> tuple[ModelId, ...]:
    return tuple(animal.id for animal in table.herd(herd))


def _stance_scoring(table: Table, crew: CrewId) -> StanceScoring:
    return table.scenario.prices.of(table.crews[crew].stance)
