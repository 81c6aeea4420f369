"""The `random` bot. It may give any legal command, and leans towards those that lead somewhere."""

from math import tau
from random import Random

from msgspec.structs import replace

from game.bots.movement import move_along, stay, towards
from game.geometry import Circle, Path, Point, ahead, bearing, gap, length
from game.geometry.terrain_pieces import Box
from game.model import commands, decisions
from game.model.commands import Attack, Command, Move, Order
from game.model.decisions import Decision
from game.model.model_state import Model
from game.model.profiles import GearUse
from game.model.table_state import Table
from game.model.terms import Role
from game.rules.preview.charges import shortest_charge, within_a_run
from game.rules.preview.lines_of_fire import fire_from, shot_at_mover
from game.rules.preview.moves import move_objection
from game.rules.queries import deployment
from game.rules.queries.attack_plan import readied_means
from game.rules.queries.deployment import nearest_exit
from game.rules.queries.herds import herd_formation, herd_objection
from game.rules.queries.line_of_sight import sees
from game.rules.queries.offers import choices, objection, order_kinds, refusal_of
from game.rules.queries.paths import mover
from game.rules.queries.powers import (
    POINTS,
    Power,
    aim_objection,
    gear_of,
    legal_targets,
    rituals_of,
)
from game.rules.queries.sides import friends, hostiles, nearest, within
from game.rules.queries.stats import melee_reach, speed

_TRIES = 4
"""How many random spots it tries for anything."""


def decide(table: Table, decision: Decision, rng: Random) -> Command:
    match decision:
        case decisions.TakeTurn(models=models):
            return _any_order(table, table.models[rng.choice(models)], rng)
        case decisions.PickHerdSite() | decisions.PickEdge() | decisions.PlaceCrew():
            return _set_up(table, decision, rng)
        case decisions.PickFirst():
            return commands.ChooseFirst(rng.random() < 0.5)
        case decisions.PickCrits(abilities=abilities, count=count):
            fired = rng.randint(0, min(count, len(abilities)))
            return commands.FireCrits(tuple(rng.sample(abilities, fired)))
        case decisions.PickShift(most=most):
            return commands.ShiftLocations(rng.randint(-most, most))
        case decisions.PickShot():
            return _snap_shot(table, decision, rng) if rng.random() < 0.8 else commands.HoldFire()
        case decisions.PickOnward(model=id, inches=inches):
            model = table.models[id]
            return _wander(table, model, inches, rng) if rng.random() < 0.8 else stay(model)
        case decisions.PickPath(model=id, inches=inches):
            return _any_move(table, table.models[id], inches, rng)
    raise NotImplementedError(decision)


def _snap_shot(table: Table, decision: decisions.PickShot, rng: Random) -> commands.TakeShot:
    """Shoots at any open point, or at the best if the very end of a stretch proves to be shut."""
    opening = rng.choice(decision.openings)
    inches = rng.uniform(*rng.choice(opening.spans))
    mover, shooter = table.models[opening.mover], table.models[decision.shooter]
    is_open = shot_at_mover(table, mover, opening.path, inches, shooter)
    return commands.TakeShot(mover.id, inches if is_open else opening.best)


def _set_up(
    table: Table,
    decision: decisions.PickHerdSite | decisions.PickEdge | decisions.PlaceCrew,
    rng: Random,
) -> Command:
    match decision:
        case decisions.PickHerdSite(herd=herd):
            return _herd_site(table, herd, rng)
        case decisions.PickEdge(edges=edges):
            return commands.ChooseEdge(rng.choice(edges))
    return _deploy(table, decision, rng)


def _herd_site(table: Table, herd: int, rng: Random) -> Command:
    for _ in range(_TRIES):
        at = _anywhere((0, 0, table.terrain.width, table.terrain.height), rng)
        heading = rng.uniform(0, tau)
        if not herd_objection(table, herd_formation(table, herd, at, heading)):
            return commands.StampHerd(at, heading)
    return commands.ScatterHerd()


def _deploy(table: Table, decision: decisions.PlaceCrew, rng: Random) -> Command:
    crew = table.crews[decision.crew]
    assert crew.zone
    spots = [_anywhere(deployment.bounds(table.terrain, crew.zone), rng) for _ in range(_TRIES)]
    if decision.camps and crew.camp is None:
        camps = (
            commands.MarkCamp(at)
            for at in spots
            if not deployment.camp_objection(table, crew.id, at)
        )
        return next(camps, commands.ArrangeCrew())
    if not decision.waiting and rng.random() < 0.7:
        return commands.Ready()
    model = table.models[rng.choice(decision.waiting or [m.id for m in table.pack(crew.id)])]
    legal = (at for at in spots if not deployment.deploy_objection(table, model, at))
    return next((commands.Deploy(model.id, at) for at in legal), commands.ArrangeCrew())


def _anywhere(box: Box, rng: Random) -> Point:
    left, top, right, bottom = box
    return rng.uniform(left, right), rng.uniform(top, bottom)


def _any_move(table: Table, model: Model, inches: float, rng: Random) -> Move:
    move = _wander(table, model, inches, rng)
    errands = []
    if model.load and rng.random() < 0.2:
        drop = commands.Drop(model.id, rng.randint(1, model.load))
        errands.append(commands.Errand(rng.uniform(0, length(move.path)), drop))
    if choices(table, model, commands.DeclareMove) and (
        shot := _shot(table, model, move.path, rng)
    ):
        errands.append(shot)
    busy = replace(move, errands=tuple(sorted(errands, key=lambda errand: errand.inches)))
    return move if not errands or move_objection(table, busy, inches) else busy


def _wander(table: Table, model: Model, inches: float, rng: Random) -> Move:
    if rng.random() < 0.75 and (goals := _destinations(table, model)):
        goal = rng.choice(goals)
        move = _straight_move(table, model, goal, inches) if rng.random() < 0.9 else None
        return move or towards(table, model, goal, inches) or stay(model)
    return move_along(model, _random_path(table, model, inches, rng)) or stay(model)


def _straight_move(table: Table, model: Model, goal: Circle, inches: float) -> Move | None:
    """Moves straight at a goal until something is in the way, which is far cheaper than a route."""
    moving, heading = mover(table, model), bearing(model.at, goal.centre)
    clear = moving.slide(model.at, heading, min(max(gap(model.base, goal), 0), inches))
    path = model.at, ahead(model.at, heading, clear)
    return move_along(model, moving.within_budget(path, inches))


def _random_path(table: Table, model: Model, inches: float, rng: Random) -> Path:
    """Up to three straight legs, each as far as it can go on a random heading."""
    moving = mover(table, model)
    path: Path = (model.at,)
    for _ in range(rng.randint(1, 3)):
        heading = rng.uniform(0, tau)
        clear = moving.slide(path[-1], heading, rng.uniform(0, inches))
        path += (ahead(path[-1], heading, clear),)
    return moving.within_budget(path, inches)


def _destinations(table: Table, model: Model) -> list[Circle]:
    """The way out, or somewhere to put its load, or else the nearest Hostiles, tokens and Areas."""
    crew = table.crews[model.side]
    if crew.withdrawing:
        return [Circle(nearest_exit(table.terrain, model.at), 0)]
    if model.load and crew.camp:
        mules = [each.base for each in friends(table, model) if each.role is Role.PACK_ANIMAL]
        return [Circle(crew.camp, 0), *mules]
    others = hostiles(table, model)
    adversaries = [each.base for each in others if each.role is Role.ADVERSARY]
    goals = [each.base for each in others] + [each.base for each in table.tokens]
    goals += [area.circle for area in table.areas if area.leads_to or area.trap]
    markers = [each.circle for each in table.ground_markers]
    return sorted(goals, key=lambda goal: gap(model.base, goal))[:3] + adversaries + markers


def _shot(table: Table, model: Model, path: Path, rng: Random) -> commands.Errand | None:
    """Returns a random shot to take on the move, if there is one (M5)."""
    others = hostiles(table, model)
    target = rng.choice([nearest(table, model, others), rng.choice(others)]) if others else None
    spans = fire_from(table, model, path, target).open if target else []
    if not target or not spans:
        return None
    return commands.Errand(rng.uniform(*rng.choice(spans)), Attack(model.id, target.id))


_WEIGHTS: dict[type[Order], float] = {
    Attack: 30,
    commands.Harvest: 30,
    commands.Scavenge: 30,
    commands.PerformRite: 30,
    commands.PickUpMarker: 30,
    commands.UseMarker: 30,
    commands.Rescue: 12,
    commands.ReadyMarker: 8,
    Move: 12,
    commands.Charge: 8,
    commands.UseGear: 8,
    commands.CastRitual: 8,
    commands.Recover: 6,
    commands.Aid: 6,
    commands.Reload: 6,
    commands.Focus: 4,
    commands.Drop: 3,
    commands.Switch: 2,
    commands.Retreat: 2,
}
"""How much likelier these orders are than the rest. Unweighted play only wanders."""


def _any_order(table: Table, model: Model, rng: Random) -> Order:
    """Returns a random order. The kinds are shuffled by weight, and tried until one is legal."""
    kinds = sorted(order_kinds(table), key=lambda kind: rng.expovariate(_WEIGHTS.get(kind, 1)))
    forms = (_any_form(table, model, k, rng) for k in kinds if not refusal_of(table, model, k))
    return next(filter(None, forms), commands.EndTurn(model.id))


def _any_form(table: Table, model: Model, kind: type[Order], rng: Random) -> Order | None:
    if kind is Move:
        return _any_move(table, model, speed(table, model), rng)
    if kind in (commands.UseGear, commands.CastRitual):
        powers = (gear_of if kind is commands.UseGear else rituals_of)(table, model)
        return _aimed(table, model, rng.choice([p for p in powers if not p.refusal]), rng)
    if kind is commands.Charge:
        return _any_charge(table, model, rng)
    listed = choices(table, model, kind)
    return rng.choice(listed) if listed else None


def _aimed(table: Table, model: Model, power: Power, rng: Random) -> Order | None:
    if power.use.aiming not in POINTS:
        return replace(power.order, on=rng.choice(list(legal_targets(table, model, power.use))))
    for _ in range(_TRIES):
        points = (_any_point(table, model, power.use, rng) for _ in range(POINTS[power.use.aiming]))
        on = commands.Target(points=tuple(points))
        if not aim_objection(table, model, power.use, on):
            return replace(power.order, on=on)
    return None


def _any_point(table: Table, model: Model, use: GearUse, rng: Random) -> Point:
    """Returns an aim point, often on a Model, since an Area that nobody enters does nothing."""
    if rng.random() < 0.5:
        return rng.choice(within(table, use.rng, model, table.standing)).at
    return ahead(model.at, rng.uniform(0, tau), model.radius + rng.uniform(use.min_rng, use.rng))


def _any_charge(table: Table, model: Model, rng: Random) -> commands.Charge | None:
    target = rng.choice(within_a_run(table, model))
    shortest = shortest_charge(table, model, target) if sees(table, model, target) else None
    if shortest and rng.random() < 0.6:
        return _indirect_charge(table, model, shortest, rng)
    return shortest


def _indirect_charge(
    table: Table, model: Model, shortest: commands.Charge, rng: Random
) -> commands.Charge:
    """The same Charge by a roundabout way and with any weapon, if that is legal too."""
    detour = _random_path(table, model, speed(table, model) / 2, rng)
    reach = rng.uniform(0, melee_reach(table, model))
    rest = mover(table, model).approach(detour[-1], table.models[shortest.target].base, reach)
    if rest is None:
        return shortest
    weapon = rng.choice([None, *(means.id for means in readied_means(model))])
    charge = replace(shortest, path=detour + rest.path[1:], weapon=weapon)
    return shortest if objection(table, charge) else charge
