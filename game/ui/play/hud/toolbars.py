"""Fills and draws the top bar, the scoreboard and the status bar."""

from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.host.scenes import scene_of
from game.model.terms import ModelId
from game.render.last_value_cache import LastValueCache
from game.ui.play.hud import side_panel, top_bar
from game.ui.play.hud.top_bar import ToolButton
from game.ui.play.screen_layers import STATUS_BAR_HEIGHT, StatusBar
from game.ui.table.ruler import Ruler
from game.ui.widgets.cached_panel import CachedPanel
from game.ui.widgets.context import UiContext

if TYPE_CHECKING:
    from game.ui.play.screen import PlayScreen


class Toolbars:
    """The bars above and below the table."""

    def __init__(self, screen: "PlayScreen") -> None:
        self._screen = screen
        self._top, self._status_bar = CachedPanel(), StatusBar()
        self._tools: LastValueCache[list[ToolButton]] = LastValueCache()
        self._tools_rect: LastValueCache[Rect] = LastValueCache()

    def draw(self, ui: UiContext, acting: ModelId | None) -> None:
        screen, match, table = self._screen, self._screen.match, self._screen.table
        left, top = ui.rect.right - side_panel.WIDTH, top_bar.HEIGHT
        strip = Rect(0, ui.rect.bottom - STATUS_BAR_HEIGHT, left, STATUS_BAR_HEIGHT + 1)
        self._status_bar.draw(ui, strip, self._hint, screen.layers)
        board, seat = screen.scoreboard, screen.handover.active_seat
        board.draw(ui, Rect(0, top, left, board.height), table, seat and seat.crew)
        state = ui.input_version, match.history.saved, match.seats, screen.side_panel, screen.ruler
        tools, herds = self._tools.get(state, self._make_tools), screen.playback.herds_moving
        bar = table, herds, acting, screen.clicks.pick, tools, not board.height
        paint = partial(top_bar.draw_bar, ui, *bar)
        room = self._tools_rect.get(
            (tools, ui.rect, ui.scale), partial(top_bar.tools_rect, ui, tools)
        )
        self._top.draw(ui, room, bar, paint)

    def _make_tools(self) -> list[ToolButton]:
        screen = self._screen
        return [
            *screen.undo_redo.tools,
            ToolButton(
                "Log", screen.side_panel.toggle_log, pygame.K_l, screen.side_panel.whole_log
            ),
            ToolButton("Ruler", self._toggle_ruler, pygame.K_q, screen.ruler is not None),
            ToolButton("Sight", self._open_sight, pygame.K_t),
            ToolButton("Rules", screen.app.navigator.rules, tip=top_bar.RULES_TIP),
            ToolButton("Menu", screen.pause),
        ]

    @property
    def _hint(self) -> str:
        screen = self._screen
        if screen.side_panel.sheet_viewer:
            return "Choose whose sheet to read. Esc goes back."
        if screen.ruler:
            return screen.ruler.hint
        if model := screen.clicks.model_to_halt(screen.pointer):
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
        self._screen.app.navigator.sandbox(scene_of(self._screen.match))
