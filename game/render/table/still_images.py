"""Still pictures of a game's table. They need no window."""

import pygame

from game.model.maps import MapArt
from game.model.table_state import Table
from game.render.surface_cache import blit_centred
from game.render.table import TableRenderer
from game.render.table.model_pictures import miniature_picture

_LONGER_SIDE = 1600
_NARROWEST = 320
_SMALLEST_MINIATURE = 0.07
"""As a share of a thumbnail's longer side."""


def table_picture(table: Table, art: MapArt) -> pygame.Surface:
    """The whole table, rim and all, as the window would show it."""
    sides = table.terrain.width, table.terrain.height
    size = [max(round(_LONGER_SIDE * side / max(sides)), _NARROWEST) for side in sides]
    picture = pygame.Surface(size, depth=32)
    renderer = TableRenderer(table.terrain, art, picture.get_rect(), synchronous=True)
    renderer.draw_ground(picture, table)
    renderer.draw_models(picture, table)
    renderer.draw_labels(picture, 1)
    return picture


def with_models(thumbnail: pygame.Surface, table: Table) -> pygame.Surface:
    """A copy of a small picture of the ground, with the Models on it, large enough to be seen."""
    picture, scale = thumbnail.copy(), thumbnail.width / table.terrain.width
    for model in table.standing:
        across = max(model.profile.base * scale, max(picture.size) * _SMALLEST_MINIATURE, 8)
        miniature = miniature_picture(table, model, round(min(across, max(8, *picture.size))))
        blit_centred(picture, miniature, (model.at[0] * scale, model.at[1] * scale))
    return picture
