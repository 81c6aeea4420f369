"""The elevation of a round base along a path (E2), and the climbs that it makes (E3)."""

from collections import defaultdict
from itertools import pairwise
from math import dist, inf
from typing import NamedTuple

from game.geometry.collision import FREE_STEP, Climb
from game.geometry.ground import NUDGE, Ground
from game.geometry.intersect import (
    ROUNDING,
    Capsule,
    PathLeg,
    Span,
    chord,
    legs,
    merged,
    point_along,
)
from game.geometry.measure import length
from game.geometry.shapes import Path
from game.geometry.terrain_pieces import IMPASSABLE, Footprint, Kind, Piece

_SAME_EDGE = 0.01
"""The inches along a path within which two edges are one rise or drop."""


class Stretch(NamedTuple):
    """A span of a path at one elevation."""

    start: float
    end: float
    solid: Piece | None
    """The tallest solid that the base overlaps there."""

    @property
    def elevation(self) -> float:
        return self.solid.top if self.solid else 0.0


def overlap_spans(ground: Ground, path: Path, radius: float) -> dict[Footprint, list[Span]]:
    """The spans of a path on which a circle of that radius overlaps each solid and each gap."""
    found: defaultdict[Footprint, list[Span]] = defaultdict(list)
    for leg in legs(path):
        for footprint, capsule in ground.index.walls(leg.start, leg.end, radius, IMPASSABLE):
            if footprint.piece.height is not None:
                found[footprint] += leg.clip(_spans_near(leg, capsule, radius))
    for footprint, spans in ground.index.visits(path, IMPASSABLE).items():
        if footprint.piece.height is not None:
            found[footprint] += spans
    return {footprint: merged(spans) for footprint, spans in found.items()}


def stretches(ground: Ground, path: Path, radius: float) -> list[Stretch]:
    """A path cut wherever the elevation changes. It is empty if no solid is ever overlapped."""
    spans = [
        (*span, footprint.piece)
        for footprint, each in overlap_spans(ground, path, radius).items()
        for span in each
        if footprint.piece.height
    ]
    if not spans:
        return []
    total = length(path)
    inner = (at for span in spans for at in span[:2] if ROUNDING < at < total - ROUNDING)
    found: list[Stretch] = []
    for start, end in pairwise([0.0, *sorted(set(inner)), total]):
        if found and end < total and end - start < _SAME_EDGE:
            continue
        middle = (start + end) / 2
        under = (piece for low, high, piece in spans if low <= middle <= high)
        stretch = Stretch(start, end, max(under, key=lambda each: each.top, default=None))
        if found and found[-1].elevation == stretch.elevation:
            stretch = stretch._replace(start=found.pop().start)
        found.append(stretch)
    return found


def climbs_in(profile: list[Stretch]) -> tuple[Climb, ...]:
    """E3: the rises and drops that are not free."""
    found = []
    for before, after in pairwise(profile):
        rise = after.elevation - before.elevation
        if abs(rise) > FREE_STEP + ROUNDING and (solid := (after if rise > 0 else before).solid):
            found.append(Climb(before.end if rise > 0 else after.start, rise, solid))
    return tuple(found)


def entries_underfoot(
    ground: Ground, path: Path, radius: float, kind: Kind
) -> list[tuple[float, Piece]]:
    """T3, E2: `Ground.entries`, for just the pieces at the base's own elevation.

    A base also enters a piece by stepping up or down into it.
    """
    found, profile = ground.entries(path, kind), stretches(ground, path, radius)
    for stretch in profile[1:]:
        at = min(stretch.start + NUDGE, stretch.end)
        found += [(at, e) for e in ground.pieces_at(point_along(path, at)) if kind in e.kinds]

    def is_underfoot(at: float, piece: Piece) -> bool:
        here = next((each.elevation for each in profile if at <= each.end + ROUNDING), 0.0)
        return here == (piece.top if piece.is_solid else 0.0)

    return sorted((each for each in found if is_underfoot(*each)), key=lambda each: each[0])


def _spans_near(leg: PathLeg, capsule: Capsule, radius: float) -> list[Span]:
    """The span, if any, of a leg's infinite line that is within `radius` of a capsule."""
    (a, b, _), reach = capsule, capsule.radius + radius
    spans = [span for end in (a, b) if (span := chord(leg.start, leg.unit, end, reach))]
    if inches := dist(a, b):
        x, y = leg.start[0] - a[0], leg.start[1] - a[1]
        (ux, uy), run, rise = leg.unit, (b[0] - a[0]) / inches, (b[1] - a[1]) / inches
        along = _between(x * run + y * rise, ux * run + uy * rise, 0, inches)
        across = _between(y * run - x * rise, uy * run - ux * rise, -reach, reach)
        low, high = max(along[0], across[0]), min(along[1], across[1])
        if low <= high:
            spans.append((low, high))
    return [(min(low for low, _ in spans), max(high for _, high in spans))] if spans else []


def _between(at: float, pace: float, least: float, most: float) -> Span:
    """When a number that changes at that pace is within two limits."""
    if not pace:
        return (-inf, inf) if least <= at <= most else (inf, -inf)
    one, other = (least - at) / pace, (most - at) / pace
    return (one, other) if one < other else (other, one)
