"""A part of the window that is drawn again only when what it shows has changed."""

from collections.abc import Callable
from typing import Any, TypeVar

from pygame import Rect

from game.render.display_list import Kept
from game.ui.sheet import Sheet, Spot

T = TypeVar("T")
_Print = tuple[Any, list[Spot], list[str]]


class Retained:
    """It keeps the part's spots and words as well as its marks."""

    def __init__(self, keeps: int = 1) -> None:
        self._kept: Kept[_Print] = Kept(keeps)

    def draw(self, sheet: Sheet, rect: Rect, subject: object, paint: Callable[[], T]) -> T:
        """`paint` depends on nothing but `subject`, and on the pointer while that is in `rect`.

        For a part that looks the same wherever the pointer is, give an empty `rect`.
        """
        if sheet.hovers(rect):
            self._kept.forget()
            return paint()
        spots, words = len(sheet.spots), len(sheet.words)

        def noted() -> _Print:
            return paint(), sheet.spots[spots:], sheet.words[words:]

        answer: T
        subject = subject, (*rect,), sheet.scale
        answer, sheet.spots[spots:], sheet.words[words:] = self._kept.draw(
            sheet.surface, subject, noted
        )
        return answer
