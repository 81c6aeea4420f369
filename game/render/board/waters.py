"""Terrain that lies below the table's surface: water, marsh and chasms."""

import numpy as np

from game.render.board import flora
from game.render.board.marks import Facets, Fill, Inlay, Mark, Scenery
from game.render.board.pigment import SHADE, Ramp, tone
from game.render.board.plot import Haze, Plot, away_from_sun
from game.render.board.stonework import pebbles

_SHALLOWS = ((124, 134, 108), (96, 126, 118), (74, 110, 116), (58, 92, 106), (49, 79, 97))
_DEEPS = ((66, 100, 110), (40, 68, 90), (27, 48, 72), (20, 36, 58))
_BOG = ((70, 98, 98), (84, 108, 100), (54, 62, 42), (72, 82, 48), (92, 100, 56))
_PIT = ((104, 94, 78), (52, 46, 42), (20, 19, 21), (7, 8, 11))
_SHORE = ((74, 72, 50), (124, 114, 82), (150, 138, 102))
_FOAM = (196, 208, 196)

_RIPPLE = np.array([(-1, 0), (-0.4, 1), (0.4, 1), (1, 0), (0.4, 0.45), (-0.4, 0.45)])


def water(plot: Plot) -> Scenery:
    rushes = plot.some(plot.along_edge(0.22, 0.2), 0.24)
    pads = plot.some(np.vstack([plot.along_edge(0.55, 0.75), plot.along_edge(0.9, 1.25)]), 0.2)
    return Scenery(
        floor=_pool(plot, _SHALLOWS, shelving=2.0),
        body=[*plot.plant(flora.lily, pads, 0.2, 0.32), *plot.plant(flora.reeds, rushes, 0.2, 0.4)],
    )


def deep_water(plot: Plot) -> Scenery:
    return Scenery(floor=_pool(plot, _DEEPS, shelving=0.9))


def marsh(plot: Plot) -> Scenery:
    haze = Haze(plot.region, 0.4, detail=26)
    dryness = 0.5 + 0.26 * plot.clouds(haze, 0.75, 2.6) + (1 - haze.cover)
    verge = Haze(plot.region, 0.45)
    rushes = np.vstack([plot.some(plot.scatter(0.36, 0.2), 0.4), plot.along_edge(0.6, 0.18)])
    return Scenery(
        floor=[
            verge.wash(_BOG[2], verge.cover * 0.5),
            Inlay(plot.region, [haze.wash(tone(_BOG, dryness), 0.9)]),
            plot.edging(0.045, SHADE, 0.36),
        ],
        body=plot.plant(flora.reeds, rushes, 0.16, 0.36),
    )


def chasm(plot: Plot) -> Scenery:
    haze = Haze(away_from_sun(plot.region, -0.25), 0.7, detail=14)
    depth = haze.cover * 1.15 - 0.15 + 0.04 * plot.clouds(haze, 0.4)
    ledges = [Fill(plot.region.buffer(-inset), SHADE, 0.28) for inset in (0.1, 0.24, 0.42)]
    return Scenery(
        floor=[
            _bank(plot),
            Inlay(plot.region, [haze.wash(tone(_PIT, depth), 1), *ledges]),
            plot.edging(0.04, SHADE, 0.8),
            pebbles(plot, plot.some(plot.along_edge(0.2, -0.08), 0.5), 0.04, 0.1),
        ]
    )


def _pool(plot: Plot, ramp: Ramp, shelving: float) -> list[Mark]:
    """Water that deepens over `shelving` inches, with the near bank's shadow on it."""
    haze = Haze(plot.region, shelving, detail=8)
    depth = (haze.cover - 0.42) / 0.58 + 0.06 * plot.clouds(haze, 1.2, 2.2)
    sky = 3.2 * plot.clouds(haze, 2.5, 2.4)[..., None]
    lit = Haze(away_from_sun(plot.region, 0.14) | plot.region.buffer(-0.2), 0.16)
    spots = plot.some(plot.scatter(0.3, 0.5), 0.36)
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
    return [
        _bank(plot),
        Inlay(plot.region, surface),
        plot.edging(0.04, _FOAM, 0.45),
        pebbles(plot, plot.some(plot.along_edge(0.16, -0.1), 0.35), 0.035, 0.11),
        pebbles(plot, plot.some(plot.along_edge(0.3, -0.24), 0.4), 0.025, 0.06),
    ]


def _bank(plot: Plot) -> Mark:
    """Bare ground that frays out into the grass."""
    haze = Haze(plot.region.buffer(0.28), 0.5, detail=16)
    bare = np.clip(haze.cover * (1.7 + 0.45 * plot.clouds(haze, 1.0, 1.4)) - 0.4, 0, 0.9)
    return haze.wash(tone(_SHORE, bare * 0.75 + 0.1 * plot.clouds(haze, 0.2)), bare)
