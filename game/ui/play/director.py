"""The match controller: plays events back, and routes each decision to a person or a bot."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from game.host.auto_answers import Purpose, StandingOrder
from game.host.match import Match
from game.host.order_runner import HaltNotice, cancel_order, give_order
from game.host.saves.autosaves import Autosaver
from game.host.user_data.settings import Settings, save_settings
from game.model.commands import Attack, ChooseFirst, Command, EndHunt, EndTurn, FireCrits, Order
from game.model.decisions import Decision, PickFirst, TakeTurn
from game.model.errors import IllegalCommandError
from game.model.model_state import Model
from game.model.terms import CrewId, ModelId
from game.render.playback import Playback
from game.rules.preview.side_effects import fight_cost
from game.scheduler import AwaitedWork, time_slice
from game.timeslice import Pausable
from game.ui.play import confirmations, seats
from game.ui.play.automatic_commands import AutoAnswerer, BotRunner
from game.ui.play.confirmations import Proposal, Refereeing, has_load, short_crew_name
from game.ui.play.hud.spectator_controls import SpectatorControls
from game.ui.play.orders.click_to_order import PlannedOrder
from game.ui.play.seats import PlayerSeat, Recaps
from game.ui.widgets.context import Callback

_BOT_SPEEDUP = 2.0
"""How much faster a bot's Turn is played than a person's."""


class _PendingCommand(NamedTuple):
    """A command whose outcome, such as the Foes' Turns, takes more than a frame to work out."""

    outcome: Pausable[None]
    asking: Decision | None
    on_ready: Callback


class Director:
    """Runs a match for the play screen, and takes the players' commands."""

    def __init__(self, match: Match, settings: Settings, notify: Callable[[str], None]) -> None:
        self.match, self.settings, self.notify = match, settings, notify
        self.playback = _playback_at_end(match)
        self.autosaver = Autosaver(match, notify)
        self.asking: Decision | None = None
        """The decision that waits for a person, once the table has caught up with the game."""
        self.seat: PlayerSeat | None = None
        """The person who is being asked, or who last was."""
        self.spectator, self.recaps = SpectatorControls(), Recaps(match)
        self.bots = BotRunner(match)
        self._auto_answerer = AutoAnswerer(match, settings, notify)
        self._seats, self._jump_count = match.seats, match.history.jump_count
        self._enqueued = len(match.events)
        """How many of the match's events the playback has been given."""
        self._refereeing = False
        self._pending: _PendingCommand | None = None
        self._end_refused_round = 0
        """The Round in which a bot last had its offer to end the Hunt refused."""

    @property
    def over(self) -> bool:
        return self.match.table.outcome is not None and not self.playback.busy

    @property
    def bots_only(self) -> bool:
        """Whether bots hold every seat."""
        return all(self.match.seats)

    @property
    def resolving(self) -> bool:
        """Whether a command's outcome is still being worked out."""
        return self._pending is not None

    @property
    def notices(self) -> dict[ModelId, HaltNotice]:
        """Why each Model halted, until it is given another order."""
        return self._auto_answerer.notices

    def close(self) -> None:
        self.resolve(inf)
        self.bots.planner.close()
        self.autosaver.flush()

    def update(self, seconds: float) -> None:
        self.autosaver.poll()
        if self.match.history.jump_count != self._jump_count:
            self._resync()
        self._enqueue()  # The menu may have handed a seat over.
        if self.match.seats != self._seats:
            self._reseat()
        paused = self.bots_only and self.spectator.paused and not self._refereeing
        self.playback.speed = self.settings.speed * self._speed_factor
        self.playback.reduced_motion = self.settings.reduced_motion
        self.playback.update(0 if paused else seconds)
        self.bots.update(seconds)
        if self._pending:
            self.resolve(time_slice(AwaitedWork.COMMAND))
            return
        if self.asking or not (decision := self.match.decision):
            return
        if paused or self.playback.busy:
            self.bots.prefetch(decision)
        else:
            self._dispatch(decision)

    def resolve(self, seconds: float) -> None:
        """Works on the pending command, if any, for `seconds`, and submits it once done."""
        if (pending := self._pending) and pending.outcome.run(seconds):
            self._pending, self.asking = None, pending.asking
            pending.on_ready()

    def _prepare(self, command: Command, on_ready: Callback) -> None:
        """Calls `on_ready` once a command's outcome is worked out. Until then nobody is asked."""
        outcome = Pausable(partial(self.match.prepare, command))
        self._pending, self.asking = _PendingCommand(outcome, self.asking, on_ready), None
        self.resolve(time_slice(AwaitedWork.COMMAND))

    def _submit_or_ask(self, command: Command, decision: Decision) -> None:
        if not self._try_submit(command):
            self._ask(decision)

    def _dispatch(self, decision: Decision) -> None:
        if self._refereeing and isinstance(decision, TakeTurn):
            self.asking = Refereeing(decision.crew)
        elif self.match.bot_is_due:
            self._run_bot(decision)
        elif command := self._auto_answerer.answer(decision):
            self._prepare(command, partial(self._submit_or_ask, command, decision))
        else:
            self._ask(decision)
        if self.asking:
            self.autosaver.save()

    # Player commands. One given while nobody is asked is ignored: it was meant for a decision
    # that is made already, and the next may be somebody else's.

    def submit(self, command: Command, *rest: Order) -> None:
        """Gives a person's command. The rest follow in the same Turn, if they are still legal."""
        self._confirm((command, *rest), partial(self._submit_for_player, command, *rest))

    def submit_always(self, command: ChooseFirst | FireCrits) -> None:
        """Gives an answer that is not to be asked for again: by the crew (R3), or the seat (K4).

        A lone player's is kept in the settings, for later games too.
        """
        auto_answers, seat = self.match.auto_answers, self.seat
        with self._undoable():
            if self.asking and seat and self._try_submit(command):
                self.recaps.mark_seen(seat)
                if seats.is_solo(self.match):
                    self._remember(command)
                elif isinstance(command, ChooseFirst):
                    auto_answers.crews_first[seat.crew] = command.crews
                else:
                    auto_answers.always_fire.append(seat)

    def submit_planned(self, planned: PlannedOrder) -> None:
        """Submits planned orders in place of any standing one, or says why there are none."""
        if planned.orders:
            submit = partial(self._submit_for_player, *planned.orders, planned=planned)
            self._confirm(planned.orders, submit, planned)
        elif planned.assigned:
            self.assign(dict(planned.assigned))
        elif planned.refusal:
            self.notify(planned.refusal.reason)

    def assign(self, orders: Mapping[ModelId, StandingOrder]) -> None:
        """Gives standing orders, which take their first steps when their Models are next due."""

        def give() -> None:
            if self.seat:
                self.recaps.mark_seen(self.seat)
            with self._undoable():
                for model, order in orders.items():
                    give_order(self.match.auto_answers, model, order)
                    self.notices.pop(model, None)
            self._clear_question()

        strikes = [(m, o.quarry) for m, o in orders.items() if o.purpose is Purpose.STRIKE]
        self._confirm([Attack(model, quarry) for model, quarry in strikes if quarry], give)

    def scatter_herds(self) -> None:
        """Leaves this herd, and the rest of the asked crew's, to the dice."""
        self._automate_for_crew(self.match.auto_answers.scatters_herds)

    def auto_set_up(self) -> None:
        """Does the rest of the asked crew's set-up automatically."""
        self._automate_for_crew(self.match.auto_answers.set_up_unasked)

    def may_halt(self, model: Model) -> bool:
        """Whether its standing order may be stopped: only by its seat, when asked or in Turn."""
        seat = self.seat if self.asking else seats.in_turn(self.playback.table)
        if seat is None or seat.crew in seats.bot_crews(self.match):
            seat = self.seat
        return model.id in self.match.auto_answers.orders and (seat is None or seat.owns(model))

    def halt(self, model: Model) -> None:
        """Cancels a Model's standing order, if the player may."""
        if self.may_halt(model):
            with self._undoable():
                cancel_order(self.match.auto_answers, model)
            self.notify(f"{model.name} halts, and waits for orders.")

    def yield_turn_to(self, model: Model) -> None:
        """S1: lets another player of the Pack go first, if this Model of theirs is due too."""
        decision = self.match.decision
        if isinstance(self.asking, TakeTurn) and isinstance(decision, TakeTurn):
            seat = seats.owner(self.match.table, model)
            if model.id in decision.models and seat != self.seat:
                self._offer_turn(decision, seat)

    def referee(self, on: bool) -> None:
        """Stops play for rulings as soon as a Turn waits for an order, or lets it go on."""
        self._refereeing = on
        self._clear_question()

    @property
    def _speed_factor(self) -> float:
        if self.bots_only:
            return self.spectator.speed
        seat = seats.in_turn(self.playback.table)
        return _BOT_SPEEDUP if seat and seat.crew in seats.bot_crews(self.match) else 1

    def _remember(self, answer: ChooseFirst | FireCrits) -> None:
        if isinstance(answer, ChooseFirst):
            self.settings.always_first = answer.crews
        else:
            self.settings.always_fire = True
        self._save_settings()

    def _forget(self, decision: Decision) -> None:
        """Takes back the "Always" in the settings that answers a decision, if one does."""
        if self._auto_answerer.remembered_answer(decision):
            if isinstance(decision, PickFirst):
                self.settings.always_first = None
            else:
                self.settings.always_fire = False
            self._save_settings()

    def _save_settings(self) -> None:
        if warning := save_settings(self.settings):
            self.notify(warning)

    def _undoable(self) -> AbstractContextManager[None]:
        """Opens an undo step. What a person does while nobody is asked joins the step before."""
        return self.match.history.step(self.seat) if self.asking and self.seat else nullcontext()

    def _resync(self) -> None:
        """Resynchronises with a game that has been undone, redone or rewound."""
        match, history = self.match, self.match.history.saved
        self._jump_count, self._end_refused_round, self._pending = match.history.jump_count, 0, None
        self.playback, self.recaps = _playback_at_end(match), Recaps(match)
        self._enqueued = len(match.events)
        self._clear_question()
        self.notices.clear()
        if history.undone and match.decision and not (match.bot_is_due or self._refereeing):
            # Whoever took the next step is asked again, whatever any auto-answer would say.
            self.seat = PlayerSeat(*history.undone[-1].seat)
            self._forget(match.decision)
            self._ask(match.decision)
        self.autosaver.save()

    def _reseat(self) -> None:
        """Handles a change of seats. A bot neither takes over nor hands back standing orders."""
        self._seats, orders, self._pending = self.match.seats, self.match.auto_answers.orders, None
        for crew in seats.bot_crews(self.match):
            for model in self.match.table.members(crew):
                orders.pop(model.id, None)
        self._clear_question()

    def _clear_question(self) -> None:
        self.asking, self._auto_answerer.queued = None, []

    def _automate_for_crew(self, crews: list[CrewId]) -> None:
        if self.asking:
            with self._undoable():
                crews.append(self.asking.crew)
            self._clear_question()

    def _ask(self, decision: Decision) -> None:
        table = self.match.table
        if isinstance(decision, TakeTurn):
            due = [each for each in decision.models if each not in self.match.auto_answers.orders]
            ready = [seats.owner(table, table.models[each]) for each in due or decision.models]
            self._offer_turn(decision, self.seat if self.seat and self.seat in ready else ready[0])
        else:
            self.asking, self.seat = decision, seats.seat_to_ask(table, decision)

    def _offer_turn(self, decision: TakeTurn, seat: PlayerSeat) -> None:
        """S1: each player moves only their own Models."""
        own = tuple(each for each in decision.models if seat.owns(self.match.table.models[each]))
        self.asking, self.seat = TakeTurn(decision.crew, own), seat

    def _run_bot(self, decision: Decision) -> None:
        if not (command := self.bots.command(decision)):
            return
        if isinstance(command, EndHunt) and not self.bots_only:
            play_on = partial(self._play_on, command)
            if self._end_refused_round == self.match.table.clock.round:
                play_on()
            else:
                self._hold_end_vote(self._others(decision.crew), command, play_on)
        else:
            self._prepare(command, partial(self._submit_or_ask, command, decision))

    def _play_on(self, offer: EndHunt) -> None:
        self._end_refused_round = self.match.table.clock.round
        self._try_submit(EndTurn(offer.model))

    def _confirm(
        self, commands: Sequence[Command], go_ahead: Callback, planned: PlannedOrder | None = None
    ) -> None:
        """Asks first about what would start a fight (H20), or end the Hunt for others (H21)."""
        table, asking, seat = self.match.table, self.asking, self.seat
        if asking is None or isinstance(asking, Proposal):
            return
        if commands and isinstance(commands[0], EndHunt):
            self._hold_end_vote(self._others(asking.crew), commands[0], self._clear_question)
        elif seat and (fight := fight_cost(table, asking, commands)):
            cancel = self._clear_question
            proposal = confirmations.fight_proposal(table, seat, fight, go_ahead, cancel)
            self.asking = replace(proposal, about_an_order=True, planned=planned)
        else:
            go_ahead()

    def _others(self, crew: CrewId) -> list[CrewId]:
        table = self.match.table
        return [each for each in table.initiative if each != crew and table.in_the_field(each)]

    def _hold_end_vote(self, voters: list[CrewId], offer: EndHunt, refused: Callback) -> None:
        """Asks every crew in the field to end the Hunt (H21). A bot agrees unless it has a load."""
        table, bots = self.match.table, seats.bot_crews(self.match)

        def decline(crew: CrewId) -> None:
            self.notify(f"{short_crew_name(table, crew)} would rather play on.")
            refused()

        people = [crew for crew in voters if crew not in bots]
        if unwilling := [crew for crew in voters if crew in bots and has_load(table, crew)]:
            decline(unwilling[0])
        elif people:
            self.seat = PlayerSeat(people[0])
            accept = partial(self._hold_end_vote, people[1:], offer, refused)
            refuse = partial(decline, people[0])
            self.asking = confirmations.ending_proposal(table, self.seat, offer, accept, refuse)
        else:
            with self._undoable():
                self._try_submit(offer)

    def _submit_for_player(
        self, command: Command, *rest: Order, planned: PlannedOrder | None = None
    ) -> None:
        def submit() -> None:
            if self.seat and not self._refereeing:
                self.recaps.mark_seen(self.seat)
            with self._undoable():
                if self._try_submit(command):
                    self._auto_answerer.queued = list(rest)
                    if isinstance(command, Order):
                        self.notices.pop(command.model, None)
                    if planned:
                        self._set_standing_order(planned)

        self._prepare(command, submit)

    def _set_standing_order(self, planned: PlannedOrder) -> None:
        self.playback.clear_roll()
        orders, model = self.match.auto_answers.orders, planned.orders[0].model
        orders.pop(model, None)
        if planned.standing:
            give_order(self.match.auto_answers, model, planned.standing)
            other = planned.standing.quarry
            is_marching = other in orders and orders[other].purpose is Purpose.MOVE
            if other and is_marching and not planned.target:  # It waits to be caught up with.
                self.halt(self.match.table.models[other])

    def _try_submit(self, command: Command) -> bool:
        try:
            self.match.submit(command)
        except IllegalCommandError as refusal:
            self.notify(str(refusal))
            return False
        self._enqueue()
        self.asking = None
        return True

    def _enqueue(self) -> None:
        if events := self.match.events[self._enqueued :]:
            self.playback.enqueue(events)
            self._enqueued += len(events)


def _playback_at_end(match: Match) -> Playback:
    playback = Playback(match.opening)
    playback.enqueue(match.events)
    playback.skip()
    return playback
