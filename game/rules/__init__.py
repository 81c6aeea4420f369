"""The turn controller. `start` and `advance` play a game; the modules answer questions about it."""

from collections.abc import Iterable

from game.geometry import Terrain
from game.model.setup import Pack, Scenario
from game.model.unions import union_of

# A hook or a frame exists once its module is imported, and nothing else imports these.
from game.rules import conditions, options  # noqa: F401
from game.rules.actions import offers  # noqa: F401
from game.rules.engine import Game, advance, resume, start
from game.rules.foes import locations  # noqa: F401
from game.rules.frames import Frame
from game.rules.gear import marks  # noqa: F401
from game.rules.herds import running  # noqa: F401
from game.rules.hooks import CORE, Hook, Option, TableRule, rules_named
from game.rules.movement import dangerous  # noqa: F401
from game.rules.scenarios import (  # noqa: F401
    carcasses,
    deployment,
    guardian,
    herd_hunt,
    map_checks,
    rivals,
    staging,
    suppression,
    wild_hunt,
)

ANY_FRAME = union_of(Frame)

SCENARIO_RULES = tuple(
    sorted(n for n, hook in Hook.named.items() if isinstance(hook, TableRule) and n not in CORE)
)
"""The names that a scenario's `rules` may list. Their set-up steps run in the order listed."""

OPTIONS = {name: hook for name, hook in Hook.named.items() if isinstance(hook, Option)}
"""By id. A scenario that lists one among its rules always has it on."""


def incomplete(scenario: Scenario) -> str | None:
    """What a scenario's list of rules lacks, as a clause."""
    rules = rules_named(scenario.rules)
    if sum(rule.deploys for rule in rules) != 1:
        return "it needs exactly one rule that deploys the crews, such as edge-deployment"
    if sum(rule.ends for rule in rules) != 1:
        return "it needs exactly one rule that ends the game, such as herd-hunt"
    return staging.unstageable(scenario)


def unfit(scenario: Scenario, pack: Pack) -> str | None:
    """Why a scenario cannot be played with a Pack, as a clause."""
    reasons = (rule.unfit(pack.members) for rule in rules_named(scenario.rules))
    return next(filter(None, reasons), None)


def excluded(scenario: Scenario, pack: Pack) -> dict[str, str]:
    """A Pack's members who stay out of a scenario, by name, each with the reason as a clause."""
    rules = rules_named(scenario.rules)
    return {m.name: why for m in pack.members for rule in rules if (why := rule.excludes(m))}


def required_options(chosen: Iterable[str]) -> dict[str, str]:
    """The options that these switch on, by id, each with the id of one that requires it."""
    return {required: id for id in chosen for required in OPTIONS[id].requires}


def unsuitable(scenario: Scenario, terrain: Terrain, packs: Iterable[Pack] = ()) -> str | None:
    """Why a scenario cannot be played on a map, as a clause: "it has no room for ..."."""
    cramped = scenario.places and staging.cramped(scenario.places, terrain)
    return cramped or map_checks.no_room(scenario, terrain, packs)


__all__ = [
    "ANY_FRAME",
    "OPTIONS",
    "SCENARIO_RULES",
    "Game",
    "advance",
    "excluded",
    "incomplete",
    "required_options",
    "resume",
    "start",
    "unfit",
    "unsuitable",
]
