"""The side panel: a card, the question in hand, the log and the last dice."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from game.model.models import Model
from game.model.terms import ModelId
from game.records.wording import Line
from game.render import theme
from game.render.playback import Playback
from game.render.tray import draw_roll
from game.ui import card
from game.ui.forecast import Outlook
from game.ui.keyboard import both_names
from game.ui.log import Log
from game.ui.menus.stances import lone_stance
from game.ui.play.reader import Reader
from game.ui.retained import Retained
from game.ui.sheet import Sheet, Tip

WIDTH = 364
INSIDE = WIDTH - 24
_TRAY, _GAP = 70, 8
_PORTRAIT = 60, 58
_READ = Tip(
    "Full sheet",
    f"All that the card has no room to say. Click, or press {both_names(pygame.K_F2)}.",
)

Question = Callable[[Sheet, Rect], int]
"""Draws in as much of the room as it needs, and returns how far down that is."""


class SidePanel:
    def __init__(self, playback: Playback, show: Callable[[Line], None]) -> None:
        self.playback, self.log = playback, Log(show)
        self.whole_log = False
        self.reader: Reader | None = None
        self._cards: defaultdict[ModelId, Retained] = defaultdict(Retained)
        self._tray, self._room = Retained(), Rect()

    @property
    def subject(self) -> object:
        """All that changes its look with no input, but for the card's Model and the question."""
        playback = self.playback
        return self, playback.table, playback.roll, len(playback.lines)

    def toggle_log(self) -> None:
        self.whole_log = not self.whole_log

    def read(self, model: Model | None) -> None:
        """Opens a Model's full sheet, which takes the place of the question until it is closed."""
        self.reader, self.whole_log = Reader(self.playback.table, model, self._stop_reading), False

    def draw(self, sheet: Sheet, side: Rect, model: Model | None, ask: Question | None) -> None:
        """With no Model for the card, it gives the goal."""
        sheet.fill(side.inflate(2, 2).move(1, 1), theme.BACKDROP)
        room, playback = side.inflate(INSIDE - WIDTH, -12), self.playback
        self._room = room
        sheet.hotkey(pygame.K_F2, partial(self.read, model))
        if self.whole_log:
            self.log.draw(sheet, room.inflate(-8, -8), playback.lines)
            return
        if self.reader:
            model = self.reader.model(playback.table)
            ask = partial(self.reader.draw, table=playback.table)
        top, bottom = self._draw_card(sheet, room, model) + _GAP, room.bottom
        if playback.roll:
            tray = Rect(room.x, bottom - _TRAY, room.width, _TRAY)
            dice = partial(draw_roll, sheet.surface, sheet.pixels(tray), playback.roll, sheet.scale)
            self._tray.draw(sheet, tray, playback.roll, dice)
            bottom = tray.top - _GAP
        if ask:
            top = ask(sheet, Rect(room.x, top, room.width, bottom - top)) + _GAP
        self.log.draw(sheet, Rect(room.x + 4, top, room.w - 8, bottom - top), playback.lines)

    def rehearse_card(self, unseen: Sheet, model: Model) -> None:
        """So that it is ready for when the Model is pointed at."""
        if self._room:
            self._draw_card(unseen, self._room, model)

    def _stop_reading(self) -> None:
        self.reader = None

    def _draw_card(self, sheet: Sheet, room: Rect, model: Model | None) -> int:
        table, box = self.playback.table, room.move_to(height=card.HEIGHT)
        if model:
            paint = partial(card.draw_card, sheet, box, table, model)
            self._cards[model.id].draw(sheet, box, (table, model), paint)
            sheet.spot(
                box.move_to(size=_PORTRAIT), _READ.title, partial(self.read, model), tip=_READ
            )
            return box.bottom
        goal = Outlook("Your goal")
        for line in filter(None, [*table.scenario.goal, lone_stance(table)]):
            goal.say(line)
        return goal.draw(sheet, room)
