"""The toast: a short notification near the top of the window, which goes away by itself."""

from pygame import Rect

from game.render import strokes, theme
from game.ui.widgets.context import UiContext

_TOP, _MAX_WIDTH, _SIZE = 118, 720, 16
_MIN_SECONDS, _MAX_SECONDS = 3.0, 15.0
_LETTERS_A_SECOND = 16


class Toast:
    """A timed notification. It takes no input, so it is never in the way."""

    def __init__(self) -> None:
        self.words = ""
        self._seconds_left = 0.0

    def show(self, words: str) -> None:
        """Shows a message for as long as it takes to read."""
        self.words = words
        self._seconds_left = min(max(len(words) / _LETTERS_A_SECOND, _MIN_SECONDS), _MAX_SECONDS)

    def update(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left <= 0:
            self.words = ""

    def draw(self, ui: UiContext) -> None:
        if not self.words:
            return
        width = min(ui.width_of(self.words, _SIZE) + 2, _MAX_WIDTH)
        height = ui.height_of(self.words, width, _SIZE)
        box = Rect(ui.rect.centerx - width // 2, _TOP, width, height)
        plate, radius, edge = ui.pixels(box.inflate(36, 20)), ui.px(10), ui.px(1)
        strokes.panel(
            ui.surface, plate, theme.PLATE, radius=radius, border=theme.GOLD, border_width=edge
        )
        ui.paragraph(self.words, box.move_to(height=0), _SIZE, centred=True)
