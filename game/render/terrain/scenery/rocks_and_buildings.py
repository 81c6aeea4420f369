"""Scenery for rocks, walls, buildings, fences, rubble and crags."""

import math
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.render.terrain.canvas import Fill, Masked, Paintable, PolygonBatch, Scenery
from game.render.terrain.lighting import SHADE, SUN, Array, Ramp, ramp_colour, unit_vectors
from game.render.terrain.scenery import vegetation
from game.render.terrain.scenery.placement import (
    BlurredMask,
    SceneryPlacer,
    away_from_sun,
    inradius,
)

TIMBER = ((38, 28, 22), (96, 72, 48), (150, 120, 82))

BLOCK = np.array(
    [(-1, -0.6), (-0.75, -1), (0.75, -1), (1, -0.6), (1, 0.6), (0.75, 1), (-0.75, 1), (-1, 0.6)]
)
_PEBBLE = unit_vectors(np.arange(7) * math.tau / 7)
_COURSE = 0.37
"""The width of a row of stones in a wall."""


def rock(placer: SceneryPlacer) -> Scenery:
    """An outcrop, split by cracks into boulders."""
    radius = inradius(placer.region)
    spacing = max(1.05 * radius, math.sqrt(placer.region.area / 40))
    seeds = shapely.multipoints(placer.scatter(spacing, 0.1 * radius))
    cells = shapely.get_parts(shapely.voronoi_polygons(seeds, extend_to=placer.region))
    worn = [cell.buffer(-0.2 * radius).buffer(0.25 * radius, quad_segs=2) for cell in cells]
    pieces = [placer.roughened(cell, 0.7 * radius) & placer.region for cell in worn]
    boulders = pieces or [placer.region]
    faces: list[Paintable] = [Fill(placer.region, placer.palette.rock[1])]
    for boulder in sorted(boulders, key=lambda boulder: boulder.area):
        if boulder.area:
            faces.append(Fill(away_from_sun(boulder.buffer(0.02), 0.04), SHADE, 0.5))
            faces += _boulder(placer, boulder.buffer(0))
    chips = placer.clustered_sample(placer.along_edge(0.2, -0.13), 0.4)
    return Scenery(
        floor=[worn_ground(placer), pebbles(placer, chips, 0.03, 0.09)],
        body=[
            *placer.usual_shadow(placer.region, min(0.15 + 0.36 * radius, 0.7)),
            Masked(placer.region, [*faces, *weathering(placer)]),
            placer.edging(0.025, SHADE, 0.55),
        ],
    )


def wall(placer: SceneryPlacer) -> Scenery:
    """Dry stone: a row of blocks along each face, and filling between them."""
    depth = min(_COURSE, 1.25 * inradius(placer.region))
    centres, angles, lengths = block_courses(placer, depth)
    sizes = np.stack([lengths / 2, np.full(len(lengths), depth / 2)], -1)
    stones: list[Paintable] = [
        Fill(placer.region, placer.palette.masonry[0]),
        pebbles(placer, placer.scatter(0.24, depth * 0.8), 0.14, 0.24),
        laid_stones(placer, centres, angles, sizes, BLOCK),
    ]
    return Scenery(
        floor=[
            worn_ground(placer),
            pebbles(
                placer, placer.clustered_sample(placer.along_edge(0.3, -0.14), 0.3), 0.03, 0.08
            ),
        ],
        body=[
            *placer.usual_shadow(placer.region, 0.42, 0.55),
            Masked(placer.region, [*stones, *weathering(placer)]),
            placer.edging(0.022, SHADE, 0.6),
        ],
    )


def building(placer: SceneryPlacer) -> Scenery:
    """A hipped roof, laid in courses of shingles."""
    radius = inradius(placer.region)
    courses = min(math.ceil(radius / 0.22), 24)
    width = radius / courses
    roof: list[Paintable] = [Fill(placer.region, placer.palette.roof[2])]
    for course in range(courses):
        eave = placer.region.buffer(-width * course, join_style="mitre")
        above = eave.buffer(-width, join_style="mitre")
        roof.append(slopes(placer, eave, above, 0.75 * width, placer.palette.roof, roughness=0.015))
        roof.append(Fill(above.buffer(0.03, join_style="mitre") - above, SHADE, 0.3))
    return Scenery(
        body=[
            *placer.usual_shadow(placer.region, 0.7),
            Masked(placer.region, [*roof, *weathering(placer)]),
            placer.edging(0.05, TIMBER[0]),
        ]
    )


def fence(placer: SceneryPlacer) -> Scenery:
    """Rails round the footprint, which for a line is a single rail."""
    rails = placer.region - placer.region.buffer(-0.1)
    posts = shapely.get_coordinates(placer.region.buffer(-0.05).simplify(0.1).segmentize(1.5))
    lit = np.ones(len(posts))
    lit_posts = vegetation.discs(posts + SUN[:2] * 0.03, 0.085)
    return Scenery(
        floor=[Fill(placer.region, TIMBER[1], 0.35)],
        body=[
            *placer.usual_shadow(rails, 0.2, 0.5),
            Fill(rails, TIMBER[1]),
            Fill(rails - away_from_sun(rails, 0.04), TIMBER[2]),
            PolygonBatch(vegetation.discs(posts, 0.12), ramp_colour(TIMBER, lit * 0.1)),
            PolygonBatch(lit_posts, ramp_colour(TIMBER, lit)),
        ],
    )


def rubble(placer: SceneryPlacer) -> Scenery:
    blocks = placer.scatter(0.46, 0.2)
    sizes = placer.rng.uniform((0.12, 0.09), (0.26, 0.16), blocks.shape)
    return Scenery(
        floor=[
            worn_ground(placer),
            Masked(placer.region, [placer.mottled_ground(placer.palette.gravel, 0.9)]),
            placer.edging(0.035, SHADE, 0.26),
            pebbles(placer, placer.scatter(0.2, 0.07), 0.03, 0.09),
            laid_stones(placer, blocks, placer.rng.uniform(0, 7, len(blocks)), sizes, BLOCK),
        ]
    )


def crag(placer: SceneryPlacer) -> Scenery:
    """Sharp points of rock, standing in scree."""
    teeth = placer.pack_circles(0.2, 0.55, crowding=0.2)
    centres = np.array([centre for centre, _ in teeth]).reshape(-1, 1, 2)
    radii = np.array([radius for _, radius in teeth]).reshape(-1, 1, 1)
    angles = (np.arange(5) + placer.rng.uniform(0, 0.8, (len(teeth), 5))) * math.tau / 5
    feet = centres + unit_vectors(angles) * radii
    peaks = centres + placer.rng.normal(0, 0.16, centres.shape) * radii
    sides = np.stack([feet, np.roll(feet, -1, 1), np.broadcast_to(peaks, feet.shape)], 2)
    shade = ramp_colour(placer.palette.scree, np.zeros(len(teeth)))
    light = 0.5 + 0.55 * (unit_vectors(angles + math.pi / 5) @ SUN[:2])
    return Scenery(
        floor=[
            worn_ground(placer),
            Masked(placer.region, [placer.mottled_ground(placer.palette.scree)]),
            placer.edging(0.04, SHADE, 0.5),
            pebbles(placer, placer.scatter(0.26, 0.07), 0.03, 0.07),
        ],
        body=[
            PolygonBatch(feet - SUN[:2] * radii * 0.35, shade),
            PolygonBatch(sides.reshape(-1, 3, 2), ramp_colour(placer.palette.rock, light.ravel())),
        ],
    )


def pebbles(placer: SceneryPlacer, points: Array, least: float, most: float) -> PolygonBatch:
    """Loose stones, most of them small."""
    radii = least + (most - least) * placer.rng.random((len(points), 1)) ** 2
    angles = placer.rng.uniform(0, math.tau, len(points))
    return laid_stones(placer, points, angles, radii * np.array([1.15, 0.85]), _PEBBLE)


def laid_stones(
    placer: SceneryPlacer,
    centres: Array,
    angles: Array,
    sizes: Array,
    outline: Array,
    brightness: float = 0.56,
) -> PolygonBatch:
    """Stones, each drawn as its shadow, its lit edge, its shaded edge and its top."""
    count = len(centres)
    shapes = vegetation.leaves((0, 0), angles, sizes[:, 0], sizes[:, 1], outline)
    thickness = sizes.min(1).reshape(-1, 1, 1)
    shapes += placer.rng.normal(0, 0.08, shapes.shape) * thickness
    light = placer.rng.normal(brightness, 0.085, count)
    warmth = placer.rng.normal(0, 3, (count, 1)) * np.array([1, 0.2, -1])
    layers = ((1.03, -0.26, -0.52), (0.93, 0.0, -0.22), (0.84, 0.2, 0.28), (0.76, 0.06, 0.0))
    corners = [
        centres[:, None] + shapes * share + SUN[:2] * thickness * lift for share, lift, _ in layers
    ]
    colours = [ramp_colour(placer.palette.masonry, light + gain) + warmth for _, _, gain in layers]
    outlines = np.stack(corners, 1).reshape(-1, len(outline), 2)
    return PolygonBatch(outlines, np.stack(colours, 1).reshape(-1, 3))


def block_courses(
    placer: SceneryPlacer, depth: float, length: float = 0.62
) -> tuple[Array, Array, Array]:
    """The centres, angles and lengths of blocks laid end to end just inside every face."""
    faces = shapely.orient_polygons(placer.region.simplify(0.04))
    blocks = []
    for ring in shapely.get_rings(shapely.get_parts(faces)):
        for start, end in pairwise(shapely.get_coordinates(ring)):
            run = math.dist(start, end)
            angle = math.atan2(end[1] - start[1], end[0] - start[0])
            lengths = placer.rng.uniform(0.6, 1.4, math.ceil(run / length) or 1)
            lengths *= run / lengths.sum()
            middles = (np.cumsum(lengths) - lengths / 2)[:, None] * unit_vectors(angle)
            centres = start + middles + unit_vectors(angle + math.pi / 2) * depth / 2
            blocks.append(np.column_stack([centres, np.full(len(lengths), angle), lengths]))
    laid = np.vstack(blocks or [np.empty((0, 4))])
    return laid[:, :2], laid[:, 2], laid[:, 3]


def slopes(
    placer: SceneryPlacer,
    foot: BaseGeometry,
    top: BaseGeometry,
    height: float,
    ramp: Ramp,
    glow: float = 0.0,
    roughness: float = 0.05,
) -> PolygonBatch:
    """The faces that climb from the edge of `foot` to the edge of `top`, lit by their angle."""
    corners = _triangles(foot - top)
    raised = shapely.dwithin(top, shapely.points(corners), 1e-6)
    solid = np.dstack([corners, raised * height])
    normals = np.cross(solid[:, 1] - solid[:, 0], solid[:, 2] - solid[:, 0])
    normals *= (np.sign(normals[:, 2]) / (np.linalg.norm(normals, axis=1) + 1e-12))[:, None]
    light = 0.28 + glow + 0.62 * (normals @ SUN) + placer.rng.normal(0, roughness, len(corners))
    return PolygonBatch(corners, ramp_colour(ramp, light))


def _boulder(placer: SceneryPlacer, foot: BaseGeometry) -> list[PolygonBatch]:
    """Steep sides, a shoulder and a flat top, each leaning a little towards the light."""
    radius = inradius(foot)
    glow = placer.rng.normal(0, 0.04) + 0.07 * min(radius, 1) - 0.03
    tiers = []
    for inset, slope in ((0.3, 1.6), (0.32, 0.42)):
        top = placer.roughened(away_from_sun(foot.buffer(-inset * radius), -0.08 * radius), radius)
        top &= foot.buffer(-0.06 * radius)
        tiers.append(slopes(placer, foot, top, inset * radius * slope, placer.palette.rock, glow))
        foot = top
    cap = _triangles(foot)
    light = placer.rng.normal(0.7 + glow, 0.015, len(cap))
    tiers.append(PolygonBatch(cap, ramp_colour(placer.palette.rock, light)))
    return tiers


def _triangles(region: BaseGeometry) -> Array:
    triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(region.buffer(0)))
    return shapely.get_coordinates(triangles).reshape(-1, 4, 2)[:, :3]


def weathering(placer: SceneryPlacer) -> list[Paintable]:
    mask = BlurredMask(placer.region, 0.03, detail=48)
    grain, palette = placer.noise_over(mask, 0.35, 0.85), placer.palette
    patches = placer.noise_over(mask, 0.9, 1.35) - palette.coating_threshold
    return [
        mask.to_decal(np.where(grain[..., None] > 0, palette.rock[4], SHADE), np.abs(grain) * 0.07),
        mask.to_decal(palette.coating, np.clip(patches, 0, palette.coating_opacity)),
    ]


def worn_ground(placer: SceneryPlacer) -> Paintable:
    """The worn ground at the foot of a stone."""
    mask = BlurredMask(placer.region.buffer(0.12), 0.4)
    return mask.to_decal(placer.palette.gravel[0], mask.cover * 0.7)
