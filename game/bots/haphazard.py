"""The `random` bot. It may give any legal command, and leans towards those that lead somewhere."""

from math import tau
from random import Random

from msgspec.structs import replace

from game.bots.footwork import along, towards
from game.geometry import Circle, Point, ahead, gap, length
from game.model.commands import (
    ArrangeCrew,
    Attack,
    ChooseEdge,
    ChooseFirst,
    Command,
    Deploy,
    Drop,
    Errand,
    FireCrits,
    Focus,
    Harvest,
    MarkCamp,
    Move,
    Order,
    Ready,
    Recover,
    Reload,
    Retreat,
    Scavenge,
    ShiftLocations,
)
from game.model.decisions import (
    Decision,
    PickCrits,
    PickEdge,
    PickFirst,
    PickPath,
    PickShift,
    PlaceCrew,
    TakeTurn,
)
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Role
from game.rules.actions.offers import offers
from game.rules.movement.paths import mover
from game.rules.scenarios import zones
from game.rules.sides import friends, hostiles
from game.rules.stats import speed

_LEANINGS: dict[type[Order], float] = {
    Attack: 30,
    Harvest: 30,
    Scavenge: 30,
    Move: 12,
    Recover: 6,
    Reload: 6,
    Focus: 4,
    Drop: 3,
    Retreat: 2,
}
"""How much likelier these orders are than the rest. Unweighted play only wanders."""


def decide(table: Table, decision: Decision, rng: Random) -> Command:
    match decision:
        case PickEdge(edges=edges):
            return ChooseEdge(rng.choice(edges))
        case PlaceCrew():
            return _muster(table, decision, rng)
        case PickFirst():
            return ChooseFirst(rng.random() < 0.5)
        case PickCrits(abilities=abilities, count=count):
            fired = rng.randint(0, min(count, len(abilities)))
            return FireCrits(tuple(rng.sample(abilities, fired)))
        case PickShift(most=most):
            return ShiftLocations(rng.randint(-most, most))
        case PickPath(model=model, inches=inches):
            return _move(table, table.models[model], inches, rng)
        case TakeTurn(models=models):
            return _order(table, table.models[rng.choice(models)], rng)
    raise NotImplementedError(decision)


def _muster(table: Table, decision: PlaceCrew, rng: Random) -> Command:
    """Tries a spot by hand, and has the crew arranged if that spot will not do."""
    crew = table.crews[decision.crew]
    assert crew.zone
    left, top, right, bottom = zones.bounds(table.terrain, crew.zone)
    spot = rng.uniform(left, right), rng.uniform(top, bottom)
    if crew.camp is None:
        return ArrangeCrew() if zones.camp_objection(table, crew.id, spot) else MarkCamp(spot)
    if not decision.waiting and rng.random() < 0.5:
        return Ready()
    model = table.models[rng.choice(decision.waiting or [m.id for m in table.members(crew.id)])]
    return ArrangeCrew() if zones.deploy_objection(table, model, spot) else Deploy(model.id, spot)


def _order(table: Table, model: Model, rng: Random) -> Order:
    open_to_it = [offer for offer in offers(table, model) if not offer.refusal]
    [offer] = rng.choices(open_to_it, [_LEANINGS.get(each.order, 1) for each in open_to_it])
    if offer.order is Move:
        return _move(table, model, speed(table, model), rng)
    return rng.choice(offer.choices)


def _move(table: Table, model: Model, inches: float, rng: Random) -> Move:
    lures = _lures(table, model)
    if lures and rng.random() < 0.75:
        move = towards(table, model, rng.choice(lures), inches)
    else:
        move = _ramble(table, model, inches, rng)
    move = move or Move(model.id, (model.at,))
    if model.load and rng.random() < 0.2:
        drop = Drop(model.id, rng.randint(1, model.load))
        return replace(move, errands=(Errand(rng.uniform(0, length(move.path)), drop),))
    return move


def _lures(table: Table, model: Model) -> list[Circle]:
    """Somewhere to put its load if it has one, or else the nearest things to fight or pick up."""
    if model.load and (camp := table.crews[model.side].camp):
        mules = [each.base for each in friends(table, model) if each.role is Role.PACK_ANIMAL]
        return [Circle(camp, 0), *mules]
    others = hostiles(table, model)
    giants = [each.base for each in others if each.role is Role.ADVERSARY]
    lures = [each.base for each in others] + [each.base for each in table.tokens]
    return sorted(lures, key=lambda lure: gap(model.base, lure))[:3] + giants


def _ramble(table: Table, model: Model, inches: float, rng: Random) -> Move | None:
    """Up to three straight legs, each as far as it can go on a random heading."""
    moving = mover(table, model)
    path: tuple[Point, ...] = (model.at,)
    for _ in range(rng.randint(1, 3)):
        heading = rng.uniform(0, tau)
        clear = moving.slide(path[-1], heading, rng.uniform(0, inches))
        path += (ahead(path[-1], heading, clear),)
    return along(model, moving.afford(path, inches))
