"""The bars above and below the table: the Round and the tools, the scores, and the hint."""

from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.host.scenes import scene_of
from game.model.terms import ModelId
from game.render.latest import Latest
from game.ui.play import side_panel, top_bar
from game.ui.play.layers import STRIP, Strip
from game.ui.play.top_bar import Tool
from game.ui.retained import Retained
from game.ui.ruler import Ruler
from game.ui.sheet import Sheet

if TYPE_CHECKING:
    from game.ui.play.screen import PlayScreen


class Bars:
    def __init__(self, screen: "PlayScreen") -> None:
        self._screen = screen
        self._top, self._strip = Retained(), Strip()
        self._tools: Latest[list[Tool]] = Latest()
        self._room: Latest[Rect] = Latest()

    def draw(self, sheet: Sheet, acting: ModelId | None) -> None:
        screen, match, table = self._screen, self._screen.match, self._screen.table
        left, top = sheet.rect.right - side_panel.WIDTH, top_bar.HEIGHT
        strip = Rect(0, sheet.rect.bottom - STRIP, left, STRIP + 1)
        self._strip.draw(sheet, strip, self._hint, screen.layers)
        board, floor = screen.scoreboard, screen.usher.floor
        board.draw(sheet, Rect(0, top, left, board.height), table, floor and floor.crew)
        state = sheet.spell, match.history.trail, match.seats, screen.side, screen.ruler
        tools, herds = self._tools.of(state, self._make_tools), screen.playback.herds_moving
        bar = table, herds, acting, screen.clicks.pick, tools, not board.height
        paint = partial(top_bar.draw_bar, sheet, *bar)
        room = self._room.of(
            (tools, sheet.rect, sheet.scale), partial(top_bar.room_for, sheet, tools)
        )
        self._top.draw(sheet, room, bar, paint)

    def _make_tools(self) -> list[Tool]:
        screen = self._screen
        return [
            *screen.undoing.tools,
            Tool("Log", screen.side.toggle_log, pygame.K_l, screen.side.whole_log),
            Tool("Ruler", self._toggle_ruler, pygame.K_q, screen.ruler is not None),
            Tool("Sight", self._open_sight, pygame.K_t),
            Tool("Rules", screen.app.rules, tip=top_bar.RULES),
            Tool("Menu", screen.pause),
        ]

    @property
    def _hint(self) -> str:
        screen = self._screen
        if screen.side.reader:
            return "Choose whose sheet to read. Esc goes back."
        if screen.ruler:
            return screen.ruler.hint
        if model := screen.clicks.to_halt(screen.pointer):
            return f"{model.name} has a standing order. Click to call a halt."
        for layer in screen.layers:
            if hint := layer.hint:
                return hint
        if screen.prompt:
            return screen.prompt.hint
        return "Space skips ahead." if screen.playback.busy else ""

    def _toggle_ruler(self) -> None:
        self._screen.ruler = None if self._screen.ruler else Ruler()

    def _open_sight(self) -> None:
        self._screen.handle(pygame.Event(pygame.WINDOWFOCUSLOST))
        self._screen.app.sandbox(scene_of(self._screen.match))
