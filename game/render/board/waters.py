"""Terrain that lies below the table's surface: water, marsh and chasms."""

import numpy as np

from game.render.board import flora
from game.render.board.marks import Facets, Fill, Inlay, Mark, Scenery
from game.render.board.pigment import SHADE, Ramp, tone
from game.render.board.plot import Haze, Plot, away_from_sun, girth_of
from game.render.board.stonework import pebbles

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
_SHORE = ((74, 72, 50), (124, 114, 82), (150, 138, 102))
_DARK = (11, 12, 15)
_FOAM = (196, 208, 196)

_RIPPLE = np.array([(-1, 0), (-0.4, 1), (0.4, 1), (1, 0), (0.4, 0.45), (-0.4, 0.45)])


def water(plot: Plot) -> Scenery:
    rushes = plot.some(plot.along_edge(0.16, 0.3), 0.2)
    rushes += plot.chance.uniform(-0.2, 0.2, rushes.shape)
    pads = plot.some(np.vstack([plot.along_edge(0.55, 0.75), plot.along_edge(0.9, 1.25)]), 0.2)
    return Scenery(
        shore=_shore(plot),
        floor=[
            *_pool(plot, _SHALLOWS, shelving=2.0),
            *plot.plant(flora.lily, pads, 0.2, 0.32),
            *plot.plant(flora.reeds, rushes, 0.24, 0.42),
        ],
    )


def deep_water(plot: Plot) -> Scenery:
    return Scenery(shore=_shore(plot), floor=_pool(plot, _DEEPS, shelving=0.9))


def marsh(plot: Plot) -> Scenery:
    haze = Haze(plot.region, 0.1, detail=30)
    dryness = 0.42 + 0.3 * plot.clouds(haze, 0.46, 2.5) + (1 - haze.cover)
    verge = Haze(plot.region, 0.45)
    rushes = np.vstack([plot.some(plot.scatter(0.42, 0.2), 0.4), plot.along_edge(0.7, 0.14)])
    return Scenery(
        floor=[
            verge.wash(_BOG[3], verge.cover * 0.5),
            Inlay(
                plot.region, [haze.wash(tone(_BOG, dryness), np.clip(1.25 - dryness, 0.45, 0.92))]
            ),
            plot.edging(0.04, SHADE, 0.42),
            *plot.plant(flora.reeds, rushes, 0.2, 0.36),
        ],
    )


def chasm(plot: Plot) -> Scenery:
    """Ledges that sink into the dark. The wall that faces the sun shows most."""
    step = min(0.1, 0.09 * girth_of(plot.region))
    strata: list[Mark] = [plot.earth(_PIT)]
    for down in range(1, 7):
        ledge = away_from_sun(plot.region.buffer(-step * down), -0.7 * step * down)
        strata.append(Fill(plot.roughened(ledge, 5 * step), _DARK, 0.2 + 0.06 * down))
    return Scenery(
        floor=[
            _bank(plot),
            Inlay(plot.region, strata),
            plot.edging(0.04, SHADE, 0.7),
            pebbles(plot, plot.some(plot.along_edge(0.2, -0.08), 0.5), 0.04, 0.1),
        ]
    )


def _pool(plot: Plot, ramp: Ramp, shelving: float) -> list[Mark]:
    """Water that deepens over up to `shelving` inches, with the near bank's shadow on it."""
    haze = Haze(plot.region, min(shelving, 0.5 * girth_of(plot.region)), detail=10)
    depth = (haze.cover - 0.36) / 0.7 + 0.07 * plot.clouds(haze, 1.2, 2.2)
    sky = 3.2 * plot.clouds(haze, 2.5, 2.4)[..., None]
    lit = Haze(away_from_sun(plot.region, 0.14) | plot.region.buffer(-0.2), 0.16)
    spots = plot.some(plot.scatter(0.36, 0.5), 0.4)
    count = len(spots)
    spans = plot.chance.uniform(0.1, 0.34, count)
    ripples = Facets(
        flora.leaves(spots, np.full(count, -0.2), spans, 0.026, _RIPPLE),
        tone(ramp, np.full(count, 0.62)) + plot.chance.uniform(10, 38, (count, 1)),
    )
    surface: list[Mark] = [
        haze.wash(tone(ramp, depth) + sky, 1),
        ripples,
        lit.wash(SHADE, (1 - lit.cover) * 0.4),
    ]
    return [Inlay(plot.region, surface), plot.edging(0.03, _FOAM, 0.34)]


def _shore(plot: Plot) -> list[Mark]:
    return [
        _bank(plot),
        pebbles(plot, plot.some(plot.along_edge(0.16, -0.1), 0.35), 0.035, 0.11),
        pebbles(plot, plot.some(plot.along_edge(0.3, -0.24), 0.4), 0.025, 0.06),
    ]


def _bank(plot: Plot) -> Mark:
    """Bare ground that frays out into the grass."""
    haze = Haze(plot.region.buffer(0.36), 0.3, detail=16)
    bare = np.clip(haze.cover * (1.4 + 0.3 * plot.clouds(haze, 1.0, 1.4)) - 0.3, 0, 0.9)
    return haze.wash(tone(_SHORE, bare * 0.75 + 0.1 * plot.clouds(haze, 0.2)), bare)
