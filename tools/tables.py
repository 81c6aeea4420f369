"""Seeded tables for the benchmark."""

from math import tau
from random import Random

from game.geometry import Circle, Ground, Kind, Mover, Piece, Point, Polygon, Terrain, ahead

_WALL = (Kind.BLOCKING, Kind.IMPASSABLE)
_MIX = (_WALL, _WALL, _WALL, (Kind.DIFFICULT, Kind.OBSCURING), (Kind.BLOCKING, Kind.DIFFICULT))


def strewn(width: float, height: float, pieces: int, rng: Random) -> Terrain:
    """Ten-sided rocks, woods and thickets, 1" to 4" across."""

    def piece(number: int) -> Piece:
        centre, size = (rng.uniform(0, width), rng.uniform(0, height)), rng.uniform(0.7, 2)
        corners = (ahead(centre, tau * n / 10, size * rng.uniform(0.7, 1)) for n in range(10))
        return Piece(f"Piece {number}", _MIX[number % len(_MIX)], Polygon(tuple(corners)))

    return Terrain(width, height, tuple(map(piece, range(pieces))))


def bases(terrain: Terrain, count: int, rng: Random) -> list[Circle]:
    """Legal places for so many 1" bases."""
    placed: list[Circle] = []
    while len(placed) < count:
        at = rng.uniform(0, terrain.width), rng.uniform(0, terrain.height)
        if Mover(Ground(terrain), 0.5, placed).fits(at):
            placed.append(Circle(at, 0.5))
    return placed


def pairs(
    terrain: Terrain, others: list[Circle], count: int, rng: Random
) -> list[tuple[Point, Point]]:
    """Legal places for two more bases, 12" apart."""
    mover = Mover(Ground(terrain), 0.5, others)
    found: list[tuple[Point, Point]] = []
    while len(found) < count:
        start = rng.uniform(0, terrain.width), rng.uniform(0, terrain.height)
        goal = ahead(start, rng.uniform(0, tau), 12)
        if mover.fits(start) and mover.fits(goal):
            found.append((start, goal))
    return found
