"""A bot that tries to win without being attacked: it stands on a roof, and shoots.

Its Cazador is given the roof for nothing, by a referee's ruling before its first Turn, and climbs
back if it is knocked off. All the others Flee at once, so that nobody draws a blow.
"""

from math import dist, tau
from random import Random

from game.bots import greedy
from game.bots.greedy.attacks import best_attack
from game.bots.greedy.estimates import ready_weapon
from game.bots.greedy.retreat import flee
from game.bots.greedy.threats import urgent_recovery
from game.bots.movement import straight_moves, towards
from game.geometry import Circle, Kind, Piece, Terrain, ahead
from game.model.commands import Command, EndTurn, MoveModel, Order
from game.model.decisions import Decision, TakeTurn
from game.model.model_state import Model
from game.model.table import Table
from game.model.terms import Role
from game.rules.preview.moves import after_moving
from game.rules.queries.attack_plan import legal_means
from game.rules.queries.offers import cannot_move, has_free_move, ruling_objection
from game.rules.queries.sides import distance
from game.rules.queries.stats import speed

_SIDE = 36
_CENTRE = 18, 27
_SOLID = Kind.BLOCKING, Kind.IMPASSABLE
_DIRECTIONS = 12

ROOFS = (
    Piece("Barn", _SOLID, Circle(_CENTRE, 3), height=3),
    Piece("Pillar", _SOLID, Circle(_CENTRE, 0.6), height=6),
)
"""One that any Adversary can climb onto, and one with room for nobody but the archer."""


def table_with(roof: Piece) -> Terrain:
    return Terrain(_SIDE, _SIDE, (roof,))


def decide(table: Table, decision: Decision, rng: Random) -> Command:
    if not isinstance(decision, TakeTurn):
        return greedy.decide(table, decision, rng)
    archer = next((each for each in table.standing if each.role is Role.CAZADOR), None)
    if archer and not table.rulings and not ruling_objection(table, MoveModel(archer.id, _CENTRE)):
        return MoveModel(archer.id, _CENTRE)
    model = table.models[decision.models[0]]
    order = urgent_recovery(table, model) or (
        _archer_order(table, model) if model is archer else flee(table, model)
    )
    return order or EndTurn(model.id)


def _archer_order(table: Table, model: Model) -> Order | None:
    foes = [each for each in table.standing if each.is_foe]
    foes.sort(key=lambda each: (each.role is not Role.ADVERSARY, distance(table, model, each)))
    shots = (best_attack(table, model, each) for each in foes)
    action = next(filter(None, shots), None) or ready_weapon(table, model)
    if action or cannot_move(table, model) or not has_free_move(table, model):
        return action
    roof = table.terrain.pieces[0].shape
    assert isinstance(roof, Circle)
    if not table.elevation(model):
        return towards(table, model, Circle(_CENTRE, 0), speed(table, model))
    rim = (ahead(_CENTRE, tau * n / _DIRECTIONS, roof.radius - 0.05) for n in range(_DIRECTIONS))
    spots = sorted((_CENTRE, *rim), key=lambda at: -dist(at, foes[0].at))
    for move in straight_moves(table, model, iter(spots)):
        there = after_moving(table, model, move.path[-1])
        if any(means.strike.shooting for foe in foes for means in legal_means(*there, foe)):
            return move
    return None
