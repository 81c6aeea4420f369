"""Bot against bot."""

from collections.abc import Iterator
from statistics import fmean
from time import process_time

from msgspec.structs import replace

from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.terms import Stance
from tools.balance.cells import gain, heading, mean, row, scores, wins
from tools.balance.hunts import WILD_HUNT
from tools.balance.trials import Seat, Trials, rivalry

_HERD_HUNT = Choices(scenario="herd-hunt")
_TIMED_GAMES = 10
_TIME = "Planner’s time a decision: mean, worst"


def greedy_against_random(trials: Trials) -> Iterator[str]:
    return _duel(trials, "greedy", "random")


def planner_against_greedy(trials: Trials) -> Iterator[str]:
    yield from _duel(trials, "planner", "greedy")
    seats = Seat("planner"), Seat("greedy")
    timing = _timing(trials, rivalry(_HERD_HUNT, seats), ("planner", "greedy"))
    yield f"\n{_TIME}: {timing}."


def planner_alone(trials: Trials) -> Iterator[str]:
    yield heading("Wild Hunt, mean RU", "`planner`", "`greedy`", "Seed for seed", _TIME)
    for stance in Stance:
        hunt = Choices(scenario=WILD_HUNT, stances=(stance,))
        planner, greedy = trials.alone(hunt, "planner"), trials.alone(hunt)
        means = mean(scores(planner)), mean(scores(greedy))
        yield row(stance.label, *means, gain(planner, greedy), _timing(trials, hunt, ("planner",)))


def _duel(trials: Trials, *bots: str) -> Iterator[str]:
    yield heading("Herd Hunt, two crews", "Wins", "Mean RU")
    for bot, crews in zip(bots, trials.rotated(_HERD_HUNT, list(map(Seat, bots))), strict=True):
        yield row(f"`{bot}`", wins(crews), mean(scores(crews)))


def _timing(trials: Trials, choices: Choices, bots: tuple[str, ...]) -> str:
    """Processor time for the first bot's decisions, over the first few seeds played again."""
    seconds = []
    for seed in range(trials.seed, trials.seed + min(trials.games, _TIMED_GAMES)):
        match = Match.new(resolve(replace(choices, seed=seed)), bots)
        while decision := match.decision:
            began = process_time()
            command = match.bot_command()
            if match.seat(decision.crew) == bots[0]:
                seconds.append(process_time() - began)
            match.submit(command)
    return f"{fmean(seconds) * 1000:.0f} ms, {max(seconds) * 1000:.0f} ms"
