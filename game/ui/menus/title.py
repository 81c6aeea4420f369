"""The first screen."""

from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from game.host.match import Match
from game.host.named_saves import passed_over
from game.host.scenes import open_scene
from game.host.setups import Choices, resolve
from game.host.storage import unfinished
from game.render import miniatures, strokes, theme
from game.ui.app import App
from game.ui.menus.about import AboutScreen
from game.ui.menus.lists import draw_complaint
from game.ui.menus.progress import progress
from game.ui.menus.saves import SavesScreen
from game.ui.menus.settings import SettingsScreen
from game.ui.menus.setup import SetupScreen
from game.ui.menus.tableau import Tableau
from game.ui.packs import PacksScreen
from game.ui.screen import Screen
from game.ui.sheet import Deed, Look, Sheet, columns

_DAWN = 0.5
"""Seconds that the picture takes to appear."""
_WIDTH, _TALL, _SHORT, _GAP = 372, 66, 42, 10


class TitleScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._saved, self._warning = _to_continue()
        self._browsed = False
        """The saves have been open, and may have been renamed or deleted."""
        self._tableau: Tableau | None = None
        self._picture: pygame.Surface | None = None
        """The last tableau to be finished, which stands in while one of another size is painted."""
        self._seen = False
        self._light = 0.0

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self.app.sandbox(open_scene(Path(event.file)))

    def update(self, seconds: float) -> None:
        if self._browsed:
            self._saved, self._warning = _to_continue()
            self._browsed = False
        size = self.app.surface.size
        if self._seen and (self._picture is None or self._picture.size != size):
            if self._tableau is None or self._tableau.picture.size != size:
                self._tableau = Tableau(size)
            if self._tableau.paint():
                self._picture, self._tableau = self._tableau.picture, None
        elif self._picture:
            self._light = 1 if self.app.settings.reduced_motion else self._light + seconds / _DAWN
        self._seen = True

    def draw(self, sheet: Sheet) -> None:
        self._draw_picture(sheet.surface)
        if self.app.screen is not self:
            return  # behind a dialog, the picture is enough
        height = 224 + (4 if self._saved else 3) * (_TALL + _GAP) + 2 * _SHORT + _GAP
        column = Rect(sheet.rect.width * 0.06, 0, _WIDTH, height)
        column.centery = sheet.rect.centery - 12
        _draw_name(sheet, column)
        self._draw_menu(sheet, Rect(column.x, column.y + 224, _WIDTH, _TALL))
        beside = Rect(column.right + 32, 0, 520, column.bottom)
        draw_complaint(sheet, beside, self._warning)
        credit = "Rules adapted from Cazadores, by Matachin Games"
        foot = column.centerx, sheet.rect.bottom - 24
        sheet.write(credit, foot, 13, theme.INK_DISABLED, anchor="midbottom")

    def _draw_picture(self, surface: pygame.Surface) -> None:
        if self._light < 1:
            surface.fill(theme.PLATE)
        if picture := self._picture:
            if picture.size != surface.size:
                picture = pygame.transform.scale(picture, surface.size)
            picture.set_alpha(round(255 * self._light) if self._light < 1 else None)
            surface.blit(picture)

    def _draw_menu(self, sheet: Sheet, place: Rect) -> None:
        app = self.app
        ways: list[tuple[str, str, int, Deed]] = [
            ("Hunt Now", "A Wild Hunt with a ready crew", pygame.K_h, self._hunt_now),
            ("New Hunt", "Four scenarios, alone or with friends", pygame.K_n, self._set_up),
            ("Range & Sight", "Can it see, and is it in range?", pygame.K_r, app.sandbox),
        ]
        if saved := self._saved:
            detail = f"{saved.table.scenario.name} · {progress(saved.table)}"
            ways.insert(0, ("Continue", detail, pygame.K_c, partial(app.play, saved)))
        for number, (label, detail, key, deed) in enumerate(ways):
            _draw_way(sheet, place, label, detail, key, deed, primary=number == 0)
            place = place.move(0, _TALL + _GAP)
        sheet.hotkey(pygame.K_RETURN, ways[0][3])
        row = place.move_to(height=_SHORT)
        saves, packs = columns(row, 2, _GAP)
        settings, about, leave = columns(row.move(0, _SHORT + _GAP), 3, _GAP)
        sheet.button(saves, "Saves", self._browse)
        sheet.button(packs, "Packs", lambda: app.push(PacksScreen(app)))
        sheet.button(settings, "Settings", lambda: app.push(SettingsScreen(app)))
        sheet.button(about, "About", lambda: app.push(AboutScreen(app)))
        sheet.button(leave, "Quit", app.quit)

    def _hunt_now(self) -> None:
        self.app.play(Match.new(resolve(Choices()), [None]))

    def _set_up(self) -> None:
        self.app.push(SetupScreen(self.app))

    def _browse(self) -> None:
        self._browsed = True
        self.app.push(SavesScreen(self.app))


def _to_continue() -> tuple[Match | None, str]:
    """The game that Continue opens, and a warning if that is not the latest one saved."""
    path, warning = unfinished(), ""
    if fault := passed_over(path):
        instead = "Continue opens the last good save" if path else "Saves may rescue part of it"
        warning = f"{fault}. The file is left as it is. {instead}."
    return Match.load(path) if path else None, warning


def _draw_name(sheet: Sheet, column: Rect) -> None:
    middle, top = column.centerx, column.top
    sheet.picture(miniatures.window_icon(sheet.px(72)), (middle, top + 36))
    faint = theme.mix(theme.PLATE, theme.GOLD, 0.5)
    sheet.divider(column.left + 24, middle - 52, top + 36, faint)
    sheet.divider(middle + 52, column.right - 24, top + 36, faint)
    for drop, ink in ((3, theme.BLACK), (0, theme.GOLD)):
        sheet.write("Huntfield", (middle, top + 122 + drop), 66, ink, title=True, anchor="center")
    motto = "Stalk the herds. Outwit the wolves. Carry it home."
    sheet.write(motto, (middle, top + 178), 16, theme.INK_DIM, anchor="center")


def _draw_way(
    sheet: Sheet, place: Rect, label: str, detail: str, key: int, deed: Deed, primary: bool
) -> None:
    """A large button that leads into a game."""
    sheet.button(place, "", deed, look=Look.PRIMARY if primary else Look.PLAIN, called=label)
    sheet.hotkey(key, deed)
    ground = theme.GOLD if primary else theme.PANEL_RAISED
    ink = theme.ink_on(ground)
    faint = theme.mix(ink, ground, 0.25)
    sheet.write(label, (place.x + 20, place.y + 10), 21, ink, bold=True)
    sheet.write(detail, (place.x + 20, place.y + 38), 14, faint, width=place.width - 76)
    cap = Rect(0, 0, 26, 26).move_to(midright=(place.right - 18, place.centery))
    strokes.panel(sheet.surface, sheet.pixels(cap), ink, radius=sheet.px(6), alpha=28)
    sheet.write(pygame.key.name(key).upper(), cap.center, 13, faint, bold=True, anchor="center")
