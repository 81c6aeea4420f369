"""Terrain that grows: woods, thickets, scrub and brambles."""

import numpy as np
import shapely

from game.geometry import Point
from game.render.board import flora
from game.render.board.marks import Facets, Inlay, Mark, Scenery, Species
from game.render.board.pigment import SHADE, SUN, Ramp, tone
from game.render.board.plot import Haze, Plot, shadow

_LITTER = ((46, 60, 37), (64, 73, 43), (90, 85, 52))
_NEEDLES = ((46, 56, 38), (68, 68, 45), (94, 82, 54))
_UNDERGROWTH = ((24, 32, 24), (38, 48, 32), (56, 60, 38))
_HEATH = ((74, 84, 50), (104, 104, 62), (132, 122, 78))
_TANGLE = ((38, 38, 32), (58, 54, 42), (74, 74, 48))
_FALLEN = ((50, 54, 32), (88, 80, 44), (124, 98, 54))
_BARK = ((30, 24, 20), (74, 56, 40), (112, 90, 62))

Crowns = list[tuple[Point, float]]


def wood(plot: Plot) -> Scenery:
    return _trees(plot, _LITTER, flora.broadleaf, 6, plot.stand(0.6, 1.6, crowding=0.33))


def forest(plot: Plot) -> Scenery:
    return _trees(plot, _NEEDLES, flora.pine, 3, plot.stand(0.52, 1.35, crowding=0.36))


def thicket(plot: Plot) -> Scenery:
    """Packed to its very edge, since nothing is seen through it."""
    crowns = plot.stand(0.3, 0.72, crowding=0.48)
    return Scenery(
        floor=[shadow(plot.region, 0.4), *_bed(plot, _UNDERGROWTH)],
        canopy=[plot.sprig(flora.blackthorn, centre, radius * 1.1) for centre, radius in crowns],
    )


def scrub(plot: Plot) -> Scenery:
    crowns = plot.stand(0.24, 0.58, crowding=-0.04)
    tufts = plot.plant(flora.reeds, plot.scatter(0.45, 0.14), 0.12, 0.22)
    return Scenery(
        floor=[*_bed(plot, _HEATH), *tufts],
        body=_shade(crowns, 0.16),
        canopy=[plot.sprig(flora.gorse, centre, radius * 1.1) for centre, radius in crowns],
    )


def bramble(plot: Plot) -> Scenery:
    crowns = plot.stand(0.34, 0.8, crowding=0.42)
    return Scenery(
        floor=[shadow(plot.region, 0.1, 0.4), *_bed(plot, _TANGLE)],
        body=[plot.sprig(flora.briar, centre, radius * 1.25) for centre, radius in crowns],
    )


def _trees(plot: Plot, litter: Ramp, species: Species, varieties: int, crowns: Crowns) -> Scenery:
    ferns = plot.some(np.vstack([plot.along_edge(0.36, 0.17), plot.scatter(1.1, 0.5)]), 0.7)
    centres = np.array([centre for centre, _ in crowns]).reshape(-1, 2)
    girths = np.array([0.13 * radius for _, radius in crowns])
    trunks = [
        Facets(
            flora.discs(centres + SUN[:2] * girths[:, None] * (1 - share), girths * share),
            tone(_BARK, np.full(len(crowns), light)),
        )
        for share, light in ((1.0, 0.15), (0.72, 0.7))
    ]
    canopy: list[Mark] = []
    # The taller trees shade the smaller ones.
    for storey in (crowns[: len(crowns) * 2 // 3], crowns[len(crowns) * 2 // 3 :]):
        canopy += _shade(storey, 0.4 * max((radius for _, radius in storey), default=0))
        canopy += [plot.sprig(species, at, radius * 1.1, varieties) for at, radius in storey]
    return Scenery(
        floor=[*_bed(plot, litter), *plot.plant(flora.fern, ferns, 0.18, 0.34)],
        body=trunks,
        canopy=canopy,
    )


def _bed(plot: Plot, ramp: Ramp) -> list[Mark]:
    """The whole footprint, strewn with leaves and with a plain edge."""
    spots = plot.scatter(0.2)
    fallen = Facets(
        flora.leaves(spots, plot.chance.uniform(0, 7, len(spots)), 0.1, 0.028),
        tone(_FALLEN, plot.chance.random(len(spots))),
    )
    verge = Haze(plot.region, 0.45)
    return [
        verge.wash(ramp[0], verge.cover * 0.5),
        Inlay(plot.region, [plot.earth(ramp, 0.92), fallen]),
        plot.edging(0.04, SHADE, 0.42),
    ]


def _shade(crowns: Crowns, height: float) -> list[Mark]:
    spread = [shapely.Point(centre).buffer(radius * 0.88, quad_segs=3) for centre, radius in crowns]
    return [shadow(shapely.union_all(spread), height, 0.42)] if crowns else []
