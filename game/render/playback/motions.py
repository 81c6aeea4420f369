"""The cues that change how a figure stands. Reduced motion leaves them all out."""

import math
import zlib

from msgspec import Struct
from msgspec.structs import replace

from game.geometry import Path, Point, ahead, bearing, length, split
from game.model.models import Model
from game.model.table import Table
from game.model.terms import ModelId
from game.render.playback.cues import Cue
from game.render.playback.easing import arching, slowing, smooth


class Pose(Struct, frozen=True):
    """How a figure looks at this instant."""

    model: Model
    at: Point
    heading: float
    lift: float = 0
    """From 0 on the table to 1 at the top of a throw."""
    flash: float = 0
    opacity: float = 1


def at_rest(table: Table, model: Model) -> Pose:
    """A Model that has not yet stirred: an animal grazes any way, and the rest look inward."""
    if model.is_animal:
        return Pose(model, model.at, math.radians(zlib.crc32(model.id.encode()) % 360))
    return Pose(model, model.at, bearing(model.at, table.middle))


class Motion(Cue, frozen=True):
    model: ModelId

    def bend(self, pose: Pose, share: float) -> Pose:
        """The pose, so far through the motion."""
        raise NotImplementedError


class Slide(Motion, frozen=True):
    path: Path
    forward: bool
    """It faces the way it goes, as one who is pushed does not."""

    def bend(self, pose: Pose, share: float) -> Pose:
        return replace(pose, at=self._rest(share)[0])

    def heading(self, share: float) -> float:
        rest = self._rest(share)
        return bearing(*(rest[:2] if len(rest) > 1 else self.path[-2:]))

    def _rest(self, share: float) -> Path:
        return split(self.path, smooth(share) * length(self.path))[1]


class Toss(Slide, frozen=True):
    spins: bool

    def bend(self, pose: Pose, share: float) -> Pose:
        spun = pose.heading + self.spins * math.tau * smooth(share)
        return replace(super().bend(pose, share), lift=arching(share), heading=spun)


class Blink(Motion, frozen=True):
    """Vanishes, and appears somewhere else."""

    to: Point

    def bend(self, pose: Pose, share: float) -> Pose:
        return replace(pose, at=self.to if share > 0.5 else pose.at, opacity=1 - arching(share))


class Lunge(Motion, frozen=True):
    """Draws back, is at full stretch half way through, and returns."""

    heading: float
    inches: float

    def bend(self, pose: Pose, share: float) -> Pose:
        drawn_back, thrust = smooth(share / 0.3), smooth((share - 0.3) / 0.2)
        reach = 1.35 * thrust - 0.35 * drawn_back - smooth((share - 0.5) / 0.5)
        return replace(pose, at=ahead(pose.at, self.heading, self.inches * reach))


class Flinch(Motion, frozen=True):
    """Flashes, and reels along the heading of the blow if there was one."""

    heading: float | None

    def bend(self, pose: Pose, share: float) -> Pose:
        reel = 0 if self.heading is None else 0.16 * arching(slowing(share))
        return replace(pose, at=ahead(pose.at, self.heading or 0, reel), flash=1 - smooth(share))


class Arrive(Motion, frozen=True):
    """Is set down on the table."""

    def bend(self, pose: Pose, share: float) -> Pose:
        return replace(pose, lift=0.7 * (1 - slowing(share)), opacity=slowing(share))


class Fade(Motion, frozen=True):
    """Lingers after it has left the table, going on so many inches the way that it faces."""

    inches: float = 0

    def bend(self, pose: Pose, share: float) -> Pose:
        at = ahead(pose.at, pose.heading, self.inches * share)
        return replace(pose, at=at, opacity=1 - smooth(share))
