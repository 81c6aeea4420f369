"""Straight legs that stand for a base's swing round a corner."""

from itertools import pairwise
from math import cos

from game.geometry.measure import TOLERANCE
from game.geometry.pivots import Leg
from game.geometry.room import Barrier, Room
from game.geometry.shapes import Path

_BULGE = 0.004
"""How far the legs stray outside the arc, where there is room."""


def arc_between(
    room: Room, before: Leg, turn: float, after: Leg
) -> tuple[Path | None, list[Barrier]]:
    """From the end of one leg to the start of the next, unless it is shut; and what it ran into."""
    pivot, first, last = before.to, before.end, after.start
    stray = abs(pivot.radius) * (1 - cos(turn / 2)) + 2 * _BULGE
    nearby = [
        (barrier, stroke)
        for barrier, stroke in room.barriers(first, last, stray)
        if not pivot.clears(stroke, room.core)
    ]
    met: list[Barrier] = []
    for bulge in (_BULGE, TOLERANCE / 4):  # The second squeezes through a gap of its own width.
        arc = first, *pivot.bends(before.unit, turn, bulge), last
        hits = (
            (barrier, stroke)
            for a, b in pairwise(arc)
            for barrier, stroke in nearby
            if stroke.is_near(a, b, room.core)
        )
        if nearby and (hit := next(hits, None)):
            met.append(hit[0])
            if any(hit[1].distance(bend) < room.core - 2 * _BULGE for bend in arc):
                break
        elif all(map(room.on_table, arc)):
            return arc, met
    return None, met
