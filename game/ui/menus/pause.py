"""The menu over a game in progress."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from game.bots import ABOUT
from game.host.match import Match
from game.host.storage import autosave
from game.model.terms import CrewId
from game.render import theme
from game.render.miniatures import emblem
from game.ui.app import App
from game.ui.controls import choice
from game.ui.menus.controls import ControlsScreen
from game.ui.menus.dialog import BUTTON, Dialog, heading
from game.ui.menus.progress import progress
from game.ui.menus.rewind import RewindScreen
from game.ui.menus.saves import SavesScreen
from game.ui.menus.settings import SettingsScreen
from game.ui.screen import Screen
from game.ui.sheet import Deed, Look, Sheet, Tip

_SAVED = "Your game is saved. Continue, on the title screen, brings you back to this decision."
_WIDTH, _MENU, _PITCH, _GUTTER = 920, 260, BUTTON + 8, 36
_HOLDERS = {"Person": None} | {name.title(): name for name in ABOUT}
_TIPS = {
    "Referee": "Once play has begun: move a Model, set its Wounds or Conditions, or skip its Turn.",
    "Rewind": "Once you have taken a Turn: go back to the start of any, past dice and cards.",
}


class PauseScreen(Dialog):
    def __init__(self, app: App, match: Match, referee: Deed | None = None) -> None:
        super().__init__(app)
        self._match, self._referee = match, referee
        self._warning = autosave(match)

    def draw(self, sheet: Sheet) -> None:
        app, table = self.app, self._match.table
        in_play = table.clock.round and not table.outcome
        rewind = partial(self._open, RewindScreen) if self._match.history.trail.turns else None
        buttons = (
            ("Resume", pygame.K_ESCAPE, app.pop),
            ("Saves", pygame.K_v, partial(self._open, SavesScreen)),
            ("Rewind", pygame.K_w, rewind),
            ("Referee", pygame.K_r, self._call_referee if self._referee and in_play else None),
            ("Settings", pygame.K_s, lambda: app.push(SettingsScreen(app))),
            ("Controls", pygame.K_c, lambda: app.push(ControlsScreen(app))),
            ("Rules", pygame.K_F1, app.rules),
            ("Title", pygame.K_t, app.title),
            ("Quit", None, app.quit),
        )
        words = self._warning or ("Your game is saved." if table.outcome else _SAVED)
        height = 116 + len(buttons) * _PITCH + sheet.height_of(words, _WIDTH - 56, 14)
        inside = self.frame(sheet, (_WIDTH, height), "Paused", progress(table))
        left = inside.move_to(width=_MENU)
        right = inside.move_to(width=inside.width - _MENU - _GUTTER).move_to(right=inside.right)
        self._draw_seats(sheet, right)
        place = left.move_to(height=BUTTON)
        for label, key, deed in buttons:
            look = Look.PRIMARY if key == pygame.K_ESCAPE else Look.PLAIN
            tip = Tip(label, _TIPS[label]) if label in _TIPS else None
            sheet.button(place, label, deed, key=key, tip=tip, look=look, size=17)
            place = place.move(0, _PITCH)
        ink = theme.DANGER if self._warning else theme.INK_DIM
        sheet.paragraph(words, Rect(place.x, place.y + 8, inside.w, 0), 14, ink, centred=True)

    def _draw_seats(self, sheet: Sheet, room: Rect) -> None:
        match = self._match
        row = Rect(room.x, heading(sheet, "Who plays", room.topleft).bottom + 10, room.width, 36)
        why_not = "The game is over." if match.table.outcome else ""
        for crew, bot in zip(match.table.crews.values(), match.seats, strict=True):
            livery = theme.LIVERIES[crew.livery]
            sheet.picture(emblem(livery, sheet.px(28)), (row.x + 14, row.centery))
            holders = row.move_to(width=330).move_to(right=row.right)
            at, width = (row.x + 36, row.centery), holders.left - row.x - 44
            sheet.write(crew.name, at, 16, livery.ink, bold=True, anchor="midleft", width=width)
            hand_over = partial(self._hand_over, crew.id)
            choice(sheet, holders, crew.name, _HOLDERS, bot, hand_over, why_not)
            row.move_ip(0, 44)
        for number, (name, line) in enumerate(ABOUT.items()):
            y = row.y + 6 + 22 * number
            sheet.write(f"{name.title()} bot", (row.x, y), 14, bold=True)
            sheet.write(line, (row.x + 96, y), 14, theme.INK_DIM, width=row.width - 96)

    def _open(self, screen: Callable[[App, Match], Screen]) -> None:
        self.app.push(screen(self.app, self._match))

    def _hand_over(self, crew: CrewId, bot: str | None) -> None:
        self._match.hand_over(crew, bot)
        self._warning = autosave(self._match)

    def _call_referee(self) -> None:
        self.app.pop()
        if self._referee:
            self._referee()
