"""The ground under the terrain: a map's own art, or generated grass where it has none."""

from collections.abc import Iterator
from functools import cache
from io import BytesIO

import numpy as np
import pygame

from game.injectables import injectable
from game.model.maps import MapArt, PlacedImage
from game.render.surface_cache import SurfaceCache
from game.render.terrain.canvas import Canvas, Decal, PolygonBatch
from game.render.terrain.lighting import (
    Ramp,
    noise,
    picture_of,
    ramp_colour,
    transposed,
    unit_vectors,
)
from game.render.terrain.scenery import vegetation

GRASS_TILE_INCHES = 6
GRASS_TILE_SCALE = 96
GRASS = ((58, 74, 48), (79, 96, 58), (96, 111, 67), (114, 127, 78), (146, 152, 98))
_LUSH_TO_DRY = ((44, 72, 48), (92, 110, 62), (150, 142, 84))


@cache
def grass_tile(ramp: Ramp = GRASS) -> pygame.Surface:
    """A seamless square of grass, with nothing in it large enough to be seen repeating."""
    rng = np.random.default_rng(1)
    side = GRASS_TILE_INCHES * GRASS_TILE_SCALE
    soil = ramp_colour(ramp, 0.45 + 0.075 * noise(rng, (side, side), 7, 1.7))
    surface = picture_of(soil, np.ones((side, side)))
    tufts = np.mgrid[0:GRASS_TILE_INCHES:0.125, 0:GRASS_TILE_INCHES:0.125].reshape(2, -1).T
    stems = np.repeat(tufts + rng.uniform(0, 0.125, tufts.shape), 3, 0)
    count = len(stems)
    angles = np.resize([-2.0, -1.4, -0.8], count) + rng.normal(0, 0.45, count)
    corners = vegetation.blades(stems, angles, rng.uniform(0.07, 0.17, count), 0.008)
    light = np.repeat(rng.normal(0.54, 0.15, len(tufts)), 3) + rng.normal(0, 0.06, count)
    shifts = GRASS_TILE_INCHES * np.mgrid[-1:2, -1:2].reshape(2, -1).T
    wrapped = np.concatenate([corners + shift for shift in shifts])
    canvas = Canvas(surface, surface.get_rect(), GRASS_TILE_SCALE, SurfaceCache(0))
    PolygonBatch(wrapped, np.tile(ramp_colour(ramp, light), (len(shifts), 1))).paint(canvas)
    return surface


@injectable
def grass_decals(width: float, height: float) -> list[Decal]:
    """Grass over a table of that size, mottled with lusher and drier ground."""
    side = GRASS_TILE_INCHES
    xs, ys = range(0, int(width) + 1, side), range(0, int(height) + 1, side)
    tiles = [
        Decal(grass_tile(), (x + side / 2, y + side / 2), (side, side)) for x in xs for y in ys
    ]
    cells = int(width * 3) + 2, int(height * 3) + 2
    dryness = noise(np.random.default_rng(2), cells, 24, 1.5)
    alpha = np.minimum(0.2 * abs(dryness), 0.45)
    mottle = picture_of(ramp_colour(_LUSH_TO_DRY, 0.5 + 0.4 * dryness), alpha)
    return [*tiles, Decal(mottle, (width / 2, height / 2), (width, height))]


class GroundPainter:
    """Paints a map's art, leaving out any image that cannot be read."""

    def __init__(self, art: MapArt, width: float, height: float) -> None:
        self._decals = list(art_decals(art.stamps))
        self.has_art = bool(self._decals)
        if not self._decals and art.background is None:
            self._decals = grass_decals(width, height)
        self._colour = art.background or GRASS[2]
        centres = np.array([decal.centre for decal in self._decals]).reshape(-1, 2)
        sizes = np.array([decal.size for decal in self._decals]).reshape(-1, 2)
        turns = np.abs(unit_vectors(np.radians([decal.rotation for decal in self._decals])))
        reaches = (sizes * turns[:, :1] + sizes[:, ::-1] * turns[:, 1:]) / 2
        self._lows, self._highs = centres - reaches, centres + reaches

    def paint(self, canvas: Canvas) -> None:
        canvas.surface.fill(self._colour)
        seen = (self._highs > canvas.bounds[:2]) & (self._lows < canvas.bounds[2:])
        for index in np.flatnonzero(seen.all(1)).tolist():
            self._decals[index].paint(canvas)


@injectable
def art_decals(images: tuple[PlacedImage, ...]) -> Iterator[Decal]:
    """Yields a decal for each image. Those that differ only in their place share one picture."""
    read = cache(_read)
    pictures: dict[object, pygame.Surface] = {}
    for each in images:
        look = (each.image, each.crop, each.flips, each.opacity, each.tint, each.transparent)
        if look not in pictures:
            pictures[look] = _cut(read(each.image, each.data), each)
        if pictures[look].get_rect():
            yield Decal(pictures[look], each.centre, each.size, each.rotation % 360)


def _read(path: str, data: bytes | None) -> pygame.Surface:
    """The image with 32-bit pixels, whatever its format. With no image, it is empty."""
    try:
        image = pygame.image.load(BytesIO(data) if data else path)
    except (pygame.error, OSError, ValueError):
        return pygame.Surface((0, 0), pygame.SRCALPHA)
    # Surface.convert_alpha would need a window.
    pixels = pygame.Surface(image.size, pygame.SRCALPHA)
    pixels.blit(image)
    return pixels


def _cut(image: pygame.Surface, placed: PlacedImage) -> pygame.Surface:
    crop = image.get_rect().clip(placed.crop or image.get_rect())
    if not crop:
        return pygame.Surface((0, 0))
    picture = image.subsurface(crop).copy()
    if placed.transparent is not None:
        keyed = (pygame.surfarray.array3d(picture) == placed.transparent).all(-1)
        pygame.surfarray.pixels_alpha(picture)[keyed] = 0
    diagonal, horizontal, vertical = placed.flips
    if diagonal:
        picture = transposed(picture)
    picture = pygame.transform.flip(picture, horizontal, vertical)
    alpha = round(255 * min(max(placed.opacity, 0), 1))
    picture.fill((*(placed.tint or (255, 255, 255)), alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return picture.premul_alpha()
