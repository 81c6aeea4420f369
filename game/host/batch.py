"""Plays many games between bots, with no window."""

import signal
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace
from tqdm import tqdm

from game.host.match import Match
from game.model.events import TurnBegan
from game.model.setup import Setup
from game.model.table import ScoreItem
from game.model.terms import Outcome, Stance
from game.rules.standings import tally, total, winners

FAILED = "failed"


class CrewReport(Struct, frozen=True):
    name: str
    bot: str
    stance: Stance
    score: int | None
    """None if the game failed before its end."""
    items: tuple[ScoreItem, ...]
    won: bool
    """H22, S3. In the Hunts, a crew that hunts alone has nobody to beat."""


class GameReport(Struct, frozen=True, omit_defaults=True):
    """Its fields are the public format of `simulate --json`."""

    seed: int
    rounds: int
    turns: int
    outcome: str
    crews: tuple[CrewReport, ...]
    save: str | None = None
    error: str | None = None


class Batch(Struct, frozen=True):
    setup: Setup
    bots: tuple[str, ...]
    games: int = 1
    save_dir: Path | None = None

    def run(self, jobs: int = 1) -> list[GameReport]:
        """Every game's report, in order. They are the same however many processes play them."""
        jobs = min(jobs, self.games)
        reports = self._in_processes(jobs) if jobs > 1 else map(self.play, range(self.games))
        watched = sys.stderr and sys.stderr.isatty()
        return list(tqdm(reports, total=self.games, unit="game", leave=False, disable=not watched))

    def play(self, number: int) -> GameReport:
        """Plays the game with this number, from 0. A fault in it is reported, and never raised."""
        match = None
        try:
            match = Match.new(replace(self.setup, seed=self.setup.seed + number), self.bots)
            match.play_out()
            report = self._finished(match)
        except Exception as fault:
            report = self._failed(number, f"{type(fault).__name__}: {fault}")
        if match is None:
            return report
        turns = sum(isinstance(event, TurnBegan) for event in match.events)
        return self._saved(match, replace(report, rounds=match.table.clock.round, turns=turns))

    def _finished(self, match: Match) -> GameReport:
        table, crews = match.table, []
        won = winners(table) if len(table.crews) > 1 or table.outcome is Outcome.VICTORY else []
        for crew, bot in zip(table.crews.values(), self.bots, strict=True):
            score, items = total(table, crew.id), tally(table, crew.id)
            crews.append(CrewReport(crew.name, bot, crew.stance, score, items, crew.id in won))
        return GameReport(match.setup.seed, 0, 0, str(table.outcome), tuple(crews))

    def _failed(self, number: int, error: str) -> GameReport:
        seated = zip(self.setup.crews, self.bots, strict=True)
        crews = (CrewReport(crew.name, bot, crew.stance, None, (), False) for crew, bot in seated)
        return GameReport(self.setup.seed + number, 0, 0, FAILED, tuple(crews), error=error)

    def _saved(self, match: Match, report: GameReport) -> GameReport:
        """A game that failed is saved too, just before the command that broke it."""
        if self.save_dir is None:
            return report
        path = self.save_dir / f"game-{report.seed}.json"
        try:
            match.write(path)
        except OSError as fault:
            error = f"{path} could not be written ({fault.strerror})"
            return replace(report, error=report.error or error)
        return replace(report, save=str(path))

    def _in_processes(self, jobs: int) -> Iterator[GameReport]:
        done = 0
        while done < self.games:
            # Spawned, so that every platform behaves as Windows must.
            pool = ProcessPoolExecutor(jobs, get_context("spawn"), _join, (self,))
            try:
                with _deaf_to_ctrl_c():
                    reports = pool.map(_play, range(done, self.games))
                for report in reports:
                    yield report
                    done += 1
            except BrokenProcessPool:
                yield self._failed(done, "a process died while it was being played")
                done += 1
            finally:
                pool.shutdown(cancel_futures=True)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Ctrl-C reaches every process, and only the parent should answer. Workers inherit this."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


_joined: Batch
"""In a worker, its batch. It is sent once, so that all its games share one index of the terrain."""


def _join(batch: Batch) -> None:
    global _joined
    _joined = batch
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows it is not inherited.


def _play(number: int) -> GameReport:
    return _joined.play(number)
