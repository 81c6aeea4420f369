"""The usual templates (E10) by their measurements. A scene stores only a template's outline."""

from enum import Enum
from math import degrees, dist, radians, tau

from msgspec import Struct

from game.geometry import (
    Circle,
    Point,
    Polygon,
    Shape,
    ahead,
    bearing,
    between,
    cone_template,
    line_template,
)

_SAME_POINT = 1e-4


class TemplateKind(Enum):
    """The form of a template."""

    CIRCLE = "Circle"
    CONE = "Cone"
    LINE = "Line"
    OUTLINE = "Outline"


class Template(Struct, frozen=True):
    """A circle, cone or line."""

    kind: TemplateKind
    at: Point
    """A circle's centre, or where a cone or a line starts."""
    length: float
    """A circle's is its diameter."""
    width: float = 0
    """Degrees for a cone, and inches for a line."""
    facing: float = 0
    """Degrees clockwise from east."""

    @property
    def tip(self) -> Point:
        return ahead(self.at, radians(self.facing), self.length)

    @property
    def shape(self) -> Circle | Polygon:
        if self.kind is TemplateKind.CONE:
            return cone_template(self.at, self.tip, radians(self.width))
        if self.kind is TemplateKind.LINE:
            return line_template(self.at, self.tip, self.width)
        return Circle(self.at, self.length / 2)


def template_of(shape: Shape) -> Template | None:
    """The circle, cone or line that has this outline, if one has."""
    if isinstance(shape, Circle):
        return Template(TemplateKind.CIRCLE, shape.centre, 2 * shape.radius)
    if not isinstance(shape, Polygon) or shape.holes or len(shape.points) < 4:
        return None
    first, second, third, *_, last = points = shape.points
    start, end = between(first, last, 0.5), between(second, third, 0.5)
    facing = degrees(bearing(start, end)) % 360
    line = Template(TemplateKind.LINE, start, dist(start, end), dist(first, last), facing)
    if len(points) == 4 and _same(points, line_template(start, end, line.width).points):
        return line
    spread, length = (bearing(first, last) - bearing(first, second)) % tau, dist(first, second)
    sides, side = len(points) - 2, bearing(first, second)
    arc = tuple(ahead(first, side + spread * n / sides, length) for n in range(sides + 1))
    cone = Template(
        TemplateKind.CONE, first, length, degrees(spread), degrees(side + spread / 2) % 360
    )
    # The tip of a coarser polygon falls short of a cone's.
    is_smooth = len(cone_template(first, cone.tip, spread).points) <= len(points) + 1
    return cone if is_smooth and _same(points[1:], arc) else None


def _same(points: tuple[Point, ...], others: tuple[Point, ...]) -> bool:
    return max(map(dist, points, others)) < _SAME_POINT
