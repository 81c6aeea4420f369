"""Any move, with anything that may be done along the way."""

from math import tau
from random import Random

from msgspec.structs import replace

from game.bots.footwork import along, stay, towards
from game.geometry import Circle, Path, ahead, bearing, gap, length
from game.model.commands import Attack, DeclareMove, Drop, Errand, Move
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Role
from game.rules.actions.moving import move_objection
from game.rules.actions.offers import choices
from game.rules.movement.paths import mover
from game.rules.options.lines_of_fire import fire_from
from game.rules.scenarios.exits import nearest_exit
from game.rules.sides import friends, hostiles, nearest


def any_move(table: Table, model: Model, inches: float, rng: Random) -> Move:
    move = wander(table, model, inches, rng)
    errands = []
    if model.load and rng.random() < 0.2:
        drop = Drop(model.id, rng.randint(1, model.load))
        errands.append(Errand(rng.uniform(0, length(move.path)), drop))
    if choices(table, model, DeclareMove) and (shot := _shot(table, model, move.path, rng)):
        errands.append(shot)
    busy = replace(move, errands=tuple(sorted(errands, key=lambda errand: errand.inches)))
    return move if not errands or move_objection(table, busy, inches) else busy


def wander(table: Table, model: Model, inches: float, rng: Random) -> Move:
    if rng.random() < 0.75 and (lures := _lures(table, model)):
        lure = rng.choice(lures)
        move = _beeline(table, model, lure, inches) if rng.random() < 0.9 else None
        return move or towards(table, model, lure, inches) or stay(model)
    return along(model, ramble(table, model, inches, rng)) or stay(model)


def _beeline(table: Table, model: Model, lure: Circle, inches: float) -> Move | None:
    """Until it bumps into something. That is far cheaper than finding a route."""
    moving, heading = mover(table, model), bearing(model.at, lure.centre)
    clear = moving.slide(model.at, heading, min(max(gap(model.base, lure), 0), inches))
    return along(model, moving.afford((model.at, ahead(model.at, heading, clear)), inches))


def ramble(table: Table, model: Model, inches: float, rng: Random) -> Path:
    """Up to three straight legs, each as far as it can go on a random heading."""
    moving = mover(table, model)
    path: Path = (model.at,)
    for _ in range(rng.randint(1, 3)):
        heading = rng.uniform(0, tau)
        clear = moving.slide(path[-1], heading, rng.uniform(0, inches))
        path += (ahead(path[-1], heading, clear),)
    return moving.afford(path, inches)


def _lures(table: Table, model: Model) -> list[Circle]:
    """The way out, or somewhere to put its load, or else the nearest things to meddle with."""
    crew = table.crews[model.side]
    if crew.withdrawing:
        return [Circle(nearest_exit(table.terrain, model.at), 0)]
    if model.load and crew.camp:
        mules = [each.base for each in friends(table, model) if each.role is Role.PACK_ANIMAL]
        return [Circle(crew.camp, 0), *mules]
    others = hostiles(table, model)
    giants = [each.base for each in others if each.role is Role.ADVERSARY]
    lures = [each.base for each in others] + [each.base for each in table.tokens]
    lures += [area.circle for area in table.areas if area.leads_to or area.trap]
    return sorted(lures, key=lambda lure: gap(model.base, lure))[:3] + giants


def _shot(table: Table, model: Model, path: Path, rng: Random) -> Errand | None:
    """M5."""
    others = hostiles(table, model)
    target = rng.choice([nearest(model, others), rng.choice(others)]) if others else None
    spans = fire_from(table, model, path, target).open if target else []
    if not target or not spans:
        return None
    return Errand(rng.uniform(*rng.choice(spans)), Attack(model.id, target.id))
