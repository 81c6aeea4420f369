"""What floating screens are drawn over."""

from collections.abc import Callable

import pygame

from game.render.display_list import Target

_DIM = (112, 106, 100)


class Dimmer:
    """Keeps a picture, dark and out of focus, for as long as its subject is the same."""

    def __init__(self) -> None:
        self._kept: tuple[object, pygame.Surface] | None = None

    def forget(self) -> None:
        self._kept = None

    def draw(self, surface: Target, subject: object, paint: Callable[[Target], object]) -> None:
        if self._kept is None or self._kept[0] != subject:
            paint(sharp := pygame.Surface(surface.size, depth=32))
            small = pygame.transform.smoothscale(sharp, (480, 270))
            small = pygame.transform.gaussian_blur(small, 3)
            small.fill(_DIM, special_flags=pygame.BLEND_RGB_MULT)
            self._kept = subject, pygame.transform.smoothscale(small, surface.size)
        surface.blit(self._kept[1])
