"""Suppression: a Character who is shot may break and run (H17)."""

from collections.abc import Iterator

from game.model.events import Attacked, Suppressed
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Condition, ModelId, Skill
from game.rules.checks import attempt
from game.rules.engine.hooks import TableRule
from game.rules.engine.tasks import Consequence, Play, Task
from game.rules.movement.forced import TakeFlight
from game.rules.queries.odds import skill_check


class Suppression(TableRule, name="suppression"):
    """The table rule that tests a Character who is wounded by a shot."""

    def when_attacked(self, table: Table, bearer: Model, attack: Attacked) -> Iterator[Consequence]:
        if bearer.is_character and attack.shooting and attack.wounds:
            terrified = Condition.TERRIFIED in bearer.conditions
            yield SuppressionCheck(bearer.id, attack.attacker, terrified)


class SuppressionCheck(Task, frozen=True, tag="hold_nerve"):
    """Rolls Fortitude. On a failure the Character flees the shooter."""

    model: ModelId
    shooter: ModelId
    was_terrified: bool

    def run(self, play: Play) -> None:
        model = play.table.models[self.model]
        has_just_fled = Condition.TERRIFIED in model.conditions and not self.was_terrified
        if not model.on_table or has_just_fled:
            return
        if not attempt(play, skill_check(play.table, model, Skill.FORTITUDE, 5), "stand firm"):
            play.do(Suppressed(model.id, self.shooter), TakeFlight(model.id, self.shooter))
