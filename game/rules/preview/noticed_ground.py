"""The ground on which a wary herd would notice a Model (V2), as polygons of the Model's centre."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import pairwise
from math import inf, radians, tau
from typing import NamedTuple

import shapely
from cachetools import LRUCache, cached
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.geometry import Point, Polygon, ahead
from game.geometry.regions import polygons_of, region_of
from game.model.model_state import Model
from game.model.stalking import SCENT_ANGLE, SCENT_RANGE, SIGHT_RANGE, SIGHT_RANGE_IN_COVER
from game.model.table_state import Table
from game.model.terms import Condition
from game.rules.queries.line_of_sight import sight_limit
from game.rules.queries.sides import within
from game.rules.queries.stalking import herds_are_wary, spots
from game.timeslice import may_pause

_RAYS = 48
_PRECISION = 0.08
"""Inches: how closely the limit of sight is found, along a ray and between two."""
_JUMP = 0.4
"""Two rays whose limits differ by more inches than this have another cast between them."""
_ARC_SIDES = 18
_SECTORS, _STRIDE = 90, 0.625
"""Among heights: how many sectors are sampled, and the inches between samples along each."""

_Ray = tuple[float, float]
"""A heading from an animal, and the inches between centres at which it stops seeing the Model."""
_SightTest = Callable[[float, float], bool]
"""Whether an animal sees the Model at a heading and distance."""


class NoticedGround(NamedTuple):
    """Where a Model would be seen, and where it would be smelt. The two may overlap."""

    sight: list[Polygon]
    scent: list[Polygon]


def noticed_ground(
    table: Table, model: Model, herd: int | None = None, inches: float = inf
) -> NoticedGround:
    """Returns where one herd, or any, would notice a Model. It often calls `may_pause`.

    Only animals within so many `inches` of it count. Sight is traced with the rule's own test,
    but with no other Model in the way.
    """
    wary = model.is_crew and herds_are_wary(table)
    animals = [each for each in table.standing if wary and each.herd and herd in (None, each.herd)]
    animals = within(table, inches, model, animals)
    empty = replace(table, models={})
    watching = () if Condition.HIDDEN in model.conditions else animals
    return NoticedGround(
        _union(table, [_seen_ground(empty, each, model) for each in watching]),
        _union(table, [part for each in animals for part in _smelt_ground(table, each, model)]),
    )


def _union(table: Table, parts: list[BaseGeometry]) -> list[Polygon]:
    ground: BaseGeometry = shapely.Polygon()
    for part in parts:
        may_pause()
        ground = ground.union(part)
    may_pause()
    whole = shapely.box(0, 0, table.terrain.width, table.terrain.height)
    return polygons_of(ground.simplify(0.01).intersection(whole))


def _smelt_ground(table: Table, animal: Model, model: Model) -> Iterator[shapely.Polygon]:
    """Yields the sector upwind of an animal, if there is a wind."""
    if table.wind:
        upwind, inches = table.wind.opposite.heading, SCENT_RANGE + animal.radius + model.radius
        turns = (radians(SCENT_ANGLE) * (2 * n / _ARC_SIDES - 1) for n in range(_ARC_SIDES + 1))
        yield shapely.Polygon([animal.at, *(ahead(animal.at, upwind + t, inches) for t in turns)])


def _cache_key(table: Table, animal: Model, model: Model) -> Hashable:
    heights = animal.column_height, model.column_height
    return table.ground, animal.base, model.radius, heights, sight_limit(table)


@cached(LRUCache(maxsize=256), key=_cache_key)
def _seen_ground(table: Table, animal: Model, model: Model) -> BaseGeometry:
    """Returns where one animal would see a Model."""

    def seen(heading: float, inches: float) -> bool:
        return spots(table, animal, replace(model, at=ahead(animal.at, heading, inches)))

    nearby = table.ground.pieces_near(animal.base, SIGHT_RANGE + 2 * model.radius)
    touching = animal.radius + model.radius
    raised = [region_of(piece.shape).buffer(touching) for piece in nearby if piece.height]
    if raised:
        return _sampled(animal.at, touching, seen, shapely.union_all(raised))
    return _ray_cast(animal.at, touching, seen)


def _sampled(eye: Point, touching: float, seen: _SightTest, raised: BaseGeometry) -> BaseGeometry:
    """Samples thin sectors past `raised` ground, since sight resumes beyond dead ground."""
    far = touching + SIGHT_RANGE
    stops = [far - _STRIDE * n for n in range(int(SIGHT_RANGE / _STRIDE), -1, -1)]
    parts = []
    for n in range(_SECTORS):
        may_pause()
        left, heading, right = (tau * (n + part) / _SECTORS for part in (0, 0.5, 1))
        crossed = raised.intersection(shapely.LineString([eye, ahead(eye, heading, far)]))
        flat = far if crossed.is_empty else crossed.distance(shapely.Point(eye))
        chosen = [stops[0], *(each for each in stops[1:] if each > flat - _STRIDE)]
        samples = [(inches, seen(heading, inches)) for inches in chosen]
        limits = [0.0] if samples[0][1] else []
        for (near, was), (beyond, now) in pairwise(samples):
            while was != now and beyond - near > 2 * _PRECISION:
                middle = (near + beyond) / 2
                near, beyond = (middle, beyond) if seen(heading, middle) == was else (near, middle)
            limits += [(near + beyond) / 2] * (was != now)
        limits += [far] * samples[-1][1]
        for start, end in zip(limits[::2], limits[1::2], strict=True):
            corners = (left, start), (left, end), (right, end), (right, start)
            parts.append(shapely.Polygon([ahead(eye, *corner) for corner in corners]))
    return shapely.union_all(shapely.buffer(parts, 0.01, join_style="mitre"))


def _ray_cast(eye: Point, touching: float, test: _SightTest) -> BaseGeometry:
    """Casts rays on flat ground, where a Model that has ceased to be seen stays unseen."""

    def cast(heading: float) -> _Ray:
        may_pause()
        seen = partial(test, heading)
        near, far = 0.0, touching + SIGHT_RANGE
        if seen(far):
            return heading, far
        in_cover = touching + SIGHT_RANGE_IN_COVER
        guesses = [in_cover + _PRECISION, in_cover]
        while far - near > 1.5 * _PRECISION:
            middle = guesses.pop() if guesses else (near + far) / 2
            if near < middle < far:
                near, far = (middle, far) if seen(middle) else (near, middle)
        return heading, max(near, _PRECISION)

    rays = [cast(tau * n / _RAYS) for n in range(_RAYS)]
    pairs = pairwise([*rays, (tau, rays[0][1])])
    outline: list[Point] = [ahead(eye, *ray) for p in pairs for ray in _refined(cast, *p)]
    return shapely.Polygon(outline)


def _refined(cast: Callable[[float], _Ray], first: _Ray, last: _Ray) -> list[_Ray]:
    """Returns the first ray, and those before the last that are needed to trace a shadow's side."""
    width = (last[0] - first[0]) * max(first[1], last[1])
    if abs(first[1] - last[1]) < _JUMP or width < 2 * _PRECISION:
        return [first]
    middle = cast((first[0] + last[0]) / 2)
    return _refined(cast, first, middle) + _refined(cast, middle, last)
