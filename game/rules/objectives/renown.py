"""Renown: what a Hunt with an Objective pays, and the dice that settle it (B13)."""

from msgspec import Struct

from game.model.table_state import ScoreItem
from game.rules.engine.dice import Dice


class Award(Struct, frozen=True):
    """One line of Renown, before its dice are rolled: `count` times a die and a bonus."""

    reason: str
    die: int = 0
    """Its sides, or 0 for no die."""
    plus: int = 0
    count: int = 1
    lost: bool = False
    """It is taken away."""

    def roll(self, dice: Dice) -> ScoreItem:
        rolls = tuple(dice.d(self.die) for _ in range(self.count)) if self.die else ()
        bonus = self.plus * self.count
        notation = f"{self.count if self.count > 1 else ''}d{self.die}" if self.die else ""
        notation += f" + {bonus}" if self.die and bonus else ""
        renown = sum(rolls) + bonus
        return ScoreItem(self.reason, self.count, -renown if self.lost else renown, notation, rolls)


def penalty(reason: str, count: int = 1) -> Award:
    """The usual price of a failure: a d5 for each."""
    return Award(reason, 5, count=count, lost=True)
