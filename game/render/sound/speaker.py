"""Plays sound effects, or nothing at all where there is no sound device."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache

import numpy as np
import pygame

from game.injectables import injectable
from game.render.playback.sound_effects import SoundEffect
from game.render.sound.synthesis import SAMPLE_RATE, wave_of

_STANDARD_ERROR = 2
_MIN_REPEAT_SECONDS = 0.07
"""The fewest seconds between two of one effect: at a high speed they would only be a buzz."""


class Speaker:
    """Plays sound effects. The device is opened for the first, so a muted game never takes it."""

    def __init__(self) -> None:
        self._no_device = False
        self._sound = cache(_synthesised)
        self._now = 0.0
        self._last: dict[SoundEffect, float] = {}

    @injectable
    def play(self, effects: Iterable[SoundEffect], volume: float, seconds: float) -> None:
        """Plays the effects that are due. Call it on every frame, with the time since the last."""
        self._now += seconds
        for effect in effects:
            since_last = self._now - self._last.get(effect, -_MIN_REPEAT_SECONDS)
            if volume and since_last >= _MIN_REPEAT_SECONDS and self._open():
                self._last[effect], sound = self._now, self._sound(effect)
                sound.set_volume(volume)
                sound.play()

    def _open(self) -> bool:
        if not self._no_device and not pygame.mixer.get_init():
            try:
                with _stderr_silenced():
                    pygame.mixer.init(SAMPLE_RATE, -16, channels=1, allowedchanges=0)
            except (pygame.error, NotImplementedError):
                self._no_device = True
        return not self._no_device


def _synthesised(effect: SoundEffect) -> pygame.Sound:
    samples = (wave_of(effect) * np.iinfo(np.int16).max).astype(np.int16)
    return pygame.Sound(buffer=samples.tobytes())


@contextmanager
def _stderr_silenced() -> Iterator[None]:
    """Silences stderr, to which ALSA writes a page of errors when it finds no device."""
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
