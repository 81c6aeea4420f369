"""Random maps, more awkward than any that is shipped."""

from collections.abc import Callable
from math import tau
from random import Random

from msgspec.structs import replace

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
    "ploughland": _ploughland,
}
