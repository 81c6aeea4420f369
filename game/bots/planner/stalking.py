"""The planner's Turns among wary herds that it does not search: a stalk, and the pack animal's.

They pay off several Turns later, which is beyond what an evaluation sees.
"""

from math import dist

from msgspec.structs import replace

from game.bots.greedy.carcass_hauling import is_ferrying
from game.bots.greedy.estimates import ticks_left
from game.bots.greedy.job_ranking import is_hunting, ranked_jobs
from game.bots.greedy.retreat import mule_load_at_risk
from game.bots.greedy.threats import threats
from game.bots.greedy.turn import stalk_of
from game.bots.planner.advice import Advice, Motive, explain_unsearched
from game.model.commands import Drop, EndTurn, Harvest, Move, Order
from game.model.model_state import Model
from game.model.table import Table, Token
from game.model.terms import Role

_LAST_TICKS = 4
"""With fewer Ticks left than this, the search sees as far as nightfall."""


def stalking_advice(table: Table, model: Model, usual: Order) -> Advice | None:
    """Returns the greedy bot's order with its reason, if it is such a Turn and no enemy is near."""
    if not is_hunting(table, model):
        return None
    if model.role is Role.PACK_ANIMAL:
        return _pack_animal_advice(table, model, usual)
    if threats(table, model):
        return None
    stalk = stalk_of(table, model)
    if not stalk or stalk.order != usual:
        return _harvest_advice(table, model, usual)
    advice = replace(explain_unsearched(table, usual), stalk=stalk)
    if advice.motive is Motive.STRIKE:
        return advice
    return replace(advice, motive=Motive.STALK, whom=stalk.prey.id)


def _harvest_advice(table: Table, model: Model, usual: Order) -> Advice | None:
    """Keeps a hunter to the carcasses, where a search would chase the herd that has bolted."""
    job = next(iter(ranked_jobs(table, model)), None)
    if not isinstance(job, Token) or len(table.crews) > 1 or ticks_left(table) < _LAST_TICKS:
        return None
    advice = explain_unsearched(table, usual)
    if not isinstance(usual, Move):
        return advice if isinstance(usual, Harvest) else None
    nearer = dist(usual.path[-1], job.at) < dist(model.at, job.at)
    return replace(advice, motive=Motive.FETCH, where=job.at) if nearer and not model.load else None


def _pack_animal_advice(table: Table, mule: Model, usual: Order) -> Advice | None:
    ferrying = is_ferrying(table, mule)
    if not isinstance(usual, Move | Drop | EndTurn) or (threats(table, mule) and not ferrying):
        return None
    if mule_load_at_risk(table, mule) and not ferrying:
        return replace(explain_unsearched(table, usual), motive=Motive.SHELTER)
    if isinstance(usual, EndTurn):
        return explain_unsearched(table, usual)
    motive = Motive.FERRY if ferrying else Motive.ESCORT
    return replace(explain_unsearched(table, usual), motive=motive)
