"""The first screen."""

from collections.abc import Collection
from datetime import date
from functools import partial
from pathlib import Path
from typing import ClassVar

import pygame
from pygame import Rect

from game.host import daily
from game.host.library import FIRST_HUNT
from game.host.match import Match
from game.host.named_saves import Shelf, listed, passed_over
from game.host.scenes import open_scene
from game.host.setups import Choices, resolve
from game.host.storage import unfinished
from game.render import miniatures, theme
from game.render.display_list import Target
from game.ui.app import App
from game.ui.menus.about import AboutScreen
from game.ui.menus.lists import draw_complaint
from game.ui.menus.progress import progress
from game.ui.menus.saves import SavesScreen
from game.ui.menus.settings import SettingsScreen
from game.ui.menus.setup import SetupScreen
from game.ui.menus.tableau import Tableau
from game.ui.menus.ways import Way, draw_way
from game.ui.packs import PacksScreen
from game.ui.screen import Screen
from game.ui.sheet import Deed, Sheet, columns

_DAWN = 0.5
"""Seconds that the picture takes to appear."""
_WIDTH, _NAME, _TALL, _SHORT, _GAP = 408, 176, 58, 36, 7


class TitleScreen(Screen):
    keeps: ClassVar[Collection[int]] = ()

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._saved, self._warning = _to_continue()
        self._newcomer = not (self._saved or listed(Shelf.FINISHED))
        self._today = date.today()
        self._todays_hunt = daily.description(self._today)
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
        height = _NAME + len(self._ways) * (_TALL + _GAP) + 2 * _SHORT + _GAP + 4
        column = Rect(sheet.rect.width * 0.06, 0, _WIDTH, height)
        column.centery = sheet.rect.centery - 14
        _draw_name(sheet, column)
        self._draw_menu(sheet, Rect(column.x, column.y + _NAME, _WIDTH, _TALL))
        beside = Rect(column.right + 32, 0, 520, column.bottom)
        draw_complaint(sheet, beside, self._warning)
        credit = "Rules adapted from Cazadores, by Matachin Games"
        foot = column.centerx, sheet.rect.bottom - 12
        sheet.write(credit, foot, 13, theme.INK_DISABLED, anchor="midbottom")

    def _draw_picture(self, surface: Target) -> None:
        if self._light < 1:
            surface.fill(theme.PLATE)
        if picture := self._picture:
            if picture.size != surface.size:
                picture = pygame.transform.scale(picture, surface.size)
            if self._light < 1:
                picture = picture.subsurface(picture.get_rect())  # One that was shown must stay so.
                picture.set_alpha(round(255 * self._light))
            surface.blit(picture)

    def _draw_menu(self, sheet: Sheet, place: Rect) -> None:
        app = self.app
        for number, way in enumerate(self._ways):
            draw_way(sheet, place, way, primary=number == 0)
            place = place.move(0, _TALL + _GAP)
        row = place.move_to(height=_SHORT).move(0, 4)
        boxes = [*columns(row, 3, _GAP), *columns(row.move(0, _SHORT + _GAP), 3, _GAP)]
        others: list[tuple[str, int, Deed]] = [
            ("Rules", pygame.K_F1, app.rules),
            ("Packs", pygame.K_p, lambda: app.push(PacksScreen(app))),
            ("Saves", pygame.K_s, self._browse),
            ("Settings", pygame.K_o, lambda: app.push(SettingsScreen(app))),
            ("About", pygame.K_a, lambda: app.push(AboutScreen(app))),
            ("Quit", pygame.K_q, app.quit),
        ]
        for box, (label, key, deed) in zip(boxes, others, strict=True):
            sheet.button(box, label, deed, key=key)

    @property
    def _ways(self) -> list[Way]:
        """The first is the primary one."""
        first = partial(self._play, Choices(scenario=FIRST_HUNT))
        now = partial(self._play, Choices())
        hunts = [
            Way("First Hunt", "Learn to play in ten minutes", pygame.K_f, first),
            Way("Hunt Now", "A Wild Hunt with a ready crew", pygame.K_h, now),
        ]
        ways = [
            *(hunts if self._newcomer else reversed(hunts)),
            Way("Hunt of the Day", self._todays_hunt, pygame.K_d, self._play_today),
            Way("New Hunt", "Any scenario, alone or with friends", pygame.K_n, self._set_up),
            Way("Range & Sight", "Can it see, and is it in range?", pygame.K_r, self.app.sandbox),
        ]
        if saved := self._saved:
            detail = f"{saved.table.scenario.name} · {progress(saved.table)}"
            ways.insert(0, Way("Continue", detail, pygame.K_c, partial(self.app.play, saved)))
        return ways

    def _play(self, choices: Choices) -> None:
        self.app.play(Match.new(resolve(choices), [None]))

    def _play_today(self) -> None:
        self._play(daily.hunt_of_the_day(self._today))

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
    sheet.picture(miniatures.crest(sheet.px(60)), (middle, top + 30))
    faint = theme.mix(theme.PLATE, theme.GOLD, 0.5)
    sheet.divider(column.left + 24, middle - 46, top + 30, faint)
    sheet.divider(middle + 46, column.right - 24, top + 30, faint)
    for drop, ink in ((3, theme.BLACK), (0, theme.GOLD)):
        sheet.write("Huntfield", (middle, top + 98 + drop), 62, ink, title=True, anchor="center")
    motto = "Stalk the herds. Outwit the wolves. Carry it home."
    sheet.write(motto, (middle, top + 146), 16, theme.INK_DIM, anchor="center")
