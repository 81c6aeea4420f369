"""The prompt for shooting on the move: a target, a path, and the point of the shot (M5)."""

from functools import partial

import pygame
from pygame import Rect

from game.model.commands import Attack, Errand, Move
from game.model.model_state import Model
from game.render import theme
from game.rules import Offer
from game.rules.preview.lines_of_fire import LineOfFire, fire_from, shot_by_mover
from game.rules.queries.line_of_sight import sees
from game.rules.queries.sides import distance, hostile, hostiles
from game.rules.queries.stats import speed
from game.ui.panels import order_preview
from game.ui.play.director import Director
from game.ui.play.hud.button_menu import ButtonMenu, MenuButton, back_button
from game.ui.play.input.cursor_stops import CursorStop, stops_at_models
from game.ui.play.orders.click_to_order import OrderPlanner, PlannedOrder
from game.ui.play.overlays import path_and_targets, shot_marker
from game.ui.play.overlays.shot_marker import ShotMarker
from game.ui.play.prompts.movement import PathPrompt
from game.ui.table import movement_overlays
from game.ui.table.camera_input import TablePointer
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.widgets.context import ButtonStyle, Callback, UiContext


class MovingShotPrompt(PathPrompt):
    """Plans a shot on the move. A click fixes the path, and then the marker can be slid."""

    def __init__(self, director: Director, model: Model, leave: Callback, offer: Offer) -> None:
        table = director.match.table
        super().__init__(director, OrderPlanner(table, model, speed(table, model), own_turn=False))
        self.offer, self.fixed = offer, False
        self.targets = sorted(
            hostiles(table, model),
            key=lambda m: (not sees(table, model, m), distance(table, model, m)),
        )
        """The first is the one to be shot."""
        footer = [MenuButton("Next target", self._next, pygame.K_j), back_button(leave)]
        self._path_menu = ButtonMenu([], footer)
        shoot = MenuButton("Move and shoot", self._shoot, pygame.K_RETURN, look=ButtonStyle.PRIMARY)
        best = MenuButton("Best point", self._best, pygame.K_b)
        self._marker_menu = ButtonMenu([], [shoot, best, *footer])
        self.show(PlannedOrder())

    @property
    def hint(self) -> str:
        if self.fixed:
            return shot_marker.MARKER_HINT
        return "Click a Hostile to make it the target, then click where the Move ends."

    @property
    def is_targeting(self) -> bool:
        return True

    def stops(self) -> list[CursorStop]:
        return stops_at_models(self.targets)

    def claims_click(self, friend: Model) -> bool:
        return True

    def refresh(self) -> None:
        if not self.fixed:
            super().refresh()

    def plan_at(self, pointer: TablePointer) -> PlannedOrder:
        return PlannedOrder() if self._hostile_at(pointer) else self.planner.plan_walk(pointer)

    def show(self, planned: PlannedOrder) -> None:
        super().show(planned)
        self.line: LineOfFire | None = None
        self.marker: ShotMarker | None = None
        if planned.path and self.targets:
            along = self.table, self.model, planned.path
            self.line = fire_from(*along, self.targets[0])
            shot = partial(shot_by_mover, *along, target=self.targets[0])
            if self.line.best:
                self.marker = ShotMarker(self.model, planned.path, self.line, shot)
        self.fixed = self.fixed and self.marker is not None

    def click(self, pointer: TablePointer, shift: bool) -> None:
        if target := self._hostile_at(pointer):
            self.targets.sort(key=lambda each: each != target)
            self.show(self.planned)
        elif not self.fixed:
            super().click(pointer._replace(model=None, token=None), shift)

    def commit(self, planned: PlannedOrder) -> None:
        self.fixed = self.marker is not None
        if not self.fixed:
            self.director.notify(self._no_shot)

    def cancel(self) -> bool:
        was, self.fixed = self.fixed, False
        self.refresh()
        return was or super().cancel()

    def draw_under(self, painter: OverlayPainter) -> None:
        if not self.fixed:
            path_and_targets.draw_reach(painter, self.planner)
        movement_overlays.draw_warnings(painter, self.planned.path, self.warnings)

    def draw_over(self, painter: OverlayPainter) -> None:
        move = self.planner.partial_move
        path_and_targets.draw_planned_move(painter, move, self.planned, lined=self.line is None)
        if self.marker:
            self.marker.draw(painter)
        elif self.line:
            movement_overlays.draw_line_of_fire(painter, self.planned.path, self.line)
        for target in self.targets[:1]:
            painter.halo(target.base, theme.GOLD, 3)
            if not self.marker:
                painter.label(f"Target: {target.name}", target.base, theme.GOLD, key="target")

    def draw_panel(self, ui: UiContext, rect: Rect) -> int:
        below = (self._marker_menu if self.fixed else self._path_menu).draw(ui, rect)
        if self.marker:
            preview = order_preview.of_plan(self.table, self.marker.plan)
            preview.say(self.marker.description, theme.INK_DIM)
            if self.fixed:
                self.marker.capture_input(ui)
        else:
            preview = order_preview.of_offer(self.table, self.model, self.offer)
            preview.say(self._no_shot if self.line else "", theme.DANGER)
        return preview.add_warnings(self.warnings).draw(ui, shot_marker.draw_path_legend(ui, below))

    @property
    def _no_shot(self) -> str:
        at = self.targets[0].name if self.targets else "anybody"
        return f"There is no shot at {at} from any point of that path."

    def _hostile_at(self, pointer: TablePointer) -> Model | None:
        return pointer.model if pointer.model and hostile(self.model, pointer.model) else None

    def _next(self) -> None:
        self.targets = self.targets[1:] + self.targets[:1]
        self.show(self.planned)

    def _best(self) -> None:
        assert self.marker
        self.marker.reset()

    def _shoot(self) -> None:
        assert self.marker
        id, plan = self.model.id, self.marker.plan
        shot = Errand(self.marker.inches, Attack(id, plan.target.id, plan.means.id))
        self.director.submit_planned(PlannedOrder((Move(id, self.planned.path, (shot,)),)))
