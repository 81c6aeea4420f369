"""Turn order: whose Turn is next, a crew's Turn, and the ends of Ticks and Rounds (R1-R4, H9)."""

from game.model import events
from game.model.commands import ChooseFirst, Command, EndTurn, Order, Ruling
from game.model.decisions import PickFirst, TakeTurn
from game.model.errors import IllegalCommandError
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import CrewId, Outcome, Role, Skill, Stat
from game.rules.actions.procedure import begin_turn, end_turn
from game.rules.checks import attempt
from game.rules.engine.hooks import Hook, TableRule, hooks_of, table_rules
from game.rules.engine.referee import apply_ruling
from game.rules.engine.tasks import Play, Task, refuse
from game.rules.foes.decision_trees import FoeTurn
from game.rules.queries.odds import skill_check
from game.rules.queries.offers import due, objection, procedure_for, procedures
from game.rules.queries.standings import ending, goal_of, tally
from game.rules.queries.stats import stat


class CrewTurn(Task, frozen=True, tag="crew_turn"):
    """Takes orders until the Turn is ended, or until ending it is all that is left."""

    crew: CrewId
    begun: bool = False

    def decision(self, table: Table) -> TakeTurn | None:
        if not self.begun:
            return TakeTurn(self.crew, tuple(m.id for m in due(table) if m.side == self.crew))
        if table.turn and _can_go_on(table, table.models[table.turn.model]):
            return TakeTurn(self.crew, (table.turn.model,))
        return None

    def run(self, play: Play) -> None:
        if play.table.turn:
            end_turn(play, play.table.turn.model)

    def answer(self, play: Play, command: Command) -> None:
        if isinstance(command, Ruling):
            apply_ruling(play, command)
            play.do(*[self] if self.begun else [])  # Otherwise the clock says afresh who is due.
            return
        if not isinstance(command, Order) or command.model not in play.table.models:
            raise IllegalCommandError("Give an order to a Model that is due.")
        decision = self.decision(play.table)
        if not decision or command.model not in decision.models:
            refuse(f"It is not {play.table.models[command.model].name}’s Turn.")
        refuse(objection(play.table, command))
        if not self.begun:
            begin_turn(play, command.model)
        model = play.table.models[command.model]
        procedure_for(play.table, command).carry_out(play, model, command)
        play.do(CrewTurn(self.crew, begun=True))


def _can_go_on(table: Table, model: Model) -> bool:
    others = (each for each in procedures(table) if each.order is not EndTurn)
    return model.on_table and any(each.refusal(table, model) is None for each in others)


class NextTurn(Task, frozen=True, tag="next_turn"):
    """Starts the next Turn, Tick or Round.

    Between Turns this is the whole stack, so a table alone is enough to play on from.
    """

    def run(self, play: Play) -> None:
        table = play.table
        waiting = due(table)
        if table.clock.round == 0:
            _begin_round(play)
        elif outcome := ending(table):
            _finish(play, outcome)
        elif tasks := _between_turns(table):
            play.do(*tasks, self)
        elif waiting:
            play.do(_next_of(play, waiting), self)
        elif not table.clock.over:
            play.do(events.TickEnded(table.clock.now))
            for rule in table_rules(table, TableRule.at_tick_end):
                play.do(*rule.at_tick_end(play.table))
            play.do(self)
        elif table.clock.now % table.scenario.ticks:
            play.do(events.TickBegan(table.clock.now + 1), self)
        else:
            play.do(events.RoundEnded(table.clock.round))
            for model in table.standing:
                for hook in hooks_of(table, model, Hook.at_round_end):
                    play.do(*hook.at_round_end(table, model))
            play.do(EndPhase(), CloseRound())


def _between_turns(table: Table) -> list[Task]:
    rules = table_rules(table, TableRule.between_turns)
    return [task for rule in rules for task in rule.between_turns(table)]


def crews_in_order(table: Table) -> list[CrewId]:
    """H9: the lead passes on each Round, and crews alternate within a Tick."""
    order, last = table.initiative, table.clock.last_crew
    first = order.index(last) + 1 if last else (table.clock.round - 1) % len(order)
    return [*order[first:], *order[:first]]


def _next_of(play: Play, waiting: list[Model]) -> Task:
    foes = [model for model in waiting if model.is_foe]
    sides = {model.side for model in waiting}
    crew = next((each for each in crews_in_order(play.table) if each in sides), None)
    crews_first = play.table.clock.crews_first
    if crew and foes and crews_first is None:
        return ContestOrder()
    if crew and (crews_first or not foes):
        return CrewTurn(crew)
    adversaries = [foe for foe in foes if foe.role is Role.ADVERSARY]
    return FoeTurn((adversaries[0] if adversaries else play.dice.pick(foes)).id)


class ContestOrder(Task, frozen=True, tag="contest"):
    """R3: rolls for who goes first when crews and Foes are due together."""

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
            play.do(events.OrderSettled(crews_first=False))


class AskFirst(Task, frozen=True, tag="ask_first"):
    """Asks the crew that won the roll who goes first (R3)."""

    crew: CrewId

    def decision(self, table: Table) -> PickFirst:
        return PickFirst(self.crew)

    def answer(self, play: Play, command: Command) -> None:
        if not isinstance(command, ChooseFirst):
            raise IllegalCommandError("Choose who goes first.")
        play.do(events.OrderSettled(command.crews))


class EndPhase(Task, frozen=True, tag="end_phase"):
    """Runs each rule's end phase (R4)."""

    def run(self, play: Play) -> None:
        for rule in table_rules(play.table):
            play.do(*rule.end_phase(play.table))


class CloseRound(Task, frozen=True, tag="close_round"):
    """Expires what lasts one Round, then ends the game or begins the next Round."""

    def run(self, play: Play) -> None:
        for model in play.table.standing:
            for hook in hooks_of(play.table, model, Hook.expire):
                play.do(*hook.expire(play.table, model))
        if outcome := ending(play.table, round_over=True):
            _finish(play, outcome)
        else:
            _begin_round(play)


def _begin_round(play: Play) -> None:
    clock = play.table.clock
    play.do(events.RoundBegan(clock.round + 1, clock.now + 1))
    for rule in table_rules(play.table):
        play.do(*rule.at_round_start(play.table))
    play.do(NextTurn())


def _finish(play: Play, outcome: Outcome) -> None:
    goal = goal_of(play.table.scenario)
    text = ". ".join(goal.result(play.table, outcome)) if goal.logs_result else ""
    play.do(events.GameEnded(outcome, text))
    for rule in table_rules(play.table):
        play.do(*rule.at_game_end(play.table))
    for crew in play.table.crews:
        items = goal.roll_score(play.table, play.dice) or tally(play.table, crew)
        play.do(events.Scored(crew, items, sum(item.ru for item in items), goal.reward))
