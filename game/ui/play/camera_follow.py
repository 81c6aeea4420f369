"""Moves the camera automatically to follow the action."""

from math import dist

from game.model.model_state import Model
from game.model.table import Table
from game.render.camera import Camera
from game.render.playback import Playback
from game.ui.table.camera_input import CameraController

_FOLLOW_DISTANCE = 14.0
"""What happens farther than this from every crew Model is left to the log."""


class CameraFollower:
    """Draws back to show the whole table while the herds run, and otherwise follows the action."""

    def __init__(self, camera_input: CameraController) -> None:
        self.camera_input = camera_input
        self._before_herds: Camera | None = None
        self._zoomed_in = self._zoomed_out = False

    def show_model(self, table: Table, model: Model) -> None:
        """Shows the Model whose Turn it is. The first time, it closes in on the whole crew."""
        if self._zoomed_out:  # M8: a shot at a running herd is aimed from close by.
            self._zoomed_out = False
            self.camera_input.frame([model.at], 12)
        elif self._zoomed_in:
            self.camera_input.reveal([model.at], 7)
        else:
            self._zoomed_in = True
            self.camera_input.frame(
                (each.at for each in table.members(model.side) if each.on_table), 11
            )

    def follow(self, playback: Playback) -> None:
        if playback.herds_moving:
            self._before_herds = self._before_herds or self.camera_input.destination
            if playback.busy and not self._zoomed_out:
                self._zoomed_out = True
                self.camera_input.fit()
            return
        if self._before_herds:
            self.camera_input.ease_to(self._before_herds)
            self._before_herds, self._zoomed_out = None, False
        crews = [model.at for model in playback.table.standing if model.is_crew]
        if any(dist(point, at) < _FOLLOW_DISTANCE for point in playback.focus for at in crews):
            self.camera_input.reveal(playback.focus, 2)
