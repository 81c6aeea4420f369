"""The status bar's switches for the view of the table: all the labels, and the following camera."""

import pygame

from game.render.label_layout import MOST_LABELS
from game.ui.play.hud.top_bar import ToolButton
from game.ui.play.screen_layers import ScreenLayer
from game.ui.table.camera_input import CameraController
from game.ui.widgets.context import Callback, Tip

_LABELS_TIP = Tip(
    "All labels",
    f"The table shows {MOST_LABELS} labels at most, for what you point at. This shows the rest.",
)
_FOLLOW_TIP = Tip(
    "Follow",
    "You have moved the view, so it holds still. Click, or press End, to follow the action again.",
)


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
