"""A bot that tries to win without being attacked: it strikes, and steps out of reach.

Its Cazador waits where the Foe needs both its Moves to come close, and so cannot attack. All the
others Flee at once, so that nobody draws a blow.
"""

from math import dist, tau
from random import Random

from game.bots import greedy
from game.bots.foe_estimate import HostileState, estimate_turn, foe_plays
from game.bots.greedy.attacks import best_attack, close_with
from game.bots.greedy.estimates import best_weapon
from game.bots.greedy.retreat import flee
from game.bots.greedy.threats import urgent_recovery
from game.bots.movement import move_along
from game.geometry import Circle, Point, ahead, bearing, gap
from game.model.commands import Command, EndTurn, Move, Order
from game.model.decisions import Decision, TakeTurn
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import ACTION_PILE, Role, Tree
from game.rules.queries.adversaries import next_action_cards
from game.rules.queries.attack_plan import attack_ticks
from game.rules.queries.offers import cannot_move, has_free_move, turn_of
from game.rules.queries.paths import mover
from game.rules.queries.sides import distance, nearest
from game.rules.queries.stats import speed

_DIRECTIONS = 16
_SPEED_SHARES = 0.99, 0.85, 0.7, 0.55, 0.4, 0.2
_ACCEPTED_RISK = 0.3
"""The chance of being attacked that the bot accepts, to stand where the Foe will come in reach."""
_RISK_LIMIT = 0.45
"""The chance of being attacked at which the bot gives up its Attack for a second Move."""
_LURE_RANGE = 9.9
"""A Foe comes for nobody who is further off (F3)."""


def decide(table: Table, decision: Decision, rng: Random) -> Command:
    if not isinstance(decision, TakeTurn):
        return greedy.decide(table, decision, rng)
    model = table.models[decision.models[0]]
    order = urgent_recovery(table, model) or (
        _cazador_order(table, model) if model.role is Role.CAZADOR else flee(table, model)
    )
    return order or EndTurn(model.id)


def _cazador_order(table: Table, model: Model) -> Order | None:
    foes = [each for each in table.standing if each.is_foe]
    quarry = nearest(table, model, [each for each in foes if each.role is Role.ADVERSARY])
    turn, target = turn_of(table, model), nearest(table, model, foes)
    attack = best_attack(table, model, target) if target else None
    if not quarry or cannot_move(table, model):
        return attack
    ticks = 0 if turn.acted else attack_ticks(best_weapon(table, model).strike)
    due = [each for each in foes if each.due <= model.due + ticks]
    if not due:
        return attack or (close_with(table, model, quarry) if has_free_move(table, model) else None)
    search = _PlaceSearch(table, model, quarry, due, model.due + ticks)
    step = search.best_move()
    if turn.moved:
        cornered = search.risk(model.at) > _RISK_LIMIT
        return step if cornered and step and search.risk(step.path[-1]) < _ACCEPTED_RISK else attack
    if attack and (search.risk(step.path[-1] if step else model.at) < _RISK_LIMIT or not step):
        return attack
    if not step and distance(table, model, quarry) > search.lure:
        return close_with(table, model, quarry)
    return step


class _PlaceSearch:
    """Finds the safest place from which the quarry would walk into the Cazador's reach."""

    def __init__(
        self, table: Table, model: Model, quarry: Model, foes: list[Model], until: int
    ) -> None:
        self._table, self._model, self._quarry = table, model, quarry
        self._own = HostileState.of(table, model)
        self.lure = min(2 * speed(table, quarry) + self._own.melee_reach, _LURE_RANGE)
        self._plays = []
        for foe in foes:
            plays = foe_plays(table, foe, next_action_cards(foe))
            if foe.next_card and foe.due < until and plays[0].tree is not Tree.AGGRESSIVE:
                plays += foe_plays(table, foe, ACTION_PILE)  # It may Hold, and play another.
            self._plays += [(foe, each) for each in plays]

    def risk(self, at: Point) -> float:
        there = [self._own._replace(at=at)]
        return sum(p.chance for foe, p in self._plays if estimate_turn(foe, p, there).attacks)

    def best_move(self) -> Move | None:
        model, pace = self._model, speed(self._table, self._model)
        moving, away = mover(self._table, model), bearing(self._quarry.at, model.at)
        spots = (
            ahead(model.at, away + tau * n / _DIRECTIONS, pace * share)
            for share in _SPEED_SHARES
            for n in range(_DIRECTIONS)
        )
        staying = self._cost(model.at)
        for cost, at in sorted((self._cost(at), at) for at in spots if moving.fits(at)):
            if cost >= staying:
                break
            if route := moving.route(model.at, at, pace):
                return move_along(model, route.path)
        return None

    def _cost(self, at: Point) -> float:
        table, base = self._table, Circle(at, self._model.radius)
        beyond = gap(base, self._quarry.base) - self.lure
        too_far = _ACCEPTED_RISK + 0.01 * beyond if beyond > 0 else 0
        cramped = 0.002 * dist(at, table.middle) + 0.01 * len(table.ground.pieces_near(base, 1.5))
        return self.risk(at) + too_far + cramped
