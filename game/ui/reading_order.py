"""The order in which an eye takes in a sheet's spots, and which lies next to which."""

from collections.abc import Iterable, Sequence

from pygame import Rect

from game.ui.sheet import Spot

_GUTTER = 2
"""How many times wider than the gap between rows a gap must be, to part columns."""
_ASIDE = 4
"""How many times farther a spot seems for lying to one side of the way."""


def in_reading_order(spots: Sequence[Spot]) -> list[Spot]:
    """Cuts the page at its widest gap, and reads each part in turn."""
    if len(spots) < 2:
        return list(spots)
    (across, columns), (down, rows) = _widest_gap(spots, 0), _widest_gap(spots, 1)
    if across < 0 and down < 0:
        return sorted(spots, key=lambda each: (each.rect.top, each.rect.left))
    parts = columns if down < 0 or across > _GUTTER * (down + 1) else rows
    return [spot for part in parts for spot in in_reading_order(part)]


def neighbour(spots: Iterable[Spot], of: Rect, way: tuple[int, int]) -> Spot | None:
    """The nearest that lies to the left, to the right, above or below."""
    axis, sign = (0, way[0]) if way[0] else (1, way[1])

    def beyond(rect: Rect) -> bool:
        return all(
            sign * (a - b) > 0 for a, b in zip(_span(rect, axis), _span(of, axis), strict=True)
        )

    def remoteness(spot: Spot) -> tuple[int, int]:
        along, aside = _gap(spot.rect, of, axis), _gap(spot.rect, of, 1 - axis)
        return along + _ASIDE * aside, abs(spot.rect[1 - axis] - of[1 - axis])

    return min((each for each in spots if beyond(each.rect)), key=remoteness, default=None)


def _widest_gap(spots: Sequence[Spot], axis: int) -> tuple[int, tuple[list[Spot], list[Spot]]]:
    """Its width, which is negative if there is none, and the spots on either side of it."""
    ranked = sorted(spots, key=lambda each: each.rect[axis])
    widest, cut, reached = -1, 0, _span(ranked[0].rect, axis)[1]
    for n, spot in enumerate(ranked[1:], 1):
        start, end = _span(spot.rect, axis)
        if start - reached > widest:
            widest, cut = start - reached, n
        reached = max(reached, end)
    return widest, (ranked[:cut], ranked[cut:])


def _span(rect: Rect, axis: int) -> tuple[int, int]:
    return rect[axis], rect[axis] + rect[axis + 2]


def _gap(one: Rect, other: Rect, axis: int) -> int:
    (start, end), (other_start, other_end) = _span(one, axis), _span(other, axis)
    return max(start - other_end + 1, other_start - end + 1, 0)
