"""The planner's Turns among wary herds that it does not search: a stalk, and the pack animal's.

They pay off several Turns later, which is beyond what an evaluation sees.
"""

from msgspec.structs import replace

from game.bots.greedy.carcass_hauling import is_ferrying
from game.bots.greedy.job_ranking import is_hunting
from game.bots.greedy.retreat import mule_load_at_risk
from game.bots.greedy.threats import threats
from game.bots.greedy.turn import stalk_of
from game.bots.planner.advice import Advice, Motive, explain_unsearched
from game.model.commands import Drop, EndTurn, Move, Order
from game.model.model_state import Model
from game.model.table import Table
from game.model.terms import Role


def stalking_advice(table: Table, model: Model, usual: Order) -> Advice | None:
    """Returns the greedy bot's order with its reason, if it is such a Turn and no enemy is near."""
    if not is_hunting(table, model):
        return None
    if model.role is Role.PACK_ANIMAL:
        return _pack_animal_advice(table, model, usual)
    stalk = None if threats(table, model) else stalk_of(table, model)
    if not stalk or stalk.order != usual:
        return None
    advice = replace(explain_unsearched(table, usual), stalk=stalk)
    if advice.motive is Motive.STRIKE:
        return advice
    return replace(advice, motive=Motive.STALK, whom=stalk.prey.id)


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
