"""A cache for a part of the window, which is redrawn only when what it shows has changed."""

from collections.abc import Callable
from typing import Any, TypeVar

from pygame import Rect

from game.render.display_list import DrawCache
from game.ui.widgets.context import HitRegion, UiContext

T = TypeVar("T")
_Recording = tuple[Any, list[HitRegion], list[str]]


class CachedPanel:
    """Caches a panel's drawing, with its hit regions and text."""

    def __init__(self, capacity: int = 1) -> None:
        self._cache: DrawCache[_Recording] = DrawCache(capacity)

    def draw(self, ui: UiContext, rect: Rect, key: object, paint: Callable[[], T]) -> T:
        """Draws the panel, from the cache if `key` is unchanged.

        `paint` must depend only on `key`, and on the pointer while that is in `rect`. For a panel
        that looks the same wherever the pointer is, give an empty `rect`.
        """
        if ui.hovers(rect):
            self._cache.clear()
            return paint()
        regions, words = len(ui.regions), len(ui.words)

        def record() -> _Recording:
            return paint(), ui.regions[regions:], ui.words[words:]

        answer: T
        key = key, (*rect,), ui.scale
        answer, ui.regions[regions:], ui.words[words:] = self._cache.draw(ui.surface, key, record)
        return answer
