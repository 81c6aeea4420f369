"""Plays batches of bot games on fixed seeds."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from game.host.batch.runner import Batch, CrewReport
from game.host.process_pool import parallel_map
from game.host.setups import Choices, resolve
from game.model.terms import Stance

T = TypeVar("T")

FIRST_SEED = 1000
"""The numbers are tuned on seeds below this, so that the tables are not flattered by the tuning."""


class FailedGameError(Exception):
    """A game failed. Leaving it out would misreport the seeds."""


class BotSeat(NamedTuple):
    """The bot and stance of one crew."""

    bot: str = "greedy"
    stance: Stance = Stance.NEUTRAL


class BatchRunner(NamedTuple):
    """Plays a number of games on consecutive seeds."""

    games: int
    jobs: int = 1
    seed: int = FIRST_SEED

    def solo(self, choices: Choices, bot: str = "greedy") -> list[CrewReport]:
        """Returns the result of a single crew on each seed."""
        return [crews[0] for crews in self._play(choices, (bot,))]

    def rotated(self, choices: Choices, seats: Sequence[BotSeat]) -> list[list[CrewReport]]:
        """Returns each rival's results. They change seats after each equal share of the seeds."""
        results: list[list[CrewReport]] = [[] for _ in seats]
        for turn, share in enumerate(self._split(len(seats))):
            order = [(turn + place) % len(seats) for place in range(len(seats))]
            seated = with_rivals(choices, [seats[each] for each in order])
            for crews in share._play(seated, tuple(seats[each].bot for each in order)):
                for each, crew in zip(order, crews, strict=True):
                    results[each].append(crew)
        return results

    def map_seeds(self, scenario: str, work: Callable[[int], T]) -> list[T]:
        """Calls `work`, which plays a game of that scenario, with each seed."""
        seeds = range(self.seed, self.seed + self.games)
        if self.jobs == 1:
            return list(map(work, seeds))
        found = []
        shared = parallel_map(work, seeds, self.jobs)
        for seed, each in zip(seeds, shared, strict=True):
            if each is None:
                raise FailedGameError(f"{scenario}, seed {seed}: its process died")
            found.append(each)
        return found

    def _split(self, number: int) -> Iterator["BatchRunner"]:
        for each in range(number):
            first, last = self.games * each // number, self.games * (each + 1) // number
            yield BatchRunner(last - first, self.jobs, self.seed + first)

    def _play(self, choices: Choices, bots: tuple[str, ...]) -> list[tuple[CrewReport, ...]]:
        reports = Batch(resolve(replace(choices, seed=self.seed)), bots, self.games).run(self.jobs)
        for report in reports:
            if report.error:
                raise FailedGameError(f"{choices.scenario}, seed {report.seed}: {report.error}")
        return [report.crews for report in reports]


def with_rivals(choices: Choices, seats: Sequence[BotSeat]) -> Choices:
    """Seats rival crews, with Play On (O2) as the set-up screen has it for two or more."""
    stances = tuple(seat.stance for seat in seats)
    return replace(choices, crews=len(seats), stances=stances, options=("play-on",))
