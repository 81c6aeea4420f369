"""Applies the effects that gear, Rituals and Foes' attacks name in their data, and marks."""

from collections.abc import Iterator
from typing import assert_never

from game.geometry import Circle, Point
from game.model import effects
from game.model.checks import Check, Modifier
from game.model.effects import Effect
from game.model.events import ConditionCleared, Marked, MarkFaded, WeaponCoated
from game.model.model_state import Model
from game.model.table_state import Area, Table
from game.model.terms import Condition, ModelId, Role
from game.rules.checks import attempt
from game.rules.combat.wounds import GainCondition, HealWounds, LoseWounds, ResistCondition
from game.rules.engine.hooks import TableRule
from game.rules.engine.tasks import Consequence, Play, Task
from game.rules.movement.falling import falls_if_thrown
from game.rules.movement.forced import PlaceBeside, PushModel, scatter
from game.rules.movement.hazards import LayAreas
from game.rules.movement.travel import PlaceModel
from game.rules.queries.odds import skill_check
from game.rules.queries.sides import hostiles, nearest


class MarkModifiers(TableRule, name="marks"):
    """The table rule by which the marks on a Model modify Attacks at it."""

    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        for mark in bearer.marks if check.target == bearer.id else ():
            side = table.models[check.roller].side if check.roller else None
            if mark.sway and mark.against in (None, check.skill) and mark.side in (None, side):
                yield Modifier(mark.sway, mark.name, mark.rule)

    def expire(self, table: Table, bearer: Model) -> Iterator[Consequence]:
        return (MarkFaded(bearer.id, mark) for mark in bearer.marks if mark.fleeting)


class ApplyEffect(Task, frozen=True, tag="affect"):
    """Applies one effect to its Models or points."""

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
            case effects.CoatWeapon(crit):
                if self.weapon is not None:
                    play.do(WeaponCoated(self.source, self.weapon, crit))
            case effects.Heal():
                self._heal(play, effect, present)
            case _:
                for model in present:
                    self._apply_to(play, effect, model)

    def _apply_to(self, play: Play, effect: effects.ModelEffect, model: Model) -> None:
        source = play.table.models[self.source]
        match effect:
            case effects.Inflict(condition):
                play.do(GainCondition(model.id, condition, source.id))
            case effects.Resist():
                play.do(ResistCondition(model.id, effect, source.id))
            case effects.Terrify():
                if dreaded := _terror_source(play.table, model, effect):
                    play.do(GainCondition(model.id, Condition.TERRIFIED, dreaded.id))
            case effects.Push(inches):
                play.do(PushModel(model.id, source.at, inches))
            case effects.Scatter():
                play.do(PlaceModel(model.id, scatter(play, model.at)))
                play.do(*falls_if_thrown(play.table, model))
            case effects.Drag():
                play.do(PlaceBeside(model.id, source.base), *falls_if_thrown(play.table, model))
            case effects.Hurt(die):
                play.do(LoseWounds(model.id, play.dice.d(die), self.cause))
            case effects.AddMark(mark):
                _add_mark(play, model, mark)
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
            play.do(*(HealWounds(model.id, wounds, self.cause, self.source) for model in models))


def _add_mark(play: Play, model: Model, mark: effects.Mark) -> None:
    play.do(Marked(model.id, mark))
    if mark.immune and mark.immune in model.conditions:
        play.do(ConditionCleared(model.id, mark.immune))


def _terror_source(table: Table, model: Model, dread: effects.Terrify) -> Model | None:
    others = hostiles(table, model)
    first = [each for each in others if dread.adversary_first and each.role is Role.ADVERSARY]
    return nearest(table, model, first or others)
