"""Know what can hurt you, see to your hurts, and know when to run."""

from game.bots.footwork import away_from
from game.bots.greedy.cover import take_cover
from game.bots.greedy.reckoning import bite, swing_ticks, ticks_left
from game.bots.greedy.treading import hazards
from game.bots.greedy.weapons import best_weapon
from game.geometry import Circle
from game.model.commands import Defend, Hide, Move, Order, Recover
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Condition, Role
from game.rules.actions.offers import choices
from game.rules.sides import distance, hostiles
from game.rules.stats import melee_reach, speed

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
_WHISKER = 0.01


def enemies(table: Table, model: Model) -> list[Model]:
    """Foes, and the fighters of any crew that it is at blows with. Others' feuds are their own."""
    if not model.is_crew:
        return [each for each in hostiles(table, model) if each.is_foe or _fights(each)]
    crew = table.crews[model.side]
    feuds = [*crew.fights, *(each.id for each in table.crews.values() if crew.id in each.fights)]
    return [m for m in table.standing if m.is_foe or (m.side in feuds and _fights(m))]


def fighters(table: Table, model: Model) -> list[Model]:
    """Those of its crew who can Attack, itself too."""
    return [each for each in table.standing if each.side == model.side and _fights(each)]


def _fights(model: Model) -> bool:
    return model.is_character or model.role is Role.BEAST


def threats(table: Table, model: Model) -> list[Model]:
    """The enemies that could move and strike it in one Turn."""
    return [each for each in enemies(table, model) if distance(model, each) <= _lunge(table, each)]


def _lunge(table: Table, enemy: Model) -> float:
    return speed(table, enemy) + melee_reach(table, enemy)


def harm_per_tick(table: Table, attacker: Model, target: Model) -> float:
    strike = best_weapon(table, attacker).strike
    return bite(table, attacker, strike, target) / swing_ticks(strike)


def fight_ticks(table: Table, model: Model, enemy: Model) -> float:
    """How long its crew needs to kill an enemy, or the rest of the game if that is shorter."""
    onslaught = sum(harm_per_tick(table, each, enemy) for each in fighters(table, model))
    return min(ticks_left(table), enemy.wounds_left / onslaught) if onslaught else ticks_left(table)


def in_peril(table: Table, model: Model) -> bool:
    return would_fell(table, threats(table, model), model)


def berths(table: Table, model: Model) -> list[Circle]:
    """The ground that it would only have to run from, if it set foot there."""
    return [
        Circle(each.at, each.radius + min(_lunge(table, each) + _WHISKER, distance(model, each)))
        for each in enemies(table, model)
        if distance(model, each) > _lunge(table, each) and would_fell(table, [each], model)
    ]


def would_fell(table: Table, attackers: list[Model], model: Model) -> bool:
    blows = (bite(table, each, best_weapon(table, each).strike, model) for each in attackers)
    return _MARGIN * sum(blows) >= model.wounds_left


def run_away(table: Table, model: Model, inches: float | None = None) -> Move | None:
    """By a Move, unless it has some other number of inches. Into Cover, if a blow must fall."""
    inches, near = speed(table, model) if inches is None else inches, threats(table, model)
    for each in near if _fights(model) else ():  # A Mule does better to be the furthest off.
        caught = each.due <= model.due + 1 and distance(model, each) + inches <= _lunge(table, each)
        if caught and (shelter := take_cover(table, model, each, inches)):
            return shelter
    return away_from(table, model, near, inches, hazards(table, model))


def lie_low(table: Table, model: Model) -> Order | None:
    """With an enemy at hand and no better use for its Action. Only Foes are fooled by Hiding."""
    near = threats(table, model)
    if not near:
        return None
    fooled = all(each.is_foe and each.due <= table.round_end for each in near)
    ways = [*(choices(table, model, Hide) if fooled else ()), *choices(table, model, Defend)]
    return ways[0] if ways else None


def first_aid(table: Table, model: Model) -> Order | None:
    """Recover from the worst, unless the Hunt will be over before that pays."""
    if not model.conditions or ticks_left(table) <= 1:
        return None
    cures = choices(table, model, Recover)
    wanted = (Recover(model.id, condition) for condition in _URGENT)
    return next((cure for cure in wanted if cure in cures), None)
