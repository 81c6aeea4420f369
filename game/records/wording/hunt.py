"""Words for herds, carcasses and rival crews."""

from math import ceil, tau

from game.model import events
from game.model.events import Shortfall, Urge
from game.model.setup import StancePrices
from game.model.table import Remains, Table
from game.model.terms import CrewId, ModelId
from game.records.phrases import count, inches, signed
from game.records.wording.lines import Line, Tone, word

SILENT = ()

_COMPASS = (
    "east",
    "south-east",
    "south",
    "south-west",
    "west",
    "north-west",
    "north",
    "north-east",
)


@word.register
def _herd_rolled(event: events.HerdRolled, table: Table) -> Line:
    threat = table.models[event.away_from].name if event.away_from else ""
    way = _COMPASS[round((event.heading or 0) / tau * len(_COMPASS)) % len(_COMPASS)]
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
    return Line(text, Tone.PLAIN, rule, _animals(table, event.herd))


@word.register
def _herd_moved(event: events.HerdMoved, table: Table) -> Line | None:
    """The roll has told of the run, so this speaks only of one that fell short."""
    animals, allowance = _animals(table, event.herd), event.die + event.movement
    ran = round(event.distance, 1)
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
    return Line(f"Herd {event.herd} {does}{why}.", Tone.QUIET, "H12", animals)


@word.register
def _herd_left(event: events.HerdLeft, table: Table) -> Line:
    text = f"Herd {event.herd} escapes over the {event.edge} edge."
    return Line(text, Tone.BAD, "H14", _animals(table, event.herd))


@word.register
def _tokens_left(event: events.TokensLeft, table: Table) -> Line | None:
    """One carcass for one death goes without saying."""
    carcasses = sum(token.kind is Remains.CARCASS for token in event.tokens)
    if carcasses < 2:
        return None
    return Line(f"That leaves {carcasses} carcasses for the taking.", Tone.GOOD, "H15")


@word.register
def _silent_kill(event: events.SilentKill, table: Table) -> Line | None:
    if price := _stance_prices(table, event.crew).silent_kill:
        return Line(f"A silent kill: {signed(price)} RU.", Tone.GOOD, "H19")
    return None


@word.register
def _harvested(event: events.Harvested, table: Table) -> Line:
    model = table.models[event.model]
    load = f", and now carries {model.load + 1}" if model.load else ""
    return Line(f"{model.name} shoulders the carcass{load}.", Tone.GOOD, "H15", (model.id,))


@word.register
def _dropped(event: events.Dropped, table: Table) -> Line:
    text = f"{table.models[event.model].name} drops {count(len(event.tokens), 'carcass')}."
    return Line(text, Tone.PLAIN, "H16", (event.model,))


@word.register
def _banked(event: events.Banked, table: Table) -> Line:
    worth = event.count * table.scenario.prices.secured
    text = f"{table.models[event.model].name} banks {count(event.count, 'carcass')} in camp"
    return Line(f"{text}, worth {worth} RU.", Tone.GOOD, "H16", (event.model,))


@word.register
def _loaded(event: events.Loaded, table: Table) -> Line:
    model, bearer = table.models[event.model], table.models[event.onto]
    text = f"{model.name} loads {count(event.count, 'carcass')} onto {bearer.name}."
    return Line(text, Tone.GOOD, "H16", (model.id, bearer.id))


@word.register
def _suppressed(event: events.Suppressed, table: Table) -> Line:
    model, shooter = table.models[event.model], table.models[event.by]
    text = f"{model.name} is Suppressed, and must run from {shooter.name}."
    return Line(text, Tone.BAD, "H17", (model.id, shooter.id))


@word.register
def _fight_started(event: events.FightStarted, table: Table) -> Line:
    price = _stance_prices(table, event.crew).fight
    text = f"{table.crews[event.crew].name} started a fight with {table.crews[event.rival].name}"
    return Line(text + (f": {signed(price)} RU." if price else "."), Tone.BAD, "H20")


@word.register
def _scavenged(event: events.Scavenged, table: Table) -> Line:
    dead = next((token.of for token in table.tokens if token.id == event.token), None)
    body = f"the body of {table.models[dead].name}" if dead else "a body"
    text = f"{table.models[event.model].name} scavenges {body}."
    return Line(text, Tone.PLAIN, "H19", (event.model,))


def _animals(table: Table, herd: int) -> tuple[ModelId, ...]:
    return tuple(animal.id for animal in table.herd(herd))


def _stance_prices(table: Table, crew: CrewId) -> StancePrices:
    return table.scenario.prices.of(table.crews[crew].stance)
