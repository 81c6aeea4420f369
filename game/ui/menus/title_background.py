"""The title screen's background: a moment of a hunt, posed on the real table."""

from functools import partial
from itertools import product

import numpy as np
import pygame
from msgspec.structs import replace

from game.geometry import Point, bearing
from game.host.setups import Choices, map_art, resolve
from game.injectables import injectable
from game.model.model_state import FOES, HERDS, Model, Whereabouts
from game.model.table_state import Table
from game.render import strokes, theme
from game.render.camera import Camera
from game.render.playback.animations import FigurePose
from game.render.surface_cache import clipped
from game.render.table.model_sprites import draw_figure
from game.render.terrain import Board
from game.scheduler import AwaitedWork, time_slice
from game.timeslice import Pausable, may_pause

_CENTRE = (31.4, 26.3)
_VIEW = (22.4, 12.6)
"""Inches that any window shows, unless it is so wide that it would pass the table's edge."""
_WIDEST_VIEW = 33
_HUNTERS = ((32.0, 23.3), (30.0, 27.7), (32.6, 25.5), (31.9, 28.4), (29.9, 22.3))
_DEER = ((36.4, 27.3), (34.7, 28.3), (38.2, 27.5))
_WOLVES = ((36.9, 23.6), (38.2, 22.0))
_GIANT = (40.9, 28.4)
_ARCHER = 2
_PATCH = 256


class TitleBackground:
    """The title's picture, painted a little on each frame so that the menu responds at once."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.picture = pygame.Surface(size)
        self._work = Pausable(partial(_paint, self.picture))

    @injectable
    def paint(self) -> bool:
        """Paints some more, and says whether the picture is finished."""
        return self._work.run(time_slice(AwaitedWork.TITLE))


def _paint(picture: pygame.Surface) -> None:
    setup, (width, height) = resolve(Choices(seed=0)), picture.size
    table, board = Table.opening(setup), Board(setup.terrain, map_art(setup.map), synchronous=True)
    camera = Camera(picture.get_rect(), (setup.terrain.width, setup.terrain.height))
    camera.scale = max(min(width / _VIEW[0], height / _VIEW[1]), width / _WIDEST_VIEW)
    camera.centre_on(_CENTRE)
    for corner in product(range(0, width, _PATCH), range(0, height, _PATCH)):
        with clipped(picture, pygame.Rect(corner, (_PATCH, _PATCH))):
            board.draw(picture, camera)
        may_pause()
    _draw_aim(picture, camera)
    for pose in _poses(table):
        draw_figure(picture, camera, table, pose)
        may_pause()
    picture.blit(_vignette(picture.size), special_flags=pygame.BLEND_RGB_MULT)


def _poses(table: Table) -> list[FigurePose]:
    def pose(model: Model, at: Point, facing: Point) -> FigurePose:
        placed = replace(model, at=at, whereabouts=Whereabouts.TABLE)
        return FigurePose(placed, at, bearing(at, facing))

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


def _vignette(size: tuple[int, int]) -> pygame.Surface:
    """A tint that is warm on the hunt, and dark in the corners and at the left, behind the menu."""
    x, y = np.meshgrid(np.linspace(0, 1, 320), np.linspace(0, 1, 180), indexing="ij")
    rise = np.clip((x - 0.16) / 0.36, 0, 1)
    light = (rise * rise * (3 - 2 * rise)) * (1 - 1.1 * (x - 0.64) ** 2 - 1.1 * (y - 0.45) ** 2)
    shade, sun = np.array((52, 42, 58)), np.array((255, 250, 236))
    tint = shade + (sun - shade) * np.clip(light * 1.06, 0, 1)[..., None]
    small = pygame.Surface(x.shape)
    pygame.surfarray.blit_array(small, tint.astype(np.uint8))
    return pygame.transform.smoothscale(small, size)
