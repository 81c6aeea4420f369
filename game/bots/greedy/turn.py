"""One Turn, an order at a time: see to yourself, work, and never waste the free Move."""

from collections.abc import Sequence

from game.bots.footwork import along, towards
from game.bots.greedy.danger import first_aid, in_peril, run_away, threats
from game.bots.greedy.hauling import depots, haul, unload
from game.bots.greedy.jobs import Job, jobs
from game.bots.greedy.mule import lead
from game.bots.greedy.reckoning import ticks_left
from game.bots.greedy.weapons import best_weapon, make_ready
from game.model.commands import (
    Attack,
    CoverGround,
    Defend,
    EndHunt,
    EndTurn,
    Harvest,
    Move,
    Order,
)
from game.model.models import Model
from game.model.table import Table, Token
from game.model.terms import Condition, Role
from game.rules.actions.moving import cannot_move
from game.rules.actions.offers import choices
from game.rules.actions.procedure import objection, turn_of
from game.rules.combat.plan import legal_plans
from game.rules.previews import sortie
from game.rules.stats import speed

_JOBS_TRIED = 3


def next_order(table: Table, due: Sequence[Model]) -> Order:
    """The Mule goes first, to be at hand when the hunters end their Turns."""
    model = min(due, key=lambda each: each.role is not Role.PACK_ANIMAL)
    order = first_aid(table, model) or (
        _mule_order(table, model) if model.role is Role.PACK_ANIMAL else _hunt(table, model)
    )
    return order or unload(table, model) or EndTurn(model.id)


def _mule_order(table: Table, mule: Model) -> Order | None:
    return lead(table, mule) if _has_free_move(table, mule) else None


def _hunt(table: Table, model: Model) -> Order | None:
    free = _has_free_move(table, model)
    if free and in_peril(table, model) and (escape := run_away(table, model)):
        return escape
    if turn_of(table, model).acted:
        return _move_on(table, model) if free else None
    for job in jobs(table, model)[:_JOBS_TRIED]:
        if deed := _deed(table, model, job):
            return deed
        if not free:
            return make_ready(table, model)
        if order := _step_up(table, model, job) or make_ready(table, model):
            return order
    return _go_home(table, model) if model.load else _stand_by(table, model)


def _move_on(table: Table, model: Model) -> Move | None:
    """With the Action done, the free Move puts the load away or makes a start on the next job."""
    work = jobs(table, model)
    if model.load and (not work or _depot_in_reach(table, model)):
        return haul(table, model, speed(table, model))
    if not work or Condition.BLEEDING in model.conditions:
        return None
    return _step_up(table, model, work[0])


def _deed(table: Table, model: Model, job: Job) -> Order | None:
    """The Action that does the job from where it stands."""
    if isinstance(job, Token):
        return _if_legal(table, Harvest(model.id, job.id))
    if _can_strike(table, model, job):
        return _if_legal(table, Attack(model.id, job.id, best_weapon(table, model).id))
    return None


def _can_strike(table: Table, model: Model, target: Model) -> bool:
    weapon = best_weapon(table, model).id
    return any(plan.means.id == weapon for plan in legal_plans(table, model, target))


def _step_up(table: Table, model: Model, job: Job) -> Move | None:
    pace = speed(table, model)
    if isinstance(job, Token):
        return towards(table, model, job.base, pace)
    weapon = best_weapon(table, model)
    if _can_strike(table, model, job):
        return None
    if opening := sortie(table, model, job, pace, weapon.id):
        return along(model, opening.path)
    return towards(table, model, job.base, pace, weapon.strike.min_rng)


def _go_home(table: Table, model: Model) -> Order | None:
    """At a walk, which costs least; but the last Action of the Hunt may take any time it likes."""
    if cannot_move(table, model) or unload(table, model):
        return None
    if _has_free_move(table, model):
        return haul(table, model, speed(table, model))
    if ticks_left(table):
        return None
    if _depot_in_reach(table, model):
        return haul(table, model, speed(table, model))
    return _if_legal(table, CoverGround(model.id))


def _stand_by(table: Table, model: Model) -> Order | None:
    if threats(table, model):
        escape = run_away(table, model) if _has_free_move(table, model) else None
        return escape or _if_legal(table, Defend(model.id))
    laden = any(each.load for each in table.members(model.side) if each.is_character)
    return None if laden else next(iter(choices(table, model, EndHunt)), None)


def _has_free_move(table: Table, model: Model) -> bool:
    return not turn_of(table, model).moved and not cannot_move(table, model)


def _depot_in_reach(table: Table, model: Model) -> bool:
    return any(d.walk_from(model.base) <= speed(table, model) for d in depots(table, model))


def _if_legal(table: Table, order: Order) -> Order | None:
    return None if objection(table, order) else order
