"""The ring and the bobbing arrow that highlight what a lesson refers to."""

from collections.abc import Sequence
from math import cos, tau
from typing import NamedTuple

from pygame import Rect, Vector2

from game.geometry import Piece, Polygon
from game.render import strokes, theme
from game.render.label_layout import overlap_area
from game.ui.play.screen_layers import ScreenLayer
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.widgets.context import UiContext

_CLEAR, _LENGTH, _BOB, _WIDTH = 7, 44, 7, 7
_BOBS_A_SECOND = 1.1
_SIDES = tuple(Vector2(0, 1).rotate(turn) for turn in (0, 45, -45, 180, 135, -135, 90, -90))


class TutorialHighlight(NamedTuple):
    """A highlighted rectangle in pixels, and the side that its arrow comes from."""

    rect: Rect
    is_round: bool
    side: Vector2
    """The direction from the rectangle to the arrow; zero for no arrow."""

    def arrow(self, scale: float, bob: float = 0) -> tuple[Vector2, Vector2]:
        """Returns the arrow's tail and tip."""
        half = self.rect.width if self.is_round or self.side.x else self.rect.height
        tip = self.rect.center + self.side * (half / 2 + (_CLEAR + 4 + bob * _BOB) * scale)
        return tip + self.side * _LENGTH * scale, tip

    def arrow_bounds(self, scale: float) -> Rect:
        """Returns all that the arrow may cover."""
        tail, tip = self.arrow(scale, 1)[0], self.arrow(scale)[1]
        return Rect(tail, (0, 0)).union(Rect(tip, (0, 0))).inflate(18 * scale, 18 * scale)


def highlight_on_table(
    rect: Rect, view: Rect, others: Sequence[Rect], scale: float
) -> TutorialHighlight:
    """Returns a highlight whose arrow comes from a side that is in view, and hides least."""

    def hides(highlight: TutorialHighlight) -> tuple[bool, int]:
        bounds = highlight.arrow_bounds(scale)
        return not view.contains(bounds), overlap_area(bounds, others)

    return min((TutorialHighlight(rect, True, side) for side in _SIDES), key=hides)


def highlight_on_panel(rect: Rect, view: Rect) -> TutorialHighlight:
    """A highlight whose arrow lies on the table. If it would hide words, the ring pulses."""
    if rect.bottom <= view.top and rect.centerx < view.right:
        return TutorialHighlight(rect, False, Vector2(0, 1))
    beside = rect.left - view.right < rect.width / 2 and view.top < rect.centery < view.bottom
    return TutorialHighlight(rect, False, Vector2(-1, 0) if beside else Vector2())


class HighlightLayer(ScreenLayer):
    """Draws the highlight last, since it may be on a panel, and keeps labels off it."""

    def __init__(self) -> None:
        self.highlight: TutorialHighlight | None = None
        self.piece: Piece | None = None
        self._outlined: list[Rect] = []
        self._seconds = 0.0

    def update(self, seconds: float) -> None:
        self._seconds += seconds

    def draw_under(self, painter: OverlayPainter) -> None:
        self._outlined = []
        if self.piece:
            painter.outline(self.piece.shape, theme.WHITE)
        if self.piece and isinstance(shape := self.piece.shape, Polygon):
            first, *rest = (Rect(at, (1, 1)) for at in map(painter.camera.to_screen, shape.points))
            self._outlined = [first.unionall(rest)]

    def draw_panels(self, ui: UiContext, view: Rect) -> list[Rect]:
        if not self.highlight:
            return []
        ring = self.highlight.rect.inflate(ui.px(2 * _CLEAR), ui.px(2 * _CLEAR))
        return [*map(ui.points, (ring, self.highlight.arrow_bounds(ui.scale), *self._outlined))]

    def draw(self, ui: UiContext, still: bool) -> None:
        if self.highlight:
            _draw_highlight(ui, self.highlight, 0 if still else self._seconds)


def _draw_highlight(ui: UiContext, highlight: TutorialHighlight, seconds: float) -> None:
    surface, scale = ui.surface, ui.scale
    bob = (1 - cos(seconds * _BOBS_A_SECOND * tau)) / 2
    if highlight.is_round:
        radius = highlight.rect.width / 2 + _CLEAR * scale
        strokes.ring(surface, highlight.rect.center, radius, theme.WHITE, 3 * scale, edged=True)
    else:
        width = ui.px(3 if highlight.side else 6 - 3 * bob)
        frame = highlight.rect.inflate(2 * (width + ui.px(1)), 2 * (width + ui.px(1)))
        strokes.rect_outline(surface, frame, theme.WHITE, width, ui.px(7) + width)
    if highlight.side:
        tail, tip = highlight.arrow(scale, bob)
        ends = (tail.x, tail.y), (tip.x, tip.y)
        strokes.arrow(surface, *ends, theme.WHITE, _WIDTH * scale, edged=True)
