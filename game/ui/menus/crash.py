"""What the player sees after an internal error. It uses little, as anything may be broken."""

from functools import partial
from pathlib import Path
from typing import ClassVar

import pygame
from pygame import Rect

from game.host.crashes import Aftermath
from game.host.match import Match
from game.render import theme
from game.ui.app import App
from game.ui.clipboard import show_file
from game.ui.menus.dialog import BUTTON, Dialog
from game.ui.sheet import Deed, Look, Sheet, columns

_WIDTH, _SIZE = 820, 16
_APOLOGY = "Huntfield has met an error of its own. It is nothing that you did."
_ADVICE = "If the error comes back, the game’s menu can rewind, or change who plays a crew."


class CrashScreen(Dialog):
    floats: ClassVar[bool] = False

    def __init__(self, app: App, aftermath: Aftermath, match: Match | None) -> None:
        super().__init__(app)
        self._path, self._match = aftermath.path, match
        told = _APOLOGY, match and f"{aftermath.game} {_ADVICE}", aftermath.report
        self._paragraphs = [words for words in told if words]

    def handle(self, event: pygame.Event) -> None:
        """Esc must not close it, since the window would close too."""

    def draw(self, sheet: Sheet) -> None:
        sheet.surface.fill(theme.PLATE)
        height = sum(sheet.height_of(words, _WIDTH - 56, _SIZE) + 14 for words in self._paragraphs)
        inside = self.frame(sheet, (_WIDTH, height + BUTTON + 120), "Something went wrong")
        top = inside.top
        for words in self._paragraphs:
            top = sheet.paragraph(words, Rect(inside.x, top, inside.width, 0), _SIZE).bottom + 14
        app, match, path = self.app, self._match, self._path
        ways: dict[str, Deed] = {"Title": app.title}
        if match:
            ways["The game’s menu"] = partial(self._open_menu, match)
        if path:
            ways["Show the report"] = partial(self._show, path)
        ways["Quit"] = app.quit
        foot = columns(inside.move_to(height=BUTTON, bottom=inside.bottom), len(ways))
        for place, (label, deed) in zip(foot, ways.items(), strict=True):
            sheet.button(place, label, deed, look=Look.PRIMARY if label == "Title" else Look.PLAIN)

    def _open_menu(self, match: Match) -> None:
        """Paused, so that a bot that breaks whenever it is asked can be relieved first."""
        from game.ui.menus.pause import PauseScreen

        self.app.play(match)
        self.app.push(PauseScreen(self.app, match))

    def _show(self, path: Path) -> None:
        if not show_file(path):
            self.app.notify("There is no file browser to show it in.")
