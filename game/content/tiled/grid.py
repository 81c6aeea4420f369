"""A map's scale and size."""

from msgspec import Struct

from game.content.limits import check_table
from game.content.tiled.nodes import Node
from game.content.tiled.placement import PLACES, Placement

Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""


class Grid(Struct, frozen=True):
    cell: tuple[int, int]
    """In pixels."""
    inches: Placement
    """From the map's pixels to inches."""
    table: Bounds
    """The size that the map declares, in inches. An infinite map may outgrow it."""
    infinite: bool


def read_grid(document: Node) -> Grid:
    """One tile is one inch, unless the map has a `pixels_per_inch` property.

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
    width = round(document.count("width", least=least) * cell[0] / across, PLACES)
    height = round(document.count("height", least=least) * cell[1] / down, PLACES)
    if not infinite:
        check_table(width, height, document.file)
    return Grid(cell, Placement().scaled(1 / across, 1 / down), (0, 0, width, height), infinite)
