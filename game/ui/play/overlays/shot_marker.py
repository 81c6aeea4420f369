"""The marker that a player slides along a path, to choose the point of a shot (M5, M8)."""

from collections.abc import Callable
from functools import partial
from math import dist

import pygame
import shapely
from pygame import Rect

from game.geometry import Path, length, point_along
from game.model.model_state import Model
from game.render.camera import Camera
from game.rules.preview.lines_of_fire import LineOfFire
from game.rules.queries.attack_plan import AttackPlan
from game.ui.formatting import distance_text
from game.ui.play.hud.button_menu import below
from game.ui.table import movement_overlays
from game.ui.table.movement_overlays import LEGEND_HEIGHT
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.widgets.context import UiContext

MARKER_HINT = "Drag the marker, or press , or . to nudge it. Enter shoots."

_NUDGE = 0.25
_INSET = 0.005
"""A stretch may end where a line only touches a blocker, so the marker keeps off its ends."""
_GRAB_PIXELS = 14
"""Pixels from the path within which a press takes hold."""


def draw_path_legend(ui: UiContext, room: Rect) -> Rect:
    """Explains the patterns on the path, and returns the room that is left."""
    movement_overlays.draw_legend(ui, room.inflate(-8, 0).move_to(height=LEGEND_HEIGHT))
    return below(room, room.y + LEGEND_HEIGHT)


class ShotMarker:
    """A draggable point on a path. It starts at the best shot, and stays where there is one."""

    def __init__(
        self, mover: Model, path: Path, line: LineOfFire, shot: Callable[[float], AttackPlan | None]
    ) -> None:
        assert line.best
        self.mover, self.path, self.line, self._shot = mover, path, line, shot
        self.inches, self.plan = self._best = line.best
        self._camera: Camera | None = None
        self._dragging = False

    @property
    def description(self) -> str:
        whole = distance_text(length(self.path))
        where = f"At {distance_text(self.inches)} of {whole}"
        return where + (", the best point" if self.inches == self._best[0] else "")

    def reset(self) -> None:
        self.inches, self.plan = self._best

    def draw(self, painter: OverlayPainter) -> None:
        self._camera = painter.camera
        movement_overlays.draw_line_of_fire(painter, self.path, self.line)
        movement_overlays.draw_shot_marker(painter, self.mover, self.plan)

    def capture_input(self, ui: UiContext) -> None:
        """Takes input ahead of the table, which a drag would otherwise pan."""
        ui.input_handler = partial(self._handle, ui)
        ui.hotkey(pygame.K_COMMA, partial(self._nudge, -_NUDGE))
        ui.hotkey(pygame.K_PERIOD, partial(self._nudge, _NUDGE))

    def _handle(self, ui: UiContext, event: pygame.Event) -> bool:
        camera = self._camera
        if event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self._dragging = False
        pressed = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if not camera or not (pressed or (self._dragging and event.type == pygame.MOUSEMOTION)):
            return False
        at = camera.to_table(event.pos)
        inches = shapely.LineString(self.path).project(shapely.Point(at))
        if pressed:
            grip = max(self.mover.radius, _GRAB_PIXELS / camera.scale)
            near = dist(at, point_along(self.path, inches)) < grip
            self._dragging = near and not ui.region_at(event.pos)
        if self._dragging:
            self._move_to(min(self._nearest_open(inches), key=lambda each: abs(each - inches)))
        return self._dragging

    def _nudge(self, by: float) -> None:
        """Moves the marker a little, hopping from the end of one stretch to the next."""
        near = self._nearest_open(self.inches + by)
        onward = [each for each in near if (each - self.inches) * by > 0]
        self._move_to(min(onward, key=lambda each: abs(each - self.inches), default=self.inches))

    def _nearest_open(self, inches: float) -> list[float]:
        """Returns the point of each open stretch that is nearest to `inches` along."""
        insets = ((low, high, min(_INSET, (high - low) / 2)) for low, high in self.line.open)
        return [min(max(inches, low + inset), high - inset) for low, high, inset in insets]

    def _move_to(self, inches: float) -> None:
        if inches != self.inches and (plan := self._shot(inches)):
            self.inches, self.plan = inches, plan
