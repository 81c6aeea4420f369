"""Draws the dead where they fell: a stain, and on it the grey miniature, knocked over."""

import math
from collections.abc import Iterator

import pygame
from msgspec.structs import replace

from game.geometry import ahead
from game.model.table_state import Table
from game.render import sprites
from game.render.camera import Camera
from game.render.playback.animations import resting_pose
from game.render.surface_cache import Blit, cached_surface, centred, from_svg
from game.render.table.model_pictures import miniature_of
from game.render.table.model_sprites import tipped

_NEVER_PLACED = (0.0, 0.0)
_GREY = (190, 182, 176, 190)
_BLOTS = ((0, 30), (20, 19), (23, 15), (19, 20), (26, 11), (41, 5), (44, 3), (39, 4))
"""A stain's discs: how far out each lies, and its radius, in a picture 100 across."""


def fallen_blits(camera: Camera, table: Table) -> Iterator[Blit]:
    """An animal or a Model with a body token leaves only the stain, as its token stands for it."""
    bodies = {token.of for token in table.tokens}
    for model in table.models.values():
        if model.alive or model.at == _NEVER_PLACED:
            continue
        diameter = max(1, round(camera.pixels(model.profile.base)))
        if diameter > sprites.LARGEST_FIGURE or not camera.shows(model.at, -model.profile.base):
            continue
        at, heading = camera.to_screen(model.at), resting_pose(table, model).heading
        yield centred(_stain(round(diameter * 1.25), round(heading)), at)
        if not model.is_animal and model.id not in bodies:
            whole = replace(model, lost=0)  # All of the Dozen lie there.
            yield centred(_fallen_figure(miniature_of(table, whole, diameter, heading)), at)


@cached_surface(megabytes=6)
def _fallen_figure(miniature: pygame.Surface) -> pygame.Surface:
    picture = pygame.transform.grayscale(tipped(miniature, 1))
    grey = pygame.Surface(picture.size, pygame.SRCALPHA)
    grey.fill(_GREY)
    picture.blit(grey, special_flags=pygame.BLEND_RGBA_MULT)
    return picture


@cached_surface(megabytes=4)
def _stain(side: int, turn: int) -> pygame.Surface:
    discs = ""
    for number, (out, radius) in enumerate(_BLOTS):
        x, y = ahead((0, 0), turn + number * math.tau * 0.382, out)
        discs += f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}"/>'
    return from_svg(f'<g fill="#3c0d0b" fill-opacity="0.38">{discs}</g>', (side, side))
