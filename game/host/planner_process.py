"""Runs the planner bot in a background process, so that the window stays responsive."""

import signal
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NamedTuple

from msgspec.structs import replace

from game.bots.planner import Advice, advise
from game.geometry import Terrain
from game.host.process_pool import spawn
from game.injectables import injectable, monotonic
from game.model.decisions import Decision
from game.model.table_state import Table

_TIMEOUT = 30.0
"""Seconds of silence after which a worker is taken for lost."""
_SAME_TERRAIN = Terrain(0, 0)
"""A placeholder for the terrain that the worker has already, and has built an index of."""


@injectable
def max_worker_failures() -> int:
    """Returns how many workers may be lost in one game before the planner runs in this process."""
    return 3


class _Request(NamedTuple):
    table: Table
    decision: Decision

    def matches(self, other: "_Request | None") -> bool:
        """Whether both ask the same. Tables are immutable, so identity is enough."""
        return other is not None and other.table is self.table and other.decision == self.decision


class PlannerProcess:
    """Asks the planner in a worker process, which is started at the first request."""

    def __init__(self) -> None:
        self._worker: _Worker | None = None
        self._restarts_left = max_worker_failures()
        self._cached: tuple[_Request, Advice] | None = None

    @property
    def pid(self) -> int | None:
        return self._worker.process.pid if self._worker else None

    def advice(self, table: Table, decision: Decision) -> Advice | None:
        """What `planner.advise` says, or None until that is known: ask again each frame.

        The answer to any earlier question is never given for this one.
        """
        request = _Request(table, decision)
        if not self._is_cached(request) and self._restarts_left:
            try:
                self._worker = self._worker or _Worker()
                if answer := self._worker.poll(request):
                    self._cached = request, answer
            except (EOFError, OSError):
                self.close()
                self._restarts_left -= 1
        if not self._is_cached(request) and not self._restarts_left:
            self._cached = request, advise(table, decision)
        return self._cached[1] if self._cached and self._is_cached(request) else None

    def close(self) -> None:
        """Ends the process, whatever it is doing. Another is started if it is asked again."""
        if worker := self._worker:
            self._worker = None
            worker.process.kill()
            worker.process.join()
            worker.connection.close()

    def _is_cached(self, request: _Request) -> bool:
        return self._cached is not None and request.matches(self._cached[0])


class _Worker:
    def __init__(self) -> None:
        self.process, self.connection = spawn(_serve)
        self._terrain: Terrain | None = None
        self._asked: _Request | None = None
        self._busy_since: float | None = monotonic()
        """When its work began. Starting counts as work: a send then could block the window."""

    def poll(self, request: _Request) -> Advice | None:
        """Sends the request once the worker is idle; returns any answer. Raises if it is lost."""
        if self._busy_since is not None:
            if not self.connection.poll():
                if monotonic() - self._busy_since > _TIMEOUT:
                    raise TimeoutError
                return None
            answer, self._busy_since = self.connection.recv(), None
            if request.matches(self._asked):
                # With none the planner has failed. Let it fail here, where that is reported.
                return answer or advise(*request)
        table, known = request.table, request.table.terrain is self._terrain
        sent = replace(table, terrain=_SAME_TERRAIN) if known else table
        self.connection.send((sent, request.decision))
        self._terrain, self._asked, self._busy_since = table.terrain, request, monotonic()
        return None


def _serve(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    terrain, answer = _SAME_TERRAIN, None
    with suppress(EOFError, OSError):  # The window has gone.
        while True:
            connection.send(answer)
            table, decision = connection.recv()
            terrain, answer = terrain if table.terrain == _SAME_TERRAIN else table.terrain, None
            with suppress(Exception):
                answer = advise(replace(table, terrain=terrain), decision)
