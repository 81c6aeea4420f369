"""The Grievous Wounds option: the critically wounded attack less well (W2, W3)."""

from collections.abc import Iterator

from game.model.checks import Check, Modifier, ModifierEffect
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Role, Tier
from game.rules.engine.hooks import Option

_SOURCE = "Critically wounded"
_TIERS = Tier.CRITICAL, Tier.DEAD
"""A Hit Location may burst as its Adversary loses its last Wound."""


class GrievousWounds(Option, name="grievous-wounds"):
    """The option that weakens the Attacks of the critically wounded (W2, W3)."""

    title = "Grievous Wounds"
    rule = "W2"
    summary = "The critically wounded hit half as often, and deal less."

    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        if check.roller != bearer.id or not check.is_attack or bearer.tier not in _TIERS:
            return
        if bearer.is_crew:
            yield Modifier(ModifierEffect.HALF_CHANCE, _SOURCE, "W2")
            yield Modifier(ModifierEffect.HALF_WOUNDS, _SOURCE, "W2")
        elif bearer.role is Role.ADVERSARY:
            yield Modifier(ModifierEffect.HALF_CHANCE, _SOURCE, "W3")
            yield Modifier(ModifierEffect.ONE_WOUND, _SOURCE, "W3")
