"""Where the camera goes by itself."""

from math import dist

from game.model.models import Model
from game.model.table import Table
from game.render.camera import Camera
from game.render.playback import Playback
from game.ui.viewer import Viewer

_WORTH_A_LOOK = 14.0
"""What happens farther than this from every crew Model is left to the log."""


class Follower:
    """Draws back to show the whole table while the herds run, and otherwise follows the action."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self._before_herds: Camera | None = None
        self._closed_in = self._drawn_back = False

    def attend(self, table: Table, model: Model) -> None:
        """Shows the Model whose Turn it is. The first time, it closes in on the whole crew."""
        if self._drawn_back:  # M8: a shot at a running herd is aimed from close by.
            self._drawn_back = False
            self.viewer.frame([model.at], 12)
        elif self._closed_in:
            self.viewer.reveal([model.at], 7)
        else:
            self._closed_in = True
            self.viewer.frame((each.at for each in table.members(model.side) if each.on_table), 11)

    def follow(self, playback: Playback) -> None:
        if playback.herds_moving:
            self._before_herds = self._before_herds or self.viewer.destination
            if playback.busy and not self._drawn_back:
                self._drawn_back = True
                self.viewer.fit()
            return
        if self._before_herds:
            self.viewer.glide(self._before_herds)
            self._before_herds, self._drawn_back = None, False
        crews = [model.at for model in playback.table.standing if model.is_crew]
        if any(dist(point, at) < _WORTH_A_LOOK for point in playback.focus for at in crews):
            self.viewer.reveal(playback.focus, 2)
