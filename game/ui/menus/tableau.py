"""The title's picture: a moment of a hunt, posed on the real table."""

import numpy as np
import pygame
from msgspec.structs import replace

from game.geometry import Point, bearing
from game.host.setups import Choices, map_art, resolve
from game.model.models import FOES, HERDS, Model, Whereabouts
from game.model.table import Table
from game.render import strokes, theme
from game.render.camera import Camera
from game.render.playback.motions import Pose
from game.render.stage import Stage
from game.render.stage.figures import draw_figure

_CENTRE = (31.4, 26.3)
_VIEW = (22.4, 12.6)
"""The most that is shown, in inches. The picture is cropped to fill the window."""
_HUNTERS = ((32.0, 23.3), (30.0, 27.7), (32.6, 25.5), (31.9, 28.4), (29.9, 22.3))
_DEER = ((36.4, 27.3), (34.7, 28.3), (38.2, 27.5))
_WOLVES = ((36.9, 23.6), (38.2, 22.0))
_GIANT = (40.9, 28.4)
_ARCHER = 2


class Tableau:
    """It is painted a little on each frame, so that the title answers at once."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.picture = pygame.Surface(size)
        self.finished = False
        setup = resolve(Choices(seed=0))
        self._table = Table.opening(setup)
        self._stage = Stage(setup.terrain, map_art(setup.map), self.picture.get_rect())
        self._stage.camera.scale = max(size[0] / _VIEW[0], size[1] / _VIEW[1])
        self._stage.camera.centre_on(_CENTRE)

    def paint(self) -> None:
        """Call it until the picture is `finished`."""
        camera = self._stage.camera
        self._stage.draw_ground(self.picture, self._table)
        if self._stage.board.settled:
            _draw_aim(self.picture, camera)
            for pose in _poses(self._table):
                draw_figure(self.picture, camera, self._table, pose)
            self.picture.blit(_dusk(self.picture.size), special_flags=pygame.BLEND_RGB_MULT)
            self.finished = True


def _poses(table: Table) -> list[Pose]:
    def pose(model: Model, at: Point, facing: Point) -> Pose:
        placed = replace(model, at=at, whereabouts=Whereabouts.TABLE)
        return Pose(placed, at, bearing(at, facing))

    scenario, quarry, water = table.scenario, _DEER[0], (36.0, 32.0)
    poses = [pose(m, at, quarry) for m, at in zip(table.models.values(), _HUNTERS, strict=False)]
    for side, profiles, places, facing in (
        (HERDS, scenario.herds[0], _DEER, water),
        (FOES, scenario.minions, _WOLVES, _HUNTERS[_ARCHER]),
        (FOES, [scenario.adversary] if scenario.adversary else [], [_GIANT], quarry),
    ):
        for profile, at in zip(profiles, places, strict=False):
            poses.append(pose(Model.fresh(profile.id, profile.name, side, profile), at, facing))
    return poses


def _draw_aim(surface: pygame.Surface, camera: Camera) -> None:
    archer, quarry = camera.to_screen(_HUNTERS[_ARCHER]), camera.to_screen(_DEER[0])
    width, dash = camera.pixels(0.05), camera.pixels(0.2)
    ring = camera.pixels(0.72)
    x, y = pygame.Vector2(quarry).move_towards(archer, ring)
    strokes.dashed(surface, [(x, y), archer], theme.GOLD, width, dash=dash, edged=True)
    strokes.ring(surface, quarry, ring, theme.GOLD, width, edged=True)


def _dusk(size: tuple[int, int]) -> pygame.Surface:
    """Warm light on the hunt, falling away to the corners, and to the left where the menu is."""
    x, y = np.meshgrid(np.linspace(0, 1, 320), np.linspace(0, 1, 180), indexing="ij")
    rise = np.clip((x - 0.16) / 0.36, 0, 1)
    light = (rise * rise * (3 - 2 * rise)) * (1 - 1.1 * (x - 0.64) ** 2 - 1.1 * (y - 0.45) ** 2)
    shade, sun = np.array((52, 42, 58)), np.array((255, 250, 236))
    tint = shade + (sun - shade) * np.clip(light * 1.06, 0, 1)[..., None]
    small = pygame.Surface(x.shape)
    pygame.surfarray.blit_array(small, tint.astype(np.uint8))
    return pygame.transform.smoothscale(small, size)
