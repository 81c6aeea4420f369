"""A stored game, indexed. A place in it is a number of events that have happened."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from game.host.taking_over import turn_starts
from game.model.events import RoundBegan, TurnBegan
from game.model.table import Table
from game.model.terms import ModelId
from game.records.replay import moments
from game.records.saves import Save
from game.records.wording import Line


class Reel:
    def __init__(self, save: Save) -> None:
        self.events, self.end = save.events, len(save.events)
        every = list(moments(save.setup, save.events))
        self.tables = [Table.opening(save.setup), *(moment.after for moment in every)]
        """The table at each place."""
        told = [(place, line) for place, each in enumerate(every, 1) if (line := each.line)]
        self._lines = [line for _, line in told]
        self.logged = [place for place, _ in told]
        """The places just after each line of the log."""
        self.turns = list(turn_starts(every))
        """The places just before each Turn."""
        self.rounds = {
            event.round: place
            for place, event in enumerate(save.events, 1)
            if isinstance(event, RoundBegan)
        }

    def log(self, place: int) -> list[Line]:
        return self._lines[: bisect_right(self.logged, place)]

    def after(self, stops: Sequence[int], place: int) -> int:
        """The next of the stops, or the end."""
        index = bisect_right(stops, place)
        return stops[index] if index < len(stops) else self.end

    def before(self, stops: Sequence[int], place: int) -> int:
        """The last of the stops, or the beginning."""
        index = bisect_left(stops, place)
        return stops[index - 1] if index else 0

    def turn_at(self, place: int) -> int | None:
        """Where the Turn under way began, or else where the nearest one does."""
        if not self.turns:
            return None
        if self.tables[place].turn:
            return self.before(self.turns, place)
        return min(self.after(self.turns, place - 1), self.turns[-1])

    def actor(self, place: int) -> ModelId | None:
        """Whose Turn is under way, or about to begin."""
        if turn := self.tables[place].turn:
            return turn.model
        coming = self.events[place] if place < self.end else None
        return coming.model if isinstance(coming, TurnBegan) else None
