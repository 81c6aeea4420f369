"""What a Model is and what it fights with, before anything has happened to it."""

from msgspec import Struct

from game.model.effects import Effect
from game.model.terms import Condition, Role, Skill, Stat, Term, Tree


class Sweep(Term):
    """Whom one Attack rolls against."""

    ONE = "one"
    HOSTILES = "hostiles"
    """Every Hostile in range."""


class Strike(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One way to attack: a weapon's, a Foe's own, or a card's."""

    name: str
    shooting: bool = False
    terror: bool = False
    """C12: a Shooting Attack rolled with TER."""
    rng: float = 0
    """Added to the attacker's own RNG, which only Foes have."""
    min_rng: float = 0
    dice: int = 0
    """Added to the pool."""
    pow: int = 0
    harms: bool = True
    """Whether a hit costs Wounds."""
    ticks: int = 0
    """Added to an Attack's 3."""
    silent: bool = True
    sweep: Sweep = Sweep.ONE
    crits: tuple[Condition, ...] = ()
    on_hit: tuple[Effect, ...] = ()
    on_miss: tuple[Effect, ...] = ()

    @property
    def skill(self) -> Skill:
        return Skill.SHOOTING if self.shooting else Skill.MELEE


class Weapon(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    strike: Strike
    hands: int = 1
    armour: int = 0
    ammo: int | None = None
    """None for a weapon that needs none."""
    reload_ticks: int = 0
    """Added to a Reload's 1."""

    @property
    def name(self) -> str:
        return self.strike.name


class Location(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """F5: a Hit Location, and what emptying it does."""

    name: str
    lowest: int
    highest: int
    wounds: int = 5
    stats: dict[Stat, int] = {}
    hampers: bool = False
    """Its Attacks have Disadvantage."""


class Gambit(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """F6: what the Action cards of one rank make an Adversary do."""

    strike: Strike
    heart_tree: Tree
    heart_strike: Strike | None = None
    """What the heart plays instead, if it differs."""


class Profile(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    name: str
    role: Role
    base: float = 1.0
    """Inches across."""
    stats: dict[Stat, int]
    """With its Armour's rating and SPD counted in. A Stat that is left out is 0."""
    skills: dict[Skill, int] = {}
    readied: tuple[Weapon, ...] = ()
    stowed: tuple[Weapon, ...] = ()
    immune: tuple[Condition, ...] = ()
    strikes: tuple[Strike, ...] = ()
    """C9: the plain attacks of a Foe or an animal, melee first."""
    tree: Tree = Tree.AGGRESSIVE
    gambits: dict[str, Gambit] = {}
    """By rank: `A`, `K`, `Q` and `J`."""
    locations: tuple[Location, ...] = ()
    """From the lowest up."""
