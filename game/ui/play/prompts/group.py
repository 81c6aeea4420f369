"""The prompt for several Models at once: one click sends them all, or has them strike together."""

from collections.abc import Sequence
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.geometry import Circle
from game.host import group_orders, standing_orders
from game.host.auto_answers import Purpose
from game.host.group_orders import GroupPlan
from game.model.model_state import Model
from game.model.table_state import Remains
from game.model.terms import Condition, ModelId
from game.records.text_format import count, listed
from game.render import theme
from game.rules import Refusal
from game.rules.queries.sides import hostile
from game.ui.formatting import side_colour, tick_text
from game.ui.keyboard import CONTROL_NAME
from game.ui.panels.order_preview import OrderPreview
from game.ui.play.director import Director
from game.ui.play.hud.button_menu import ButtonMenu, MenuButton
from game.ui.play.orders.click_to_order import OrderPlanner, PlannedOrder
from game.ui.play.prompts.movement import PathPrompt
from game.ui.table.camera_input import TablePointer
from game.ui.table.overlay_painter import CachedOverlay, OverlayPainter
from game.ui.widgets.context import Callback, UiContext


class GroupPrompt(PathPrompt):
    """Gives standing orders to a group. Its first Model is the one whose Turn it is."""

    def __init__(
        self,
        director: Director,
        planner: OrderPlanner,
        models: Sequence[Model],
        disband: Callback,
        recall: Callback | None,
    ) -> None:
        """`disband` goes back to giving orders to one Model. `recall` adds those who are busy."""
        super().__init__(director, planner)
        self.models = models
        self._plans: dict[object, PlannedOrder] = {}
        self._lines = CachedOverlay(capacity=2)
        waits = {each.id: standing_orders.wait_order(self.table, each) for each in models}
        now = self.table.clock.now
        passes = {
            each.id: replace(waits[each.id], purpose=Purpose.MOVE, until=now + 1)
            for each in models
            if each.due <= now
        }
        wait, pass_ = (partial(director.assign, each) for each in (waits, passes))
        hides = group_orders.plan_hide(self.table, models).orders
        hide = MenuButton("All Hide", partial(director.assign, hides), pygame.K_i)
        if not hides:
            hidden = all(Condition.HIDDEN in each.conditions for each in models)
            why_not = "Nobody who is still in view has Obscuring or Blocking terrain near enough."
            hide = hide._replace(
                callback=None, note="no need" if hidden else "no cover", why_not=why_not
            )
        buttons = [
            hide,
            MenuButton("All wait", wait, pygame.K_w),
            MenuButton("One by one", disband, pygame.K_ESCAPE),
            MenuButton("All Pass", pass_, pygame.K_SPACE),
        ]
        if recall:
            buttons.append(MenuButton("Everybody", recall, note=f"{CONTROL_NAME}+A"))
        self._menu = ButtonMenu(buttons, keyed=True)

    @property
    def hint(self) -> str:
        if self.planned.target and self.planned.assigned:
            return f"Click to have them close on {self.planned.target.name} and strike together."
        return "Click a place, target or carcass. Shift-click a Friend to add or drop it."

    def claims_click(self, friend: Model) -> bool:
        return False

    def plan_at(self, pointer: TablePointer) -> PlannedOrder:
        other, token = pointer.model, pointer.token
        if other and not hostile(self.model, other):
            return PlannedOrder()
        key = other.id if other else token or pointer.at
        if key not in self._plans:
            if other:
                planned = self._strike(other)
            elif token and token.kind is Remains.CARCASS:
                shares = group_orders.plan_harvest(self.table, self.models, token)
                planned = self._planned(shares, f"Fetch {count(len(shares.orders), 'carcass')}")
            else:
                march = group_orders.plan_march(self.table, self.models, pointer.at)
                planned = self._planned(march, "Go together")
            self._plans = {each: p for each, p in self._plans.items() if p.target} | {key: planned}
        return self._plans[key]

    def click(self, pointer: TablePointer, shift: bool) -> None:
        self.commit(self.planned)

    def draw_under(self, painter: OverlayPainter) -> None:
        """A group has no one reach to shade."""

    def draw_planned(self, painter: OverlayPainter, planned: PlannedOrder) -> None:
        self._lines.draw(painter, self._draw_lines, planned)

    def draw_panel(self, ui: UiContext, rect: Rect) -> int:
        preview, planned = OrderPreview("Together"), self.planned
        preview.say(listed(each.name for each in self.models))
        if notice := self.director.notices.get(self.model.id):
            preview.say(f"Halted: {notice.why}.", theme.GOLD)
        if planned.target:
            preview.say("Those in position wait for the rest, and all attack on one Tick.")
        return preview.draw(ui, self._menu.draw(ui, rect))

    def _strike(self, quarry: Model) -> PlannedOrder:
        plan = group_orders.plan_strike(self.table, self.models, quarry)
        return self._planned(plan, "Strike together")._replace(target=quarry)

    def _planned(self, plan: GroupPlan, label: str) -> PlannedOrder:
        if not plan.orders:
            return PlannedOrder(refusal=Refusal("no way", "None of them can do that."))
        detail = standing_orders.describe_disturbance(*plan.disturbances)
        if herd := plan.stops_before:
            stops = f"They halt before Herd {herd.herd} {'bolts' if herd.bolts else 'notices'}"
            detail = ". ".join(filter(None, (detail, stops)))
        elif plan.tick:
            label += f" {tick_text(self.table, plan.tick)}"
        if plan.left_out:
            late = listed(each.name for each in plan.left_out)
            detail = ". ".join(filter(None, (detail, f"The herd runs too soon for {late}")))
        return PlannedOrder(assigned=tuple(plan.orders.items()), label=label, detail=detail)

    def _draw_lines(self, painter: OverlayPainter, planned: PlannedOrder) -> None:
        colour = side_colour(self.table, self.model.side)
        goals: dict[ModelId, Circle] = {
            model: Circle(order.waypoints[-1], order.within or self.model.radius)
            for model, order in planned.assigned
        }
        for model, goal in goals.items():
            painter.path((self.table.models[model].at, goal.centre), colour, 2, dashed=True)
        for goal in set(goals.values()):
            painter.halo(goal, theme.GOLD if planned.target else colour)
        if first := next(iter(goals.values()), None):
            painter.label(planned.label, first, theme.GOLD, planned.detail, key="ghost")
