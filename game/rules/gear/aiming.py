"""What Special Gear or a Ritual may be used on."""

from collections.abc import Iterator
from math import dist

from game.geometry import TOLERANCE, Circle, Point, at_least, at_most, gap
from game.model.commands import Target
from game.model.effects import OpenPortals
from game.model.models import Model
from game.model.profiles import Aiming, Use
from game.model.table import Table
from game.rules.sides import distance, hostile, hostiles, within
from game.rules.sight import sees

POINTS = {Aiming.POINT: 1, Aiming.TWO_POINTS: 2}
_AT_A_MODEL = (Aiming.FRIEND, Aiming.HOSTILE, Aiming.ANYONE)
_AT_A_WEAPON = (Aiming.WEAPON, Aiming.READIED_WEAPON)


def targets(table: Table, user: Model, use: Use) -> Iterator[Target]:
    """Every legal target, but none for a use that is aimed at points."""
    if use.aiming in _AT_A_MODEL:
        for other in within(use.rng, user, table.standing):
            if not _model_objection(table, user, use, other):
                yield Target(model=other.id)
    elif use.aiming in _AT_A_WEAPON:
        for slot, item in enumerate(user.items):
            if item.readied or use.aiming is Aiming.WEAPON:
                yield Target(weapon=slot)
    elif use.aiming not in POINTS:
        yield Target()


def subjects(table: Table, user: Model, use: Use, on: Target) -> list[Model]:
    """The Models that its effects fall on."""
    if use.aiming is Aiming.EVERYONE:
        return within(use.rng, user, table.standing)
    return [table.models[on.model]] if on.model else [] if on.points else [user]


def target_objection(table: Table, user: Model, use: Use, on: Target) -> str | None:
    if wanted := POINTS.get(use.aiming):
        if on != Target(points=on.points) or len(on.points) != wanted:
            return f"Choose {'a point' if wanted == 1 else 'two points'} on the table."
        reasons = (point_objection(table, user, use, point) for point in on.points)
        return next(filter(None, reasons), None) or _crowding(use, on.points)
    if on in targets(table, user, use):
        return None
    other = table.models.get(on.model or "")
    reason = other and use.aiming in _AT_A_MODEL and _model_objection(table, user, use, other)
    return reason or "It cannot be used on that."


def point_objection(table: Table, user: Model, use: Use, point: Point) -> str | None:
    if not (0 <= point[0] <= table.terrain.width and 0 <= point[1] <= table.terrain.height):
        return "That is off the table."
    spot = Circle(point, 2 * TOLERANCE)
    if reason := _range_objection(use, gap(user.base, Circle(point, 0))):
        return reason
    screens = [each.base for each in hostiles(table, user) if gap(each.base, spot) > 0]
    return None if table.ground.sight(user.base, spot, screens).visible else "That is out of sight."


def _model_objection(table: Table, user: Model, use: Use, other: Model) -> str | None:
    if not other.on_table:
        return f"{other.name} is not on the table."
    if use.aiming is Aiming.HOSTILE and not hostile(user, other):
        return f"{other.name} is not Hostile."
    if use.aiming is Aiming.FRIEND and other.side != user.side:
        return f"{other.name} is no Friend."
    if other.id != user.id and not sees(table, user, other):
        return f"{other.name} is out of sight."
    return _range_objection(use, distance(user, other))


def _range_objection(use: Use, apart: float) -> str | None:
    if not at_most(apart, use.rng):
        return f"That is out of range: it reaches {use.rng:g}”."
    return None if at_least(apart, use.min_rng) else f"That is nearer than {use.min_rng:g}”."


def _crowding(use: Use, points: tuple[Point, ...]) -> str | None:
    for effect in use.on_pass:
        if isinstance(effect, OpenPortals) and not at_least(dist(*points), effect.across):
            return "The two portals may not overlap."
    return None
