"""Moves the camera automatically to frame the action."""

from collections.abc import Sequence
from functools import partial
from math import dist

from game.geometry import Circle, Point
from game.model.model_state import Model
from game.model.table_state import Table
from game.render.camera import Camera
from game.render.playback import Playback
from game.rules.queries.sides import distance
from game.rules.queries.stats import speed
from game.ui.table.camera_input import CameraController

_FOLLOW_DISTANCE = 14.0
"""What happens farther than this from the player's Models is left to the log."""
_CLOSE_INCHES = 25.5
"""The window's height in inches of table, close up. A 1” base is then 42 pixels at 1080p."""
_MARGIN = 2.0
"""Inches of table kept in view round the action."""
_QUARRY_DISTANCE = 26.0
"""The inches within which a quarry is kept in view, if it fits."""


def quarry_of(table: Table, model: Model) -> list[Model]:
    """The nearest Foe or the nearest herd, whichever is nearer to the Model."""
    others = (each for each in table.standing if each.is_foe or each.is_animal)
    nearest = min(others, key=partial(distance, table, model), default=None)
    if nearest and nearest.herd:
        herd = (each for each in table.standing if each.herd == nearest.herd)
        return sorted(herd, key=partial(distance, table, model))
    return [nearest] if nearest else []


class CameraFollower:
    """Frames who acts and its target from close up, and moves no further than that needs.

    It draws back to the whole table while the herds run. It holds still once the player has
    moved the camera. Until a player has been asked for an order, it never closes in.
    """

    def __init__(self, camera_input: CameraController) -> None:
        self.camera_input = camera_input
        self.window_height = 0
        """In pixels. Set it before `show_model`."""
        self._before_herds: Camera | None = None
        self._zoomed_out = False
        self._shown: Model | None = None

    def show_model(self, table: Table, model: Model, points: Sequence[Point] = ()) -> None:
        """Frames a Model with the points, or else with its reach and what fits of its quarry.

        In a game's first Tick the view is drawn back until it holds the nearest animal too.
        """
        controller, before, self._shown = self.camera_input, self._shown, model
        if before and before.side != model.side and before.is_crew and model.is_crew:
            controller.moved_by_player = False  # The next player has not moved it.
        self._zoomed_out = False  # M8: a shot at a running herd is aimed from close by.
        if points:
            needed = [Circle(each, _MARGIN) for each in (model.at, *points)]
            if not controller.moved_by_player:
                controller.show(needed, (), self._close_scale)
            elif not all(controller.destination.shows(each.centre) for each in needed):
                controller.show(needed, (), controller.destination.scale)
            return
        if controller.moved_by_player:
            if (not before or before.id != model.id) and not controller.destination.shows(model.at):
                controller.reveal([model.at], 7)
            return
        reach = Circle(model.at, model.radius + min(speed(table, model), 8) + 1)
        needed, scale = [reach], self._close_scale
        animals = (each for each in table.standing if each.is_animal and table.clock.now == 1)
        if nearest := min(animals, key=partial(distance, table, model), default=None):
            needed.append(Circle(nearest.at, nearest.radius + _MARGIN))
            scale = min(scale, controller.destination.scale) if before else scale
        quarry = (
            each
            for each in quarry_of(table, model)
            if distance(table, model, each) < _QUARRY_DISTANCE
        )
        wanted = [Circle(each.at, each.radius + _MARGIN) for each in quarry]
        controller.show(needed, wanted, scale, recentre=before is None)

    def resume(self, table: Table, model: Model | None) -> None:
        """Takes the camera back from the player, and frames the Model."""
        self.camera_input.moved_by_player = False
        if model and model.on_table:
            self._shown = None
            self.show_model(table, model)

    def follow(self, playback: Playback) -> None:
        """Follows the animation that is playing."""
        controller = self.camera_input
        if controller.moved_by_player:
            self._before_herds, self._zoomed_out = None, False
            return
        if playback.herds_moving:
            self._before_herds = self._before_herds or controller.destination
            if playback.busy and not self._zoomed_out:
                self._zoomed_out = True
                controller.fit()
            return
        if self._before_herds:
            controller.ease_to(self._before_herds)
            self._before_herds, self._zoomed_out = None, False
        if self._concerns_player(playback.table, playback.focus):
            action = [Circle(point, _MARGIN) for point in playback.focus]
            controller.show(action, (), controller.destination.scale)

    @property
    def _close_scale(self) -> float:
        return self.window_height / _CLOSE_INCHES

    def _concerns_player(self, table: Table, points: Sequence[Point]) -> bool:
        """Whether a point is near the crew that was last asked, or before that near any crew."""
        side = self._shown.side if self._shown and self._shown.is_crew else None
        crews = [each for each in table.standing if each.is_crew]
        own = [each for each in crews if each.side == side] or crews
        return any(dist(point, each.at) < _FOLLOW_DISTANCE for point in points for each in own)
