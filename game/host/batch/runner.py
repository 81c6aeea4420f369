"""Plays many games between bots, with no window."""

import sys
from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing
from pathlib import Path
from time import process_time
from typing import NoReturn

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace
from tqdm import tqdm

from game.content.generator.request import MapRequest
from game.geometry import Point
from game.host.match import Match
from game.host.process_pool import never_stop, parallel_map
from game.host.setup.random_maps import on_new_table
from game.model.events import HerdLeftOut, TurnBegan
from game.model.model_state import Model
from game.model.setup import Setup
from game.model.table_state import Crew, ScoreItem, Table
from game.model.terms import Outcome, Stance, Term, Tier
from game.rules import ObjectiveFate
from game.rules.queries.standings import objective_status, tally, total, winners

FAILED = "failed"
PARALLEL_THRESHOLD = 2.0
"""Seconds of work that are done sooner than workers could be started to share them."""


class Victim(Term):
    """The kind of Model that was killed."""

    ANIMAL = "animal"
    FOE = "foe"
    CREW = "crew"

    @classmethod
    def of(cls, model: Model) -> "Victim":
        return cls.CREW if model.is_crew else cls.FOE if model.is_foe else cls.ANIMAL


class Casualties(Struct, frozen=True):
    """How many of a crew's Characters end a game in each wound tier (W1)."""

    serious: int
    critical: int
    killed: int


class CrewReport(Struct, frozen=True):
    """One crew's result in one game."""

    name: str
    bot: str
    stance: Stance
    score: int | None
    """None if the game failed before its end."""
    items: tuple[ScoreItem, ...]
    won: bool
    """H22, S3. In the Hunts, a crew that hunts alone has nobody to beat."""
    casualties: Casualties | None = None
    renown: int | UnsetType = UNSET
    """B13: only a game with an Objective has it."""


class ObjectiveReport(Struct, frozen=True):
    """A game's Objective, and whether it was met."""

    id: str
    met: bool


class GameReport(Struct, frozen=True, omit_defaults=True):
    """One game's result. Its fields are the public format of `simulate --json`."""

    seed: int
    rounds: int
    turns: int
    outcome: str
    crews: tuple[CrewReport, ...]
    objective: ObjectiveReport | None
    save: str | None = None
    error: str | None = None
    herds_left_out: int = 0
    """H5: those for which the table had no room."""


class PlayedGame(Struct, frozen=True):
    """A game's report, and where its Models were killed."""

    report: GameReport
    kills: tuple[tuple[Victim, Point], ...] = ()
    """Where each Model fell. They are apart from the report, so that they need not be kept."""


def progress_bar(total: int, unit: str) -> "tqdm[NoReturn]":
    """Returns a progress bar on standard error, which shows only if that is a terminal."""
    watched = sys.stderr and sys.stderr.isatty()
    return tqdm(total=total, unit=unit, smoothing=0, leave=False, disable=not watched)


class Batch(Struct, frozen=True):
    """A number of games between bots, from one set-up with consecutive seeds."""

    setup: Setup
    bots: tuple[str, ...]
    games: int = 1
    save_dir: Path | None = None
    map_request: MapRequest | None = None
    """If given, each game is on the table that its own seed generates."""

    def run(
        self, jobs: int = 1, parallel_threshold: float = PARALLEL_THRESHOLD
    ) -> list[GameReport]:
        """Every game's report, in order. They are the same however many processes play them."""
        return [each.report for each in self.play_all(jobs, parallel_threshold=parallel_threshold)]

    def play_all(
        self,
        jobs: int = 1,
        stop: Callable[[], bool] = never_stop,
        parallel_threshold: float = PARALLEL_THRESHOLD,
    ) -> Generator[PlayedGame, None, None]:
        """The games in order, with a progress bar on a terminal, until `stop` says so."""
        bar = progress_bar(self.games, "game")
        with bar, closing(self._in_order(jobs, stop, parallel_threshold)) as games:
            for game in games:
                yield game
                bar.update()

    def play(self, number: int, should_abort: Callable[[], bool] = never_stop) -> PlayedGame | None:
        """Plays the game with this number, from 0. A fault in it is reported, and never raised."""
        match = None
        try:
            setup = replace(self.setup, seed=self.setup.seed + number)
            if self.map_request:
                setup = on_new_table(setup, self.map_request)
            match = Match.new(setup, self.bots)
            while match.bot_is_due:
                if should_abort():
                    return None
                match.submit(match.bot_command())
            dead = (model for model in match.table.models.values() if not model.alive)
            report, kills = self._finished(match), tuple((Victim.of(m), m.at) for m in dead)
        except Exception as fault:
            report, kills = self._failed(number, f"{type(fault).__name__}: {fault}"), ()
        if match is not None:
            turns = sum(isinstance(event, TurnBegan) for event in match.events)
            left_out = sum(isinstance(event, HerdLeftOut) for event in match.events)
            rounds = match.table.clock.round
            report = replace(report, rounds=rounds, turns=turns, herds_left_out=left_out)
            report = self._saved(match, report)
        return PlayedGame(report, kills)

    def _in_order(
        self, jobs: int, stop: Callable[[], bool], parallel_threshold: float
    ) -> Generator[PlayedGame, None, None]:
        """Plays in this process, until the remaining games are worth starting workers for."""
        began, done = process_time(), 0

        def should_abort() -> bool:
            spent, left = process_time() - began, self.games - done
            to_come = spent / done * left if done else spent
            return stop() or (min(jobs, left) > 1 and to_come >= parallel_threshold)

        while done < self.games and (game := self.play(done, should_abort)):
            yield game
            done += 1
        if stop():
            return
        rest = range(done, self.games)
        with closing(parallel_map(self.play, rest, jobs, stop)) as games:
            for number, game in zip(rest, games, strict=False):
                yield game or PlayedGame(self._failed(number, "each process that played it died"))

    def _finished(self, match: Match) -> GameReport:
        table = match.table
        won = winners(table) if len(table.crews) > 1 or table.outcome is Outcome.VICTORY else []
        seated = zip(table.crews.values(), self.bots, strict=True)
        crews = (_crew_report(table, crew, bot, crew.id in won) for crew, bot in seated)
        status = objective_status(table)
        objective = ObjectiveReport(status.id, status.fate is ObjectiveFate.MET) if status else None
        return GameReport(match.setup.seed, 0, 0, str(table.outcome), tuple(crews), objective)

    def _failed(self, number: int, error: str) -> GameReport:
        seated = zip(self.setup.crews, self.bots, strict=True)
        crews = (CrewReport(crew.name, bot, crew.stance, None, (), False) for crew, bot in seated)
        return GameReport(self.setup.seed + number, 0, 0, FAILED, tuple(crews), None, error=error)

    def _saved(self, match: Match, report: GameReport) -> GameReport:
        """Saves a game if asked to. A failed one is saved just before the command that broke it."""
        if self.save_dir is None:
            return report
        path = self.save_dir / f"game-{report.seed}.json"
        try:
            match.write(path)
        except OSError as fault:
            error = f"{path} could not be written ({fault.strerror})"
            return replace(report, error=report.error or error)
        return replace(report, save=str(path))


def _crew_report(table: Table, crew: Crew, bot: str, won: bool) -> CrewReport:
    characters = (model for model in table.members(crew.id) if model.is_character)
    tiers = Counter(model.tier if model.alive else Tier.DEAD for model in characters)
    casualties = Casualties(tiers[Tier.SERIOUS], tiers[Tier.CRITICAL], tiers[Tier.DEAD])
    score, items = total(table, crew.id), tally(table, crew.id)
    renown = score if table.scenario.objective else UNSET
    return CrewReport(crew.name, bot, crew.stance, score, items, won, casualties, renown)
