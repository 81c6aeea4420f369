"""Referee's rulings: changes that the players make by hand, for a house rule or a slip."""

from math import isfinite

from game.model.commands import MoveModel, Ruling, SetCondition, SetWounds, SkipTurn
from game.model.events import ConditionCleared, ConditionGained, Refereed, TicksPaid
from game.model.model_state import Model
from game.model.table import Table
from game.model.terms import Condition, Gait
from game.rules.actions.procedure import PASS_TICKS, end_turn
from game.rules.combat.wounds import LoseWounds, healing
from game.rules.engine.tasks import Play, refuse
from game.rules.movement.obstacles import placer, spot_objection
from game.rules.movement.travel import Travel
from game.rules.sides import hostiles, nearest

_CAUSE = "the referee"


def ruling_objection(table: Table, ruling: Ruling) -> str | None:
    """Returns why a ruling is refused: play must be able to go on from the table."""
    model = table.models.get(ruling.model)
    if model is None or not model.on_table:
        return "That Model is not on the table."
    match ruling:
        case MoveModel(_, at):
            if not all(map(isfinite, at)):
                return "That is off the table."
            return spot_objection(table, model, at, placer(table, model))
        case SetWounds(_, left) if not 0 <= left <= model.full_wounds or left == model.wounds_left:
            return f"Give {model.name} another number of Wounds, from 0 to {model.full_wounds}."
        case SetCondition(_, condition, on) if on == (condition in model.conditions):
            return f"{model.name} is {'already' if on else 'not'} {condition.label}."
        case SkipTurn() if model.is_animal:
            return "Animals take no Turns."
    return None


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
    dreaded = nearest(model, hostiles(table, model)) if condition is Condition.TERRIFIED else None
    return dreaded.id if dreaded else None
