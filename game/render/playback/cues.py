"""Things shown for a while. A cue may outlast its event, so that reading never holds up play."""

from collections.abc import Hashable
from enum import Enum, auto

from msgspec import Struct

from game.geometry import Circle, Path, Point
from game.model.cards import Card
from game.model.table import Area
from game.model.terms import ModelId
from game.render.playback.easing import clamped
from game.render.playback.rolls import ShownRoll
from game.render.theme import Colour


class Cue(Struct, frozen=True, kw_only=True):
    seconds: float
    delay: float = 0
    """From the start of its beat."""
    slot: Hashable = None
    """It takes the place of any earlier cue in the same slot."""


class Age(Struct, frozen=True):
    """How far through its life a cue is, in seconds."""

    gone: float
    left: float

    @property
    def share(self) -> float:
        return self.gone / (self.gone + self.left)

    @property
    def opacity(self) -> float:
        """Quickly in, and more slowly out."""
        return clamped(min(self.gone / 0.08, self.left / 0.25))


class Word(Cue, frozen=True):
    """Floats up from a Model."""

    model: ModelId
    text: str
    colour: Colour
    loud: bool = False


class Banner(Cue, frozen=True):
    title: str
    detail: str
    colour: Colour


class Dice(Cue, frozen=True):
    """A roll beside its roller."""

    roller: Circle
    roll: ShownRoll
    purpose: str = ""
    """What it is for, where no blow makes that plain."""
    target: Circle | None = None


class Shot(Enum):
    ARROW = auto()
    ROCK = auto()
    BULLET = auto()
    BOLT = auto()
    """Of light, fire or venom."""
    FLASK = auto()
    NET = auto()


class Missile(Cue, frozen=True):
    shot: Shot
    start: Point
    end: Point
    colour: Colour
    """Of a bolt, or of what is in a flask."""


class Beam(Cue, frozen=True):
    """A line of light from a caster or a portal."""

    start: Point
    end: Point
    colour: Colour


class Sigil(Cue, frozen=True):
    """The sign of a Ritual, on the ground."""

    circle: Circle


class Aim(Cue, frozen=True):
    """Cross-hairs on the point aimed at, and an arrow to where a miss came down."""

    at: Point
    strays_to: Point | None = None


class Snap(Cue, frozen=True):
    """A trap closing."""

    area: Area


class Ripple(Cue, frozen=True):
    """Rings that spread until they fill a circle."""

    circle: Circle
    colour: Colour
    rings: int = 1


class Sparks(Cue, frozen=True):
    """Specks that fly from a base."""

    base: Circle
    colour: Colour


class Tracks(Cue, frozen=True):
    """Footprints along a path that takes `walk` seconds."""

    path: Path
    walk: float


class HerdDie(Cue, frozen=True):
    """H11: a herd's die, its arrow and its caption."""

    face: int
    at: Point
    top: float
    """The heading of the top of its numeral."""
    course: tuple[Point, Point] | None
    caption: str
    detail: str


class Intent(Cue, frozen=True):
    """F3: the step that a Foe took, and a line to whom it concerns."""

    model: ModelId
    target: ModelId
    caption: str
    detail: str


class TurnedCard(Cue, frozen=True):
    """F6: an Adversary's Action card."""

    model: ModelId
    card: Card
    gambit: str
