"""Words for the clock and the end of the game."""

from game.model import events
from game.model.table import Table
from game.model.terms import Action, Condition, Outcome
from game.records.phrases import signed
from game.records.wording.lines import Line, Tone, word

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


@word.register
def _round_began(event: events.RoundBegan, table: Table) -> Line:
    return Line(f"Round {event.round} of {table.scenario.rounds}", Tone.HEADING, "R1")


@word.register
def _round_ended(event: events.RoundEnded, table: Table) -> Line:
    return Line(f"End of Round {event.round}", Tone.HEADING, "R4")


@word.register
def _action_taken(event: events.ActionTaken, table: Table) -> Line | None:
    """Every Action but a Pass is told by what it does."""
    model = table.models[event.model]
    if event.action is not Action.PASS or not model.is_crew:
        return None
    for condition in (Condition.KNOCKED_DOWN, Condition.STUNNED):
        if condition in model.conditions:
            text = f"{model.name} is still {condition.label}, and takes no Action."
            return Line(text, Tone.QUIET, f"N{condition.number}", (model.id,))
    if table.turn and table.turn.moved:
        return None
    return Line(f"{model.name} passes.", Tone.QUIET, "A16", (model.id,))


@word.register
def _game_ended(event: events.GameEnded, table: Table) -> Line:
    if verdict := _VERDICTS.get(event.outcome):
        return Line(verdict, Tone.HEADING, "S3")
    hunting = {model.side for model in table.standing if model.is_character}
    out = next((crew.name for crew in table.crews.values() if crew.id not in hunting), "a crew")
    why = _ENDINGS[event.outcome].format(crew=out)
    return Line(f"{why}, and the Hunt is over.", Tone.HEADING, "H21")


@word.register
def _scored(event: events.Scored, table: Table) -> Line | None:
    """Only the Herd Hunts have RU. Elsewhere the ending has said who won."""
    if not table.scenario.is_herd_hunt:
        return None
    total = signed(event.total).removeprefix("+")
    text = f"Final score for {table.crews[event.crew].name}: {total} RU."
    return Line(text, Tone.GOOD if event.total > 0 else Tone.PLAIN, "H22")
