"""Finds the enemies that threaten a Model, and its responses: running, Hiding and Recovering."""

from game.bots.greedy.estimates import best_weapon, best_weapon_wounds, expected_wounds, ticks_left
from game.bots.movement import away_from, hazards, take_cover
from game.geometry import Circle
from game.model.commands import Defend, Hide, Move, Order, Recover
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Condition, Role
from game.rules.queries.attack_plan import attack_ticks
from game.rules.queries.offers import choices
from game.rules.queries.sides import distance, hostiles
from game.rules.queries.stats import melee_reach, speed

_URGENT = (
    Condition.KNOCKED_DOWN,
    Condition.STUNNED,
    Condition.BURNING,
    Condition.BLEEDING,
    Condition.POISONED,
)
"""The Conditions that are worth stopping work for, worst first."""

_MARGIN = 1.5
"""A Model runs when this many average blows would kill it."""
_EPSILON = 0.01


def enemies(table: Table, model: Model) -> list[Model]:
    """Returns the Foes, and the fighters of any crew that the Model's own is fighting."""
    if not model.is_crew:
        return [each for each in hostiles(table, model) if each.is_foe or _fights(each)]
    crew = table.crews[model.side]
    rivals = [*crew.fights, *(each.id for each in table.crews.values() if crew.id in each.fights)]
    return [m for m in table.standing if m.is_foe or (m.side in rivals and _fights(m))]


def fighters(table: Table, model: Model) -> list[Model]:
    """Returns those of a Model's crew who can Attack, itself too."""
    return [each for each in table.standing if each.side == model.side and _fights(each)]


def _fights(model: Model) -> bool:
    return model.is_character or model.role is Role.BEAST


def threats(table: Table, model: Model) -> list[Model]:
    """Returns the enemies that could move and strike a Model in one Turn."""
    return [
        e for e in enemies(table, model) if distance(table, model, e) <= _threat_range(table, e)
    ]


def _threat_range(table: Table, enemy: Model) -> float:
    return speed(table, enemy) + melee_reach(table, enemy)


def harm_per_tick(table: Table, attacker: Model, target: Model) -> float:
    strike = best_weapon(table, attacker).strike
    return expected_wounds(table, attacker, strike, target) / attack_ticks(strike)


def fight_ticks(table: Table, model: Model, enemy: Model) -> float:
    """Returns the Ticks that a crew needs to kill an enemy, or those left if they are fewer."""
    harm = sum(harm_per_tick(table, each, enemy) for each in fighters(table, model))
    return min(ticks_left(table), enemy.wounds_left / harm) if harm else ticks_left(table)


def in_danger(table: Table, model: Model) -> bool:
    return could_kill(table, threats(table, model), model)


def danger_zones_of(table: Table, model: Model) -> list[Circle]:
    """Returns the ground that a Model would only have to run from, if it set foot there."""
    zones = []
    for enemy in enemies(table, model):
        apart, reach = distance(table, model, enemy), _threat_range(table, enemy)
        if apart > reach and could_kill(table, [enemy], model):
            zones.append(Circle(enemy.at, enemy.radius + min(reach + _EPSILON, apart)))
    return zones


def could_kill(table: Table, attackers: list[Model], model: Model) -> bool:
    blows = (best_weapon_wounds(table, each, model) for each in attackers)
    return _MARGIN * sum(blows) >= model.wounds_left


def run_away(table: Table, model: Model, inches: float | None = None) -> Move | None:
    """Returns a Move away from threats, of SPD unless `inches` is given. Into Cover, if caught."""
    inches, near = speed(table, model) if inches is None else inches, threats(table, model)
    for each in near if _fights(model) else ():  # A Mule does better to be the furthest off.
        in_range = distance(table, model, each) + inches <= _threat_range(table, each)
        caught = in_range and each.due <= model.due + 1
        if caught and (shelter := take_cover(table, model, each, inches)):
            return shelter
    return away_from(table, model, near, inches, hazards(table, model))


def hide_or_defend(table: Table, model: Model) -> Order | None:
    """Returns Hide or Defend if an enemy is near. Only Foes are fooled by Hiding."""
    near = threats(table, model)
    if not near:
        return None
    fooled = all(each.is_foe and each.due <= table.round_end for each in near)
    ways = [*(choices(table, model, Hide) if fooled else ()), *choices(table, model, Defend)]
    return ways[0] if ways else None


def urgent_recovery(table: Table, model: Model) -> Order | None:
    """Returns a Recover from the worst Condition, unless the Hunt ends before that pays."""
    if not model.conditions or ticks_left(table) <= 1:
        return None
    cures = choices(table, model, Recover)
    wanted = (Recover(model.id, condition) for condition in _URGENT)
    return next((cure for cure in wanted if cure in cures), None)
