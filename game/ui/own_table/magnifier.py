"""The magnifier: an enlarged part of a photo, with a crosshair, beside the pointer."""

from functools import lru_cache
from pathlib import Path

import pygame
from PIL import Image
from pygame import Rect

from game.content.photos import read_photo
from game.geometry import Point
from game.model.errors import BadInputError
from game.model.maps import PlacedImage
from game.render import strokes, theme
from game.render.camera import Camera
from game.render.theme import Pixel
from game.render.webp import decode_webp
from game.ui.widgets.context import UiContext

_SIDE, _GAP, _ZOOM = 150, 28, 4


def surface_of(picture: Image.Image) -> pygame.Surface:
    return pygame.image.frombytes(picture.convert("RGBX").tobytes(), picture.size, "RGBX")


def draw_magnifier(
    ui: UiContext, photo: Image.Image, at: Point, scale: Point, beside: Pixel, within: Rect
) -> None:
    """Enlarges a photo round its point `at`. `scale` is the window's pixels to each of its own."""
    side, gap = ui.px(_SIDE), ui.px(_GAP)
    box = Rect(beside[0] + gap, beside[1] - gap - side, side, side)
    if box.right > within.right:
        box.right = round(beside[0] - gap)
    if box.top < within.top:
        box.top = round(beside[1] + gap)
    across, down = (side / 2 / _ZOOM / each for each in scale)
    extent = at[0] - across, at[1] - down, at[0] + across, at[1] + down
    part = photo.transform(box.size, Image.Transform.EXTENT, extent, Image.Resampling.BILINEAR)
    edge = ui.px(2)
    ui.surface.fill(theme.GOLD, box.inflate(2 * edge, 2 * edge))
    ui.surface.blit(surface_of(part), box)
    middle = pygame.Vector2(box.x + side / 2, box.y + side / 2)
    for way in map(pygame.Vector2, ((1, 0), (-1, 0), (0, 1), (0, -1))):
        near, far = middle + way * ui.px(4), middle + way * ui.px(20)
        strokes.line(ui.surface, (near.x, near.y), (far.x, far.y), theme.WHITE, 1, edged=True)


def draw_table_magnifier(ui: UiContext, camera: Camera, image: PlacedImage) -> None:
    """Enlarges the photo that lies under the table, at the pointer."""
    if not camera.viewport.collidepoint(ui.pointer) or not (photo := _table_photo(image.image)):
        return
    (x, y), (width, height) = camera.to_table(ui.pointer), image.size
    across, down = photo.width / width, photo.height / height
    at = (x - image.centre[0] + width / 2) * across, (y - image.centre[1] + height / 2) * down
    scale = camera.scale / across, camera.scale / down
    draw_magnifier(ui, photo, at, scale, ui.pointer, camera.viewport)


@lru_cache(maxsize=1)
def _table_photo(path: str) -> Image.Image | None:
    try:
        return read_photo(Path(path), decode_webp)
    except BadInputError:
        return None  # The table is then drawn without it too.
