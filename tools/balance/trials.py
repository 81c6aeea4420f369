"""Games on fixed seeds."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from game.host.batch import Batch, CrewReport
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.host.workers import shared_out
from game.model.setup import Setup
from game.model.table import Table
from game.model.terms import Stance

T = TypeVar("T")

FIRST_SEED = 1000
"""The numbers are tuned on seeds below this, so that the tables are not flattered by the tuning."""


class FailedGameError(Exception):
    """A table that left a game out would not be the table for its seeds."""


class Seat(NamedTuple):
    bot: str = "greedy"
    stance: Stance = Stance.NEUTRAL


class Trials(NamedTuple):
    games: int
    jobs: int = 1
    seed: int = FIRST_SEED

    def alone(self, choices: Choices, bot: str = "greedy") -> list[CrewReport]:
        """How the one crew fared on each seed."""
        return [crews[0] for crews in self._play(choices, (bot,))]

    def rotated(self, choices: Choices, seats: Sequence[Seat]) -> list[list[CrewReport]]:
        """How each of the rivals fared. They change seats after each equal share of the seeds."""
        fared: list[list[CrewReport]] = [[] for _ in seats]
        for turn, share in enumerate(self._shares(len(seats))):
            order = [(turn + place) % len(seats) for place in range(len(seats))]
            seated = rivalry(choices, [seats[each] for each in order])
            for crews in share._play(seated, tuple(seats[each].bot for each in order)):
                for each, crew in zip(order, crews, strict=True):
                    fared[each].append(crew)
        return fared

    def measured(self, choices: Choices, measure: Callable[[Table], T]) -> list[T]:
        """Something that no report tells, of the table as `greedy` leaves it on each seed."""
        work = partial(_measure, resolve(choices), measure)
        seeds = range(self.seed, self.seed + self.games)
        if self.jobs == 1:
            return list(map(work, seeds))
        found = []
        shared = shared_out(work, seeds, self.jobs, stop=lambda: False)
        for seed, each in zip(seeds, shared, strict=True):
            if each is None:
                raise FailedGameError(f"{choices.scenario}, seed {seed}: its process died")
            found.append(each)
        return found

    def _shares(self, number: int) -> Iterator["Trials"]:
        for each in range(number):
            first, last = self.games * each // number, self.games * (each + 1) // number
            yield Trials(last - first, self.jobs, self.seed + first)

    def _play(self, choices: Choices, bots: tuple[str, ...]) -> list[tuple[CrewReport, ...]]:
        reports = Batch(resolve(replace(choices, seed=self.seed)), bots, self.games).run(self.jobs)
        for report in reports:
            if report.error:
                raise FailedGameError(f"{choices.scenario}, seed {report.seed}: {report.error}")
        return [report.crews for report in reports]


def _measure(setup: Setup, measure: Callable[[Table], T], seed: int) -> T:
    match = Match.new(replace(setup, seed=seed), ["greedy"])
    match.play_out()
    return measure(match.table)


def rivalry(choices: Choices, seats: Sequence[Seat]) -> Choices:
    """O2: with Play On, as the set-up screen has it for two crews or more."""
    stances = tuple(seat.stance for seat in seats)
    return replace(choices, crews=len(seats), stances=stances, options=("play-on",))
