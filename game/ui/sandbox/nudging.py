"""Nudging what is picked with the arrow keys."""

import pygame

from game.ui.keyboard import CONTROL
from game.ui.sandbox.bench import Bench

_ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}
_PAUSE, _REPEAT = 0.35, 0.05
"""Seconds before a held key repeats, and between repeats."""


class Nudger:
    """All that one press of a key does, however long it is held, is undone as one."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._held: int | None = None
        self._gesture = object()
        self._wait = 0.0

    def handle(self, event: pygame.Event) -> bool:
        """Whether the event began a nudge."""
        if event.type == pygame.KEYDOWN and event.key in _ARROWS and self._bench.place:
            self._held, self._gesture, self._wait = event.key, object(), _PAUSE
            self._nudge(event.key, event.mod)
            return True
        released = event.type == pygame.KEYUP and event.key == self._held
        if released or event.type == pygame.WINDOWFOCUSLOST:
            self.let_go()
        return False

    def update(self, seconds: float) -> None:
        self._wait -= seconds
        if self._held and self._wait <= 0:
            self._wait = _REPEAT
            self._nudge(self._held, pygame.key.get_mods())

    def let_go(self) -> None:
        self._held = None

    def _nudge(self, key: int, mod: int) -> None:
        inches = 1 if mod & pygame.KMOD_SHIFT else 0.01 if mod & CONTROL else 0.1
        across, down = _ARROWS[key]
        self._bench.slide((across * inches, down * inches), self._gesture)
