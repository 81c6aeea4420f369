"""Everything chosen before a game starts, resolved so that it needs no content files."""

from msgspec import Struct
from msgspec.structs import replace

from game.geometry import Point, Terrain
from game.model.maps import MapLabel
from game.model.profiles import Artifact, Profile
from game.model.terms import Stance, Tactic, Tier


class Member(Struct, frozen=True):
    name: str
    profile: Profile
    player: int = 1
    """S1: which of the players who share a Pack moves it."""


class Pack(Struct, frozen=True):
    """The Models that one player brings."""

    name: str
    members: tuple[Member, ...]


class Entrant(Struct, frozen=True):
    """One crew, as it comes to the table."""

    name: str
    pack: Pack
    stance: Stance = Stance.NEUTRAL
    livery: int = 0
    """Which colour and emblem it wears, from 0 to 5."""
    tactic: Tactic = Tactic.AMBITIOUS


class StancePrices(Struct, frozen=True, omit_defaults=True):
    """H19: the RU that a stance gains or loses for each of these."""

    scavenged: int = 0
    carcass: int = 0
    silent_kill: int = 0
    untouched: int = 0
    fight: int = 0


class Prices(Struct, frozen=True, omit_defaults=True):
    """H22: the RU for each of these. Deductions are negative."""

    carried: int = 0
    loose: int = 0
    secured: int = 0
    """In camp or on a pack animal."""
    serious: int = 0
    critical: int = 0
    killed: int = 0
    stances: dict[Stance, StancePrices] = {}

    def of(self, stance: Stance) -> StancePrices:
        return self.stances.get(stance) or StancePrices()

    def of_tier(self, tier: Tier) -> int:
        """H22: for a Character who ends the game so."""
        losses = {Tier.SERIOUS: self.serious, Tier.CRITICAL: self.critical, Tier.DEAD: self.killed}
        return losses.get(tier, 0)


class Places(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Where everything starts, in a scenario whose rules include `staged`."""

    camp: Point
    crew: tuple[Point, ...] = ()
    herds: tuple[tuple[Point, ...], ...] = ()
    """A point for each animal of each herd."""
    minions: tuple[Point, ...] = ()
    minion_round: int = 1


class Difficulty(Struct, frozen=True, kw_only=True):
    """H23-H25: one of the sets of Foes that a scenario offers, with the par against them."""

    name: str
    description: str
    minions: tuple[Profile, ...]
    adversary: Profile | None
    adversary_round: int
    adversary_carcasses: int
    par: dict[Stance, int]


class Scenario(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    name: str
    goal: tuple[str, ...] = ()
    """What a newcomer is told, in three lines."""
    rules: tuple[str, ...] = ()
    """The names of the hooks that make it what it is, such as `herd-hunt`."""
    rounds: int = 20
    ticks: int = 10
    """In each Round."""
    most_crews: int = 1
    herds: tuple[tuple[Profile, ...], ...] = ()
    """Each herd's members. The list repeats if more herds are placed than it has."""
    hand_placed: bool = False
    """H5: the players place the herds. Otherwise the dice do."""
    minions: tuple[Profile, ...] = ()
    extra_minions: dict[str, tuple[Profile, ...]] = {}
    """Those that join when the option of that name is on."""
    adversary: Profile | None = None
    adversary_round: int = 1
    adversary_carcasses: int = 0
    prize: Artifact | None = None
    prices: Prices = Prices()
    par: dict[Stance, int] = {}
    """The RU that the `greedy` bot averages alone."""
    places: Places | None = None
    seed: int | None = None
    """The one that it is played with, unless the players give another."""
    difficulty: str = ""
    """The name of the one whose Foes it has, if any."""
    difficulties: dict[str, Difficulty] = {}
    """Those on offer, by id, the easiest first. A game's own scenario has made its choice."""

    def at(self, difficulty: Difficulty) -> "Scenario":
        return replace(
            self,
            difficulty=difficulty.name,
            minions=difficulty.minions,
            adversary=difficulty.adversary,
            adversary_round=difficulty.adversary_round,
            adversary_carcasses=difficulty.adversary_carcasses,
            par=difficulty.par,
        )

    @property
    def last_tick(self) -> int:
        return self.rounds * self.ticks

    @property
    def is_herd_hunt(self) -> bool:
        """Crews compete for RU, as they do in the Wild Hunt too."""
        return "herd-hunt" in self.rules


class Setup(Struct, frozen=True, kw_only=True):
    scenario: Scenario
    map: MapLabel
    terrain: Terrain
    crews: tuple[Entrant, ...]
    options: tuple[str, ...] = ()
    seed: int
