"""The side view of a question of sight (E5): the deciding line, and what lies along it."""

from math import dist, inf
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

    def height_at(self, along: float) -> float:
        """Its height so many inches from its start, seen from above."""
        (first, last), run = self.heights, dist(self.start, self.end)
        return first + (last - first) * along / run if run else min(first, last)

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
    blocks: bool = False
    """Whether it would stop a line between these two columns."""


class Clearance(NamedTuple):
    """Where a line comes nearest to a section, or is deepest in it."""

    section: Section
    along: float
    inches: float
    """How far over or under it the line is. Less than 0 if it is inside."""

    @property
    def is_blocked(self) -> bool:
        return self.inches <= GRAZE


class SideView(Struct, frozen=True):
    """The upright plane through the line that decides sight: a clear one, or the nearest to it."""

    line: SightLine
    """From the viewer to the target."""
    viewer: Section
    target: Section
    sections: tuple[Section, ...]
    """The pieces and other columns in the plane, from the viewer's back to the target's."""

    @property
    def clearance(self) -> Clearance | None:
        """The least clearance of anything that blocks, if the line crosses any such thing."""
        found = (self.clearance_of(each) for each in self.sections if each.blocks)
        least = min(found, key=lambda each: each.inches, default=None)
        return least if least and least.inches < inf else None

    def clearance_of(self, section: Section) -> Clearance:
        """The line's clearance of a section; infinite for one that is beyond either end."""
        line = self.line
        ends = max(section.start, 0.0), min(section.end, dist(line.start, line.end))
        if ends[0] > ends[1] or section.top == inf:
            return Clearance(section, ends[0], inf if ends[0] > ends[1] else -inf)
        low, high = sorted(ends, key=line.height_at)
        over = line.height_at(low) - section.top
        under = section.bottom - line.height_at(high) if section.bottom else -inf
        return Clearance(section, *((low, over) if over >= under else (high, under)))
