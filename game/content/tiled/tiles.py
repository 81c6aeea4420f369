"""A tile, and where Tiled lays one. Art and terrain both ask here, so they cannot disagree."""

from msgspec import Struct

from game.content.tiled.images import Image
from game.content.tiled.nodes import Node
from game.content.tiled.placement import Flips, Placement
from game.geometry import Point

Crop = tuple[int, int, int, int]

_ANCHORS = {
    "topleft": (0.0, 0.0),
    "top": (0.5, 0.0),
    "topright": (1.0, 0.0),
    "left": (0.0, 0.5),
    "center": (0.5, 0.5),
    "right": (1.0, 0.5),
    "bottomleft": (0.0, 1.0),
    "bottom": (0.5, 1.0),
    "bottomright": (1.0, 1.0),
}


class Picture(Struct, frozen=True):
    image: Image
    crop: Crop | None = None


class Tile(Struct, frozen=True, eq=False):
    """A tile of a tileset, flipped one way."""

    tileset: Node
    node: Node
    """Its class, its properties and its collision shapes."""
    size: tuple[int, int]
    picture: Picture | None
    flips: Flips

    @property
    def label(self) -> str:
        return f"{self.node.label} of {self.tileset.label}"

    def in_cell(self, cell: tuple[int, int]) -> Placement:
        """From its own pixels to a cell at the origin, on whose bottom left corner it stands."""
        size = cell if self.tileset.word("tilerendersize") == "grid" else self.size
        return self._in_box(*size).moved(0, cell[1] - size[1])

    def as_object(self, width: float, height: float) -> Placement:
        """From its own pixels to an object of that size, whose anchor is at the origin."""
        width, height = width or self.size[0], height or self.size[1]
        anchor = _ANCHORS.get(self.tileset.word("objectalignment"), _ANCHORS["bottomleft"])
        return self._in_box(width, height).moved(-anchor[0] * width, -anchor[1] * height)

    def _in_box(self, width: float, height: float) -> Placement:
        scale_x, scale_y = width / self.size[0], height / self.size[1]
        if self.tileset.word("fillmode") == "preserve-aspect-fit":
            scale_x = scale_y = min(scale_x, scale_y)
        # A diagonal flip swaps the sides, and Tiled keeps the bottom left corner where it was.
        swap = (height - width) / 2 if self.flips[0] else 0
        shift_x, shift_y = self._drawing_offset
        return (
            Placement()
            .moved(-self.size[0] / 2, -self.size[1] / 2)
            .scaled(scale_x, scale_y)
            .flipped(self.flips)
            .moved(width / 2 + swap + shift_x * scale_x, height / 2 + swap + shift_y * scale_y)
        )

    @property
    def _drawing_offset(self) -> Point:
        offset = self.tileset.first("tileoffset")
        return (offset.number("x", 0), offset.number("y", 0)) if offset else (0, 0)
