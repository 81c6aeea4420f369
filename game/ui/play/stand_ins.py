"""The bots at the window. The planner thinks in its own process, and the rest in time slices."""

from game.geometry.pauses import Pausable
from game.host.match import Match, Seats
from game.host.thinker import Thinker
from game.model.commands import Command
from game.model.decisions import Decision
from game.rules import Game
from game.ui.play.asides import called

TIME_SLICE = 0.02
"""The seconds of one frame that a bot may take over a command, and the rules over its outcome."""
_BLINK = 0.15
"""A wait of no more seconds than this is not worth a word."""


class StandIns:
    def __init__(self, match: Match) -> None:
        self._match, self.thinker = match, Thinker()
        self._waited, self._waiting = 0.0, False
        self._work: tuple[Game, Seats, Pausable[Command]] | None = None
        """A bot's unfinished decision, with the game and the seats that it is for."""

    @property
    def thinking(self) -> str | None:
        """The name of the crew whose bot keeps the table waiting."""
        decision = self._match.decision
        noticed = self._waiting and self._waited > _BLINK
        return called(self._match.table, decision.crew) if decision and noticed else None

    def update(self, seconds: float) -> None:
        self._waited, self._waiting = self._waited + seconds if self._waiting else 0, False

    def forewarn(self, decision: Decision) -> None:
        """Lets the planner think while the last order is still being shown."""
        if self._plans(decision):
            self.thinker.advice(self._match.table, decision)

    def command(self, decision: Decision) -> Command | None:
        """What the due bot says, or None while it is thinking."""
        if not self._plans(decision):
            return self._sliced()
        advice = self.thinker.advice(self._match.table, decision)
        self._waiting = advice is None
        return advice.commands[0] if advice else None

    def _sliced(self) -> Command | None:
        match = self._match
        if not (self._work and self._work[0] is match.game and self._work[1] == match.seats):
            self._work = match.game, match.seats, Pausable(match.bot_command)
        work, self._work = self._work, None  # One that raises is not taken up again.
        self._waiting = not work[2].run(TIME_SLICE)
        if self._waiting:
            self._work = work
            return None
        return work[2].answer

    def _plans(self, decision: Decision) -> bool:
        return self._match.seat(decision.crew) == "planner"
