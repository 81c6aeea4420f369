"""Random terrain: the game's own generated tables, and others more awkward than any shipped."""

import json
from collections.abc import Callable
from itertools import product
from math import tau
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from game.content.generator.generate import generate_map
from game.content.generator.request import MapRequest
from game.content.universal_vtt import read_universal_vtt
from game.geometry import Circle, Kind, Line, Piece, Polygon, Shape, Terrain, ahead

_GROUNDS = (
    (Kind.DANGEROUS,),
    (Kind.DIFFICULT, Kind.OBSCURING),
    (Kind.BLOCKING, Kind.DIFFICULT),
    (Kind.BLOCKING, Kind.IMPASSABLE),
    (Kind.IMPASSABLE,),
)
_HEIGHTS = (None, 0, 0.75, 1, 1, 2, 3, 3, 5.5)


def _badlands(rng: Random) -> Terrain:
    """A small table strewn with every kind of ground, overlapping anyhow."""
    width, height = rng.choice((36, 40)), 36
    pieces = (
        Piece(f"Piece {number}", rng.choice(_GROUNDS), _shape(width, height, rng))
        for number in range(rng.randint(12, 30))
    )
    return Terrain(width, height, tuple(pieces))


def _ploughland(rng: Random) -> Terrain:
    """Dangerous lines every 2”, which can fell a Model just as it passes through a Friend."""
    furrows = (Line(((x, 0), (x, 36))) for x in range(1, 36, 2))
    return Terrain(36, 36, tuple(Piece("Furrow", (Kind.DANGEROUS,), each) for each in furrows))


def _crags(rng: Random) -> Terrain:
    """Badlands in which most Impassable pieces are gaps, steps or cliffs."""
    flat = _badlands(rng)
    pieces = (
        replace(each, height=rng.choice(_HEIGHTS)) if Kind.IMPASSABLE in each.kinds else each
        for each in flat.pieces
    )
    return Terrain(flat.width, flat.height, tuple(pieces))


def _generated(rng: Random) -> Terrain:
    """A table of any land, as `--map random` makes."""
    size, deep_snow = rng.choice(((36, 36), (48, 36), (48, 48))), rng.random() < 0.2
    request = MapRequest(size=size, seed=rng.randrange(10**6), deep_snow=deep_snow)
    return generate_map(request).terrain


def _dungeon(rng: Random) -> Terrain:
    with TemporaryDirectory() as folder:
        path = Path(folder, "dungeon.dd2vtt")
        path.write_text(json.dumps(dungeon_document(rng)), encoding="ascii")
        return read_universal_vtt(path).terrain


def dungeon_document(rng: Random) -> dict[str, object]:
    """Returns a Universal VTT map of nine rooms. Most walls stand, and most have a doorway."""

    def wall(axes: str, across: float, *along: float) -> list[dict[str, float]]:
        return [dict(zip(axes, (across, each), strict=True)) for each in along]

    walls, portals = [], []
    for axes, across, start in product(("xy", "yx"), (12, 24), (0, 12, 24)):
        if rng.random() < 0.8:
            walls.append(wall(axes, across, start, start + 12))
            if width := rng.choice((0, 1, 2, 2, 3, 4)):
                door = start + rng.randint(1, 7)
                portals.append({"bounds": wall(axes, across, door, door + width)})
    size = {"map_size": {"x": 36, "y": 36}}
    return {"resolution": size, "line_of_sight": walls, "portals": portals}


def _shape(width: float, height: float, rng: Random) -> Shape:
    centre, size = (rng.uniform(0, width), rng.uniform(0, height)), rng.uniform(1, 3.5)
    corners, turn = rng.randint(3, 7), rng.uniform(0, tau)
    outline = tuple(
        ahead(centre, turn + tau * corner / corners, size * rng.uniform(0.4, 1))
        for corner in range(corners)
    )
    return rng.choice((Circle(centre, size), Polygon(outline), Line(outline[:3])))


RANDOM_MAPS: dict[str, Callable[[Random], Terrain]] = {
    "badlands": _badlands,
    "crags": _crags,
    "dungeon": _dungeon,
    "generated": _generated,
    "ploughland": _ploughland,
}
