"""Optimises a path by moving its crossings of a Difficult border to where they cost least."""

from collections.abc import Iterable
from itertools import accumulate, chain, pairwise
from math import dist

import numpy as np

from game.geometry.collision import Collider
from game.geometry.ground import NUDGE
from game.geometry.intersect import Span, merged, nearest_on, point_along
from game.geometry.measure import TOLERANCE, between
from game.geometry.paths.astar import simplified
from game.geometry.paths.difficult_region import DifficultRegion, adjoining_pieces, merge_pieces
from game.geometry.paths.waypoints import facing_point
from game.geometry.regions import point_of
from game.geometry.shapes import Circle, Path, Point
from game.timeslice import may_pause

_PASSES = 4
"""How many passes are made: moving a crossing changes the best place for its neighbours."""

_MAX_SHIFT = 1.0
"""The furthest that a crossing moves at once."""


def refine_crossings(collider: Collider, path: Path, goal: Circle) -> Path:
    """A legal path to the goal that costs no more than the one given."""
    visits = collider.slow_spans(path)
    slow = [span for span in merged(chain(*visits.values())) if span[1] - span[0] > NUDGE]
    if not slow:
        return path
    groups = (adjoining_pieces(collider, piece) or visits for piece in visits)
    regions = dict.fromkeys(map(merge_pieces, groups))
    points, is_slow = _split_at_borders(path, slow)
    waiting = crossings = [at for at in range(1, len(is_slow)) if is_slow[at - 1] != is_slow[at]]
    for _ in range(_PASSES):
        moved = [
            at for at in waiting if _move_crossing(collider, points, at, is_slow[at], goal, regions)
        ]
        waiting = [at for at in crossings if at - 1 in moved or at + 1 in moved]
    return simplified(tuple(points))


def _split_at_borders(path: Path, slow: list[Span]) -> tuple[list[Point], list[bool]]:
    """The path with a point wherever it crosses a border, and whether each leg is then slow."""
    marks = list(zip(accumulate(map(dist, path, path[1:]), initial=0.0), path, strict=True))
    marks += [
        (inches, point_along(path, inches))
        for inches in chain(*slow)
        if all(abs(inches - offset) > 10 * NUDGE for offset, _ in marks)
    ]
    marks.sort(key=lambda mark: mark[0])
    middles = [(a + b) / 2 for (a, _), (b, _) in pairwise(marks)]
    is_slow = [any(low < middle < high for low, high in slow) for middle in middles]
    return [point for _, point in marks], is_slow


def _move_crossing(
    collider: Collider,
    points: list[Point],
    at: int,
    is_entry: bool,
    goal: Circle,
    regions: Iterable[DifficultRegion],
) -> bool:
    """Moves one crossing to a better border point, if there is one. A last leg follows the goal."""
    may_pause()
    before, here, after = points[at - 1 : at + 2]
    nearby = [each.border_points[each.inches_to(here) < _MAX_SHIFT] for each in regions]
    candidates = np.vstack(nearby)
    candidates = candidates[facing_point(candidates, before if is_entry else after)]
    if not len(candidates):
        return False
    swings = at + 2 == len(points) and goal.radius and dist(nearest_on(goal, here), after) < 0.25
    aim, short = (goal.centre, goal.radius) if swings else (after, 0.0)
    x, y = candidates[:, 0], candidates[:, 1]
    first = np.hypot(x - before[0], y - before[1])
    second = np.abs(np.hypot(x - aim[0], y - aim[1]) - short)
    costs = first + second + (second if is_entry else first)
    best = point_of(candidates[costs.argmin()])
    if best == here:
        return False
    # Something may be in the way of the best point, and not of one that is halfway there.
    middle = between(here, best, 0.5)
    halfway = point_of(candidates[np.hypot(x - middle[0], y - middle[1]).argmin()])
    to_beat = collider.path_cost((before, here, after)) - TOLERANCE
    for crossing in dict.fromkeys((best, halfway)):
        end = nearest_on(goal, crossing) if swings else after
        path = before, crossing, end
        is_better = collider.path_cost(path) < to_beat and _is_legal(collider, *path)
        if is_better and (not swings or collider.fits(end)):
            points[at : at + 2] = crossing, end
            return True
    return False


def _is_legal(collider: Collider, before: Point, crossing: Point, end: Point) -> bool:
    return collider.on_table(crossing) and not (
        collider.barriers(before, crossing) or collider.barriers(crossing, end)
    )
