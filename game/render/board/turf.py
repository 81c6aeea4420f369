"""Grass: the ground of a table with no art, and the start of our own tileset."""

from functools import cache

import numpy as np
import pygame

from game.render.board import flora
from game.render.board.canvas import Canvas
from game.render.board.marks import Decal, Facets
from game.render.board.pigment import Ramp, noise, picture_of, tone
from game.render.board.shelf import Shelf

TURF_INCHES = 6
TURF_SCALE = 96
GRASS = ((58, 74, 48), (79, 96, 58), (96, 111, 67), (114, 127, 78), (146, 152, 98))
_SEASONS = ((44, 72, 48), (92, 110, 62), (150, 142, 84))


@cache
def turf(ramp: Ramp = GRASS) -> pygame.Surface:
    """A seamless square of grass, with nothing in it large enough to be seen repeating."""
    chance = np.random.default_rng(1)
    side = TURF_INCHES * TURF_SCALE
    soil = tone(ramp, 0.45 + 0.075 * noise(chance, (side, side), 7, 1.7))
    surface = picture_of(soil, np.ones((side, side)))
    tufts = np.mgrid[0:TURF_INCHES:0.125, 0:TURF_INCHES:0.125].reshape(2, -1).T
    stems = np.repeat(tufts + chance.uniform(0, 0.125, tufts.shape), 3, 0)
    count = len(stems)
    angles = np.resize([-2.0, -1.4, -0.8], count) + chance.normal(0, 0.45, count)
    corners = flora.blades(stems, angles, chance.uniform(0.07, 0.17, count), 0.008)
    light = np.repeat(chance.normal(0.54, 0.15, len(tufts)), 3) + chance.normal(0, 0.06, count)
    shifts = TURF_INCHES * np.mgrid[-1:2, -1:2].reshape(2, -1).T
    wrapped = np.concatenate([corners + shift for shift in shifts])
    canvas = Canvas(surface, surface.get_rect(), TURF_SCALE, Shelf(0))
    Facets(wrapped, np.tile(tone(ramp, light), (len(shifts), 1))).paint(canvas)
    return surface


def meadow(width: float, height: float) -> list[Decal]:
    """Turf over a table of that size, mottled with lusher and drier ground."""
    sods = [
        Decal(turf(), (x + TURF_INCHES / 2, y + TURF_INCHES / 2), (TURF_INCHES, TURF_INCHES))
        for x in range(0, int(width) + 1, TURF_INCHES)
        for y in range(0, int(height) + 1, TURF_INCHES)
    ]
    cells = int(width * 3) + 2, int(height * 3) + 2
    dryness = noise(np.random.default_rng(2), cells, 24, 1.5)
    mottle = picture_of(tone(_SEASONS, 0.5 + 0.4 * dryness), np.minimum(0.2 * abs(dryness), 0.45))
    return [*sods, Decal(mottle, (width / 2, height / 2), (width, height))]
