"""Scars at the table (L8). Their changes to Stats are already in a Model's profile."""

from collections.abc import Iterator

from game.model.checks import Check, Modifier, ModifierEffect
from game.model.model_state import Model
from game.model.table_state import Table
from game.rules.engine.hooks import TableRule


class ScarModifiers(TableRule, name="scars"):
    """The table rule by which a Model's scars modify its own Checks (L8)."""

    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        for scar in bearer.profile.scars if check.roller == bearer.id else ():
            if check.skill in scar.advantage:
                yield Modifier(ModifierEffect.ADVANTAGE, scar.name, scar.rule)
            if check.skill in scar.disadvantage:
                yield Modifier(ModifierEffect.DISADVANTAGE, scar.name, scar.rule)
