"""Log lines for the clock and the end of the game."""

from game.model import events
from game.model.table_state import ScoreItem, Table
from game.model.terms import Action, Condition, Outcome
from game.records.log_text.log_line import LogLine, LogTone, line_for
from game.records.text_format import listed, signed

SILENT = (
    events.Claimed,
    events.DiceDrawn,
    events.EndAgreed,
    events.FreeMoveSpent,
    events.OrderSettled,
    events.TickBegan,
    events.TickEnded,
    events.TicksPaid,
    events.TurnBegan,
    events.TurnEnded,
)

_ENDINGS = {
    Outcome.NIGHTFALL: "Night falls",
    Outcome.AGREED: "Nothing is left to hunt",
    Outcome.WITHDRAWN: "No hunter of {crew} is left on the field",
    Outcome.SLAIN: "The last hunter of {crew} has fallen",
}
_VERDICTS = {
    Outcome.VICTORY: "Victory! The Adversary is slain.",
    Outcome.DEFEAT: "Defeat. The Hunt has failed.",
    Outcome.DRAW: "A draw. Neither side has won.",
}


@line_for.register
def _round_began(event: events.RoundBegan, table: Table) -> LogLine:
    return LogLine(f"Round {event.round} of {table.scenario.rounds}", LogTone.HEADING, "R1")


@line_for.register
def _round_ended(event: events.RoundEnded, table: Table) -> LogLine:
    return LogLine(f"End of Round {event.round}", LogTone.HEADING, "R4")


@line_for.register
def _action_taken(event: events.ActionTaken, table: Table) -> LogLine | None:
    """The line for a Pass. Every other Action is logged by what it does."""
    model = table.models[event.model]
    if event.action is not Action.PASS or not model.is_crew:
        return None
    for condition in (Condition.KNOCKED_DOWN, Condition.STUNNED):
        if condition in model.conditions:
            text = f"{model.name} is still {condition.label}, and takes no Action."
            return LogLine(text, LogTone.QUIET, f"N{condition.number}", (model.id,))
    if table.turn and table.turn.moved:
        return None
    return LogLine(f"{model.name} passes.", LogTone.QUIET, "A16", (model.id,))


@line_for.register
def _game_ended(event: events.GameEnded, table: Table) -> LogLine:
    if event.text:
        return LogLine(event.text, LogTone.HEADING)
    if verdict := _VERDICTS.get(event.outcome):
        return LogLine(verdict, LogTone.HEADING, "S3")
    out = next((c.name for c in table.crews.values() if not table.in_the_field(c.id)), "a crew")
    why = _ENDINGS[event.outcome].format(crew=out)
    return LogLine(f"{why}, and the Hunt is over.", LogTone.HEADING, "H21")


@line_for.register
def _scored(event: events.Scored, table: Table) -> LogLine | None:
    """The line for a final score. A verdict with no reward has none."""
    if table.outcome in _VERDICTS and not event.reward:
        return None
    total = signed(event.total).removeprefix("+")
    text = f"Final score for {table.crews[event.crew].name}: {total} {event.reward or 'RU'}."
    tone = LogTone.GOOD if event.total > 0 else LogTone.PLAIN
    if any(item.dice for item in event.items):
        return LogLine(" ".join([text, *map(_rolled_item, event.items)]), tone, "B13")
    return LogLine(text, tone, "" if event.reward else "H22")


def _rolled_item(item: ScoreItem) -> str:
    rolled = f" ({item.dice}, rolling {listed(map(str, item.rolls))})" if item.dice else ""
    return f"{item.reason}: {signed(item.ru)}{rolled}."
