"""Against an Adversary: all go for it together, and leave its Minions until they are in the way."""

from game.bots.greedy.blows import close_with, engage, strike, strike_well
from game.bots.greedy.danger import enemies, fighters, in_peril, run_away, threats
from game.bots.greedy.escort import hold_off, is_rearguard
from game.bots.greedy.leaving import flee, is_beaten
from game.bots.greedy.ploys import best_ploy
from game.bots.greedy.reckoning import bite, is_likely_fatal, moves_for
from game.bots.greedy.treading import has_free_move
from game.bots.greedy.weapons import best_weapon, make_ready
from game.model.commands import Attack, Move, Order, Recover
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Condition, Role, Tactic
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
        _death_blow(table, model, quarry)
        or best_ploy(table, model, quarry)
        or strike_well(table, model, quarry)
        or make_ready(table, model)
        or (engage(table, model, quarry) if free and not _is_early(table, model, quarry) else None)
        or _any_blow(table, model)
        or _take_heart(table, model)
        or best_ploy(table, model, quarry, idle=True)
    )


def _death_blow(table: Table, model: Model, quarry: Model) -> Attack | None:
    """No ploy is worth as much as the end of the fight."""
    blow = bite(table, model, best_weapon(table, model).strike, quarry)
    return strike(table, model, quarry) if is_likely_fatal(blow, quarry) else None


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
    """With the Action done, archers, the badly hurt and the wary give ground; the rest close up."""
    if Condition.BLEEDING in model.conditions:
        return None
    shy = best_weapon(table, model).strike.shooting or _is_wary(table, model)
    if in_peril(table, model) or (shy and threats(table, model)):
        return run_away(table, model)
    return None if shy or _is_early(table, model, quarry) else close_with(table, model, quarry)


def _is_wary(table: Table, model: Model) -> bool:
    """W5: a Measured crew can spare no leader, so they come within reach only to strike."""
    return table.crews[model.side].tactic is Tactic.MEASURED and model.role is not Role.ESCORT


def _any_blow(table: Table, model: Model) -> Attack | None:
    """At whatever is in reach, with whatever is in hand."""
    plans = [plan for each in enemies(table, model) for plan in legal_plans(table, model, each)]
    plan = best(plans) if plans else None
    order = Attack(model.id, plan.target.id, plan.means.id) if plan else None
    return order if order and not objection(table, order) else None


def _take_heart(table: Table, model: Model) -> Recover | None:
    order = Recover(model.id, Condition.TERRIFIED)
    return order if order in choices(table, model, Recover) else None
