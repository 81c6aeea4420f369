"""A Range & Sight scene, the questions asked of it (sight, range, routes, odds) and the answers."""

from enum import StrEnum

from msgspec import Struct

from game.geometry import Climb, Kind, Path, Piece, Point, Shape
from game.geometry.sight.side_view import SideView
from game.model.checks import Check
from game.model.maps import MapArt
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import ModelId


class SightRuling(StrEnum):
    """What must be clear for one Model to see another."""

    ANY_LINE = "any-line"
    CENTRES = "centre-to-centre"
    WHOLE_BASE = "whole-base"


class SightQuestion(Struct, frozen=True):
    """A question about range and sight between two Models."""

    viewer: ModelId
    target: ModelId
    range: float | None = None
    ruling: SightRuling = SightRuling.ANY_LINE


class RouteQuestion(Struct, frozen=True):
    """A question about a Model's cheapest route to a point."""

    model: ModelId
    to: Point


class AttackQuestion(Struct, frozen=True):
    """A question about the odds of an Attack."""

    attacker: ModelId
    target: ModelId
    weapon: str | None = None


class TerrainQuestion(Struct, frozen=True):
    """A question about the terrain at a point."""

    at: Point


class TemplateQuestion(Struct, frozen=True):
    """A question about who is under a template (E10)."""

    shape: Shape


SceneQuestion = SightQuestion | RouteQuestion | AttackQuestion | TerrainQuestion | TemplateQuestion


class Scene(Struct, frozen=True):
    """A position on a table, and the questions asked of it."""

    table: Table
    questions: tuple[SceneQuestion, ...] = ()
    art: MapArt = MapArt()
    warnings: tuple[str, ...] = ()


class RangeLimits(Struct, frozen=True):
    """The least and greatest range that a distance is compared with."""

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
    rise: float = 0
    """How much higher the viewer would stand (E2). Less than 0 if lower."""
    to_edge: bool = False
    """Whether it leads toward the edge of the solid that the viewer is on and is blocked by."""


class Odds(Struct, frozen=True):
    """The chances of a legal Attack, before it is rolled."""

    weapon: str
    check: Check
    ticks: int
    hit: float
    mean_wounds: float


class Verdict(Struct, frozen=True, kw_only=True):
    """The result of measuring range and sight between two Models."""

    viewer: Model
    target: Model
    distance: float
    contact: bool

    reach: RangeLimits | None = None
    """None if no range was given and the viewer has nothing Readied."""
    in_range: bool | None = None
    close_range: bool = False
    """Whether the distance is very near a limit."""
    closer: float = 0
    """How much closer would be in range, rounded up; less than 0 if it is too close."""

    ruling: SightRuling = SightRuling.ANY_LINE
    line: tuple[Point, Point] | None
    """A clear line from the viewer's base to the target's, if there is one."""
    blockers: tuple[Piece | Model, ...] = ()
    passes: tuple[Piece | Model, ...] = ()
    """The blockers that the clear line goes close by."""
    through: tuple[Model, ...] = ()
    """The Models whose bases the clear line crosses, and who do not block it."""
    cover: tuple[Piece, ...] = ()
    centres_see: bool
    """What a game that looks only from centre to centre would say."""
    sees_whole: bool
    """What a game that needs the whole of the target's base in view would say."""
    close_sight: bool = False
    """Whether the answer could differ if the two bases each moved very slightly."""
    sidestep: Sidestep | None = None
    side_view: SideView | None = None
    """E5: the deciding line from the side, on a table that is not flat."""
    in_side_view: tuple[Model, ...] = ()
    """The Models that the `screen` of the side view's sections counts among."""

    attack: Odds | str
    """The viewer's best Attack on the target, or why there is none."""
    flaws: tuple[str, ...] = ()
    """Why either of the two could not stand there in play."""

    @property
    def visible(self) -> bool:
        return self.visible_by(self.ruling)

    def visible_by(self, ruling: SightRuling) -> bool:
        if ruling is SightRuling.ANY_LINE:
            return self.line is not None
        return self.centres_see if ruling is SightRuling.CENTRES else self.sees_whole

    @property
    def has_profiles(self) -> bool:
        """Whether neither of the two is a plain token, so that an Attack has a meaning."""
        return not (self.viewer.is_plain_token or self.target.is_plain_token)


class AttackFinding(Struct, frozen=True):
    """The answer to an `AttackQuestion`."""

    verdict: Verdict
    """Against the range of the weapon that was asked about. Its `attack` is with that weapon."""


class RouteFinding(Struct, frozen=True):
    """The answer to a `RouteQuestion`."""

    model: Model
    to: Point
    cost: float | None = None
    path: Path | None = None
    """None, like the cost, if there is no route."""
    refusal: str | None = None
    """Why no route was looked for (E9)."""
    climbs: tuple[Climb, ...] = ()


class TerrainFinding(Struct, frozen=True):
    """The answer to a `TerrainQuestion`."""

    at: Point
    kinds: tuple[Kind, ...]
    pieces: tuple[Piece, ...]


class TemplateFinding(Struct, frozen=True):
    """The answer to a `TemplateQuestion`. The Models are in the order of their ids."""

    shape: Shape
    wholly: tuple[Model, ...]
    partly: tuple[Model, ...]


Finding = Verdict | AttackFinding | RouteFinding | TerrainFinding | TemplateFinding
"""What there is to say and to draw for one of a scene's questions."""
