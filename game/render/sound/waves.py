"""The stuff that sounds are made of: samples between -1 and 1, at a fixed rate."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

RATE = 22_050
"""Samples a second."""

Wave = NDArray[np.float64]

_INAUDIBLE = 6.0
"""A ring has died away when it has fallen by this power of e."""


def tone(seconds: float, hertz: float, to: float | None = None, overtones: int = 1) -> Wave:
    """A note that may glide to another. Each overtone is fainter, so that more sound brassier."""
    phase = 2 * np.pi * np.geomspace(hertz, to or hertz, _samples(seconds)).cumsum() / RATE
    partials: Wave = np.sum([np.sin(n * phase) / n**1.6 for n in range(1, overtones + 1)], axis=0)
    return partials


def hiss(seconds: float, hertz: float, octaves: float = 1) -> Wave:
    """Noise in a band about a pitch. It is the same every time."""
    count = _samples(seconds)
    white = np.fft.rfft(np.random.default_rng(round(hertz)).standard_normal(count))
    off = np.log2(np.maximum(np.fft.rfftfreq(count, 1 / RATE), 1) / hertz) / octaves
    return level(np.fft.irfft(white * np.exp(-2 * off**2), count), 1)


def struck(wave: Wave) -> Wave:
    """Loud at once, and dying away to its end."""
    return swell(wave, 0.002, 0.01) * np.exp(np.linspace(0, -_INAUDIBLE, len(wave)))


def swell(wave: Wave, rise: float, fall: float) -> Wave:
    """Fades in and out over so many seconds, which also keeps its ends from clicking."""
    gone = np.arange(len(wave)) / RATE
    share = np.minimum(np.minimum(gone / rise, gone[::-1] / fall), 1)
    shaped: Wave = wave * np.sin(share * np.pi / 2) ** 2
    return shaped


def mixed(parts: Sequence[tuple[float, Wave]]) -> Wave:
    """Waves laid over one another, each from its own moment."""
    whole = np.zeros(max(_samples(start) + len(wave) for start, wave in parts))
    for start, wave in parts:
        whole[_samples(start) : _samples(start) + len(wave)] += wave
    return whole


def level(wave: Wave, peak: float) -> Wave:
    return wave * (peak / float(np.abs(wave).max()))


def _samples(seconds: float) -> int:
    return round(seconds * RATE)
