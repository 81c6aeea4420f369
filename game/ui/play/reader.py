"""Reading Models' full sheets, over the table, at any moment of a game."""

from functools import partial

import pygame
from pygame import Rect

from game.model.models import Model
from game.model.table import Table
from game.model.terms import ModelId, Role
from game.ui.dossier import draw_dossier, height_of
from game.ui.play.buttons import Button, Menu, back_button
from game.ui.retained import Retained
from game.ui.sheet import Deed, Sheet

_SIZE = 880, 570


class Reader:
    """The game goes on beneath it, and the sheet keeps up."""

    def __init__(self, table: Table, first: Model | None, close: Deed) -> None:
        """With no Model to begin with, it opens on the Adversary's sheet, or else a crew's."""
        readable = sorted(
            (each for each in table.standing if not each.is_animal),
            key=lambda each: (each.role is not Role.ADVERSARY, each.is_foe),
        )
        self._open = next((each.id for each in (first, *readable) if each), None)
        lines = [Button(each.name, partial(self._turn_to, each.id)) for each in readable]
        self._menu, self._page, self._close = Menu(lines, [back_button(close)]), Retained(), close
        self._measured: object = None
        self._height = 0

    def model(self, table: Table) -> Model | None:
        return table.models.get(self._open) if self._open else None

    def draw(self, sheet: Sheet, room: Rect, table: Table) -> int:
        """The list goes in the side panel's `room`. Returns how far down that reaches."""
        sheet.spot(Rect(0, 0, room.x, sheet.rect.height), deed=self._close, key=pygame.K_F2)
        if model := self.model(table):
            box = Rect((0, 0), _SIZE).move_to(center=(room.x // 2 - 6, sheet.rect.centery + 40))
            if (subject := (table, model, sheet.scale)) != self._measured:
                self._measured, self._height = subject, height_of(sheet.scale, box, table, model)
            paint = partial(draw_dossier, sheet, box, self._height, table, model)
            self._page.draw(sheet, box.move_to(height=self._height), subject, paint)
        return self._menu.draw(sheet, room).top

    def _turn_to(self, model: ModelId) -> None:
        self._open = model
