"""Sight, routes and whole games, with nothing drawn."""

from functools import partial
from random import Random

from game.geometry import Circle, Ground, Mover, Point, Terrain
from game.host.match import Match
from game.host.setups import Choices, resolve
from tools import tables
from tools.benchmark.meters import report, show, timed


def queries(name: str, terrain: Terrain) -> None:
    rng, ground = Random(1), Ground(terrain)
    others = tables.bases(terrain, 25, rng)
    pairs = tables.pairs(terrain, others, 300, rng)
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


def play_wild_hunt(bot: str, seed: int) -> None:
    Match.new(resolve(Choices(scenario="wild-hunt", seed=seed)), [bot]).play_out()
