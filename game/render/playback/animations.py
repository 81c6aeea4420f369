"""The kinds of animation, as data, and their easing curves.

An animation may outlast its event, so that reading never holds up play. A curve takes a share of
some duration, and holds still outside 0 to 1.
"""

import math
import zlib
from collections.abc import Hashable
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from game.geometry import Circle, Path, Point, ahead, bearing, length, split
from game.model.model_state import Model
from game.model.table_state import Area, Table
from game.model.terms import Card, ModelId
from game.render.playback.roll_summary import RollSummary
from game.render.theme import Colour


def clamped(share: float) -> float:
    return min(max(share, 0.0), 1.0)


def smoothstep(share: float) -> float:
    """Eases from rest at 0 to rest at 1."""
    share = clamped(share)
    return share * share * (3 - 2 * share)


def ease_out(share: float) -> float:
    """Eases from full speed at 0 to rest at 1."""
    return 1 - (1 - clamped(share)) ** 3


def parabola(share: float) -> float:
    """Rises from 0 to 1 and falls again, as a thrown thing does."""
    share = clamped(share)
    return 4 * share * (1 - share)


class Animation(Struct, frozen=True, kw_only=True):
    """Something that is shown for a number of seconds."""

    seconds: float
    delay: float = 0
    """From the start of its event's animation."""
    slot: Hashable = None
    """It takes the place of any earlier animation in the same slot."""


class AnimationTime(Struct, frozen=True):
    """How much of an animation has played and how much is left, in seconds."""

    elapsed: float
    left: float

    @property
    def share(self) -> float:
        return self.elapsed / (self.elapsed + self.left)

    @property
    def opacity(self) -> float:
        """The opacity: it fades in quickly, and out more slowly."""
        return clamped(min(self.elapsed / 0.08, self.left / 0.25))


class FloatingText(Animation, frozen=True):
    """Text that floats up from a Model."""

    model: ModelId
    text: str
    colour: Colour
    loud: bool = False


class BannerPopup(Animation, frozen=True):
    """An announcement across the top of the view."""

    title: str
    detail: str
    colour: Colour


class DicePopup(Animation, frozen=True):
    """A roll beside its roller."""

    roller: Circle
    roll: RollSummary
    purpose: str = ""
    """What it is for, where no blow makes that plain."""
    target: Circle | None = None


class ProjectileKind(Enum):
    """What a projectile looks like."""

    ARROW = auto()
    ROCK = auto()
    BULLET = auto()
    BOLT = auto()
    """Of light, fire or venom."""
    FLASK = auto()
    NET = auto()


class Projectile(Animation, frozen=True):
    """Something that flies from one point to another."""

    kind: ProjectileKind
    start: Point
    end: Point
    colour: Colour
    """Of a bolt, or of what is in a flask."""


class Beam(Animation, frozen=True):
    """A line of light from a caster or a portal."""

    start: Point
    end: Point
    colour: Colour


class RitualCircle(Animation, frozen=True):
    """The sign of a Ritual, on the ground."""

    circle: Circle


class Crosshairs(Animation, frozen=True):
    """Cross-hairs on the point aimed at, and an arrow to where a miss came down."""

    at: Point
    strays_to: Point | None = None


class TrapSnap(Animation, frozen=True):
    """A trap closing."""

    area: Area


class Ripple(Animation, frozen=True):
    """Rings that spread until they fill a circle."""

    circle: Circle
    colour: Colour
    rings: int = 1


class Sparks(Animation, frozen=True):
    """Specks that fly from a base."""

    base: Circle
    colour: Colour
    heading: float | None = None
    """The way that they spray. With none they fly all round."""
    inches: float = 1


class Footprints(Animation, frozen=True):
    """Footprints along a path that takes `walk` seconds."""

    path: Path
    walk: float


class HerdDiePopup(Animation, frozen=True):
    """H11: a herd's die, its arrow and its caption."""

    face: int
    at: Point
    top: float
    """The heading of the top of its numeral."""
    course: tuple[Point, Point] | None
    caption: str
    detail: str


class FoeIntentLine(Animation, frozen=True):
    """F3: the step that a Foe took, and a line to whom it concerns."""

    model: ModelId
    target: ModelId
    caption: str
    detail: str


class ActionCardPopup(Animation, frozen=True):
    """F6: an Adversary's Action card."""

    model: ModelId
    card: Card
    gambit: str


class FigurePose(Struct, frozen=True):
    """How a figure looks at this instant."""

    model: Model
    at: Point
    heading: float
    lift: float = 0
    """From 0 on the table to 1 at the top of a throw."""
    flash: float = 0
    opacity: float = 1
    tilt: float = 0
    """From 0 upright to 1 knocked over."""


def resting_pose(table: Table, model: Model) -> FigurePose:
    """The pose of a Model that has not yet moved: an animal faces any way, the rest inward."""
    if model.is_animal:
        return FigurePose(model, model.at, math.radians(zlib.crc32(model.id.encode()) % 360))
    return FigurePose(model, model.at, bearing(model.at, table.middle))


class ModelMotion(Animation, frozen=True):
    """An animation that changes a Model's pose. Reduced motion leaves them all out."""

    model: ModelId

    def pose_at(self, pose: FigurePose, share: float) -> FigurePose:
        """Returns the pose at that share of the motion."""
        raise NotImplementedError


class Slide(ModelMotion, frozen=True):
    """A move along a path."""

    path: Path
    forward: bool
    """It faces the way it goes, as one who is pushed does not."""

    def pose_at(self, pose: FigurePose, share: float) -> FigurePose:
        return replace(pose, at=self._remaining_path(share)[0])

    def heading(self, share: float) -> float:
        rest = self._remaining_path(share)
        return bearing(*(rest[:2] if len(rest) > 1 else self.path[-2:]))

    def _remaining_path(self, share: float) -> Path:
        return split(self.path, smoothstep(share) * length(self.path))[1]


class Toss(Slide, frozen=True):
    """A move through the air."""

    spins: bool

    def pose_at(self, pose: FigurePose, share: float) -> FigurePose:
        spun = pose.heading + self.spins * math.tau * smoothstep(share)
        return replace(super().pose_at(pose, share), lift=parabola(share), heading=spun)


class Teleport(ModelMotion, frozen=True):
    """A Model vanishing, and appearing somewhere else."""

    to: Point

    def pose_at(self, pose: FigurePose, share: float) -> FigurePose:
        return replace(pose, at=self.to if share > 0.5 else pose.at, opacity=1 - parabola(share))


class Lunge(ModelMotion, frozen=True):
    """A thrust: the Model draws back, is at full stretch half way through, and returns."""

    heading: float
    inches: float

    def pose_at(self, pose: FigurePose, share: float) -> FigurePose:
        drawn_back, thrust = smoothstep(share / 0.3), smoothstep((share - 0.3) / 0.2)
        reach = 1.35 * thrust - 0.35 * drawn_back - smoothstep((share - 0.5) / 0.5)
        return replace(pose, at=ahead(pose.at, self.heading, self.inches * reach))


class Flinch(ModelMotion, frozen=True):
    """A flash, and a recoil along the heading of the blow if there was one."""

    heading: float | None
    inches: float = 0.16

    def pose_at(self, pose: FigurePose, share: float) -> FigurePose:
        reel = 0 if self.heading is None else self.inches * parabola(ease_out(share))
        at = ahead(pose.at, self.heading or 0, reel)
        return replace(pose, at=at, flash=1 - smoothstep(share))


class DropIn(ModelMotion, frozen=True):
    """A Model being set down on the table."""

    def pose_at(self, pose: FigurePose, share: float) -> FigurePose:
        return replace(pose, lift=0.7 * (1 - ease_out(share)), opacity=ease_out(share))


class FadeOut(ModelMotion, frozen=True):
    """A Model fading after it has left the table, going on so many inches the way it faces."""

    inches: float = 0

    def pose_at(self, pose: FigurePose, share: float) -> FigurePose:
        at = ahead(pose.at, pose.heading, self.inches * share)
        return replace(pose, at=at, opacity=1 - smoothstep(share))


class Topple(FadeOut, frozen=True):
    """A dead Model falling over, and fading into what it leaves on the table."""

    def pose_at(self, pose: FigurePose, share: float) -> FigurePose:
        fall = clamped(share / 0.4) ** 2
        return replace(pose, tilt=fall, opacity=1 - smoothstep(share) ** 2)
