"""Scenery for water, marsh and chasms."""

import numpy as np

from game.render.terrain.canvas import Fill, Masked, Paintable, PolygonBatch, Scenery
from game.render.terrain.lighting import SHADE, Ramp, ramp_colour
from game.render.terrain.scenery import vegetation
from game.render.terrain.scenery.placement import (
    BlurredMask,
    SceneryPlacer,
    away_from_sun,
    inradius,
)
from game.render.terrain.scenery.rocks_and_buildings import pebbles

_SHALLOWS = ((122, 134, 112), (100, 126, 120), (82, 112, 116), (68, 97, 108), (58, 84, 99))
_DEEPS = ((66, 100, 110), (40, 68, 90), (27, 48, 72), (20, 36, 58))
_BOG = (
    (74, 102, 104),
    (82, 108, 104),
    (92, 114, 104),
    (48, 58, 42),
    (64, 78, 48),
    (76, 90, 52),
    (88, 100, 58),
)
_PIT = ((84, 76, 64), (132, 118, 96))
_DARK = (11, 12, 15)
_FOAM = (196, 208, 196)

_RIPPLE = np.array([(-1, 0), (-0.4, 1), (0.4, 1), (1, 0), (0.4, 0.45), (-0.4, 0.45)])


def water(placer: SceneryPlacer) -> Scenery:
    rushes = placer.clustered_sample(placer.along_edge(0.16, 0.3), 0.2)
    rushes += placer.rng.uniform(-0.2, 0.2, rushes.shape)
    margins = np.vstack([placer.along_edge(0.55, 0.75), placer.along_edge(0.9, 1.25)])
    pads = placer.clustered_sample(margins, 0.2)
    return Scenery(
        shore=shore(placer),
        floor=[
            *pool(placer, _SHALLOWS, shelving=2.0),
            *placer.plants_at(vegetation.lily, pads, 0.2, 0.32),
            *placer.plants_at(vegetation.reeds, rushes, 0.24, 0.42),
        ],
    )


def deep_water(placer: SceneryPlacer) -> Scenery:
    return Scenery(shore=shore(placer), floor=pool(placer, _DEEPS, shelving=0.9))


def marsh(placer: SceneryPlacer) -> Scenery:
    mask = BlurredMask(placer.region, 0.1, detail=30)
    dryness = 0.42 + 0.3 * placer.noise_over(mask, 0.46, 2.5) + (1 - mask.cover)
    verge = BlurredMask(placer.region, 0.45)
    clumps = placer.clustered_sample(placer.scatter(0.42, 0.2), 0.4)
    rushes = np.vstack([clumps, placer.along_edge(0.7, 0.14)])
    bog = mask.to_decal(ramp_colour(_BOG, dryness), np.clip(1.25 - dryness, 0.45, 0.92))
    return Scenery(
        floor=[
            verge.to_decal(_BOG[3], verge.cover * 0.5),
            Masked(placer.region, [bog]),
            placer.edging(0.04, SHADE, 0.42),
            *placer.plants_at(vegetation.reeds, rushes, 0.2, 0.36),
        ]
    )


def chasm(placer: SceneryPlacer) -> Scenery:
    """Ledges that sink into the dark. The wall that faces the sun shows most."""
    step = min(0.1, 0.09 * inradius(placer.region))
    strata: list[Paintable] = [placer.mottled_ground(_PIT)]
    for down in range(1, 7):
        ledge = away_from_sun(placer.region.buffer(-step * down), -0.7 * step * down)
        strata.append(Fill(placer.roughened(ledge, 5 * step), _DARK, 0.2 + 0.06 * down))
    return Scenery(
        floor=[
            _bank(placer),
            Masked(placer.region, strata),
            placer.edging(0.04, SHADE, 0.7),
            pebbles(placer, placer.clustered_sample(placer.along_edge(0.2, -0.08), 0.5), 0.04, 0.1),
        ]
    )


def pool(placer: SceneryPlacer, ramp: Ramp, shelving: float) -> list[Paintable]:
    """Water that deepens over up to `shelving` inches, with the near bank's shadow on it."""
    mask = BlurredMask(placer.region, min(shelving, 0.5 * inradius(placer.region)), detail=10)
    depth = (mask.cover - 0.36) / 0.7 + 0.07 * placer.noise_over(mask, 1.2, 2.2)
    sky = 3.2 * placer.noise_over(mask, 2.5, 2.4)[..., None]
    lit = BlurredMask(away_from_sun(placer.region, 0.14) | placer.region.buffer(-0.2), 0.16)
    spots = placer.clustered_sample(placer.scatter(0.36, 0.5), 0.4)
    count = len(spots)
    spans = placer.rng.uniform(0.1, 0.34, count)
    ripples = PolygonBatch(
        vegetation.leaves(spots, np.full(count, -0.2), spans, 0.026, _RIPPLE),
        ramp_colour(ramp, np.full(count, 0.62)) + placer.rng.uniform(10, 38, (count, 1)),
    )
    surface: list[Paintable] = [
        mask.to_decal(ramp_colour(ramp, depth) + sky, 1),
        ripples,
        lit.to_decal(SHADE, (1 - lit.cover) * 0.4),
    ]
    return [Masked(placer.region, surface), placer.edging(0.03, _FOAM, 0.34)]


def shore(placer: SceneryPlacer) -> list[Paintable]:
    return [
        _bank(placer),
        pebbles(placer, placer.clustered_sample(placer.along_edge(0.16, -0.1), 0.35), 0.035, 0.11),
        pebbles(placer, placer.clustered_sample(placer.along_edge(0.3, -0.24), 0.4), 0.025, 0.06),
    ]


def _bank(placer: SceneryPlacer) -> Paintable:
    """Bare ground that frays out into the grass."""
    mask = BlurredMask(placer.region.buffer(0.36), 0.3, detail=16)
    bare = np.clip(mask.cover * (1.4 + 0.3 * placer.noise_over(mask, 1.0, 1.4)) - 0.3, 0, 0.9)
    colours = ramp_colour(placer.palette.shore, bare * 0.75 + 0.1 * placer.noise_over(mask, 0.2))
    return mask.to_decal(colours, bare)
