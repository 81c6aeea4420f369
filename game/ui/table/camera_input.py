"""Camera input: zooming, panning, smooth moves, and telling a click from a drag."""

from collections.abc import Iterable, Sequence
from copy import copy
from math import dist, exp
from typing import NamedTuple

import pygame

from game.geometry import Circle, Point, between
from game.model.model_state import Model
from game.model.table_state import Table, Token
from game.render.camera import Camera
from game.render.table import TableRenderer
from game.render.theme import Pixel
from game.ui.keyboard import ARROWS, CONTROL

_DRAG_PIXELS = 6
_ZOOM_STEP = 1.18
_PAN_SCREENS_A_SECOND = 1.1
_EASING_RATE = 8.0
_EASE_IN_SECONDS = 0.3
"""How long an automatic move takes to gather speed."""
_RIM_INCHES = 0.8
"""How far past the table’s edge a Model beside it is given room."""
_ZOOMS = {
    pygame.K_EQUALS: 1,
    pygame.K_PLUS: 1,
    pygame.K_KP_PLUS: 1,
    pygame.K_MINUS: -1,
    pygame.K_KP_MINUS: -1,
}


class TablePointer(NamedTuple):
    """The point, Model and token under the mouse pointer."""

    at: Point
    model: Model | None
    token: Token | None
    snap_distance: float
    """How near, in inches, is near enough to snap."""


class Click(NamedTuple):
    """A mouse press and release that was no drag."""

    pixel: Pixel
    button: int


class CameraController:
    """Moves the camera by mouse and keyboard, and eases it towards a goal."""

    def __init__(self, renderer: TableRenderer) -> None:
        self.renderer, self.camera = renderer, renderer.camera
        self._held: set[int] = set()
        self._press: Click | None = None
        self._dragged_to: Pixel | None = None
        self._goal: Camera | None = None
        self._eased_seconds = 0.0
        self.moved_by_player = False
        """The player has panned, zoomed or fitted the view since this was last cleared."""

    @property
    def shift(self) -> bool:
        return bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)

    @property
    def snap_distance(self) -> float:
        """The snapping distance in inches, or 0 while Ctrl or Cmd is held."""
        return 0 if pygame.key.get_mods() & CONTROL else max(0.15, 7 / self.camera.scale)

    @property
    def destination(self) -> Camera:
        """A copy of the camera as it will be when any easing is over."""
        return copy(self._goal or self.camera)

    def pointer(self, table: Table, pixel: Pixel) -> TablePointer | None:
        if self._dragged_to or not self.camera.viewport.collidepoint(pixel):
            return None
        model, token = self.renderer.model_at(table, pixel), self.renderer.token_at(table, pixel)
        return TablePointer(self.camera.to_table(pixel), model, token, self.snap_distance)

    def set_viewport(self, viewport: pygame.Rect) -> None:
        if viewport != self.camera.viewport:
            for camera in filter(None, (self.camera, self._goal)):
                camera.resize(viewport)

    def release_all(self) -> None:
        """Forgets the keys and buttons that are down, since their release will not be seen."""
        self._held.clear()
        self._press = self._dragged_to = None

    def handle(self, event: pygame.Event, pointer: Pixel) -> Click | None:
        """Takes the camera's input. Returns a press and release that was no drag."""
        over, press = self.camera.viewport.collidepoint(pointer), self._press
        if event.type == pygame.MOUSEWHEEL and over:
            self._zoom(pointer, event.y)
        elif event.type == pygame.MOUSEBUTTONDOWN and over and event.button <= pygame.BUTTON_RIGHT:
            self._press = Click(event.pos, event.button)
        elif event.type == pygame.MOUSEMOTION:
            self._drag(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and press and event.button == press.button:
            click = None if self._dragged_to else press
            self._press = self._dragged_to = None
            return click
        elif event.type == pygame.KEYDOWN:
            self._key(event.key)
        elif event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.release_all()
        return None

    def update(self, seconds: float, reduced_motion: bool) -> None:
        step = self.camera.viewport.height * _PAN_SCREENS_A_SECOND * seconds
        for key, (dx, dy) in ARROWS.items():
            if key in self._held:
                self._pan(-dx * step, -dy * step)
        if goal := self._goal:
            camera = self.camera
            there = camera.pixels(dist(camera.centre, goal.centre)) < 2
            there = there and abs(goal.scale / camera.scale - 1) < 0.01
            self._eased_seconds += seconds
            rate = _EASING_RATE * min(self._eased_seconds / _EASE_IN_SECONDS, 1)
            share = 1 if there or reduced_motion else 1 - exp(-rate * seconds)
            camera.centre = between(camera.centre, goal.centre, share)
            camera.scale += (goal.scale - camera.scale) * share
            if share == 1:
                camera.scale, self._goal = goal.scale, None

    def ease_to(self, to: Camera) -> None:
        to.resize(self.camera.viewport)
        self._goal, self._eased_seconds = to, self._eased_seconds if self._goal else 0

    def fit(self) -> None:
        whole = self.destination
        whole.fit()
        self.ease_to(whole)

    def frame(self, points: Iterable[Point], margin: float) -> None:
        view = self.destination
        view.frame(points, margin)
        self.ease_to(_clamped_to_table(view))

    def reveal(self, points: Iterable[Point], margin: float) -> None:
        """Pans no further than it must to show the points with that much table round them."""
        view = self.destination
        _slide_to_show(view, (Circle(point, margin) for point in points))
        self._ease_if_changed(view)

    def show(
        self,
        needed: Sequence[Circle],
        wanted: Sequence[Circle],
        scale: float,
        recentre: bool = False,
    ) -> None:
        """Shows all that is `needed`, and as much of `wanted` as fits, the first for choice.

        The view is at `scale`, or wider if `needed` does not fit. Unless `recentre` is set or
        the scale changes, it pans no further than it must.
        """
        view = self.destination
        first, *rest = (_bounds(each) for each in needed)
        before, extent, (across, down) = view.scale, first.unionall(rest), view.viewport.size
        closest = min(scale, across / extent.width, down / extent.height)
        view.zoom_to(max(closest, view.fitted_scale))
        if rezoomed := recentre or abs(view.scale / before - 1) > 0.01:
            view.centre_on(extent.center)
            _clamped_to_table(view)
        view.scale = view.scale if rezoomed else before
        _slide_to_show(view, (*reversed(wanted), *needed))
        self._ease_if_changed(view)

    def _ease_if_changed(self, view: Camera) -> None:
        now = self._goal or self.camera
        if dist(view.centre, now.centre) > 0.01 or view.scale != now.scale:
            self.ease_to(view)

    def _key(self, key: int) -> None:
        self._held.add(key)
        if key in _ZOOMS:
            self._zoom(self.camera.viewport.center, 2 * _ZOOMS[key])
        elif key == pygame.K_HOME:
            self.moved_by_player = True
            self.fit()

    def _drag(self, to: Pixel) -> None:
        if self._press and (self._dragged_to or dist(to, self._press.pixel) > _DRAG_PIXELS):
            x, y = self._dragged_to or self._press.pixel
            self._pan(to[0] - x, to[1] - y)
            self._dragged_to = to

    def _pan(self, dx: float, dy: float) -> None:
        self._goal, self.moved_by_player = None, True
        self.camera.pan(dx, dy)

    def _zoom(self, pixel: Pixel, steps: float) -> None:
        self._goal, self.moved_by_player = None, True
        self.camera.zoom_at(pixel, _ZOOM_STEP**steps)


def _bounds(circle: Circle) -> pygame.FRect:
    return pygame.FRect(0, 0, 2 * circle.radius, 2 * circle.radius).move_to(center=circle.centre)


def _slide_to_show(view: Camera, circles: Iterable[Circle]) -> None:
    """Pans no further than it must to show each circle in turn, so the last counts most."""
    half, centre = [side / 2 / view.scale for side in view.viewport.size], list(view.centre)
    for circle in circles:
        for axis in (0, 1):
            room = min(circle.radius, half[axis] * 0.9)
            low = max(circle.centre[axis] - room, -_RIM_INCHES)
            high = min(circle.centre[axis] + room, view.table_size[axis] + _RIM_INCHES)
            centre[axis] = min(max(centre[axis], high - half[axis]), low + half[axis])
    view.centre_on((centre[0], centre[1]))


def _clamped_to_table(view: Camera) -> Camera:
    """The same view, slid so as to waste no room beyond the table's rim."""

    def slid(centre: float, pixels: int, inches: float) -> float:
        half = pixels * 0.46 / view.scale
        return min(max(centre, half), inches - half) if 2 * half < inches else inches / 2

    x, y = map(slid, view.centre, view.viewport.size, view.table_size)
    view.centre_on((x, y))
    return view
