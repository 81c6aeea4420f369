"""Rolls a Check (K1-K3)."""

from msgspec.structs import replace

from game.model.checks import FACES, Check, DiceRoll, ModifierEffect, Roll
from game.model.events import Checked
from game.rules.engine.dice import Dice
from game.rules.engine.tasks import Play
from game.rules.queries.odds import needed_face


def throw(dice: Dice, check: Check) -> DiceRoll:
    """Rolls a Check. K3: Advantage and Disadvantage each roll a second Difficulty Die."""
    difficulty, faces = dice.roll_check(1 if check.roll is Roll.NORMAL else 2, check.pool)
    thrown = DiceRoll(faces, difficulty, needed_face(difficulty, check.dt, check.roll))
    if thrown.successes and check.modifier_with(ModifierEffect.HALF_CHANCE):
        return replace(thrown, extra_die=dice.d(FACES))
    return thrown


def attempt(play: Play, check: Check, purpose: str) -> int:
    """Rolls a Check in the open, and returns its Successes."""
    thrown = throw(play.dice, check)
    play.do(Checked(purpose, check, thrown))
    return thrown.successes if thrown.passed else 0
