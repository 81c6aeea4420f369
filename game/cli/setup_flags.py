"""Reads the set-up flags that `play` and `simulate` share."""

from argparse import Namespace

from game.bots import BOTS
from game.cli import console
from game.host.choosing import choose, for_each_crew
from game.host.setups import Choices, resolve
from game.model.setup import Setup

DEFAULT_BOT = "greedy"

_FLAGS = ("seed", "map", "crews", "bot", "stance", "pack", "adversary")


def given(arguments: Namespace) -> list[str]:
    return [f"--{flag}" for flag in _FLAGS if getattr(arguments, flag) is not None]


def setup_from(arguments: Namespace) -> Setup:
    choices = Choices(
        scenario=Choices().scenario if arguments.scenario is None else arguments.scenario,
        seed=arguments.seed,
        map=arguments.map,
        crews=arguments.crews or 1,
        stances=tuple(arguments.stance or ()),
        packs=tuple(arguments.pack or ()),
        adversary=arguments.adversary,
    )
    return resolve(choices, console.warn)


def bots_from(arguments: Namespace) -> list[str]:
    """A bot for every crew."""
    named = [choose("bot", name, BOTS) for name in arguments.bot or [DEFAULT_BOT]]
    return for_each_crew("bot", named, arguments.crews or 1)
