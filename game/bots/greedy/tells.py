"""Answers an Adversary's face-up card (V9): steps away from it, Parries or Defends."""

from game.bots.greedy.attacks import best_attack
from game.bots.greedy.estimates import best_weapon, expected_wounds
from game.bots.greedy.threats import harm_per_tick
from game.bots.movement import away_from, hazards
from game.model.checks import Roll
from game.model.commands import Defend, Move, Order, Parry
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Condition
from game.rules.preview.foe_intent import FoePrediction, predict_foe
from game.rules.preview.moves import standing_at
from game.rules.queries.adversaries import card_in_play
from game.rules.queries.attack_plan import ATTACK_TICKS, AttackPlan, reach
from game.rules.queries.odds import pass_chance
from game.rules.queries.offers import check_for, has_free_move, objection, ticks_for, turn_of
from game.rules.queries.sides import distance
from game.rules.queries.stats import melee_reach, speed

_LIKELY = 0.5
_DEADLY = 0.15
"""The chance of death at which a Model gives up its Action to Defend."""


def tell_answer(table: Table, model: Model) -> tuple[Order, Model] | None:
    """Returns an answer to a card that would strike a Model before its next Turn, and the Foe."""
    acted = turn_of(table, model).acted
    if acted and not has_free_move(table, model):
        return None
    until = model.due + (0 if acted else ATTACK_TICKS)
    foes = (each for each in table.standing if each.next_card and each.due <= until)
    foe = next((each for each in foes if _could_reach(table, each, model)), None)
    band = predict_foe(table, foe) if foe else []
    plans = [each.plans[model.id] for each in band if each.attacks.get(model.id, 0) >= _LIKELY]
    if not plans:
        return None
    plan = max(plans, key=lambda each: each.mean_wounds)
    foe = table.models[plan.attacker.id]
    if step := _step_away(table, model, foe, band):
        return (None if acted else best_attack(table, model, foe)) or step, foe
    guard = None if acted else _parry(table, model, foe, plan) or _defend(table, model, foe, plan)
    return (guard, foe) if guard else None


def _could_reach(table: Table, foe: Model, model: Model) -> bool:
    assert foe.next_card
    _, strike = card_in_play(table, foe, foe.next_card)
    longest = speed(table, foe) + strike.speed + reach(table, foe, strike)
    return distance(table, model, foe) <= longest


def _step_away(table: Table, model: Model, foe: Model, band: list[FoePrediction]) -> Move | None:
    """Returns a free Move that escapes the card, unless it only passes the blow to a Friend."""
    if not has_free_move(table, model) or Condition.BLEEDING in model.conditions:
        return None
    step = away_from(table, model, [foe], speed(table, model), hazards(table, model))
    if not step:
        return None
    after = predict_foe(standing_at(table, model, step.path[-1])[0], foe)
    escapes = not any(model.id in each.attacks for each in after)
    return step if escapes and _deaths_and_blows(after) < _deaths_and_blows(band) else None


def _deaths_and_blows(band: list[FoePrediction]) -> tuple[int, float]:
    """Returns the Models that a card may well kill, and the Attacks that it makes."""
    deaths = sum(plan.kill_chance >= _DEADLY for each in band for plan in each.plans.values())
    return deaths, round(sum(sum(each.attacks.values()) for each in band), 6)


def _parry(table: Table, model: Model, foe: Model, plan: AttackPlan) -> Parry | None:
    """Returns a Parry, if the hit that it cancels and the counter-blow repay its Ticks."""
    order = Parry(model.id, foe.id)
    if plan.means.strike.shooting or objection(table, order):
        return None
    wounds, check = plan.mean_wounds, check_for(table, order)
    weapon = best_weapon(table, model).strike
    if not weapon.shooting and distance(table, model, plan.attacker) <= melee_reach(table, model):
        wounds += plan.hit_chance * expected_wounds(table, model, weapon, foe, Roll.ADVANTAGE)
    forgone = harm_per_tick(table, model, foe) * ticks_for(table, order)
    return order if check and pass_chance(check) * wounds > forgone else None


def _defend(table: Table, model: Model, foe: Model, plan: AttackPlan) -> Defend | None:
    order = Defend(model.id)
    if plan.kill_chance < _DEADLY or objection(table, order):
        return None
    return order if foe.due <= model.due + ticks_for(table, order) else None
