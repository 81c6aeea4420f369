"""Log lines for what Foes decide, and for the Adversary's deck."""

from collections import Counter

from game.model import events
from game.model.table_state import Table
from game.model.terms import Step
from game.records.effect_descriptions import location_penalties
from game.records.log_text.log_line import LogLine, LogTone, line_for
from game.records.text_format import listed, signed

SILENT = (events.LocationCardsTurned,)

_RANKS = {"A": "Ace", "K": "King", "Q": "Queen", "J": "Jack"}
_MOVES = {
    Step.AGGRESS: ("goes for", "F3"),
    Step.RETREAT: ("backs away from", "F3"),
    Step.REPOSITION: ("moves to join", "F3"),
    Step.PROWL: ("prowls toward", "H24"),
}


@line_for.register
def _action_card_turned(event: events.ActionCardTurned, table: Table) -> LogLine:
    return LogLine(_card_text(event, table, "turn"), LogTone.PLAIN, "F6", (event.model,))


@line_for.register
def _action_card_shown(event: events.ActionCardShown, table: Table) -> LogLine:
    return LogLine(_card_text(event, table, "will play"), LogTone.PLAIN, "V9", (event.model,))


def _card_text(
    event: events.ActionCardTurned | events.ActionCardShown, table: Table, verb: str
) -> str:
    card = f"{_RANKS[event.card.rank]} of {event.card.suit.label}"
    model = table.models[event.model]
    who = f"The {model.profile.name}" if model.band else model.name
    ending = "s" if verb == "turn" and not model.band else ""
    return f"{who} {verb}{ending} the {card}: {event.gambit}, {event.tree.label}."


@line_for.register
def _step_taken(event: events.StepTaken, table: Table) -> LogLine | None:
    """The line for a step that moves. A combat step is logged by its Attack, and a Hold never."""
    if event.marker:
        text = f"{table.models[event.model].name} goes to guard {event.marker}."
        return LogLine(text, LogTone.PLAIN, "B11", (event.model,))
    if event.step not in _MOVES or event.target is None:
        return None
    foe, target = table.models[event.model], table.models[event.target]
    verb, rule = _MOVES[event.step]
    text = f"{foe.name} {verb} {target.name}."
    if event.no_route:
        text = f"{foe.name} has no route to {target.name}, and gets as near as it can."
    return LogLine(text, LogTone.PLAIN, rule, (foe.id, target.id))


@line_for.register
def _patience_lost(event: events.PatienceLost, table: Table) -> LogLine:
    text = f"{table.models[event.model].name} loses patience, and comes looking for a fight."
    return LogLine(text, LogTone.BAD, "F3", (event.model,))


@line_for.register
def _pursuit_changed(event: events.PursuitChanged, table: Table) -> LogLine | None:
    if not event.speed:
        return None
    name = table.models[event.model].name
    text = f"{name} is in Pursuit: Speed {signed(event.speed)} until it next attacks."
    return LogLine(text, LogTone.BAD, "F7", (event.model,))


@line_for.register
def _locations_struck(event: events.LocationsStruck, table: Table) -> LogLine | None:
    if not event.locations:
        return None
    locations = table.models[event.model].profile.locations
    struck = sorted(Counter(event.locations).items())
    where = listed(f"{wounds} to the {locations[place].name}" for place, wounds in struck)
    shifted = f", shifted by {signed(event.shift)}" if event.shift else ""
    return LogLine(f"Hit Locations{shifted}: {where}.", LogTone.QUIET, "F5", (event.model,))


@line_for.register
def _location_emptied(event: events.LocationEmptied, table: Table) -> LogLine:
    model = table.models[event.model]
    location = model.profile.locations[event.location]
    text = f"{location.name} ruined!"
    enrages = any(change > 0 for change in location.stats.values())
    if changes := listed(location_penalties(location)):
        who = f"The {model.profile.name} are" if model.band else f"{model.name} is"
        text += f" {who} {'enraged' if enrages else 'weakened'}: {changes}."
    if location.burst:
        text += " It bursts over everyone near."
    tone = LogTone.BAD if enrages or location.burst else LogTone.GOOD
    return LogLine(text, tone, "F5", (model.id,))
