"""The greedy bot's orders for the jobs that are neither a hunt nor a plain fight."""

from math import dist

from game.bots.greedy.estimates import switch_to
from game.bots.greedy.retreat import flee
from game.bots.greedy.threats import enemies, hide_or_defend
from game.bots.movement import is_safe, move_along, ring, safe_move_towards
from game.geometry import at_most, bearing, gap
from game.model.commands import Attack, EndTurn, Flee, Move, Order, Recover, Reload, Switch
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Action, Condition, Role
from game.rules import AttackJob, Job, KeepAwayJob, LeaveJob, MoveJob
from game.rules.preview.moves import after_moving, move_objection
from game.rules.queries.attack_plan import best_plan, legal_plans
from game.rules.queries.line_of_sight import sees
from game.rules.queries.offers import cannot_act, choices, has_free_move, objection
from game.rules.queries.paths import mover
from game.rules.queries.stats import speed

_SPOTS = 16
"""How many places round a target are tried for a throw."""
_MARGIN = 0.05


def is_errand(job: Job | None) -> bool:
    """Whether a job is an errand: neither a hunt nor a plain fight."""
    if isinstance(job, AttackJob):
        return bool(job.weapon)
    return isinstance(job, MoveJob | KeepAwayJob | LeaveJob)


def errand_order(table: Table, model: Model, job: Job) -> Order | None:
    """Returns the next order of such a job, or None to end the Turn."""
    match job:
        case MoveJob():
            return _go_and_do(table, model, job)
        case KeepAwayJob():
            return _keep_away(table, model, job)
        case LeaveJob():
            return flee(table, model) or _if_stuck(table, model)
        case AttackJob(target, weapon=str(weapon)):
            return _attack_with(table, model, target, weapon)
    return None


def goal_purpose(job: Job | None, order: Order) -> str:
    """Returns a job's purpose, if the order serves it."""
    match job:
        case MoveJob():
            serves = isinstance(order, Move | EndTurn) or order == job.order
        case KeepAwayJob() | LeaveJob():
            serves = isinstance(order, Move | EndTurn | Flee)
        case AttackJob(target, weapon=weapon):
            prepares = bool(weapon) and isinstance(order, Move | EndTurn | Switch | Reload)
            serves = prepares or (isinstance(order, Attack) and order.target == target.id)
        case _:
            return ""
    return job.purpose if serves else ""


def any_attack(table: Table, model: Model, spared: Role | None = None) -> Attack | None:
    """Returns the best Attack at whatever is in reach, with whatever is in hand."""
    targets = (each for each in enemies(table, model) if each.role is not spared)
    plans = [plan for each in targets for plan in legal_plans(table, model, each)]
    if not plans:
        return None
    plan = best_plan(plans)
    order = Attack(model.id, plan.target.id, plan.means.id)
    return order if plan.means.strike.harms and not objection(table, order) else None


def recover_from_terror(table: Table, model: Model) -> Recover | None:
    order = Recover(model.id, Condition.TERRIFIED)
    return order if order in choices(table, model, Recover) else None


def _go_and_do(table: Table, model: Model, job: MoveJob) -> Order | None:
    """Walks by free Moves, since a Pass brings the next one sooner than any Action would."""
    if at_most(gap(model.base, job.place), job.within):
        legal = job.order and not objection(table, job.order)
        return job.order if legal else any_attack(table, model)
    if not has_free_move(table, model):
        return None
    move = safe_move_towards(table, model, job.place, speed(table, model), job.within)
    return move or _if_stuck(table, model)


def _if_stuck(table: Table, model: Model) -> Order | None:
    """Returns an Action for a Model that has its free Move, and no use for it."""
    if not has_free_move(table, model):
        return None
    return recover_from_terror(table, model) or any_attack(table, model)


def _keep_away(table: Table, model: Model, job: KeepAwayJob) -> Order | None:
    if not at_most(gap(model.base, job.place), job.inches):
        return any_attack(table, model, job.spared) or hide_or_defend(table, model)
    if not has_free_move(table, model):
        return None
    path = mover(table, model).away(model.at, [job.place], speed(table, model))
    return move_along(model, path) or any_attack(table, model, job.spared)


def _attack_with(table: Table, model: Model, target: Model, weapon: str) -> Order | None:
    """Readies and loads one weapon, gets within its range, and attacks with it."""
    attack = Attack(model.id, target.id, weapon)
    if not objection(table, attack):
        return attack
    slot = next(
        n for n, each in enumerate(model.items) if each.weapon.id == weapon and each.ammo != 0
    )
    item = model.items[slot]
    if not cannot_act(table, model, Action.SWITCH) and not (item.readied and item.loaded):
        return Reload(model.id, slot) if item.readied else switch_to(table, model, slot)
    if not has_free_move(table, model):
        return None
    return _step_into_range(table, model, target, slot) or recover_from_terror(table, model)


def _step_into_range(table: Table, model: Model, target: Model, slot: int) -> Move | None:
    """Returns a straight Move to the weapon's longest range, or else a Move toward the target."""
    strike, pace = model.items[slot].weapon.strike, speed(table, model)
    radius = strike.rng - _MARGIN + target.radius + model.radius
    spots = ring(target.at, bearing(target.at, model.at), radius, _SPOTS)
    for at in sorted(spots, key=lambda spot: round(dist(spot, model.at), 6)):
        move = Move(model.id, (model.at, at))
        if dist(at, model.at) > pace or move_objection(table, move, pace):
            continue
        there, moved = after_moving(table, model, at)
        if is_safe(table, model, move.path) and sees(there, moved, target):
            return move_along(model, move.path)
    return safe_move_towards(table, model, target.base, pace, strike.min_rng)
