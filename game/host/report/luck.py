"""Each side's luck: the rolls that it passed, against the number that the odds expected."""

from collections.abc import Iterable
from math import sqrt

from msgspec import Struct

from game.model.checks import Check
from game.model.events import Attacked, Checked
from game.model.terms import Skill
from game.records.replay import ReplayMoment
from game.rules.queries.odds import pass_chance


class RolledCheck(Struct, frozen=True):
    """One Attack or other Check, with its chance before the dice fell."""

    side: str
    chance: float
    passed: bool


class Luck(Struct, frozen=True):
    """One side's rolls, summed."""

    rolls: int
    passed: int
    expected: float
    deviation: float
    """The standard deviation of the number passed."""

    @property
    def verdict(self) -> str:
        """Lucky or unlucky from one standard deviation, and very from two."""
        score = (self.passed - self.expected) / self.deviation if self.deviation else 0
        if abs(score) < 1:
            return "Even"
        word = "lucky" if score > 0 else "unlucky"
        return f"Very {word}" if abs(score) >= 2 else word.capitalize()


def rolled_check(moment: ReplayMoment) -> RolledCheck | None:
    """The roll that a Model made at this moment, if one did."""
    match moment.event:
        case Attacked() as attack:
            skill = Skill.SHOOTING if attack.shooting else Skill.MELEE
            pool, modifiers, passed = len(attack.dice), attack.modifiers, attack.hit
            check = Check(
                attack.attacker, skill, pool, attack.dt, modifiers=modifiers, roll=attack.roll
            )
        case Checked(_, check, throw):
            passed = throw.passed
        case _:
            return None
    roller = moment.before.models.get(check.roller)
    return RolledCheck(roller.side, pass_chance(check), passed) if roller else None


def luck_by_side(moments: Iterable[ReplayMoment]) -> dict[str, Luck]:
    rolls: dict[str, list[RolledCheck]] = {}
    for roll in filter(None, map(rolled_check, moments)):
        rolls.setdefault(roll.side, []).append(roll)
    return {
        side: Luck(
            len(own),
            sum(each.passed for each in own),
            sum(each.chance for each in own),
            sqrt(max(0, sum(each.chance * (1 - each.chance) for each in own))),
        )
        for side, own in sorted(rolls.items())
    }
