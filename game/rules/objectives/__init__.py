"""The Objectives of the Adversary Hunt (B1-B13), one to a module."""

from game.rules.objectives import (  # noqa: F401 - importing an Objective registers it
    ambush,
    capture,
    exterminate,
    icon,
    prisoner,
    raze,
    relics,
    seal,
    vessel,
    well,
)
