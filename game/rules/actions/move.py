"""The Move and Cover Ground Actions (A1, A2)."""

from collections.abc import Iterable, Iterator
from math import inf

from game.geometry import Path
from game.model.checks import Check
from game.model.commands import Command, CoverGround, Errand, Move
from game.model.decisions import PickPath
from game.model.errors import IllegalCommandError
from game.model.events import FreeMoveSpent
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Action, Gait, ModelId, Skill
from game.rules.actions.procedure import ActionOver, ActionProcedure, pay_ticks
from game.rules.checks import attempt
from game.rules.engine.procedure import Procedure, Refusal, TargetKind
from game.rules.engine.tasks import Play, Task, refuse
from game.rules.movement.travel import Travel
from game.rules.preview.moves import move_objection
from game.rules.queries.climbing import climb_action_ticks
from game.rules.queries.odds import skill_check
from game.rules.queries.offers import MOVE_TICKS, cannot_move, turn_of
from game.rules.queries.paths import is_measurable
from game.rules.queries.stats import speed


def take_move(
    play: Play, model: Model, path: Path, errands: tuple[Errand, ...] = (), climb_ticks: int = 0
) -> None:
    """Goes along a legal path, with the free Move if it is unspent and otherwise the Action.

    A climb that costs Ticks is always the Action (E3).
    """
    travel = Travel({model.id: path}, Gait.WALK, errands)
    if climb_ticks or turn_of(play.table, model).moved:
        pay_ticks(play, model.id, Action.MOVE, climb_ticks or MOVE_TICKS)
        play.do(travel, ActionOver(model.id, Action.MOVE))
    else:
        play.do(FreeMoveSpent(model.id), travel)


class MoveProcedure(Procedure[Move]):
    """Move (A1)."""

    order = Move
    target = TargetKind.PATH
    title = "Move"
    rule = "A1"
    summary = "Goes up to its Speed. The first Move of a Turn is free; a second is its Action."

    def refusal(self, table: Table, model: Model) -> Refusal | None:
        return cannot_move(table, model)

    def choices(self, table: Table, model: Model) -> Iterable[Move]:
        """Paths cannot be listed."""
        return ()

    def objection(self, table: Table, model: Model, order: Move) -> str | None:
        if not (is_measurable(order.path) and climb_action_ticks(table, order)):
            return move_objection(table, order, speed(table, model))
        if turn_of(table, model).acted:
            return f"That climb takes an Action, and {model.name} has taken this Turn’s."
        if order.errands:
            return "Nothing else can be done in the middle of a climb."
        return move_objection(table, order, inf)

    def ticks(self, table: Table, model: Model, order: Move | None) -> int:
        if order and (climbing := climb_action_ticks(table, order)):
            return climbing
        return MOVE_TICKS if turn_of(table, model).moved else 0

    def carry_out(self, play: Play, model: Model, order: Move) -> None:
        take_move(play, model, order.path, order.errands, climb_action_ticks(play.table, order))


class CoverGroundProcedure(ActionProcedure[CoverGround]):
    """Cover Ground (A2)."""

    order = CoverGround
    action = Action.COVER_GROUND
    rule = "A2"
    summary = "Goes up to its Speed, plus 1” for each Success. On a failure it does not move."
    base_ticks = 3

    def choices(self, table: Table, model: Model) -> Iterator[CoverGround]:
        yield CoverGround(model.id)

    def check(self, table: Table, model: Model) -> Check:
        return skill_check(table, model, Skill.ATHLETICS)

    def perform(self, play: Play, model: Model, order: CoverGround) -> None:
        if successes := attempt(play, self.check(play.table, model), "cover ground"):
            play.do(AskPath(model.id, speed(play.table, model) + successes))


class AskPath(Task, frozen=True, tag="ask_path"):
    """Asks for the path of a Model that has passed its Check to Cover Ground."""

    model: ModelId
    inches: float

    def decision(self, table: Table) -> PickPath:
        return PickPath(table.models[self.model].side, self.model, self.inches)

    def answer(self, play: Play, command: Command) -> None:
        if not isinstance(command, Move) or command.model != self.model:
            raise IllegalCommandError(f"Choose where {play.table.models[self.model].name} runs.")
        refuse(move_objection(play.table, command, self.inches))
        play.do(Travel({self.model: command.path}, Gait.WALK, command.errands))
