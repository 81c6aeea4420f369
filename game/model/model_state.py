"""The state of one Model in a game: its position, Wounds, Conditions and equipment."""

from collections.abc import Hashable
from functools import cached_property
from typing import Any

from msgspec import Struct

from game.geometry import Base, BaseShape, Circle, Point, ShapedBase
from game.model.effects import Mark
from game.model.profiles import PLAIN_TOKEN, Gear, HitLocation, Profile, Weapon
from game.model.terms import Card, Condition, ModelId, Posture, Role, Stat, Term, Tier

FOES = "foes"
HERDS = "herds"
"""The two sides that are no crew."""

STANDARD_HEIGHT = 1.25
"""E1: the inches that a Model is tall, unless it or its profile says otherwise."""

_CHARACTERS = frozenset({Role.CAZADOR, Role.COMPANION, Role.ESCORT})
_CREW = _CHARACTERS | {Role.BEAST, Role.PACK_ANIMAL, Role.CIVILIAN}
_FOES = frozenset({Role.MINION, Role.ADVERSARY})
_NON_CLIMBERS = frozenset({Role.ANIMAL, Role.BEAST, Role.PACK_ANIMAL})


class Whereabouts(Term):
    """Whether a Model is in reserve, on the table, dead, gone or removed."""

    RESERVE = "reserve"
    TABLE = "table"
    DEAD = "dead"
    GONE = "gone"
    """Left the table alive."""
    REMOVED = "removed"
    """Taken out of the game by the referee (J1)."""


class Item(Struct, frozen=True):
    """A weapon that a Model carries, with its Ammo."""

    weapon: Weapon
    readied: bool
    ammo: int | None
    loaded: bool = True
    crits: tuple[Condition, ...] = ()
    """Abilities that it has gained during the Hunt."""

    @property
    def usable(self) -> bool:
        """Whether the weapon needs no Reload, and is not out of Ammo (C7)."""
        return self.loaded and self.ammo != 0


class CarriedGear(Struct, frozen=True):
    """Special Gear that a Model carries, with its Ammo."""

    gear: Gear
    ammo: int
    readied: bool = False


class HeldWounds(Struct, frozen=True):
    """Wounds that have been dealt, but are not applied until the Tick ends (W7)."""

    wounds: int
    cause: str
    by: ModelId | None


class Model(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    """One miniature's state. An unchanged one is shared between tables, so its caches last."""

    id: ModelId
    name: str
    side: str
    profile: Profile
    whereabouts: Whereabouts = Whereabouts.RESERVE
    at: Point = (0.0, 0.0)
    """Where it stands, or last stood."""
    due: int = 1
    """The Tick of its next Turn, counted from the start of the game."""
    lost: int = 0
    bloodied: bool = False
    """Whether it has lost a Wound at some time, healed or not."""
    conditions: dict[Condition, ModelId | None] = {}
    """Each with the Model that caused it."""
    postures: tuple[Posture, ...] = ()
    parries: ModelId | None = None
    """Whom, while it is Parrying."""
    marks: tuple[Mark, ...] = ()
    items: tuple[Item, ...] = ()
    gear: tuple[CarriedGear, ...] = ()
    cast: tuple[str, ...] = ()
    """The Rituals in which it has succeeded."""
    owes_move: bool = False
    """Whether its next free Move is spent already."""
    flights: int = 0
    """How often it has been put to flight. That ends any move that it was making."""
    held_wounds: tuple[HeldWounds, ...] = ()
    held_conditions: dict[Condition, ModelId | None] = {}
    """What it will suffer when the Tick ends (W7)."""
    player: int = 1
    band: ModelId | None = None
    """The first Model of the band that it belongs to."""
    part: str = ""
    load: int = 0
    """Carcasses carried."""
    load_values: tuple[int, ...] = ()
    """B14: the values of those that are worth over 1, the highest first, as they are put down."""
    herd: int | None = None
    alert_since: int | None = None
    """V3: the Tick in which its herd became Alert, or None while that is Calm."""
    attacked_by: ModelId | None = None
    """V4: its herd's last attacker in this Tick."""
    stirred: int = 0
    """The last Round in which it did more than Hold or Pass."""
    impatient: bool = False
    inert: bool = False
    """It takes no Turns and Surrounds nobody, like the Vessel (B1) and the bound Prisoner (B10)."""
    pursuit: int = 0
    """The SPD that it has gained by Pursuit (F7)."""
    damage: tuple[int, ...] = ()
    """Wounds lost from each Hit Location."""
    action_cards: tuple[Card, ...] = ()
    location_cards: tuple[Card, ...] = ()
    """Every card turned so far. The order of the rest is not decided until they are."""
    next_card: Card | None = None
    """The Action card that lies face up, for its next Turn (V9)."""
    height: float | None = None
    """E1: its own height, in place of its profile's. With one, the table is not flat."""
    shape: BaseShape | None = None
    """E9: its base, if that is not round. Only a scene has such a Model."""
    facing: float = 0
    """The way that a shaped base's length points, in degrees clockwise from east."""

    @classmethod
    def fresh(cls, id: ModelId, name: str, side: str, profile: Profile) -> "Model":
        """A new Model: unhurt, with full Ammo, and not yet on the table."""
        items = [Item(weapon, True, weapon.ammo) for weapon in profile.readied]
        items += [Item(weapon, False, weapon.ammo) for weapon in profile.stowed]
        return cls(
            id=id,
            name=name,
            side=side,
            profile=profile,
            items=tuple(items),
            gear=tuple(CarriedGear(gear, gear.ammo) for gear in profile.gear),
            damage=(0,) * len(profile.locations),
        )

    @cached_property
    def rule_cache(self) -> dict[Hashable, Any]:
        """The rules' cached results for this Model."""
        return {}

    @cached_property
    def role(self) -> Role:
        return self.profile.role

    @cached_property
    def is_character(self) -> bool:
        return self.profile.role in _CHARACTERS

    @cached_property
    def is_crew(self) -> bool:
        return self.profile.role in _CREW

    @cached_property
    def is_foe(self) -> bool:
        return self.profile.role in _FOES

    @cached_property
    def is_animal(self) -> bool:
        return self.profile.role is Role.ANIMAL

    @property
    def is_plain_token(self) -> bool:
        return self.profile.id == PLAIN_TOKEN.id

    def extra_value(self, count: int | None = None) -> int:
        """B14: how many plain carcasses its load, or the best so many, are worth over again."""
        return sum(value - 1 for value in self.load_values[:count])

    @property
    def is_alert(self) -> bool:
        return self.alert_since is not None

    @cached_property
    def is_bystander(self) -> bool:
        """Whether Foes leave it alone: an animal (H10), or a captive (B10)."""
        return self.is_animal or (self.inert and self.is_crew)

    @cached_property
    def on_table(self) -> bool:
        return self.whereabouts is Whereabouts.TABLE

    @property
    def alive(self) -> bool:
        return self.whereabouts is not Whereabouts.DEAD

    @cached_property
    def radius(self) -> float:
        return self.shape.radius if self.shape else self.profile.base / 2

    @cached_property
    def base(self) -> Circle:
        """Its round base, or the smallest circle that holds a shaped one."""
        return Circle(self.at, self.shape.radius if self.shape else self.profile.base / 2)

    @property
    def outline(self) -> Base:
        """Its base, whatever the shape (E9)."""
        return ShapedBase(self.at, self.shape, self.facing) if self.shape else self.base

    @property
    def column_height(self) -> float:
        """E1: how tall it is on a table that is not flat."""
        return self.height or self.profile.height or STANDARD_HEIGHT

    @property
    def can_climb(self) -> bool:
        """E3: whether it may take a rise or a drop that is not free."""
        return self.profile.role not in _NON_CLIMBERS and not self.profile.keeps_to_ground

    @cached_property
    def full_wounds(self) -> int:
        return self.profile.with_leader_bonus(self.profile.stats[Stat.WND])

    @cached_property
    def wounds_left(self) -> int:
        return self.full_wounds - self.lost

    @property
    def wounds_after_tick(self) -> int:
        """The Wounds that will be left once the held ones are applied (W7)."""
        return max(0, self.wounds_left - sum(held.wounds for held in self.held_wounds))

    @property
    def doomed(self) -> bool:
        """Whether held Wounds will kill the Model when the Tick ends (W7)."""
        return sum(held.wounds for held in self.held_wounds) >= max(self.wounds_left, 1)

    @property
    def tier(self) -> Tier:
        """The wound tier (W1), in integers so that exactly 25% is light and 60% is critical."""
        lost, full = self.lost * 100, self.full_wounds
        if lost >= 100 * full:
            return Tier.DEAD
        if lost >= 60 * full:
            return Tier.CRITICAL
        if lost > 25 * full:
            return Tier.SERIOUS
        return Tier.LIGHT if lost else Tier.UNHURT

    @cached_property
    def emptied(self) -> list[HitLocation]:
        struck = zip(self.profile.locations, self.damage, strict=True)
        return [location for location, damage in struck if damage >= location.wounds]

    @cached_property
    def melee_reach_bonus(self) -> float:
        """The inches that its Readied melee weapons add to its reach."""
        strikes = [item.weapon.strike for item in self.items if item.readied]
        return max((strike.rng for strike in strikes if not strike.shooting), default=0)

    @cached_property
    def item_armour(self) -> int:
        """The Armour of its Readied items."""
        return sum(item.weapon.armour for item in self.items if item.readied)
