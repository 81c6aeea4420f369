"""Builds a finished Map from pieces, Exit marks (T9) and art, whatever format they came from."""

from collections import defaultdict

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from game.content.io.size_limits import check_terrain
from game.content.io.warning_log import WarningLog
from game.content.validate.wall_gaps import GAP_TOLERANCE, close_gaps
from game.geometry import Kind, Line, Piece, Span, Terrain
from game.geometry.intersect import merged
from game.geometry.regions import to_shapely
from game.geometry.terrain_pieces import Box
from game.model.maps import Map, MapArt, MapLabel, TerrainLayer


class MapFeature(Struct, frozen=True):
    """A piece of terrain, in inches. One with no kinds is an open doorway, or marks an Exit."""

    piece: Piece
    label: str
    """How a warning points to it."""
    layers: tuple[str, ...] = ()
    """The names of the layers that it comes from."""

    @property
    def is_exit(self) -> bool:
        return not (self.piece.kinds or self.piece.is_doorway)

    def is_within(self, box: Box) -> bool:
        """Whether any of the piece lies within a box."""
        return shapely.box(*box).distance(to_shapely(self.piece.shape)) <= GAP_TOLERANCE


def build_map(
    label: MapLabel,
    size: tuple[float, float],
    features: list[MapFeature],
    art: MapArt,
    source: object,
    warnings: WarningLog,
) -> Map:
    """A Map with its gaps closed and its limits checked. Refusals name `source`."""
    kept = []
    for feature in features:
        if feature.is_within((0, 0, *size)):
            kept.append(feature)
        else:
            warnings.add(feature.label, "it lies off the table, so it is left out.")
    solid = [feature for feature in kept if not feature.is_exit]
    marks = [feature for feature in kept if feature.is_exit]
    labels = [feature.label for feature in solid]
    pieces = close_gaps([feature.piece for feature in solid], labels, source, warnings)
    terrain = Terrain(*size, pieces, _exits(marks, *size, warnings))
    check_terrain(terrain, source)
    layers = _terrain_layers(kept)
    return Map(label=label, terrain=terrain, art=art, warnings=warnings.sentences(), layers=layers)


def _terrain_layers(features: list[MapFeature]) -> tuple[TerrainLayer, ...]:
    kinds: defaultdict[str, set[Kind]] = defaultdict(set)
    for feature in features:
        for name in feature.layers:
            kinds[name].update(feature.piece.kinds)
    return tuple(TerrainLayer(name, tuple(sorted(each))) for name, each in kinds.items() if each)


def _exits(
    marks: list[MapFeature], width: float, height: float, warnings: WarningLog
) -> tuple[Line, ...]:
    """Returns the Exits on the edge, clockwise from the north, and then the lines inside (T9).

    Marks that overlap on the edge make one.
    """
    # For each edge: the axis it runs along, its place on the other, and its length.
    edges = (0, 0.0, width), (1, width, height), (0, height, width), (1, 0.0, height)
    spans: list[list[Span]] = [[] for _ in edges]
    table, inside = Terrain(width, height), []
    for mark in marks:
        if isinstance(shape := mark.piece.shape, Line) and table.is_inside(shape, GAP_TOLERANCE):
            inside.append(shape)
            continue
        figure = to_shapely(mark.piece.shape)
        touched = [_touched(figure, *edge) for edge in edges]
        if not any(touched):
            warnings.add(
                mark.label, "an Exit must run along or across the table's edge, or be a polyline."
            )
        for found, more in zip(spans, touched, strict=True):
            found += more
    on_edge = (
        Line(tuple((end, level) if axis == 0 else (level, end) for end in span))
        for (axis, level, _), found in zip(edges, spans, strict=True)
        for span in merged(found, GAP_TOLERANCE)
    )
    return (*on_edge, *inside)


def _touched(figure: BaseGeometry, axis: int, level: float, side: float) -> list[Span]:
    """Returns where a shape meets an edge, or else misses it by less than the tolerance."""
    ends = [(0, level), (side, level)] if axis == 0 else [(level, 0), (level, side)]
    edge = shapely.LineString(ends)
    for reach in (edge, edge.buffer(GAP_TOLERANCE, cap_style="flat")):
        parts = shapely.get_parts(figure.intersection(reach))
        spans = [(part.bounds[axis], part.bounds[axis + 2]) for part in parts if not part.is_empty]
        spans = merged(spans, GAP_TOLERANCE)
        if stretches := [(a, b) for a, b in spans if b - a > 2 * GAP_TOLERANCE]:
            return stretches
    return []
