"""Playing and seeking in a saved game. A position is the number of events that have happened."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from game.host.saves.resume_from_turn import turn_starts
from game.model.events import RoundBegan, TurnBegan
from game.model.table_state import Table
from game.model.terms import ModelId
from game.records.deeds import kills
from game.records.log_text import LogLine
from game.records.replay import moments
from game.records.save_format import Save
from game.render.playback import Playback


class ReplayIndex:
    """A saved game, indexed by position: its tables, log lines, Turns, Rounds and kills."""

    def __init__(self, save: Save) -> None:
        self.events, self.end = save.events, len(save.events)
        every = list(moments(save.setup, save.events))
        self.tables = [Table.opening(save.setup), *(moment.after for moment in every)]
        """The table at each position."""
        lines = [(position, line) for position, each in enumerate(every, 1) if (line := each.line)]
        self._lines = [line for _, line in lines]
        self.line_ends = [position for position, _ in lines]
        """The positions just after each line of the log."""
        self.turns = list(turn_starts(every))
        """The positions just before each Turn."""
        self.kills = kills(every)
        self.rounds = {
            event.round: position
            for position, event in enumerate(save.events, 1)
            if isinstance(event, RoundBegan)
        }

    def log(self, position: int) -> list[LogLine]:
        return self._lines[: bisect_right(self.line_ends, position)]

    def next_stop(self, stops: Sequence[int], position: int) -> int:
        """Returns the first stop after a position, or else the end."""
        index = bisect_right(stops, position)
        return stops[index] if index < len(stops) else self.end

    def previous_stop(self, stops: Sequence[int], position: int) -> int:
        """Returns the last stop before a position, or else the start."""
        index = bisect_left(stops, position)
        return stops[index - 1] if index else 0

    def turn_at(self, position: int) -> int | None:
        """Returns where the current Turn began, or else where the nearest one does."""
        if not self.turns:
            return None
        if self.tables[position].turn:
            return self.previous_stop(self.turns, position)
        return min(self.next_stop(self.turns, position - 1), self.turns[-1])

    def actor(self, position: int) -> ModelId | None:
        """Returns the Model whose Turn is under way, or about to begin."""
        if turn := self.tables[position].turn:
            return turn.model
        coming = self.events[position] if position < self.end else None
        return coming.model if isinstance(coming, TurnBegan) else None


SPEEDS = (0.5, 1, 2, 4, 8, 16)


class Playhead:
    """Feeds a saved game's events to a Playback: continuously, up to a stop, or at once."""

    def __init__(self, index: ReplayIndex) -> None:
        self.index = index
        self.playback = Playback(index.tables[0])
        self.playing, self.speed = False, 1.0
        self._queued = 0

    @property
    def position(self) -> int:
        """The position of the table on show."""
        return self._queued - self.playback.pending

    def update(self, seconds: float) -> None:
        self.playback.update(seconds * self.speed)
        self.playing = self.playing and self.playback.busy

    def toggle(self) -> None:
        """Plays or pauses. A pause lets the current animation end; at the end, play restarts."""
        if self.playing:
            self._queued -= self.playback.drop_queue()
        else:
            if self.position == self.index.end:
                self.seek(0)
            self._queue_to(self.index.end)
        self.playing = not self.playing

    def forward(self, stops: Sequence[int]) -> None:
        """Plays as far as the next stop. A step that is still playing is finished first."""
        if self.playing:
            self.toggle()
        self.playback.skip()
        self._queue_to(self.index.next_stop(stops, self._queued))

    def back(self, stops: Sequence[int]) -> None:
        self.playing = False
        self.seek(self.index.previous_stop(stops, self.position))

    def seek(self, position: int) -> None:
        """Jumps to a position, with the last line’s dice in the tray. If playing, plays on."""
        index = self.index
        self._queued = index.previous_stop(index.line_ends, position)
        self.playback.jump_to(index.tables[self._queued], index.log(self._queued))
        self._queue_to(position)
        self.playback.skip()
        if self.playing:
            self._queue_to(index.end)

    def _queue_to(self, position: int) -> None:
        self.playback.enqueue(self.index.events[self._queued : position])
        self._queued = position
