"""The ruler (T2: players may measure at any time)."""

from collections.abc import Hashable, Sequence
from itertools import pairwise
from math import dist

from game.geometry import Circle, Point, ahead, bearing, between, gap
from game.model.table import Table
from game.render import theme
from game.rules.sight import cover, view
from game.ui import phrases
from game.ui.pen import Pen
from game.ui.viewer import Pointer


class Ruler:
    """A click holds one end, and a second pins the other. A base is measured from its rim."""

    def __init__(self) -> None:
        self.ends: list[Pointer] = []

    @property
    def hint(self) -> str:
        if len(self.ends) == 1:
            return "Click to pin the far end. Q puts the ruler away."
        return "Ruler: click a base or a point to measure from. Q puts it away."

    def click(self, pointer: Pointer) -> None:
        self.ends = [*self.ends, pointer] if len(self.ends) == 1 else [pointer]

    def draw(self, pen: Pen, table: Table, pointer: Pointer | None) -> None:
        ends = [*self.ends, pointer] if pointer and len(self.ends) == 1 else self.ends
        draw_measurement(pen, table, ends, "ruler")


def draw_measurement(pen: Pen, table: Table, ends: Sequence[Pointer], key: Hashable) -> None:
    """The legs from each end to the next, and their total. An end on a Model follows it."""
    legs = [_leg(_circle(table, a), _circle(table, b)) for a, b in pairwise(ends)]
    if not legs:
        return
    for leg in legs:
        pen.path(leg, theme.INK, 2)
        for end in leg:
            pen.dot(end, theme.INK)
    lengths = [dist(*leg) for leg in legs]
    total = phrases.measured(sum(lengths), round(sum(lengths)))
    parts = " + ".join(f"{each:.2f}" for each in lengths)
    detail = parts if len(legs) > 1 else _sight(table, *ends)
    pen.label(total, Circle(between(*legs[-1], 0.5), 0), theme.INK, detail, key=key)


def _leg(a: Circle, b: Circle) -> tuple[Point, Point]:
    heading = bearing(a.centre, b.centre)
    start = ahead(a.centre, heading, min(a.radius, dist(a.centre, b.centre)))
    return start, ahead(start, heading, gap(a, b))


def _circle(table: Table, end: Pointer) -> Circle:
    if end.model:
        return table.models[end.model.id].base
    return end.token.base if end.token else Circle(end.at, 0)


def _sight(table: Table, start: Pointer, end: Pointer) -> str:
    if not start.model or not end.model or start.model.id == end.model.id:
        return ""
    viewer, target = table.models[start.model.id], table.models[end.model.id]
    seen = view(table, viewer, target)
    if not seen.visible:
        return f"Out of sight behind {seen.blockers[0].name}"
    pieces = cover(table, viewer, target)
    return f"In sight, with Cover from {pieces[0].name}" if pieces else "In clear sight"
