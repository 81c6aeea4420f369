"""The campaign's content as values: events, buildings, trophies, names and lines (L8, L11-L13)."""

from msgspec import Struct

from game.model.profiles import Scar
from game.model.terms import Stat, Term


class Occasion(Term):
    """What must have happened for an event to come up. Each supplies a name for its text."""

    ANY = "any"
    SCAR = "scar"
    """`{hunter}` has a scar."""
    WOUND = "wound"
    """`{hunter}` is seriously or critically wounded."""
    DEATH = "death"
    """`{fallen}` died last week."""
    RAID = "raid"
    """`{threat}` raided last week."""
    THREAT = "threat"
    """`{threat}` is loose."""
    VICTORY = "victory"
    """`{threat}` was beaten last week."""
    HUNGER = "hunger"
    """The Stores hold less than two weeks' food."""
    COLD_HEARTH = "cold-hearth"
    """A Hearth is out."""


class StoryChoice(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One of an event's two choices, and all that it gives and costs. It rolls no dice."""

    label: str
    result: str
    stores: int = 0
    renown: int = 0
    hearths: int = 0
    countdown: int = 0
    """Weeks added to the threat's countdown."""
    threat_wounds: int = 0
    dozen: int = 0
    """Wounds added to the Dozen's."""
    recruit: str = ""
    item: str = ""
    """The id of a weapon or of Special Gear."""
    raises: Stat | None = None
    scar: str = ""
    wounds_hunter: bool = False
    heals_hunter: bool = False
    mends_scar: bool = False


class StoryEvent(Struct, frozen=True, kw_only=True):
    """A short event between two weeks (L13)."""

    id: str
    name: str
    text: str
    occasion: Occasion = Occasion.ANY
    from_week: int = 1
    choices: tuple[StoryChoice, StoryChoice]


class Building(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A building, its price in RU and its effects (L12)."""

    id: str
    name: str
    text: str
    stores: int
    eats_less: int = 0
    """Percent."""
    heals_serious: bool = False
    stops_raids: int = 0
    gear_discount: int = 0
    """Percent."""


class Trophy(Struct, frozen=True, kw_only=True):
    """The weapon or Special Gear, of the same id, that a beaten Adversary yields (L11)."""

    id: str
    adversary: str
    text: str


class AdversaryLines(Struct, frozen=True, kw_only=True):
    """What is said of an Adversary. One line of each kind is drawn (L13)."""

    arrives: tuple[str, ...]
    raids: tuple[str, ...]
    falls: tuple[str, ...]


class Ending(Term):
    """How a hunter's campaign ended, which picks the line that tells of it."""

    DEAD = "dead"
    LEFT = "left"
    LOST = "lost"
    """Alive, in a campaign that was lost. The rest are alive in one that was won."""
    SLAYER = "slayer"
    """Struck an Adversary's last blow."""
    SCARRED = "scarred"
    WHOLE = "whole"
    ANIMAL = "animal"
    DEAD_ANIMAL = "dead-animal"
    """These two are for beasts and pack animals, however the campaign ended."""


class Story(Struct, frozen=True, kw_only=True):
    """All the content that only the campaign uses."""

    scars: dict[str, Scar] = {}
    events: dict[str, StoryEvent] = {}
    buildings: dict[str, Building] = {}
    lines: dict[str, AdversaryLines] = {}
    """By Adversary. Only one that has lines comes as a threat."""
    villages: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    characters: tuple[str, ...] = ()
    animal_names: tuple[str, ...] = ()
    animal_characters: tuple[str, ...] = ()
    fates: dict[Ending, tuple[str, ...]] = {}
