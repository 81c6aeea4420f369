"""Keeps a match moving: plays its events, and puts each decision to whoever must make it."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from math import inf
from typing import NamedTuple

from game.geometry.pauses import Pausable
from game.host.autosaving import Autosaver
from game.host.match import Match
from game.host.settings import Settings
from game.model.commands import ChooseFirst, Command, EndHunt, EndTurn, FireCrits, Order
from game.model.decisions import Decision, TakeTurn
from game.model.errors import IllegalCommandError
from game.model.models import Model
from game.model.terms import CrewId
from game.render.playback import Playback
from game.rules.provocation import provocation
from game.rules.scenarios.score import in_the_field
from game.ui.play import seats
from game.ui.play.asides import Proposal, Refereeing, called, ending_proposal, fight_proposal, laden
from game.ui.play.gallery import Gallery
from game.ui.play.plotter import Aim
from game.ui.play.recap import Recaps
from game.ui.play.routine import Routine
from game.ui.play.seats import Seat
from game.ui.play.stand_ins import TIME_SLICE, StandIns

_BRISK = 2.0
"""How much faster a bot's Turn is played than a person's."""


class _Pending(NamedTuple):
    """A command whose outcome, such as the Foes' Turns, takes more than a frame to work out."""

    outcome: Pausable[None]
    asking: Decision | None
    give: Callable[[], object]


class Director:
    def __init__(self, match: Match, settings: Settings, notify: Callable[[str], None]) -> None:
        self.match, self.settings, self.notify = match, settings, notify
        self.playback = _played_back(match)
        self.autosaver = Autosaver(match, notify)
        self.asking: Decision | None = None
        """The decision that waits for a person, once the table has caught up with the game."""
        self.seat: Seat | None = None
        """The person who is being asked, or who last was."""
        self.gallery, self.recaps = Gallery(), Recaps(match)
        self.stand_ins = StandIns(match)
        self._routine = Routine(match, settings, notify)
        self._seats, self._leaps = match.seats, match.history.leaps
        self._enqueued = len(match.events)
        """How many of the match's events the playback has been given."""
        self._refereeing = False
        self._pending: _Pending | None = None
        self._playing_on = 0
        """The Round in which a bot last had its offer to end the Hunt refused."""

    @property
    def over(self) -> bool:
        return self.match.table.outcome is not None and not self.playback.busy

    @property
    def watched(self) -> bool:
        """Bots hold every seat."""
        return all(self.match.seats)

    @property
    def resolving(self) -> bool:
        """A command has been given, and its outcome is still being worked out."""
        return self._pending is not None

    def close(self) -> None:
        self.resolve(inf)
        self.stand_ins.thinker.close()
        self.autosaver.flush()

    def update(self, seconds: float) -> None:
        self.autosaver.poll()
        if self.match.history.leaps != self._leaps:
            self._catch_up()
        self._enqueue()  # The menu may have handed a seat over.
        if self.match.seats != self._seats:
            self._reseat()
        held = self.watched and self.gallery.paused and not self._refereeing
        self.playback.speed = self.settings.speed * self._pace
        self.playback.reduced_motion = self.settings.reduced_motion
        self.playback.update(0 if held else seconds)
        self.stand_ins.update(seconds)
        if self._pending:
            self.resolve(TIME_SLICE)
            return
        if self.asking or not (decision := self.match.decision):
            return
        if held or self.playback.busy:
            self.stand_ins.forewarn(decision)
        else:
            self._put(decision)

    def resolve(self, seconds: float) -> None:
        """Works on the pending command, if any, for so long, and gives it once that is done."""
        if (pending := self._pending) and pending.outcome.run(seconds):
            self._pending, self.asking = None, pending.asking
            pending.give()

    def _prepare(self, command: Command, give: Callable[[], object]) -> None:
        """Calls `give` once a command's outcome is worked out. Until then nobody is asked."""
        outcome = Pausable(partial(self.match.prepare, command))
        self._pending, self.asking = _Pending(outcome, self.asking, give), None
        self.resolve(TIME_SLICE)

    def _give_or_ask(self, command: Command, decision: Decision) -> None:
        if not self._give(command):
            self._ask(decision)

    def _put(self, decision: Decision) -> None:
        if self._refereeing and isinstance(decision, TakeTurn):
            self.asking = Refereeing(decision.crew)
        elif self.match.bot_is_due:
            self._hear_bot(decision)
        elif command := self._routine.answer(decision):
            self._prepare(command, partial(self._give_or_ask, command, decision))
        else:
            self._ask(decision)
        if self.asking:
            self.autosaver.save()

    # What a person can say. Nothing is heard while nobody is asked: it was meant for a decision
    # that is made already, and the next may be somebody else's.

    def submit(self, command: Command, *rest: Order) -> None:
        """Gives a person's command. The rest follow in the same Turn, if they are still legal."""
        self._vet((command, *rest), partial(self._say, command, *rest))

    def submit_always(self, command: ChooseFirst | FireCrits) -> None:
        """Gives an answer that is not to be asked for again: by the crew (R3), or the seat (K4)."""
        habits, seat = self.match.habits, self.seat
        with self._undoable():
            if self.asking and seat and self._give(command):
                self.recaps.catch_up(seat)
                if isinstance(command, ChooseFirst):
                    habits.crews_first[seat.crew] = command.crews
                else:
                    habits.always_fire.append(seat)

    def carry_out(self, aim: Aim) -> None:
        """Gives an aim's orders in place of any standing one, or says why it has none."""
        if aim.orders:
            self._vet(aim.orders, partial(self._say, *aim.orders, aim=aim))
        elif aim.refusal:
            self.notify(aim.refusal.reason)

    def scatter_herds(self) -> None:
        """The crew that is asked leaves this herd, and the rest of its own, to the dice."""
        self._make_habit(self.match.habits.scatters_herds)

    def set_up_unasked(self) -> None:
        """The crew that is asked has the rest of its set-up done for it."""
        self._make_habit(self.match.habits.set_up_unasked)

    def may_halt(self, model: Model) -> bool:
        """A standing order is stopped only by its own seat: when asked, or in its own Turn."""
        seat = self.seat if self.asking else seats.in_turn(self.playback.table)
        if seat is None or seat.crew in seats.bot_crews(self.match):
            seat = self.seat
        return model.id in self.match.habits.orders and (seat is None or seat.owns(model))

    def halt(self, model: Model) -> None:
        """The player steps in on a standing order."""
        if self.may_halt(model):
            with self._undoable():
                del self.match.habits.orders[model.id]
            self.notify(f"{model.name} halts, and waits for orders.")

    def give_way(self, model: Model) -> None:
        """S1: lets another player of the Pack go first, if this Model of theirs is due too."""
        decision = self.match.decision
        if isinstance(self.asking, TakeTurn) and isinstance(decision, TakeTurn):
            seat = seats.owner(self.match.table, model)
            if model.id in decision.models and seat != self.seat:
                self._offer_turn(decision, seat)

    def referee(self, on: bool) -> None:
        """Stops play for rulings as soon as a Turn waits for an order, or lets it go on."""
        self._refereeing = on
        self._ask_afresh()

    @property
    def _pace(self) -> float:
        if self.watched:
            return self.gallery.pace
        seat = seats.in_turn(self.playback.table)
        return _BRISK if seat and seat.crew in seats.bot_crews(self.match) else 1

    def _undoable(self) -> AbstractContextManager[None]:
        """What a person does while nobody is asked goes with the step before."""
        return self.match.history.step(self.seat) if self.asking and self.seat else nullcontext()

    def _catch_up(self) -> None:
        """With a game that has been undone, redone or rewound."""
        match, trail = self.match, self.match.history.trail
        self._leaps, self._playing_on, self._pending = match.history.leaps, 0, None
        self.playback, self.recaps = _played_back(match), Recaps(match)
        self._enqueued = len(match.events)
        self._ask_afresh()
        if trail.undone and match.decision and not (match.bot_is_due or self._refereeing):
            # Whoever took the next step is asked again, whatever a habit or a setting would say.
            self.seat = Seat(*trail.undone[-1].seat)
            self._ask(match.decision)
        self.autosaver.save()

    def _reseat(self) -> None:
        """A bot takes over none of a person's standing orders, and hands none back."""
        self._seats, orders, self._pending = self.match.seats, self.match.habits.orders, None
        for crew in seats.bot_crews(self.match):
            for model in self.match.table.members(crew):
                orders.pop(model.id, None)
        self._ask_afresh()

    def _ask_afresh(self) -> None:
        self.asking, self._routine.rest = None, []

    def _make_habit(self, crews: list[CrewId]) -> None:
        if self.asking:
            with self._undoable():
                crews.append(self.asking.crew)
            self._ask_afresh()

    def _ask(self, decision: Decision) -> None:
        table = self.match.table
        if isinstance(decision, TakeTurn):
            due = [each for each in decision.models if each not in self.match.habits.orders]
            ready = [seats.owner(table, table.models[each]) for each in due or decision.models]
            self._offer_turn(decision, self.seat if self.seat and self.seat in ready else ready[0])
        else:
            self.asking, self.seat = decision, seats.addressee(table, decision)

    def _offer_turn(self, decision: TakeTurn, seat: Seat) -> None:
        """S1: each player moves only their own Models."""
        own = tuple(each for each in decision.models if seat.owns(self.match.table.models[each]))
        self.asking, self.seat = TakeTurn(decision.crew, own), seat

    def _hear_bot(self, decision: Decision) -> None:
        if not (command := self.stand_ins.command(decision)):
            return
        if isinstance(command, EndHunt) and not self.watched:
            play_on = partial(self._play_on, command)
            if self._playing_on == self.match.table.clock.round:
                play_on()
            else:
                self._poll(self._others(decision.crew), command, play_on)
        else:
            self._prepare(command, partial(self._give_or_ask, command, decision))

    def _play_on(self, offer: EndHunt) -> None:
        self._playing_on = self.match.table.clock.round
        self._give(EndTurn(offer.model))

    def _vet(self, commands: Sequence[Command], go_ahead: Callable[[], object]) -> None:
        """Asks first about what would start a fight (H20), or end the Hunt for others (H21)."""
        table, asking, seat = self.match.table, self.asking, self.seat
        if asking is None or isinstance(asking, Proposal):
            return
        if isinstance(commands[0], EndHunt):
            self._poll(self._others(asking.crew), commands[0], self._ask_afresh)
        elif seat and (fight := provocation(table, asking, commands)):
            self.asking = fight_proposal(table, seat, fight, go_ahead, self._ask_afresh)
        else:
            go_ahead()

    def _others(self, crew: CrewId) -> list[CrewId]:
        table = self.match.table
        return [each for each in table.initiative if each != crew and in_the_field(table, each)]

    def _poll(self, voters: list[CrewId], offer: EndHunt, refused: Callable[[], object]) -> None:
        """H21: every crew still in the field must agree. A bot does, unless it is laden."""
        table, bots = self.match.table, seats.bot_crews(self.match)

        def decline(crew: CrewId) -> None:
            self.notify(f"{called(table, crew)} would rather play on.")
            refused()

        people = [crew for crew in voters if crew not in bots]
        if unwilling := [crew for crew in voters if crew in bots and laden(table, crew)]:
            decline(unwilling[0])
        elif people:
            self.seat = Seat(people[0])
            accept = partial(self._poll, people[1:], offer, refused)
            refuse = partial(decline, people[0])
            self.asking = ending_proposal(table, self.seat, offer, accept, refuse)
        else:
            with self._undoable():
                self._give(offer)

    def _say(self, command: Command, *rest: Order, aim: Aim | None = None) -> None:
        self._prepare(command, partial(self._say_now, command, rest, aim))

    def _say_now(self, command: Command, rest: Sequence[Order], aim: Aim | None) -> None:
        if self.seat and not self._refereeing:
            self.recaps.catch_up(self.seat)
        with self._undoable():
            if self._give(command):
                self._routine.rest = list(rest)
                if aim:
                    self._stand_by(aim)

    def _stand_by(self, aim: Aim) -> None:
        self.playback.clear_tray()
        orders, model = self.match.habits.orders, aim.orders[0].model
        orders.pop(model, None)
        if aim.standing:
            orders[model] = aim.standing
            if aim.standing.quarry and not aim.target:  # a Friend waits to be caught up with
                self.halt(self.match.table.models[aim.standing.quarry])

    def _give(self, command: Command) -> bool:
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


def _played_back(match: Match) -> Playback:
    playback = Playback(match.opening)
    playback.enqueue(match.events)
    playback.skip()
    return playback
