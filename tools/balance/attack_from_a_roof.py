"""A bot that tries to win without being attacked: it stands on a roof, and attacks from there.

Its Cazador is given the roof for nothing, by a referee's ruling before its first Turn, and climbs
back if it is knocked off. All the others Flee at once, so that nobody draws a blow.
"""

from math import dist, tau
from random import Random
from typing import NamedTuple

from game.bots import greedy
from game.bots.greedy.attacks import best_attack, can_strike
from game.bots.greedy.estimates import ready_weapon
from game.bots.greedy.retreat import flee
from game.bots.greedy.threats import urgent_recovery
from game.bots.movement import straight_moves, towards
from game.geometry import Circle, Kind, Piece, Terrain, ahead
from game.model.commands import Command, EndTurn, MoveModel, Order
from game.model.decisions import Decision, TakeTurn
from game.model.model_state import STANDARD_HEIGHT, Model
from game.model.profiles import Profile
from game.model.table_state import Table
from game.model.terms import Role
from game.rules.preview.moves import after_moving
from game.rules.queries.offers import cannot_move, has_free_move
from game.rules.queries.rulings import ruling_objection
from game.rules.queries.sides import distance
from game.rules.queries.stats import speed

_SIDE = 36
_CENTRE = 18, 27
_SOLID = Kind.BLOCKING, Kind.IMPASSABLE
_DIRECTIONS = 12

_WHIP_DROP = 1.9
"""How far above a Foe's head a Whip still reaches it."""


class Roof(NamedTuple):
    """A round solid, and the weapon that is used from it."""

    name: str
    weapon: str
    radius: float
    height: float | None
    """With none, it is as tall as the Whip allows."""


ROOFS = Roof("Barn", "whip", 3, 3), Roof("Post", "whip", 0.6, None), Roof("Pillar", "bow", 0.6, 6)
"""Any Adversary can climb onto the first. The others have room for nobody but the Cazador."""


def table_with(roof: Roof, foe: Profile) -> Terrain:
    height = roof.height or (foe.height or STANDARD_HEIGHT) + _WHIP_DROP
    piece = Piece(roof.name, _SOLID, Circle(_CENTRE, roof.radius), height=height)
    return Terrain(_SIDE, _SIDE, (piece,))


def decide(table: Table, decision: Decision, rng: Random) -> Command:
    if not isinstance(decision, TakeTurn):
        return greedy.decide(table, decision, rng)
    cazador = next((each for each in table.standing if each.role is Role.CAZADOR), None)
    if (
        cazador
        and not table.rulings
        and not ruling_objection(table, MoveModel(cazador.id, _CENTRE))
    ):
        return MoveModel(cazador.id, _CENTRE)
    model = table.models[decision.models[0]]
    order = urgent_recovery(table, model) or (
        _cazador_order(table, model) if model is cazador else flee(table, model)
    )
    return order or EndTurn(model.id)


def _cazador_order(table: Table, model: Model) -> Order | None:
    foes = [each for each in table.standing if each.is_foe]
    foes.sort(key=lambda each: (each.role is not Role.ADVERSARY, distance(table, model, each)))
    attacks = (best_attack(table, model, each) for each in foes)
    action = next(filter(None, attacks), None) or ready_weapon(table, model)
    if action or not foes or cannot_move(table, model) or not has_free_move(table, model):
        return action
    roof = table.terrain.pieces[0].shape
    assert isinstance(roof, Circle)
    if not table.elevation(model):
        return towards(table, model, Circle(_CENTRE, 0), speed(table, model))
    rim = (ahead(_CENTRE, tau * n / _DIRECTIONS, roof.radius - 0.05) for n in range(_DIRECTIONS))
    spots = sorted((_CENTRE, *rim), key=lambda at: -dist(at, foes[0].at))
    for move in straight_moves(table, model, iter(spots)):
        there = after_moving(table, model, move.path[-1])
        if any(can_strike(*there, foe) for foe in foes):
            return move
    return None
