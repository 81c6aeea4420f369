"""Prompts that aim an Action, gear or a Ritual at a Model, a weapon or points of the table."""

from collections.abc import Sequence
from functools import cached_property

from pygame import Rect

from game.geometry import Circle, Point, ahead, at_most, bearing, gap
from game.model.commands import Order, Target
from game.model.effects import FURTHEST_SCATTER
from game.model.model_state import Model
from game.model.profiles import Aiming
from game.render import theme
from game.rules import Offer
from game.rules.queries import powers
from game.rules.queries.powers import POINTS, AreaTemplate, Power, aim_objection, aimed_at
from game.rules.queries.sides import distance, hostile
from game.ui.formatting import distance_text
from game.ui.panels import order_preview
from game.ui.panels.order_preview import OrderPreview
from game.ui.play.director import Director
from game.ui.play.hud.button_menu import ButtonMenu, MenuButton, back_button
from game.ui.play.input.cursor_stops import CursorStop, stops_at_models
from game.ui.play.orders.click_to_order import PlannedOrder
from game.ui.play.orders.order_variants import variant_of
from game.ui.play.overlays import path_and_targets
from game.ui.play.prompts.base import Prompt
from game.ui.table.camera_input import TablePointer
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.widgets.context import Callback, UiContext

_MOST_LABELS = 6


class TargetingPrompt(Prompt):
    """A step of a Turn in which every click on the table is part of one order."""

    def __init__(self, director: Director, model: Model, leave: Callback) -> None:
        super().__init__(director)
        self.subject = self.model = model
        self.back = back_button(leave)

    @property
    def is_targeting(self) -> bool:
        return True

    def claims_click(self, friend: Model) -> bool:
        return True


class _TargetListPrompt(TargetingPrompt):
    """A prompt that lists an order's legal forms, each also chosen by a click on its target."""

    preview: OrderPreview

    def list_orders(self, orders: Sequence[Order]) -> None:
        table, give = self.table, self.director.submit_planned
        self.lines = [variant_of(table, order).button(table, give) for order in orders]
        self.menu = ButtonMenu(self.lines, [self.back])
        aimed = ((line.planned.target, line) for line in self.lines if line.planned)
        self._lines_by_target = {target.id: line for target, line in aimed if target}

    def why_not(self, other: Model) -> str:
        raise NotImplementedError

    @property
    def hint(self) -> str:
        if self._pointed and not self._lines_for(self._pointed):
            return self.why_not(self._pointed)
        verb = "Click a ringed Model, or choose" if self._lines_by_target else "Choose"
        return f"{verb} from the list."

    def cursor_start(self) -> Point | None:
        return next((each.at for each in self.stops()), None)

    def stops(self) -> list[CursorStop]:
        return stops_at_models(self.table.models[id] for id in self._lines_by_target)

    def click(self, pointer: TablePointer, shift: bool) -> None:
        """Picks a target. A Model with more than one line narrows the list to those."""
        if not pointer.model:
            return
        match self._lines_for(pointer.model):
            case []:
                self.director.notify(self.why_not(pointer.model))
            case [MenuButton(planned=planned)] if planned:
                self.director.submit_planned(planned)
            case lines:
                self.menu = ButtonMenu(lines, [self.back])

    def draw_over(self, painter: OverlayPainter) -> None:
        shown = self._shown
        chosen = shown.planned.target if shown and shown.planned else None
        for n, (id, line) in enumerate(self._lines_by_target.items()):
            other = self.table.models[id]
            painter.halo(other.base, theme.GOLD, 4 if other == chosen else 1.5)
            if n < _MOST_LABELS or other == chosen:
                painter.label(f"{other.name} · {line.note}", other.base, theme.GOLD, key=id)

    def draw_panel(self, ui: UiContext, rect: Rect) -> int:
        below, shown = self.menu.draw(ui, rect), self._shown
        return ((shown and shown.preview) or self.preview).draw(ui, below)

    @property
    def _pointed(self) -> Model | None:
        return self.pointer.model if self.pointer else None

    @property
    def _shown(self) -> MenuButton | None:
        pointed = self._lines_for(self._pointed) if self._pointed else []
        lone = self.lines if len(self.lines) == 1 else []
        return next(iter(pointed or lone), self.menu.hovered)

    def _lines_for(self, other: Model) -> list[MenuButton]:
        return [line for line in self.lines if line.planned and line.planned.target == other]


class ActionTargetPrompt(_TargetListPrompt):
    """Asks for the target of a Parry, Spot Weakness or Aid."""

    def __init__(self, director: Director, model: Model, leave: Callback, offer: Offer) -> None:
        super().__init__(director, model, leave)
        self.summary, self.preview = offer.summary, order_preview.of_offer(self.table, model, offer)
        self.list_orders(offer.choices)
        self.rng = offer.rng

    def why_not(self, other: Model) -> str:
        apart = distance(self.table, self.model, other)
        if self.rng and not at_most(apart, self.rng):
            return f"{other.name} is {distance_text(apart, self.rng)} away. {self.summary}"
        return f"Not {other.name}. {self.summary}"

    def draw_under(self, painter: OverlayPainter) -> None:
        path_and_targets.draw_range_band(painter, self.model, self.rng)


class PowerTargetPrompt(_TargetListPrompt):
    """Asks for the target of gear or a Ritual that is not aimed at points."""

    def __init__(self, director: Director, model: Model, leave: Callback, power: Power) -> None:
        super().__init__(director, model, leave)
        self.use, self.preview = power.use, order_preview.of_power(self.table, power)
        targets = powers.legal_targets(self.table, model, power.use)
        self.list_orders([aimed_at(power, on) for on in targets])
        self.caught: list[Model] = []
        if power.use.aiming is Aiming.EVERYONE:
            self.caught = powers.affected_models(self.table, model, power.use, Target())

    def why_not(self, other: Model) -> str:
        return aim_objection(self.table, self.model, self.use, Target(other.id)) or ""

    def draw_under(self, painter: OverlayPainter) -> None:
        path_and_targets.draw_range_band(painter, self.model, self.use.rng, self.use.min_rng)

    def draw_over(self, painter: OverlayPainter) -> None:
        super().draw_over(painter)
        path_and_targets.draw_caught(painter, self.model, self.caught, powers.is_harmful(self.use))


_SNAP = 3
"""How many times the pointer's usual slack a point may lie beyond its range, and be drawn in."""


class PointTargetPrompt(TargetingPrompt):
    """Aims gear or a Ritual at one or two points of the table."""

    def __init__(self, director: Director, model: Model, leave: Callback, power: Power) -> None:
        super().__init__(director, model, leave)
        self.power, self.wanted = power, POINTS[power.use.aiming]
        self.area = powers.area_template(power.use) or AreaTemplate(0, harms=False, scatters=False)
        self.placed: tuple[Point, ...] = ()
        self.menu = ButtonMenu([], [self.back])
        self._refresh()

    @property
    def hint(self) -> str:
        which = "a point" if self.wanted == 1 else f"point {len(self.placed) + 1} of {self.wanted}"
        return self.why_not or f"Click {which} in the gold band for the {self.power.name}."

    def cursor_start(self) -> Point | None:
        return self._within_range[0].at if self._within_range else self.model.at

    def stops(self) -> list[CursorStop]:
        return stops_at_models(self._within_range)

    def hover(self, pointer: TablePointer | None) -> None:
        if pointer != self.pointer:
            self.pointer = pointer
            self._refresh()

    def click(self, pointer: TablePointer, shift: bool) -> None:
        if self.why_not:
            self.director.notify(self.why_not)
        elif len(self.points) == self.wanted:
            order = aimed_at(self.power, Target(points=self.points))
            self.director.submit_planned(PlannedOrder((order,)))
        else:
            self.placed = self.points
            self._refresh()

    def cancel(self) -> bool:
        had, self.placed = self.placed, self.placed[:-1]
        self._refresh()
        return bool(had)

    def draw_under(self, painter: OverlayPainter) -> None:
        use = self.power.use
        path_and_targets.draw_range_band(painter, self.model, use.rng, use.min_rng)
        if self.area.scatters and self.pointer and not self.why_not:
            for inches in range(1, FURTHEST_SCATTER + 1):
                width = 1.5 if inches == FURTHEST_SCATTER else 0.8
                painter.ring(Circle(self.points[-1], inches), theme.INK, width, dashed=True)

    def draw_over(self, painter: OverlayPainter) -> None:
        for n, point in enumerate(self.points):
            refused = bool(self.why_not) and n == len(self.placed)
            colour, circle = theme.DANGER if refused else theme.GOLD, self.area.at(point)
            painter.tint_between(Circle(point, 0), circle, colour)
            painter.ring(circle, colour, 3, dashed=refused)
            painter.dot(point, colour)
        if self.pointer:
            self._label(painter, self.points[-1])
        painter.path(self.points, theme.GOLD, 1.5, dashed=True)
        path_and_targets.draw_caught(painter, self.model, self.caught, self.area.harms)

    def draw_panel(self, ui: UiContext, rect: Rect) -> int:
        return self.preview.draw(ui, self.menu.draw(ui, rect))

    @cached_property
    def _within_range(self) -> list[Model]:
        """The Models at whose feet the power may be aimed: Hostiles first, nearest first."""
        table, model, use = self.table, self.model, self.power.use
        others = (each for each in table.standing if each.id != model.id)
        near = (each for each in others if not powers.point_objection(table, model, use, each.at))
        return sorted(
            near, key=lambda each: (not hostile(model, each), distance(table, model, each))
        )

    def _label(self, painter: OverlayPainter, point: Point) -> None:
        circle, away = self.area.at(point), distance_text(gap(self.model.base, Circle(point, 0)))
        if self.why_not:
            painter.label(self.why_not, circle, theme.DANGER, away, key="ghost")
            return
        painter.label(f"{away} · {self.preview.note}", circle, theme.GOLD, key="ghost")
        if self.area.scatters:
            rim = Circle(ahead(point, bearing(self.model.at, point), FURTHEST_SCATTER), 0)
            painter.label("A miss lands on one of these rings", rim, theme.INK_DIM)

    def _refresh(self) -> None:
        table, use = self.table, self.power.use
        self.points = (*self.placed, self._snapped(self.pointer)) if self.pointer else self.placed
        self.why_not = None
        if len(self.points) == self.wanted:
            self.why_not = aim_objection(table, self.model, use, Target(points=self.points))
        elif self.pointer:
            self.why_not = powers.point_objection(table, self.model, use, self.points[-1])
        legal = self.placed if self.why_not else self.points
        self.caught = [each for at in legal for each in powers.caught_in(table, self.area.at(at))]
        self.preview = order_preview.of_power(table, self.power)
        self.preview.catches(self.model, self.caught, self.area.harms)
        self.preview.say(self.why_not or "", theme.DANGER)

    def _snapped(self, pointer: TablePointer) -> Point:
        model, use = self.model, self.power.use
        apart = gap(model.base, Circle(pointer.at, 0))
        limit = min(max(apart, use.min_rng), use.rng)
        if limit == apart or abs(limit - apart) > _SNAP * pointer.snap_distance:
            return pointer.at
        return ahead(model.at, bearing(model.at, pointer.at), model.radius + limit)
