"""What each effect that data can name does."""

from typing import assert_never

from game.geometry import Circle, Point
from game.model import effects
from game.model.effects import Effect
from game.model.events import ConditionCleared, Marked, WeaponCoated
from game.model.models import Model
from game.model.table import Area, Table
from game.model.terms import Condition, ModelId, Role
from game.rules.checks import attempt, skill_check
from game.rules.combat.wounds import Afflict, LoseWounds, Mend, Withstand
from game.rules.frames import Frame, Play
from game.rules.gear.areas import LayAreas
from game.rules.movement.forced import PlaceBeside, Shove, scatter
from game.rules.movement.travel import Place
from game.rules.sides import hostiles, nearest


class Affect(Frame, frozen=True, tag="affect"):
    effect: Effect
    cause: str
    source: ModelId
    models: tuple[ModelId, ...] = ()
    points: tuple[Point, ...] = ()
    weapon: int | None = None
    successes: int = 0

    def run(self, play: Play) -> None:
        models = [play.table.models[each] for each in self.models]
        present = [each for each in models if each.on_table]
        match effect := self.effect:
            case effects.LeaveArea():
                for point in self.points or [model.at for model in models]:
                    self._leave_area(play, effect, point)
            case effects.OpenPortals(name, across):
                ends = zip(self.points, reversed(self.points), strict=True)
                portals = (Area(name, Circle(at, across / 2), leads_to=to) for at, to in ends)
                play.do(LayAreas(tuple(portals), self.source))
            case effects.Coat(crit):
                if self.weapon is not None:
                    play.do(WeaponCoated(self.source, self.weapon, crit))
            case effects.Heal():
                self._heal(play, effect, present)
            case _:
                for model in present:
                    self._befall(play, effect, model)

    def _befall(self, play: Play, effect: effects.Personal, model: Model) -> None:
        source = play.table.models[self.source]
        match effect:
            case effects.Inflict(condition):
                play.do(Afflict(model.id, condition, source.id))
            case effects.Resist():
                play.do(Withstand(model.id, effect, source.id))
            case effects.Dread():
                if dreaded := _dreaded(play.table, model, effect):
                    play.do(Afflict(model.id, Condition.TERRIFIED, dreaded.id))
            case effects.Push(inches):
                play.do(Shove(model.id, source.at, inches))
            case effects.Scatter():
                play.do(Place(model.id, scatter(play, model.at)))
            case effects.Drag():
                play.do(PlaceBeside(model.id, source.base))
            case effects.Hurt(die):
                play.do(LoseWounds(model.id, play.dice.d(die), self.cause))
            case effects.Bestow(mark):
                _bestow(play, model, mark)
            case unknown:
                assert_never(unknown)

    def _leave_area(self, play: Play, effect: effects.LeaveArea, point: Point) -> None:
        circle = Circle(scatter(play, point) if effect.scatters else point, effect.across / 2)
        area = Area(effect.name, circle, effect.kinds, effect.hazard, effect.trap, effect.shelter)
        play.do(LayAreas((area,), self.source, point if effect.scatters else None))

    def _heal(self, play: Play, heal: effects.Heal, models: list[Model]) -> None:
        if skill := heal.test:
            checks = [(model, skill_check(play.table, model, skill)) for model in models]
            models = [model for model, check in checks if attempt(play, check, "heal")]
        if models:
            wounds = play.dice.d(heal.wounds) if heal.rolled else heal.wounds
            wounds = min(wounds, self.successes) if heal.per_success else wounds
            play.do(*(Mend(model.id, wounds, self.cause, self.source) for model in models))


def _bestow(play: Play, model: Model, mark: effects.Mark) -> None:
    play.do(Marked(model.id, mark))
    if mark.immune and mark.immune in model.conditions:
        play.do(ConditionCleared(model.id, mark.immune))


def _dreaded(table: Table, model: Model, dread: effects.Dread) -> Model | None:
    others = hostiles(table, model)
    first = [each for each in others if dread.adversary_first and each.role is Role.ADVERSARY]
    return nearest(model, first or others)
