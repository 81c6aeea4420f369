"""The side view of a question of sight (E5): the deciding line, and what lies along it."""

from typing import NamedTuple

from msgspec import Struct

from game.geometry.shapes import Point
from game.geometry.sight.line_of_sight import GRAZE
from game.geometry.terrain_pieces import Piece


class SightLine(NamedTuple):
    """A straight line between two columns."""

    start: Point
    end: Point
    heights: tuple[float, float]
    """Those of its start and its end, above the table."""
    margin: float
    """The inches by which it clears all that it crosses, up or down. Less than 0 if it does not."""

    @property
    def is_clear(self) -> bool:
        return self.margin > GRAZE

    def reversed(self) -> "SightLine":
        return SightLine(self.end, self.start, (self.heights[1], self.heights[0]), self.margin)


class Section(Struct, frozen=True):
    """Where a line crosses a piece or a column, seen from the side."""

    start: float
    end: float
    """Inches along the line from its start, seen from above. A thin wall has the two the same."""
    bottom: float
    top: float
    """Infinite for a piece with no height."""
    piece: Piece | None = None
    screen: int | None = None
    """An index into the columns that the query gave."""


class SideView(Struct, frozen=True):
    """The upright plane through the line that decides sight: a clear one, or the nearest to it."""

    line: SightLine
    """From the viewer to the target."""
    viewer: Section
    target: Section
    sections: tuple[Section, ...]
    """The pieces and other columns in the plane, from the viewer's back to the target's."""
