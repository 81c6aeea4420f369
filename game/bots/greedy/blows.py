"""Getting a blow in: from here, after a step, at the end of a Charge, or on the move."""

from msgspec.structs import replace

from game.bots.footwork import along, by_eye
from game.bots.greedy.cover import clear_shot, is_screened
from game.bots.greedy.danger import enemies, run_away, threats
from game.bots.greedy.reckoning import bite, moves_for, swing_ticks
from game.bots.greedy.treading import has_free_move, is_safe, make_for
from game.bots.greedy.weapons import best_weapon
from game.geometry import Point
from game.model.commands import Attack, Charge, DeclareMove, Errand, HoldFire, Move, TakeShot
from game.model.decisions import PickShot
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Action, Condition, Posture
from game.rules.actions.attacking import plan_of
from game.rules.actions.moving import move_objection
from game.rules.actions.offers import choices
from game.rules.actions.procedure import cannot_act, procedures
from game.rules.combat.plan import Plan, legal_means
from game.rules.movement.paths import mover
from game.rules.options.lines_of_fire import fire_from
from game.rules.options.passing_charge import ChargePlan, plan_charge, shortest_charge
from game.rules.previews import opening, without_near_miss
from game.rules.sides import distance
from game.rules.stats import speed


def can_strike(table: Table, model: Model, target: Model) -> bool:
    """With its best weapon, from where it stands."""
    weapon = best_weapon(table, model).id
    return any(means.id == weapon for means in legal_means(table, model, target))


def strike_well(table: Table, model: Model, target: Model) -> Attack | Move | None:
    """As `strike`, but a free Move that would rob the target of its Cover comes first."""
    order = strike(table, model, target)
    if order and has_free_move(table, model) and Condition.BLEEDING not in model.conditions:
        return sidestep(table, model, target, model.at) or order
    return order


def strike(table: Table, model: Model, target: Model) -> Attack | None:
    """With its best weapon. Focus that would add nothing to the roll is spent on aiming."""
    order = Attack(model.id, target.id, best_weapon(table, model).id)
    if not can_strike(table, model, target) or cannot_act(table, model, Action.ATTACK):
        return None
    if Posture.FOCUSED not in model.postures:
        return order
    aimed = replace(order, aimed=True)
    plain, careful = plan_of(table, order), plan_of(table, aimed)
    assert isinstance(plain, Plan)
    return aimed if isinstance(careful, Plan) and careful.check.roll is plain.check.roll else order


def close_with(table: Table, model: Model, target: Model) -> Move | None:
    """To where its best weapon can strike, or as much of the way as its free Move allows."""
    if can_strike(table, model, target):
        return None
    pace, weapon = speed(table, model), best_weapon(table, model)
    moving = by_eye(model, mover(table, model), pace)
    if found := opening(table, moving, model, target, pace, weapon.id):
        path = found[0].path
        if better := sidestep(table, model, target, path[-1]):
            return better
        if is_safe(table, model, path):
            return along(model, path)
        return make_for(table, model, target.base, pace, weapon.strike.rng)
    move = make_for(table, model, target.base, pace, weapon.strike.min_rng)
    planned = move.path if move else (model.at,)
    path = without_near_miss(table, model, target, weapon.strike, planned, pace)
    return along(model, path) if path is not planned and is_safe(table, model, path) else move


def sidestep(table: Table, model: Model, target: Model, at: Point) -> Move | None:
    """If the target would have Cover from there, a Move to where it has none.

    Hand to hand with something that hits back, the Cover is as much use to one as to the other.
    """
    strike = best_weapon(table, model).strike
    if (target.is_animal or strike.shooting) and is_screened(table, model, at, target):
        return clear_shot(table, model, target, strike)
    return None


def engage(table: Table, model: Model, target: Model) -> Charge | Move | None:
    """With both its free Move and its Action to spend."""
    if best_weapon(table, model).strike.shooting:
        return _skirmish(table, model, target) or close_with(table, model, target)
    return _charge(table, model, target) or close_with(table, model, target)


def _charge(table: Table, model: Model, target: Model) -> Charge | None:
    """If it deals more for its Ticks than a walk and a blow, or a walk would come too late."""
    kind = next((each for each in procedures(table) if each.order is Charge), None)
    weapon = best_weapon(table, model).strike
    moves = moves_for(distance(model, target) - weapon.rng, speed(table, model))
    if kind is None or moves > 2 or kind.refusal(table, model):
        return None
    order = shortest_charge(table, model, target)
    plan = plan_charge(table, order) if order else None
    if not order or not isinstance(plan, ChargePlan) or not is_safe(table, model, order.path):
        return None
    walk = max(moves - 1, 0)
    walking = bite(table, model, weapon, target) / (walk + swing_ticks(weapon))
    charging = min(plan.attack.mean_wounds, target.wounds_left) / plan.attack.ticks
    stirs = table.round_end + 1 if target.is_animal else target.due
    return order if charging > walking or (walk and stirs <= model.due + walk) else None


def _skirmish(table: Table, model: Model, target: Model) -> Move | None:
    """M5: an archer that must move anyway gives ground, and shoots from the best point of it."""
    if not choices(table, model, DeclareMove) or not threats(table, model):
        return None
    escape = run_away(table, model)
    return _with_shot(table, model, escape, target) if escape else None


def with_parting_shot(table: Table, model: Model, escape: Move) -> Move:
    """M5."""
    targets = threats(table, model) if choices(table, model, DeclareMove) else []
    return next(filter(None, (_with_shot(table, model, escape, t) for t in targets)), escape)


def _with_shot(table: Table, model: Model, move: Move, target: Model) -> Move | None:
    best = fire_from(table, model, move.path, target).best
    if best is None:
        return None
    inches, plan = best
    busy = replace(move, errands=(Errand(inches, Attack(model.id, target.id, plan.means.id)),))
    return None if move_objection(table, busy, speed(table, model)) else busy


def snap_shot(table: Table, decision: PickShot) -> TakeShot | HoldFire:
    """The best shot at an enemy or at game. It starts no fight this way."""
    fair_game = [each.id for each in enemies(table, table.models[decision.shooter])]
    for each in decision.openings:
        if each.mover in fair_game or table.models[each.mover].is_animal:
            return TakeShot(each.mover, each.best)
    return HoldFire()
