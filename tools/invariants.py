"""What must be true of a table whenever it waits for a player.

Terrain is measured with shapely, so that a fault in `game.geometry` cannot hide itself.
"""

from collections.abc import Iterator
from itertools import combinations
from math import dist

import shapely

from game.geometry import Circle, Kind, Line, Shape, Terrain
from game.model.models import Model
from game.model.table import Table
from game.model.terms import ModelId, Role

_SLACK = 0.001 + 1e-6
"""T2, and a little for rounding."""


class Invariants:
    def __init__(self, terrain: Terrain) -> None:
        impassable = (piece for piece in terrain.pieces if Kind.IMPASSABLE in piece.kinds)
        self._solids = [(piece.name, *_solid(piece.shape)) for piece in impassable]

    def breaches(self, table: Table, passing: tuple[ModelId, ...] = ()) -> Iterator[str]:
        """Each thing that is wrong. Those `passing` are in mid-move, and may be on a Friend."""
        yield from _overlaps(table, passing)
        yield from self._trespasses(table)
        for model in table.models.values():
            yield from _out_of_bounds(model)
        yield from _lost_carcasses(table)

    def _trespasses(self, table: Table) -> Iterator[str]:
        width, height = table.terrain.width, table.terrain.height
        for model in table.standing:
            x, y = model.at
            if min(x, y, width - x, height - y) < model.radius - _SLACK:
                yield f"{model.id} is off the table, at {model.at}"
        centres = [shapely.Point(model.at) for model in table.standing]
        for name, core, margin in self._solids:
            for model, apart in zip(table.standing, shapely.distance(core, centres), strict=True):
                if apart < margin + model.radius - _SLACK:
                    yield f"{model.id} is inside {name}, at {model.at}"


def _solid(shape: Shape) -> tuple[shapely.Geometry, float]:
    """A shape, as all that is within some distance of a core. That keeps circles exact."""
    if isinstance(shape, Circle):
        return shapely.Point(shape.centre), shape.radius
    if isinstance(shape, Line):
        return shapely.LineString(shape.points), 0
    return shapely.Polygon(shape.points, shape.holes), 0


def _overlaps(table: Table, passing: tuple[ModelId, ...]) -> Iterator[str]:
    for a, b in combinations(table.standing, 2):
        excused = a.side == b.side and (a.id in passing or b.id in passing)
        if dist(a.at, b.at) < a.radius + b.radius - _SLACK and not excused:
            yield f"{a.id} at {a.at} overlaps {b.id} at {b.at}"


def _out_of_bounds(model: Model) -> Iterator[str]:
    if not 0 <= model.wounds_left <= model.full_wounds or model.alive != (model.wounds_left > 0):
        yield f"{model.id} has {model.wounds_left} Wounds, and its place is “{model.whereabouts}”"
    for item in model.items:
        if not 0 <= (item.ammo or 0) <= (item.weapon.ammo or 0):
            yield f"{model.id} has {item.ammo} Ammo for its {item.weapon.name}"
    if model.load < 0 or (model.load and not model.alive):
        yield f"{model.id} carries {model.load} carcasses, and its place is “{model.whereabouts}”"


def _lost_carcasses(table: Table) -> Iterator[str]:
    """H15, H25."""
    dead = [model.role for model in table.models.values() if not model.alive]
    made = dead.count(Role.ANIMAL) + dead.count(Role.ADVERSARY) * table.scenario.adversary_carcasses
    found = len(table.carcasses) + sum(model.load for model in table.models.values())
    found += sum(crew.banked for crew in table.crews.values())
    if found != made:
        yield f"the dead left {made} carcasses, and there are {found}"
