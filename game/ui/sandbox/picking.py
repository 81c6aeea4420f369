"""A dialog that offers a few named things, and closes on a click."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from pygame import Rect

from game.ui.menus.dialog import BUTTON, Dialog
from game.ui.sheet import Look, Sheet, columns

if TYPE_CHECKING:
    from game.ui.app import App

T = TypeVar("T")

_ACROSS, _PITCH = 3, 44


class PickDialog(Dialog, Generic[T]):
    def __init__(
        self,
        app: "App",
        title: str,
        options: Mapping[str, T],
        now: str,
        choose: Callable[[T], object],
    ) -> None:
        super().__init__(app)
        self._title, self._options, self._now, self._choose = title, options, now, choose

    def draw(self, sheet: Sheet) -> None:
        rows = -(-len(self._options) // _ACROSS)
        inside = self.frame(sheet, (620, 122 + rows * _PITCH + BUTTON), self._title)
        for number, (name, value) in enumerate(self._options.items()):
            row, column = divmod(number, _ACROSS)
            line = Rect(inside.x, inside.y + row * _PITCH, inside.width, _PITCH - 6)
            look = Look.CHOSEN if name == self._now else Look.PLAIN
            sheet.button(
                columns(line, _ACROSS)[column], name, partial(self._pick, value), look=look
            )
        self.back_button(sheet, inside)

    def _pick(self, value: T) -> None:
        self.app.pop()
        self._choose(value)
