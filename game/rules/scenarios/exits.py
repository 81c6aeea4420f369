"""Fleeing by an Exit (A15)."""

from collections.abc import Iterator

from game.geometry import at_most
from game.model.checks import Check
from game.model.commands import Flee
from game.model.events import Fled
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Action, Skill
from game.rules.actions.procedure import ActionProcedure
from game.rules.checks import attempt
from game.rules.engine.procedure import Refusal
from game.rules.engine.tasks import Play
from game.rules.queries.deployment import EXIT_REACH, exit_gap
from game.rules.queries.odds import apply_modifiers
from game.rules.queries.stats import pool


class FleeProcedure(ActionProcedure[Flee]):
    """Flee (A15)."""

    order = Flee
    action = Action.FLEE
    rule = "A15"
    summary = "Leaves the table alive, by an Exit within 1”, and does not come back."
    base_ticks = 3

    def unmet_requirement(self, table: Table, model: Model) -> Refusal | None:
        if at_most(exit_gap(table.terrain, model.base), EXIT_REACH):
            return None
        return Refusal("no Exit", f"{model.name} must be within {EXIT_REACH:g}” of an Exit.")

    def choices(self, table: Table, model: Model) -> Iterator[Flee]:
        yield Flee(model.id)

    def check(self, table: Table, model: Model) -> Check:
        dice = pool(table, model, Skill.ATHLETICS)
        return apply_modifiers(table, Check(model.id, Skill.ATHLETICS, dice, 7, action=Action.FLEE))

    def perform(self, play: Play, model: Model, order: Flee) -> None:
        if attempt(play, self.check(play.table, model), "flee"):
            play.do(Fled(model.id))
