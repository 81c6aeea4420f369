"""A crew Model's Turn (R2)."""

from game.model.commands import Command, EndTurn, Order, Ruling
from game.model.decisions import TakeTurn
from game.model.errors import IllegalCommandError
from game.model.models import Model
from game.model.table import Table
from game.model.terms import CrewId
from game.rules.actions.procedure import objection, procedure_for, procedures
from game.rules.actions.turn_edges import begin_turn, end_turn
from game.rules.frames import Frame, Play, refuse
from game.rules.referee import overrule


def due(table: Table) -> list[Model]:
    """Those whose Turn has come. Animals take none (H10)."""
    return [m for m in table.standing if m.due <= table.clock.now and not m.is_animal]


class CrewTurn(Frame, frozen=True, tag="crew_turn"):
    """Takes orders until the Turn is ended, or until ending it is all that is left."""

    crew: CrewId
    begun: bool = False

    def decision(self, table: Table) -> TakeTurn | None:
        if not self.begun:
            return TakeTurn(self.crew, tuple(m.id for m in due(table) if m.side == self.crew))
        if table.turn and _can_go_on(table, table.models[table.turn.model]):
            return TakeTurn(self.crew, (table.turn.model,))
        return None

    def run(self, play: Play) -> None:
        if play.table.turn:
            end_turn(play, play.table.turn.model)

    def answer(self, play: Play, command: Command) -> None:
        if isinstance(command, Ruling):
            overrule(play, command)
            play.do(*[self] if self.begun else [])  # Otherwise the clock says afresh who is due.
            return
        if not isinstance(command, Order) or command.model not in play.table.models:
            raise IllegalCommandError("Give an order to a Model that is due.")
        decision = self.decision(play.table)
        if not decision or command.model not in decision.models:
            refuse(f"It is not {play.table.models[command.model].name}’s Turn.")
        refuse(objection(play.table, command))
        if not self.begun:
            begin_turn(play, command.model)
        procedure_for(play.table, command).carry_out(
            play, play.table.models[command.model], command
        )
        play.do(CrewTurn(self.crew, begun=True))


def _can_go_on(table: Table, model: Model) -> bool:
    others = (each for each in procedures(table) if each.order is not EndTurn)
    return model.on_table and any(each.refusal(table, model) is None for each in others)
