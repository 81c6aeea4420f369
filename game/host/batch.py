"""Plays many games between bots, with no window."""

import signal
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace
from tqdm import tqdm

from game.host.match import Match
from game.model.events import TurnBegan
from game.model.setup import Setup
from game.model.table import ScoreItem
from game.model.terms import Stance
from game.rules.standings import winners

FAILED = "failed"


class CrewReport(Struct, frozen=True):
    name: str
    bot: str
    stance: Stance
    score: int | None
    """None if the game failed before its end."""
    items: tuple[ScoreItem, ...]
    won: bool
    """H22. A crew that hunts alone has nobody to beat."""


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
        reports = self._reports(min(jobs, self.games))
        quiet = not sys.stderr.isatty()
        return list(tqdm(reports, total=self.games, unit="game", leave=False, disable=quiet))

    def play(self, number: int) -> GameReport:
        """Plays the game with this number, from 0. A fault in it is reported, and never raised."""
        setup = replace(self.setup, seed=self.setup.seed + number)
        match, save, error = None, None, None
        try:
            match = Match.new(setup, self.bots)
            match.play_out()
        except Exception as fault:
            error = f"{type(fault).__name__}: {fault}"
        if match and self.save_dir:
            path = self.save_dir / f"game-{setup.seed}.json"
            try:
                match.write(path)
                save = str(path)
            except OSError as fault:
                error = error or f"{path} could not be written ({fault.strerror})"
        if match is None:
            return GameReport(setup.seed, 0, 0, FAILED, self._unscored(), save, error)
        table = match.table
        turns = sum(isinstance(event, TurnBegan) for event in match.events)
        crews = self._scored(match) if table.outcome else self._unscored()
        outcome = table.outcome or FAILED
        return GameReport(setup.seed, table.clock.round, turns, outcome, crews, save, error)

    def _reports(self, jobs: int) -> Iterator[GameReport]:
        if jobs == 1:
            yield from map(self.play, range(self.games))
            return
        # Spawned, so that every platform behaves as Windows must.
        pool = ProcessPoolExecutor(jobs, get_context("spawn"), _join, (self,))
        try:
            yield from pool.map(_play, range(self.games))
        finally:
            pool.shutdown(cancel_futures=True)

    def _scored(self, match: Match) -> tuple[CrewReport, ...]:
        crews = match.table.crews
        won = winners(match.table) if len(crews) > 1 else []
        return tuple(
            CrewReport(crew.name, bot, crew.stance, sum(i.ru for i in items), items, crew.id in won)
            for crew, bot in zip(crews.values(), self.bots, strict=True)
            for items in [crew.score or ()]
        )

    def _unscored(self) -> tuple[CrewReport, ...]:
        crews = zip(self.setup.crews, self.bots, strict=True)
        return tuple(
            CrewReport(crew.name, bot, crew.stance, None, (), False) for crew, bot in crews
        )


_joined: Batch
"""In a worker, its batch. It is sent once, so that all its games share one index of the terrain."""


def _join(batch: Batch) -> None:
    global _joined
    _joined = batch
    # Ctrl-C reaches every process. The parent answers it for all of them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _play(number: int) -> GameReport:
    return _joined.play(number)
