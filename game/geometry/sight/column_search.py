"""The search for the clearest line between two columns (E5, E9), many lines at a time.

Seen from above, the lines tried join two of these: points round either base's rim, and corners of
what is in the way, which they only graze. So no slit is missed. Seen from the side, the highest
such line runs from the near rim of the higher top to the far rim of the lower. The best is then
refined. Points are complex numbers here, as in `visibility_polygon`.
"""

from collections.abc import Iterator, Sequence
from math import ceil, inf
from typing import NamedTuple

import numpy as np
import shapely

from game.geometry.bases import Base, BaseKind, Column, as_shaped, grown, rim_points
from game.geometry.outlines import base_gap
from game.geometry.pymunk_index import Wall
from game.geometry.regions import Floats, Mask, region_of
from game.geometry.shapes import Circle, Polygon
from game.geometry.sight.line_of_sight import GRAZE, LINE_CLEARANCE
from game.geometry.sight.side_view import SightLine
from game.geometry.sight.visibility_polygon import Vectors, cross_products
from game.geometry.terrain_pieces import Footprint
from game.timeslice import may_pause

_RIM_ERROR = 0.001
"""How far a polygon that stands for a round rim may be from it."""
_RIM_SPACING = 0.1
_CORNER_CLEARANCE = 2e-4
_AMPLE = 0.25
"""The margin beyond which one clear line is as good as another, and no blocked one is refined."""
_LEVEL_SPACING = 0.02
_MOST_CELLS = 200_000
"""Lines times blockers in one batch."""


class _Pivots(NamedTuple):
    """Points that lines are drawn through, with limits on the cosine of line and outward normal."""

    points: Vectors
    normals: Vectors
    least: Floats
    most: Floats


class _Lines(NamedTuple):
    starts: Vectors
    ends: Vectors
    start_heights: Floats
    end_heights: Floats


class ColumnLineSearch:
    """A search from a column to one whose top is no higher, among walls and screening columns."""

    def __init__(
        self, high: Column, low: Column, walls: Sequence[Wall], screens: Sequence[Column]
    ) -> None:
        self._high, self._low = high, low
        self._bases = [grown(each.base, -2 * LINE_CLEARANCE) for each in (high, low)]
        self._pieces = list(dict.fromkeys(footprint for footprint, _ in walls))
        sides = [wall for wall in walls if not isinstance(wall[0].piece.shape, Circle)]
        ends = np.array([[complex(*side.a), complex(*side.b)] for _, side in sides], dtype=complex)
        self._side_starts, self._side_ends = ends.reshape(-1, 2).T
        self._side_tops = np.array([each.piece.top for each, _ in sides])
        discs = [each for each in self._pieces if isinstance(each.piece.shape, Circle)]
        self._columns = [
            *(Column(each.bounding_circle, -inf, each.piece.top) for each in discs),
            *screens,
        ]
        self._entered = [
            each
            for each in self._pieces
            if isinstance(each.piece.shape, Polygon)
            and any(
                each.piece.top > end.bottom and base_gap(base, each.piece.shape) == 0
                for end, base in zip((high, low), self._bases, strict=True)
            )
        ]
        """The pieces in which a line could start or end."""
        self._owners: list[Footprint | int] = [each for each, _ in sides]
        self._owners += [*discs, *range(len(screens)), *self._entered]
        self._stopped = np.zeros(len(self._owners), dtype=np.bool_)
        floor = min(high.bottom, low.bottom)
        self._raised = [at for at, each in enumerate(self._columns) if each.bottom > floor]

    @property
    def blockers(self) -> list[Footprint | int]:
        """The pieces, and the indices of the screens, that have stopped a line."""
        return list(dict.fromkeys(self._owners[at] for at in np.flatnonzero(self._stopped)))

    def best_line(self, first: SightLine) -> SightLine:
        """A clear line, or else the one that fails by least. It is `first` if none is better."""
        lines = self._between_tops(*self._plan_lines())
        best = self._best_of(lines, first)
        reach = 2 * _RIM_SPACING
        while -_AMPLE < best.margin <= GRAZE and reach > _RIM_ERROR:
            best = self._best_of(self._between_tops(*_lines_about(best, reach)), best)
            reach /= 4
        if self._raised and not best.is_clear:
            best = self._best_of(self._under_screens(lines), best)
        return best

    def _plan_lines(self) -> tuple[Vectors, Vectors]:
        """A point of each line worth trying, seen from above, and its direction."""
        leaving, arriving = (_rim_pivots(grown(base, -GRAZE)) for base in self._bases)
        corners = self._corners()
        sources = _joined([leaving._replace(most=leaving.most + 1), corners])
        targets = _joined([arriving._replace(least=arriving.least - 1), corners])
        origins, units = [], []
        for rows in _batches(len(sources.points), len(targets.points)):
            along = targets.points - sources.points[rows, None]
            inches = np.abs(along)
            along /= np.maximum(inches, GRAZE)
            out = (along * sources.normals[rows, None].conj()).real
            into = (along * targets.normals.conj()).real
            kept = (sources.least[rows, None] <= out) & (out <= sources.most[rows, None])
            kept &= (targets.least <= into) & (into <= targets.most) & (inches > GRAZE)
            origins.append(sources.points[rows][kept.nonzero()[0]])
            units.append(along[kept])
        return np.concatenate(origins), np.concatenate(units)

    def _corners(self) -> _Pivots:
        """The corners of the blockers, just clear of them, that lie between the bases."""
        rows = []
        for corner in (corner for each in self._pieces for corner in each.corners):
            if corner.sides:
                one, other = complex(*corner.sides[0]), complex(*corner.sides[-1])
                if (spread := abs(one + other)) > GRAZE:
                    rows.append((complex(*corner.centre), -(one + other) / spread, spread / 2))
        points, normals, limits = np.array(rows, dtype=complex).reshape(-1, 3).T
        slack = limits.real + 0.01
        found = [_Pivots(points + normals * _CORNER_CLEARANCE, normals, -slack, slack)]
        found += [_rim_pivots(grown(each.base, 1.1 * _RIM_ERROR), inf) for each in self._columns]
        pivots = _joined(found)
        start, end = (complex(*base.centre) for base in self._bases)
        share = ((pivots.points - start) * (end - start).conjugate()).real
        nearest = start + (end - start) * (share / max(abs(end - start) ** 2, GRAZE)).clip(0, 1)
        near = np.abs(pivots.points - nearest) <= max(base.radius for base in self._bases)
        return _Pivots(pivots.points[near], pivots.normals[near], *(v[near] for v in pivots[2:]))

    def _between_tops(self, origins: Vectors, units: Vectors) -> _Lines:
        """The lines from top to top that lie over those lines which meet both bases."""
        (back, front), (near, far) = (_chords(base, origins, units) for base in self._bases)
        kept = (back <= front) & (near <= far) & (back <= far)
        origins, units, front = origins[kept], units[kept], front[kept]
        near, far = np.maximum(near, back)[kept], far[kept]
        shares = [0.0] if self._high.top == self._low.top else [0.0, 1.0]
        crowded = (base_gap(self._bases[1], each.base) == 0 for each in self._columns)
        if len(shares) > 1 and (self._entered or any(crowded)):
            shares = np.linspace(0, 1, 17).tolist()
        arrives = near + (far - near) * np.array(shares)[:, None]
        starts = (origins + units * np.minimum(front, arrives)).ravel()
        tops = (np.full(len(starts), each.top) for each in (self._high, self._low))
        return _Lines(starts, (origins + units * arrives).ravel(), *tops)

    def _under_screens(self, lines: _Lines) -> _Lines:
        """From each level of the first column, the highest lines that pass under raised screens."""
        high, low = self._high, self._low
        count = min(ceil((high.top - high.bottom) / _LEVEL_SPACING), 128) + 1
        levels = np.linspace(high.bottom + LINE_CLEARANCE, high.top, count)[:, None]
        every = max(1, len(lines.starts) // 256)
        starts, ends = lines.starts[::every], lines.ends[::every]
        heights = np.full((count, len(starts)), low.top)
        for screen in (self._columns[at] for at in self._raised):
            enters, leaves = _crossed(screen.base, starts, ends)
            for share in enters, leaves:
                under = levels + (screen.bottom - _RIM_ERROR - levels) / np.maximum(share, GRAZE)
                heights = np.where(enters <= leaves, np.minimum(heights, under), heights)
        level, line = (heights > low.bottom).nonzero()
        return _Lines(starts[line], ends[line], levels[level, 0], heights[level, line])

    def _best_of(self, lines: _Lines, best: SightLine) -> SightLine:
        for rows in _batches(len(lines.starts), len(self._owners)):
            batch = _Lines(lines.starts[rows], lines.ends[rows], *(v[rows] for v in lines[2:]))
            margins = self._margins(batch)
            least = margins.min(axis=0)
            self._stopped[margins.argmin(axis=0)[least <= GRAZE]] = True
            at = int(np.minimum(least, _AMPLE).round(9).argmax())
            if least[at] > best.margin + 1e-9:
                start, end = complex(batch.starts[at]), complex(batch.ends[at])
                heights = float(batch.start_heights[at]), float(batch.end_heights[at])
                ends = (start.real, start.imag), (end.real, end.imag)
                best = SightLine(*ends, heights, float(least[at]))
            if best.is_clear:
                break
        return best

    def _margins(self, lines: _Lines) -> Floats:
        """By how much each line clears each blocker: a row for each of `_owners`."""
        starts, ends, first, last = lines
        along, rise = ends - starts, last - first
        sides = (self._side_ends - self._side_starts)[:, None]
        offsets = self._side_starts[:, None] - starts
        closing = cross_products(along, sides)
        closing[closing == 0] = 1e-300
        share, place = (cross_products(offsets, each) / closing for each in (sides, along))
        slack = GRAZE / np.maximum(np.abs(sides), GRAZE)
        crosses = (share >= 0) & (share <= 1) & (place >= -slack) & (place <= 1 + slack)
        over = first + rise * share.clip(0, 1) - self._side_tops[:, None]
        rows = [np.where(crosses, over, inf)]
        for column in self._columns:
            enters, leaves = _crossed(column.base, starts, ends)
            one, other = first + rise * enters.clip(0, 1), first + rise * leaves.clip(0, 1)
            over, under = (
                np.minimum(one, other) - column.top,
                column.bottom - np.maximum(one, other),
            )
            rows.append(np.where(enters <= leaves, np.maximum(over, under), inf)[None])
        for each in self._entered:
            region = region_of(each.piece.shape)
            at_ends = (
                np.where(shapely.intersects_xy(region, at.real, at.imag), z - each.piece.top, inf)
                for at, z in ((starts, first), (ends, last))
            )
            rows.append(np.minimum(*at_ends)[None])
        return np.vstack(rows)


def _batches(rows: int, columns: int) -> Iterator[slice]:
    size = max(1, _MOST_CELLS // max(columns, 1))
    for first in range(0, rows, size):
        may_pause()
        yield slice(first, first + size)


def _joined(parts: Sequence[_Pivots]) -> _Pivots:
    return _Pivots(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def _rim_pivots(base: Base, spacing: float = _RIM_SPACING) -> _Pivots:
    """Points round a rim, about so far apart at most, limited to the lines that graze it there."""
    corners = np.array(rim_points(base, _RIM_ERROR)).view(np.complex128)[:, 0]
    sides = np.roll(corners, -1) - corners
    parts = min(int(np.abs(sides).max() / spacing) + 1, 256 // len(corners) or 1)
    points = (corners[:, None] + sides[:, None] * (np.arange(parts) / parts)).ravel()
    after = np.repeat(sides / np.abs(sides), parts)
    before = np.roll(after, 1)
    slack = np.abs(after - before) / 2 + 0.01
    return _Pivots(points, -1j * (before + after) / np.abs(before + after), -slack, slack)


def _lines_about(line: SightLine, reach: float) -> tuple[Vectors, Vectors]:
    """Lines whose ends are up to so far to either side of a line's."""
    start, end = complex(*line.start), complex(*line.end)
    unit = (end - start) / abs(end - start) if end != start else 1
    shifts = 1j * unit * np.linspace(-reach, reach, 9)
    origins = np.repeat(start + shifts, len(shifts))
    along = np.tile(end + unit * GRAZE + shifts, len(shifts)) - origins
    return origins, along / np.abs(along)


def _crossed(base: Base, starts: Vectors, ends: Vectors) -> tuple[Floats, Floats]:
    """The shares of each segment at which it enters and leaves a base; reversed if it misses."""
    along = ends - starts
    enters, leaves = _chords(grown(base, GRAZE), starts, np.where(along == 0, 1e-12, along))
    return np.maximum(enters, 0), np.minimum(leaves, 1)


def _chords(base: Base, origins: Vectors, steps: Vectors) -> tuple[Floats, Floats]:
    """After how many steps each line enters and leaves a base; reversed if it misses."""
    base = as_shaped(base)
    shape, turn = base.shape, complex(*base.axis).conjugate()
    at, pace = (origins - complex(*base.centre)) * turn, steps * turn
    x, run = (each.real * (2 / shape.length) for each in (at, pace))
    y, rise = (each.imag * (2 / shape.width) for each in (at, pace))
    if shape.kind is BaseKind.OVAL:
        squared = run * run + rise * rise
        middle, room = -(x * run + y * rise) / squared, squared - (x * rise - y * run) ** 2
        meets: Mask = room >= 0
        half = np.where(meets, np.sqrt(np.abs(room)) / squared, -1)
        return middle - half, middle + half
    run, rise = (np.where(each == 0, 1e-100, each) for each in (run, rise))
    across, down = np.abs(1 / run), np.abs(1 / rise)
    x, y = -x / run, -y / rise
    return np.maximum(x - across, y - down), np.minimum(x + across, y + down)
