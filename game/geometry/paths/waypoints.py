"""Points where a path may bend, and the directions in which a cheapest path can leave each.

A waypoint is a row of an array: x and y, a unit normal, and three limits on the cosine between
that normal and a leg.
"""

from collections.abc import Sequence
from math import pi

import numpy as np

from game.geometry.regions import Floats, Mask
from game.geometry.shapes import Circle, Point

_NORMAL = slice(2, 4)
_MOST, _LEAST_IF_EASY, _MOST_IF_SLOW = 4, 5, 6

_CRITICAL_ANGLE = pi / 6
"""Snell's law: at twice the price, a cheapest path is never further than this from the normal."""


def waypoints_at(points: Sequence[Point] | Floats) -> Floats:
    """Waypoints that a path may leave in any direction."""
    rows = np.zeros((len(points), 7))
    rows[:, :2] = np.reshape(points, (-1, 2))
    return rows


def bends_at(points: Sequence[Point], normals: Sequence[Point]) -> Floats:
    """Waypoints round a barrier's corner, which a shortest path only touches."""
    rows = waypoints_at(points)
    rows[:, _NORMAL] = np.reshape(normals, (-1, 2))
    rows[:, _MOST:] = 0.4, -0.4, 1
    return rows


def border_points_at(points: Floats, outward: Floats, half_turns: Floats) -> Floats:
    """Waypoints on the border of Difficult ground, which turns by twice `half_turns` at each."""
    easy, slow = -np.sin(half_turns), -np.cos(_CRITICAL_ANGLE + half_turns)
    return np.column_stack((points, np.cos(outward), np.sin(outward), 1 + 0 * easy, easy, slow))


def facing_point(border_points: Floats, point: Point) -> Mask:
    """Which border points have a point on their easy side."""
    x, y = point[0] - border_points[:, 0], point[1] - border_points[:, 1]
    out = x * border_points[:, 2] + y * border_points[:, 3]
    facing: Mask = out >= border_points[:, _LEAST_IF_EASY] * np.hypot(x, y) - 0.002
    return facing


def slow_distances(border_points: Floats, circle: Circle) -> Floats:
    """The inches from each border point to a circle; infinity if no cheapest path goes that way."""
    x, y = circle.centre[0] - border_points[:, 0], circle.centre[1] - border_points[:, 1]
    out, inches = x * border_points[:, 2] + y * border_points[:, 3], np.hypot(x, y)
    if circle.radius:
        out -= circle.radius
        inches = np.maximum(inches - circle.radius, 0)
    return np.where(out <= (border_points[:, _MOST_IF_SLOW] + 0.02) * inches + 0.3, inches, np.inf)


def on_straight_border(rows: Floats) -> Mask:
    """Which waypoints are on a straight border, where a path bends only to cross."""
    straight: Mask = (rows[:, _LEAST_IF_EASY] == 0) & (rows[:, _MOST_IF_SLOW] < 0)
    return straight


def plausible_pairs(rows: Floats, apart: Floats) -> tuple[Mask, Mask]:
    """The pairs that a cheapest path could run between over easy ground, and over slow.

    Short legs get more tolerance, as the waypoints only stand near the true bends.
    """
    normals, points = rows[:, _NORMAL], rows[:, :2]
    out = normals @ points.T - (normals * points).sum(axis=1)[:, None]
    allowed = np.abs(out) <= rows[:, _MOST, None] * apart + 0.1
    easy = allowed & (out >= rows[:, _LEAST_IF_EASY, None] * apart - 0.02)
    slow = allowed & (out <= (rows[:, _MOST_IF_SLOW, None] + 0.02) * apart + 0.3)
    return easy & easy.T, slow & slow.T
