"""Referee's rulings: changes that the players make by hand, for a house rule or a slip."""

from game.model.commands import MoveModel, Ruling, SetCondition, SetWounds, SkipTurn
from game.model.events import ConditionCleared, ConditionGained, Refereed, TicksPaid
from game.model.model_state import Model
from game.model.table import Table
from game.model.terms import Condition, Gait
from game.rules.actions.procedure import end_turn
from game.rules.combat.wounds import LoseWounds, healing
from game.rules.engine.tasks import Play, refuse
from game.rules.movement.travel import Travel
from game.rules.queries.offers import PASS_TICKS, ruling_objection
from game.rules.queries.sides import hostiles, nearest

_CAUSE = "the referee"


def apply_ruling(play: Play, ruling: Ruling) -> None:
    refuse(ruling_objection(play.table, ruling))
    assert isinstance(ruling, MoveModel | SetWounds | SetCondition | SkipTurn)
    table, model = play.table, play.table.models[ruling.model]
    play.do(Refereed(ruling))
    match ruling:
        case MoveModel(_, at):
            play.do(Travel({model.id: (model.at, at)}, Gait.PLACED))
        case SetWounds(_, left) if left < model.wounds_left:
            play.do(LoseWounds(model.id, model.wounds_left - left, _CAUSE, at_once=True))
        case SetWounds(_, left):
            play.do(healing(model, left - model.wounds_left, _CAUSE, emptied_too=not model.band))
        case SetCondition(_, condition, True):
            play.do(ConditionGained(model.id, condition, _source(table, model, condition)))
        case SetCondition(_, condition, False):
            play.do(ConditionCleared(model.id, condition))
        case SkipTurn() if table.turn and table.turn.model == model.id:
            end_turn(play, model.id)
        case SkipTurn():
            for each in table.band(model):
                play.do(TicksPaid(each.id, PASS_TICKS, each.due + PASS_TICKS))


def _source(table: Table, model: Model, condition: Condition) -> str | None:
    dreaded = (
        nearest(table, model, hostiles(table, model)) if condition is Condition.TERRIFIED else None
    )
    return dreaded.id if dreaded else None
