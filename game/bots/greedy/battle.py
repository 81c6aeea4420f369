"""Against an Adversary: all go for it together, and leave its Minions until they are in the way."""

from game.bots.greedy.blows import close_with, engage, strike_well
from game.bots.greedy.danger import enemies, fighters, in_peril, run_away, threats
from game.bots.greedy.escort import hold_off, is_rearguard
from game.bots.greedy.leaving import flee, is_beaten
from game.bots.greedy.ploys import best_ploy
from game.bots.greedy.reckoning import moves_for
from game.bots.greedy.treading import has_free_move
from game.bots.greedy.weapons import best_weapon, make_ready
from game.model.commands import Attack, Move, Order, Recover
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Condition, Role
from game.rules.actions.offers import choices
from game.rules.actions.procedure import objection, turn_of
from game.rules.combat.plan import best, legal_plans
from game.rules.sides import distance, nearest
from game.rules.stats import speed


def battle_order(table: Table, model: Model) -> Order | None:
    foes = enemies(table, model)
    quarry = nearest(model, [each for each in foes if each.role is Role.ADVERSARY] or foes)
    if quarry is None:
        return None
    if model.doomed:
        return _any_blow(table, model)
    if is_beaten(table, model, quarry):
        return hold_off(table, model, quarry) if is_rearguard(table, model) else flee(table, model)
    free = has_free_move(table, model)
    if turn_of(table, model).acted:
        return _follow_through(table, model, quarry) if free else None
    return (
        best_ploy(table, model, quarry)
        or strike_well(table, model, quarry)
        or make_ready(table, model)
        or (engage(table, model, quarry) if free and not _is_early(table, model, quarry) else None)
        or _any_blow(table, model)
        or _take_heart(table, model)
        or best_ploy(table, model, quarry, idle=True)
    )


def _is_early(table: Table, model: Model, quarry: Model) -> bool:
    """Until the fight is joined the swift wait for the slow, so that all strike on one Tick."""
    crew = fighters(table, model)
    if any(threats(table, each) for each in crew):
        return False

    def arrival(fighter: Model) -> int:
        beyond = distance(fighter, quarry) - best_weapon(table, fighter).strike.rng
        return fighter.due + max(moves_for(beyond, speed(table, fighter)), 1)

    return any(arrival(each) > arrival(model) for each in crew if not each.conditions)


def _follow_through(table: Table, model: Model, quarry: Model) -> Move | None:
    """With the Action done, archers and the badly hurt give ground, and the rest close up."""
    if Condition.BLEEDING in model.conditions:
        return None
    archer = best_weapon(table, model).strike.shooting
    if in_peril(table, model) or (archer and threats(table, model)):
        return run_away(table, model)
    return None if archer or _is_early(table, model, quarry) else close_with(table, model, quarry)


def _any_blow(table: Table, model: Model) -> Attack | None:
    """At whatever is in reach, with whatever is in hand."""
    plans = [plan for each in enemies(table, model) for plan in legal_plans(table, model, each)]
    plan = best(plans) if plans else None
    order = Attack(model.id, plan.target.id, plan.means.id) if plan else None
    return order if order and not objection(table, order) else None


def _take_heart(table: Table, model: Model) -> Recover | None:
    order = Recover(model.id, Condition.TERRIFIED)
    return order if order in choices(table, model, Recover) else None
