"""Slow reference implementations, which share no code with the geometry package."""

import numpy as np
import shapely

from game.geometry import Circle, Kind, Line


def outline(shape, margin=0.0, quarter=32):
    if isinstance(shape, Circle):
        return shapely.Point(shape.centre).buffer(shape.radius + margin, quarter)
    if isinstance(shape, Line):
        drawn = shapely.LineString(shape.points)
    else:
        drawn = shapely.Polygon(shape.points, shape.holes)
    return drawn.buffer(margin, quarter) if margin else drawn


def shapes_of(ground, *kinds):
    return [piece.shape for piece in ground.terrain.pieces if set(kinds) & set(piece.kinds)]


def no_go(mover, margin, quarter=32):
    """Where the centre may not be, with the base's radius changed by a margin."""
    solid = [*shapes_of(mover.ground, Kind.IMPASSABLE), *mover.obstacles]
    radius, terrain = mover.radius + margin, mover.ground.terrain
    table = shapely.box(radius, radius, terrain.width - radius, terrain.height - radius)
    beyond = table.buffer(9, join_style="mitre").difference(table)
    return shapely.union_all([beyond, *(outline(shape, radius, quarter) for shape in solid)])


def slow_ground(mover):
    shapes = shapes_of(mover.ground, Kind.DIFFICULT, Kind.DANGEROUS)
    return shapely.union_all(
        [outline(shape, 1e-7, 16) for shape in shapes if not isinstance(shape, Line)]
    )


def cheapest_prices(mover, start, goals, spacing=0.2):
    """Dijkstra over close-set points on every border, by legs that stay in one kind of ground."""
    slow, solid = slow_ground(mover), no_go(mover, -0.0005, quarter=16)
    banks = shapely.segmentize(slow.buffer(1e-4, join_style="mitre").simplify(1e-5), spacing)
    rims = no_go(mover, 0.012, quarter=6)
    points = np.unique(np.vstack([shapely.get_coordinates(each) for each in (banks, rims)]), axis=0)
    half = mover.ground.terrain.width / 2
    on_table = (np.abs(points - half) <= half - mover.radius).all(axis=1)
    points = points[~shapely.intersects_xy(solid, points) & on_table]
    points = np.vstack(([start], goals, points))
    shapely.prepare([slow, solid])

    prices, done = np.full(len(points), np.inf), np.zeros(len(points), dtype=bool)
    prices[0] = 0
    while np.isfinite((waiting := np.where(done, np.inf, prices)).min()):
        here = waiting.argmin()
        done[here] = True
        inches = np.linalg.norm(points - points[here], axis=1)
        to = np.flatnonzero(prices[here] + inches < prices - 1e-9)
        legs = shapely.linestrings(np.stack((points[to], points[to * 0 + here]), axis=1))
        cost = inches[to] * np.where(shapely.intersects(slow, legs), 2, 1)
        cost[shapely.intersects(solid, legs)] = np.inf
        prices[to] = np.minimum(prices[to], prices[here] + cost)
    return prices[1 : 1 + len(goals)]


def blockers(ground, a, b, screens):
    shapes = [outline(shape) for shape in shapes_of(ground, Kind.BLOCKING)]
    centres = shapely.MultiPoint([a.centre, b.centre])
    between_them = [shape for shape in shapes if shape.distance(centres) > 0.001]
    return shapely.union_all([*between_them, *map(outline, screens)])


def rays_reach(solid, base, points, count=96):
    """For each point, whether a ray from one of so many places on a base's rim gets to it."""
    headings = np.arange(count) * 2 * np.pi / count
    rim = base.centre + base.radius * np.column_stack((np.cos(headings), np.sin(headings)))
    ends = np.stack(np.broadcast_arrays(np.reshape(points, (-1, 1, 2)), rim), axis=2)
    shapely.prepare(solid)
    return ~shapely.intersects(solid, shapely.linestrings(ends)).all(axis=1)
