"""How each noise is made. They suit a table in a quiet room, and the commonest are faintest."""

from collections.abc import Callable, Sequence

from game.render.playback.noises import Noise
from game.render.sound.waves import Wave, hiss, level, mixed, struck, swell, tone

_D3, _A3, _D4, _F4, _F_SHARP4, _A4 = 146.8, 220.0, 293.7, 349.2, 370.0, 440.0
_D5, _A5 = 2 * _D4, 2 * _A4


def wave_of(noise: Noise) -> Wave:
    peak, make = _RECIPES[noise]
    return level(make(), peak)


def _knock(hertz: float, seconds: float) -> Wave:
    """Something solid on wood or turf."""
    return struck(tone(seconds, hertz, 0.7 * hertz) + 0.7 * hiss(seconds, 2 * hertz))


def _knocks(moments: Sequence[float], hertz: float, seconds: float, fading: float) -> Wave:
    """No two in a row are at quite the same pitch."""
    knocks = (_knock(hertz * (1 + 0.11 * (n * 2 % 3)), seconds) for n in range(len(moments)))
    return mixed([(moments[n], knock * fading**n) for n, knock in enumerate(knocks)])


def _ringing(hertz: float, seconds: float, partials: Sequence[float]) -> Wave:
    """Metal, whose higher partials are out of tune and die sooner."""
    rings = enumerate(partials, start=1)
    return mixed([(0, struck(tone(seconds / n**0.5, hertz * each)) / n) for n, each in rings])


def _bells(notes: Sequence[float], apart: float, seconds: float) -> Wave:
    return mixed(
        [(n * apart, _ringing(each, seconds, (1, 2, 3.01))) for n, each in enumerate(notes)]
    )


def _call(*notes: tuple[float, float]) -> Wave:
    """A distant horn, given each note's pitch and length, and its echo."""
    parts, start = [], 0.0
    for hertz, seconds in notes:
        note = swell(tone(seconds + 0.08, 0.99 * hertz, hertz, 6), 0.05, 0.6 * seconds)
        parts += [(start, note), (start + 0.17, 0.2 * note)]
        start += seconds
    return mixed(parts)


def _bow() -> Wave:
    string, shaft = struck(tone(0.22, 196, 165, 5)), swell(hiss(0.2, 3000), 0.04, 0.15)
    return mixed([(0, string), (0.02, 0.3 * shaft)])


def _gun() -> Wave:
    flint, report = struck(hiss(0.02, 4000)), struck(hiss(0.45, 400, 3) + tone(0.45, 110, 45))
    return mixed([(0, 0.3 * flint), (0.03, report)])


def _rustle() -> Wave:
    brushes = ((0.0, 1500), (0.09, 2300), (0.17, 1800))
    return mixed([(start, swell(hiss(0.1, hertz), 0.03, 0.07)) for start, hertz in brushes])


def _growl() -> Wave:
    throat = tone(1.2, 78, 52, 14) + 0.9 * hiss(1.2, 260, 1.5)
    return swell(throat * (1 + 0.5 * tone(1.2, 27, 17)), 0.25, 0.7)


_RECIPES: dict[Noise, tuple[float, Callable[[], Wave]]] = {
    Noise.DICE: (0.22, lambda: _knocks((0, 0.05, 0.11, 0.15, 0.21, 0.24), 1300, 0.035, 0.8)),
    Noise.STEPS: (0.1, lambda: _knocks((0, 0.13, 0.26), 170, 0.08, 0.9)),
    Noise.HOOVES: (0.18, lambda: _knocks((0, 0.06, 0.12, 0.26, 0.32, 0.38), 210, 0.08, 0.9)),
    Noise.BOW: (0.25, _bow),
    Noise.GUN: (0.4, _gun),
    Noise.SWISH: (0.14, lambda: swell(hiss(0.24, 1100, 1.2), 0.16, 0.08)),
    Noise.SPELL: (0.18, lambda: _bells((_A4, _D5, _A5, 2 * _D5), 0.05, 0.5)),
    Noise.HIT: (0.35, lambda: _knock(190, 0.16)),
    Noise.CLASH: (0.22, lambda: _ringing(1180, 0.5, (1, 1.47, 2.09, 2.83))),
    Noise.FALL: (0.3, lambda: mixed([(0, _knock(120, 0.3)), (0.14, 0.5 * _knock(95, 0.3))])),
    Noise.RUSTLE: (0.12, _rustle),
    Noise.CHIME: (0.22, lambda: _bells((_D5, _A5), 0.09, 0.7)),
    Noise.HORN: (0.14, lambda: _call((_D3, 0.2), (_A3, 0.5))),
    Noise.GROWL: (0.3, _growl),
    Noise.TRIUMPH: (0.2, lambda: _call((_A3, 0.16), (_D4, 0.16), (_F_SHARP4, 0.16), (_A4, 0.8))),
    Noise.DUSK: (0.16, lambda: _call((_F4, 0.3), (_D4, 0.3), (_A3, 0.9))),
}
"""Each noise's peak, as a share of the loudest that can be played, and what makes it."""
