"""The rulebook's pictures, by name. Each is drawn as the game would draw it, at any size."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import pygame

from game.host.rulebook import FOLDER
from game.host.scenes import open_scene
from game.model.scenes import Scene
from game.render import theme
from game.ui.rulebook import dioramas, still_lifes
from game.ui.sheet import Sheet


class Illustration(NamedTuple):
    height: int
    paint: Callable[[Sheet], object]
    scene: Scene | None = None
    """What it shows, if that can be tried out in Range & Sight."""


@cache
def illustration(name: str) -> Illustration:
    """Unless it is named here, it is the scene of that name, with the answers to its questions."""
    match name:
        case "check":
            return Illustration(110, still_lifes.draw_check)
        case "advantage":
            return Illustration(110, still_lifes.draw_advantage)
        case "cards":
            return Illustration(140, still_lifes.draw_cards)
        case "track":
            return Illustration(84, partial(still_lifes.draw_ticks, table=_scene(name).table))
        case "terrain":
            return Illustration(430, dioramas.draw_terrain)
    scene = _scene(name)
    height = dioramas.height_of(scene)
    return Illustration(
        height,
        partial(dioramas.draw_scene, scene=scene, overlay=dioramas.OVERLAYS.get(name)),
        scene if scene.questions else None,
    )


def painted(name: str, size: tuple[int, int], scale: float) -> pygame.Surface:
    picture = pygame.Surface(size, depth=32)
    picture.fill(theme.PANEL)
    illustration(name).paint(Sheet(picture, scale, (-1, -1)))
    return picture


def _scene(name: str) -> Scene:
    return open_scene(FOLDER / "scenes" / f"{name}.json")
