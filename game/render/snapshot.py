"""A copy of part of the window, laid out to be put back as fast as memory allows."""

from itertools import pairwise

import pygame

_ALIGNED = 4
"""Pixels. SDL copies twice as fast between rows that both begin on a multiple of 16 bytes."""


def aligned_parts(box: pygame.Rect) -> tuple[pygame.Rect, ...]:
    """The ragged left edge, the part that is quick to copy or fill, and the ragged right edge."""
    left = min(box.left + -box.left % _ALIGNED, box.right)
    right = max(box.right - box.right % _ALIGNED, left)
    edges = pairwise((box.left, left, right, box.right))
    return tuple(pygame.Rect(a, box.top, b - a, box.height) for a, b in edges if a < b)


class Snapshot:
    def __init__(
        self, surface: pygame.Surface, box: pygame.Rect, spent: "Snapshot | None" = None
    ) -> None:
        """It takes over the memory of a `spent` one, since fresh memory is slow to write to."""
        self.box = box.clip(surface.get_rect())
        size = self.box.right + -self.box.right % _ALIGNED, self.box.bottom
        fits = spent and spent.picture.size == size
        self.picture: pygame.Surface = (
            spent.picture if spent and fits else pygame.Surface(size, depth=32)
        )
        """In the window's own co-ordinates, so that whatever drew there can touch it up."""
        ragged = min(-self.box.left % _ALIGNED, self.box.width)
        rest = self.box.move_to(width=self.box.width - ragged).move(ragged, 0)
        self._parts = self.box.move_to(width=ragged), rest
        for part in self._parts:
            self.picture.blit(surface, part, part)

    def restore(self, surface: pygame.Surface) -> None:
        for part in self._parts:
            surface.blit(self.picture, part, part)
