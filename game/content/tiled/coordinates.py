"""A map's grid and scale, and affine transforms from pixels to table inches."""

from collections.abc import Iterable
from math import cos, radians, sin

from msgspec import Struct

from game.content.io.size_limits import check_table
from game.content.tiled.nodes import TiledNode
from game.geometry import Point
from game.geometry.terrain_pieces import Box

Flips = tuple[bool, bool, bool]
"""Diagonal, horizontal and vertical, applied in that order."""
UNFLIPPED = False, False, False

DECIMAL_PLACES = 9
"""Positions are rounded so that shapes drawn edge to edge stay so after being turned or scaled."""


class AffineTransform(Struct, frozen=True):
    """A 2D affine transform, built up in the order that it is applied."""

    across: Point = (1.0, 0.0)
    """Where a step of one to the right goes."""
    down: Point = (0.0, 1.0)
    origin: Point = (0.0, 0.0)

    def point(self, x: float, y: float) -> Point:
        dx, dy = self._step(x, y)
        x, y = self.origin[0] + dx, self.origin[1] + dy
        return round(x, DECIMAL_PLACES) + 0.0, round(y, DECIMAL_PLACES) + 0.0

    def points(self, points: Iterable[Point]) -> tuple[Point, ...]:
        return tuple(self.point(x, y) for x, y in points)

    def then(self, outer: "AffineTransform") -> "AffineTransform":
        dx, dy = outer._step(*self.origin)
        origin = outer.origin[0] + dx, outer.origin[1] + dy
        return AffineTransform(outer._step(*self.across), outer._step(*self.down), origin)

    def translated(self, x: float, y: float) -> "AffineTransform":
        return AffineTransform(self.across, self.down, (self.origin[0] + x, self.origin[1] + y))

    def scaled(self, x: float, y: float) -> "AffineTransform":
        return self.then(AffineTransform((x, 0.0), (0.0, y)))

    def rotated(self, degrees: float) -> "AffineTransform":
        """Returns this transform, then a clockwise rotation about the origin."""
        c, s = cos(radians(degrees)), sin(radians(degrees))
        return self.then(AffineTransform((c, s), (-s, c)))

    def flipped(self, flips: Flips) -> "AffineTransform":
        diagonal, horizontal, vertical = flips
        swapped = self.then(AffineTransform((0.0, 1.0), (1.0, 0.0))) if diagonal else self
        return swapped.scaled(-1 if horizontal else 1, -1 if vertical else 1)

    def _step(self, x: float, y: float) -> Point:
        return x * self.across[0] + y * self.down[0], x * self.across[1] + y * self.down[1]


class MapGrid(Struct, frozen=True):
    """A map's cell size, scale and bounds."""

    cell: tuple[int, int]
    """In pixels."""
    inches: AffineTransform
    """From the map's pixels to inches."""
    table: Box
    """The size that the map declares, in inches. An infinite map may outgrow it."""
    infinite: bool

    @property
    def cell_inches(self) -> Point:
        return self.cell[0] * self.inches.across[0], self.cell[1] * self.inches.down[1]

    def from_layer(self, offset: Point) -> AffineTransform:
        """The transform to inches from the pixels of a layer with that offset."""
        return AffineTransform(origin=offset).then(self.inches)


def read_grid(document: TiledNode) -> MapGrid:
    """Reads a map's grid. A tile is an inch, unless the map has a `pixels_per_inch` property.

    A value of 0 is unset: it is the default of the class `table`, which Tiled's export may write.
    """
    orientation = document.word("orientation", "orthogonal")
    if orientation.lower() != "orthogonal":
        raise document.refusal(f"the map is {orientation}, and only orthogonal maps can be used")
    cell = document.count("tilewidth", least=1), document.count("tileheight", least=1)
    across, down = float(cell[0]), float(cell[1])
    scale = document.as_number(document.properties.get("pixels_per_inch") or "0", "pixels_per_inch")
    if scale < 0:
        raise document.refusal(f"pixels_per_inch must be more than 0, not {scale:g}")
    if scale:
        across = down = scale
    infinite = document.flag("infinite")
    least = 0 if infinite else 1
    width = round(document.count("width", least=least) * cell[0] / across, DECIMAL_PLACES)
    height = round(document.count("height", least=least) * cell[1] / down, DECIMAL_PLACES)
    if not infinite:
        check_table(width, height, document.file)
    to_inches = AffineTransform().scaled(1 / across, 1 / down)
    return MapGrid(cell, to_inches, (0, 0, width, height), infinite)
