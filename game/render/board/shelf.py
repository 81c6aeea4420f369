"""Pictures kept for reuse, within a fixed amount of memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

import pygame

MEGABYTE = 1_000_000
_BOOKKEEPING = 400
"""Bytes that even the smallest picture costs."""


class Shelf:
    """When it is full, the picture that has gone unused longest makes way."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        """In bytes."""
        self._held = 0
        self._pictures: OrderedDict[Hashable, pygame.Surface] = OrderedDict()

    def find(self, key: Hashable) -> pygame.Surface | None:
        picture = self._pictures.get(key)
        if picture is not None:
            self._pictures.move_to_end(key)
        return picture

    def fetch(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        """The picture kept under the key, which is made first if there is none."""
        picture = self.find(key)
        if picture is None:
            picture = make()
            if key in self._pictures:  # It was wanted, and made, while `make` was paused.
                return self._pictures[key]
            self._pictures[key] = picture
            self._held += _weight(picture)
            while self._held > self.budget:
                self._held -= _weight(self._pictures.popitem(last=False)[1])
        return picture


def _weight(picture: pygame.Surface) -> int:
    return picture.width * picture.height * picture.get_bytesize() + _BOOKKEEPING
