"""A game's set-up: its scenario, map and crews, resolved so that it needs no content files."""

from functools import cached_property

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from game.geometry import Circle, Point, Terrain
from game.model.maps import MapLabel
from game.model.model_state import Model
from game.model.profiles import Artifact, Profile, Weapon
from game.model.stalking import CompassPoint
from game.model.terms import Stance, Tactic, Tier

HANDS = 2
"""How many hands a Model has for Readied items (C3)."""
MOST_HERD_COMPANIONS = 3
"""The most Companions in a Herd Hunt's crew, beasts included (H1)."""
MOST_PLAYERS = 4
"""The most players who can share one crew (S1, W6)."""
TAKES_OBJECTIVES = "adversary-hunt"
"""The rule whose place an Objective takes."""
NO_OBJECTIVE = "none"
RANDOM_OBJECTIVE = "random"
"""B11: the Objective is rolled for as the game begins."""


def objective_rule(id: str) -> str:
    """Returns the name of an Objective's hook."""
    return f"objective/{id}"


class PackMember(Struct, frozen=True):
    """One named Model of a Pack."""

    name: str
    profile: Profile
    player: int = 1
    """S1: which of the players who share a Pack moves it."""


class Pack(Struct, frozen=True):
    """The Models that one player brings."""

    name: str
    members: tuple[PackMember, ...]


class CrewSetup(Struct, frozen=True):
    """One crew's name, Pack and choices before the game starts."""

    name: str
    pack: Pack
    stance: Stance = Stance.NEUTRAL
    livery: int = 0
    """Which colour and emblem it wears, from 0 to 5."""
    tactic: Tactic = Tactic.AMBITIOUS


class StanceScoring(Struct, frozen=True, omit_defaults=True):
    """The RU that a stance gains or loses for each of these (H19)."""

    scavenged: int = 0
    carcass: int = 0
    silent_kill: int = 0
    untouched: int = 0
    fight: int = 0


class Scoring(Struct, frozen=True, omit_defaults=True):
    """The RU scored for each of these (H22). Deductions are negative."""

    carried: int = 0
    loose: int = 0
    secured: int = 0
    """In camp, or on a pack animal unless `packed` says otherwise."""
    serious: int = 0
    critical: int = 0
    killed: int = 0
    stances: dict[Stance, StanceScoring] = {}
    packed: int | None = None

    def of(self, stance: Stance) -> StanceScoring:
        return self.stances.get(stance) or StanceScoring()

    @property
    def on_pack_animal(self) -> int:
        return self.secured if self.packed is None else self.packed

    def of_tier(self, tier: Tier) -> int:
        """The RU for a Character who ends the game in that tier (H22)."""
        losses = {Tier.SERIOUS: self.serious, Tier.CRITICAL: self.critical, Tier.DEAD: self.killed}
        return losses.get(tier, 0)


class StartPositions(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Where everything starts, in a scenario whose rules include `staged`."""

    camp: Point
    crew: tuple[Point, ...] = ()
    herds: tuple[tuple[Point, ...], ...] = ()
    """A point for each animal of each herd."""
    minions: tuple[Point, ...] = ()
    minion_round: int = 1
    wind: CompassPoint | None = None
    """The way that the first wind blows, in place of V1's roll."""


class Site(Struct, frozen=True):
    """B14: a place that pays the only crew with a Character in it, at each Round's end."""

    name: str
    circle: Circle
    ru: int


class Difficulty(Struct, frozen=True, kw_only=True):
    """H23-H25: one of the sets of Foes that a scenario offers, with the par against them."""

    name: str
    description: str
    minions: tuple[Profile, ...]
    adversary: Profile | None
    adversary_round: int
    adversary_carcasses: int
    par: dict[Stance, int]


class OldWounds(Struct, frozen=True, omit_defaults=True):
    """The Wounds that an Adversary has lost before a hunt begins (L3)."""

    lost: int = 0
    damage: tuple[int, ...] = ()
    """Those lost from each Hit Location, if it has any."""


class Position(Struct, frozen=True, omit_defaults=True):
    """What is on the table when a game starts from a scene, in place of the usual set-up."""

    models: tuple[Model, ...]
    camps: dict[str, Point] = {}
    """By crew. One that needs a camp and has none here makes it where its first Model stands."""
    carcasses: tuple[tuple[Point, int], ...] = ()
    """Each with its value (B14)."""


class Scenario(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    """A scenario's rules, length, herds, Foes and scoring."""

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
    """The Minions that join when the option of that name is on."""
    adversary: Profile | None = None
    adversary_round: int = 1
    adversary_carcasses: int = 0
    adversary_wounds: OldWounds | None = None
    prize: Artifact | None = None
    prices: Scoring = Scoring()
    par: dict[Stance, int] = {}
    """The RU that the `greedy` bot averages alone."""
    places: StartPositions | None = None
    seed: int | None = None
    """The seed to play with, unless the players give another."""
    difficulty: str = ""
    """The name of the difficulty whose Foes the scenario has, if any."""
    difficulties: dict[str, Difficulty] = {}
    """The difficulties on offer, by id, easiest first. A game's own scenario has chosen."""
    objective: str = ""
    """The id of its Objective, if it has one (B11)."""
    objective_minions: dict[str, Profile] = {}
    objective_weapons: dict[str, Weapon] = {}
    """The Minions and weapons that the Objective may bring into play, by id."""
    herd_count: int | None = None
    """B14: how many herds there are, in place of H5's number."""
    sites: tuple[Site, ...] = ()
    position: Position | None = None

    @cached_property
    def hooks(self) -> tuple[str, ...]:
        """The names of its hooks: its rules, with any Objective in place of the plain goal."""
        goal = objective_rule(self.objective) if self.objective else TAKES_OBJECTIVES
        return tuple(goal if name == TAKES_OBJECTIVES else name for name in self.rules)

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
    def places_herds(self) -> bool:
        """Whether the players or the dice place herds (H5)."""
        return "herds" in self.rules

    @property
    def herds_in_play(self) -> tuple[tuple[Profile, ...], ...]:
        """`herds`, if the scenario's rules put them on the table, and otherwise none."""
        return self.herds if self.places_herds or self.places else ()


class CampaignLabel(Struct, frozen=True):
    """The campaign and the week that a hunt belongs to (L14)."""

    village: str
    week: int
    iron: bool = False


class Setup(Struct, frozen=True, kw_only=True):
    """Everything chosen before a game starts."""

    scenario: Scenario
    map: MapLabel
    terrain: Terrain
    crews: tuple[CrewSetup, ...]
    options: tuple[str, ...] = ()
    seed: int
    campaign: CampaignLabel | UnsetType = UNSET
