"""The ruler (T2: players may measure at any time)."""

from math import dist

from game.geometry import Circle, ahead, bearing, between, gap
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
        if len(ends) < 2:
            return
        a, b = (_circle(table, end) for end in ends)
        heading = bearing(a.centre, b.centre)
        start = ahead(a.centre, heading, min(a.radius, dist(a.centre, b.centre)))
        end = ahead(start, heading, gap(a, b))
        pen.path((start, end), theme.INK, 2)
        pen.dot(start, theme.INK)
        pen.dot(end, theme.INK)
        middle, words = (
            Circle(between(start, end, 0.5), 0),
            phrases.inches(gap(a, b), round(gap(a, b))),
        )
        pen.label(words, middle, theme.INK, _sight(table, *ends), key="ruler")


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
