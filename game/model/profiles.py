"""Profiles: the fixed stats of Models, weapons, Special Gear, Rituals and Hit Locations."""

from msgspec import Struct

from game.model.effects import Effect
from game.model.terms import Action, Condition, Role, Skill, Stat, Talent, Term, Tree

SPLASH_REACH = 1.0


class Sweep(Term):
    """Whom one Attack rolls against."""

    ONE = "one"
    HOSTILES = "hostiles"
    """Every Hostile in range."""
    EVERYONE = "everyone"
    """Every other Model in range."""
    TWO = "two"
    SPLASH = "splash"
    """The target, and every other Model within `SPLASH_REACH` inches of it."""
    TRIANGLE = "triangle"
    """Every Hostile that touches the figure which a band's Models form. That is its range."""
    RANDOM = "random"
    """W8: each of its blows falls on a Hostile in reach, picked at random."""
    NOBODY = "nobody"
    """F6: a card that is no attack."""


class AttackProfile(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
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
    pool: int | None = None
    """Rolled in place of the attacker's own pool."""
    advantage: bool = False
    pow: int = 0
    harms: bool = True
    """Whether a hit costs Wounds."""
    ticks: int = 0
    """Added to an Attack's 3."""
    silent: bool = True
    sweep: Sweep = Sweep.ONE
    blows: int = 1
    """How many a random sweep makes."""
    speed: int = 0
    """Added to a Foe's SPD in the Turn in which this is its card."""
    dive: bool = False
    """The attacker is first Placed in contact with the target."""
    crits: tuple[Condition, ...] = ()
    on_hit: tuple[Effect, ...] = ()
    on_miss: tuple[Effect, ...] = ()
    on_self: tuple[Effect, ...] = ()
    """For the attacker, once the blows are struck."""

    @property
    def skill(self) -> Skill:
        return Skill.SHOOTING if self.shooting else Skill.MELEE


class Aiming(Term):
    """What Special Gear or a Ritual is used on."""

    SELF = "self"
    FRIEND = "friend"
    """Or the user itself."""
    HOSTILE = "hostile"
    ANYONE = "anyone"
    EVERYONE = "everyone"
    """All Models in range, the user too."""
    POINT = "point"
    TWO_POINTS = "two-points"
    WEAPON = "weapon"
    READIED_WEAPON = "readied-weapon"


class GearUse(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What Special Gear or a Ritual does."""

    action: Action
    """Use Gear, Set Trap, Cast Ritual, or for thrown gear Attack."""
    skill: Skill
    dt: int | None = None
    aiming: Aiming = Aiming.SELF
    rng: float = 0
    min_rng: float = 0
    on_pass: tuple[Effect, ...] = ()
    on_fail: tuple[Effect, ...] = ()
    strike: AttackProfile | None = None
    """An Attack on the target, after a pass."""


class Gear(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An item of Special Gear, which is not one of the three weapons (C3, C5)."""

    id: str
    name: str
    use: GearUse
    ammo: int
    hands: int = 0
    """0 if it need not be Readied."""


class Ritual(Struct, frozen=True, kw_only=True):
    """A Ritual that a Model can cast."""

    id: str
    name: str
    use: GearUse


class Artifact(Struct, frozen=True, kw_only=True):
    """An artifact, which raises its bearer's attack dice and Wounds (W4)."""

    id: str
    name: str
    power: int
    bonus: int
    """The Leader Bonus, in percent."""


class Weapon(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A weapon's attack, hands, Armour and Ammo."""

    id: str
    strike: AttackProfile
    hands: int = 1
    armour: int = 0
    ammo: int | None = None
    """None for a weapon that needs none."""
    reload_ticks: int = 0
    """Added to a Reload's 1."""
    pages: int = 0
    """How many Rituals it can hold, to be cast while it is Readied."""
    lore: int = 0
    """Dice added to one known Ritual while it is Readied. Failing that Ritual Terrifies."""
    rituals: tuple[Ritual, ...] = ()
    """The Rituals that the weapon holds, or the one that it favours."""

    @property
    def name(self) -> str:
        return self.strike.name


class HitLocation(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """F5: a Hit Location, and what emptying it does."""

    name: str
    lowest: int
    highest: int
    wounds: int = 5
    stats: dict[Stat, int] = {}
    hampers: bool = False
    """Its Attacks have Disadvantage."""
    effects: tuple[Effect, ...] = ()
    """For the Adversary itself."""
    burst: AttackProfile | None = None
    """An Attack that it makes at once."""
    part: str = ""
    """Which Model of a band it belongs to."""


class CardAction(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """F6: what the Action cards of one rank make an Adversary do."""

    strike: AttackProfile
    heart_tree: Tree
    heart_strike: AttackProfile | None = None
    """What the heart plays instead, if it differs."""
    alone: AttackProfile | None = None
    """What the last Model of a band plays instead."""


class Threat(Term):
    """How hard an Adversary is to beat, from the least."""

    FAIR = "fair"
    HARD = "hard"
    SEVERE = "severe"
    DEADLY = "deadly"


class FoeRating(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a player who is choosing an Adversary is told. No rule reads it."""

    threat: Threat
    pack: str = ""
    """The id of the Pack that it is rated for. The shipped Adversaries all name the same."""
    wins: int | None = None
    """The percentage of Adversary Hunts that the `greedy` bot wins with that Pack."""


class Scar(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A lasting injury from a campaign (L8), or a wound that has had no rest (L7)."""

    id: str
    name: str
    text: str
    stats: dict[Stat, int] = {}
    advantage: tuple[Skill, ...] = ()
    disadvantage: tuple[Skill, ...] = ()
    immune: tuple[Condition, ...] = ()
    rule: str = "L8"


class Profile(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A Model's stats, skills and equipment, before anything has happened to it."""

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
    strikes: tuple[AttackProfile, ...] = ()
    """C9: the plain attacks of a Foe or an animal, melee first."""
    tree: Tree = Tree.AGGRESSIVE
    gambits: dict[str, CardAction] = {}
    """By rank: `A`, `K`, `Q` and `J`."""
    locations: tuple[HitLocation, ...] = ()
    """From the lowest up."""
    gear: tuple[Gear, ...] = ()
    rituals: tuple[Ritual, ...] = ()
    talents: tuple[Talent, ...] = ()
    artifacts: tuple[Artifact, ...] = ()
    parts: tuple[str, ...] = ()
    """An Adversary of several Models, a band, names them. They share Wounds, cards and a clock."""
    brings: tuple["Profile", ...] = ()
    """An Adversary's Minions."""
    rating: FoeRating | None = None
    value: int = 1
    """B14: what an animal's carcass's price is multiplied by."""
    picture: bytes = b""
    """A small PNG to draw on its base, in place of a figure."""
    scars: tuple[Scar, ...] = ()
    """Their Stats and immunities are counted in above."""
    face: str = ""
    """The seed of a hunter's portrait. With none, the Model's name is."""
    colour: int | None = None
    """The number of a hunter's own colour. With none, its place in its crew is."""
    height: float | None = None
    """E1: inches. It counts only on a table that is not flat."""
    keeps_to_ground: bool = False
    """E3: it takes only free steps, like a Wolf. Animals, beasts and pack animals always do."""

    def with_leader_bonus(self, value: int) -> int:
        """W4: an attack pool or full Wounds, scaled by its artifacts' bonuses and rounded down."""
        if not self.artifacts:
            return value
        return value * (100 + sum(artifact.bonus for artifact in self.artifacts)) // 100


PLAIN_TOKEN = Profile(id="plain-token", name="Token", role=Role.CIVILIAN, stats={Stat.WND: 1})
"""What a scene's Model from another game has in place of a profile."""
