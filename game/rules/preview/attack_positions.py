"""The positions from which a Model could attack a target after its Move, by hit chance (C1)."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.geometry import Circle, Climb, Point, Polygon, ahead, bearing, gap
from game.geometry.contours import borders
from game.geometry.regions import point_of, polygons_of, region_of
from game.model.model_state import Model
from game.model.table_state import Table
from game.rules.preview.moves import after_moving, standing_at
from game.rules.queries.attack_plan import (
    UNARMED,
    AttackPlan,
    in_range,
    is_surrounded,
    melee_neighbours,
    plan_attack,
    reach,
    readied_means,
)
from game.rules.queries.line_of_sight import cover, sees
from game.rules.queries.paths import mover
from game.rules.queries.sides import distance
from game.rules.queries.stats import melee_reach
from game.timeslice import may_pause

CONTACT = 0.07
"""Base contact is a line. It is given this much width, so that there is something to shade."""
_SLIVER = 0.0005
"""Square inches."""


class AttackZone(NamedTuple):
    """All the ground that gives one chance to hit."""

    plan: AttackPlan
    """The Attack from `inner_point`."""
    regions: list[Polygon]
    inner_point: Point
    """A point well inside its largest part."""
    climbs: tuple[Climb, ...] = ()
    """E3: the rises and drops on the way to `inner_point`."""


def plan_from(table: Table, attacker: Model, target: Model, at: Point) -> AttackPlan | None:
    """The Attack that it would make once it had moved there, if it could make one."""
    plan = plan_attack(*after_moving(table, attacker, at), target)
    return plan if isinstance(plan, AttackPlan) else None


def attack_zones(
    table: Table, attacker: Model, target: Model, area: Sequence[Polygon]
) -> list[AttackZone]:
    """The parts of an area from which the target can be attacked, the best chance first.

    The area is cut at every limit of range, and wherever sight, Cover or Surrounded changes.
    Each piece then has the plan that the rules give at a point of it.
    """

    def disc(inches: float) -> BaseGeometry:
        return region_of(Circle(target.at, target.radius + attacker.radius + inches))

    strikes = [means.strike for means in (*readied_means(attacker), UNARMED)]
    bands = [(each.min_rng, max(reach(table, attacker, each), CONTACT)) for each in strikes]
    rings = []
    for least, most in bands:
        may_pause()
        # E6: from another level, a target may be far enough off however near it looks.
        rings.append(disc(most) - disc(0 if table.terrain.has_heights else least))
    may_pause()
    reached = shapely.union_all(rings)
    may_pause()
    ground = shapely.union_all([region_of(each) for each in area]) & reached
    may_pause()
    if not ground.area:
        return []
    adjacent = [m for side in melee_neighbours(table, target) for m in side if m.id != attacker.id]
    cuts = borders(ground, partial(_position_factors, table, attacker, target, adjacent))
    may_pause()
    limits = {CONTACT, melee_reach(table, attacker), *(each for band in bands for each in band)}
    rims = [disc(each).boundary for each in sorted(limits) if each]
    outlines = [part.boundary for part in shapely.get_parts(ground) if part.area]
    lines = shapely.union_all([*outlines, cuts, *rims], grid_size=1e-4)
    may_pause()
    alike: dict[float, list[tuple[BaseGeometry, AttackPlan]]] = {}
    for piece in shapely.get_parts(shapely.polygonize(shapely.get_parts(lines))):
        may_pause()
        if piece.area > _SLIVER and ground.contains(piece.representative_point()):
            at = _inner_point(piece, attacker, target)
            if plan := plan_from(table, attacker, target, at):
                alike.setdefault(round(plan.hit_chance, 9), []).append((piece, plan))
    found = []
    for _, pieces in sorted(alike.items(), reverse=True):
        may_pause()
        plan = max(pieces, key=lambda each: each[0].area)[1]
        regions = polygons_of(shapely.union_all([piece for piece, _ in pieces]))
        at, is_uneven = plan.attacker.at, table.terrain.has_heights
        route = mover(table, attacker).route(attacker.at, at) if is_uneven else None
        found.append(AttackZone(plan, regions, at, route.climbs if route else ()))
    return found


def _position_factors(
    table: Table, attacker: Model, target: Model, adjacent: Sequence[Model], at: Point
) -> tuple[bool, ...]:
    """All that a plan takes from the attacker's place. On the flat, that leaves out range."""
    may_pause()
    there = replace(attacker, at=at)
    if not sees(table, there, target):
        return ()
    # Its base may come between the target and a Model next to it.
    screening = any(
        distance(table, there, target) <= distance(table, each, target) for each in adjacent
    )
    surrounded = screening and is_surrounded(standing_at(table, attacker, at)[0], target)
    strikes = [each.strike for each in readied_means(attacker)] if table.terrain.has_heights else []
    ranges = (in_range(table, there, target, each) for each in strikes)
    return bool(cover(table, there, target)), surrounded, *ranges


def _inner_point(piece: shapely.Polygon, attacker: Model, target: Model) -> Point:
    """Returns a point well inside a piece, or in base contact if the piece stands for that."""
    at = point_of(shapely.get_coordinates(shapely.maximum_inscribed_circle(piece, 0.02))[0])
    if gap(Circle(at, attacker.radius), target.base) > CONTACT:
        return at
    return ahead(target.at, bearing(target.at, at), target.radius + attacker.radius)
