"""Plants seen from above, leaf by leaf. Each is a `Species`."""

import math
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from game.render.board.marks import Facets
from game.render.board.pigment import SUN, Array, Chance, Ramp, headings, sunlight, tone

_OAK = ((17, 31, 26), (33, 57, 36), (60, 91, 46), (102, 130, 60), (158, 172, 92))
_BEECH = ((22, 34, 25), (45, 64, 35), (81, 103, 47), (126, 141, 64), (180, 183, 102))
_ALDER = ((15, 30, 28), (28, 54, 41), (49, 84, 55), (84, 120, 72), (138, 164, 106))
_TURNING = ((28, 34, 24), (58, 62, 34), (98, 99, 47), (139, 132, 64), (184, 172, 102))
_PINE = ((12, 24, 23), (25, 46, 38), (46, 75, 54), (80, 110, 72), (136, 156, 104))
_THORN = ((12, 20, 20), (25, 41, 32), (43, 66, 44), (72, 97, 60), (118, 138, 88))
_GORSE = ((30, 40, 26), (56, 70, 38), (88, 102, 52), (126, 134, 70), (164, 164, 96))
_CANE = ((22, 20, 22), (58, 46, 46), (94, 72, 64), (140, 126, 98))
_FERN = ((34, 52, 32), (70, 94, 48), (122, 136, 70))
_REED = ((38, 52, 32), (88, 106, 56), (146, 150, 84), (196, 186, 122))
_PAD = ((42, 70, 50), (86, 118, 70), (134, 156, 92))
_YELLOW = ((168, 142, 52), (220, 196, 92))
_BLOSSOM = ((140, 148, 132), (214, 210, 194))

_LEAF = np.array([(0, 0), (0.25, 0.8), (0.62, 0.9), (1, 0), (0.62, -0.9), (0.25, -0.8)])
_BLADE = np.array([(0, 1), (0.55, 1.5), (1, 3), (0.55, 0), (0, -1)])
_DISC = headings(np.linspace(0, math.tau, 12, endpoint=False))


def leaves(
    stems: ArrayLike, angles: Array, length: ArrayLike, width: ArrayLike, outline: Array = _LEAF
) -> Array:
    """The corners of leaves that grow from their stems towards their angles."""
    along = headings(angles) * np.asarray(length)[..., None]
    across = headings(angles + math.pi / 2) * np.asarray(width)[..., None]
    shaped = outline[:, :1] * along[:, None] + outline[:, 1:] * across[:, None]
    return np.asarray(np.asarray(stems)[..., None, :] + shaped)


def blades(stems: ArrayLike, angles: Array, length: ArrayLike, width: ArrayLike) -> Array:
    """Leaves that are long and bent, as grass is."""
    return leaves(stems, angles, length, width, _BLADE)


def discs(centres: Array, radius: ArrayLike) -> Array:
    return np.asarray(centres[:, None] + _DISC * np.asarray(radius)[..., None, None])


@cache
def broadleaf(variety: int) -> list[Facets]:
    ramp = (_OAK, _BEECH, _ALDER, _OAK, _BEECH, _TURNING)[variety]
    return _foliage(np.random.default_rng([1, variety]), ramp, clumps=22, leaf=0.085)


@cache
def blackthorn(variety: int) -> list[Facets]:
    chance = np.random.default_rng([2, variety])
    return [*_foliage(chance, _THORN, clumps=9, leaf=0.15), _flowers(chance, _BLOSSOM, 4 * variety)]


@cache
def gorse(variety: int) -> list[Facets]:
    chance = np.random.default_rng([3, variety])
    return [
        *_foliage(chance, _GORSE, clumps=7, leaf=0.19),
        _flowers(chance, _YELLOW, 6 + 11 * variety),
    ]


@cache
def pine(variety: int) -> list[Facets]:
    """Whorls of boughs, each casting its shade on the wider one below."""
    chance = np.random.default_rng([4, variety])
    drawn = []
    for reach, count in ((0.95, 17), (0.78, 14), (0.6, 11), (0.42, 9), (0.24, 7)):
        angles = (np.arange(count) + chance.uniform(0, 0.6, count)) / count * math.tau + reach * 9
        lengths = reach * chance.uniform(0.84, 1, count)
        light = 0.68 - 0.34 * reach + 0.36 * (headings(angles) @ SUN[:2])
        shade = leaves(-SUN[:2] * 0.08, angles, lengths, 0.17 * reach)
        drawn.append(Facets(shade, tone(_PINE, light * 0.25)))
        drawn.append(
            Facets(leaves((0, 0), angles, lengths, 0.12 * reach), tone(_PINE, light - 0.1))
        )
        bough = np.repeat(np.arange(count), 14)
        out = np.tile(np.repeat(np.linspace(0.84, 0.36, 7), 2), count)
        splay = angles[bough] + np.resize([0.62, -0.62], len(bough))
        stems = headings(angles[bough]) * (lengths[bough] * out)[:, None]
        needles = leaves(stems, splay, (0.1 + 0.2 * reach) * (1.35 - out), 0.018)
        glint = 0.14 * (headings(splay) @ SUN[:2]) + chance.normal(0, 0.04, len(bough))
        drawn.append(Facets(needles, tone(_PINE, light[bough] + glint + 0.3 * (out - 0.5))))
    return drawn


@cache
def briar(variety: int) -> list[Facets]:
    """Arching canes with pale thorns, over dark leaves."""
    chance = np.random.default_rng([5, variety])
    turns = chance.uniform(0, math.tau, (6, 1)) + np.linspace(0, 2.4, 10)
    arcs = headings(turns) * chance.uniform(0.32, 0.54, (6, 1, 1))
    canes = (_within_disc(chance, 6)[:, None] * 0.34 + arcs).reshape(-1, 2)
    onward = turns.ravel() + math.pi / 2 + 0.15
    sprouts = leaves(_within_disc(chance, 46) * 0.66, chance.uniform(0, 7, 46), 0.24, 0.08)
    thorns = leaves(canes, onward + np.resize([1.2, -1.2], len(canes)), 0.1, 0.01)
    return [
        Facets(sprouts, tone(_THORN, np.linspace(0.2, 0.85, len(sprouts)))),
        Facets(leaves(canes - SUN[:2] * 0.06, onward, 0.26, 0.02), tone(_CANE, onward * 0)),
        Facets(thorns, tone(_CANE, np.ones(len(canes)))),
        Facets(leaves(canes, onward, 0.26, 0.02), tone(_CANE, 0.3 + 0.5 * sunlight(canes))),
    ]


@cache
def fern(variety: int) -> list[Facets]:
    chance = np.random.default_rng([6, variety])
    angles = np.repeat((np.arange(7) + chance.uniform(0, 0.7, 7)) / 7 * math.tau, 12)
    out = np.tile(np.repeat(np.linspace(0.2, 0.85, 6), 2), 7)
    splay = angles + np.resize([0.9, -0.9], len(angles))
    fronds = leaves(headings(angles) * out[:, None], splay, 0.36 * (1.2 - out), 0.04)
    return [Facets(fronds, tone(_FERN, 0.25 + 0.4 * out + 0.3 * (headings(splay) @ SUN[:2])))]


@cache
def reeds(variety: int) -> list[Facets]:
    """A clump that leans with the wind."""
    chance = np.random.default_rng([7, variety])
    angles = chance.normal(-1.25, 0.5, 22)
    lengths = np.linspace(1.15, 0.6, 22)
    stems = _within_disc(chance, 22) * (0.42, 0.2) + (-0.15, 0.4)
    stalks = blades(stems, angles, lengths, 0.022)
    return [
        Facets(blades(stems, angles * 0.4 + 0.7, lengths * 0.5, 0.03), tone(_REED, lengths * 0)),
        Facets(stalks, tone(_REED, 1.4 - lengths + chance.normal(0, 0.12, 22))),
    ]


@cache
def lily(variety: int) -> list[Facets]:
    chance = np.random.default_rng([8, variety])
    centres = headings(np.arange(3) * 2.1 + variety) * 0.5
    rims = headings(chance.uniform(0, math.tau, (3, 1)) + np.linspace(0.25, math.tau - 0.25, 14))
    notched = np.concatenate([rims, np.zeros((3, 1, 2))], 1)
    pads = centres[:, None] + notched * chance.uniform(0.28, 0.44, (3, 1, 1))
    petals = leaves(centres[0], np.arange(0 if variety else 8) * math.tau / 8, 0.3, 0.08)
    return [
        Facets(pads + 0.05, tone(_PINE, np.full(3, 0.4))),
        Facets(pads, tone(_PAD, chance.uniform(0.4, 1, 3))),
        Facets(petals, tone(_BLOSSOM, np.ones(len(petals)))),
    ]


def _foliage(chance: Chance, ramp: Ramp, clumps: int, leaf: float) -> list[Facets]:
    """A dome of rounded clumps. A leaf is lit by its place on both the clump and the dome."""
    size = 1.17 / math.sqrt(clumps)
    order = np.arange(clumps)[::-1]
    spiral = headings(order * 2.4 + chance.uniform(0, 7)) * np.sqrt(order / clumps)[:, None]
    places = (spiral + chance.normal(0, 0.06, spiral.shape))[:, None]
    centres = places * (1 - size - leaf / 2)
    radii = size * chance.uniform(0.8, 1.15, (clumps, 1, 1))
    glow = 0.14 + 0.42 * sunlight(places * 0.9) + chance.normal(0, 0.03, (clumps, 1))

    count = round(3.8 * (size / leaf) ** 2)
    spots = _within_disc(chance, clumps * count).reshape(clumps, count, 2)
    # The brightest leaves are the highest, so they are drawn last.
    spots = np.take_along_axis(spots, np.argsort(sunlight(spots))[..., None], 1)
    lights = glow + 0.42 * sunlight(spots) - 0.05 + chance.normal(0, 0.04, (clumps, count))
    angles = np.arctan2(spots[..., 1], spots[..., 0]) + chance.normal(0, 0.7, (clumps, count))
    stems = (centres + spots * radii * 0.8).reshape(-1, 2)
    sprays = leaves(stems, angles.ravel(), leaf * 1.15, leaf * 0.42).reshape(clumps, count, -1, 2)

    body = centres + _DISC[::2] * radii * 0.85
    shade = centres + (_DISC[1::2] * 0.95 - SUN[:2] * 0.4) * radii
    corners = np.concatenate([shade[:, None], body[:, None], sprays], 1)
    colours = tone(ramp, np.hstack([glow * 0.4, glow + 0.1, lights]))
    return [
        Facets(discs(np.zeros((1, 2)), 0.66), tone(ramp, [0.05])),
        Facets(corners.reshape(-1, len(_LEAF), 2), colours.reshape(-1, 3)),
    ]


def _flowers(chance: Chance, ramp: Ramp, count: int) -> Facets:
    spots = _within_disc(chance, count) * 0.72
    return Facets(discs(spots, 0.034), tone(ramp, sunlight(spots)))


def _within_disc(chance: Chance, count: int) -> Array:
    spread = np.sqrt(chance.random((count, 1)))
    return headings(chance.uniform(0, math.tau, count)) * spread
