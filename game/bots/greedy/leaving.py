"""Know when to give up, and get out alive."""

from math import dist

from game.bots.greedy.danger import enemies, fighters, harm_per_tick, run_away, threats
from game.bots.greedy.reckoning import bite, is_likely_fatal
from game.bots.greedy.stakes import is_outmatched
from game.bots.greedy.treading import has_free_move, make_for
from game.bots.greedy.weapons import best_weapon
from game.geometry import Circle
from game.model.commands import Flee, Move, Order, Retreat
from game.model.events import Retreated
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Tactic
from game.rules.actions.moving import cannot_move
from game.rules.actions.offers import choices
from game.rules.hooks import table_rules
from game.rules.previews import ends_game
from game.rules.scenarios.exits import EXIT_REACH, nearest_exit
from game.rules.scenarios.guardian import Guardian, has_bled_enough
from game.rules.standings import winners
from game.rules.stats import speed

_HOPELESS = {Tactic.MEASURED: 0.3, Tactic.AMBITIOUS: 0.1}
"""The odds at which a crew that has buried somebody gives up, whatever its tactic's count says."""


def is_beaten(table: Table, model: Model, quarry: Model) -> bool:
    """W5. Against the Guardian it waits for the signal; elsewhere it weighs blood against odds."""
    crew = table.crews[model.side]
    if any(isinstance(rule, Guardian) for rule in table_rules(table)):
        return crew.withdrawing or _signal_is_coming(table, model, quarry)
    if has_bled_enough(table, crew.id):
        return _odds(table, model, quarry) < 1
    bereaved = any(not each.alive for each in table.members(crew.id))
    return bereaved and _odds(table, model, quarry) < _HOPELESS.get(crew.tactic, 0)


def _signal_is_coming(table: Table, model: Model, quarry: Model) -> bool:
    """W7: the Wounds of this Tick will sound it, and its blows are not likely to end the fight."""
    then = table
    for each in table.standing:
        if each.held_wounds:
            held = sum(hurt.wounds for hurt in each.held_wounds)
            then = then.with_model(each.id, lost=each.lost + held)
    if then is table or not has_bled_enough(then, model.side):
        return False
    due = (each for each in fighters(table, model) if each.due <= table.clock.now)
    blows = sum(bite(table, each, best_weapon(table, each).strike, quarry) for each in due)
    return not is_likely_fatal(blows, then.models[quarry.id])


def _odds(table: Table, model: Model, quarry: Model) -> float:
    """How long the crew would last, over how long its quarry would."""
    ours = fighters(table, model)
    dealt = sum(harm_per_tick(table, each, quarry) for each in ours)
    taken = sum(harm_per_tick(table, each, model) for each in enemies(table, model))
    left = sum(each.wounds_left for each in ours)
    return left * dealt / max(taken * quarry.wounds_left, 0.01)


def flee(table: Table, model: Model) -> Order | None:
    """At a walk, which is quickest; but it pays for a second Move if a blow is about to fall."""
    if way_out := choices(table, model, Flee):
        return way_out[0]
    hurried = [each for each in threats(table, model) if each.due <= model.due + 1]
    if cannot_move(table, model) or not (hurried or has_free_move(table, model)):
        return None
    door = Circle(nearest_exit(table.terrain, model.at), 0)
    way = make_for(table, model, door, speed(table, model), EXIT_REACH)
    if way and not any(_passes(way, each) for each in hurried):
        return way
    return run_away(table, model) or way


def _passes(move: Move, enemy: Model) -> bool:
    """It takes its Model past an enemy, rather than away."""
    start, end = move.path[0], move.path[-1]
    return dist(end, enemy.at) - dist(start, enemy.at) < dist(start, end) / 2


def should_retreat(table: Table, model: Model) -> bool:
    """From a Hunt: once outmatched, or if that would end it with a win.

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
    """By the nearest edge that it has a way to."""
    if way_out := choices(table, model, Retreat):
        return way_out[0]
    if not has_free_move(table, model):
        return None
    (x, y), width, height = model.at, table.terrain.width, table.terrain.height
    edges = sorted([(x, (0, y)), (y, (x, 0)), (width - x, (width, y)), (height - y, (x, height))])
    ways = (make_for(table, model, Circle(at, 0), speed(table, model)) for _, at in edges)
    return next(filter(None, ways), None)
