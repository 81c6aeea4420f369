"""In a Hunt: do the job that pays best, and have your load put away by nightfall."""

from game.bots.greedy.blows import close_with, engage, strike_well, with_parting_shot
from game.bots.greedy.danger import in_peril, lie_low, run_away, threats
from game.bots.greedy.hauling import depots, haul, unload
from game.bots.greedy.jobs import Job, jobs
from game.bots.greedy.leaving import retreat, should_retreat
from game.bots.greedy.ploys import best_power
from game.bots.greedy.powers import mend
from game.bots.greedy.reckoning import ticks_left
from game.bots.greedy.treading import has_free_move, make_for
from game.bots.greedy.weapons import make_ready
from game.model.commands import CoverGround, EndHunt, Harvest, Move, Order, Scavenge
from game.model.models import Model
from game.model.table import Remains, Table, Token
from game.model.terms import Condition
from game.rules.actions.moving import cannot_move
from game.rules.actions.offers import choices
from game.rules.actions.procedure import objection, turn_of
from game.rules.scenarios.carcasses import contact_base
from game.rules.stats import speed

_JOBS_TRIED = 3


def hunt_order(table: Table, model: Model) -> Order | None:
    if should_retreat(table, model):
        return _go_home(table, model) if model.load else retreat(table, model)
    free = has_free_move(table, model)
    if free and in_peril(table, model) and (escape := run_away(table, model)):
        return with_parting_shot(table, model, escape)
    if turn_of(table, model).acted:
        return _move_on(table, model) if free else None
    for job in jobs(table, model)[:_JOBS_TRIED]:
        if deed := _deed(table, model, job):
            return deed
        if not free:
            return make_ready(table, model)
        if order := _set_about(table, model, job) or make_ready(table, model):
            return order
    return _go_home(table, model) if model.load else _stand_by(table, model)


def _move_on(table: Table, model: Model) -> Move | None:
    """With the Action done, the free Move puts the load away or makes a start on the next job."""
    work = jobs(table, model)
    if model.load and (not work or _depot_in_reach(table, model)):
        return haul(table, model, speed(table, model))
    if not work or Condition.BLEEDING in model.conditions:
        return None
    if isinstance(job := work[0], Token):
        return make_for(table, model, contact_base(table, model, job), speed(table, model))
    return close_with(table, model, job)


def _deed(table: Table, model: Model, job: Job) -> Order | None:
    """The Action that does the job from where it stands. Game is not worth gear."""
    if isinstance(job, Token):
        deed = Harvest if job.kind is Remains.CARCASS else Scavenge
        return _if_legal(table, deed(model.id, job.id))
    power = None if job.is_animal else best_power(table, model, job)
    return power or strike_well(table, model, job)


def _set_about(table: Table, model: Model, job: Job) -> Order | None:
    if isinstance(job, Token):
        return make_for(table, model, contact_base(table, model, job), speed(table, model))
    return engage(table, model, job)


def _go_home(table: Table, model: Model) -> Order | None:
    """At a walk, which costs least; but the last Action of the Hunt may take any time it likes."""
    if cannot_move(table, model) or unload(table, model):
        return None
    if has_free_move(table, model):
        return haul(table, model, speed(table, model))
    if ticks_left(table):
        return None
    if _depot_in_reach(table, model):
        return haul(table, model, speed(table, model))
    return _if_legal(table, CoverGround(model.id))


def _stand_by(table: Table, model: Model) -> Order | None:
    """H21: ending the Hunt needs everybody's consent, which nobody with a load would give."""
    if cure := mend(table, model):
        return cure
    laden = any(each.load for each in table.standing if each.is_character)
    if not laden and (end := choices(table, model, EndHunt)):
        return end[0]
    if not threats(table, model):
        return None
    escape = run_away(table, model) if has_free_move(table, model) else None
    return escape or lie_low(table, model)


def _depot_in_reach(table: Table, model: Model) -> bool:
    return any(d.walk_from(model.base) <= speed(table, model) for d in depots(table, model))


def _if_legal(table: Table, order: Order) -> Order | None:
    return None if objection(table, order) else order
