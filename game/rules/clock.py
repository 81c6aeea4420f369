"""Whose Turn is next, and what happens when nobody's is (R1, R3, R4, H9)."""

from game.model.commands import ChooseFirst, Command
from game.model.decisions import PickFirst
from game.model.errors import IllegalCommandError
from game.model.events import (
    GameEnded,
    OrderSettled,
    RoundBegan,
    RoundEnded,
    Scored,
    TickBegan,
    TickEnded,
)
from game.model.models import Model
from game.model.table import Table
from game.model.terms import CrewId, Outcome, Role, Skill, Stat
from game.rules.checks import attempt, skill_check
from game.rules.foes.turn import FoeTurn
from game.rules.frames import Frame, Play
from game.rules.hooks import Hook, TableRule, borne, table_rules
from game.rules.standings import ending, tally
from game.rules.stats import stat
from game.rules.turns import CrewTurn, due


class NextTurn(Frame, frozen=True, tag="next_turn"):
    """Between Turns this is the whole stack, so a table alone is enough to play on from."""

    def run(self, play: Play) -> None:
        table = play.table
        waiting = due(table)
        if table.clock.round == 0:
            _begin_round(play)
        elif outcome := ending(table):
            _finish(play, outcome)
        elif waiting:
            play.do(_next_of(play, waiting), self)
        elif not table.clock.over:
            play.do(TickEnded(table.clock.now))
            for rule in table_rules(table, TableRule.at_tick_end):
                play.do(*rule.at_tick_end(play.table))
            play.do(self)
        elif table.clock.now % table.scenario.ticks:
            play.do(TickBegan(table.clock.now + 1), self)
        else:
            play.do(RoundEnded(table.clock.round))
            for model in table.standing:
                for hook in borne(table, model, Hook.at_round_end):
                    play.do(*hook.at_round_end(table, model))
            play.do(EndPhase(), CloseRound())


def crews_in_order(table: Table) -> list[CrewId]:
    """H9: the lead passes on each Round, and crews alternate within a Tick."""
    order, last = table.initiative, table.clock.last_crew
    first = order.index(last) + 1 if last else (table.clock.round - 1) % len(order)
    return [*order[first:], *order[:first]]


def _next_of(play: Play, waiting: list[Model]) -> Frame:
    foes = [model for model in waiting if model.is_foe]
    sides = {model.side for model in waiting}
    crew = next((each for each in crews_in_order(play.table) if each in sides), None)
    crews_first = play.table.clock.crews_first
    if crew and foes and crews_first is None:
        return Contest()
    if crew and (crews_first or not foes):
        return CrewTurn(crew)
    adversaries = [foe for foe in foes if foe.role is Role.ADVERSARY]
    return FoeTurn((adversaries[0] if adversaries else play.dice.pick(foes)).id)


class Contest(Frame, frozen=True, tag="contest"):
    """R3: crews and Foes are due together."""

    def run(self, play: Play) -> None:
        table, waiting = play.table, due(play.table)
        order = crews_in_order(table)
        leader = min(
            (model for model in waiting if model.role is Role.CAZADOR),
            key=lambda model: (-stat(table, model, Stat.RES), order.index(model.side)),
            default=None,
        )
        terror = max(stat(table, model, Stat.TER) for model in waiting if model.is_foe)
        if leader and attempt(play, skill_check(table, leader, Skill.LEADERSHIP, terror), "lead"):
            play.do(AskFirst(leader.side))
        else:
            play.do(OrderSettled(crews_first=False))


class AskFirst(Frame, frozen=True, tag="ask_first"):
    crew: CrewId

    def decision(self, table: Table) -> PickFirst:
        return PickFirst(self.crew)

    def answer(self, play: Play, command: Command) -> None:
        if not isinstance(command, ChooseFirst):
            raise IllegalCommandError("Choose who goes first.")
        play.do(OrderSettled(command.crews))


class EndPhase(Frame, frozen=True, tag="end_phase"):
    def run(self, play: Play) -> None:
        for rule in table_rules(play.table):
            play.do(*rule.end_phase(play.table))


class CloseRound(Frame, frozen=True, tag="close_round"):
    def run(self, play: Play) -> None:
        for model in play.table.standing:
            for hook in borne(play.table, model, Hook.expire):
                play.do(*hook.expire(play.table, model))
        if outcome := ending(play.table, round_over=True):
            _finish(play, outcome)
        else:
            _begin_round(play)


def _begin_round(play: Play) -> None:
    clock = play.table.clock
    play.do(RoundBegan(clock.round + 1, clock.now + 1))
    for rule in table_rules(play.table):
        play.do(*rule.at_round_start(play.table))
    play.do(NextTurn())


def _finish(play: Play, outcome: Outcome) -> None:
    play.do(GameEnded(outcome))
    for rule in table_rules(play.table):
        play.do(*rule.at_game_end(play.table))
    for crew in play.table.crews:
        items = tally(play.table, crew)
        play.do(Scored(crew, items, sum(item.ru for item in items)))
