"""Scrolling for lists of rows: the position, the scroll bar and the keys that step through them."""

from collections.abc import Callable, Iterator
from functools import partial

import pygame
from pygame import Rect

from game.render import strokes, theme
from game.ui.widgets.context import UiContext

SCROLL_BAR = "Scroll"
"""The label of every scroll bar's hit region, by which the focus ring finds it."""


class Scroller:
    """A list's scroll position. Change `top` freely: `rows` brings it back within the list."""

    def __init__(self, page: int = 1) -> None:
        self.top, self.page, self._count = 0, page, 0
        """The first row in view, how many rows fit, and how many there are."""

    @property
    def key_steps(self) -> dict[int, int]:
        """The rows by which each key moves."""
        return {
            pygame.K_UP: -1,
            pygame.K_DOWN: 1,
            pygame.K_PAGEUP: -self.page,
            pygame.K_PAGEDOWN: self.page,
            pygame.K_HOME: -self._count,
            pygame.K_END: self._count,
        }

    def reveal(self, row: int) -> None:
        self.top = max(row - self.page + 1, min(self.top, row))

    def rows(self, box: Rect, count: int, pitch: int, gap: int = 0) -> Iterator[tuple[Rect, int]]:
        """Yields the rectangle and the index of each row that is in view."""
        self.page, self._count = box.height // pitch, count
        self.top = max(0, min(self.top, count - self.page))
        for line, index in enumerate(self._shown):
            yield Rect(box.x, box.y + line * pitch, box.width, pitch - gap), index

    def draw_bar(self, ui: UiContext, track: Rect) -> None:
        draw_scroll_bar(ui, track, self._shown, self._count, partial(setattr, self, "top"))

    @property
    def _shown(self) -> range:
        return range(self.top, min(self._count, self.top + self.page))


def draw_scroll_bar(
    ui: UiContext, track: Rect, shown: range, count: int, scroll_to: Callable[[int], object]
) -> None:
    """Draws a clickable scroll bar for `count` rows, unless all are in view."""
    if len(shown) >= count:
        return
    length = max(24, track.height * len(shown) // count)
    top = track.y + (track.height - length) * shown.start // (count - len(shown))
    thumb = ui.pixels(Rect(track.centerx - 3, top, 6, length))
    colour = theme.INK_DIM if ui.hovers(track) else theme.BORDER
    strokes.panel(ui.surface, thumb, colour, radius=thumb.width // 2)
    share = (ui.pointer[1] / ui.scale - track.y) / track.height
    ui.region(track, SCROLL_BAR, partial(scroll_to, round(share * count - len(shown) / 2)))
