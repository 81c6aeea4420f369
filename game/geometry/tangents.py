"""The straight legs from one pivot to others, without those that plainly cannot serve."""

from collections.abc import Iterable
from math import sqrt

from game.geometry.measure import TOLERANCE
from game.geometry.pivots import EASY, SLACK, SLOW, Going, Leg, Pivot
from game.geometry.shapes import Point

Blot = tuple[float, float, float, Going]
"""The x, y and radius of a circle that no leg crosses, unless it may be on that ground."""


def is_blotted(
    start: Point, x: float, y: float, inches: float, blots: list[Blot], going: Going
) -> bool:
    """Of a leg along a unit vector. Most that fail do so grossly, and this is the quickest test."""
    across, along = x * start[1] - y * start[0], x * start[0] + y * start[1]
    for at_x, at_y, radius, excused in blots:
        if (
            -radius < x * at_y - y * at_x - across < radius
            and 0.0 < x * at_x + y * at_y - along < inches
            and not going & excused
        ):
            return True
    return False


def legs_from(origin: Pivot, pivots: Iterable[Pivot], blots: list[Blot]) -> list[Leg]:
    """The tangents that a cheapest path could take.

    A search spends more time here than anywhere, so a pair that fails costs no call.
    """
    (ax, ay), radius, ahead, legs = origin.centre, origin.radius, origin.head_start, []
    out_x, out_y, least_out, slack = origin.outlet
    for to in pivots:
        going = origin.going & to.going
        if to.is_spent or not going:
            continue
        bx, by = to.centre
        x, y, offset = bx - ax, by - ay, to.radius - radius
        squared = x * x + y * y
        if squared > offset * offset:
            inches = sqrt(squared - offset * offset)
        elif squared and abs(offset) <= sqrt(squared) + TOLERANCE + 1e-9:
            inches, squared = 0.0, abs(offset) * sqrt(squared)
        else:
            continue
        x, y = (x * inches + y * offset) / squared, (y * inches - x * offset) / squared
        if (least_out - x * out_x - y * out_y) * inches > slack:
            continue
        inlet = to.inlet
        cosine = x * inlet.x + y * inlet.y
        if (inlet.least_if_slow - cosine) * inches > inlet.slack_if_slow:
            going &= EASY
        if (inlet.least_if_easy - cosine) * inches > SLACK or (
            (cosine - inlet.most_if_easy) * inches > SLACK
        ):
            going &= SLOW
        if going and inches >= ahead:
            start = ax + radius * y + ahead * x, ay - radius * x + ahead * y
            inches -= ahead
            if not is_blotted(start, x, y, inches, blots, going):
                end = bx + to.radius * y, by - to.radius * x
                legs.append(Leg(start, end, (x, y), to, going, inches, len(blots)))
    return legs
