"""Scenery for woods, thickets, scrub and brambles, and each `Species` of plant, from above."""

import math
from functools import cache

import numpy as np
import shapely
from numpy.typing import ArrayLike

from game.geometry import Point
from game.render.terrain.canvas import Masked, Paintable, PolygonBatch, Scenery, Species
from game.render.terrain.lighting import (
    SHADE,
    SUN,
    Array,
    Ramp,
    Rng,
    ramp_colour,
    sunlight,
    unit_vectors,
)
from game.render.terrain.scenery.placement import BlurredMask, SceneryPlacer, shadow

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
_DISC = unit_vectors(np.linspace(0, math.tau, 12, endpoint=False))


def leaves(
    stems: ArrayLike, angles: Array, length: ArrayLike, width: ArrayLike, outline: Array = _LEAF
) -> Array:
    """The corners of leaves that grow from their stems towards their angles."""
    along = unit_vectors(angles) * np.asarray(length)[..., None]
    across = unit_vectors(angles + math.pi / 2) * np.asarray(width)[..., None]
    shaped = outline[:, :1] * along[:, None] + outline[:, 1:] * across[:, None]
    return np.asarray(np.asarray(stems)[..., None, :] + shaped)


def blades(stems: ArrayLike, angles: Array, length: ArrayLike, width: ArrayLike) -> Array:
    """Leaves that are long and bent, as grass is."""
    return leaves(stems, angles, length, width, _BLADE)


def discs(centres: Array, radius: ArrayLike) -> Array:
    return np.asarray(centres[:, None] + _DISC * np.asarray(radius)[..., None, None])


@cache
def broadleaf(variety: int) -> list[PolygonBatch]:
    ramp = (_OAK, _BEECH, _ALDER, _OAK, _BEECH, _TURNING)[variety]
    return foliage(np.random.default_rng([1, variety]), ramp, clumps=22, leaf=0.085)


@cache
def blackthorn(variety: int) -> list[PolygonBatch]:
    rng = np.random.default_rng([2, variety])
    return [*foliage(rng, _THORN, clumps=9, leaf=0.15), _flowers(rng, _BLOSSOM, 4 * variety)]


@cache
def gorse(variety: int) -> list[PolygonBatch]:
    rng = np.random.default_rng([3, variety])
    return [*foliage(rng, _GORSE, clumps=7, leaf=0.19), _flowers(rng, _YELLOW, 6 + 11 * variety)]


@cache
def pine(variety: int, ramp: Ramp = _PINE) -> list[PolygonBatch]:
    """Whorls of boughs, each casting its shade on the wider one below."""
    rng = np.random.default_rng([4, variety])
    drawn = []
    for reach, count in ((0.95, 17), (0.78, 14), (0.6, 11), (0.42, 9), (0.24, 7)):
        angles = (np.arange(count) + rng.uniform(0, 0.6, count)) / count * math.tau + reach * 9
        lengths = reach * rng.uniform(0.84, 1, count)
        light = 0.68 - 0.34 * reach + 0.36 * (unit_vectors(angles) @ SUN[:2])
        shade = leaves(-SUN[:2] * 0.08, angles, lengths, 0.17 * reach)
        drawn.append(PolygonBatch(shade, ramp_colour(ramp, light * 0.25)))
        boughs = leaves((0, 0), angles, lengths, 0.12 * reach)
        drawn.append(PolygonBatch(boughs, ramp_colour(ramp, light - 0.1)))
        bough = np.repeat(np.arange(count), 14)
        out = np.tile(np.repeat(np.linspace(0.84, 0.36, 7), 2), count)
        splay = angles[bough] + np.resize([0.62, -0.62], len(bough))
        stems = unit_vectors(angles[bough]) * (lengths[bough] * out)[:, None]
        needles = leaves(stems, splay, (0.1 + 0.2 * reach) * (1.35 - out), 0.018)
        glint = 0.14 * (unit_vectors(splay) @ SUN[:2]) + rng.normal(0, 0.04, len(bough))
        colours = ramp_colour(ramp, light[bough] + glint + 0.3 * (out - 0.5))
        drawn.append(PolygonBatch(needles, colours))
    return drawn


@cache
def briar(variety: int) -> list[PolygonBatch]:
    """Arching canes with pale thorns, over dark leaves."""
    rng = np.random.default_rng([5, variety])
    turns = rng.uniform(0, math.tau, (6, 1)) + np.linspace(0, 2.4, 10)
    arcs = unit_vectors(turns) * rng.uniform(0.32, 0.54, (6, 1, 1))
    canes = (_within_disc(rng, 6)[:, None] * 0.34 + arcs).reshape(-1, 2)
    onward = turns.ravel() + math.pi / 2 + 0.15
    sprouts = leaves(_within_disc(rng, 46) * 0.66, rng.uniform(0, 7, 46), 0.24, 0.08)
    thorns = leaves(canes, onward + np.resize([1.2, -1.2], len(canes)), 0.1, 0.01)
    shadows = leaves(canes - SUN[:2] * 0.06, onward, 0.26, 0.02)
    stalks = leaves(canes, onward, 0.26, 0.02)
    return [
        PolygonBatch(sprouts, ramp_colour(_THORN, np.linspace(0.2, 0.85, len(sprouts)))),
        PolygonBatch(shadows, ramp_colour(_CANE, onward * 0)),
        PolygonBatch(thorns, ramp_colour(_CANE, np.ones(len(canes)))),
        PolygonBatch(stalks, ramp_colour(_CANE, 0.3 + 0.5 * sunlight(canes))),
    ]


@cache
def fern(variety: int) -> list[PolygonBatch]:
    rng = np.random.default_rng([6, variety])
    angles = np.repeat((np.arange(7) + rng.uniform(0, 0.7, 7)) / 7 * math.tau, 12)
    out = np.tile(np.repeat(np.linspace(0.2, 0.85, 6), 2), 7)
    splay = angles + np.resize([0.9, -0.9], len(angles))
    fronds = leaves(unit_vectors(angles) * out[:, None], splay, 0.36 * (1.2 - out), 0.04)
    light = 0.25 + 0.4 * out + 0.3 * (unit_vectors(splay) @ SUN[:2])
    return [PolygonBatch(fronds, ramp_colour(_FERN, light))]


@cache
def reeds(variety: int) -> list[PolygonBatch]:
    """A clump that leans with the wind."""
    rng = np.random.default_rng([7, variety])
    angles = rng.normal(-1.25, 0.5, 22)
    lengths = np.linspace(1.15, 0.6, 22)
    stems = _within_disc(rng, 22) * (0.42, 0.2) + (-0.15, 0.4)
    stalks = blades(stems, angles, lengths, 0.022)
    shadows = blades(stems, angles * 0.4 + 0.7, lengths * 0.5, 0.03)
    return [
        PolygonBatch(shadows, ramp_colour(_REED, lengths * 0)),
        PolygonBatch(stalks, ramp_colour(_REED, 1.4 - lengths + rng.normal(0, 0.12, 22))),
    ]


@cache
def lily(variety: int) -> list[PolygonBatch]:
    rng = np.random.default_rng([8, variety])
    centres = unit_vectors(np.arange(3) * 2.1 + variety) * 0.5
    rims = unit_vectors(rng.uniform(0, math.tau, (3, 1)) + np.linspace(0.25, math.tau - 0.25, 14))
    notched = np.concatenate([rims, np.zeros((3, 1, 2))], 1)
    pads = centres[:, None] + notched * rng.uniform(0.28, 0.44, (3, 1, 1))
    petals = leaves(centres[0], np.arange(0 if variety else 8) * math.tau / 8, 0.3, 0.08)
    return [
        PolygonBatch(pads + 0.05, ramp_colour(_PINE, np.full(3, 0.4))),
        PolygonBatch(pads, ramp_colour(_PAD, rng.uniform(0.4, 1, 3))),
        PolygonBatch(petals, ramp_colour(_BLOSSOM, np.ones(len(petals)))),
    ]


def foliage(rng: Rng, ramp: Ramp, clumps: int, leaf: float) -> list[PolygonBatch]:
    """A dome of rounded clumps. A leaf is lit by its place on both the clump and the dome."""
    size = 1.17 / math.sqrt(clumps)
    order = np.arange(clumps)[::-1]
    spiral = unit_vectors(order * 2.4 + rng.uniform(0, 7)) * np.sqrt(order / clumps)[:, None]
    places = (spiral + rng.normal(0, 0.06, spiral.shape))[:, None]
    centres = places * (1 - size - leaf / 2)
    radii = size * rng.uniform(0.8, 1.15, (clumps, 1, 1))
    glow = 0.14 + 0.42 * sunlight(places * 0.9) + rng.normal(0, 0.03, (clumps, 1))

    count = round(3.8 * (size / leaf) ** 2)
    spots = _within_disc(rng, clumps * count).reshape(clumps, count, 2)
    # The brightest leaves are the highest, so they are drawn last.
    spots = np.take_along_axis(spots, np.argsort(sunlight(spots))[..., None], 1)
    lights = glow + 0.42 * sunlight(spots) - 0.05 + rng.normal(0, 0.04, (clumps, count))
    angles = np.arctan2(spots[..., 1], spots[..., 0]) + rng.normal(0, 0.7, (clumps, count))
    stems = (centres + spots * radii * 0.8).reshape(-1, 2)
    sprays = leaves(stems, angles.ravel(), leaf * 1.15, leaf * 0.42).reshape(clumps, count, -1, 2)

    body = centres + _DISC[::2] * radii * 0.85
    shade = centres + (_DISC[1::2] * 0.95 - SUN[:2] * 0.4) * radii
    corners = np.concatenate([shade[:, None], body[:, None], sprays], 1)
    colours = ramp_colour(ramp, np.hstack([glow * 0.4, glow + 0.1, lights]))
    return [
        PolygonBatch(discs(np.zeros((1, 2)), 0.66), ramp_colour(ramp, [0.05])),
        PolygonBatch(corners.reshape(-1, len(_LEAF), 2), colours.reshape(-1, 3)),
    ]


def _flowers(rng: Rng, ramp: Ramp, count: int) -> PolygonBatch:
    spots = _within_disc(rng, count) * 0.72
    return PolygonBatch(discs(spots, 0.034), ramp_colour(ramp, sunlight(spots)))


def _within_disc(rng: Rng, count: int) -> Array:
    spread = np.sqrt(rng.random((count, 1)))
    return unit_vectors(rng.uniform(0, math.tau, count)) * spread


_LITTER = ((46, 60, 37), (64, 73, 43), (90, 85, 52))
_NEEDLES = ((46, 56, 38), (68, 68, 45), (94, 82, 54))
_UNDERGROWTH = ((24, 32, 24), (38, 48, 32), (56, 60, 38))
_HEATH = ((74, 84, 50), (104, 104, 62), (132, 122, 78))
_TANGLE = ((38, 38, 32), (58, 54, 42), (74, 74, 48))
_FALLEN = ((50, 54, 32), (88, 80, 44), (124, 98, 54))
_BARK = ((30, 24, 20), (74, 56, 40), (112, 90, 62))

Crowns = list[tuple[Point, float]]


def wood(placer: SceneryPlacer) -> Scenery:
    return _trees(placer, _LITTER, broadleaf, 6, placer.pack_circles(0.6, 1.6, crowding=0.33))


def forest(placer: SceneryPlacer) -> Scenery:
    return _trees(placer, _NEEDLES, pine, 3, placer.pack_circles(0.52, 1.35, crowding=0.36))


def thicket(placer: SceneryPlacer) -> Scenery:
    """A thicket, packed to its very edge, since nothing is seen through it."""
    crowns = placer.pack_circles(0.3, 0.72, crowding=0.48)
    return Scenery(
        floor=[shadow(placer.region, 0.4), *_leaf_litter(placer, _UNDERGROWTH)],
        canopy=[placer.plant_at(blackthorn, centre, radius * 1.1) for centre, radius in crowns],
    )


def scrub(placer: SceneryPlacer) -> Scenery:
    crowns = placer.pack_circles(0.24, 0.58, crowding=-0.04)
    tufts = placer.plants_at(reeds, placer.scatter(0.45, 0.14), 0.12, 0.22)
    return Scenery(
        floor=[*_leaf_litter(placer, _HEATH), *tufts],
        body=crown_shadows(crowns, 0.16),
        canopy=[placer.plant_at(gorse, centre, radius * 1.1) for centre, radius in crowns],
    )


def bramble(placer: SceneryPlacer) -> Scenery:
    crowns = placer.pack_circles(0.34, 0.8, crowding=0.42)
    return Scenery(
        floor=[shadow(placer.region, 0.1, 0.4), *_leaf_litter(placer, _TANGLE)],
        body=[placer.plant_at(briar, centre, radius * 1.25) for centre, radius in crowns],
    )


def _trees(
    placer: SceneryPlacer, litter: Ramp, species: Species, varieties: int, crowns: Crowns
) -> Scenery:
    spots = np.vstack([placer.along_edge(0.36, 0.17), placer.scatter(1.1, 0.5)])
    ferns = placer.clustered_sample(spots, 0.7)
    centres = np.array([centre for centre, _ in crowns]).reshape(-1, 2)
    girths = np.array([0.13 * radius for _, radius in crowns])
    trunks = [
        PolygonBatch(
            discs(centres + SUN[:2] * girths[:, None] * (1 - share), girths * share),
            ramp_colour(_BARK, np.full(len(crowns), light)),
        )
        for share, light in ((1.0, 0.15), (0.72, 0.7))
    ]
    canopy: list[Paintable] = []
    # The taller trees shade the smaller ones.
    for storey in (crowns[: len(crowns) * 2 // 3], crowns[len(crowns) * 2 // 3 :]):
        canopy += crown_shadows(storey, 0.4 * max((radius for _, radius in storey), default=0))
        canopy += [placer.plant_at(species, at, radius * 1.1, varieties) for at, radius in storey]
    return Scenery(
        floor=[*_leaf_litter(placer, litter), *placer.plants_at(fern, ferns, 0.18, 0.34)],
        body=trunks,
        canopy=canopy,
    )


def _leaf_litter(placer: SceneryPlacer, ramp: Ramp) -> list[Paintable]:
    """The whole footprint, strewn with leaves and with a plain edge."""
    spots = placer.scatter(0.2)
    fallen = PolygonBatch(
        leaves(spots, placer.rng.uniform(0, 7, len(spots)), 0.1, 0.028),
        ramp_colour(_FALLEN, placer.rng.random(len(spots))),
    )
    verge = BlurredMask(placer.region, 0.45)
    return [
        verge.to_decal(ramp[0], verge.cover * 0.5),
        Masked(placer.region, [placer.mottled_ground(ramp, 0.92), fallen]),
        placer.edging(0.04, SHADE, 0.42),
    ]


def crown_shadows(crowns: Crowns, height: float) -> list[Paintable]:
    spread = [shapely.Point(centre).buffer(radius * 0.88, quad_segs=3) for centre, radius in crowns]
    return [shadow(shapely.union_all(spread), height, 0.42)] if crowns else []
