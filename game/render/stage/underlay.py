"""The ground and the broad washes of colour on it, kept as one picture while none changes."""

from collections.abc import Callable

import pygame

from game.render.pictures import clipped
from game.render.snapshot import Snapshot


class Underlay:
    """On each frame `begin` it, add any washes, and `lay` it before anything else is drawn."""

    def __init__(self) -> None:
        self._waiting: tuple[object, pygame.Rect, Callable[[], bool]] | None = None
        self._washes: list[tuple[pygame.Surface, pygame.Rect, pygame.Rect]] = []
        self._laid: object = None
        self._still: Snapshot | None = None
        self._is_kept = False

    def begin(self, subject: object, box: pygame.Rect, paint: Callable[[], bool]) -> None:
        """`paint` fills `box` with the ground for `subject`, and says if that is its final look."""
        self._waiting, self._washes = (subject, box, paint), []

    def wash(self, surface: pygame.Surface, picture: pygame.Surface, place: pygame.Rect) -> None:
        """The picture must never change. Once the ground is laid, this is a plain blit."""
        if self._waiting:
            self._washes.append((picture, place, surface.get_clip()))
        else:
            surface.blit(picture, place)

    def lay(self, surface: pygame.Surface) -> None:
        if not self._waiting:
            return
        (ground, box, paint), self._waiting = self._waiting, None
        subject, clip = (ground, box, self._washes), surface.get_clip()
        resting, self._laid = subject == self._laid, subject
        surface.set_clip(box)
        if resting and self._is_kept and self._still:
            self._still.restore(surface)
        else:
            self._is_kept = paint() and resting
            for picture, place, within in self._washes:
                with clipped(surface, within):
                    surface.blit(picture, place)
            if self._is_kept:
                self._still = Snapshot(surface, box, self._still)
        surface.set_clip(clip)
