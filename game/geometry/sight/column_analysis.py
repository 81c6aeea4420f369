"""Further questions of sight between columns: other games' rules, a fix, and sight along a path."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import ceil, tau

from game.geometry.bases import Base, Column, grown, rim_points
from game.geometry.ground import Ground
from game.geometry.intersect import Span, point_along
from game.geometry.measure import ahead, length
from game.geometry.shapes import Circle, Path, Point
from game.geometry.sight.along_path import spans_where
from game.geometry.sight.between_columns import column_sight, deciding_line
from game.geometry.sight.side_view import SightLine
from game.timeslice import may_pause

_THIN = 2e-4
"""The radius of a column that stands for one upright line."""
_RIM_MARGIN = 0.02
_STEPS = 0.15, 0.4, 0.8, 1.4, 2.1, 3.0
_HEADINGS = 16
_PATH_SPACING = 0.2
_PRECISION = 0.005


def standing_column(ground: Ground, base: Base, height: float) -> Column:
    """E1, E2: the column of a Model of that height on that base."""
    elevation = ground.elevation(base)
    return Column(base, elevation, elevation + height)


def centres_see(ground: Ground, a: Column, b: Column, screens: Sequence[Column] = ()) -> bool:
    """Other games' rule: whether any line is clear between the columns' upright centre lines."""
    one, other = (_upright(each, each.base.centre) for each in (a, b))
    return column_sight(ground, one, other, screens).visible


def sees_whole(ground: Ground, a: Column, b: Column, screens: Sequence[Column] = ()) -> bool:
    """Other games' rule: whether `a` sees `b` above its centre, and all round its rim."""
    return all(column_sight(ground, a, part, screens, b).visible for part in _uprights(b))


def line_between_centres(
    ground: Ground, a: Column, b: Column, screens: Sequence[Column]
) -> SightLine:
    """The line that decides `centres_see`."""
    one, other = (_upright(each, each.base.centre) for each in (a, b))
    return deciding_line(ground, one, other, screens)


def line_to_whole(ground: Ground, a: Column, b: Column, screens: Sequence[Column]) -> SightLine:
    """The line that decides `sees_whole`: that to the part of `b` which is hardest to see."""
    lines = (deciding_line(ground, a, part, screens, b) for part in _uprights(b))
    return min(lines, key=lambda each: each.margin)


def _uprights(column: Column) -> Iterator[Column]:
    """The upright lines round a column's rim and at its centre, which stand for all of it."""
    corners = rim_points(grown(column.base, -_RIM_MARGIN), _RIM_MARGIN / 2)
    middles = (((x + u) / 2, (y + v) / 2) for (x, y), (u, v) in pairwise((*corners, corners[0])))
    for at in (*corners, column.base.centre, *(middles if len(corners) == 4 else ())):
        may_pause()
        yield _upright(column, at)


def _upright(column: Column, at: Point) -> Column:
    return Column(Circle(at, _THIN), column.bottom, column.top)


def nearest_step(
    start: Point, will_do: Callable[[Point], bool], may_do_within: Callable[[float], bool]
) -> Point | None:
    """About the nearest place within 3" that passes a test, of those on 16 headings from a start.

    `may_do_within` is a quick test of a distance, which is False only if no place so near passes.
    """
    for short, far in pairwise((0.0, *_STEPS)):
        if not may_do_within(far):
            continue
        best = None
        for heading in (tau * n / _HEADINGS for n in range(_HEADINGS)):
            may_pause()
            if will_do(ahead(start, heading, far)):
                near = short
                while far - near > 4 * _PRECISION:
                    middle = (near + far) / 2
                    works = will_do(ahead(start, heading, middle))
                    near, far = (near, middle) if works else (middle, far)
                best = ahead(start, heading, far)
        if best:
            return best
    return None


def sampled_spans(path: Path, holds: Callable[[Point], bool]) -> list[Span]:
    """The spans of a path on which something holds. One under 0.2" long may be missed."""

    def changes() -> Iterator[float]:
        count = ceil(length(path) / _PATH_SPACING)
        places = [length(path) * n / max(count, 1) for n in range(count + 1)]
        answers = ((at, holds(point_along(path, at))) for at in places)
        for (near, before), (far, after) in pairwise(answers):
            may_pause()
            while before != after and far - near > _PRECISION:
                middle = (near + far) / 2
                is_same = holds(point_along(path, middle)) == before
                near, far = (middle, far) if is_same else (near, middle)
            if before != after:
                yield near if before else far

    return spans_where(path, changes(), holds)
