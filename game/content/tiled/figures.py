"""The shape of a Tiled object: rectangle, ellipse, capsule, polygon or polyline."""

from math import acos, ceil, cos, hypot, isclose, pi, sin

from game.content.limits import MAX_VERTICES, check_count
from game.content.outlines import line_through, outline_of
from game.content.tiled.nodes import Node
from game.content.tiled.placement import PLACES, Placement
from game.content.warning_log import WarningLog
from game.geometry import Circle, Line, Point, Polygon, Shape

_SAG = 0.002
"""How far, in inches, the straight sides that stand for a curve may fall inside it."""
_MOST_SIDES_A_QUARTER = 256


def shapes_of_object(
    node: Node, placement: Placement, label: str, warnings: WarningLog
) -> tuple[Shape, ...]:
    """An object's shapes in inches, or none, with a warning, if it has no extent."""
    form = node.first("ellipse", "capsule", "polygon", "polyline", "point", "text")
    tag = form.tag if form else "rectangle"
    width, height = node.size("width", 0), node.size("height", 0)
    if form and tag in ("polygon", "polyline"):
        points = _listed_points(node, form.attributes.get("points", ""))
    elif tag in ("ellipse", "capsule") and width and height:
        if circle := _circle(width, height, placement, stadium=tag == "capsule"):
            return (circle,)
        radii = (width / 2, height / 2) if tag == "ellipse" else (min(width, height) / 2,) * 2
        points = _rounded_box(width, height, radii, placement)
    else:
        points = box(width, height)
    placed = placement.points(points)
    if tag in ("point", "text") or len(set(placed)) < 2:
        what = {"point": "a point", "text": "text"}.get(tag, "a shape with no size")
        warnings.add(label, f"{what} cannot be terrain, so it is left out.")
        return ()
    if tag == "polyline":
        return (line_through(placed, node.file, label),)
    outline = outline_of(placed, node.file, label)
    for warning in outline.warnings:
        warnings.add(label, warning.removeprefix(f"{label}: "))
    return outline.shapes


def box(width: float, height: float) -> list[Point]:
    return [(0, 0), (width, 0), (width, height), (0, height)]


def _listed_points(node: Node, text: str) -> list[Point]:
    check_count(text.count(","), MAX_VERTICES, "vertices", node.file, node.place)
    pairs = (pair.partition(",") for pair in text.split())
    return [
        (node.as_number(x, "a point's x"), node.as_number(y, "a point's y")) for x, _, y in pairs
    ]


def _circle(width: float, height: float, placement: Placement, stadium: bool) -> Circle | None:
    """The true circle that a rounded shape is on the table, if it is one."""
    (ax, ay), (dx, dy) = placement.across, placement.down
    across, down = width * hypot(ax, ay), height * hypot(dx, dy)
    square = abs(ax * dx + ay * dy) * width * height < 1e-9
    radius = round(across / 2, PLACES)
    if radius and square and isclose(across, down) and (not stadium or isclose(width, height)):
        return Circle(placement.point(width / 2, height / 2), radius)
    return None


def _rounded_box(
    width: float, height: float, radii: tuple[float, float], placement: Placement
) -> list[Point]:
    """A box with a quarter of an ellipse for each corner."""
    rx, ry = radii
    reach = max(rx * hypot(*placement.across), ry * hypot(*placement.down), _SAG)
    sides = min(_MOST_SIDES_A_QUARTER, max(2, ceil(pi / 4 / max(1e-6, acos(1 - _SAG / reach)))))
    centres = (width - rx, height - ry), (rx, height - ry), (rx, ry), (width - rx, ry)
    return [
        (x + rx * cos(angle), y + ry * sin(angle))
        for quarter, (x, y) in enumerate(centres)
        for angle in ((quarter + step / sides) * pi / 2 for step in range(sides + 1))
    ]


def shifted(shape: Shape, x: float, y: float) -> Shape:
    placement = Placement().moved(x, y)
    if isinstance(shape, Circle):
        return Circle(placement.point(*shape.centre), shape.radius)
    if isinstance(shape, Line):
        return Line(placement.points(shape.points))
    return Polygon(placement.points(shape.points), tuple(map(placement.points, shape.holes)))
