"""The planner, at work in a process of its own so that the window stays live."""

import signal
from contextlib import suppress
from multiprocessing.connection import Connection
from time import monotonic
from typing import NamedTuple

from msgspec.structs import replace

from game.bots.planner import Advice, advise
from game.geometry import Terrain
from game.host.workers import spawn
from game.model.decisions import Decision
from game.model.table import Table

_LIVES = 3
"""When so many workers have been lost in one game, the window does its own thinking."""
_PATIENCE = 30.0
"""Seconds of silence after which a worker is taken for lost."""
_AS_BEFORE = Terrain(0, 0)
"""In place of a terrain that the worker has already, and has built an index of."""


class _Question(NamedTuple):
    table: Table
    decision: Decision

    def matches(self, other: "_Question | None") -> bool:
        """A table is never changed, only replaced: an undo or a rewind brings another."""
        return other is not None and other.table is self.table and other.decision == self.decision


class Thinker:
    """It starts no process until it is first asked."""

    def __init__(self) -> None:
        self._worker: _Worker | None = None
        self._lives = _LIVES
        self._known: tuple[_Question, Advice] | None = None

    @property
    def pid(self) -> int | None:
        return self._worker.process.pid if self._worker else None

    def advice(self, table: Table, decision: Decision) -> Advice | None:
        """What `planner.advise` says, or None until that is known: ask again each frame.

        The answer to any earlier question is never given for this one.
        """
        question = _Question(table, decision)
        if not self._knows(question) and self._lives:
            try:
                self._worker = self._worker or _Worker()
                if answer := self._worker.attend(question):
                    self._known = question, answer
            except (EOFError, OSError):
                self.close()
                self._lives -= 1
        if not self._knows(question) and not self._lives:
            self._known = question, advise(table, decision)
        return self._known[1] if self._known and self._knows(question) else None

    def close(self) -> None:
        """Ends the process, whatever it is doing. Another is started if it is asked again."""
        if worker := self._worker:
            self._worker = None
            worker.process.kill()
            worker.process.join()
            worker.line.close()

    def _knows(self, question: _Question) -> bool:
        return self._known is not None and question.matches(self._known[0])


class _Worker:
    def __init__(self) -> None:
        self.process, self.line = spawn(_serve)
        self._terrain: Terrain | None = None
        self._asked: _Question | None = None
        self._busy_since: float | None = monotonic()
        """It is busy starting, too: what was sent to it then could block the window."""

    def attend(self, question: _Question) -> Advice | None:
        """Puts the question as soon as it is free to listen. Raises if it is lost."""
        if self._busy_since is not None:
            if not self.line.poll():
                if monotonic() - self._busy_since > _PATIENCE:
                    raise TimeoutError
                return None
            answer, self._busy_since = self.line.recv(), None
            if question.matches(self._asked):
                # With none the planner has failed. Let it fail here, where that is reported.
                return answer or advise(*question)
        table, known = question.table, question.table.terrain is self._terrain
        self.line.send((replace(table, terrain=_AS_BEFORE) if known else table, question.decision))
        self._terrain, self._asked, self._busy_since = table.terrain, question, monotonic()
        return None


def _serve(line: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    terrain, answer = _AS_BEFORE, None
    with suppress(EOFError, OSError):  # The window has gone.
        while True:
            line.send(answer)
            table, decision = line.recv()
            terrain, answer = terrain if table.terrain == _AS_BEFORE else table.terrain, None
            with suppress(Exception):
                answer = advise(replace(table, terrain=terrain), decision)
