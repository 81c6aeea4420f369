"""Plays every shipped scenario at random, and checks the game after each command.

python -m tools.harness --games 500 --jobs 2
python -m tools.harness --games 1 --seed 137      # one failure, again
"""

import argparse
import sys
import traceback
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import reduce
from random import Random
from typing import NamedTuple, get_args

import msgspec
from msgspec.structs import replace
from tqdm import tqdm

from game.host.match import AnyFrame, Match
from game.model.commands import ANY_COMMAND, Command
from game.model.decisions import Decision
from game.model.events import ANY_EVENT, Event, apply
from game.model.setup import Setup
from game.model.table import Table
from game.model.terms import ModelId
from game.records import saves
from game.rules import ANY_FRAME, Game
from game.rules.engine import step, unstarted
from game.rules.frames import Frame
from game.rules.movement.travel import Travel
from tools.invariants import Invariants
from tools.variations import variation

FAMILIES = {"frames": ANY_FRAME, "commands": ANY_COMMAND, "events": ANY_EVENT}
MOST_COMMANDS = 5000
"""Six full crews that Pass on every Tick give fewer."""

_SAVE_CHANCE = 0.01
_COPY_CHANCE = 0.002


class BreachError(Exception):
    """Something that must hold in every game does not hold in this one."""


class Report(NamedTuple):
    seed: int
    commands: int
    seen: set[type]
    """The kinds of frame, command and event that came up."""
    failure: str | None


class Understudy:
    """Plays the same game one frame at a time, and now and then goes on from a JSON copy of it.

    A save is made only at a decision, where few kinds of frame are ever on the stack. Here each
    kind is copied the first time that it is about to run, and at random after that.
    """

    def __init__(self, setup: Setup, rng: Random) -> None:
        self.game, self._rng = unstarted(setup), rng
        self.copied: set[type] = set()

    def play(self, command: Command | None = None) -> list[Event]:
        """As far as the next decision."""
        events = self._step(command) if command else []
        while self.game.stack and not self.game.decision:
            events += self._step(None)
        return events

    def _step(self, command: Command | None) -> list[Event]:
        table, stack = self.game.table, self.game.stack
        copy = msgspec.json.decode(msgspec.json.encode(stack), type=tuple[AnyFrame, ...])
        _require(copy == stack, f"the stack changes in JSON: {stack}")
        if type(stack[-1]) not in self.copied or self._rng.random() < _COPY_CHANCE:
            self.copied.add(type(stack[-1]))
            table = _copy_of(table)
        self.game, events = step(Game(table, copy, self.game.seed), command)
        return events


def _copy_of(table: Table) -> Table:
    """Through JSON. The terrain is shared once it is seen to be equal, to spare a new index."""
    copy = msgspec.json.decode(msgspec.json.encode(table), type=Table)
    _require(copy == table, "the table changes in JSON")
    return replace(copy, terrain=table.terrain)


class Trial:
    """One game, played straight through, beside an understudy that must never differ from it."""

    def __init__(self, setup: Setup) -> None:
        self._rng = Random(setup.seed)
        self.match = Match.new(setup, ["random"] * len(setup.crews))
        self._understudy = Understudy(setup, self._rng)
        self._invariants = Invariants(setup.terrain)
        self._replayed = Table.opening(setup)
        self._saved_at: set[type[Decision]] = set()

    @property
    def seen(self) -> set[type]:
        said = (*self.match.commands, *self.match.events)
        return self._understudy.copied | set(map(type, said))

    def play(self) -> None:
        """To the end, or to the first BreachError."""
        match = self.match
        self._check(None, match.events)
        while decision := match.decision:
            _require(len(match.commands) < MOST_COMMANDS, "the game does not end")
            command = match.bot_command()
            if type(decision) not in self._saved_at or self._rng.random() < _SAVE_CHANCE:
                self._saved_at.add(type(decision))
                loaded = self._saved_and_loaded()
                _require(loaded.bot_command() == command, "a load changes the bot’s mind")
                self._understudy.game = loaded.game
            self._check(command, match.submit(command))
        _require(self._saved_and_loaded().table.outcome is not None, "the game has no outcome")

    def _saved_and_loaded(self) -> Match:
        text = saves.encode(self.match.to_save()).decode()
        loaded = Match.from_save(saves.decode(text, "the save"))
        _require(vars(loaded) == vars(self.match), "a load changes the match")
        return loaded

    def _check(self, command: Command | None, events: list[Event]) -> None:
        game = self.match.game
        for breach in self._invariants.breaches(game.table, _in_mid_move(game.stack)):
            raise BreachError(breach)
        self._replayed = reduce(apply, events, self._replayed)
        _require(self._replayed == game.table, "the events do not rebuild the table")
        _require(self._understudy.play(command) == events, "a copy of the game plays differently")
        _require(self._understudy.game == game, "a copy of the game drifts from it")


def _in_mid_move(stack: Iterable[Frame]) -> tuple[ModelId, ...]:
    return tuple(id for frame in stack if isinstance(frame, Travel) for id in frame.paths)


def _require(truth: bool, otherwise: str) -> None:
    if not truth:
        raise BreachError(otherwise)


def play(seed: int) -> Report:
    """One game, all of which follows from its seed. Whatever goes wrong is in the report."""
    trial, failure = None, None
    try:
        trial = Trial(variation(seed))
        trial.play()
    except Exception:
        failure = traceback.format_exc()
    if trial is None:
        return Report(seed, 0, set(), failure)
    return Report(seed, len(trial.match.commands), trial.seen, failure)


def unseen(reports: Iterable[Report]) -> dict[str, list[str]]:
    """For each family, the kinds that came up in none of these games."""
    seen = {kind for report in reports for kind in report.seen}
    return {
        family: [kind.__name__ for kind in get_args(union) if kind not in seen]
        for family, union in FAMILIES.items()
    }


def _play_all(seeds: range, jobs: int | None) -> Iterator[Report]:
    if jobs == 1:
        yield from map(play, seeds)
    else:
        with ProcessPoolExecutor(jobs) as pool:
            yield from pool.map(play, seeds)


def main() -> int:
    parser = argparse.ArgumentParser(description="Plays at random, and checks every game.")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--jobs", type=int, help="processes; one for each core if left out")
    asked = parser.parse_args()

    reports, seeds = [], range(asked.seed, asked.seed + asked.games)
    for report in tqdm(_play_all(seeds, asked.jobs), total=len(seeds), unit="game", disable=None):
        reports.append(report)
        if report.failure:
            again = f"python -m tools.harness --games 1 --seed {report.seed}"
            tqdm.write(f"Failed after {report.commands} commands: {again}\n{report.failure}")
    failed = [report.seed for report in reports if report.failure]
    print(f"{len(reports)} games, {sum(report.commands for report in reports)} commands")
    for family, kinds in unseen(reports).items():
        print(f"{family.capitalize()} that never came up: {', '.join(kinds) or 'none'}")
    print(f"Seeds that failed: {', '.join(map(str, failed)) or 'none'}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
