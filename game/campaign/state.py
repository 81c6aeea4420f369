"""A campaign's state, as frozen values. It holds its own copy of all the content that it needs."""

from functools import cached_property

from msgspec import Struct

from game.content.definitions import Definitions, PurchaseKind, Recruit
from game.content.profiles.equipment import Armour
from game.model.profiles import Artifact, Gear, Profile, Ritual, Weapon
from game.model.setup import OldWounds, Pack, Scenario
from game.model.story import Story, Trophy
from game.model.terms import Role, Skill, Stat, Tactic, Talent, Term, Tier

HunterId = int

HEARTHS = 3
GUARDIAN_WEEK = 10


class Phase(Term):
    """What a campaign is waiting for."""

    NEWS = "news"
    """`ReadNews`, for each of `Campaign.news`."""
    PROMOTION = "promotion"
    """`Promote`, for a player whose Cazador is dead."""
    EVENT = "event"
    """`Choose`, for `Campaign.event`."""
    VILLAGE = "village"
    """Any spending, and then `SetOut` or `Rest`."""
    HUNT = "hunt"
    """`FinishHunt`."""
    OVER = "over"


class CampaignOutcome(Term):
    """How a campaign ended."""

    WON = "won"
    LOST = "lost"


class HuntKind(Term):
    """A kind of hunt. Its value is the id of its scenario."""

    WILD = "wild-hunt"
    THREAT = "adversary"
    GUARDIAN = "guardian"


class Twist(Term):
    """What makes one hunt unlike the rest (L4)."""

    FOG = "fog"
    GALE = "gale"
    DEEP_SNOW = "deep-snow"
    RIVAL_CREW = "rival-crew"
    PRIZE_BEAST = "prize-beast"
    WOLF_PACK = "wolf-pack"


class RaidTarget(Term):
    """What a raid takes (L3)."""

    STORES = "stores"
    HEARTH = "hearth"


class HunterStatus(Term):
    """Whether a hunter is still in the Pack."""

    ACTIVE = "active"
    DEAD = "dead"
    LEFT = "left"


class NewsKind(Term):
    """What a `CampaignEvent` tells of."""

    OPENING = "opening"
    HAUL = "haul"
    RENOWN = "renown"
    THREAT_BEATEN = "threat-beaten"
    THREAT_LIVES = "threat-lives"
    TROPHY = "trophy"
    WOUND = "wound"
    SCAR = "scar"
    DEATH = "death"
    DEPARTURE = "departure"
    REST = "rest"
    MEAL = "meal"
    HEARTH_OUT = "hearth-out"
    RAID = "raid"
    THREAT_ARRIVED = "threat-arrived"
    VOLUNTEER = "volunteer"
    PROMOTION = "promotion"
    STORY = "story"
    PURCHASE = "purchase"
    ENDING = "ending"


class CampaignEvent(Struct, frozen=True, omit_defaults=True):
    """One thing that happened, in words that a screen can show by themselves."""

    kind: NewsKind
    title: str
    text: str = ""
    details: tuple[str, ...] = ()
    """Its figures and effects, a short line each."""
    hunter: HunterId | None = None
    adversary: str = ""
    """A profile's id."""
    stores: int = 0
    renown: int = 0
    hearths: int = 0
    """These three are changes."""
    advance: str = ""
    """The Stat or Skill that a purchase raised."""


class CampaignDifficulty(Struct, frozen=True, kw_only=True):
    """The numbers that make a winter mild or harsh (L14)."""

    id: str
    name: str
    description: str
    stores: int
    """At the start."""
    ration: int
    ration_growth: int
    """The RU eaten in the first week, and how many more in each week after."""
    arrivals: tuple[int, ...]
    """The week by which each threat comes."""
    guardian_wounds: int
    guardian_attack: int = 0
    """These two are added to the Guardian's WND and ATK."""


class Possession(Struct, frozen=True):
    """A weapon, Armour, piece of gear or artifact that the Pack owns."""

    kind: PurchaseKind
    id: str


class CampaignContent(Struct, frozen=True, kw_only=True, dict=True):
    """A campaign's own copy of the content, as it was when the campaign began."""

    story: Story
    weapons: dict[str, Weapon]
    armours: dict[str, Armour]
    gear: dict[str, Gear]
    rituals: dict[str, Ritual]
    artifacts: dict[str, Artifact]
    trophies: dict[str, Trophy]
    recruits: dict[str, Recruit]
    prices: dict[PurchaseKind, dict[str, int]]
    foes: dict[str, Profile]
    """The Adversaries, the Guardian and the prize beast."""
    scenarios: dict[HuntKind, Scenario]
    rival: Pack

    def weapon_or_gear(self, id: str) -> Possession:
        """The weapon or the piece of gear with this id. The two kinds share their ids."""
        return Possession(PurchaseKind.WEAPON if id in self.weapons else PurchaseKind.GEAR, id)

    @cached_property
    def definitions(self) -> Definitions:
        """The equipment, recruits and prices, as the Pack builder takes them."""
        return Definitions(
            weapons=self.weapons,
            armours=self.armours,
            gear=self.gear,
            rituals=self.rituals,
            artifacts=self.artifacts,
            trophies=self.trophies,
            recruits=self.recruits,
            profiles={id: each.unarmoured for id, each in self.recruits.items()},
            renown={(kind, id): n for kind, ids in self.prices.items() for id, n in ids.items()},
        )


class Kit(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The ids of what a hunter carries and knows, named as in a `DraftMember`."""

    armour: str
    readied: tuple[str, ...] = ()
    stowed: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    rituals: tuple[str, ...] = ()
    book: tuple[str, ...] = ()
    symbol: str | None = None
    talents: tuple[Talent, ...] = ()
    artifacts: tuple[str, ...] = ()


class HistoryEntry(Struct, frozen=True):
    """One line of a hunter's history (L14)."""

    week: int
    text: str


class Hunter(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One member of the Pack, past or present. Beasts and the Mule are members too."""

    id: HunterId
    """Its place in `Campaign.hunters`."""
    name: str
    face: str
    """The seed of its portrait, which a new name does not change."""
    character: str
    profile: str
    role: Role
    player: int = 1
    kit: Kit
    stats: dict[Stat, int] = {}
    skills: dict[Skill, int] = {}
    """These two are the points that it has on top of its profile's."""
    scars: tuple[str, ...] = ()
    wound: Tier = Tier.UNHURT
    """Serious or critical, until this week is over (L7)."""
    status: HunterStatus = HunterStatus.ACTIVE
    hunts: int = 0
    kills: int = 0
    slew: tuple[str, ...] = ()
    """The Adversaries to which it dealt the last blow."""
    history: tuple[HistoryEntry, ...] = ()

    @property
    def is_person(self) -> bool:
        return self.role in (Role.CAZADOR, Role.COMPANION)


class VillageThreat(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An Adversary that threatens the village, or is yet to (L3)."""

    adversary: str
    countdown: int = 0
    """It raids at the end of the week in which this is 1."""
    raid: RaidTarget = RaidTarget.STORES
    """What its next raid takes."""
    wounds: OldWounds = OldWounds()
    objectives: tuple[str, ...] = ()
    """Those that have been offered for it."""
    artifact: str = ""
    """What meeting one of its Objectives wins (L11)."""


class HuntOffer(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A hunt that may be taken this week (L2)."""

    kind: HuntKind
    seed: int
    map: str
    """The name of its generated table, for `load_map`. It is never a file's."""
    twist: Twist | None = None
    adversary: str = ""
    """In a Wild Hunt, a threat that will walk in."""
    objective: str = ""


class Expedition(Struct, frozen=True):
    """A hunt that has been taken, and who went."""

    offer: HuntOffer
    party: tuple[HunterId, ...]
    """In the order of the crew's Models."""
    tactic: Tactic = Tactic.AMBITIOUS


class PendingEvent(Struct, frozen=True, omit_defaults=True):
    """The event that waits for a choice, and whom it concerns (L13)."""

    id: str
    hunter: HunterId
    fallen: HunterId | None = None
    threat: str = ""


class WeekRecord(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One finished week of the chronicle (L14)."""

    week: int
    hunt: Expedition | None
    """None for a rest."""
    summary: str
    replay: str = ""
    """The name under which the host keeps its hunt's save."""
    events: tuple[CampaignEvent, ...]
    stores: int
    hearths: int
    renown: int
    """These three are as they stood after it."""


class Campaign(Struct, frozen=True, kw_only=True):
    """The whole state of a campaign."""

    village: str
    pack_name: str
    seed: int
    difficulty: CampaignDifficulty
    iron: bool = False
    players: int = 1
    week: int = 1
    stores: int
    hearths: int = HEARTHS
    renown: int = 0
    buildings: tuple[str, ...] = ()
    raids_stopped: int = 0
    dozen_wounds: int = 0
    """What events have added to the Dozen's Wounds."""
    hunters: tuple[Hunter, ...] = ()
    stash: tuple[Possession, ...] = ()
    """What the Pack owns and nobody carries."""
    won: tuple[Possession, ...] = ()
    """Every trophy and artifact that it has won, even if since lost."""
    threats: tuple[VillageThreat, ...] = ()
    """Those that are loose."""
    coming: tuple[VillageThreat, ...] = ()
    beaten: tuple[str, ...] = ()
    guardian_wounds: OldWounds = OldWounds()
    offers: tuple[HuntOffer, ...] = ()
    hunt: Expedition | None = None
    event: PendingEvent | None = None
    past_events: tuple[str, ...] = ()
    news: tuple[CampaignEvent, ...] = ()
    """The events that the players have yet to read, the next first."""
    this_week: tuple[CampaignEvent, ...] = ()
    chronicle: tuple[WeekRecord, ...] = ()
    outcome: CampaignOutcome | None = None
    content: CampaignContent

    @property
    def pack(self) -> list[Hunter]:
        """The hunters who are still in the Pack."""
        return [each for each in self.hunters if each.status is HunterStatus.ACTIVE]

    @property
    def has_trophy_to_give(self) -> bool:
        """Whether a trophy or an artifact lies in the stash."""
        return any(each in self.won for each in self.stash)

    @property
    def leaderless(self) -> list[int]:
        """The players who have no Cazador."""
        led = {each.player for each in self.pack if each.role is Role.CAZADOR}
        return [player for player in range(1, self.players + 1) if player not in led]

    @property
    def phase(self) -> Phase:
        if self.news:
            return Phase.NEWS
        if self.outcome:
            return Phase.OVER
        if self.hunt:
            return Phase.HUNT
        if self.leaderless:
            return Phase.PROMOTION
        return Phase.EVENT if self.event else Phase.VILLAGE

    def threat(self, adversary: str) -> VillageThreat | None:
        """The loose threat that is this Adversary, if there is one."""
        return next((each for each in self.threats if each.adversary == adversary), None)
