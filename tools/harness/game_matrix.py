"""Lists the games to play: every legal combination of the requested values."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from game.content.catalogue import shipped
from game.content.maps import load_map, shipped_maps
from game.host.setup.choice_validation import match_choice
from game.host.setups import adversaries
from game.model.errors import BadInputError
from game.model.setup import NO_OBJECTIVE
from game.records.text_format import LIVERY_NAMES
from game.rules import (
    OBJECTIVE_CHOICES,
    OBJECTIVES,
    OPTIONS,
    fixed_options,
    map_problem,
    takes_objectives,
)
from game.rules.queries.standings import goal_of
from tools.harness.random_maps import RANDOM_MAPS

EACH = "each"
NO_OPTIONS = "none"


class GameSpec(NamedTuple):
    """The parameters of one game. Whatever is None is drawn from the seed."""

    seed: int
    scenario: str | None = None
    adversary: str | None = None
    map: str | None = None
    crews: int | None = None
    options: tuple[str, ...] | None = None
    bot: str = "random"
    objective: str | None = None
    campaign: bool = False
    """It is a whole campaign, which needs only a seed and a bot."""

    @property
    def flags(self) -> str:
        """The command-line flags that play this game again."""
        options = None if self.options is None else ",".join(self.options) or NO_OPTIONS
        named = self._asdict() | {"options": options, "campaign": None, "games": 1}
        flags = (f"--{flag} {value}" for flag, value in named.items() if value is not None)
        return " ".join(["--campaign", *flags] if self.campaign else flags)

    def scenarios(self) -> list[str]:
        """Returns the scenarios in which this game can be played."""
        return [id for id in shipped().scenarios if self.scenario in (None, id) and self._fits(id)]

    def _fits(self, id: str) -> bool:
        scenario = shipped().scenarios[id].scenario
        goal = goal_of(scenario)
        takes_adversary = scenario.adversary is not None and not goal.fixes_adversary
        return (
            (self.adversary is None or takes_adversary)
            and (self.objective in (None, NO_OBJECTIVE) or takes_objectives(scenario))
            and self.map in (None, *maps_for(id), *RANDOM_MAPS)
            and (self.crews or 1) <= (1 if goal.co_operative else goal.max_seats(scenario))
            and not set(self.options or ()) & set(fixed_options(scenario))
        )


@cache
def maps_for(scenario: str) -> list[str]:
    rules = shipped().scenarios[scenario].scenario
    return [id for id in shipped_maps() if not map_problem(rules, load_map(id).terrain)]


def game_specs(
    scenarios: Sequence[str] = (),
    foes: Sequence[str] = (),
    maps: Sequence[str] = (),
    crews: Sequence[str] = (),
    options: Sequence[str] = (),
    objectives: Sequence[str] = (),
    *,
    games: int,
    seed: int = 0,
    bot: str = "random",
) -> list[GameSpec]:
    """Lists `games` games of each combination, each with a seed. Raises BadInputError if none."""
    counts = _axis("number of crews", crews, map(str, range(1, len(LIVERY_NAMES) + 1)))
    cells = product(
        _axis("scenario", scenarios, shipped().scenarios),
        _axis("Adversary", foes, adversaries()),
        _axis("map", maps, [*shipped_maps(), *(() if EACH in maps else RANDOM_MAPS)]),
        [int(count) if count else None for count in counts],
        _option_sets(options),
        [bot],
        _axis("Objective", objectives, OBJECTIVES if EACH in objectives else OBJECTIVE_CHOICES),
    )
    playable = [each for cell in cells if (each := GameSpec(seed, *cell)).scenarios()]
    if not playable:
        raise BadInputError("the flags", "no shipped scenario can be played in that way")
    return [each._replace(seed=seed + n) for n, each in enumerate(playable * games)]


def _axis(noun: str, asked: Sequence[str], known: Iterable[str]) -> Sequence[str | None]:
    values = list(known)
    if EACH in asked:
        return values
    return [match_choice(noun, each, values) for each in asked] or [None]


def _option_sets(asked: Sequence[str]) -> Sequence[tuple[str, ...] | None]:
    if EACH in asked:
        return [each for size in range(len(OPTIONS) + 1) for each in combinations(OPTIONS, size)]
    lists = ([] if each == NO_OPTIONS else each.split(",") for each in asked)
    sets = [tuple(match_choice("option", name, OPTIONS) for name in names) for names in lists]
    return sets or [None]
