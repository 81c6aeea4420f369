"""The marker that a player slides along a path, to choose the point of a shot (M5, M8)."""

from collections.abc import Callable
from functools import partial
from math import dist

import pygame
import shapely
from pygame import Rect

from game.geometry import Path, length, point_along
from game.model.models import Model
from game.render.camera import Camera
from game.rules.combat.plan import Plan
from game.rules.options.lines_of_fire import LineOfFire
from game.ui import phrases
from game.ui.movement_options import KEY_HEIGHT, draw_key, draw_line_of_fire, draw_marker
from game.ui.pen import Pen
from game.ui.play.buttons import below
from game.ui.sheet import Sheet

HINT = "Drag the marker, or nudge it with comma and full stop. Enter shoots."

_NUDGE = 0.25
_INSET = 0.005
"""A stretch may end where a line only touches a blocker, so the marker keeps off its ends."""
_GRIP = 14
"""Pixels from the path within which a press takes hold."""


def with_key(sheet: Sheet, room: Rect) -> Rect:
    """Explains the patterns on the path, and returns the room that is left."""
    draw_key(sheet, room.inflate(-8, 0).move_to(height=KEY_HEIGHT))
    return below(room, room.y + KEY_HEIGHT)


class Marker:
    """It starts on the best point, and never leaves the stretches from which there is a shot."""

    def __init__(
        self, mover: Model, path: Path, line: LineOfFire, shot: Callable[[float], Plan | None]
    ) -> None:
        assert line.best
        self.mover, self.path, self.line, self._shot = mover, path, line, shot
        self.inches, self.plan = self._best = line.best
        self._camera: Camera | None = None
        self._held = False

    @property
    def words(self) -> str:
        where = f"At {phrases.measured(self.inches)} of {phrases.measured(length(self.path))}"
        return where + (", the best point" if self.inches == self._best[0] else "")

    def reset(self) -> None:
        self.inches, self.plan = self._best

    def draw(self, pen: Pen) -> None:
        self._camera = pen.camera
        draw_line_of_fire(pen, self.path, self.line)
        draw_marker(pen, self.mover, self.plan)

    def listen(self, sheet: Sheet) -> None:
        """Sees input first, since a drag would otherwise pan the table."""
        sheet.typing = partial(self._handle, sheet)
        sheet.hotkey(pygame.K_COMMA, partial(self._nudge, -_NUDGE))
        sheet.hotkey(pygame.K_PERIOD, partial(self._nudge, _NUDGE))

    def _handle(self, sheet: Sheet, event: pygame.Event) -> bool:
        camera = self._camera
        if event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self._held = False
        pressed = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if not camera or not (pressed or (self._held and event.type == pygame.MOUSEMOTION)):
            return False
        at = camera.to_table(event.pos)
        inches = shapely.LineString(self.path).project(shapely.Point(at))
        if pressed:
            grip = max(self.mover.radius, _GRIP / camera.scale)
            near = dist(at, point_along(self.path, inches)) < grip
            self._held = near and not sheet.spot_at(event.pos)
        if self._held:
            self._settle(min(self._stops(inches), key=lambda each: abs(each - inches)))
        return self._held

    def _nudge(self, by: float) -> None:
        """From the end of one stretch, it hops to the next."""
        onward = [each for each in self._stops(self.inches + by) if (each - self.inches) * by > 0]
        self._settle(min(onward, key=lambda each: abs(each - self.inches), default=self.inches))

    def _stops(self, inches: float) -> list[float]:
        """The point of each open stretch that is nearest to so far along."""
        insets = ((low, high, min(_INSET, (high - low) / 2)) for low, high in self.line.open)
        return [min(max(inches, low + inset), high - inset) for low, high, inset in insets]

    def _settle(self, inches: float) -> None:
        if inches != self.inches and (plan := self._shot(inches)):
            self.inches, self.plan = inches, plan
