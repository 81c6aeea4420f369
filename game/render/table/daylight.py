"""The daylight on the ground, which fails toward nightfall."""

import pygame

from game.model.table_state import Table
from game.render.display_list import DrawTarget
from game.render.surface_cache import cached_surface
from game.render.theme import Colour, mix

FULL_DAY: Colour = (255, 255, 255)
_LIGHTS = (FULL_DAY, FULL_DAY, (255, 244, 220), (255, 216, 180), (214, 184, 196), (158, 166, 226))
"""At even steps from the first Tick to the last."""
_STEPS = 30
"""Each change of light repaints the whole view, so there are only so many."""
_STRIP_ROWS = 128


def daylight(table: Table) -> Colour:
    """The colour by which the ground is multiplied at this time of the game."""
    share = min(table.clock.now / (table.scenario.rounds * table.scenario.ticks), 1)
    along = round(share * _STEPS) * (len(_LIGHTS) - 1) / _STEPS
    earlier = min(int(along), len(_LIGHTS) - 2)
    return mix(_LIGHTS[earlier], _LIGHTS[earlier + 1], along - earlier)


def draw_daylight(surface: DrawTarget, light: Colour) -> None:
    """Tints the surface's clip. It blits strips, as a blended `fill` is many times slower."""
    if light != FULL_DAY:
        box, strip = surface.get_clip(), _strip(light, surface.width)
        for top in range(box.top, box.bottom, _STRIP_ROWS):
            surface.blit(strip, (box.left, top), special_flags=pygame.BLEND_RGB_MULT)


@cached_surface(megabytes=2)
def _strip(light: Colour, width: int) -> pygame.Surface:
    strip = pygame.Surface((width, _STRIP_ROWS), depth=32)
    strip.fill(light)
    return strip
