"""The planner's Turns among wary herds that it does not search: stalking, hauling and ferrying.

They pay off several Turns later. An evaluation sees only the next job, and would chase the herds.
"""

from math import dist

from msgspec.structs import replace

from game.bots.greedy.carcass_hauling import is_ferrying
from game.bots.greedy.job_ranking import is_hunting, ranked_jobs
from game.bots.greedy.retreat import mule_load_at_risk, should_retreat
from game.bots.greedy.threats import threats
from game.bots.greedy.turn import stalk_of
from game.bots.planner.advice import Advice, Motive, explain_unsearched
from game.model.commands import Drop, EndTurn, Move, Order
from game.model.model_state import Model
from game.model.table import Table, Token
from game.model.terms import Role


def stalking_advice(table: Table, model: Model, usual: Order) -> Advice | None:
    """Returns the greedy bot's order with its reason, unless the Turn is one to search.

    It searches for a better Attack on an enemy, and where rivals may take a carcass first.
    """
    if not is_hunting(table, model):
        return None
    if model.role is Role.PACK_ANIMAL:
        return _pack_animal_advice(table, model, usual)
    if should_retreat(table, model):
        return None
    advice, stalk = explain_unsearched(table, usual), stalk_of(table, model)
    if stalk and stalk.order == usual:
        motive = Motive.STRIKE if advice.motive is Motive.STRIKE else Motive.STALK
        return replace(advice, motive=motive, whom=stalk.prey.id, stalk=stalk)
    job = next(iter(ranked_jobs(table, model)), None)
    fights = advice.motive is Motive.STRIKE and isinstance(job, Model) and not job.is_animal
    if fights or len(table.crews) > 1:
        return None
    return _explain_work(advice, model, job)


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


def _pack_animal_advice(table: Table, mule: Model, usual: Order) -> Advice | None:
    if not isinstance(usual, Move | Drop | EndTurn):
        return None
    advice = explain_unsearched(table, usual)
    if isinstance(usual, EndTurn):
        return advice
    if isinstance(usual, Drop) or is_ferrying(table, mule):
        return replace(advice, motive=Motive.FERRY)
    flees = mule.load and (threats(table, mule) or mule_load_at_risk(table, mule))
    return replace(advice, motive=Motive.SHELTER if flees else Motive.ESCORT)
