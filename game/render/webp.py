"""Decodes WebP photos with SDL_image.

Pillow's decoder keeps four copies of the pixels, and stops every other thread while it works.
"""

from itertools import pairwise
from pathlib import Path

import pygame
from PIL import Image

_STRIP = 256
"""Rows that are scaled at a time, since `smoothscale` copies all that it is given."""


def decode_webp(path: Path, size: tuple[int, int]) -> Image.Image:
    """A WebP file's pixels in RGB, shrunk to a size. Raises RuntimeError if it is damaged."""
    source, picture = pygame.image.load(path), Image.new("RGB", size)
    width, height = size
    for top, bottom in pairwise([*range(0, height, _STRIP), height]):
        first, last = (round(row * source.height / height) for row in (top, bottom))
        strip = source.subsurface(0, first, source.width, last - first)
        strip = pygame.transform.smoothscale(strip, (width, bottom - top))
        pixels = pygame.image.tobytes(strip, "RGB")
        picture.paste(Image.frombytes("RGB", strip.size, pixels), (0, top))
    return picture
