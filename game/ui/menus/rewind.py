"""The list of earlier Turns, any of which the game can be taken back to."""

from functools import partial

import pygame
from pygame import Rect

from game.host.history import PastTurn
from game.host.match import Match
from game.model.errors import IllegalCommandError
from game.render import theme
from game.ui.app import App
from game.ui.menus.dialog import BUTTON
from game.ui.menus.scrolling import Scrolling
from game.ui.sheet import Look, Sheet, Tip

_PITCH = 40
_TERMS = (
    "All that came after the Turn is lost, and standing orders lapse. The same choices give the "
    "same dice. The log and the result show that the game was rewound."
)


class RewindScreen(Scrolling):
    """It lies over the pause menu, and a rewind closes both."""

    def __init__(self, app: App, match: Match) -> None:
        super().__init__(app)
        self._match = match
        self._turns = match.history.turns()[::-1]
        self._chosen: PastTurn | None = None

    def draw(self, sheet: Sheet) -> None:
        inside = self.frame(sheet, (760, 640), "Rewind", "To the start of an earlier Turn")
        terms = sheet.paragraph(_TERMS, inside.move_to(height=0), 15, theme.INK_DIM)
        room = Rect(inside.x, terms.bottom + 12, inside.width, inside.bottom - terms.bottom - 12)
        self.draw_rows(sheet, room, [partial(self._draw_turn, t) for t in self._turns], _PITCH)
        place = Rect(0, 0, 240, BUTTON).move_to(bottomright=inside.bottomright)
        deed = partial(self._rewind, self._chosen) if self._chosen else None
        label = "Rewind to this Turn" if deed else "Choose a Turn"
        told = None if deed else Tip("Rewind", "Click a Turn in the list first.")
        sheet.button(place, label, deed, key=pygame.K_RETURN, tip=told, look=Look.PRIMARY, size=16)

    def _draw_turn(self, turn: PastTurn, sheet: Sheet, row: Rect) -> None:
        table, model = turn.table, turn.model
        number, tick = table.when(table.clock.now)
        crew = f" ({table.crews[model.side].name})" if len(table.crews) > 1 else ""
        label = f"Round {number}, Tick {tick}: {model.name}{crew}"
        look = Look.CHOSEN if turn is self._chosen else Look.PLAIN
        sheet.button(row.inflate(0, -4), label, partial(setattr, self, "_chosen", turn), look=look)

    def _rewind(self, turn: PastTurn) -> None:
        try:
            self._match.history.rewind(turn)
        except IllegalCommandError as refusal:
            self.app.notify(str(refusal))
            return
        self.app.pop()
        self.app.pop()
