"""A question that must be answered before something is lost."""

from collections.abc import Mapping
from functools import partial

import pygame
from pygame import Rect

from game.ui.app import App
from game.ui.menus.dialog import BUTTON, Dialog
from game.ui.sheet import Deed, Sheet, columns


class Question(Dialog):
    """Only "Cancel" has a key, so that a doubled press loses nothing."""

    def __init__(self, app: App, title: str, words: str, answers: Mapping[str, Deed]) -> None:
        super().__init__(app)
        self._title, self._words, self._answers = title, words, answers

    def draw(self, sheet: Sheet) -> None:
        inside = self.frame(sheet, (620, 250), self._title)
        sheet.paragraph(self._words, inside.move_to(height=inside.height - BUTTON - 8), 17)
        foot = Rect(inside.x, inside.bottom - BUTTON, inside.width, BUTTON)
        cancel, *places = columns(foot, len(self._answers) + 1, 10)
        sheet.button(cancel, "Cancel", self.app.pop, key=pygame.K_ESCAPE, size=16)
        for place, (label, deed) in zip(places, self._answers.items(), strict=True):
            sheet.button(place, label, partial(self._answer, deed), size=16)

    def _answer(self, deed: Deed) -> None:
        self.app.pop()
        deed()
