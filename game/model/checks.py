"""A Check before it is rolled, and after (K1-K3)."""

from msgspec import Struct

from game.model.terms import ModelId, Skill, Term


class Roll(Term):
    NORMAL = "normal"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"


class Sway(Term):
    """What a modifier does to a Check."""

    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"
    NO_DT = "no-dt"


class Modifier(Struct, frozen=True):
    effect: Sway
    source: str
    rule: str


class Check(Struct, frozen=True, omit_defaults=True):
    roller: ModelId
    skill: Skill
    pool: int
    dt: int | None
    target: ModelId | None = None
    """Only an Attack has one."""
    aimed: bool = False
    """A5: the Attack will shift its Hit Locations."""
    modifiers: tuple[Modifier, ...] = ()
    roll: Roll = Roll.NORMAL


class Throw(Struct, frozen=True):
    """The dice of a Check, as they fell."""

    dice: tuple[int, ...]
    difficulty: tuple[int, ...]
    needed: int
    """The lowest face that is a Success."""

    @property
    def successes(self) -> int:
        return sum(face >= self.needed for face in self.dice)

    @property
    def criticals(self) -> int:
        return self.dice.count(10)
