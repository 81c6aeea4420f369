"""The campaign's weather, as table rules (L4)."""

from collections.abc import Iterator

from game.model.checks import Check, Modifier, ModifierEffect
from game.model.events import GoalNoted
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Skill
from game.rules.engine.hooks import TableRule
from game.rules.engine.tasks import Consequence

FOG_SIGHT = 8
FOG_TEXT = f"Sight ends at {FOG_SIGHT}”."
GALE_TEXT = "No scent carries, and every shot has Disadvantage."


class Fog(TableRule, name="fog"):
    """The table rule by which sight ends at 8" (L4)."""

    sight_limit = FOG_SIGHT

    def at_round_start(self, table: Table) -> Iterator[Consequence]:
        if table.clock.round == 1:
            yield GoalNoted(f"Fog lies on the table. {FOG_TEXT}", "L4", good=False)


class Gale(TableRule, name="gale"):
    """The table rule by which no scent carries, and shots have Disadvantage (L4)."""

    carries_scent = False

    def at_round_start(self, table: Table) -> Iterator[Consequence]:
        if table.clock.round == 1:
            yield GoalNoted(f"A gale is blowing. {GALE_TEXT}", "L4", good=False)

    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        if check.roller == bearer.id and check.is_attack and check.skill is Skill.SHOOTING:
            yield Modifier(ModifierEffect.DISADVANTAGE, "Gale", "L4")
