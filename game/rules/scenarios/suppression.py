"""H17: a Character who is shot may break and run."""

from collections.abc import Iterator

from game.model.events import Attacked, Suppressed
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Condition, ModelId, Skill
from game.rules.checks import attempt, skill_check
from game.rules.frames import Consequence, Frame, Play
from game.rules.hooks import TableRule
from game.rules.movement.forced import TakeFlight


class Suppression(TableRule, name="suppression"):
    def when_attacked(self, table: Table, bearer: Model, attack: Attacked) -> Iterator[Consequence]:
        if bearer.is_character and attack.shooting and attack.wounds:
            yield HoldNerve(bearer.id, attack.attacker, Condition.TERRIFIED in bearer.conditions)


class HoldNerve(Frame, frozen=True, tag="hold_nerve"):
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
