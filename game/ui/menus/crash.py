"""The screen shown after an internal error. It uses little, as anything may be broken."""

from functools import partial
from pathlib import Path
from typing import ClassVar

import pygame
from pygame import Rect

from game.host.match import Match
from game.host.saves.crash_report import CrashNotice
from game.render import theme
from game.ui.clipboard import show_file
from game.ui.dialogs.base import BUTTON_HEIGHT, Dialog, footer
from game.ui.menus.pause import PauseScreen
from game.ui.screen import ScreenHost
from game.ui.widgets.context import ButtonStyle, Callback, UiContext, columns

_WIDTH, _SIZE = 820, 16
_APOLOGY = "Huntfield has met an error of its own. It is nothing that you did."
_ADVICE = "If the error comes back, the game’s menu can rewind, or change who plays a crew."


class CrashScreen(Dialog):
    """Reports an internal error, and offers the ways to go on."""

    modal: ClassVar[bool] = False

    def __init__(self, app: ScreenHost, notice: CrashNotice, match: Match | None) -> None:
        super().__init__(app)
        self._path, self._match = notice.path, match
        paragraphs = _APOLOGY, match and f"{notice.game} {_ADVICE}", notice.report
        self._paragraphs = [words for words in paragraphs if words]

    def handle(self, event: pygame.Event) -> None:
        """Ignores Esc, since closing this screen would close the window too."""

    def draw(self, ui: UiContext) -> None:
        ui.surface.fill(theme.PLATE)
        height = sum(ui.height_of(words, _WIDTH - 56, _SIZE) + 14 for words in self._paragraphs)
        inside = self.draw_panel(ui, (_WIDTH, height + BUTTON_HEIGHT + 120), "Something went wrong")
        top = inside.top
        for words in self._paragraphs:
            top = ui.paragraph(words, Rect(inside.x, top, inside.width, 0), _SIZE).bottom + 14
        app, match, path = self.app, self._match, self._path
        buttons: dict[str, Callback] = {"Title": app.navigator.title}
        if match:
            buttons["The game’s menu"] = partial(self._open_menu, match)
        if path:
            buttons["Show the report"] = partial(self._show, path)
        buttons["Quit"] = app.quit
        foot = columns(footer(inside), len(buttons))
        for place, (label, callback) in zip(foot, buttons.items(), strict=True):
            style = ButtonStyle.PRIMARY if label == "Title" else ButtonStyle.PLAIN
            ui.button(place, label, callback, style=style)

    def _open_menu(self, match: Match) -> None:
        """Opens the game paused, so that a bot that always breaks can be replaced first."""
        self.app.navigator.play(match)
        self.app.push(PauseScreen(self.app, match))

    def _show(self, path: Path) -> None:
        if not show_file(path):
            self.app.notify("There is no file browser to show it in.")
