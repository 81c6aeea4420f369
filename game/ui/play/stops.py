"""The places on the table that are worth a click, for the cursor to jump between."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import dist
from typing import NamedTuple

from game.geometry import Point
from game.model.models import Model
from game.model.table import Table, Token
from game.model.terms import Role
from game.rules.combat.plan import UNARMED, Plan, arsenal
from game.rules.combat.ranges import reach
from game.rules.scenarios.exits import nearest_exit
from game.rules.sides import distance, friends, hostiles, within
from game.ui.play.plotter import Plotter


class Stop(NamedTuple):
    at: Point
    name: str
    token: Token | None = None
    """It is meant, whoever may be standing on it."""


def at_models(models: Iterable[Model]) -> list[Stop]:
    return [Stop(each.at, each.name) for each in models]


def best_first(plans: Iterable[Plan]) -> list[Model]:
    """The targets: by the chance to kill, then to hit, then the nearest."""
    ranked = sorted(
        plans, key=lambda p: (-p.kill_chance, -p.hit_chance, distance(p.attacker, p.target))
    )
    return [plan.target for plan in ranked]


def for_a_move(plotter: Plotter) -> list[Stop]:
    """Quarry lies onward from the Model. The list wraps, so its errands lie back from it."""
    table, model = plotter.table, plotter.model
    errands = _errands(table, model)[::-1]
    if model.role is Role.PACK_ANIMAL:  # It has no quarry, and goes to meet the laden.
        crew = sorted(friends(table, model), key=lambda e: (-e.load, distance(model, e)))
        return at_models(crew) + errands
    crew = [each for each in friends(table, model) if each.role is not Role.PACK_ANIMAL]
    return at_models([*_quarry(plotter), *crew]) + errands


def open_ground(
    table: Table, near: Point, pitch: float, objection: Callable[[Point], object]
) -> Point:
    """The nearest point of a grid to which there is no objection, or else `near` itself."""
    across, down = (
        [n * pitch for n in range(1, int(inches / pitch))]
        for inches in (table.terrain.width, table.terrain.height)
    )
    grid = sorted(((x, y) for x in across for y in down), key=partial(dist, near))
    return next((each for each in (near, *grid) if not objection(each)), near)


def _quarry(plotter: Plotter) -> Iterator[Model]:
    """All that can be attacked this Turn; then each Foe, and the nearest of each other herd."""
    table, model = plotter.table, plotter.model
    others = sorted(hostiles(table, model), key=partial(distance, model))
    longest = max(reach(table, model, each.strike) for each in [*arsenal(model), UNARMED])
    strikes = map(plotter.strike, within(longest + plotter.inches, model, others))
    targets = best_first(aim.plan for aim in strikes if aim and aim.plan)
    yield from targets
    herds = {each.herd for each in targets}
    for other in others:
        if other not in targets and not (other.herd and other.herd in herds):
            herds.add(other.herd)
            yield other


def _errands(table: Table, model: Model) -> list[Stop]:
    """The nearest first, but somewhere to unload only if there is a load."""
    tokens = [Stop(each.at, f"A {each.kind}", each) for each in table.tokens]
    depots = at_models(each for each in friends(table, model) if each.role is Role.PACK_ANIMAL)
    if camp := table.crews[model.side].camp:
        depots.append(Stop(camp, "Your camp"))
    urgent, later = (tokens + depots, []) if model.load else (tokens, depots)
    urgent.sort(key=lambda each: dist(each.at, model.at))
    way_out = Stop(nearest_exit(table.terrain, model.at), "The nearest way off the table")
    return [*urgent, *later, way_out]
