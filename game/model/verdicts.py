"""All that there is to say about range and sight between two Models."""

from msgspec import Struct

from game.geometry import Kind, Path, Piece, Point
from game.model.checks import Check
from game.model.models import Model


class Reach(Struct, frozen=True):
    """The range that a distance is held against."""

    most: float
    least: float = 0
    weapon: str | None = None
    """The name of the weapon whose range it is, unless the range was given outright."""


class Sidestep(Struct, frozen=True):
    """A short straight step after which the viewer would see. It works exactly as stated."""

    east: float
    south: float
    """Inches, less than 0 for west and north. North is the top of the table."""
    to: Point


class Odds(Struct, frozen=True):
    """A legal Attack, before it is rolled."""

    weapon: str
    check: Check
    ticks: int
    hit: float
    mean_wounds: float


class Verdict(Struct, frozen=True, kw_only=True):
    viewer: Model
    target: Model
    distance: float
    contact: bool

    reach: Reach | None = None
    """None if no range was given and the viewer has nothing Readied."""
    in_range: bool | None = None
    close_range: bool = False
    """The distance is within a whisker of a limit."""
    closer: float = 0
    """How much closer would be in range, rounded up; less than 0 if it is too close."""

    line: tuple[Point, Point] | None
    """A clear line from the viewer's base to the target's, if there is one."""
    blockers: tuple[Piece | Model, ...] = ()
    passes: tuple[Piece | Model, ...] = ()
    """The blockers that the clear line goes close by."""
    through: tuple[Model, ...] = ()
    """Those whose bases the clear line crosses, and who do not block it."""
    cover: tuple[Piece, ...] = ()
    centres_see: bool
    """What a game that looks only from centre to centre would say."""
    sees_whole: bool
    """What a game that needs the whole of the target's base in view would say."""
    close_sight: bool = False
    """The answer could differ if the two bases were each a whisker to one side."""
    sidestep: Sidestep | None = None

    attack: Odds | str
    """The viewer's best Attack on the target, or why there is none."""
    flaws: tuple[str, ...] = ()
    """Why either of the two could not stand there in play."""

    @property
    def visible(self) -> bool:
        return self.line is not None


class AttackFinding(Struct, frozen=True):
    verdict: Verdict
    """Against the range of the weapon that was asked about. Its `attack` is with that weapon."""


class RouteFinding(Struct, frozen=True):
    model: Model
    to: Point
    cost: float | None = None
    path: Path | None = None
    """None, like the cost, if there is no route."""


class GroundFinding(Struct, frozen=True):
    at: Point
    kinds: tuple[Kind, ...]
    pieces: tuple[Piece, ...]


Finding = Verdict | AttackFinding | RouteFinding | GroundFinding
"""What there is to say and to draw for one of a scene's questions."""
