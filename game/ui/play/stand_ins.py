"""The bots at the window. A quick one answers at once, and the planner when it has thought."""

from game.host.match import Match
from game.host.thinker import Thinker
from game.model.commands import Command
from game.model.decisions import Decision
from game.ui.play.asides import called

_BLINK = 0.15
"""A wait of no more seconds than this is not worth a word."""


class StandIns:
    def __init__(self, match: Match) -> None:
        self._match, self.thinker = match, Thinker()
        self._waited, self._waiting = 0.0, False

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
            return self._match.bot_command()
        advice = self.thinker.advice(self._match.table, decision)
        self._waiting = advice is None
        return advice.commands[0] if advice else None

    def _plans(self, decision: Decision) -> bool:
        return self._match.seat(decision.crew) == "planner"
