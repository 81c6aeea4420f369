"""Chooses how to attack: from here, after a Move, by a Charge, or on the move."""

from msgspec.structs import replace

from game.bots.greedy.estimates import best_weapon, expected_wounds, moves_for
from game.bots.greedy.threats import enemies, run_away, threats
from game.bots.movement import (
    approximate_mover,
    clear_shot,
    is_safe,
    move_along,
    safe_move_towards,
    take_high_ground,
    target_has_cover,
)
from game.geometry import Point
from game.model.commands import Attack, Charge, DeclareMove, Errand, HoldFire, Move, TakeShot
from game.model.decisions import PickShot
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Action, Condition, Posture
from game.rules.preview.charges import ChargePlan, plan_charge, shortest_charge
from game.rules.preview.lines_of_fire import fire_from
from game.rules.preview.moves import move_objection, route_to_attack, without_near_miss
from game.rules.queries.attack_plan import AttackPlan, attack_ticks, legal_means, plan_of
from game.rules.queries.offers import cannot_act, choices, has_free_move, order_kinds, refusal_of
from game.rules.queries.paths import mover
from game.rules.queries.sides import distance
from game.rules.queries.stats import speed


def can_strike(table: Table, model: Model, target: Model) -> bool:
    """Whether a Model can attack the target with its best weapon from where it stands."""
    weapon = best_weapon(table, model).id
    return any(means.id == weapon for means in legal_means(table, model, target))


def attack_or_sidestep(table: Table, model: Model, target: Model) -> Attack | Move | None:
    """As `best_attack`, but a free Move that would deny the target its Cover comes first."""
    order = best_attack(table, model, target)
    if order and has_free_move(table, model) and Condition.BLEEDING not in model.conditions:
        return sidestep(table, model, target, model.at) or order
    return order


def best_attack(table: Table, model: Model, target: Model) -> Attack | None:
    """Returns an Attack with the best weapon.

    Focus that adds nothing to the roll is spent on aiming.
    """
    order = Attack(model.id, target.id, best_weapon(table, model).id)
    if not can_strike(table, model, target) or cannot_act(table, model, Action.ATTACK):
        return None
    if Posture.FOCUSED not in model.postures:
        return order
    aimed = replace(order, aimed=True)
    plain, careful = plan_of(table, order), plan_of(table, aimed)
    assert isinstance(plain, AttackPlan)
    same_roll = isinstance(careful, AttackPlan) and careful.check.roll is plain.check.roll
    return aimed if same_roll else order


def close_with(table: Table, model: Model, target: Model) -> Move | None:
    """Returns a Move into range of the best weapon, or as far as the free Move allows."""
    if can_strike(table, model, target):
        return None
    pace, weapon = speed(table, model), best_weapon(table, model)
    if climb := take_high_ground(table, model, target, weapon.strike):
        return climb
    moving = approximate_mover(model, mover(table, model), pace)
    if found := route_to_attack(table, moving, model, target, pace, weapon.id):
        path = found[0].path
        if better := sidestep(table, model, target, path[-1]):
            return better
        if is_safe(table, model, path):
            return move_along(model, path)
        return safe_move_towards(table, model, target.base, pace, weapon.strike.rng)
    move = safe_move_towards(table, model, target.base, pace, weapon.strike.min_rng)
    planned = move.path if move else (model.at,)
    path = without_near_miss(table, model, target, weapon.strike, planned, pace)
    return move_along(model, path) if path is not planned and is_safe(table, model, path) else move


def sidestep(table: Table, model: Model, target: Model, at: Point) -> Move | None:
    """If the target would have Cover from there, a Move to where it has none.

    Hand to hand with something that hits back, the Cover is as much use to one as to the other.
    """
    strike = best_weapon(table, model).strike
    if (target.is_animal or strike.shooting) and target_has_cover(table, model, at, target):
        climb = take_high_ground(table, model, target, strike)
        return climb or clear_shot(table, model, target, strike)
    return None


def engage(table: Table, model: Model, target: Model) -> Charge | Move | None:
    """Returns a Charge or a Move at a target, for a Model with its free Move and Action unspent."""
    if best_weapon(table, model).strike.shooting:
        return _retreating_shot(table, model, target) or close_with(table, model, target)
    return _charge(table, model, target) or close_with(table, model, target)


def _charge(table: Table, model: Model, target: Model) -> Charge | None:
    """A Charge if it deals more per Tick than a walk and an Attack, or a walk is too late."""
    weapon = best_weapon(table, model).strike
    moves = moves_for(distance(table, model, target) - weapon.rng, speed(table, model))
    if moves > 2 or Charge not in order_kinds(table) or refusal_of(table, model, Charge):
        return None
    order = shortest_charge(table, model, target)
    plan = plan_charge(table, order) if order else None
    if not order or not isinstance(plan, ChargePlan) or not is_safe(table, model, order.path):
        return None
    walk = max(moves - 1, 0)
    walking = expected_wounds(table, model, weapon, target) / (walk + attack_ticks(weapon))
    charging = min(plan.attack.mean_wounds, target.wounds_left) / plan.attack.ticks
    target_due = table.round_end + 1 if target.is_animal else target.due
    return order if charging > walking or (walk and target_due <= model.due + walk) else None


def _retreating_shot(table: Table, model: Model, target: Model) -> Move | None:
    """M5: an archer that must move anyway gives ground, and shoots from the best point of it."""
    if not choices(table, model, DeclareMove) or not threats(table, model):
        return None
    escape = run_away(table, model)
    return _with_shot(table, model, escape, target) if escape else None


def with_parting_shot(table: Table, model: Model, escape: Move) -> Move:
    """Adds a shot on the move to an escape, if there is one (M5)."""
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
    """Returns the best Snap Shot at an enemy or an animal. It never starts a fight."""
    fair_game = [each.id for each in enemies(table, table.models[decision.shooter])]
    for each in decision.openings:
        if each.mover in fair_game or table.models[each.mover].is_animal:
            return TakeShot(each.mover, each.best)
    return HoldFire()
