"""A Check before it is rolled, and after (K1-K3)."""

from msgspec import Struct

from game.model.terms import Action, ModelId, Skill, Term

FACES = 10
"""The faces of every die of a Check."""


class Roll(Term):
    """Whether a Check is rolled normally, with Advantage or with Disadvantage."""

    NORMAL = "normal"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"


class ModifierEffect(Term):
    """What a modifier does to a Check."""

    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"
    NO_DT = "no-dt"
    HALF_CHANCE = "half-chance"
    """A pass stands only if one more d10 shows 6 or more."""
    HALF_WOUNDS = "half-wounds"
    TRIPLE_WOUNDS = "triple-wounds"
    ONE_WOUND = "one-wound"
    CANCEL = "cancel"
    """A hit is cancelled."""


class Modifier(Struct, frozen=True):
    """An effect on a Check, with its source and its rule's id."""

    effect: ModifierEffect
    source: str
    rule: str


class Check(Struct, frozen=True, omit_defaults=True):
    """A Check that is about to be rolled: who rolls, how many dice, and against what."""

    roller: ModelId
    """It is empty for an Attack that no Model makes."""
    skill: Skill
    pool: int
    dt: int | None
    target: ModelId | None = None
    """Only an Attack on a Model has one."""
    aimed: bool = False
    """A5: the Attack will shift its Hit Locations."""
    modifiers: tuple[Modifier, ...] = ()
    roll: Roll = Roll.NORMAL
    action: Action | None = None
    """What it is rolled for, where a rule cares and the Skill does not say."""

    @property
    def is_attack(self) -> bool:
        return self.target is not None or self.action is Action.ATTACK

    def modifier_with(self, effect: ModifierEffect) -> Modifier | None:
        return next((each for each in self.modifiers if each.effect is effect), None)


class DiceRoll(Struct, frozen=True, omit_defaults=True):
    """The dice of a Check, as they fell."""

    dice: tuple[int, ...]
    difficulty: tuple[int, ...]
    needed: int
    """The lowest face that is a Success."""
    extra_die: int | None = None
    """The d10 that a pass at half chance must survive."""

    @property
    def passed(self) -> bool:
        """Whether the Check is passed."""
        return self.successes > 0 and (self.extra_die is None or self.extra_die > 5)

    @property
    def successes(self) -> int:
        return sum(face >= self.needed for face in self.dice)

    @property
    def criticals(self) -> int:
        return self.dice.count(FACES)
