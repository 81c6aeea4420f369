"""The title screen and its main menu."""

from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import ClassVar, NamedTuple

import pygame
from pygame import Rect

from game import injectables
from game.host.campaign.folder import campaign_paths
from game.host.campaign.listing import campaign_to_continue
from game.host.match import Match
from game.host.saves.autosaves import latest_unfinished
from game.host.saves.named_saves import SaveFolder, list_saves, skipped_autosave_error
from game.host.setup import daily_hunt
from game.host.setup.content_library import FIRST_HUNT
from game.host.setups import Choices, resolve
from game.render import sprites, strokes, theme
from game.render.display_list import DrawTarget
from game.ui.campaign.labels import campaign_progress
from game.ui.campaign.start import StartCampaignDialog
from game.ui.dialogs.base import draw_error
from game.ui.formatting import progress_text
from game.ui.menus.about import AboutScreen
from game.ui.menus.save_browser import SavesScreen
from game.ui.menus.settings import SettingsScreen
from game.ui.menus.setup.screen import SetupScreen
from game.ui.menus.title_background import TitleBackground
from game.ui.own_table.photo_screen import open_file
from game.ui.packs.screen import PacksScreen
from game.ui.screen import Navigator, Screen, ScreenHost
from game.ui.widgets.context import ButtonStyle, Callback, Tip, UiContext, columns


class TitleButton(NamedTuple):
    """A large button that leads into a game, with a line on what it is."""

    label: str
    detail: str
    key: int
    callback: Callback


def draw_title_button(ui: UiContext, place: Rect, button: TitleButton, primary: bool) -> None:
    """Draws a large button. Enter presses the primary one too."""
    label, detail, key, callback = button
    style = ButtonStyle.PRIMARY if primary else ButtonStyle.PLAIN
    ui.button(place, "", callback, style=style, region_label=label)
    for each in (key, pygame.K_RETURN) if primary else (key,):
        ui.hotkey(each, callback)
    background = theme.GOLD if primary else theme.PANEL_RAISED
    ink = theme.ink_on(background)
    faint = theme.mix(ink, background, 0.25)
    left, middle = place.x + 20, place.centery
    ui.write(label, (left, middle - 22), 20, ink, bold=True)
    ui.write(detail, (left, middle + 4), 14, faint, width=place.width - 72)
    cap = Rect(0, 0, 26, 26).move_to(midright=(place.right - 16, middle))
    strokes.panel(ui.surface, ui.pixels(cap), ink, radius=ui.px(6), alpha=28)
    ui.write(pygame.key.name(key).upper(), cap.center, 13, faint, bold=True, anchor="center")


_FADE_IN_SECONDS = 0.5

_WIDTH, _NAME, _TALL, _SHORT, _GAP = 408, 176, 58, 36, 7
_SECTION_GAP = 10
"""Between the buttons that start a game and the others."""


class TitleScreen(Screen):
    """The first screen: the main menu over a picture of a hunt."""

    reserved_keys: ClassVar[Collection[int]] = ()

    def __init__(self, app: ScreenHost) -> None:
        super().__init__(app)
        self._saved, self._warning = _to_continue(self.app.navigator)
        self._newcomer = not (self._saved or list_saves(SaveFolder.FINISHED) or campaign_paths())
        self._today = injectables.today()
        self._todays_hunt = daily_hunt.description(self._today)
        self._browsed = False
        """The saves or campaigns have been open, and may have been renamed or deleted."""
        self._background: TitleBackground | None = None
        self._picture: pygame.Surface | None = None
        """The last finished background, which stands in while one of another size is painted."""
        self._was_drawn = False
        self._opacity = 0.0

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            open_file(self.app, Path(event.file), self.app.navigator.sandbox)

    def update(self, seconds: float) -> None:
        if self._browsed:
            self._saved, self._warning = _to_continue(self.app.navigator)
            self._browsed = False
        size = self.app.surface.size
        if self._was_drawn and (self._picture is None or self._picture.size != size):
            if self._background is None or self._background.picture.size != size:
                self._background = TitleBackground(size)
            if self._background.paint():
                self._picture, self._background = self._background.picture, None
        elif self._picture:
            instant = self.app.settings.reduced_motion
            self._opacity = 1 if instant else self._opacity + seconds / _FADE_IN_SECONDS
        self._was_drawn = True

    def draw(self, ui: UiContext) -> None:
        self._draw_picture(ui.surface)
        if self.app.screens[-1] is not self:
            return  # behind a dialog, the picture is enough
        height = _NAME + len(self._main_buttons) * (_TALL + _GAP) + 3 * _SHORT + 2 * _GAP
        height += _SECTION_GAP
        column = Rect(ui.rect.width * 0.06, 0, _WIDTH, height)
        column.centery = ui.rect.centery - 14
        _draw_name(ui, column)
        self._draw_menu(ui, Rect(column.x, column.y + _NAME, _WIDTH, _TALL))
        beside = Rect(column.right + 32, 0, 520, column.bottom)
        draw_error(ui, beside, self._warning)
        credit = "Rules adapted from Cazadores, by Matachin Games"
        foot = column.centerx, ui.rect.bottom - 12
        ui.write(credit, foot, 13, theme.INK_DISABLED, anchor="midbottom")

    def _draw_picture(self, surface: DrawTarget) -> None:
        if self._opacity < 1:
            surface.fill(theme.PLATE)
        if picture := self._picture:
            if picture.size != surface.size:
                picture = pygame.transform.scale(picture, surface.size)
            if self._opacity < 1:
                picture = picture.subsurface(picture.get_rect())  # One that was shown must stay so.
                picture.set_alpha(round(255 * self._opacity))
            surface.blit(picture)

    def _draw_menu(self, ui: UiContext, place: Rect) -> None:
        app = self.app
        for number, button in enumerate(self._main_buttons):
            draw_title_button(ui, place, button, primary=number == 0)
            place = place.move(0, _TALL + _GAP)
        row = place.move_to(height=_SHORT)
        for box, hunt in zip(columns(row, 2, _GAP), self._hunts[1:], strict=True):
            ui.button(
                box, hunt.label, hunt.callback, key=hunt.key, tip=Tip(hunt.label, hunt.detail)
            )
        row = row.move(0, _SHORT + _GAP + _SECTION_GAP)
        boxes = [*columns(row, 3, _GAP), *columns(row.move(0, _SHORT + _GAP), 3, _GAP)]
        others: list[tuple[str, int, Callback]] = [
            ("Rules", pygame.K_F1, app.navigator.rules),
            ("Packs", pygame.K_p, lambda: app.push(PacksScreen(app))),
            ("Saves", pygame.K_s, self._browse),
            ("Settings", pygame.K_o, lambda: app.push(SettingsScreen(app))),
            ("About", pygame.K_a, lambda: app.push(AboutScreen(app))),
            ("Quit", pygame.K_q, app.quit),
        ]
        for box, (label, key, callback) in zip(boxes, others, strict=True):
            ui.button(box, label, callback, key=key, style=ButtonStyle.QUIET, size=14)

    @property
    def _hunts(self) -> list[TitleButton]:
        """The hunts that start at a click, the one that suits this player first."""
        first = partial(self._play, Choices(scenario=FIRST_HUNT))
        now = partial(self._play, Choices())
        hunts = [
            TitleButton("First Hunt", "Learn to play in ten minutes", pygame.K_f, first),
            TitleButton("Hunt Now", "A Wild Hunt with a ready crew", pygame.K_h, now),
        ]
        return [
            *(hunts if self._newcomer else reversed(hunts)),
            TitleButton("Hunt of the Day", self._todays_hunt, pygame.K_d, self._play_today),
        ]

    @property
    def _main_buttons(self) -> list[TitleButton]:
        """The large buttons, the primary one first."""
        winter, sandbox = "Keep a village alive through the Long Winter", self.app.navigator.sandbox
        return [
            *([self._saved] if self._saved else []),
            self._hunts[0],
            TitleButton("Campaign", winter, pygame.K_w, self._start_campaign),
            TitleButton(
                "New Hunt", "Any scenario, alone or with friends", pygame.K_n, self._set_up
            ),
            TitleButton("Range & Sight", "Can it see, and is it in range?", pygame.K_r, sandbox),
        ]

    def _start_campaign(self) -> None:
        self._browsed = True
        self.app.push(StartCampaignDialog(self.app))

    def _play(self, choices: Choices) -> None:
        self.app.navigator.play(Match.new(resolve(choices), [None]))

    def _play_today(self) -> None:
        self._play(daily_hunt.hunt_of_the_day(self._today))

    def _set_up(self) -> None:
        self.app.push(SetupScreen(self.app))

    def _browse(self) -> None:
        self._browsed = True
        self.app.push(SavesScreen(self.app))


def _to_continue(navigator: Navigator) -> tuple[TitleButton | None, str]:
    """The Continue button, and a warning if what it opens is not the latest thing saved."""
    path, warning = latest_unfinished(), ""
    if (entry := campaign_to_continue(path)) and entry.session:
        campaign = entry.session.campaign
        if entry.error:
            warning = f"{entry.error}. The file is kept. Continue opens the one before it."
        detail = f"{campaign.village} · {campaign_progress(campaign)}"
        resume = partial(navigator.campaign, entry.session)
        return TitleButton("Continue", detail, pygame.K_c, resume), warning
    if error := skipped_autosave_error(path):
        instead = "Continue opens the last good save" if path else "Saves may rescue part of it"
        warning = f"{error}. The file is left as it is. {instead}."
    if not path:
        return None, warning
    saved = Match.load(path)
    detail = f"{saved.table.scenario.name} · {progress_text(saved.table)}"
    return TitleButton("Continue", detail, pygame.K_c, partial(navigator.play, saved)), warning


def _draw_name(ui: UiContext, column: Rect) -> None:
    middle, top = column.centerx, column.top
    ui.picture(sprites.crest(ui.px(60)), (middle, top + 30))
    faint = theme.mix(theme.PLATE, theme.GOLD, 0.5)
    ui.divider(column.left + 24, middle - 46, top + 30, faint)
    ui.divider(middle + 46, column.right - 24, top + 30, faint)
    for drop, ink in ((3, theme.BLACK), (0, theme.GOLD)):
        ui.write("Huntfield", (middle, top + 98 + drop), 62, ink, title=True, anchor="center")
    motto = "Stalk the herds. Outwit the wolves. Carry it home."
    ui.write(motto, (middle, top + 146), 16, theme.INK_DIM, anchor="center")
