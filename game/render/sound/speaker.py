"""Plays noises, or nothing at all where there is no sound device."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np
import pygame

from game.render.playback.noises import Noise
from game.render.sound.recipes import wave_of
from game.render.sound.waves import RATE

_STANDARD_ERROR = 2
_APART = 0.07
"""The fewest seconds between two of one noise: at a high speed they would only be a buzz."""


class Speaker:
    """The device is opened for the first noise, so a muted game never takes it."""

    def __init__(self) -> None:
        self._absent = False
        self._sounds: dict[Noise, pygame.Sound] = {}
        self._now = 0.0
        self._last: dict[Noise, float] = {}

    def play(self, noises: Iterable[Noise], volume: float, seconds: float) -> None:
        """Call it on every frame, with the time since the one before."""
        self._now += seconds
        for noise in noises:
            rested = self._now - self._last.get(noise, -_APART) >= _APART
            if volume and rested and self._open():
                self._last[noise], sound = self._now, self._sound(noise)
                sound.set_volume(volume)
                sound.play()

    def _open(self) -> bool:
        if not self._absent and not pygame.mixer.get_init():
            try:
                with _hushed():
                    pygame.mixer.init(RATE, -16, channels=1, allowedchanges=0)
            except (pygame.error, NotImplementedError):
                self._absent = True
        return not self._absent

    def _sound(self, noise: Noise) -> pygame.Sound:
        if noise not in self._sounds:
            samples = (wave_of(noise) * np.iinfo(np.int16).max).astype(np.int16)
            self._sounds[noise] = pygame.Sound(buffer=samples.tobytes())
        return self._sounds[noise]


@contextmanager
def _hushed() -> Iterator[None]:
    """ALSA writes a page of errors straight to the terminal when it finds no device."""
    try:
        terminal = os.dup(_STANDARD_ERROR)
    except OSError:  # Started from a desktop's icon, it may have none.
        yield
        return
    nowhere = os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(nowhere, _STANDARD_ERROR)
        yield
    finally:
        os.dup2(terminal, _STANDARD_ERROR)
        os.close(terminal)
        os.close(nowhere)
