"""The side panel: a Model's card or full sheet, the prompt, the log and the last dice."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import ModelId, Role
from game.records.log_text import LogLine
from game.records.log_text.log_line import without_repeated_prowls
from game.render import theme
from game.render.dice import draw_roll
from game.render.playback import Playback
from game.rules.queries.standings import objective_status
from game.ui.keyboard import both_names
from game.ui.menus.setup.stances import solo_stance_text
from game.ui.panels import model_card
from game.ui.panels.game_log import LogPanel
from game.ui.panels.model_details import details_height, draw_model_details
from game.ui.panels.order_preview import OrderPreview
from game.ui.play.hud.button_menu import ButtonMenu, MenuButton, back_button
from game.ui.widgets.cached_panel import CachedPanel
from game.ui.widgets.context import Callback, Tip, UiContext

_FULL_SHEET_SIZE = 880, 570


class FullSheetViewer:
    """Shows Models' full sheets over the table, kept up to date as the game goes on."""

    def __init__(self, table: Table, first: Model | None, close: Callback) -> None:
        """Opens on `first`, or else on the Adversary's sheet, or else on a crew's."""
        readable = sorted(
            (each for each in table.standing if not each.is_animal),
            key=lambda each: (each.role is not Role.ADVERSARY, each.is_foe),
        )
        self._open = next((each.id for each in (first, *readable) if each), None)
        lines = [MenuButton(each.name, partial(self._select, each.id)) for each in readable]
        self._menu = ButtonMenu(lines, [back_button(close)])
        self._page, self._close = CachedPanel(), close
        self._measured: object = None
        self._height = 0

    def model(self, table: Table) -> Model | None:
        return table.models.get(self._open) if self._open else None

    def draw(self, ui: UiContext, room: Rect, table: Table) -> int:
        """Draws the sheet, and the list of Models in the side panel. Returns the list's bottom."""
        ui.region(Rect(0, 0, room.x, ui.rect.height), callback=self._close, key=pygame.K_F2)
        if model := self.model(table):
            centre = room.x // 2 - 6, ui.rect.centery + 40
            box = Rect((0, 0), _FULL_SHEET_SIZE).move_to(center=centre)
            if (subject := (table, model, ui.scale)) != self._measured:
                self._measured, self._height = subject, details_height(ui.scale, box, table, model)
            paint = partial(draw_model_details, ui, box, self._height, table, model)
            self._page.draw(ui, box.move_to(height=self._height), subject, paint)
        return self._menu.draw(ui, room).top

    def _select(self, model: ModelId) -> None:
        self._open = model


WIDTH = 364
INNER_WIDTH = WIDTH - 24
_TRAY, _GAP = 70, 8
_LEAST_LOG = 58
"""Three lines. The dice are hidden if they would leave the log less."""
_PORTRAIT = 60, 58
_SHEET_TIP = Tip(
    "Full sheet",
    f"All that the card has no room to say. Click, or press {both_names(pygame.K_F2)}.",
)

DrawPrompt = Callable[[UiContext, Rect], int]
"""Draws in as much of the room as it needs, and returns how far down that is."""


class SidePanel:
    """The panel at the right of the table."""

    shows_routine = True
    """Whether the short log has the routine lines. The whole log always does."""

    def __init__(self, playback: Playback, show: Callable[[LogLine], None]) -> None:
        self._show, self.whole_log = show, False
        self.reset(playback)

    def reset(self, playback: Playback) -> None:
        """Starts afresh on a playback, and keeps only whether the whole log is open."""
        self.playback, self.log = playback, LogPanel(self._show)
        self.sheet_viewer: FullSheetViewer | None = None
        self._cards: defaultdict[ModelId, CachedPanel] = defaultdict(CachedPanel)
        self._tray, self._room = CachedPanel(), Rect()

    @property
    def cache_key(self) -> object:
        """What changes the panel's look without input, but for the card's Model and the prompt."""
        playback = self.playback
        return playback, playback.table, playback.roll, len(playback.lines)

    def toggle_log(self) -> None:
        self.log = LogPanel(self._show)
        self.whole_log = not self.whole_log

    def open_full_sheet(self, model: Model | None) -> None:
        """Opens a Model's full sheet, which takes the place of the question until it is closed."""
        self.sheet_viewer = FullSheetViewer(self.playback.table, model, self._close_full_sheet)
        if self.whole_log:
            self.toggle_log()

    def draw(
        self, ui: UiContext, side: Rect, model: Model | None, draw_prompt: DrawPrompt | None
    ) -> None:
        """Draws the panel. With no Model for the card, it shows the goal."""
        ui.fill(side.inflate(2, 2).move(1, 1), theme.BACKDROP)
        room, playback = side.inflate(INNER_WIDTH - WIDTH, -12), self.playback
        self._room = room
        ui.hotkey(pygame.K_F2, partial(self.open_full_sheet, model))
        if self.whole_log:
            self.log.draw(ui, room.inflate(-8, -8), playback.lines)
            return
        if self.sheet_viewer:
            model = self.sheet_viewer.model(playback.table)
            draw_prompt = partial(self.sheet_viewer.draw, table=playback.table)
        top, bottom = self._draw_card(ui, room, model) + _GAP, room.bottom
        tray = Rect(room.x, bottom - _TRAY, room.width, _TRAY)
        if draw_prompt:
            top = draw_prompt(ui, Rect(room.x, top, room.width, tray.top - _GAP - top)) + _GAP
        if playback.roll and tray.top - _GAP - top >= _LEAST_LOG:
            dice = partial(draw_roll, ui.surface, ui.pixels(tray), playback.roll, ui.scale)
            self._tray.draw(ui, tray, playback.roll, dice)
            bottom = tray.top - _GAP
        lines = [each for each in playback.lines if self.shows_routine or not each.is_routine]
        lines = without_repeated_prowls(lines)
        self.log.draw(ui, Rect(room.x + 4, top, room.w - 8, bottom - top), lines)

    def prewarm_card(self, offscreen: UiContext, model: Model) -> None:
        """Draws a Model's card off screen, so that it is cached when the Model is pointed at."""
        if self._room:
            self._draw_card(offscreen, self._room, model)

    def _close_full_sheet(self) -> None:
        self.sheet_viewer = None

    def _draw_card(self, ui: UiContext, room: Rect, model: Model | None) -> int:
        table, box = self.playback.table, room.move_to(height=model_card.HEIGHT)
        if model:
            paint = partial(model_card.draw_card, ui, box, table, model)
            self._cards[model.id].draw(ui, box, (table, model), paint)
            open_sheet = partial(self.open_full_sheet, model)
            ui.region(box.move_to(size=_PORTRAIT), _SHEET_TIP.title, open_sheet, tip=_SHEET_TIP)
            return box.bottom
        goal = OrderPreview("Your goal")
        status = objective_status(table)
        lines = (status.summary, status.stakes) if status else table.scenario.goal
        crew, *rivals = table.crews.values()
        par = not rivals and table.scenario.par.get(crew.stance)
        terms = solo_stance_text(table) + (f" Par is {par} RU." if par else "")
        for line in filter(None, [*lines, terms.strip()]):
            goal.say(line)
        return goal.draw(ui, room)
