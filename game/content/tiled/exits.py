"""T9: the stretches of the table's edge that a map marks as Exits."""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from game.content.gaps import SLIP
from game.content.outlines import figure_of
from game.content.tiled.pieces import Feature
from game.content.warning_log import WarningLog
from game.geometry import Line

Span = tuple[float, float]


def exits_marked(
    marks: list[Feature], width: float, height: float, warnings: WarningLog
) -> tuple[Line, ...]:
    """North, east, south and then west. Marks that overlap make one Exit."""
    # For each edge: the axis it runs along, its place on the other, and its length.
    edges = (0, 0.0, width), (1, width, height), (0, height, width), (1, 0.0, height)
    spans: list[list[Span]] = [[] for _ in edges]
    for mark in marks:
        figure = figure_of(mark.shape)
        touched = [_touched(figure, *edge) for edge in edges]
        if not any(touched):
            warnings.add(mark.label, "an Exit must run along or across the table's edge.")
        for found, more in zip(spans, touched, strict=True):
            found += more
    return tuple(
        Line(tuple((end, level) if axis == 0 else (level, end) for end in span))
        for (axis, level, _), found in zip(edges, spans, strict=True)
        for span in _joined(found)
    )


def _touched(figure: BaseGeometry, axis: int, level: float, side: float) -> list[Span]:
    """Where a figure meets an edge; failing that, where it misses by a slip of the mouse."""
    ends = [(0, level), (side, level)] if axis == 0 else [(level, 0), (level, side)]
    edge = shapely.LineString(ends)
    for reach in (edge, edge.buffer(SLIP, cap_style="flat")):
        parts = shapely.get_parts(figure.intersection(reach))
        spans = [(part.bounds[axis], part.bounds[axis + 2]) for part in parts if not part.is_empty]
        if stretches := [(start, end) for start, end in _joined(spans) if end - start > 2 * SLIP]:
            return stretches
    return []


def _joined(spans: list[Span]) -> Iterator[Span]:
    run: Span | None = None
    for start, end in sorted(spans):
        if run and start <= run[1] + SLIP:
            run = run[0], max(run[1], end)
            continue
        if run:
            yield run
        run = start, end
    if run:
        yield run
