"""Times sight, routes and whole games, with nothing drawn."""

import os
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time

from game.content.maps import load_map
from game.geometry import Circle, Ground, Mover, Point, Terrain
from game.geometry.paths.visibility_graph import cached_graph
from game.host.match import Match
from game.host.setups import Choices, adversaries, resolve
from tools.benchmark import random_terrain
from tools.benchmark.timing import RatioTarget, compare, report, show, timed

MAZES = {path.stem: path for path in sorted((Path(__file__).parent / "maps").glob("maze-*.tmx"))}
_DUNGEON = Path(__file__).parents[2] / "tests" / "cases" / "crypt.dd2vtt"


def queries(name: str, terrain: Terrain) -> None:
    rng, ground = Random(1), Ground(terrain)
    others = random_terrain.bases(terrain, 25, rng)
    pairs = random_terrain.pairs(terrain, others, 300, rng)
    sights = [partial(ground.sight, Circle(a, 0.5), Circle(b, 0.5), others) for a, b in pairs]
    routes = [partial(_route, ground, others, a, b) for a, b in pairs]
    areas = [partial(ground.seen_area, Circle(a, 0.5), others) for a, _ in pairs[:100]]
    timed(sights + routes[:20] + areas[:1])  # The terrain's index is built on first use.
    report(f'Sight at 12", {name}', timed(sights))
    report(f'Route of 12", {name}', timed(routes))
    report(f"Seen area, {name}", timed(areas))


def _route(ground: Ground, others: list[Circle], start: Point, goal: Point) -> None:
    Mover(ground, 0.5, others).route(start, goal)


def games(bot: str, count: int) -> None:
    seconds = timed(partial(play_out, bot, Choices(seed=seed)) for seed in range(count))
    show(f"Whole Wild Hunts, {bot} bot, one core", f"{count / sum(seconds):9.2f} a second")


def mazes(count: int) -> None:
    maps = {name: str(path) for name, path in MAZES.items()}
    _compare_maps("A greedy Wild Hunt", "wild-hunt", "greywater-vale", maps, count)


def adversaries_in_mazes() -> None:
    """Times one greedy Adversary Hunt against each Adversary, on each maze."""
    for name, path in MAZES.items():
        hunts = [
            Choices(scenario="adversary", adversary=each, map=str(path), seed=1)
            for each in adversaries()
        ]
        seconds = timed((partial(play_out, "greedy", each) for each in hunts), process_time)
        show(
            f"Adversary Hunts, {name}",
            f"{fmean(seconds):9.2f} s mean, {max(seconds):.2f} s at most",
        )


def dungeon(count: int) -> None:
    """Times the map that HUNTFIELD_DUNGEON names, or else our own dungeon."""
    path = os.environ.get("HUNTFIELD_DUNGEON", str(_DUNGEON))
    maps = {Path(path).name: path}
    _compare_maps("A greedy Adversary Hunt", "adversary", "bitter-wells", maps, count)


def _compare_maps(what: str, scenario: str, usual: str, maps: dict[str, str], count: int) -> None:
    """Times greedy games on some maps, by name, and on the usual one, taking turns seed by seed.

    Every game loads its map and prepares its visibility graphs afresh.
    """
    seconds: dict[str, list[float]] = {map: [] for map in (usual, *maps.values())}
    for map in seconds:  # Imports and content load once.
        play_out("greedy", Choices(scenario=scenario, map=map, seed=count))
    for seed, map in product(range(count), seconds):
        cached_graph.cache_clear()
        hunt = Choices(scenario=scenario, map=map, seed=seed)
        seconds[map] += timed([partial(play_out, "greedy", hunt)], process_time)
    peer, aim = load_map(usual).label.name, RatioTarget(10, is_speed=False)
    for name, map in maps.items():
        compare(f"{what}, {name}", fmean(seconds[map]), peer, fmean(seconds[usual]), aim)


def play_out(bot: str, choices: Choices) -> None:
    Match.new(resolve(choices), [bot]).play_out()
