"""Beginning a Turn and ending it, for crews and Foes alike."""

from collections.abc import Iterator

from game.model.commands import EndTurn
from game.model.events import TurnBegan, TurnEnded
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Action, ModelId
from game.rules.actions.procedure import ActionOver, Procedure, pay, turn_of
from game.rules.frames import Frame, Play
from game.rules.hooks import Hook, borne

PASS_TICKS = 1


def begin_turn(play: Play, id: ModelId) -> None:
    play.do(TurnBegan(id))
    model = play.table.models[id]
    for hook in borne(play.table, model, Hook.at_turn_start):
        play.do(*hook.at_turn_start(play.table, model))


def end_turn(play: Play, id: ModelId) -> None:
    """R2, A16: taking no Action is a Pass."""
    model = play.table.models[id]
    if model.on_table and not turn_of(play.table, model).acted:
        pay(play, id, Action.PASS, PASS_TICKS)
        play.do(ActionOver(id, Action.PASS))
    play.do(CloseTurn(id))


class CloseTurn(Frame, frozen=True, tag="close_turn"):
    model: ModelId

    def run(self, play: Play) -> None:
        play.do(TurnEnded(self.model))


class EndingTurn(Procedure[EndTurn]):
    order = EndTurn
    title = "End Turn"
    rule = "A16"
    summary = "Ends the Turn. With no Action taken, that is a Pass."

    def choices(self, table: Table, model: Model) -> Iterator[EndTurn]:
        yield EndTurn(model.id)

    def ticks(self, table: Table, model: Model, order: EndTurn | None) -> int:
        return 0 if turn_of(table, model).acted else PASS_TICKS

    def carry_out(self, play: Play, model: Model, order: EndTurn) -> None:
        end_turn(play, model.id)
