"""Scenery for sand and snow: palms, snowy pines, dry and frosted bushes, ice, dunes and drifts."""

import math
from functools import cache, partial

import numpy as np

from game.render.terrain.canvas import Masked, Paintable, PolygonBatch, Scenery, Species
from game.render.terrain.lighting import SHADE, SUN, Ramp, ramp_colour, unit_vectors
from game.render.terrain.scenery import vegetation, water_and_chasms
from game.render.terrain.scenery.placement import BlurredMask, SceneryPlacer, inradius, shadow
from game.render.terrain.scenery.rocks_and_buildings import pebbles

_PALM = ((22, 38, 26), (44, 72, 38), (82, 112, 50), (132, 152, 68), (188, 192, 104))
_SAGE = ((46, 46, 34), (78, 82, 54), (112, 118, 78), (150, 152, 106), (192, 188, 140))
_SNOWY_PINE = ((12, 24, 28), (24, 46, 44), (48, 78, 68), (176, 194, 204), (240, 244, 250))
_JUNIPER = ((18, 30, 32), (36, 56, 52), (66, 88, 80), (170, 186, 194), (236, 240, 246))
_DRY_EARTH = ((112, 92, 60), (138, 116, 78), (160, 138, 96))
_PALM_FLOOR = ((70, 78, 46), (100, 100, 60), (136, 122, 78))
_SHADED_SNOW = ((98, 116, 138), (132, 148, 170), (170, 182, 200))
_DUNE = ((116, 88, 62), (156, 124, 86), (196, 168, 120), (226, 204, 156))
_DRIFT = ((122, 140, 174), (172, 186, 210), (222, 229, 238), (250, 251, 253))
_ICE = ((178, 202, 216), (136, 172, 196), (102, 142, 174), (76, 114, 150))


@cache
def palm(variety: int) -> list[PolygonBatch]:
    """Two whorls of feathered fronds."""
    rng = np.random.default_rng([9, variety])
    drawn = []
    for reach, count in ((0.92, 9), (0.6, 6)):
        angles = (np.arange(count) + rng.uniform(0, 0.5, count)) / count * math.tau + reach * 5
        frond = np.repeat(np.arange(count), 24)
        out = np.tile(np.repeat(np.linspace(0.12, 0.92, 12), 2), count)
        curved = angles[frond] + 0.25 * out**2
        splay = curved + np.resize([0.85, -0.85], len(frond)) * (1.15 - 0.6 * out)
        stems = unit_vectors(curved) * (reach * out)[:, None]
        lengths = reach * (0.1 + 0.17 * np.sin(out * math.pi))
        light = 0.95 - 0.5 * reach + 0.3 * (unit_vectors(splay) @ SUN[:2]) + 0.12 * out
        leaflets = vegetation.leaves(stems, splay, lengths, 0.03)
        drawn.append(PolygonBatch(leaflets - SUN[:2] * 0.05, ramp_colour(_PALM, light * 0.15)))
        drawn.append(PolygonBatch(leaflets, ramp_colour(_PALM, light)))
    return drawn


@cache
def _bush(ramp: Ramp, variety: int) -> list[PolygonBatch]:
    return vegetation.foliage(np.random.default_rng([10, variety]), ramp, clumps=7, leaf=0.17)


_sagebrush, _juniper = partial(_bush, _SAGE), partial(_bush, _JUNIPER)
_snowy_pine = partial(vegetation.pine, ramp=_SNOWY_PINE)


def _plants(
    species: Species,
    floor: Ramp,
    radii: tuple[float, float],
    crowding: float,
    placer: SceneryPlacer,
) -> Scenery:
    """Plants of one species, on a floor that shows the piece's true edge."""
    crowns = placer.pack_circles(radii[0], radii[1], crowding=crowding)
    verge = BlurredMask(placer.region, 0.45)
    return Scenery(
        floor=[
            verge.to_decal(floor[0], verge.cover * 0.4),
            Masked(placer.region, [placer.mottled_ground(floor, 0.85)]),
            placer.edging(0.04, SHADE, 0.3),
            pebbles(placer, placer.scatter(0.7, 0.1), 0.025, 0.07),
        ],
        canopy=[
            *vegetation.crown_shadows(crowns, 0.3 * radii[1]),
            *(placer.plant_at(species, centre, radius * 1.15) for centre, radius in crowns),
        ],
    )


palms = partial(_plants, palm, _PALM_FLOOR, (0.7, 1.3), 0.3)
dry_scrub = partial(_plants, _sagebrush, _DRY_EARTH, (0.24, 0.58), -0.04)
snowy_pines = partial(_plants, _snowy_pine, _SHADED_SNOW, (0.52, 1.35), 0.36)
snowy_scrub = partial(_plants, _juniper, _SHADED_SNOW, (0.24, 0.58), -0.04)
snowy_thicket = partial(_plants, _juniper, _SHADED_SNOW, (0.3, 0.72), 0.48)


def _bank(ramp: Ramp, placer: SceneryPlacer) -> Scenery:
    """A rippled heap of sand or snow, lit by its slope."""
    mask = BlurredMask(placer.region, min(0.8 * inradius(placer.region), 1.2), detail=20)
    x, y = np.indices(mask.cover.shape) / mask.scale
    ripples = np.sin(7 * x + 11 * y + 2.2 * placer.noise_over(mask, 1.6, 3.2))
    across, down = np.gradient(mask.cover)
    slope = -(across * SUN[0] + down * SUN[1]) * mask.scale
    light = 0.36 + 0.3 * mask.cover + 0.8 * slope + 0.05 * ripples
    heap: list[Paintable] = [mask.to_decal(ramp_colour(ramp, light), 1)]
    skirt = BlurredMask(placer.region.buffer(0.25), 0.6)
    floor = [skirt.to_decal(ramp[2], 0.6 * skirt.cover), shadow(placer.region, 0.25, 0.2)]
    return Scenery(floor=[*floor, Masked(placer.region, heap), placer.edging(0.03, ramp[0], 0.3)])


dune, snowdrift = partial(_bank, _DUNE), partial(_bank, _DRIFT)


def icy_water(placer: SceneryPlacer) -> Scenery:
    """Cold shallows, with snow-covered ice reaching out from the banks."""
    mask = BlurredMask(placer.region, 0.5, detail=20)
    frozen = (0.8 - mask.cover + 0.11 * placer.noise_over(mask, 0.8, 1.7)) * 9
    ice = mask.to_decal(_DRIFT[2], np.clip(frozen, 0, 0.7))
    floor = [*water_and_chasms.pool(placer, _ICE, shelving=2.0), Masked(placer.region, [ice])]
    edge = placer.edging(0.04, _ICE[3], 0.55)
    return Scenery(shore=water_and_chasms.shore(placer), floor=[*floor, edge])
