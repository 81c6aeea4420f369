"""The places on the table that are worth a click, for the cursor to jump between."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import dist
from typing import NamedTuple

from game.geometry import Point
from game.model.model_state import Model
from game.model.table_state import Table, Token
from game.model.terms import Role
from game.rules.queries.attack_plan import UNARMED, AttackPlan, reach, readied_means
from game.rules.queries.carcasses import depots
from game.rules.queries.deployment import nearest_exit
from game.rules.queries.sides import distance, friends, hostiles, within
from game.ui.play.orders.click_to_order import OrderPlanner


class CursorStop(NamedTuple):
    """A named place that the keyboard cursor can jump to."""

    at: Point
    name: str
    token: Token | None = None
    """The token that is meant, whoever may be standing on it."""


def stops_at_models(models: Iterable[Model]) -> list[CursorStop]:
    return [CursorStop(each.at, each.name) for each in models]


def rank_targets(table: Table, plans: Iterable[AttackPlan]) -> list[Model]:
    """Returns the targets by the chance to kill, then to hit, then the nearest."""
    ranked = sorted(
        plans, key=lambda p: (-p.kill_chance, -p.hit_chance, distance(table, p.attacker, p.target))
    )
    return [plan.target for plan in ranked]


def stops_for_move(planner: OrderPlanner) -> list[CursorStop]:
    """Returns a move's stops: targets first, and errands last, as the list wraps backwards too."""
    table, model = planner.table, planner.model
    errands = _errands(table, model)[::-1]
    if model.role is Role.PACK_ANIMAL:  # It has no targets, and goes to meet those with loads.
        crew = sorted(friends(table, model), key=lambda e: (-e.load, distance(table, model, e)))
        return stops_at_models(crew) + errands
    crew = [each for each in friends(table, model) if each.role is not Role.PACK_ANIMAL]
    return stops_at_models([*_targets(planner), *crew]) + errands


def nearest_legal_point(
    table: Table, near: Point, pitch: float, objection: Callable[[Point], object]
) -> Point:
    """The nearest point of a grid to which there is no objection, or else `near` itself."""
    size = table.terrain.width, table.terrain.height
    across, down = ([n * pitch for n in range(1, int(inches / pitch))] for inches in size)
    grid = sorted(((x, y) for x in across for y in down), key=partial(dist, near))
    return next((each for each in (near, *grid) if not objection(each)), near)


def _targets(planner: OrderPlanner) -> Iterator[Model]:
    """Yields all that can be attacked this Turn, then each Foe and each other herd's nearest."""
    table, model = planner.table, planner.model
    others = sorted(hostiles(table, model), key=partial(distance, table, model))
    longest = max(reach(table, model, each.strike) for each in [*readied_means(model), UNARMED])
    strikes = map(planner.plan_strike, within(table, longest + planner.inches, model, others))
    targets = rank_targets(table, (aim.plan for aim in strikes if aim and aim.plan))
    yield from targets
    herds = {each.herd for each in targets}
    for other in others:
        if other not in targets and not (other.herd and other.herd in herds):
            herds.add(other.herd)
            yield other


def _errands(table: Table, model: Model) -> list[CursorStop]:
    """Tokens, markers, depots and the exit. Depots rank by distance only with a load."""
    tokens = [CursorStop(each.at, f"A {each.kind}", each) for each in table.tokens]
    tokens += [CursorStop(each.circle.centre, each.name) for each in table.ground_markers]
    unload = [
        CursorStop(each.place.centre, each.bearer.name if each.bearer else "Your camp")
        for each in sorted(depots(table, model), key=lambda each: not each.bearer)
    ]
    urgent, later = (tokens + unload, []) if model.load else (tokens, unload)
    urgent.sort(key=lambda each: dist(each.at, model.at))
    way_out = CursorStop(nearest_exit(table.terrain, model.at), "The nearest way off the table")
    return [*urgent, *later, way_out]
