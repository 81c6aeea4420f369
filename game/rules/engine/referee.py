"""Referee's rulings: changes that the players make by hand, for a house rule or a slip."""

from game.model import commands, events
from game.model.model_state import Model
from game.model.table_state import Remains, Table, Token
from game.model.terms import Condition, Gait
from game.rules.actions.procedure import end_turn
from game.rules.combat.wounds import LoseWounds, healing
from game.rules.engine.tasks import Play, refuse
from game.rules.movement.travel import Travel
from game.rules.queries.carcasses import drop_all
from game.rules.queries.offers import PASS_TICKS
from game.rules.queries.rulings import ammo_slot, newcomer, ruling_objection
from game.rules.queries.sides import hostiles, nearest

_CAUSE = "the referee"


def apply_ruling(play: Play, ruling: commands.Ruling) -> None:
    table = play.table
    refuse(ruling_objection(table, ruling))
    assert isinstance(ruling, commands.AnyRuling)
    play.do(events.Refereed(ruling, _name(table, ruling)))
    match ruling:
        case commands.AddModel() | commands.CopyModel():
            play.do(events.ModelAdded(newcomer(table, ruling)))
        case commands.AddCarcass(at):
            play.do(events.TokensLeft((Token(table.tokens_made, Remains.CARCASS, at),)))
        case commands.RemoveCarcass(token):
            play.do(events.CarcassRemoved(token))
        case commands.ChangeRu(crew, ru):
            play.do(events.RuChanged(crew, ru))
        case commands.SetAggressor(crew, rival):
            play.do(events.FightStarted(crew, rival) if rival else events.FightsCleared(crew))
        case commands.ModelRuling(id):
            _rule_on_model(play, table.models[id], ruling)


def _name(table: Table, ruling: commands.Ruling) -> str:
    match ruling:
        case commands.AddModel() | commands.CopyModel():
            return newcomer(table, ruling).name
        case commands.SetAmmo(id) if thing := ammo_slot(table.models[id], ruling):
            return thing.name
    return ""


def _rule_on_model(play: Play, model: Model, ruling: commands.ModelRuling) -> None:
    table = play.table
    match ruling:
        case commands.MoveModel(_, at):
            play.do(Travel({model.id: (model.at, at)}, Gait.PLACED))
        case commands.SetWounds(_, left) if left < model.wounds_left:
            play.do(LoseWounds(model.id, model.wounds_left - left, _CAUSE, at_once=True))
        case commands.SetWounds(_, left):
            play.do(healing(model, left - model.wounds_left, _CAUSE, emptied_too=not model.band))
        case commands.SetCondition(_, condition, True):
            play.do(events.ConditionGained(model.id, condition, _source(table, model, condition)))
        case commands.SetCondition(_, condition, False):
            play.do(events.ConditionCleared(model.id, condition))
        case commands.SkipTurn():
            _skip_turn(play, model)
        case commands.SetAmmo(_, slot, left, is_gear):
            play.do(events.AmmoSet(model.id, slot, left, is_gear))
        case commands.RemoveModel():
            play.do(*drop_all(table, model), events.ModelRemoved(model.id))


def _skip_turn(play: Play, model: Model) -> None:
    if play.table.turn and play.table.turn.model == model.id:
        end_turn(play, model.id)
        return
    for each in play.table.band(model):
        play.do(events.TicksPaid(each.id, PASS_TICKS, each.due + PASS_TICKS))


def _source(table: Table, model: Model, condition: Condition) -> str | None:
    """The Model that causes a Condition which the referee sets. Only Terrified has one."""
    if condition is not Condition.TERRIFIED:
        return None
    source = nearest(table, model, hostiles(table, model))
    return source.id if source else None
