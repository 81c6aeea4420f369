"""The ring round what the coach means, and the arrow that nods at it from outside."""

from collections.abc import Sequence
from math import cos, tau
from typing import NamedTuple

from pygame import Rect, Vector2

from game.geometry import Piece, Polygon
from game.render import strokes, theme
from game.render.plates import overlap
from game.ui.pen import Pen
from game.ui.play.layers import Layer
from game.ui.sheet import Sheet

_CLEAR, _LENGTH, _NOD, _WIDTH = 7, 44, 7, 7
_NODS_A_SECOND = 1.1
_SIDES = tuple(Vector2(0, 1).rotate(turn) for turn in (0, 45, -45, 180, 135, -135, 90, -90))


class Mark(NamedTuple):
    """In pixels."""

    rect: Rect
    is_round: bool
    side: Vector2
    """The way from it to its arrow. With no length, it has none."""

    def arrow(self, scale: float, nod: float = 0) -> tuple[Vector2, Vector2]:
        """The tail and the tip."""
        half = self.rect.width if self.is_round or self.side.x else self.rect.height
        tip = self.rect.center + self.side * (half / 2 + (_CLEAR + 4 + nod * _NOD) * scale)
        return tip + self.side * _LENGTH * scale, tip

    def room(self, scale: float) -> Rect:
        """All that its arrow may cover."""
        tail, tip = self.arrow(scale, 1)[0], self.arrow(scale)[1]
        return Rect(tail, (0, 0)).union(Rect(tip, (0, 0))).inflate(18 * scale, 18 * scale)


def on_table(rect: Rect, view: Rect, others: Sequence[Rect], scale: float) -> Mark:
    """Its arrow comes from a side that is in view, and has the least to hide."""

    def hides(mark: Mark) -> tuple[bool, int]:
        return not view.contains(mark.room(scale)), overlap(mark.room(scale), others)

    return min((Mark(rect, True, side) for side in _SIDES), key=hides)


def on_panel(rect: Rect, view: Rect) -> Mark:
    """Its arrow lies on the table. Where it would hide words instead, the ring itself throbs."""
    if rect.bottom <= view.top and rect.centerx < view.right:
        return Mark(rect, False, Vector2(0, 1))
    beside = rect.left - view.right < rect.width / 2 and view.top < rect.centery < view.bottom
    return Mark(rect, False, Vector2(-1, 0) if beside else Vector2())


class Pointing(Layer):
    """It is drawn last, since it may point at a panel. As a layer it keeps the labels off."""

    def __init__(self) -> None:
        self.mark: Mark | None = None
        self.piece: Piece | None = None
        self._outlined: list[Rect] = []
        self._seconds = 0.0

    def update(self, seconds: float) -> None:
        self._seconds += seconds

    def draw_under(self, pen: Pen) -> None:
        self._outlined = []
        if self.piece:
            pen.outline(self.piece.shape, theme.WHITE)
        if self.piece and isinstance(self.piece.shape, Polygon):
            first, *rest = (
                Rect(pen.camera.to_screen(at), (1, 1)) for at in self.piece.shape.points
            )
            self._outlined = [first.unionall(rest)]

    def draw_panels(self, sheet: Sheet, view: Rect) -> list[Rect]:
        if not self.mark:
            return []
        ring = self.mark.rect.inflate(sheet.px(2 * _CLEAR), sheet.px(2 * _CLEAR))
        return [*map(sheet.points, (ring, self.mark.room(sheet.scale), *self._outlined))]

    def draw(self, sheet: Sheet, still: bool) -> None:
        if self.mark:
            _draw_mark(sheet, self.mark, 0 if still else self._seconds)


def _draw_mark(sheet: Sheet, mark: Mark, seconds: float) -> None:
    surface, scale = sheet.surface, sheet.scale
    nod = (1 - cos(seconds * _NODS_A_SECOND * tau)) / 2
    if mark.is_round:
        radius = mark.rect.width / 2 + _CLEAR * scale
        strokes.ring(surface, mark.rect.center, radius, theme.WHITE, 3 * scale, edged=True)
    else:
        width = sheet.px(3 if mark.side else 6 - 3 * nod)
        frame = mark.rect.inflate(2 * (width + sheet.px(1)), 2 * (width + sheet.px(1)))
        strokes.frame(surface, frame, theme.WHITE, width, sheet.px(7) + width)
    if mark.side:
        tail, tip = mark.arrow(scale, nod)
        ends = (tail.x, tail.y), (tip.x, tip.y)
        strokes.arrow(surface, *ends, theme.WHITE, _WIDTH * scale, edged=True)
