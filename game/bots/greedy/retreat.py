"""Decides when a crew should give up, and gets its Models off the table."""

from math import dist

from game.bots.greedy.estimates import (
    best_weapon_wounds,
    is_likely_fatal,
    ticks_left,
)
from game.bots.greedy.threats import enemies, fighters, harm_per_tick, run_away, threats
from game.bots.movement import safe_move_towards
from game.geometry import Circle
from game.model.commands import Defend, Flee, Move, Order, Retreat
from game.model.events import Retreated
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Role, Tactic
from game.rules.preview.moves import ends_game
from game.rules.queries.crews import leaders, withdrawal_reached
from game.rules.queries.deployment import EXIT_REACH, nearest_exit
from game.rules.queries.offers import cannot_move, choices, has_free_move
from game.rules.queries.sides import distance
from game.rules.queries.standings import goal_of, winners
from game.rules.queries.stats import melee_reach, speed

_ATTENTION = 0.5
"""The share of its Ticks that an enemy spends on Attacks."""
_CARCASSES_A_TICK = 0.07
"""What each hunter brings in."""
_TOO_SOON = 0.8
"""A crew that would last for more than this share of the time left sees the Hunt out."""
_OUTMATCHED = 0.55
"""The odds at which it leaves before its tactic's count is reached."""


def mule_load_at_risk(table: Table, mule: Model) -> bool:
    """Whether each Tick risks more of the pack animal's load than its work is worth."""
    if not mule.load:
        return False
    crew, prices = fighters(table, mule), table.scenario.prices
    risk = _incoming_wounds(table, mule) / (len(crew) + 1) / mule.wounds_left
    work = len(crew) * _CARCASSES_A_TICK * (prices.secured - prices.carried)
    return risk * mule.load * prices.secured > work


def is_outmatched(table: Table, model: Model) -> bool:
    """Whether a crew's enemies would kill it before nightfall, and before it killed them.

    Foes Prowl, so this ignores where they are, and a Model that is leaving never turns back.
    """
    crew, against = fighters(table, model), enemies(table, model)
    if not crew or not against:
        return False
    lasts = sum(each.wounds_left for each in crew) / max(_incoming_wounds(table, crew[-1]), 0.01)
    if lasts > _TOO_SOON * ticks_left(table):
        return False
    toughest = max(against, key=lambda each: each.wounds_left)
    dealt = lasts * sum(harm_per_tick(table, each, toughest) for each in crew)
    odds = dealt / sum(each.wounds_left for each in against)
    return odds < (1 if withdrawal_reached(table, model.side) else _OUTMATCHED)


def _incoming_wounds(table: Table, model: Model) -> float:
    """Returns the Wounds a Tick that a Model would lose if all its enemies picked on it."""
    return _ATTENTION * sum(harm_per_tick(table, each, model) for each in enemies(table, model))


_HOPELESS = {Tactic.MEASURED: 0.3, Tactic.AMBITIOUS: 0.1}
"""The odds at which a crew that has lost a Model gives up, whatever its tactic's count says."""


def is_beaten(table: Table, model: Model, quarry: Model) -> bool:
    """Whether to withdraw (W5): on the signal if the tactic binds, or else by losses and odds."""
    crew = table.crews[model.side]
    if goal_of(table.scenario).has_tactic:
        return crew.withdrawing or _signal_is_coming(table, model, quarry)
    if withdrawal_reached(table, crew.id):
        return battle_odds(table, model, quarry) < 1
    has_dead = any(not each.alive for each in table.members(crew.id))
    return has_dead and battle_odds(table, model, quarry) < _HOPELESS.get(crew.tactic, 0)


def _signal_is_coming(table: Table, model: Model, quarry: Model) -> bool:
    """W7: whether this Tick's Wounds will sound withdrawal, likely before the fight ends."""
    then = table
    for each in table.standing:
        if each.held_wounds:
            held = sum(hurt.wounds for hurt in each.held_wounds)
            then = then.with_model(each.id, lost=each.lost + held)
    if then is table or not withdrawal_reached(then, model.side):
        return False
    due = (each for each in fighters(table, model) if each.due <= table.clock.now)
    blows = sum(best_weapon_wounds(table, each, quarry) for each in due)
    return not is_likely_fatal(blows, then.models[quarry.id])


def battle_odds(table: Table, model: Model, quarry: Model) -> float:
    """How long the crew would last, over how long its quarry would."""
    ours = fighters(table, model)
    dealt = sum(harm_per_tick(table, each, quarry) for each in ours)
    taken = sum(harm_per_tick(table, each, model) for each in enemies(table, model))
    left = sum(each.wounds_left for each in ours)
    return left * dealt / max(taken * quarry.wounds_left, 0.01)


def flee(table: Table, model: Model) -> Order | None:
    """Flee or a Move to an Exit. It pays for a second Move only if an Attack is imminent."""
    if way_out := choices(table, model, Flee):
        return way_out[0]
    hurried = [each for each in threats(table, model) if each.due <= model.due + 1]
    if cannot_move(table, model) or not (hurried or has_free_move(table, model)):
        return None
    exit_point = Circle(nearest_exit(table.terrain, model.at), 0)
    way = safe_move_towards(table, model, exit_point, speed(table, model), EXIT_REACH)
    if way and not any(_passes(way, each) for each in hurried):
        return way
    return run_away(table, model) or way


def _passes(move: Move, enemy: Model) -> bool:
    """Whether a Move takes its Model past an enemy, rather than away."""
    start, end = move.path[0], move.path[-1]
    return dist(end, enemy.at) - dist(start, enemy.at) < dist(start, end) / 2


def should_retreat(table: Table, model: Model) -> bool:
    """Whether to leave a Hunt: once outmatched, or if that would end it with a win.

    W5: a crew in a Blaze of Glory always stays to the end.
    """
    if table.crews[model.side].tactic is Tactic.BLAZE_OF_GLORY:
        return False
    if is_outmatched(table, model):
        return True
    if len(table.crews) == 1 or not ends_game(table, Retreat(model.id)):
        return False
    return winners(Retreated(model.id).apply(table)) == [model.side]


def retreat(table: Table, model: Model) -> Order | None:
    """Returns Retreat, or a Move to the nearest edge that the Model has a way to."""
    if way_out := choices(table, model, Retreat):
        return way_out[0]
    if not has_free_move(table, model):
        return None
    (x, y), width, height = model.at, table.terrain.width, table.terrain.height
    edges = sorted([(x, (0, y)), (y, (x, 0)), (width - x, (width, y)), (height - y, (x, height))])
    ways = (safe_move_towards(table, model, Circle(at, 0), speed(table, model)) for _, at in edges)
    return next(filter(None, ways), None)


def is_rearguard(table: Table, model: Model) -> bool:
    """Whether an escort stays in a withdrawal: until the leaders, who alone count, exit (W5)."""
    if model.role is not Role.ESCORT:
        return False
    return any(each.on_table and threats(table, each) for each in leaders(table, model.side))


def hold_off(table: Table, model: Model, quarry: Model) -> Order | None:
    """Keeps an escort within its quarry's reach, so that the quarry stands and fights."""
    reach, pace = melee_reach(table, quarry), speed(table, model)
    apart = has_free_move(table, model) and distance(table, model, quarry) > reach
    move = safe_move_towards(table, model, quarry.base, pace, reach) if apart else None
    return move or next(iter(choices(table, model, Defend)), None)
