"""The play screen's toolbars: the top bar, the status bar and its switches for the view."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from game.host.order_runner import describe_order
from game.model.model_state import Model
from game.model.terms import ModelId
from game.render.label_layout import MOST_LABELS
from game.render.last_value_cache import LastValueCache
from game.ui.play.director import Director
from game.ui.play.hud import side_panel, top_bar
from game.ui.play.hud.side_panel import SidePanel
from game.ui.play.hud.top_bar import ToolButton
from game.ui.play.interaction import Interaction
from game.ui.play.screen_layers import STATUS_BAR_HEIGHT, ScreenLayer, StatusBar
from game.ui.table.camera_input import CameraController
from game.ui.widgets.cached_panel import CachedPanel
from game.ui.widgets.context import Callback, Tip, UiContext

_LABELS_TIP = Tip(
    "All labels",
    f"The table shows {MOST_LABELS} labels at most, for what you point at. This shows the rest.",
)
_FOLLOW_TIP = Tip(
    "Follow",
    "You have moved the view, so it holds still. Click, or press End, to follow the action again.",
)


class Toolbars:
    """The bars above and below the table."""

    def __init__(
        self,
        director: Director,
        state: Interaction,
        side: SidePanel,
        make_tools: Callable[[], list[ToolButton]],
        pick: Callable[[Model], None],
    ) -> None:
        self._director, self._state, self._side = director, state, side
        self._make_tools, self._pick = make_tools, pick
        self._top, self._status_bar = CachedPanel(), StatusBar()
        self._tools: LastValueCache[list[ToolButton]] = LastValueCache()
        self._tools_rect: LastValueCache[Rect] = LastValueCache()

    def draw_status_bar(self, ui: UiContext) -> None:
        width = ui.rect.right - side_panel.WIDTH
        strip = Rect(0, ui.rect.bottom - STATUS_BAR_HEIGHT, width, STATUS_BAR_HEIGHT + 1)
        self._status_bar.draw(ui, strip, self._hint, self._state.layers)

    def draw_top_bar(self, ui: UiContext, acting: ModelId | None, show_score: bool) -> None:
        match, playback = self._director.match, self._director.playback
        key = ui.input_version, match.history.saved, match.seats, playback, self._state.ruler
        tools = self._tools.get(key, self._make_tools)
        bar = playback.table, playback.herds_moving, acting, self._pick, tools, show_score
        measure = partial(top_bar.tools_rect, ui, tools)
        room = self._tools_rect.get((tools, ui.rect, ui.scale), measure)
        self._top.draw(ui, room, bar, partial(top_bar.draw_bar, ui, *bar))

    @property
    def _hint(self) -> str:
        state = self._state
        if self._side.sheet_viewer:
            return "Choose whose sheet to read. Esc goes back."
        if state.ruler:
            return state.ruler.hint
        if model := state.model_to_halt(state.pointer):
            table, auto_answers = self._director.playback.table, self._director.match.auto_answers
            return (
                f"{model.name} is {describe_order(table, model, auto_answers)}. Click to take over."
            )
        for layer in state.layers:
            if hint := layer.hint:
                return hint
        if state.prompt:
            return state.prompt.hint
        return "Tab skips ahead." if self._director.playback.busy else ""


class ViewSwitches(ScreenLayer):
    """The Labels switch, and the Follow button that shows once the player has moved the camera."""

    def __init__(self, camera_input: CameraController, follow: Callback) -> None:
        self._camera_input, self._follow = camera_input, follow
        self._layout = camera_input.renderer.label_layout

    @property
    def tools(self) -> list[ToolButton]:
        on = self._layout.show_all
        labels = ToolButton("Labels", self._toggle_labels, pygame.K_F9, on, _LABELS_TIP)
        follow = ToolButton("Follow", self._follow, tip=_FOLLOW_TIP)
        return [labels, follow] if self._camera_input.moved_by_player else [labels]

    def _toggle_labels(self) -> None:
        self._layout.show_all = not self._layout.show_all
