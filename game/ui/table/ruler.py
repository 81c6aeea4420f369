"""The ruler (T2: players may measure at any time)."""

from collections.abc import Hashable, Sequence
from itertools import pairwise
from math import dist

from game.geometry import Base, Circle, between, nearest_points
from game.model.scene_questions import SightRuling
from game.model.table_state import Table
from game.records.units import length_number
from game.render import theme
from game.rules.queries.line_of_sight import cover, view
from game.rules.verdicts import sees_by
from game.ui import formatting
from game.ui.table.camera_input import TablePointer
from game.ui.table.overlay_painter import OverlayPainter


class Ruler:
    """Measures between two clicked points. A base is measured from its rim."""

    def __init__(self) -> None:
        self.ends: list[TablePointer] = []

    @property
    def hint(self) -> str:
        if len(self.ends) == 1:
            return "Click to pin the far end. Q puts the ruler away."
        return "Ruler: click a base or a point to measure from. Q puts it away."

    def click(self, pointer: TablePointer) -> None:
        self.ends = [*self.ends, pointer] if len(self.ends) == 1 else [pointer]

    def draw(self, painter: OverlayPainter, table: Table, pointer: TablePointer | None) -> None:
        ends = [*self.ends, pointer] if pointer and len(self.ends) == 1 else self.ends
        draw_measurement(painter, table, ends, "ruler")


def draw_measurement(
    painter: OverlayPainter,
    table: Table,
    ends: Sequence[TablePointer],
    key: Hashable,
    ruling: SightRuling = SightRuling.ANY_LINE,
) -> None:
    """Draws the legs from each end to the next, and their total. An end follows its Model."""
    legs = [nearest_points(_outline(table, a), _outline(table, b)) for a, b in pairwise(ends)]
    if not legs:
        return
    for leg in legs:
        painter.path(leg, theme.INK, 2)
        for end in leg:
            painter.dot(end, theme.INK)
    lengths = [dist(*leg) for leg in legs]
    total = formatting.distance_text(sum(lengths), round(sum(lengths)))
    parts = " + ".join(length_number(each, 2) for each in lengths)
    detail = parts if len(legs) > 1 else _sight(table, ends[0], ends[1], ruling)
    painter.label(total, Circle(between(*legs[-1], 0.5), 0), theme.INK, detail, key=key)


def _outline(table: Table, end: TablePointer) -> Base:
    if end.model:
        return table.models[end.model.id].outline
    return end.token.base if end.token else Circle(end.at, 0)


def _sight(table: Table, start: TablePointer, end: TablePointer, ruling: SightRuling) -> str:
    if not start.model or not end.model or start.model.id == end.model.id:
        return ""
    viewer, target = table.models[start.model.id], table.models[end.model.id]
    seen = view(table, viewer, target)
    if not seen.visible:
        return f"Out of sight behind {seen.blockers[0].name}"
    if ruling is not SightRuling.ANY_LINE and not sees_by(table, viewer, target, ruling):
        return "Out of sight, by this ruling"
    pieces = cover(table, viewer, target)
    return f"In sight, with Cover from {pieces[0].name}" if pieces else "In clear sight"
