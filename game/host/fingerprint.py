"""A checksum of how a scenario plays on its map, which is blind to words, art and pars."""

from functools import cache
from zlib import crc32

import msgspec
from msgspec import Struct
from msgspec.structs import fields, replace

from game.geometry import Circle, Point, Shape, Terrain
from game.model.setup import Scenario

_NO_BEARING = frozenset(
    ("id", "name", "goal", "par", "rating", "difficulty", "difficulties", "prize", "most_crews")
)
"""Fields, at any depth, that no game's result depends on."""
_FREE = frozenset(("seed", "hand_placed"))
"""These are the players' to choose."""


def fingerprint(scenario: Scenario, terrain: Terrain) -> int:
    """It is stored, so the same hunt must give the same number in every release."""
    if not scenario.adversary:
        scenario = replace(scenario, adversary_round=1, adversary_carcasses=0)
    return crc32(msgspec.json.encode([_essence(scenario), _ground(terrain)], order="sorted"))


def _essence(value: object) -> object:
    """A field at its default is left out, so that a release may add one. And 2 is 2.0."""
    match value:
        case Struct():
            held = ((name, getattr(value, name), usual) for name, usual in _telling(type(value)))
            said = {name: _essence(each) for name, each, usual in held if each != usual}
            return [value.__struct_config__.tag, said]
        case dict():
            return {str(key): _essence(each) for key, each in value.items()}
        case tuple():
            return [_essence(each) for each in value]
        case float() if value.is_integer():
            return int(value)
    return value


@cache
def _telling(kind: type[Struct]) -> list[tuple[str, object]]:
    """The fields that bear on play, each with its default."""
    return [
        (each.name, each.default_factory() if callable(each.default_factory) else each.default)
        for each in fields(kind)
        if each.name not in _NO_BEARING | _FREE
    ]


def _ground(terrain: Terrain) -> object:
    """In no order but that of its numbers, which no map editor or library can disturb."""
    pieces = sorted((sorted(each.kinds), _corners(each.shape)) for each in terrain.pieces)
    exits = sorted(map(_corners, terrain.exits))
    return _hundredths((terrain.width, terrain.height)), pieces, exits


def _corners(shape: Shape) -> list[tuple[int, ...]]:
    if isinstance(shape, Circle):
        return [_hundredths((*shape.centre, shape.radius))]
    holes: tuple[tuple[Point, ...], ...] = getattr(shape, "holes", ())
    return sorted({_hundredths(point) for ring in (shape.points, *holes) for point in ring})


def _hundredths(inches: tuple[float, ...]) -> tuple[int, ...]:
    """The nudge keeps an eighth of an inch from lying just where the rounding turns."""
    return tuple(round(100 * each + 0.0137) for each in inches)
