"""Aiming gear or a Ritual at one or two points of the table."""

from functools import cached_property

from pygame import Rect

from game.geometry import Circle, Point, ahead, bearing, gap
from game.model.commands import Target
from game.model.effects import FURTHEST_SCATTER
from game.model.models import Model
from game.render import theme
from game.rules.foresight import Footprint, aimed_at, caught_in, footprint
from game.rules.gear.aiming import POINTS, point_objection, target_objection
from game.rules.gear.using import Power
from game.rules.sides import distance, hostile
from game.ui import forecast, phrases
from game.ui.pen import Pen
from game.ui.play import overlays
from game.ui.play.buttons import Menu
from game.ui.play.director import Director
from game.ui.play.plotter import Aim
from game.ui.play.prompts.picking import AimingPrompt
from game.ui.play.stops import Stop, at_models
from game.ui.sheet import Deed, Sheet
from game.ui.viewer import Pointer

_SNAP = 3
"""How many times the pointer's usual slack a point may lie beyond its range, and be drawn in."""


class PointsPrompt(AimingPrompt):
    def __init__(self, director: Director, model: Model, leave: Deed, power: Power) -> None:
        super().__init__(director, model, leave)
        self.power, self.wanted = power, POINTS[power.use.aiming]
        self.area = footprint(power.use) or Footprint(0, harms=False, strays=False)
        self.placed: tuple[Point, ...] = ()
        self.menu = Menu([], [self.back])
        self._look_again()

    @property
    def hint(self) -> str:
        which = "a point" if self.wanted == 1 else f"point {len(self.placed) + 1} of {self.wanted}"
        return self.why_not or f"Click {which} in the gold band for the {self.power.name}."

    def home(self) -> Point | None:
        return self._within_range[0].at if self._within_range else self.model.at

    def stops(self) -> list[Stop]:
        return at_models(self._within_range)

    def point(self, pointer: Pointer | None) -> None:
        if pointer != self.pointer:
            self.pointer = pointer
            self._look_again()

    def click(self, pointer: Pointer, shift: bool) -> None:
        if self.why_not:
            self.director.notify(self.why_not)
        elif len(self.points) == self.wanted:
            self.director.carry_out(Aim((aimed_at(self.power, Target(points=self.points)),)))
        else:
            self.placed = self.points
            self._look_again()

    def cancel(self) -> bool:
        had, self.placed = self.placed, self.placed[:-1]
        self._look_again()
        return bool(had)

    def draw_under(self, pen: Pen) -> None:
        overlays.draw_range_band(pen, self.model, self.power.use.rng, self.power.use.min_rng)
        if self.area.strays and self.pointer and not self.why_not:
            for inches in range(1, FURTHEST_SCATTER + 1):
                width = 1.5 if inches == FURTHEST_SCATTER else 0.8
                pen.ring(Circle(self.points[-1], inches), theme.INK, width, dashed=True)

    def draw_over(self, pen: Pen) -> None:
        for n, point in enumerate(self.points):
            refused = bool(self.why_not) and n == len(self.placed)
            colour, circle = theme.DANGER if refused else theme.GOLD, self.area.at(point)
            pen.tint_between(Circle(point, 0), circle, colour)
            pen.ring(circle, colour, 3, dashed=refused)
            pen.dot(point, colour)
        if self.pointer:
            self._label(pen, self.points[-1])
        pen.path(self.points, theme.GOLD, 1.5, dashed=True)
        overlays.draw_caught(pen, self.model, self.caught, self.area.harms)

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        return self.outlook.draw(sheet, self.menu.draw(sheet, rect))

    @cached_property
    def _within_range(self) -> list[Model]:
        """Those at whose feet it may be aimed: Hostiles first, and the nearest first."""
        table, model, use = self.table, self.model, self.power.use
        others = (each for each in table.standing if each.id != model.id)
        near = (each for each in others if not point_objection(table, model, use, each.at))
        return sorted(near, key=lambda each: (not hostile(model, each), distance(model, each)))

    def _label(self, pen: Pen, point: Point) -> None:
        circle, away = self.area.at(point), phrases.measured(gap(self.model.base, Circle(point, 0)))
        if self.why_not:
            pen.label(self.why_not, circle, theme.DANGER, away, key="ghost")
            return
        pen.label(f"{away} · {self.outlook.note}", circle, theme.GOLD, key="ghost")
        if self.area.strays:
            rim = Circle(ahead(point, bearing(self.model.at, point), FURTHEST_SCATTER), 0)
            pen.label("A miss lands on one of these rings", rim, theme.INK_DIM)

    def _look_again(self) -> None:
        table, use = self.table, self.power.use
        self.points = (*self.placed, self._snapped(self.pointer)) if self.pointer else self.placed
        self.why_not = None
        if len(self.points) == self.wanted:
            self.why_not = target_objection(table, self.model, use, Target(points=self.points))
        elif self.pointer:
            self.why_not = point_objection(table, self.model, use, self.points[-1])
        legal = self.placed if self.why_not else self.points
        self.caught = [each for point in legal for each in caught_in(table, self.area.at(point))]
        self.outlook = forecast.of_power(table, self.power)
        self.outlook.catches(self.model, self.caught, self.area.harms)
        self.outlook.say(self.why_not or "", theme.DANGER)

    def _snapped(self, pointer: Pointer) -> Point:
        model, use = self.model, self.power.use
        apart = gap(model.base, Circle(pointer.at, 0))
        limit = min(max(apart, use.min_rng), use.rng)
        if limit == apart or abs(limit - apart) > _SNAP * pointer.slack:
            return pointer.at
        return ahead(model.at, bearing(model.at, pointer.at), model.radius + limit)
