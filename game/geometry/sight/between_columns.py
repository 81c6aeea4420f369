"""Sight and Cover between two columns (E5, E7), on bases of any shape (E9), and the side view.

Most questions are settled by the flat search, among just what is taller than every line that could
cross it. The rest go to `column_search`.
"""

from collections.abc import Iterator, Sequence
from math import dist, inf

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.geometry.bases import Base, Column, bounds_of, chord_of, grown, inner_circle, rim_points
from game.geometry.ground import Ground
from game.geometry.intersect import Capsule, Span, circles_along, direction, spans_through
from game.geometry.measure import TOLERANCE, between
from game.geometry.regions import region_of, units_at
from game.geometry.shapes import Circle, Point
from game.geometry.sight import line_of_sight
from game.geometry.sight.column_search import ColumnLineSearch
from game.geometry.sight.line_of_sight import GRAZE, LINE_CLEARANCE, Sight, SightLineSearch
from game.geometry.sight.side_view import Section, SideView, SightLine
from game.geometry.terrain_pieces import Footprint, Kind, Piece, bounding_box


def is_within(footprint: Footprint, column: Column) -> bool:
    """T4: whether a Model is in a piece, so that it sees out. It is on a solid, never in it."""
    piece = footprint.piece
    reaches = not piece.is_solid and piece.top > column.bottom
    return reaches and footprint.within(column.base.centre, 0)


def column_sight(
    ground: Ground,
    a: Column,
    b: Column,
    screens: Sequence[Column] = (),
    whole: Column | None = None,
) -> Sight:
    """E5: whether any line between two columns misses Blocking terrain and the screens.

    If `b` is only a part of a Model, `whole` is all of it, which decides what thickets it is in.
    """
    if isinstance(a.base, Circle) and isinstance(b.base, Circle):
        ends, bounds = (a.base.centre, b.base.centre), [bounds_of(each.base) for each in screens]
        if not ground.blocking_walls(*ends, GRAZE) and not circles_along(bounds, *ends, GRAZE):
            return Sight(True, line_of_sight.centre_line(a.base, b.base))
    return _SightQuery(ground, a, b, screens, whole or b).sight()


def deciding_line(
    ground: Ground, a: Column, b: Column, screens: Sequence[Column], whole: Column | None = None
) -> SightLine:
    """A clear line between two columns, or else the nearest to one. `whole` is as for sight."""
    return _SightQuery(ground, a, b, screens, whole or b).deciding_line()


def side_view(
    ground: Ground,
    a: Column,
    b: Column,
    screens: Sequence[Column] = (),
    others: Sequence[Column] = (),
    line: SightLine | None = None,
) -> SideView:
    """What lies along a line, or the deciding one. `others` block nothing, and follow `screens`."""
    line = line or deciding_line(ground, a, b, screens)
    is_upright = dist(line.start, line.end) < TOLERANCE
    unit = direction(*((a.base.centre, b.base.centre) if is_upright else line[:2]))
    viewer, target = (
        Section(*(chord_of(each.base, line.start, unit) or (at, at)), each.bottom, each.top)
        for each, at in ((a, 0.0), (b, dist(line.start, line.end)))
    )
    first, last = min(viewer.start, target.start), max(viewer.end, target.end)
    box = bounding_box((a.base.centre, b.base.centre), max(a.base.radius, b.base.radius))
    footprints = ground.footprints(box)
    walls = [
        each.piece
        for each in footprints
        if Kind.BLOCKING in each.piece.kinds and not (is_within(each, a) or is_within(each, b))
    ]
    shown = (
        replace(e, blocks=e.piece in walls if e.screen is None else e.screen < len(screens))
        for e in _sections(footprints, [*screens, *others], line.start, unit)
        if e.end >= first and e.start <= last
    )
    return SideView(line, viewer, target, tuple(sorted(shown, key=lambda each: each.start)))


def _sections(
    pieces: Sequence[Footprint], columns: Sequence[Column], origin: Point, unit: Point
) -> Iterator[Section]:
    for piece in (each.piece for each in pieces):
        for span in spans_through(piece.shape, origin, unit):
            yield Section(*span, 0.0, piece.top, piece)
    for at, column in enumerate(columns):
        if chord := chord_of(column.base, origin, unit):
            yield Section(*chord, column.bottom, column.top, screen=at)


def _capsules_in(base: Base) -> list[Capsule]:
    """All of a round base, or else lines across a shaped one that nearly fill its outline."""
    if isinstance(base, Circle):
        return [Capsule.of(base)]
    corners = rim_points(base, base.radius / 50)
    half = len(corners) // 2
    return [Capsule(a, b, 0.0) for a, b in zip(corners[:half], corners[half:], strict=True)]


class _SightQuery:
    """One question of sight, with just the walls and screens that could matter to it."""

    def __init__(
        self, ground: Ground, a: Column, b: Column, screens: Sequence[Column], whole: Column
    ) -> None:
        self._is_reversed = b.top > a.top
        self._high, self._low = (b, a) if self._is_reversed else (a, b)
        ends, width = (a.base.centre, b.base.centre), max(a.base.radius, b.base.radius) + GRAZE
        near = circles_along([bounds_of(each.base) for each in screens], *ends, width)
        self._floor = min(a.bottom, b.bottom)
        # Only to pass under a raised screen is a line lower than the tops of any use.
        is_raised = any(screens[at].bottom > self._floor for at in near)
        lowest = (self._floor if is_raised else self._low.top) - GRAZE
        self._screens = {at: screens[at] for at in near if screens[at].top >= lowest}
        walls = [w for w in ground.blocking_walls(*ends, width) if w[0].piece.top >= lowest]
        self._pieces = [
            each
            for each in dict.fromkeys([footprint for footprint, _ in walls])
            if not (is_within(each, a) or is_within(each, whole))
        ]
        self._walls = [wall for wall in walls if wall[0] in self._pieces]

    def sight(self) -> Sight:
        line, blockers = self._search(to_the_end=False)
        if line and line.is_clear:
            return Sight(True, (line.end, line.start) if self._is_reversed else line[:2])
        stopping = set(blockers)
        pieces = tuple([each.piece for each in self._pieces if each in stopping])
        return Sight(False, None, pieces, tuple([at for at in self._screens if at in stopping]))

    def deciding_line(self) -> SightLine:
        line = self._search(to_the_end=True)[0] or self._centre_line()
        return line.reversed() if self._is_reversed else line

    def _search(self, to_the_end: bool) -> tuple[SightLine | None, Sequence[Footprint | int]]:
        """The best line and the blockers. Unless `to_the_end`, a proof that none is clear does."""
        high, low = self._high.base, self._low.base
        is_round = isinstance(high, Circle) and isinstance(low, Circle)
        if not is_round and (line := self._centre_line()).is_clear:
            return line, ()
        plan, blockers = self._past_the_tallest(bounds_of(high), bounds_of(low))
        if plan is None and not to_the_end:
            return None, blockers
        if plan and not is_round:
            plan = self._past_the_tallest(inner_circle(high), inner_circle(low))[0]
        if plan and (line := self._line_over(*plan)).is_clear:
            return line, ()
        if (first := self._centre_line()).is_clear:
            return first, ()
        indices = list(self._screens)
        search = ColumnLineSearch(self._high, self._low, self._walls, [*self._screens.values()])
        best = search.best_line(first)
        return best, [indices[each] if isinstance(each, int) else each for each in search.blockers]

    def _past_the_tallest(
        self, high: Circle, low: Circle
    ) -> tuple[tuple[Point, Point] | None, Sequence[Footprint | int]]:
        """A line, seen from above, past all that no line can clear; or else what stops them all."""
        (x, y), (ux, uy) = high.centre, direction(high.centre, low.centre)
        top, drop = self._high.top, self._high.top - self._low.top
        run = max(dist(high.centre, low.centre) + low.radius - high.radius, 0.0)

        def beyond(point: Point, height: float) -> float:
            """How far a point is past where even the highest line has come down to a height."""
            if height >= top - GRAZE or height < self._low.top:
                return inf if height >= top - GRAZE else -inf
            along = (point[0] - x) * ux + (point[1] - y) * uy
            return along - high.radius - run * (top - height) / drop

        owners: dict[Capsule, Footprint | int] = {}
        for footprint, capsule in self._walls:
            a, b, radius = capsule
            one, other = (beyond(end, footprint.piece.top) - radius for end in (a, b))
            if one == inf and line_of_sight.divides(footprint, capsule, high, low):
                return None, [footprint]
            if one >= 0 and other >= 0:
                owners[capsule] = footprint
            elif one > 0 or other > 0:
                cut = between(a, b, one / (one - other))
                owners[Capsule(a if one > 0 else b, cut, radius)] = footprint
        for at, screen in self._screens.items():
            is_whole = beyond(screen.base.centre, screen.top) >= screen.base.radius
            if is_whole and screen.bottom <= self._floor:
                owners |= dict.fromkeys(_capsules_in(screen.base), at)
        search = SightLineSearch(high, low, list(owners), ())
        return search.clear_line(), [owners[each] for each in search.blockers]

    def _centre_line(self) -> SightLine:
        return self._line_over(self._high.base.centre, self._low.base.centre)

    def _line_over(self, start: Point, end: Point) -> SightLine:
        """The better line from top to top over a line on the table: to the near rim or the far."""
        high, low = self._high, self._low
        ends = (start, end) if dist(start, end) > GRAZE else (high.base.centre, low.base.centre)
        ux, uy = unit = direction(*ends)
        (_, leaves), (near, far) = (
            chord_of(grown(each.base, -2 * LINE_CLEARANCE), start, unit) or (at, at)
            for each, at in ((high, 0.0), (low, dist(start, end)))
        )
        sections = list(_sections(self._pieces, [*self._screens.values()], start, unit))
        lines = []
        for arrives in max(near, min(leaves, far)), far:
            span = min(leaves, arrives), arrives
            margin = min((self._margin(span, each) for each in sections), default=inf)
            first, last = ((start[0] + ux * at, start[1] + uy * at) for at in span)
            lines.append(SightLine(first, last, (high.top, low.top), margin))
        return lines[0] if lines[0].margin >= min(lines[1].margin, 0.25) else lines[1]

    def _margin(self, span: Span, section: Section) -> float:
        """By how much the line from top to top along a span clears a section."""
        (first, last), top = span, self._high.top
        enters, leaves = max(first, section.start), min(last, section.end)
        if enters > leaves:
            return inf
        drop, run = top - self._low.top, last - first
        highest = top - drop * (enters - first) / run if run else top
        lowest = top - drop * (leaves - first) / run if run else top - drop
        under = section.bottom - highest if section.bottom else -inf
        return max(lowest - section.top, under)


def column_cover(ground: Ground, a: Column, b: Column) -> tuple[Piece, ...]:
    """E7, T4: Obscuring pieces that any line passes through, and thickets that hold either."""
    box = bounding_box((a.base.centre, b.base.centre), max(a.base.radius, b.base.radius))
    return tuple(
        each.piece
        for each in ground.footprints(box, (Kind.OBSCURING, Kind.BLOCKING))
        if (Kind.OBSCURING in each.piece.kinds and _obscures(ground, each, a, b))
        or (Kind.BLOCKING in each.piece.kinds and (is_within(each, a) or is_within(each, b)))
    )


def _obscures(ground: Ground, footprint: Footprint, a: Column, b: Column) -> bool:
    """E7: whether any line between two columns passes through a piece.

    The lowest lines run from base to base, and are in the piece until they rise above it.
    """
    piece, (low, high) = footprint.piece, sorted((a, b), key=lambda each: each.bottom)
    if piece.top < low.bottom:
        return False
    if any(e.bottom == piece.top and footprint in ground.solids_under(e.base) for e in (a, b)):
        return False
    share = 1.0
    if piece.top < high.bottom:
        share = (piece.top - low.bottom) / (high.bottom - low.bottom)
    one, other = low.base, high.base
    if isinstance(one, Circle) and isinstance(other, Circle):
        radius = one.radius + (other.radius - one.radius) * share
        part = Circle(between(one.centre, other.centre, share), radius)
        return line_of_sight.overlaps_hull(footprint, one, part)
    if not line_of_sight.may_overlap_hull(footprint, bounds_of(one), bounds_of(other)):
        return False
    hull = _hull(grown(one, -TOLERANCE), grown(other, -TOLERANCE), share)
    if isinstance(piece.shape, Circle):
        return bool(hull.distance(shapely.Point(piece.shape.centre)) < piece.shape.radius)
    return bool(hull.intersects(region_of(piece.shape)))


def _hull(one: Base, other: Base, share: float) -> BaseGeometry:
    """The ground under the first `share` of every line from one base to another."""
    units = units_at(np.linspace(0, 2 * np.pi, 360, endpoint=False))
    rims = np.array(rim_points(one)), np.array(rim_points(other))
    near, far = (rim[(units @ rim.T).argmax(axis=1)] for rim in rims)
    return shapely.MultiPoint(np.vstack((rims[0], near + (far - near) * share))).convex_hull
