"""The rulebook's terms as enums, and an Adversary's cards.

Each value is part of the stored formats.
"""

from enum import StrEnum

from msgspec import Struct

ModelId = str
CrewId = str


class Term(StrEnum):
    """An enum whose members have a label for players to read."""

    @property
    def label(self) -> str:
        """The name as a player reads it: `knocked-down` is "Knocked Down"."""
        return self.value.replace("-", " ").title()


class Stat(StrEnum):
    """One of the numbers in a Model's profile."""

    SPD = "SPD"
    WND = "WND"
    PROW = "PROW"
    SHRP = "SHRP"
    WIT = "WIT"
    RES = "RES"
    ATK = "ATK"
    RNG = "RNG"
    DEF = "DEF"
    TER = "TER"
    ARMOUR = "armour"

    @property
    def label(self) -> str:
        return _STAT_LABELS[self]


_STAT_LABELS = {
    Stat.SPD: "Speed",
    Stat.WND: "Wounds",
    Stat.PROW: "Prowess",
    Stat.SHRP: "Sharpness",
    Stat.WIT: "Wits",
    Stat.RES: "Resolve",
    Stat.ATK: "Attack",
    Stat.RNG: "Reach",
    Stat.DEF: "Defence",
    Stat.TER: "Terror",
    Stat.ARMOUR: "Armour",
}


class Skill(Term):
    """What a Check is rolled with."""

    ATHLETICS = "athletics"
    MELEE = "melee"
    SHOOTING = "shooting"
    STEALTH = "stealth"
    HUNT = "hunt"
    LORE = "lore"
    FORTITUDE = "fortitude"
    LEADERSHIP = "leadership"


class Role(Term):
    """What kind of Model a profile describes."""

    CAZADOR = "cazador"
    COMPANION = "companion"
    ESCORT = "escort"
    """W6: many who fight as one Model. A Character, but no leader."""
    BEAST = "beast"
    PACK_ANIMAL = "pack-animal"
    CIVILIAN = "civilian"
    """On a crew's side, but no Model of its Pack, as the Prisoner is (B10)."""
    ANIMAL = "animal"
    MINION = "minion"
    ADVERSARY = "adversary"


class Condition(Term):
    """A Condition that a Model can have: N1-N9, in order."""

    BLEEDING = "bleeding"
    BURNING = "burning"
    DEFENCELESS = "defenceless"
    FREEZING = "freezing"
    HIDDEN = "hidden"
    KNOCKED_DOWN = "knocked-down"
    POISONED = "poisoned"
    STUNNED = "stunned"
    TERRIFIED = "terrified"

    @property
    def number(self) -> int:
        return list(Condition).index(self) + 1


class Posture(Term):
    """What an Action leaves a Model doing. It is no Condition: nobody Recovers from it."""

    DEFENDING = "defending"
    FOCUSED = "focused"
    PARRYING = "parrying"
    ON_THE_MOVE = "on-the-move"
    """M6: it has said that it will move after it shoots."""


class Talent(Term):
    """A special ability in a profile."""

    FAST_SHOT = "fast-shot"
    RELENTLESS = "relentless"
    CHARGER = "charger"
    """A Foe that Charges when it can."""


class Action(Term):
    """An Action that a Model can take in its Turn."""

    MOVE = "move"
    COVER_GROUND = "cover-ground"
    ATTACK = "attack"
    DEFEND = "defend"
    FOCUS = "focus"
    HIDE = "hide"
    PARRY = "parry"
    SPOT_WEAKNESS = "spot-weakness"
    AID = "aid"
    USE_GEAR = "use-gear"
    SET_TRAP = "set-trap"
    """Use Gear, of the kind that a withdrawing crew may not (W5)."""
    CAST_RITUAL = "cast-ritual"
    FLEE = "flee"
    RELOAD = "reload"
    SWITCH = "switch"
    RECOVER = "recover"
    PASS = "pass"
    HARVEST = "harvest"
    SCAVENGE = "scavenge"


class Gait(Term):
    """How a Model comes to be somewhere else."""

    WALK = "walk"
    """A Move or Cover Ground."""
    ONWARD = "onward"
    """The rest of a Charge, after its blow (M3)."""
    RUN = "run"
    """A herd's run (H11)."""
    CLOSE_UP = "close-up"
    """An animal rejoining its herd (H12)."""
    FLIGHT = "flight"
    """Terrified or Suppressed (N9, H17)."""
    PUSH = "push"
    PLACED = "placed"


class Tier(Term):
    """How badly a Model is wounded (W1)."""

    UNHURT = "unhurt"
    LIGHT = "light"
    SERIOUS = "serious"
    CRITICAL = "critical"
    DEAD = "dead"


class Stance(Term):
    """A crew's attitude to its rivals, which changes what it scores (H19)."""

    OFFENSIVE = "offensive"
    NEUTRAL = "neutral"
    DEFENSIVE = "defensive"


class Tactic(Term):
    """How much harm a crew takes before it withdraws (W5)."""

    MEASURED = "measured"
    AMBITIOUS = "ambitious"
    BLAZE_OF_GLORY = "blaze-of-glory"

    @property
    def label(self) -> str:
        return super().label.replace(" Of ", " of ")


class Tree(Term):
    """A Foe's Decision Tree (F3), and with it its Aggro (F2)."""

    AGGRESSIVE = "aggressive"
    DEFENSIVE = "defensive"
    SENTRY = "sentry"


class Step(Term):
    """A step of a Foe's Decision Tree (F3, H24)."""

    CLOSE_COMBAT = "close-combat"
    RANGED_COMBAT = "ranged-combat"
    AGGRESS = "aggress"
    RETREAT = "retreat"
    REPOSITION = "reposition"
    PROWL = "prowl"
    HOLD = "hold"


class Outcome(Term):
    """Why a game is over."""

    NIGHTFALL = "nightfall"
    """The last Round has ended."""
    AGREED = "agreed"
    """Nothing was left to hunt, and the players agreed to stop."""
    WITHDRAWN = "withdrawn"
    """A crew has no Character on the table, and at least one of them Retreated."""
    SLAIN = "slain"
    """Every Character of a crew is dead."""
    VICTORY = "victory"
    DEFEAT = "defeat"
    DRAW = "draw"
    """These three are verdicts, which end a co-operative game (S3)."""


class Suit(Term):
    """A playing card's suit."""

    SPADES = "spades"
    HEARTS = "hearts"
    DIAMONDS = "diamonds"
    CLUBS = "clubs"


class Card(Struct, frozen=True, array_like=True):
    """A card of an Adversary's deck (F4)."""

    rank: str
    """`2` to `10`, `J`, `Q`, `K` or `A`."""
    suit: Suit


ACTION_RANKS = ("A", "K", "Q", "J")
ACTION_PILE = tuple(Card(rank, suit) for rank in ACTION_RANKS for suit in Suit)
LOCATION_PILE = tuple(Card(str(rank), suit) for rank in range(2, 11) for suit in Suit)
