"""The turn controller. `start` and `advance` play a game; the modules answer questions about it."""

from game.geometry import Terrain
from game.model.setup import Scenario
from game.model.unions import union_of

# A hook or a frame exists once its module is imported, and nothing else imports these.
from game.rules import conditions  # noqa: F401
from game.rules.actions import offers  # noqa: F401
from game.rules.engine import Game, advance, resume, start
from game.rules.foes import locations  # noqa: F401
from game.rules.frames import Frame
from game.rules.herds import running  # noqa: F401
from game.rules.hooks import CORE, Hook, TableRule, rules_named
from game.rules.movement import dangerous  # noqa: F401
from game.rules.scenarios import (  # noqa: F401
    carcasses,
    deployment,
    herd_hunt,
    rivals,
    suppression,
    wild_hunt,
)

ANY_FRAME = union_of(Frame)

SCENARIO_RULES = tuple(
    sorted(n for n, hook in Hook.named.items() if isinstance(hook, TableRule) and n not in CORE)
)
"""The names that a scenario's `rules` may list. Their set-up steps run in the order listed."""


def unsuitable(scenario: Scenario, terrain: Terrain) -> str | None:
    """Why a scenario cannot be played on a map, as a clause: "it is 24” by 24”, and ..."."""
    reasons = (rule.unsuitable(terrain) for rule in rules_named(scenario.rules))
    return next(filter(None, reasons), None)


__all__ = ["ANY_FRAME", "SCENARIO_RULES", "Game", "advance", "resume", "start", "unsuitable"]
