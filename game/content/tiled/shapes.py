"""Builds shapes from Tiled objects, and merges the shapes of adjacent tiles."""

from collections.abc import Iterator, Sequence
from math import acos, ceil, cos, hypot, isclose, pi, sin
from pathlib import Path

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.content.io.size_limits import MAX_PIECES, MAX_TILES, MAX_VERTICES, check_count, vertices
from game.content.io.warning_log import WarningLog
from game.content.tiled.coordinates import DECIMAL_PLACES, AffineTransform
from game.content.tiled.nodes import TiledNode
from game.content.validate.terrain_shapes import from_shapely, line_through, outline_of
from game.geometry import Circle, Line, Point, Polygon, Shape
from game.geometry.regions import to_shapely

_CURVE_TOLERANCE = 0.002
"""How far, in inches, the straight sides that stand for a curve may fall inside it."""
_MOST_SIDES_A_QUARTER = 256


def shapes_of_object(
    node: TiledNode, transform: AffineTransform, label: str, warnings: WarningLog
) -> tuple[Shape, ...]:
    """An object's shapes in inches, or none, with a warning, if it has no extent."""
    form = node.first("ellipse", "capsule", "polygon", "polyline", "point", "text")
    tag = form.tag if form else "rectangle"
    width, height = node.size("width", 0), node.size("height", 0)
    if form and tag in ("polygon", "polyline"):
        points = _listed_points(node, form.attributes.get("points", ""))
    elif tag in ("ellipse", "capsule") and width and height:
        if circle := _circle(width, height, transform, stadium=tag == "capsule"):
            return (circle,)
        radii = (width / 2, height / 2) if tag == "ellipse" else (min(width, height) / 2,) * 2
        points = _rounded_box(width, height, radii, transform)
    else:
        points = box(width, height)
    placed = transform.points(points)
    if tag in ("point", "text") or len(set(placed)) < 2:
        what = {"point": "a point", "text": "text"}.get(tag, "a shape with no size")
        warnings.add(label, f"{what} cannot be terrain, so it is left out.")
        return ()
    if tag == "polyline":
        return (line_through(placed, node.file, label),)
    if polygon := _keyhole_polygon(placed):
        return (polygon,)
    outline = outline_of(placed, node.file, label)
    for warning in outline.warnings:
        warnings.add(label, warning.removeprefix(f"{label}: "))
    return outline.shapes


def _keyhole_polygon(points: tuple[Point, ...]) -> Polygon | None:
    """The polygon with holes, if an outline goes out to each from its first point and back."""
    rings: list[tuple[Point, ...]] = []
    start = 0
    while start < len(points):
        try:
            end = points.index(points[start], start + 1)
        except ValueError:
            return None
        if rings and points[start - 1] != points[0]:
            return None
        rings.append(points[start:end])
        start = end + (2 if len(rings) > 1 else 1)
    if len(rings) < 2 or min(map(len, rings)) < 3:
        return None
    polygon = Polygon(rings[0], tuple(rings[1:]))
    return polygon if to_shapely(polygon).is_valid else None


def box(width: float, height: float) -> list[Point]:
    return [(0, 0), (width, 0), (width, height), (0, height)]


def _listed_points(node: TiledNode, text: str) -> list[Point]:
    check_count(text.count(","), MAX_VERTICES, "vertices", node.file, node.place)
    pairs = (pair.partition(",") for pair in text.split())
    number = node.as_number
    return [(number(x, "a point's x"), number(y, "a point's y")) for x, _, y in pairs]


def _circle(
    width: float, height: float, transform: AffineTransform, stadium: bool
) -> Circle | None:
    """The true circle that a rounded shape is on the table, if it is one."""
    (ax, ay), (dx, dy) = transform.across, transform.down
    across, down = width * hypot(ax, ay), height * hypot(dx, dy)
    square = abs(ax * dx + ay * dy) * width * height < 1e-9
    radius = round(across / 2, DECIMAL_PLACES)
    if radius and square and isclose(across, down) and (not stadium or isclose(width, height)):
        return Circle(transform.point(width / 2, height / 2), radius)
    return None


def _rounded_box(
    width: float, height: float, radii: Point, transform: AffineTransform
) -> list[Point]:
    """A box with a quarter of an ellipse for each corner."""
    rx, ry = radii
    reach = max(rx * hypot(*transform.across), ry * hypot(*transform.down), _CURVE_TOLERANCE)
    half_turn = max(1e-6, acos(1 - _CURVE_TOLERANCE / reach))
    sides = min(_MOST_SIDES_A_QUARTER, max(2, ceil(pi / 4 / half_turn)))
    centres = (width - rx, height - ry), (rx, height - ry), (rx, ry), (width - rx, ry)
    return [
        (x + rx * cos(angle), y + ry * sin(angle))
        for quarter, (x, y) in enumerate(centres)
        for angle in ((quarter + step / sides) * pi / 2 for step in range(sides + 1))
    ]


def shifted(shape: Shape, x: float, y: float) -> Shape:
    transform = AffineTransform().translated(x, y)
    if isinstance(shape, Circle):
        return Circle(transform.point(*shape.centre), shape.radius)
    if isinstance(shape, Line):
        return Line(transform.points(shape.points))
    return Polygon(transform.points(shape.points), tuple(map(transform.points, shape.holes)))


_SEAM_PLACES = DECIMAL_PLACES - 3
"""Coarser than a single shape's rounding, so that two tiles agree on the edge they share."""
_MOST_VERTICES = 2 * MAX_TILES


class TileMerger:
    """Merges the shapes of one type of terrain, each repeated in some cells of a grid."""

    def __init__(self, step: Point, source: Path) -> None:
        self._step = step
        self._source = source
        self._cells: dict[Shape, list[tuple[int, int]]] = {}

    def add(self, shape: Shape, cells: Sequence[tuple[int, int]]) -> None:
        """Adds a shape, as it would lie in the cell at the origin, at these columns and rows."""
        self._cells.setdefault(shape, []).extend(cells)

    def merged(self) -> list[Shape]:
        """Returns the union: adjoining areas or lines become one. Circles stay exact."""
        circles: list[Shape] = []
        areas: list[BaseGeometry] = []
        lines: list[BaseGeometry] = []
        total = 0
        for shape, on_every_layer in self._cells.items():
            cells = list(dict.fromkeys(on_every_layer))
            if isinstance(shape, Circle):
                check_count(len(circles) + len(cells), MAX_PIECES, "terrain pieces", self._source)
                circles += (shifted(shape, x * self._step[0], y * self._step[1]) for x, y in cells)
            elif isinstance(shape, Polygon) and self._spans_its_cell(shape):
                areas += self._row_rectangles(shape, cells)
            else:
                total += len(vertices(shape)) * len(cells)
                check_count(total, _MOST_VERTICES, "vertices in its tiles", self._source)
                (lines if isinstance(shape, Line) else areas).extend(self._copies(shape, cells))
        check_count(_fewest_pieces(areas), MAX_PIECES, "terrain pieces", self._source)
        area = shapely.union_all(shapely.make_valid(areas))
        line = shapely.line_merge(shapely.union_all(lines))
        # Simplifying by nothing drops the vertices left along a straight edge.
        return [*from_shapely(area.simplify(0)), *from_shapely(line.simplify(0)), *circles]

    def _spans_its_cell(self, shape: Polygon) -> bool:
        figure = to_shapely(shape)
        left, _, right, _ = figure.bounds
        return right - left > self._step[0] - 10**-_SEAM_PLACES and figure.equals(figure.envelope)

    def _row_rectangles(self, shape: Polygon, cells: list[tuple[int, int]]) -> list[BaseGeometry]:
        """One rectangle for each run along a row, which leaves the union far less to do."""
        left, top, right, bottom = to_shapely(shape).bounds
        first, last, row = np.array(list(_runs(cells))).T
        across, down = self._step
        sides = left + first * across, top + row * down, right + last * across, bottom + row * down
        return list(shapely.box(*np.round(sides, _SEAM_PLACES)))

    def _copies(self, shape: Shape, cells: list[tuple[int, int]]) -> list[BaseGeometry]:
        figure = to_shapely(shape)
        each = shapely.get_num_coordinates(figure)
        offsets = np.repeat(np.array(cells) * self._step, each, axis=0)
        copies = np.full(len(cells), figure)
        return list(shapely.transform(copies, lambda xy: np.round(xy + offsets, _SEAM_PLACES)))


def _fewest_pieces(areas: list[BaseGeometry]) -> int:
    """A floor on what merging will leave, to refuse a chequerboard without merging it first.

    Each pair whose bounds share more than a corner can save one piece at most.
    """
    if len(areas) <= MAX_PIECES:
        return 0
    bounds = shapely.bounds(areas)
    a, b = bounds[shapely.STRtree(areas).query(areas)]
    shared = np.minimum(a[:, 2:], b[:, 2:]) - np.maximum(a[:, :2], b[:, :2])
    pairs = (np.count_nonzero(shared.any(axis=1)) - len(areas)) // 2
    return len(areas) - int(pairs)


def _runs(cells: list[tuple[int, int]]) -> Iterator[tuple[int, int, int]]:
    """The first column, the last column and the row of each unbroken run of cells."""
    filled = set(cells)
    for first, row in cells:
        if (first - 1, row) not in filled:
            last = first
            while (last + 1, row) in filled:
                last += 1
            yield first, last, row
