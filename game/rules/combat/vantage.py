"""From where a Model could attack a target after its Move, and with what chance (C1)."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.geometry import Circle, Point, Polygon, ahead, bearing, gap
from game.geometry.pauses import may_pause
from game.geometry.regions import point_of, polygons_of, region_of
from game.geometry.survey import borders
from game.model.models import Model
from game.model.table import Table
from game.rules.combat.plan import UNARMED, Plan, arsenal, plan_attack
from game.rules.combat.ranges import reach
from game.rules.combat.surrounded import is_surrounded, neighbours
from game.rules.piecemeal import Work
from game.rules.previews import after_moving, standing_at
from game.rules.sides import distance
from game.rules.sight import cover, sees
from game.rules.stats import melee_reach

CONTACT = 0.07
"""Base contact is a line. It is given this much width, so that there is something to shade."""
_SLIVER = 0.0005
"""Square inches."""


class Vantage(NamedTuple):
    """All the ground that gives one chance to hit."""

    plan: Plan
    """As it is from the heart."""
    regions: list[Polygon]
    heart: Point
    """A point well inside its largest part."""


def plan_from(table: Table, attacker: Model, target: Model, at: Point) -> Plan | None:
    """The Attack that it would make once it had moved there, if it could make one."""
    plan = plan_attack(*after_moving(table, attacker, at), target)
    return plan if isinstance(plan, Plan) else None


def vantages(
    table: Table, attacker: Model, target: Model, area: Sequence[Polygon]
) -> Work[list[Vantage]]:
    """The parts of an area from which the target can be attacked, the best chance first.

    The area is cut at every limit of range, and wherever sight, Cover or Surrounded changes.
    Each piece then has the plan that the rules give at a point of it.
    """

    def disc(inches: float) -> BaseGeometry:
        return region_of(Circle(target.at, target.radius + attacker.radius + inches))

    strikes = [means.strike for means in (*arsenal(attacker), UNARMED)]
    bands = [(each.min_rng, max(reach(table, attacker, each), CONTACT)) for each in strikes]
    rings = []
    for least, most in bands:
        yield
        rings.append(disc(most) - disc(least))
    yield
    in_range = shapely.union_all(rings)
    yield
    ground = shapely.union_all([region_of(each) for each in area]) & in_range
    yield
    if not ground.area:
        return []
    company = [m for side in neighbours(table, target) for m in side if m.id != attacker.id]
    cuts = yield from borders(ground, partial(_lie_of_the_land, table, attacker, target, company))
    yield
    limits = {CONTACT, melee_reach(table, attacker), *(each for band in bands for each in band)}
    rims = [disc(each).boundary for each in sorted(limits) if each]
    outlines = [part.boundary for part in shapely.get_parts(ground) if part.area]
    lines = shapely.union_all([*outlines, cuts, *rims], grid_size=1e-4)
    yield
    alike: dict[float, list[tuple[BaseGeometry, Plan]]] = {}
    for piece in shapely.get_parts(shapely.polygonize(shapely.get_parts(lines))):
        yield
        if piece.area > _SLIVER and ground.contains(piece.representative_point()):
            at = _heart(piece, attacker, target)
            if plan := plan_from(table, attacker, target, at):
                alike.setdefault(round(plan.hit_chance, 9), []).append((piece, plan))
    found = []
    for _, pieces in sorted(alike.items(), reverse=True):
        yield
        plan = max(pieces, key=lambda each: each[0].area)[1]
        regions = polygons_of(shapely.union_all([piece for piece, _ in pieces]))
        found.append(Vantage(plan, regions, plan.attacker.at))
    return found


def _lie_of_the_land(
    table: Table, attacker: Model, target: Model, company: Sequence[Model], at: Point
) -> tuple[bool, ...]:
    """All that a plan takes from the attacker's place, but for its distance."""
    may_pause()
    there = replace(attacker, at=at)
    if not sees(table, there, target):
        return ()
    # Its base may come between the target and one of the target's company.
    screening = any(distance(there, target) <= distance(each, target) for each in company)
    surrounded = screening and is_surrounded(standing_at(table, attacker, at)[0], target)
    return bool(cover(table, there, target)), surrounded


def _heart(piece: shapely.Polygon, attacker: Model, target: Model) -> Point:
    """In base contact, for a piece that stands for that."""
    at = point_of(shapely.get_coordinates(shapely.maximum_inscribed_circle(piece, 0.02))[0])
    if gap(Circle(at, attacker.radius), target.base) > CONTACT:
        return at
    return ahead(target.at, bearing(target.at, at), target.radius + attacker.radius)
