"""Any order that a Model may give, in any of its forms."""

from math import tau
from random import Random
from typing import Any

from msgspec.structs import replace

from game.bots.haphazard.walks import any_move, ramble
from game.geometry import Point, ahead
from game.model.commands import (
    Aid,
    Attack,
    CastRitual,
    Charge,
    Drop,
    EndTurn,
    Focus,
    Harvest,
    Move,
    Order,
    Recover,
    Reload,
    Retreat,
    Scavenge,
    Switch,
    Target,
    UseGear,
)
from game.model.models import Model
from game.model.profiles import Use
from game.model.table import Table
from game.rules.actions.procedure import Procedure, objection, procedures
from game.rules.combat.plan import arsenal
from game.rules.gear.aiming import POINTS, target_objection, targets
from game.rules.gear.using import Power, gear_of, rituals_of
from game.rules.movement.paths import mover
from game.rules.options.passing_charge import run_of, shortest_charge
from game.rules.sides import hostiles, within
from game.rules.sight import sees
from game.rules.stats import melee_reach, speed

_LEANINGS: dict[type[Order], float] = {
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
_TRIES = 4


def any_order(table: Table, model: Model, rng: Random) -> Order:
    """The kinds run a weighted race, so that only those up to the winner need be looked into."""
    raced = sorted(procedures(table), key=lambda p: rng.expovariate(_LEANINGS.get(p.order, 1)))
    forms = (_any_form(table, model, p, rng) for p in raced if not p.refusal(table, model))
    return next(filter(None, forms), EndTurn(model.id))


def _any_form(table: Table, model: Model, kind: Procedure[Any], rng: Random) -> Order | None:
    if kind.order is Move:
        return any_move(table, model, speed(table, model), rng)
    if kind.order in (UseGear, CastRitual):
        powers = (gear_of if kind.order is UseGear else rituals_of)(table, model)
        return _aimed(table, model, rng.choice([p for p in powers if not p.refusal]), rng)
    if kind.order is Charge:
        return _any_charge(table, model, rng)
    listed: list[Order] = list(kind.choices(table, model))
    return rng.choice(listed) if listed else None


def _aimed(table: Table, model: Model, power: Power, rng: Random) -> Order | None:
    if power.use.aiming not in POINTS:
        return replace(power.order, on=rng.choice(list(targets(table, model, power.use))))
    for _ in range(_TRIES):
        points = (_any_point(table, model, power.use, rng) for _ in range(POINTS[power.use.aiming]))
        on = Target(points=tuple(points))
        if not target_objection(table, model, power.use, on):
            return replace(power.order, on=on)
    return None


def _any_point(table: Table, model: Model, use: Use, rng: Random) -> Point:
    """Often on somebody, the user too, since an Area that nobody enters does nothing."""
    if rng.random() < 0.5:
        return rng.choice(within(use.rng, model, table.standing)).at
    return ahead(model.at, rng.uniform(0, tau), model.radius + rng.uniform(use.min_rng, use.rng))


def _any_charge(table: Table, model: Model, rng: Random) -> Charge | None:
    near = within(run_of(table, model) + melee_reach(table, model), model, hostiles(table, model))
    target = rng.choice(near)
    shortest = shortest_charge(table, model, target) if sees(table, model, target) else None
    return _bent(table, model, shortest, rng) if shortest and rng.random() < 0.6 else shortest


def _bent(table: Table, model: Model, shortest: Charge, rng: Random) -> Charge:
    """The same Charge by a roundabout way and with any weapon, if that is legal too."""
    detour = ramble(table, model, speed(table, model) / 2, rng)
    reach = rng.uniform(0, melee_reach(table, model))
    rest = mover(table, model).approach(detour[-1], table.models[shortest.target].base, reach)
    if rest is None:
        return shortest
    weapon = rng.choice([None, *(means.id for means in arsenal(model))])
    charge = replace(shortest, path=detour + rest.path[1:], weapon=weapon)
    return shortest if objection(table, charge) else charge
