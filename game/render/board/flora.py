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
_TURNING = ((30, 33, 23), (64, 62, 32), (107, 100, 44), (151, 134, 60), (196, 176, 98))
_PINE = ((11, 24, 24), (22, 45, 40), (39, 73, 56), (70, 107, 74), (126, 154, 106))
_THORN = ((12, 20, 20), (25, 41, 32), (43, 66, 44), (72, 97, 60), (118, 138, 88))
_GORSE = ((30, 40, 26), (56, 70, 38), (88, 102, 52), (126, 134, 70), (164, 164, 96))
_CANE = ((34, 20, 24), (78, 44, 46), (124, 76, 66), (172, 128, 100))
_FERN = ((34, 52, 32), (70, 94, 48), (122, 136, 70))
_REED = ((38, 52, 32), (88, 106, 56), (146, 150, 84), (196, 186, 122))
_PAD = ((42, 70, 50), (86, 118, 70), (134, 156, 92))
_YELLOW = ((168, 142, 52), (220, 196, 92))
_BLOSSOM = ((168, 170, 156), (230, 224, 210))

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
    ramp = (_OAK, _BEECH, _ALDER, _OAK, _BEECH, _ALDER, _TURNING)[variety]
    return _foliage(np.random.default_rng([1, variety]), ramp, clumps=24, leaf=0.085)


@cache
def blackthorn(variety: int) -> list[Facets]:
    chance = np.random.default_rng([2, variety])
    return [*_foliage(chance, _THORN, clumps=9, leaf=0.15), _flowers(chance, _BLOSSOM, 5 * variety)]


@cache
def gorse(variety: int) -> list[Facets]:
    chance = np.random.default_rng([3, variety])
    return [*_foliage(chance, _GORSE, clumps=7, leaf=0.19), _flowers(chance, _YELLOW, 11 * variety)]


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
    """Arching canes with pale thorns."""
    chance = np.random.default_rng([5, variety])
    drawn = []
    for _ in range(9):
        turn = chance.uniform(0, math.tau) + np.linspace(0, chance.uniform(1.8, 3), 12)
        cane = _within_disc(chance, 1)[0] * 0.36 + headings(turn) * chance.uniform(0.3, 0.52)
        onward = turn + math.pi / 2
        sprouts = leaves(cane[::3], chance.uniform(0, math.tau, 4), 0.2, 0.07)
        thorns = leaves(cane, onward + np.resize([1.2, -1.2], 12), 0.09, 0.012)
        drawn += [
            Facets(sprouts, tone(_THORN, chance.uniform(0.4, 0.95, 4))),
            Facets(thorns, tone(_CANE, np.full(12, 0.95))),
            Facets(leaves(cane, onward, 0.24, 0.026), tone(_CANE, 0.3 + 0.5 * sunlight(cane))),
        ]
    return drawn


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
    chance = np.random.default_rng([7, variety])
    angles = chance.uniform(0, math.tau, 34)
    lengths = np.linspace(0.85, 0.4, 34)
    stalks = blades(_within_disc(chance, 34) * 0.14, angles, lengths, 0.04)
    return [Facets(stalks, tone(_REED, 1.15 - lengths + 0.3 * (headings(angles) @ SUN[:2])))]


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
    size = 1.2 / math.sqrt(clumps)
    order = np.arange(clumps)[::-1]
    spiral = headings(order * 2.4 + chance.uniform(0, 7)) * np.sqrt(order / clumps)[:, None]
    places = spiral + chance.normal(0, 0.05, spiral.shape)
    drawn = [Facets(discs(np.zeros((1, 2)), 0.66), tone(ramp, [0.05]))]
    count = round(5.2 * (size / leaf) ** 2)
    for place in places:
        centre, radius = place * (0.96 - size - leaf / 2), size * chance.uniform(0.85, 1.15)
        light = 0.12 + 0.46 * float(sunlight(place * 0.9)) + chance.normal(0, 0.03)
        under = discs(np.array([centre - SUN[:2] * radius * 0.3, centre]), radius * 0.9)
        drawn.append(Facets(under, tone(ramp, [light * 0.4, light])))
        spots = _within_disc(chance, count)
        lights = light + 0.36 * sunlight(spots) - 0.03 + chance.normal(0, 0.045, count)
        angles = np.arctan2(spots[:, 1], spots[:, 0]) + chance.normal(0, 0.7, count)
        sprays = leaves(centre + spots * radius * 0.85, angles, leaf * 1.15, leaf * 0.4)
        upward = np.argsort(lights)
        drawn.append(Facets(sprays[upward], tone(ramp, lights[upward])))
    return drawn


def _flowers(chance: Chance, ramp: Ramp, count: int) -> Facets:
    spots = _within_disc(chance, count) * 0.72
    return Facets(discs(spots, 0.034), tone(ramp, sunlight(spots)))


def _within_disc(chance: Chance, count: int) -> Array:
    spread = np.sqrt(chance.random((count, 1)))
    return headings(chance.uniform(0, math.tau, count)) * spread
