"""A copy of part of the window, laid out to be put back as fast as memory allows."""

import pygame

_ALIGNED = 4
"""Pixels. SDL copies twice as fast between rows that both begin on a multiple of 16 bytes."""


class Snapshot:
    def __init__(self, surface: pygame.Surface, box: pygame.Rect) -> None:
        self.box = box.clip(surface.get_rect())
        self.picture = pygame.Surface(
            (self.box.right + -self.box.right % _ALIGNED, self.box.bottom), depth=32
        )
        """In the window's own co-ordinates, so that whatever drew there can touch it up."""
        self.picture.blit(surface, self.box, self.box)
        ragged = min(-self.box.left % _ALIGNED, self.box.width)
        rest = self.box.move_to(width=self.box.width - ragged).move(ragged, 0)
        self._parts = self.box.move_to(width=ragged), rest

    def restore(self, surface: pygame.Surface) -> None:
        for part in self._parts:
            surface.blit(self.picture, part, part)
