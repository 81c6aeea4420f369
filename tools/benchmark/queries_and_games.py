"""Times sight, routes and whole games, with nothing drawn."""

import os
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time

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
    looks = [partial(ground.sight, Circle(a, 0.5), Circle(b, 0.5), others) for a, b in pairs]
    routes = [partial(_route, ground, others, a, b) for a, b in pairs]
    areas = [partial(ground.seen_area, Circle(a, 0.5), others) for a, _ in pairs[:100]]
    timed(looks + routes[:20] + areas[:1])  # The terrain's index is built on first use.
    report(f'Sight at 12", {name}', timed(looks))
    report(f'Route of 12", {name}', timed(routes))
    report(f"Seen area, {name}", timed(areas))


def _route(ground: Ground, others: list[Circle], start: Point, goal: Point) -> None:
    Mover(ground, 0.5, others).route(start, goal)


def games(bot: str, count: int) -> None:
    seconds = timed(partial(play_wild_hunt, bot, seed) for seed in range(count))
    show(f"Whole Wild Hunts, {bot} bot, one core", f"{count / sum(seconds):9.2f} a second")


def mazes(count: int) -> None:
    """Times Wild Hunts on each maze against Greywater Vale, taking turns seed by seed.

    Every game on a maze loads its map and prepares its visibility graphs afresh.
    """
    maps = {"Greywater Vale": "greywater-vale", **{name: str(path) for name, path in MAZES.items()}}
    for map in maps.values():  # Imports and content load once.
        play_wild_hunt("greedy", count, map)
    seconds: dict[str, list[float]] = {name: [] for name in maps}
    for seed in range(count):
        for name, map in maps.items():
            cached_graph.cache_clear()
            seconds[name] += timed([partial(play_wild_hunt, "greedy", seed, map)], process_time)
    usual, aim = fmean(seconds["Greywater Vale"]), RatioTarget(10, is_speed=False)
    for name in MAZES:
        compare(f"A greedy Wild Hunt, {name}", fmean(seconds[name]), "Greywater Vale", usual, aim)


def adversaries_in_mazes() -> None:
    """Times one greedy Adversary Hunt against each Adversary, on each maze."""
    for name, path in MAZES.items():
        hunts = [
            Choices(scenario="adversary", adversary=each, map=str(path), seed=1)
            for each in adversaries()
        ]
        seconds = timed((partial(_play, "greedy", each) for each in hunts), process_time)
        show(
            f"Adversary Hunts, {name}",
            f"{fmean(seconds):9.2f} s mean, {max(seconds):.2f} s at most",
        )


def dungeon(count: int) -> None:
    """Times greedy Adversary Hunts in a dungeon against Bitter Wells, taking turns seed by seed.

    The dungeon is the map that HUNTFIELD_DUNGEON names, or else our own.
    """
    maps = "bitter-wells", os.environ.get("HUNTFIELD_DUNGEON", str(_DUNGEON))
    seconds: dict[str, list[float]] = {map: [] for map in maps}
    _play("greedy", Choices(scenario="adversary", seed=count))  # Imports and content load once.
    for seed in range(count):
        for map in maps:
            cached_graph.cache_clear()
            hunt = Choices(scenario="adversary", map=map, seed=seed)
            seconds[map] += timed([partial(_play, "greedy", hunt)], process_time)
    usual, ours = (fmean(seconds[map]) for map in maps)
    aim = RatioTarget(10, is_speed=False)
    compare(f"A greedy Adversary Hunt, {Path(maps[1]).name}", ours, "Bitter Wells", usual, aim)


def play_wild_hunt(bot: str, seed: int, map: str = "greywater-vale") -> None:
    _play(bot, Choices(scenario="wild-hunt", map=map, seed=seed))


def _play(bot: str, choices: Choices) -> None:
    Match.new(resolve(choices), [bot]).play_out()
