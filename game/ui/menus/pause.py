"""The menu over a game in progress."""

import pygame
from pygame import Rect

from game.host.match import Match
from game.host.storage import autosave
from game.render import theme
from game.ui.app import App
from game.ui.menus.controls import ControlsScreen
from game.ui.menus.dialog import BUTTON, Dialog
from game.ui.menus.progress import progress
from game.ui.menus.settings import SettingsScreen
from game.ui.sheet import Look, Sheet

_SAVED = "Your game is saved. Continue, on the title screen, brings you back to this decision."
_WIDTH, _PITCH = 420, BUTTON + 8


class PauseScreen(Dialog):
    def __init__(self, app: App, match: Match) -> None:
        super().__init__(app)
        self._match = match
        self._warning = autosave(match)

    def draw(self, sheet: Sheet) -> None:
        app, table = self.app, self._match.table
        buttons = (
            ("Resume", pygame.K_ESCAPE, app.pop),
            ("Settings", pygame.K_s, lambda: app.push(SettingsScreen(app))),
            ("Controls", pygame.K_c, lambda: app.push(ControlsScreen(app))),
            ("Title", pygame.K_t, app.title),
            ("Quit", None, app.quit),
        )
        words = self._warning or ("Your game is saved." if table.outcome else _SAVED)
        height = 116 + len(buttons) * _PITCH + sheet.height_of(words, _WIDTH - 56, 14)
        inside = self.frame(sheet, (_WIDTH, height), "Paused", progress(table))
        place = Rect(inside.topleft, (inside.width, BUTTON))
        for label, key, deed in buttons:
            look = Look.PRIMARY if key == pygame.K_ESCAPE else Look.PLAIN
            sheet.button(place, label, deed, key=key, look=look, size=17)
            place = place.move(0, _PITCH)
        ink = theme.DANGER if self._warning else theme.INK_DIM
        sheet.paragraph(words, Rect(place.x, place.y + 8, place.w, 0), 14, ink, centred=True)
