"""Synthesises each sound effect, as samples between -1 and 1. The commonest are the faintest."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from game.render.playback.sound_effects import SoundEffect

SAMPLE_RATE = 22_050
"""Samples a second."""

Wave = NDArray[np.float64]

_INAUDIBLE = 6.0
"""A ring has died away when it has fallen by this power of e."""


def tone(seconds: float, hertz: float, to: float | None = None, overtones: int = 1) -> Wave:
    """A note that may glide to another. Each overtone is fainter, so that more sound brassier."""
    phase = 2 * np.pi * np.geomspace(hertz, to or hertz, _samples(seconds)).cumsum() / SAMPLE_RATE
    partials: Wave = np.sum([np.sin(n * phase) / n**1.6 for n in range(1, overtones + 1)], axis=0)
    return partials


def band_noise(seconds: float, hertz: float, octaves: float = 1) -> Wave:
    """Noise in a band about a pitch. It is the same every time."""
    count = _samples(seconds)
    white = np.fft.rfft(np.random.default_rng(round(hertz)).standard_normal(count))
    off = np.log2(np.maximum(np.fft.rfftfreq(count, 1 / SAMPLE_RATE), 1) / hertz) / octaves
    return normalised(np.fft.irfft(white * np.exp(-2 * off**2), count), 1)


def decaying(wave: Wave) -> Wave:
    """A wave that is loud at once, and dies away to its end."""
    return fade_in_out(wave, 0.002, 0.01) * np.exp(np.linspace(0, -_INAUDIBLE, len(wave)))


def fade_in_out(wave: Wave, rise: float, fall: float) -> Wave:
    """Fades in and out over so many seconds, which also keeps its ends from clicking."""
    gone = np.arange(len(wave)) / SAMPLE_RATE
    share = np.minimum(np.minimum(gone / rise, gone[::-1] / fall), 1)
    shaped: Wave = wave * np.sin(share * np.pi / 2) ** 2
    return shaped


def mixed(parts: Sequence[tuple[float, Wave]]) -> Wave:
    """Waves laid over one another, each from its own moment."""
    whole = np.zeros(max(_samples(start) + len(wave) for start, wave in parts))
    for start, wave in parts:
        whole[_samples(start) : _samples(start) + len(wave)] += wave
    return whole


def normalised(wave: Wave, peak: float) -> Wave:
    return wave * (peak / float(np.abs(wave).max()))


def _samples(seconds: float) -> int:
    return round(seconds * SAMPLE_RATE)


_D3, _A3, _D4, _F4, _F_SHARP4, _A4 = 146.8, 220.0, 293.7, 349.2, 370.0, 440.0
_D5, _A5 = 2 * _D4, 2 * _A4


def wave_of(effect: SoundEffect) -> Wave:
    peak, make = _RECIPES[effect]
    return normalised(make(), peak)


def _knock(hertz: float, seconds: float) -> Wave:
    """Something solid on wood or turf."""
    return decaying(tone(seconds, hertz, 0.7 * hertz) + 0.7 * band_noise(seconds, 2 * hertz))


def _knocks(moments: Sequence[float], hertz: float, seconds: float, fading: float) -> Wave:
    """No two in a row are at quite the same pitch."""
    knocks = (_knock(hertz * (1 + 0.11 * (n * 2 % 3)), seconds) for n in range(len(moments)))
    return mixed([(moments[n], knock * fading**n) for n, knock in enumerate(knocks)])


def _ringing(hertz: float, seconds: float, partials: Sequence[float]) -> Wave:
    """Metal, whose higher partials are out of tune and die sooner."""
    rings = enumerate(partials, start=1)
    return mixed([(0, decaying(tone(seconds / n**0.5, hertz * each)) / n) for n, each in rings])


def _bells(notes: Sequence[float], apart: float, seconds: float) -> Wave:
    parts = [(n * apart, _ringing(each, seconds, (1, 2, 3.01))) for n, each in enumerate(notes)]
    return mixed(parts)


def _horn_call(*notes: tuple[float, float]) -> Wave:
    """A distant horn, given each note's pitch and length, and its echo."""
    parts, start = [], 0.0
    for hertz, seconds in notes:
        note = fade_in_out(tone(seconds + 0.08, 0.99 * hertz, hertz, 6), 0.05, 0.6 * seconds)
        parts += [(start, note), (start + 0.17, 0.2 * note)]
        start += seconds
    return mixed(parts)


def _bow() -> Wave:
    string = decaying(tone(0.22, 196, 165, 5))
    shaft = fade_in_out(band_noise(0.2, 3000), 0.04, 0.15)
    return mixed([(0, string), (0.02, 0.3 * shaft)])


def _gun() -> Wave:
    flint = decaying(band_noise(0.02, 4000))
    report = decaying(band_noise(0.45, 400, 3) + tone(0.45, 110, 45))
    return mixed([(0, 0.3 * flint), (0.03, report)])


def _rustle() -> Wave:
    brushes = ((0.0, 1500), (0.09, 2300), (0.17, 1800))
    parts = [(start, fade_in_out(band_noise(0.1, hertz), 0.03, 0.07)) for start, hertz in brushes]
    return mixed(parts)


def _growl() -> Wave:
    throat = tone(1.2, 78, 52, 14) + 0.9 * band_noise(1.2, 260, 1.5)
    return fade_in_out(throat * (1 + 0.5 * tone(1.2, 27, 17)), 0.25, 0.7)


_RECIPES: dict[SoundEffect, tuple[float, Callable[[], Wave]]] = {
    SoundEffect.DICE: (0.22, lambda: _knocks((0, 0.05, 0.11, 0.15, 0.21, 0.24), 1300, 0.035, 0.8)),
    SoundEffect.STEPS: (0.1, lambda: _knocks((0, 0.13, 0.26), 170, 0.08, 0.9)),
    SoundEffect.HOOVES: (0.18, lambda: _knocks((0, 0.06, 0.12, 0.26, 0.32, 0.38), 210, 0.08, 0.9)),
    SoundEffect.BOW: (0.25, _bow),
    SoundEffect.GUN: (0.4, _gun),
    SoundEffect.SWISH: (0.14, lambda: fade_in_out(band_noise(0.24, 1100, 1.2), 0.16, 0.08)),
    SoundEffect.SPELL: (0.18, lambda: _bells((_A4, _D5, _A5, 2 * _D5), 0.05, 0.5)),
    SoundEffect.HIT: (0.35, lambda: _knock(190, 0.16)),
    SoundEffect.CLASH: (0.22, lambda: _ringing(1180, 0.5, (1, 1.47, 2.09, 2.83))),
    SoundEffect.FALL: (0.3, lambda: mixed([(0, _knock(120, 0.3)), (0.14, 0.5 * _knock(95, 0.3))])),
    SoundEffect.RUSTLE: (0.12, _rustle),
    SoundEffect.CHIME: (0.22, lambda: _bells((_D5, _A5), 0.09, 0.7)),
    SoundEffect.HORN: (0.14, lambda: _horn_call((_D3, 0.2), (_A3, 0.5))),
    SoundEffect.GROWL: (0.3, _growl),
    SoundEffect.TRIUMPH: (
        0.2,
        lambda: _horn_call((_A3, 0.16), (_D4, 0.16), (_F_SHARP4, 0.16), (_A4, 0.8)),
    ),
    SoundEffect.DUSK: (0.16, lambda: _horn_call((_F4, 0.3), (_D4, 0.3), (_A3, 0.9))),
}
"""Each effect's peak, as a share of the loudest that can be played, and what makes it."""
