"""Commands given without asking a person: saved answers, standing orders and bots' moves."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from game.bots import BOTS
from game.host.match import Match, Seats
from game.host.order_runner import HaltNotice, OrderRunner, describe_halts
from game.host.planner_process import PlannerProcess
from game.host.user_data.settings import Settings
from game.model import commands, decisions
from game.model.commands import Command, Drop, EndTurn, Order
from game.model.decisions import Decision, PickEdge, PickHerdSite, PlaceCrew
from game.model.events import Dropped
from game.model.model_state import Model
from game.model.terms import ModelId
from game.rules import Game
from game.rules.queries.carcasses import drop
from game.rules.queries.offers import objection, offers
from game.scheduler import AwaitedWork, time_slice
from game.timeslice import Pausable
from game.ui.play.confirmations import short_crew_name
from game.ui.play.seats import is_solo, seat_to_ask


class AutoAnswerer:
    """Answers for a person from saved answers, standing orders and queued orders."""

    def __init__(self, match: Match, settings: Settings, notify: Callable[[str], None]) -> None:
        self.match, self.settings, self.notify = match, settings, notify
        self.queued: list[Order] = []
        """Orders to follow in the same Turn, if they are still legal."""
        self.notices: dict[ModelId, HaltNotice] = {}
        """Why each Model halted, until it is given another order."""

    def answer(self, decision: Decision) -> Command | None:
        """Returns the automatic answer, or None if the person must be asked."""
        auto_answers = self.match.auto_answers
        if command := self.remembered_answer(decision):
            return command
        match decision:
            case PickHerdSite(crew) if crew in auto_answers.scatters_herds:
                return commands.ScatterHerd()
            case PickHerdSite(crew) | PickEdge(crew) | PlaceCrew(crew):
                return self._set_up(decision) if crew in auto_answers.set_up_unasked else None
            case decisions.PickFirst(crew) if crew in auto_answers.crews_first:
                return commands.ChooseFirst(auto_answers.crews_first[crew])
            case decisions.PickCrits() if (
                seat_to_ask(self.match.table, decision) in auto_answers.always_fire
            ):
                return _fire_all(decision)
            case decisions.TakeTurn():
                due = [self.match.table.models[each] for each in decision.models]
                order = self._next_queued() or self._next_standing_order(due)
                return order or self._end_spent_turn(due[0])
        return None

    def remembered_answer(self, decision: Decision) -> Command | None:
        """Returns an "Always" from the settings. They are one person's, so hot-seat has none."""
        first, fires = self.settings.always_first, self.settings.always_fire
        match decision:
            case decisions.PickFirst() if first is not None and is_solo(self.match):
                return commands.ChooseFirst(first)
            case decisions.PickCrits() if fires and is_solo(self.match):
                return _fire_all(decision)
        return None

    def _set_up(self, decision: Decision) -> Command | None:
        """Returns a set-up command. A lone crew keeps nobody waiting, so it confirms the result."""
        table = self.match.table
        match decision:
            case PickHerdSite():
                return commands.ScatterHerd()
            case PlaceCrew(id, waiting, camps) if waiting or (camps and not table.crews[id].camp):
                return commands.ArrangeCrew()
            case PlaceCrew():
                return commands.Ready() if len(table.crews) > 1 else None
        return BOTS["greedy"](table, decision, Random(0))

    def _next_queued(self) -> Order | None:
        table, rest = self.match.table, self.queued
        if rest and table.turn and table.turn.model == rest[0].model:
            if not (reason := objection(table, rest[0])):
                return rest.pop(0)
            self.notify(reason)
        rest.clear()
        return None

    def _next_standing_order(self, due: list[Model]) -> Order | None:
        table = self.match.table
        runner = OrderRunner(table, self.match.auto_answers)
        order = runner.next_order(due)
        self.notices |= {model: each for each in runner.notices for model in each.models}
        if runner.notices:
            self.notify(describe_halts(table, runner.notices))
        return order

    def _end_spent_turn(self, model: Model) -> Order | None:
        table = self.match.table
        if not self.settings.end_spent_turns or not table.turn:
            return None
        open_orders = {offer.order for offer in offers(table, model) if not offer.refusal}
        if open_orders == {Drop, EndTurn} and isinstance(drop(table, model, 1), Dropped):
            return EndTurn(model.id)
        return None


def _fire_all(decision: decisions.PickCrits) -> Command | None:
    no_choice = len(decision.abilities) <= decision.count
    return commands.FireCrits(decision.abilities) if no_choice else None


_NOTICEABLE_WAIT = 0.15
"""Seconds of waiting after which a bot is said to be thinking."""


class _PendingDecision(NamedTuple):
    """A bot's unfinished decision, with the game and the seats that it is for."""

    game: Game
    seats: Seats
    command: Pausable[Command]


class BotRunner:
    """Runs bots without blocking: the planner in its own process, the rest in time slices."""

    def __init__(self, match: Match) -> None:
        self._match, self.planner = match, PlannerProcess()
        self._waited, self._waiting = 0.0, False
        self._pending: _PendingDecision | None = None

    @property
    def thinking(self) -> str | None:
        """The name of the crew whose bot keeps the table waiting."""
        decision = self._match.decision
        noticed = self._waiting and self._waited > _NOTICEABLE_WAIT
        return short_crew_name(self._match.table, decision.crew) if decision and noticed else None

    def update(self, seconds: float) -> None:
        self._waited, self._waiting = self._waited + seconds if self._waiting else 0, False

    def prefetch(self, decision: Decision) -> None:
        """Lets the planner think while the last order is still being shown."""
        if self._is_planner(decision):
            self.planner.advice(self._match.table, decision)

    def command(self, decision: Decision) -> Command | None:
        """Returns the due bot's command, or None while it is thinking."""
        if not self._is_planner(decision):
            return self._run_slice()
        advice = self.planner.advice(self._match.table, decision)
        self._waiting = advice is None
        return advice.commands[0] if advice else None

    def _run_slice(self) -> Command | None:
        match, pending = self._match, self._pending
        if not (pending and pending.game is match.game and pending.seats == match.seats):
            pending = _PendingDecision(match.game, match.seats, Pausable(match.bot_command))
        self._pending = None  # One that raises is not taken up again.
        self._waiting = not pending.command.run(time_slice(AwaitedWork.COMMAND))
        if self._waiting:
            self._pending = pending
            return None
        return pending.command.answer

    def _is_planner(self, decision: Decision) -> bool:
        return self._match.seat(decision.crew) == "planner"
