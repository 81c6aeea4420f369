"""Scenery for the classes that have a height: hills, low walls, flat roofs and ditches."""

import math

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from game.render.terrain.canvas import Fill, Masked, Paintable, PolygonBatch, Scenery
from game.render.terrain.lighting import SHADE, SUN, Array, ramp_colour, unit_vectors
from game.render.terrain.scenery import vegetation
from game.render.terrain.scenery.placement import (
    BlurredMask,
    SceneryPlacer,
    away_from_sun,
    inradius,
)
from game.render.terrain.scenery.rocks_and_buildings import (
    BLOCK,
    TIMBER,
    block_courses,
    laid_stones,
    pebbles,
    slopes,
    weathering,
    worn_ground,
)

_BANK, _CLIFF, _PARAPET = 0.75, 0.6, 0.24
"""Widths, in inches."""
_PALEST_HILL = 4
"""The height above which a hill is no paler."""
_PLANK = 1.5, 0.24
"""Length and width."""
_MOST_PLANKS = 1500
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def hill(placer: SceneryPlacer) -> Scenery:
    """A terrace: the map's own ground, paler the higher it is, within a bank or a rock face."""
    region, palette = placer.region, placer.palette
    width = min(_BANK, 0.6 * inradius(region))
    mask = BlurredMask(region, width, detail=20)
    across, down = np.gradient(mask.cover)
    facing = -(across * SUN[0] + down * SUN[1]) / (np.hypot(across, down) + 1e-6)
    steep = np.clip((1 - mask.cover) * 3.6, 0, 1)
    grain = placer.noise_over(mask, 0.3, 1.2)
    bank = ramp_colour(palette.bank, 0.48 + 0.62 * facing + 0.05 * grain)
    inches = min(placer.height.top if placer.height else 1, _PALEST_HILL)
    summit = 1 - 0.84**inches + 0.012 * placer.noise_over(mask, 2.0)
    surface: list[Paintable] = [
        mask.to_decal(palette.summit, summit),
        mask.to_decal(bank, steep * (0.8 + 0.06 * grain)),
        _hachures(placer, width),
        *_rock_face(placer),
    ]
    return Scenery(body=[Masked(region, surface)])


def _hachures(placer: SceneryPlacer, width: float) -> PolygonBatch:
    """Tapering strokes that run up a bank from its foot."""
    feet = placer.along_edge(0.11, 0.02)
    crest = placer.region.buffer(-width)
    if crest.is_empty:
        feet = feet[:0]
    ends = shapely.get_coordinates(shapely.shortest_line(shapely.points(feet), crest))[1::2]
    across, down = (ends - feet).T
    angles = np.arctan2(down, across) + placer.rng.normal(0, 0.1, len(feet))
    light = 0.46 - 0.55 * (unit_vectors(angles) @ SUN[:2]) + placer.rng.normal(0, 0.11, len(feet))
    lengths = width * placer.rng.uniform(0.35, 0.95, len(feet))
    strokes = vegetation.blades(feet, angles, lengths, 0.028)
    return PolygonBatch(strokes, ramp_colour(placer.palette.bank, light))


def _rock_face(placer: SceneryPlacer) -> list[Paintable]:
    """Bare rock along each part of the edge where the rise is not free (E3)."""
    cliffs = placer.height.cliffs(placer.region) if placer.height else shapely.Polygon()
    if cliffs.is_empty:
        return []
    width = min(_CLIFF, 0.45 * inradius(placer.region))
    faces: list[Paintable] = []
    foot = placer.region.segmentize(max(0.6, placer.region.length / 500))
    for share, slope in (0.55, 2.2), (1.15, 0.8):
        top = placer.roughened(placer.region.buffer(-share * width), 0.7) & foot.buffer(-0.04)
        rise = slope * width / 2
        faces.append(slopes(placer, foot, top, rise, placer.palette.rock, 0.1, roughness=0.08))
        foot = top
    return [Masked(cliffs.buffer(1.5 * width, quad_segs=3), faces)]


def low_wall(placer: SceneryPlacer) -> Scenery:
    """A field wall, topped with pale stones on edge."""
    region = placer.region
    depth = min(0.5, 2 * inradius(region))
    centres, angles, lengths = block_courses(placer, depth, 0.2)
    sizes = np.stack([lengths * 0.56, np.full(len(lengths), depth / 2)], -1)
    stones: list[Paintable] = [
        Fill(region, placer.palette.masonry[1]),
        pebbles(placer, placer.scatter(0.2, depth * 0.8), 0.1, 0.16),
        laid_stones(placer, centres, angles, sizes, BLOCK, brightness=0.72),
    ]
    return Scenery(floor=[worn_ground(placer)], body=[Masked(region, stones)])


def roof(placer: SceneryPlacer) -> Scenery:
    """A flat roof to stand on: planks and a hatch, within a stone parapet."""
    region = placer.region
    width = min(_PARAPET, inradius(region))
    deck = region.buffer(-width, join_style="mitre")
    centres, angles, lengths = block_courses(placer, width, 0.45)
    sizes = np.stack([lengths / 2, np.full(len(lengths), width / 2)], -1)
    heading = float(angles[lengths.argmax()]) if len(lengths) else 0.0
    top: list[Paintable] = [
        Fill(region, placer.palette.deck[0]),
        _planks(placer, heading),
        *_hatch(deck, heading),
        Fill(deck - away_from_sun(deck, 0.16), SHADE, 0.42),
        Fill(region - deck, placer.palette.masonry[0]),
        laid_stones(placer, centres, angles, sizes, BLOCK, brightness=0.74),
        *weathering(placer),
    ]
    return Scenery(floor=[worn_ground(placer)], body=[Masked(region, top)])


def _planks(placer: SceneryPlacer, heading: float) -> PolygonBatch:
    """Staggered rows of planks, which run along the heading and more than cover the footprint."""
    turned = affinity.rotate(placer.region, -heading, (0, 0), use_radians=True)
    left, top, right, bottom = turned.bounds
    coarseness = math.sqrt(turned.envelope.area / math.prod(_PLANK) / _MOST_PLANKS)
    size = np.array(_PLANK) * max(1, coarseness)
    rows: Array = np.mgrid[left - size[0] : right + size[0] : size[0], top : bottom : size[1]]
    rows[0] += placer.rng.uniform(0, size[0], rows.shape[2])
    corners = rows.reshape(2, -1).T[:, None] + _CORNERS * (size / 2 - 0.012)
    light = placer.rng.normal(0.62, 0.09, len(corners))
    axes = unit_vectors([heading, heading + math.pi / 2])
    return PolygonBatch(corners @ axes, ramp_colour(placer.palette.deck, light))


def _hatch(deck: BaseGeometry, heading: float) -> list[Paintable]:
    """A trapdoor near one corner, if there is room."""
    corners = shapely.get_coordinates(deck.buffer(-0.62, join_style="mitre"))
    if not len(corners):
        return []
    square = shapely.Point(corners[0]).buffer(0.33, cap_style="square")
    frame = affinity.rotate(square, heading, use_radians=True)
    door = frame.buffer(-0.06)
    return [
        Fill(away_from_sun(frame, 0.05), SHADE, 0.5),
        Fill(frame, TIMBER[0]),
        Fill(door, TIMBER[1]),
        Fill(door - away_from_sun(door, 0.04), TIMBER[2]),
        Fill(frame.centroid.buffer(0.06, quad_segs=3), TIMBER[0]),
    ]


def ditch(placer: SceneryPlacer) -> Scenery:
    """A cutting whose earth floor can be seen, with the near side in shade."""
    region, earth = placer.region, placer.palette.earth
    width = min(0.45, 0.62 * inradius(region))
    bed = placer.roughened(region.buffer(-width), 0.5)
    lip = BlurredMask(region.buffer(0.2), 0.2, detail=16)
    bare = np.clip(lip.cover * (1.3 + 0.3 * placer.noise_over(lip, 0.6, 1.3)) - 0.3, 0, 0.8)
    sides = region.segmentize(max(0.5, region.length / 500))
    cutting: list[Paintable] = [
        placer.mottled_ground(earth[:2]),
        pebbles(placer, placer.scatter(0.5, width), 0.03, 0.08),
        slopes(placer, sides, bed, -width, earth, 0.1),
        Fill(region - away_from_sun(region, 1.1 * width), SHADE, 0.42),
    ]
    return Scenery(
        shore=[lip.to_decal(earth[2], bare)],
        floor=[Masked(region, cutting), placer.edging(0.03, SHADE, 0.6)],
    )
