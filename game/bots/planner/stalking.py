"""The planner's Turns among wary herds that it does not search: stalking, hauling and ferrying.

They pay off several Turns later. An evaluation sees only the next job, and would chase the herds.
"""

from math import dist

from msgspec.structs import replace

from game.bots.greedy.carcass_hauling import is_ferrying
from game.bots.greedy.estimates import moves_for, ticks_left
from game.bots.greedy.job_ranking import is_hunting, ranked_jobs
from game.bots.greedy.retreat import mule_load_at_risk, should_retreat
from game.bots.greedy.threats import danger_zones_of, threats
from game.bots.greedy.turn import stalk_of
from game.bots.movement import safe_move_towards
from game.bots.planner.advice import Advice, Motive, explain_unsearched
from game.model.commands import Drop, EndTurn, Move, Order, Recover
from game.model.model_state import Model
from game.model.table_state import Table, Token
from game.model.terms import Role
from game.rules.queries.carcasses import depots
from game.rules.queries.offers import cannot_move, has_free_move, turn_of
from game.rules.queries.stats import speed

_ROUGH_GOING = 1.2
"""What a walk to camp costs for each inch of the straight line."""
_SPARE_TICKS = 2
"""A hunter with no more Ticks than this to spare has no time for another Action."""


def stalking_advice(table: Table, model: Model, greedy_order: Order) -> Advice | None:
    """Returns the greedy bot's order with its reason, unless the Turn is one to search.

    It searches for a better Attack on an enemy, and where rivals may take a carcass first.
    """
    if not is_hunting(table, model):
        return None
    if not isinstance(greedy_order, Recover) and (order := _last_haul(table, model)):
        return replace(explain_unsearched(table, order), motive=Motive.NIGHTFALL, whom=None)
    if model.role is Role.PACK_ANIMAL:
        return _pack_animal_advice(table, model, greedy_order)
    if should_retreat(table, model):
        return None
    advice, stalk = explain_unsearched(table, greedy_order), stalk_of(table, model)
    if stalk and stalk.order == greedy_order:
        motive = Motive.STRIKE if advice.motive is Motive.STRIKE else Motive.STALK
        return replace(advice, motive=motive, whom=stalk.prey.id, stalk=stalk)
    job = next(iter(ranked_jobs(table, model)), None)
    attacks_enemy = advice.motive is Motive.STRIKE and isinstance(job, Model) and not job.is_animal
    if attacks_enemy or len(table.crews) > 1:
        return None
    return _explain_work(advice, model, job)


def _last_haul(table: Table, model: Model) -> Order | None:
    """Returns the next step to camp, if there is just time to bank a load by nightfall (H22)."""
    prices = table.scenario.prices
    camp = next((each for each in depots(table, model) if not each.bearer), None)
    if not model.load or not camp or prices.on_pack_animal >= prices.secured:
        return None
    turn, pace, walk = turn_of(table, model), speed(table, model), camp.walk_from(model.base)
    later = ticks_left(table) - (model.due - table.clock.now)
    # One Move in each Turn, and two in the last.
    moves = has_free_move(table, model) + (later + 1 + turn.acted if later >= 0 else 0)
    spare = 0 if model.role is Role.PACK_ANIMAL else _SPARE_TICKS
    if not moves_for(walk, pace) <= moves <= moves_for(walk * _ROUGH_GOING, pace) + spare + 1:
        return None
    if camp.reaches(model.base):
        return Drop(model.id, model.load, ends_turn=True)
    if cannot_move(table, model) or (not has_free_move(table, model) and ticks_left(table)):
        return None if turn.acted else EndTurn(model.id)
    zones = danger_zones_of(table, model)
    return safe_move_towards(table, model, camp.place, pace, camp.within, zones)


def _explain_work(advice: Advice, model: Model, job: Model | Token | None) -> Advice:
    """Gives a Move or a Drop its motive: the job that it comes nearer to, or else its load."""
    (order,) = advice.commands
    if not isinstance(order, Move | Drop):
        return advice
    if isinstance(order, Move) and job and dist(order.path[-1], job.at) < dist(model.at, job.at):
        if isinstance(job, Token):
            return replace(advice, motive=Motive.FETCH, where=job.at)
        return replace(advice, motive=Motive.STALK, whom=job.id)
    return replace(advice, motive=Motive.DELIVER if model.load else Motive.SHELTER)


def _pack_animal_advice(table: Table, mule: Model, greedy_order: Order) -> Advice | None:
    if not isinstance(greedy_order, Move | Drop | EndTurn):
        return None
    advice = explain_unsearched(table, greedy_order)
    if isinstance(greedy_order, EndTurn):
        return advice
    if isinstance(greedy_order, Drop) or is_ferrying(table, mule):
        return replace(advice, motive=Motive.FERRY)
    flees = mule.load and (threats(table, mule) or mule_load_at_risk(table, mule))
    return replace(advice, motive=Motive.SHELTER if flees else Motive.ESCORT)
