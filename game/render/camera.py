"""The camera: converts between inches on the table and pixels on the screen; pans and zooms."""

from collections.abc import Iterable
from copy import copy

import pygame

from game.geometry import Circle, Point
from game.render.theme import Pixel

_CLOSEST_INCHES = 8.0
"""How much of the table the viewport's shorter side spans when zoomed right in."""
_MIN_ZOOM = 0.8
"""The smallest scale, as a share of the one that fits the table."""


class Camera:
    """A view of a table through a viewport. It starts fitted, and keeps the table in view."""

    def __init__(self, viewport: pygame.Rect, table_size: tuple[float, float]) -> None:
        self.viewport = viewport.copy()
        self.table_size = table_size
        self.scale = 1.0
        """Pixels to an inch."""
        self.centre: Point = (0.0, 0.0)
        """The point of the table at the middle of the viewport."""
        self.fit()

    @property
    def origin(self) -> tuple[int, int]:
        """The table's top left corner: a whole pixel, so cached pictures line up with Models."""
        left = round(self.viewport.centerx - self.centre[0] * self.scale)
        return left, round(self.viewport.centery - self.centre[1] * self.scale)

    @property
    def table_rect(self) -> pygame.Rect:
        """The pixels that the table covers, in the viewport or not."""
        width, height = self.table_size
        return pygame.Rect(self.origin, (round(width * self.scale), round(height * self.scale)))

    @property
    def fitted_scale(self) -> float:
        """The scale that shows the whole table and its rim."""
        return self._scale_for(*self.table_size)

    @property
    def view(self) -> tuple[object, ...]:
        """A cache key that is equal whenever the camera shows the same thing."""
        return self.origin, self.scale, *self.viewport

    def at_zero_origin(self) -> "Camera":
        """Returns a copy at the same scale whose origin is (0, 0)."""
        other = copy(self)
        other.viewport, other.centre = pygame.Rect(), (0.0, 0.0)
        return other

    def to_screen(self, point: Point) -> Pixel:
        left, top = self.origin
        return left + point[0] * self.scale, top + point[1] * self.scale

    def to_table(self, pixel: Pixel) -> Point:
        left, top = self.origin
        return (pixel[0] - left) / self.scale, (pixel[1] - top) / self.scale

    def pixels(self, inches: float) -> float:
        return inches * self.scale

    def box_of(self, circle: Circle) -> pygame.Rect:
        side = 2 * circle.radius * self.scale
        return pygame.Rect(0, 0, side, side).move_to(center=self.to_screen(circle.centre))

    def shows(self, point: Point, margin_inches: float = 0) -> bool:
        """Whether the point is in view with that margin round it. The margin may be negative."""
        x, y = self.to_screen(point)
        room, view = self.pixels(margin_inches), self.viewport
        across = view.left + room <= x <= view.right - room
        return across and view.top + room <= y <= view.bottom - room

    def zoom_at(self, pixel: Pixel, factor: float) -> None:
        """Zoom in (above 1) or out, keeping what is under the pixel there."""
        dx, dy = pixel[0] - self.viewport.centerx, pixel[1] - self.viewport.centery
        x, y = self.centre[0] + dx / self.scale, self.centre[1] + dy / self.scale
        self.zoom_to(self.scale * factor)
        self.centre_on((x - dx / self.scale, y - dy / self.scale))

    def pan(self, dx: float, dy: float) -> None:
        """Slide the table by that many pixels, as a drag does."""
        self.centre_on((self.centre[0] - dx / self.scale, self.centre[1] - dy / self.scale))

    def centre_on(self, point: Point) -> None:
        """Look at the point, or at the nearest one on the table."""
        width, height = self.table_size
        self.centre = (min(max(point[0], 0.0), width), min(max(point[1], 0.0), height))

    def fit(self) -> None:
        """Show the whole table and its rim."""
        self.scale = self.fitted_scale
        self.centre = (self.table_size[0] / 2, self.table_size[1] / 2)

    def frame(self, points: Iterable[Point], margin_inches: float) -> None:
        """Show the points as large as their margin allows. With none, show the table."""
        axes = list(zip(*points, strict=True))
        if not axes:
            self.fit()
            return
        (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in axes)
        room = 2 * margin_inches
        self.zoom_to(self._scale_for(right - left + room, bottom - top + room))
        self.centre_on(((left + right) / 2, (top + bottom) / 2))

    def resize(self, viewport: pygame.Rect) -> None:
        """Keep the same share of the table in view, so that a fitted table stays fitted."""
        zoom = self.scale / self.fitted_scale
        self.viewport = viewport.copy()
        self.zoom_to(zoom * self.fitted_scale)

    def zoom_to(self, scale: float) -> None:
        """Set the scale, within its limits."""
        fitted = self.fitted_scale
        closest = max(fitted, 120.0, min(self.viewport.size) / _CLOSEST_INCHES)
        self.scale = min(max(scale, fitted * _MIN_ZOOM), closest)

    def _scale_for(self, width: float, height: float) -> float:
        """The scale at which that many inches fill the viewport, leaving room for the rim."""
        rims = 2 * max(26.0, 0.034 * min(self.viewport.size))
        across, down = (max(side - rims, 1.0) for side in self.viewport.size)
        return min(across / max(width, 0.01), down / max(height, 0.01))
