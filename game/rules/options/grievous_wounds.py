"""W2, W3."""

from collections.abc import Iterator

from game.model.checks import Check, Modifier, Sway
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Role, Tier
from game.rules.hooks import Option

_SOURCE = "Critically wounded"
_TIERS = Tier.CRITICAL, Tier.DEAD
"""A Hit Location may burst as its Adversary loses its last Wound."""


class GrievousWounds(Option, name="grievous-wounds"):
    title = "Grievous Wounds"
    rule = "W2"
    summary = "The critically wounded hit half as often, and deal less."

    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        if check.roller != bearer.id or not check.is_attack or bearer.tier not in _TIERS:
            return
        if bearer.is_crew:
            yield Modifier(Sway.HALF_CHANCE, _SOURCE, "W2")
            yield Modifier(Sway.HALF_WOUNDS, _SOURCE, "W2")
        elif bearer.role is Role.ADVERSARY:
            yield Modifier(Sway.HALF_CHANCE, _SOURCE, "W3")
            yield Modifier(Sway.ONE_WOUND, _SOURCE, "W3")
