"""Slides the places where a path crosses a shore to where they cost least."""

from collections.abc import Iterable
from itertools import accumulate, chain, pairwise
from math import dist

import numpy as np

from game.geometry.curves import Span, nearest_on
from game.geometry.detours import tidied
from game.geometry.ground import HAIR
from game.geometry.measure import TOLERANCE, between
from game.geometry.mire import Mire, mire_among, neighbourhood
from game.geometry.pauses import may_pause
from game.geometry.regions import point_of
from game.geometry.room import Room
from game.geometry.shapes import Circle, Path, Point
from game.geometry.spans import merged, point_along
from game.geometry.waypoints import face

_SWEEPS = 4
"""Moving a crossing changes the best place for its neighbours, so they go again."""

_SLIDE = 1.0
"""The furthest that a crossing moves at once."""


def refracted(room: Room, path: Path, goal: Circle) -> Path:
    """A legal path to the goal that is no dearer."""
    visits = room.wading(path)
    slow = [span for span in merged(chain(*visits.values())) if span[1] - span[0] > HAIR]
    if not slow:
        return path
    mires = dict.fromkeys(mire_among(neighbourhood(room, piece) or visits) for piece in visits)
    points, wet = _parted(path, slow)
    waiting = crossings = [at for at in range(1, len(wet)) if wet[at - 1] != wet[at]]
    for _ in range(_SWEEPS):
        moved = [at for at in waiting if _slide(room, points, at, wet[at], goal, mires)]
        waiting = [at for at in crossings if at - 1 in moved or at + 1 in moved]
    return tidied(tuple(points))


def _parted(path: Path, slow: list[Span]) -> tuple[list[Point], list[bool]]:
    """The path with a point wherever it crosses a shore, and whether each leg is then slow."""
    marks = list(zip(accumulate(map(dist, path, path[1:]), initial=0.0), path, strict=True))
    marks += [
        (inches, point_along(path, inches))
        for inches in chain(*slow)
        if all(abs(inches - offset) > 10 * HAIR for offset, _ in marks)
    ]
    marks.sort(key=lambda mark: mark[0])
    middles = [(a + b) / 2 for (a, _), (b, _) in pairwise(marks)]
    wet = [any(low < middle < high for low, high in slow) for middle in middles]
    return [point for _, point in marks], wet


def _slide(
    room: Room, points: list[Point], at: int, wades_in: bool, goal: Circle, mires: Iterable[Mire]
) -> bool:
    """Moves one crossing to a better gate, if there is one. A last leg swings round the goal."""
    may_pause()
    before, here, after = points[at - 1 : at + 2]
    gates = np.vstack([mire.gates[mire.inches_to(here) < _SLIDE] for mire in mires])
    gates = gates[face(gates, before if wades_in else after)]
    if not len(gates):
        return False
    swings = at + 2 == len(points) and goal.radius and dist(nearest_on(goal, here), after) < 0.25
    aim, short = (goal.centre, goal.radius) if swings else (after, 0.0)
    x, y = gates[:, 0], gates[:, 1]
    first = np.hypot(x - before[0], y - before[1])
    second = np.abs(np.hypot(x - aim[0], y - aim[1]) - short)
    prices = first + second + (second if wades_in else first)
    best = point_of(gates[prices.argmin()])
    if best == here:
        return False
    # Something may be in the way of the best gate, and not of one that is halfway there.
    middle = between(here, best, 0.5)
    halfway = point_of(gates[np.hypot(x - middle[0], y - middle[1]).argmin()])
    to_beat = room.price((before, here, after)) - TOLERANCE
    for gate in dict.fromkeys((best, halfway)):
        end = nearest_on(goal, gate) if swings else after
        is_cheaper = room.price((before, gate, end)) < to_beat
        if is_cheaper and _is_legal(room, before, gate, end) and (not swings or room.fits(end)):
            points[at : at + 2] = gate, end
            return True
    return False


def _is_legal(room: Room, before: Point, gate: Point, end: Point) -> bool:
    return room.on_table(gate) and not (room.barriers(before, gate) or room.barriers(gate, end))
