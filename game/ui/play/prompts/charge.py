"""The prompt for a Charge (M1-M4)."""

from functools import partial

import pygame
from pygame import Rect

from game.geometry import Path, Point
from game.model.commands import Charge
from game.model.model_state import Model
from game.records.text_format import percent
from game.render import theme
from game.render.label_layout import LabelPriority
from game.rules import Offer, Refusal
from game.rules.preview import charges
from game.rules.preview.charges import ChargePlan, plan_charge
from game.rules.preview.moves import routes_into_range, standing_at
from game.rules.queries.attack_plan import AttackMeans, melee_means, reach
from game.rules.queries.paths import terror_refusal
from game.rules.queries.sides import distance, hostile, hostiles
from game.ui.formatting import distance_text
from game.ui.panels import order_preview
from game.ui.play.director import Director
from game.ui.play.hud.button_menu import ButtonMenu, MenuButton, back_button
from game.ui.play.input.cursor_stops import CursorStop, rank_targets, stops_at_models
from game.ui.play.orders.click_to_order import OrderPlanner, PlannedOrder
from game.ui.play.overlays import path_and_targets
from game.ui.play.prompts.movement import PathPrompt
from game.ui.table import movement_overlays
from game.ui.table.camera_input import TablePointer
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.widgets.context import Callback, UiContext


class ChargePrompt(PathPrompt):
    """Asks for a Charge's target, path and weapon."""

    def __init__(self, director: Director, model: Model, leave: Callback, offer: Offer) -> None:
        table = director.match.table
        self.run = charges.run_distance(table, model)
        super().__init__(director, OrderPlanner(table, model, self.run, own_turn=False))
        self.offer, self.back = offer, back_button(leave)
        self.weapons = sorted(melee_means(model), key=lambda m: (-m.strike.pow, -m.strike.rng))
        """C6: the first is the one to strike with."""
        self.charge: ChargePlan | None = None
        self._replan()

    @property
    def hint(self) -> str:
        if self.planned.plan:
            return f"Click to Charge {self.planned.plan.target.name}. Shift-click adds a waypoint."
        return "Click a target to Charge it. A click on the ground adds a waypoint."

    @property
    def is_targeting(self) -> bool:
        return True

    def cursor_start(self) -> Point | None:
        return next(
            (each.at for each in rank_targets(self.table, self._possible_attacks)), self.model.at
        )

    def stops(self) -> list[CursorStop]:
        return stops_at_models([*rank_targets(self.table, self._possible_attacks), self.model])

    def claims_click(self, friend: Model) -> bool:
        return True

    def plan_at(self, pointer: TablePointer) -> PlannedOrder:
        """Plans the shortest Charge at a Hostile, or on the ground, at whoever is then in reach."""
        if pointer.model and hostile(self.model, pointer.model):
            return self._at(pointer.model)
        walk = self.planner.plan_walk(pointer)._replace(orders=())
        if not walk.path or not (others := hostiles(self.table, self.model)):
            return walk
        _, there = standing_at(self.table, self.model, walk.path[-1])
        planned = self._along(
            walk.path, min(others, key=lambda each: distance(self.table, there, each))
        )
        return planned if planned.plan else walk

    def show(self, planned: PlannedOrder) -> None:
        super().show(planned)
        order = planned.orders[0] if planned.orders else None
        plan = plan_charge(self.table, order) if isinstance(order, Charge) else None
        self.charge = plan if isinstance(plan, ChargePlan) else None
        self.engagers = charges.onward_engagers(self.table, self.charge) if self.charge else []
        self.preview = self._forecast().add_warnings(self.warnings)

    def click(self, pointer: TablePointer, shift: bool) -> None:
        if shift or not self.planned.target:
            self.planner.add_waypoint(pointer._replace(model=None, token=None))
            self._replan()
        else:
            self.commit(self.planned)

    def cancel(self) -> bool:
        popped = self.planner.pop_waypoint()
        self._replan()
        return popped

    def draw_under(self, painter: OverlayPainter) -> None:
        limits = self.half, self.planner.reach, self.run
        movement_overlays.draw_run_limits(painter, *limits, named=not self.planned.plan)
        movement_overlays.draw_engagements(painter, self.table, self.engagers)
        movement_overlays.draw_warnings(painter, self.planned.path, self.warnings)

    def draw_over(self, painter: OverlayPainter) -> None:
        planned = self.planned
        path_and_targets.draw_planned_move(painter, self.planner.partial_move, planned)
        if planned.path:
            paid = charges.within_half_run(self.table, self.model, planned.path)
            movement_overlays.draw_charge(painter, planned.path, paid)
        for each in self.engagers:
            painter.label("Would stop it", each.base, theme.DANGER, key=each.id)
        if (target := planned.target) and planned.refusal:
            painter.label(
                planned.refusal.brief,
                target.base,
                theme.DANGER,
                key=target.id,
                priority=LabelPriority.ORDER,
            )
        for plan in [planned.plan] if planned.plan else self._possible_attacks:
            target, odds = plan.target, f"{percent(plan.hit_chance)} to hit"
            painter.halo(target.base, theme.GOLD, 3 if planned.plan else 1.5)
            painter.label(
                odds, target.base, theme.GOLD, key=target.id, priority=LabelPriority.ORDER
            )

    def draw_panel(self, ui: UiContext, rect: Rect) -> int:
        below, hovered = self.menu.draw(ui, rect), self.menu.hovered
        planned = (hovered and hovered.planned) or PlannedOrder()
        if not self.pointer and planned != self.planned:
            self.show(planned)
        return self.preview.draw(ui, below)

    def _replan(self) -> None:
        """Plans again, after a change of waypoints or weapon."""
        so_far, self._target_cache = self.planner.so_far, dict[str, PlannedOrder]()
        left = self.run / 2 - so_far.cost
        self.half = self.planner.mover.reach(so_far.path[-1], left) if left > 0.01 else []
        offered = (each.target for each in self.offer.choices if isinstance(each, Charge))
        plans = [self._at(self.table.models[each]) for each in offered]
        self._possible_attacks = [each.plan for each in plans if each.plan]
        lines = [
            MenuButton(plan.target.name, partial(self.commit, each), note=each.detail, planned=each)
            for each in plans
            if (plan := each.plan)
        ]
        footer = [self.back]
        if len({each.id for each in self.weapons}) > 1:
            name = self.weapons[0].strike.name
            footer.append(MenuButton(name, self._swap_weapon, pygame.K_s, "swap"))
        self.menu = ButtonMenu(lines, footer)
        self.refresh()

    def _swap_weapon(self) -> None:
        self.weapons.reverse()
        self._replan()

    def _at(self, target: Model) -> PlannedOrder:
        if target.id not in self._target_cache:
            self._target_cache[target.id] = self._shortest(target, self.weapons[0])
        return self._target_cache[target.id]

    def _shortest(self, target: Model, weapon: AttackMeans) -> PlannedOrder:
        """The first legal Charge from the last waypoint, or else why the shortest is not."""
        so_far = self.planner.so_far
        table, there = standing_at(self.table, self.model, so_far.path[-1])
        refused = None
        for route in routes_into_range(table, self.planner.mover, there, target, weapon):
            planned = self._along(so_far.path + route.path[1:], target) if route else None
            if planned and planned.plan:
                return planned
            refused = refused or planned
        nowhere = Refusal("no way", f"{self.model.name} has no way to {target.name}.")
        longest = reach(table, there, weapon.strike)
        terror = terror_refusal(
            self.table, self.model, lambda moving: moving.approach(there.at, target.base, longest)
        )
        return refused or PlannedOrder(target=target, refusal=terror or nowhere)

    def _along(self, path: Path, target: Model) -> PlannedOrder:
        order = Charge(self.model.id, target.id, path, self.weapons[0].id)
        plan = plan_charge(self.table, order)
        if isinstance(plan, Refusal):
            return PlannedOrder(target=target, refusal=plan)
        words = f"{distance_text(plan.cost, self.run / 2)} of {self.run:g}"
        detail = f"may go on {distance_text(plan.onward)}" if plan.onward else "may not go on"
        attack = plan.attack
        return PlannedOrder((order,), path, label=words, detail=detail, target=target, plan=attack)

    def _forecast(self) -> order_preview.OrderPreview:
        if self.charge:
            return order_preview.of_charge(self.table, self.charge)
        preview = order_preview.of_offer(self.table, self.model, self.offer)
        preview.say(self.planned.refusal.reason if self.planned.refusal else "", theme.DANGER)
        return preview
