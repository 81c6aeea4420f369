"""Places scenery within a terrain piece's footprint: scattering, blurred masks and shadows."""

import math
import zlib

import numpy as np
import pygame
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from game.geometry import Circle, Line, Point, Shape
from game.model.maps import ScenerySet
from game.render.surface_cache import SurfaceCache
from game.render.terrain.canvas import Canvas, Decal, Fill, Plant, Species, fill_region, rect_of
from game.render.terrain.lighting import SHADE, SUN, Array, Ramp, noise, picture_of, ramp_colour
from game.render.terrain.scenery.height_shading import PieceHeight
from game.render.terrain.scenery.palettes import PALETTES
from game.render.theme import WHITE, Colour

_HAIRLINE = 0.07
"""Half the width at which something with no thickness is drawn."""
_MAX_SCATTERED = 2500
"""However large a piece is, no more than this many of one thing are scattered on it."""
_MAX_MASK_SIDE = 200
"""The longest side of a blurred mask, in cells."""


def footprint(shape: Shape) -> BaseGeometry:
    """The region to draw. A shape with no area is given just enough to be seen."""
    if isinstance(shape, Circle):
        return shapely.Point(shape.centre).buffer(max(shape.radius, _HAIRLINE), quad_segs=16)
    if not isinstance(shape, Line) and len(shape.points) > 2:
        polygon = shapely.Polygon(shape.points, shape.holes)
        region = shapely.make_valid(polygon, method="structure", keep_collapsed=False)
        if region.area:
            return region
    return shapely.LineString(shape.points[:1] + shape.points).buffer(_HAIRLINE, quad_segs=2)


class BlurredMask:
    """A region blurred by `softness` inches: `cover` runs from 0 outside to 1 well inside.

    It has `detail` cells to the inch, or by default just enough for the blur.
    """

    def __init__(self, region: BaseGeometry, softness: float, detail: float = 0.0) -> None:
        left, top, right, bottom = region.bounds
        room = 1.8 * softness
        longest = max(right - left, bottom - top) + 2 * room
        self.scale = min(detail or 3 / softness, _MAX_MASK_SIDE / longest)
        self._rect = rect_of((left - room, top - room, right + room, bottom + room), self.scale)
        self._rect.inflate_ip(2, 2)
        surface = pygame.Surface(self._rect.size, pygame.SRCALPHA)
        canvas = Canvas(surface, self._rect, self.scale, SurfaceCache(0))
        fill_region(canvas, region, pygame.Color(WHITE))
        blurred = pygame.transform.gaussian_blur(surface, max(1, round(softness * self.scale)))
        self.cover: Array = pygame.surfarray.array_alpha(blurred) / 255

    def to_decal(self, colours: ArrayLike, alpha: ArrayLike) -> Decal:
        """A decal over the mask, in one colour and opacity or one for each cell of `cover`."""
        rect, scale = pygame.FRect(self._rect), self.scale
        picture = picture_of(colours, np.broadcast_to(alpha, self.cover.shape))
        size = (rect.width - 1) / scale, (rect.height - 1) / scale
        return Decal(picture, (rect.centerx / scale, rect.centery / scale), size)


class SceneryPlacer:
    """Scatters scenery over a footprint, seeded by its bounds so that it always looks the same."""

    def __init__(
        self,
        region: BaseGeometry,
        scenery: ScenerySet = ScenerySet.TEMPERATE,
        height: PieceHeight | None = None,
    ) -> None:
        self.region = region
        self.height = height
        self.palette = PALETTES[scenery]
        self.rng = np.random.default_rng(zlib.crc32(np.round(region.bounds, 2).tobytes()))

    def scatter(self, spacing: float, inset: float = 0.0) -> Array:
        """Points about `spacing` apart, at least `inset` inside the edge, in no order."""
        left, top, right, bottom = self.region.bounds
        spacing = max(spacing, math.sqrt((right - left) * (bottom - top) / _MAX_SCATTERED))
        grid = np.mgrid[left:right:spacing, top:bottom:spacing].reshape(2, -1).T
        points = self.rng.permutation(grid + self.rng.uniform(0, spacing, grid.shape))
        inside = shapely.contains_xy(self.region.buffer(-inset), points[:, 0], points[:, 1])
        return np.asarray(points[inside])

    def along_edge(self, spacing: float, inset: float = 0.0) -> Array:
        """Points about `spacing` apart on a line `inset` inside the edge."""
        edge = self.region.buffer(-inset).boundary
        if edge.is_empty:
            return np.empty((0, 2))
        count = min(math.ceil(edge.length / spacing), _MAX_SCATTERED)
        shares = (np.arange(count) + self.rng.uniform(0.1, 0.9, count)) / count
        points = shapely.line_interpolate_point(edge, shares, normalized=True)
        return shapely.get_coordinates(points)

    def clustered_sample(self, points: Array, share: float) -> Array:
        """About that share of the points, in clusters rather than evenly."""
        waves = self.rng.normal(0, 1.1, (2, 5))
        drift = np.sin(points @ waves + self.rng.uniform(0, math.tau, 5)).sum(1)
        drift += self.rng.normal(0, 0.7, len(points))
        return points[np.sort(np.argsort(drift)[: round(len(points) * share)])]

    def pack_circles(self, least: float, most: float, crowding: float) -> list[tuple[Point, float]]:
        """Centres and radii of circles that fill the footprint from within, smallest first."""
        points = np.vstack([self.scatter(least * 0.7), self.along_edge(least, least * 0.9)])
        room = shapely.distance(self.region.boundary, shapely.points(points)) + 0.12 * least
        radii = np.minimum(room, self.rng.uniform(least, most, len(points)))
        free = radii >= min(least * 0.95, radii.max(initial=0) * 0.8)
        crowns = []
        for index in np.argsort(-radii, kind="stable"):
            if free[index]:
                x, y = points[index].tolist()
                crowns.append(((x, y), float(radii[index])))
                apart = np.linalg.norm(points - points[index], axis=1)
                free &= apart > (radii + radii[index]) * (1 - crowding)
        return crowns[::-1]

    def plants_at(self, species: Species, points: Array, least: float, most: float) -> list[Plant]:
        return [
            self.plant_at(species, (x, y), self.rng.uniform(least, most))
            for x, y in points.tolist()
        ]

    def plant_at(self, species: Species, centre: Point, radius: float, varieties: int = 3) -> Plant:
        return Plant(species, int(self.rng.integers(varieties)), centre, radius)

    def roughened(self, region: BaseGeometry, size: float) -> BaseGeometry:
        """The region with its outline broken into jags about `size` long."""
        size = max(size, region.length / _MAX_SCATTERED)
        corners = region.simplify(0.03 * size).segmentize(1.3 * size)
        phases = self.rng.uniform(0, math.tau, 2)
        # A function of place rather than a roll for each corner, so that rings stay closed.
        jolted = shapely.transform(
            corners, lambda at: at + 0.09 * size * np.sin(at[:, ::-1] * 47.0 + phases)
        )
        return jolted.buffer(0)

    def noise_over(self, mask: BlurredMask, grain: float, smoothness: float = 1.6) -> Array:
        """Noise for each cell of the mask, in patches about `grain` inches across."""
        return noise(self.rng, mask.cover.shape, grain * mask.scale, smoothness)

    def mottled_ground(self, ramp: Ramp, opacity: float = 1.0) -> Decal:
        """Mottled ground that more than covers the footprint."""
        mask = BlurredMask(self.region, 0.1, detail=16)
        light = 0.5 + 0.19 * self.noise_over(mask, 0.9, 1.15)
        return mask.to_decal(ramp_colour(ramp, light), opacity)

    def usual_shadow(
        self, region: BaseGeometry, height: float, opacity: float = 0.55
    ) -> list[Decal]:
        """A style's own shadow. A piece that has a height casts that height's instead."""
        return [] if self.height else [shadow(region, height, opacity)]

    def edging(self, width: float, colour: Colour, opacity: float = 1.0) -> Fill:
        """A line just inside the true edge."""
        return Fill(self.region - self.region.buffer(-width), colour, opacity)


def inradius(region: BaseGeometry) -> float:
    """The radius of the largest circle that fits inside."""
    radii = shapely.length(shapely.maximum_inscribed_circle(shapely.get_parts(region), 0.02))
    return float(radii.max(initial=0.02))


def away_from_sun(region: BaseGeometry, height: float) -> BaseGeometry:
    """Where the shadow of a region falls from that height."""
    return shapely.transform(region, lambda points: points - SUN[:2] / SUN[2] * height)


def shadow(region: BaseGeometry, height: float, opacity: float = 0.55) -> Decal:
    """The shadow of something that stands that many inches tall."""
    cast = shapely.union_all([away_from_sun(region, height * step / 3) for step in range(4)])
    mask = BlurredMask(cast, 0.08 + 0.17 * height)
    return mask.to_decal(SHADE, mask.cover * opacity)
