"""A few words near the top of the window, which go away by themselves."""

from pygame import Rect

from game.render import strokes, theme
from game.ui.sheet import Sheet

_TOP, _WIDEST, _SIZE = 118, 720, 16
_LEAST_SECONDS, _MOST_SECONDS = 3.0, 15.0
_LETTERS_A_SECOND = 16


class Toast:
    """It takes no input, so it is never in the way."""

    def __init__(self) -> None:
        self.words = ""
        self._seconds_left = 0.0

    def say(self, words: str) -> None:
        """They stay for as long as they take to read."""
        self.words = words
        self._seconds_left = min(max(len(words) / _LETTERS_A_SECOND, _LEAST_SECONDS), _MOST_SECONDS)

    def update(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left <= 0:
            self.words = ""

    def draw(self, sheet: Sheet) -> None:
        if not self.words:
            return
        width = min(sheet.width_of(self.words, _SIZE) + 2, _WIDEST)
        height = sheet.height_of(self.words, width, _SIZE)
        box = Rect(sheet.rect.centerx - width // 2, _TOP, width, height)
        plate, radius, edge = sheet.pixels(box.inflate(36, 20)), sheet.px(10), sheet.px(1)
        strokes.panel(
            sheet.surface, plate, theme.PLATE, radius=radius, border=theme.GOLD, border_width=edge
        )
        sheet.paragraph(self.words, box.move_to(height=0), _SIZE, centred=True)
