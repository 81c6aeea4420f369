"""A table as it is being laid out: what is on it, what may be added, and how fair it is so far."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.content.generator.shapes import Pose, Rng
from game.content.tiled.terrain_classes import HEIGHT_CLASSES, TERRAIN_CLASSES, TerrainType
from game.geometry import Kind, Piece, Shape
from game.geometry.regions import to_shapely
from game.model.maps import BrushStroke
from game.timeslice import may_pause

PASSAGE = 3.2
"""Inches between Impassable features, and from them to an edge, so that a 3" base gets by."""
_CLEAR_CENTRE = 3.0
"""Inches round the table's centre with nothing Impassable, since scenarios put things there."""
_HILL_GAP = 0.4
_SAMPLE_PITCH = 1.5
_COVER_REACH = 1.0
"""How near to Obscuring or Blocking terrain a Model can lie in wait."""
_RIM = 3.0
_FAR = 9.0
"""Distances to cover are not measured beyond this."""
_COVER = Kind.OBSCURING, Kind.BLOCKING
_SLOW = Kind.DIFFICULT, Kind.DANGEROUS, Kind.IMPASSABLE


@dataclass
class Feature:
    """Pieces and ground art that are placed together or not at all, such as a ruin.

    Its own Impassable pieces must shut in no ground that would hold a 3" base.
    """

    rng: Rng
    pieces: list[Piece] = field(default_factory=list)
    strokes: list[BrushStroke] = field(default_factory=list)
    reserved: list[Shape] = field(default_factory=list)
    """Open ground that other features keep off, such as a lane or a field."""

    def piece(self, name: str, terrain_class: str, shape: Shape) -> None:
        usual = HEIGHT_CLASSES.get(terrain_class) or TerrainType(
            kinds=TERRAIN_CLASSES[terrain_class]
        )
        kinds = tuple(sorted(usual.kinds))
        self.pieces.append(Piece(name, kinds, shape, terrain_class, height=usual.height))

    def paint(self, brush: str, at: Pose, length: float, width: float) -> None:
        size, variant = (round(float(length), 2), round(float(width), 2)), self.rng.integer(0, 47)
        self.strokes.append(BrushStroke(brush, at.point(), size, at.heading, variant))

    def tint(self, brush: str, at: Pose, across: float) -> None:
        """Paints a round cloud of colour. It is not turned, since that is slow to draw."""
        self.paint(brush, Pose(at.x, at.y), across, across)


class Layout:
    """The features placed so far, with a grid of sample points that measures their cover."""

    def __init__(self, width: int, height: int, rng: Rng) -> None:
        self.width, self.height, self.rng = width, height, rng
        self.scale = min(0.4 + min(width, height) / 80, 1.1)
        """How large natural features are, against those of a 48" table."""
        self.wind = rng.angle()
        """The heading that dunes and drifts lie along."""
        self.pieces: list[Piece] = []
        self.strokes: list[BrushStroke] = []
        self._occupied: list[BaseGeometry] = []
        self._bounds: list[tuple[float, float, float, float]] = []
        self._impassable: list[BaseGeometry] = []
        self._table = shapely.box(0, 0, width, height)
        xs, ys = np.meshgrid(_samples_along(width), _samples_along(height))
        self._xs, self._ys = xs.ravel(), ys.ravel()
        self._samples = np.asarray(shapely.points(self._xs, self._ys))
        self._to_cover = np.full(self._xs.shape, _FAR)
        self._room = np.minimum.reduce([self._xs, self._ys, width - self._xs, height - self._ys])
        """Each sample's distance from the nearest feature or edge."""
        self._slow = np.zeros(self._xs.shape, bool)
        self._inland = (abs(self._xs - width / 2) < width / 2 - _RIM) & (
            abs(self._ys - height / 2) < height / 2 - _RIM
        )
        across, down = min(12, width / 3), min(12, height / 3)
        self._edge_zones = (
            self._ys < down,
            self._xs > width - across,
            self._ys > height - down,
            self._xs < across,
        )

    def feature(self) -> Feature:
        return Feature(self.rng)

    def holds(self, at: Pose, margin: float = 0) -> bool:
        """Whether a pose is at least `margin` inches inside the table."""
        return margin <= at.x <= self.width - margin and margin <= at.y <= self.height - margin

    def random_pose(self) -> Pose:
        x, y = (self.rng.uniform(0, side) for side in (self.width, self.height))
        return Pose(round(x, 2), round(y, 2), self.rng.angle())

    def clearance(self, at: Pose) -> float:
        """The inches to the nearest feature."""
        return _distance(shapely.Point(at.x, at.y), self._occupied)

    def open_pose(self, clearance: float) -> Pose:
        """A random pose that far from every feature and edge, or as far as may be."""
        least = min(clearance, 0.8 * float(self._room.max()))
        return self._pose_among(self._room >= least)

    def try_add(self, feature: Feature, gap: float) -> bool:
        """Adds a feature if it is `gap` inches from all others, and leaves a 3" base its way."""
        may_pause()
        centre = shapely.Point(self.width / 2, self.height / 2)
        for piece, figure in _figures(feature):
            if _distance(figure, self._occupied_near(figure, gap)) < gap:
                return False
            left, top, right, bottom = figure.bounds
            if not self.holds(Pose((left + right) / 2, (top + bottom) / 2), 1):
                return False
            if (piece and Kind.IMPASSABLE in piece.kinds) and (
                _distance(figure, [self._table.boundary, *self._impassable]) < PASSAGE
                or _distance(figure, [centre]) < _CLEAR_CENTRE
            ):
                return False
        if _has_touching_walls(feature):
            return False
        self.add(feature)
        return True

    def try_add_hill(self, tiers: list[Piece]) -> bool:
        """Adds a hill, lowest tier first, if it is clear of all else.

        Each step is free (E3), so it needs no passage round it. It does not count as cover.
        """
        may_pause()
        foot = to_shapely(tiers[0].shape)
        centre = shapely.Point(self.width / 2, self.height / 2)
        others = [self._table.boundary, *self._occupied_near(foot, _HILL_GAP)]
        if _distance(foot, others) < _HILL_GAP or _distance(foot, [centre]) < _CLEAR_CENTRE:
            return False
        self.pieces += tiers
        self._occupy((), foot)
        return True

    def _occupied_near(self, figure: BaseGeometry, inches: float) -> list[BaseGeometry]:
        left, top, right, bottom = figure.bounds
        return [
            other
            for other, (west, north, east, south) in zip(self._occupied, self._bounds, strict=True)
            if max(west - right, left - east, north - bottom, top - south) <= inches + 1
        ]

    def add(self, feature: Feature) -> None:
        """Adds a feature, whatever it overlaps."""
        self.pieces += feature.pieces
        self.strokes += feature.strokes
        for piece, figure in _figures(feature):
            self._occupy(piece.kinds if piece else (), figure)

    def _occupy(self, kinds: tuple[Kind, ...], figure: BaseGeometry) -> None:
        """Records a figure as occupied, and updates the samples near it."""
        self._occupied.append(figure)
        self._bounds.append(figure.bounds)
        if Kind.IMPASSABLE in kinds:
            self._impassable.append(figure)
        left, top, right, bottom = figure.bounds
        near = (self._xs > left - _FAR) & (self._xs < right + _FAR)
        near &= (self._ys > top - _FAR) & (self._ys < bottom + _FAR)
        inches = np.round(shapely.distance(figure, self._samples[near]), 6)
        self._room[near] = np.minimum(self._room[near], inches)
        if any(kind in _COVER for kind in kinds):
            self._to_cover[near] = np.minimum(self._to_cover[near], inches)
        if any(kind in _SLOW for kind in kinds):
            self._slow[near] |= inches == 0

    @property
    def farthest_from_cover(self) -> float:
        """The inches to cover from the most open point, leaving out the table's rim."""
        return float(self._to_cover[self._inland].max())

    @property
    def cover_share(self) -> float:
        """The share of the table that is in or beside cover."""
        return _share(self._to_cover <= _COVER_REACH)

    def cover_by_edge(self) -> list[float]:
        """`cover_share` for the ground along each edge, clockwise from the north."""
        return [_share(self._to_cover[zone] <= _COVER_REACH) for zone in self._edge_zones]

    def slow_ground_by_edge(self) -> list[float]:
        """The share of the ground along each edge that slows or stops a Model."""
        return [_share(self._slow[zone]) for zone in self._edge_zones]

    def exposed_pose(self, edge: int | None = None) -> Pose:
        """A pose near one of the points that are farthest from cover, along an edge if given."""
        inches = self._to_cover * self._inland * (True if edge is None else self._edge_zones[edge])
        inches = inches * (self._room > 1.5)
        return self._pose_among(inches >= 0.62 * inches.max())

    def _pose_among(self, samples: NDArray[np.bool_]) -> Pose:
        index = self.rng.choice(np.flatnonzero(samples).tolist())
        at = Pose(float(self._xs[index]), float(self._ys[index]), self.rng.angle())
        return at.moved(self.rng.uniform(0, 1.5), turn=self.rng.angle())

    def has_terrain_in_each_quarter(self) -> bool:
        """Whether each quarter has a piece that can be entered (H2)."""
        entered = [to_shapely(p.shape) for p in self.pieces if Kind.IMPASSABLE not in p.kinds]
        x, y = self.width / 2, self.height / 2
        return all(
            _distance(shapely.box(left + 1, top + 1, left + x - 1, top + y - 1), entered) == 0
            for left in (0, x)
            for top in (0, y)
        )


def _figures(feature: Feature) -> Iterator[tuple[Piece | None, BaseGeometry]]:
    yield from ((None, to_shapely(shape)) for shape in feature.reserved)
    yield from ((piece, to_shapely(piece.shape)) for piece in feature.pieces)


def _has_touching_walls(feature: Feature) -> bool:
    """Whether Blocking pieces nearly meet. A file's reader would close the gap, with a warning."""
    walls = [to_shapely(piece.shape) for piece in feature.pieces if Kind.BLOCKING in piece.kinds]
    return any(_distance(wall, walls[:number]) < 0.05 for number, wall in enumerate(walls))


def _distance(figure: BaseGeometry, others: list[BaseGeometry]) -> float:
    """The inches to the nearest of the others, rounded so that no library's last bits count."""
    return round(float(np.min(shapely.distance(figure, others))), 4) if others else _FAR


def _samples_along(side: int) -> list[float]:
    count = round(side / _SAMPLE_PITCH)
    return [round((number + 0.5) * side / count, 2) for number in range(count)]


def _share(mask: NDArray[np.bool_]) -> float:
    return int(mask.sum()) / len(mask)
