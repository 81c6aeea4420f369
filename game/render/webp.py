"""Decodes WebP photos with SDL_image.

Pillow's decoder keeps four copies of the pixels, and stops every other thread while it works.
"""

from pathlib import Path

import pygame
from PIL import Image


def decode_webp(path: Path, size: tuple[int, int]) -> Image.Image:
    """A WebP file's pixels in RGB, scaled to a size. Raises RuntimeError if it is damaged."""
    scaled = pygame.transform.smoothscale(pygame.image.load(path), size)
    return Image.frombytes("RGB", size, pygame.image.tobytes(scaled, "RGB"))
