"""Times sight, routes and whole games on a table with heights, beside the same table flat."""

from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import fmean, median
from time import process_time

from msgspec.structs import replace

from game.content.maps import load_map
from game.content.tiled.writer import write_map
from game.geometry import Circle, Column, Ground, Kind, Piece, Point, Terrain
from game.geometry.heights.mover import HeightMover
from game.geometry.sight.between_columns import column_sight
from game.geometry.sight.column_analysis import standing_column
from game.geometry.sight.dead_ground import column_seen_area
from game.host.setups import Choices
from game.model.maps import MapArt
from tools.benchmark import random_terrain
from tools.benchmark.queries_and_games import play_out
from tools.benchmark.timing import RatioTarget, compare, interleaved, report, timed

_SOLID = Kind.BLOCKING, Kind.IMPASSABLE


def with_heights(terrain: Terrain) -> Terrain:
    """A table whose walls are 3", 0.75" and 2" high by turns, with three hills of two tiers."""
    heights = cycle((3.0, 0.75, 2.0))
    pieces = [
        replace(each, height=next(heights)) if set(_SOLID) <= set(each.kinds) else each
        for each in terrain.pieces
    ]
    for across, down in (0.3, 0.3), (0.7, 0.45), (0.4, 0.75):
        centre = across * terrain.width, down * terrain.height
        for radius, height in (terrain.width / 12, 1.0), (terrain.width / 24, 2.0):
            pieces.append(Piece("Hill", _SOLID, Circle(centre, radius), "hill", height=height))
    return replace(terrain, pieces=tuple(pieces))


def queries(name: str, terrain: Terrain) -> None:
    rng, flat, ground = Random(1), Ground(terrain), Ground(with_heights(terrain))
    others = random_terrain.bases(terrain, 25, rng)
    pairs = random_terrain.pairs(terrain, others, 300, rng)
    statures = cycle((1.25, 1.25, 0.75, 1.25, 2.5))

    def column(at: Point) -> Column:
        return standing_column(ground, Circle(at, 0.5), next(statures))

    def mover() -> HeightMover:
        return HeightMover(ground, 0.5, others, can_climb=True, height=1.25, heights={})

    screens, ends = [column(each.centre) for each in others], [[*map(column, e)] for e in pairs]
    ours, theirs = interleaved(
        [partial(column_sight, ground, a, b, screens) for a, b in ends],
        [partial(flat.sight, Circle(a, 0.5), Circle(b, 0.5), others) for a, b in pairs],
    )
    aim = RatioTarget(10, is_speed=False)
    compare(f"Median sight with heights, {name}", median(ours), "flat", median(theirs), aim)
    report(f'Sight at 12" with heights, {name}', ours)
    routes = [partial(mover().route, *each) for each in pairs]
    reaches = [partial(mover().reach, a, 6) for a, _ in pairs[:20]]
    areas = [partial(column_seen_area, ground, a, 1.25, screens) for a, _ in ends[:10]]
    timed(routes[:20] + reaches[:1] + areas[:1])
    report(f'Route of 12" with heights, {name}', timed(routes, process_time))
    report(f'Reach of 6" with heights, {name}', timed(reaches, process_time))
    report(f"Seen area with heights, {name}", timed(areas, process_time))


def games(home: Path, count: int) -> None:
    """Times greedy games on a shipped map and on the same with heights, seed by seed."""
    for scenario, name in ("wild-hunt", "greywater-vale"), ("adversary", "bitter-wells"):
        map, path = load_map(name), home / f"{name}-with-heights.tmx"
        write_map(replace(map, terrain=with_heights(map.terrain), art=MapArt()), path)
        maps = str(path), name
        timed(partial(_play, scenario, each, count) for each in maps)  # Imports load once.
        jobs = (partial(_play, scenario, each, seed) for seed in range(count) for each in maps)
        seconds, aim = timed(jobs, process_time), RatioTarget(3, is_speed=False)
        ours, theirs = fmean(seconds[::2]), fmean(seconds[1::2])
        compare(f"A greedy game with heights, {name}", ours, "flat", theirs, aim)


def _play(scenario: str, map: str, seed: int) -> None:
    play_out("greedy", Choices(scenario=scenario, map=map, seed=seed))
