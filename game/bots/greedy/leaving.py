"""Know when to give up, and get out alive."""

from game.bots.greedy.danger import enemies, fighters, harm_per_tick, threats
from game.bots.greedy.treading import has_free_move, make_for
from game.geometry import Circle
from game.model.commands import Flee, Order, Retreat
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
        return crew.withdrawing
    if has_bled_enough(table, crew.id):
        return _odds(table, model, quarry) < 1
    bereaved = any(not each.alive for each in table.members(crew.id))
    return bereaved and _odds(table, model, quarry) < _HOPELESS.get(crew.tactic, 0)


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
    hurried = any(each.due <= model.due + 1 for each in threats(table, model))
    if cannot_move(table, model) or not (hurried or has_free_move(table, model)):
        return None
    door = Circle(nearest_exit(table.terrain, model.at), 0)
    return make_for(table, model, door, speed(table, model), EXIT_REACH)


def should_retreat(table: Table, model: Model) -> bool:
    """From a Hunt: once its tactic has had blood enough, or if that would end it with a win."""
    if has_bled_enough(table, model.side) and enemies(table, model):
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
