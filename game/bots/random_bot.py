"""The `random` bot. It may give any legal command, and leans towards those that lead somewhere."""

from math import tau
from random import Random

from msgspec.structs import replace

from game.bots.movement import move_along, stay, towards
from game.geometry import Circle, Path, Point, ahead, bearing, gap, length
from game.geometry.terrain import Box
from game.model.commands import (
    Aid,
    ArrangeCrew,
    Attack,
    CastRitual,
    Charge,
    ChooseEdge,
    ChooseFirst,
    Command,
    DeclareMove,
    Deploy,
    Drop,
    EndTurn,
    Errand,
    FireCrits,
    Focus,
    Harvest,
    HoldFire,
    MarkCamp,
    Move,
    Order,
    Ready,
    Recover,
    Reload,
    Retreat,
    ScatterHerd,
    Scavenge,
    ShiftLocations,
    StampHerd,
    Switch,
    TakeShot,
    Target,
    UseGear,
)
from game.model.decisions import (
    Decision,
    PickCrits,
    PickEdge,
    PickFirst,
    PickHerdSite,
    PickOnward,
    PickPath,
    PickShift,
    PickShot,
    PlaceCrew,
    TakeTurn,
)
from game.model.model_state import Model
from game.model.profiles import GearUse
from game.model.table import Table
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
        case TakeTurn(models=models):
            return _any_order(table, table.models[rng.choice(models)], rng)
        case PickHerdSite() | PickEdge() | PlaceCrew():
            return _set_up(table, decision, rng)
        case PickFirst():
            return ChooseFirst(rng.random() < 0.5)
        case PickCrits(abilities=abilities, count=count):
            fired = rng.randint(0, min(count, len(abilities)))
            return FireCrits(tuple(rng.sample(abilities, fired)))
        case PickShift(most=most):
            return ShiftLocations(rng.randint(-most, most))
        case PickShot():
            return _snap_shot(table, decision, rng) if rng.random() < 0.8 else HoldFire()
        case PickOnward(model=id, inches=inches):
            model = table.models[id]
            return _wander(table, model, inches, rng) if rng.random() < 0.8 else stay(model)
        case PickPath(model=id, inches=inches):
            return _any_move(table, table.models[id], inches, rng)
    raise NotImplementedError(decision)


def _snap_shot(table: Table, decision: PickShot, rng: Random) -> TakeShot:
    """Shoots at any open point, or at the best if the very end of a stretch proves to be shut."""
    opening = rng.choice(decision.openings)
    inches = rng.uniform(*rng.choice(opening.spans))
    mover, shooter = table.models[opening.mover], table.models[decision.shooter]
    is_open = shot_at_mover(table, mover, opening.path, inches, shooter)
    return TakeShot(mover.id, inches if is_open else opening.best)


def _set_up(table: Table, decision: PickHerdSite | PickEdge | PlaceCrew, rng: Random) -> Command:
    match decision:
        case PickHerdSite(herd=herd):
            return _herd_site(table, herd, rng)
        case PickEdge(edges=edges):
            return ChooseEdge(rng.choice(edges))
    return _deploy(table, decision, rng)


def _herd_site(table: Table, herd: int, rng: Random) -> Command:
    for _ in range(_TRIES):
        at = _anywhere((0, 0, table.terrain.width, table.terrain.height), rng)
        heading = rng.uniform(0, tau)
        if not herd_objection(table, herd_formation(table, herd, at, heading)):
            return StampHerd(at, heading)
    return ScatterHerd()


def _deploy(table: Table, decision: PlaceCrew, rng: Random) -> Command:
    crew = table.crews[decision.crew]
    assert crew.zone
    spots = [_anywhere(deployment.bounds(table.terrain, crew.zone), rng) for _ in range(_TRIES)]
    if decision.camps and crew.camp is None:
        camps = (MarkCamp(at) for at in spots if not deployment.camp_objection(table, crew.id, at))
        return next(camps, ArrangeCrew())
    if not decision.waiting and rng.random() < 0.7:
        return Ready()
    model = table.models[rng.choice(decision.waiting or [m.id for m in table.members(crew.id)])]
    legal = (
        Deploy(model.id, at) for at in spots if not deployment.deploy_objection(table, model, at)
    )
    return next(legal, ArrangeCrew())


def _anywhere(box: Box, rng: Random) -> Point:
    left, top, right, bottom = box
    return rng.uniform(left, right), rng.uniform(top, bottom)


def _any_move(table: Table, model: Model, inches: float, rng: Random) -> Move:
    move = _wander(table, model, inches, rng)
    errands = []
    if model.load and rng.random() < 0.2:
        drop = Drop(model.id, rng.randint(1, model.load))
        errands.append(Errand(rng.uniform(0, length(move.path)), drop))
    if choices(table, model, DeclareMove) and (shot := _shot(table, model, move.path, rng)):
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
    return move_along(
        model, moving.within_budget((model.at, ahead(model.at, heading, clear)), inches)
    )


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
    """The way out, or somewhere to put its load, or else the nearest things to meddle with."""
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
    return sorted(goals, key=lambda goal: gap(model.base, goal))[:3] + adversaries


def _shot(table: Table, model: Model, path: Path, rng: Random) -> Errand | None:
    """Returns a random shot to take on the move, if there is one (M5)."""
    others = hostiles(table, model)
    target = rng.choice([nearest(model, others), rng.choice(others)]) if others else None
    spans = fire_from(table, model, path, target).open if target else []
    if not target or not spans:
        return None
    return Errand(rng.uniform(*rng.choice(spans)), Attack(model.id, target.id))


_WEIGHTS: dict[type[Order], float] = {
    Attack: 30,
    Harvest: 30,
    Scavenge: 30,
    Move: 12,
    Charge: 8,
    UseGear: 8,
    CastRitual: 8,
    Recover: 6,
    Aid: 6,
    Reload: 6,
    Focus: 4,
    Drop: 3,
    Switch: 2,
    Retreat: 2,
}
"""How much likelier these orders are than the rest. Unweighted play only wanders."""


def _any_order(table: Table, model: Model, rng: Random) -> Order:
    """Returns a random order. The kinds are shuffled by weight, and tried until one is legal."""
    raced = sorted(order_kinds(table), key=lambda kind: rng.expovariate(_WEIGHTS.get(kind, 1)))
    forms = (_any_form(table, model, k, rng) for k in raced if not refusal_of(table, model, k))
    return next(filter(None, forms), EndTurn(model.id))


def _any_form(table: Table, model: Model, kind: type[Order], rng: Random) -> Order | None:
    if kind is Move:
        return _any_move(table, model, speed(table, model), rng)
    if kind in (UseGear, CastRitual):
        powers = (gear_of if kind is UseGear else rituals_of)(table, model)
        return _aimed(table, model, rng.choice([p for p in powers if not p.refusal]), rng)
    if kind is Charge:
        return _any_charge(table, model, rng)
    listed = choices(table, model, kind)
    return rng.choice(listed) if listed else None


def _aimed(table: Table, model: Model, power: Power, rng: Random) -> Order | None:
    if power.use.aiming not in POINTS:
        return replace(power.order, on=rng.choice(list(legal_targets(table, model, power.use))))
    for _ in range(_TRIES):
        points = (_any_point(table, model, power.use, rng) for _ in range(POINTS[power.use.aiming]))
        on = Target(points=tuple(points))
        if not aim_objection(table, model, power.use, on):
            return replace(power.order, on=on)
    return None


def _any_point(table: Table, model: Model, use: GearUse, rng: Random) -> Point:
    """Returns an aim point, often on a Model, since an Area that nobody enters does nothing."""
    if rng.random() < 0.5:
        return rng.choice(within(use.rng, model, table.standing)).at
    return ahead(model.at, rng.uniform(0, tau), model.radius + rng.uniform(use.min_rng, use.rng))


def _any_charge(table: Table, model: Model, rng: Random) -> Charge | None:
    target = rng.choice(within_a_run(table, model))
    shortest = shortest_charge(table, model, target) if sees(table, model, target) else None
    return (
        _indirect_charge(table, model, shortest, rng)
        if shortest and rng.random() < 0.6
        else shortest
    )


def _indirect_charge(table: Table, model: Model, shortest: Charge, rng: Random) -> Charge:
    """The same Charge by a roundabout way and with any weapon, if that is legal too."""
    detour = _random_path(table, model, speed(table, model) / 2, rng)
    reach = rng.uniform(0, melee_reach(table, model))
    rest = mover(table, model).approach(detour[-1], table.models[shortest.target].base, reach)
    if rest is None:
        return shortest
    weapon = rng.choice([None, *(means.id for means in readied_means(model))])
    charge = replace(shortest, path=detour + rest.path[1:], weapon=weapon)
    return shortest if objection(table, charge) else charge
