"""Reads the set-up flags that `play` and `simulate` share."""

from argparse import Namespace

from game.bots import BOTS
from game.cli import console
from game.content.generator.request import MapRequest
from game.host.setup import content_library
from game.host.setup.choice_validation import for_each_crew, match_choice
from game.host.setup.random_maps import follows_seed, sized_request
from game.host.setups import Choices, resolve
from game.model.errors import BadInputError
from game.model.setup import Setup
from game.rules.queries.standings import goal_of

DEFAULT_BOT = "greedy"

_FLAGS = (
    *("seed", "map", "crews", "bot", "stance", "pack"),
    *("difficulty", "adversary", "objective", "tactic", "option"),
)


def flags_given(arguments: Namespace) -> list[str]:
    return [f"--{flag}" for flag in _FLAGS if getattr(arguments, flag) is not None]


def setup_from(arguments: Namespace) -> Setup:
    """The set-up that the flags ask for. A refusal warns of skipped files, which may explain it."""
    try:
        return resolve(_choices(arguments), console.warn)
    except BadInputError as refusal:
        for problem in content_library.library().problems:
            if str(problem) not in str(refusal):
                console.warn(f"{problem}. That file is left out.")
        raise


def _choices(arguments: Namespace) -> Choices:
    scenario = Choices().scenario if arguments.scenario is None else arguments.scenario
    co_operative = goal_of(content_library.scenario(scenario).scenario).co_operative
    seats = arguments.crews or 1
    return Choices(
        scenario=scenario,
        seed=arguments.seed,
        map=arguments.map,
        crews=1 if co_operative else seats,
        players=seats if co_operative else 1,
        stances=tuple(arguments.stance or ()),
        packs=tuple(arguments.pack or ()),
        difficulty=arguments.difficulty,
        adversary=arguments.adversary,
        objective=arguments.objective,
        tactic=arguments.tactic,
        options=tuple(arguments.option or ()),
    )


def bots_from(arguments: Namespace, setup: Setup) -> list[str]:
    """A bot for every crew."""
    named = [match_choice("bot", name, BOTS) for name in arguments.bot or [DEFAULT_BOT]]
    bots = for_each_crew("bot", named, arguments.crews or 1)
    if len(bots) > len(setup.crews) and len(set(bots)) > 1:
        raise BadInputError("--bot", f"in {setup.scenario.name} one bot plays for all the players")
    return bots[: len(setup.crews)]


def map_request_from(arguments: Namespace) -> MapRequest | None:
    """The request for each game's table, if the map changes with the seed."""
    usual = content_library.scenario(arguments.scenario).map
    name = usual if arguments.map is None else arguments.map
    return sized_request(name, usual) if follows_seed(name) else None
