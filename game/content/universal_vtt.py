"""Reads a Universal VTT file, as Dungeondraft exports, into features for `map_builder`."""

from base64 import b64decode
from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256
from itertools import groupby, pairwise
from math import dist
from pathlib import Path
from typing import Annotated

import msgspec
import shapely
from msgspec import Meta, Struct
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.content.io import size_limits
from game.content.io.files import read_text
from game.content.io.images import image_size
from game.content.io.json_parser import parse_json
from game.content.io.names import title_of
from game.content.io.size_limits import MAX_PIECES, MAX_VERTICES, check_count
from game.content.io.warning_log import WarningLog
from game.content.map_builder import MapFeature, build_map
from game.content.scaled_maps import scaled_name
from game.content.validate.terrain_shapes import from_shapely, outline_of
from game.content.validate.wall_gaps import with_gaps_closed
from game.geometry import Kind, Line, Piece, Point, Polygon
from game.geometry.regions import to_shapely
from game.geometry.terrain_pieces import DOORWAY
from game.model.errors import BadInputError
from game.model.maps import Map, MapArt, MapLabel, PlacedImage

UVTT_SUFFIXES = ".dd2vtt", ".df2vtt", ".uvtt"

_SOLID = Kind.BLOCKING, Kind.IMPASSABLE
_CLOSED = 0.02
"""Squares. An object's outline whose ends are this near is closed."""
_PORTAL_DEPTH = 0.05
"""Squares. A wall that runs this near to a portal is drawn through it."""
_DECIMALS = 8
_NO_WALLS = (
    "The file has no walls on the table, so its picture is all open ground. "
    "Add terrain in Range & Sight."
)


class _Vector(Struct, frozen=True):
    x: float
    y: float


class _Resolution(Struct, frozen=True):
    map_size: _Vector
    map_origin: _Vector = _Vector(0, 0)


class _Portal(Struct, frozen=True):
    bounds: Annotated[list[_Vector], Meta(min_length=2, max_length=2)]


class _Document(Struct, frozen=True):
    """The fields that are used. Exporters disagree on a portal's `closed`, so it is not one."""

    resolution: _Resolution
    line_of_sight: list[list[_Vector]] | None = None
    objects_line_of_sight: list[list[_Vector]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


def is_universal_vtt(file: str) -> bool:
    return file.lower().endswith(UVTT_SUFFIXES)


def read_universal_vtt(path: Path, scale: float = 1) -> Map:
    """The map in a Universal VTT file, at `scale` inches to a square."""
    text = read_text(path)
    document, warnings = _parse(text, path), WarningLog()
    squares = document.resolution.map_size
    size = round(squares.x * scale, 6), round(squares.y * scale, 6)
    size_limits.check_table(*size, path)
    art = _art(document.image, size, path, warnings)
    features = _FeatureReader(document, scale, size, path).features(painted=bool(art.stamps))
    digest = sha256(f"{scale:.6f} {text}".encode()).hexdigest()
    label = MapLabel(title_of(path), scaled_name(str(path), scale), digest)
    # Hand-drawn walls have many hairline gaps, and closing them is nothing for a player to mend.
    built = build_map(label, size, features, art, path, WarningLog())
    terrain = with_gaps_closed(built.terrain, path, WarningLog())
    advice = () if built.terrain.pieces else (_NO_WALLS,)
    return replace(
        built,
        terrain=terrain,
        warnings=advice + warnings.sentences(),
        files=(str(path),),
    )


def _parse(text: str, path: Path) -> _Document:
    try:
        return msgspec.convert(parse_json(text, path), _Document)
    except msgspec.ValidationError as error:
        fault, _, place = str(error).partition(" - at `$")
        cause = f"is not a Universal VTT map ({fault[0].lower()}{fault[1:].replace('`', '')})"
        raise BadInputError(path, cause, place.strip(".`")) from None


def _art(image: str | None, size: Point, path: Path, warnings: WarningLog) -> MapArt:
    """The picture, stretched over the table. One that cannot be used is a warning."""
    if not image:
        return MapArt()
    try:
        data = b64decode(image.rpartition(",")[2] + "==")
    except ValueError:
        data = b""
    width, height = image_size(data) or (0, 0)
    if not (width and height):
        cause = "it is not base 64 of a PNG, WebP or JPEG"
    elif width * height > size_limits.MAX_IMAGE_PIXELS:
        limit = f"the limit of {size_limits.MAX_IMAGE_PIXELS:,} pixels"
        cause = f"at {width:,} × {height:,} it is past {limit}"
    else:
        return MapArt((PlacedImage(str(path), None, (size[0] / 2, size[1] / 2), size, data=data),))
    warnings.add("the image", f"{cause}. It is not drawn.")
    return MapArt()


class _FeatureReader:
    """Turns one file's walls, objects and portals into features, in inches and cut to the table."""

    def __init__(self, document: _Document, scale: float, size: Point, path: Path) -> None:
        self._document, self._scale, self._size = document, scale, size
        self._path = path

    def features(self, painted: bool) -> list[MapFeature]:
        document = self._document
        fields = {
            "line_of_sight": document.line_of_sight or [],
            "objects_line_of_sight": document.objects_line_of_sight or [],
            "portals": [each.bounds for each in document.portals or []],
        }
        total = sum(len(run) for runs in fields.values() for run in runs)
        check_count(total, MAX_VERTICES, "vertices", self._path)
        walls, objects, portals = (self._runs(name, runs) for name, runs in fields.items())
        every = [*walls, *objects, *portals]
        check_count(len(every), MAX_PIECES, "terrain pieces", self._path)
        self._check_crossings(every)
        doorways = [line for run in portals for line in self._clipped(shapely.LineString(run))]
        cut = [line for wall in self._opened(walls, portals) for line in self._clipped(wall)]
        solids = [shape for run in objects for shape in self._object(run)]
        check_count(len(cut) + len(solids), MAX_PIECES, "terrain pieces", self._path)
        return [
            MapFeature(
                Piece(f"{name} {number}", kinds, shape, style, painted and bool(kinds)),
                f"{name.lower()} {number}",
            )
            for name, kinds, style, shapes in (
                ("Wall", _SOLID, "wall", cut),
                ("Object", _SOLID, "rock", solids),
                ("Doorway", (), DOORWAY, doorways),
            )
            for number, shape in enumerate(shapes, start=1)
        ]

    def _runs(self, field: str, runs: list[list[_Vector]]) -> list[list[Point]]:
        """The polylines that may reach the table, in inches and with no repeated point."""
        origin, (width, height), kept = self._document.resolution.map_origin, self._size, []
        for number, run in enumerate(runs):
            points = [((p.x - origin.x) * self._scale, (p.y - origin.y) * self._scale) for p in run]
            size_limits.check_points(points, self._path, f"{field}[{number}]")
            if len(points := _distinct(points)) > 1:
                xs, ys = zip(*points, strict=True)
                if min(xs) <= width and min(ys) <= height and max(xs) >= 0 and max(ys) >= 0:
                    kept.append(points)
        return kept

    def _check_crossings(self, runs: list[list[Point]]) -> None:
        """Refuses lines that overlap so often that they would take minutes to work through."""
        if not runs:
            return
        sides = shapely.linestrings([side for run in runs for side in pairwise(run)])
        index, near = shapely.STRtree(sides), 0
        for start in range(0, len(sides), 16):
            near += index.query(sides[start : start + 16]).shape[1]
            check_count(near, 10 * MAX_VERTICES, "pairs of lines that overlap", self._path)

    def _opened(
        self, walls: list[list[Point]], portals: list[list[Point]]
    ) -> Iterator[BaseGeometry]:
        """Yields each wall, less any stretch that is drawn through a portal."""
        depth = _PORTAL_DEPTH * self._scale
        openings = [shapely.LineString(each).buffer(depth, cap_style="flat") for each in portals]
        index = shapely.STRtree(openings)
        for wall in walls:
            sides = list(shapely.linestrings(list(pairwise(wall))))
            through: defaultdict[int, list[BaseGeometry]] = defaultdict(list)
            for side, portal in index.query(sides, predicate="intersects").T.tolist():
                # A wall that only crosses a portal, or ends at it, stays whole.
                if (sides[side] & openings[portal]).length > 3 * depth:
                    through[side].append(openings[portal])
            if not through:
                yield shapely.LineString(wall)
                continue
            left = [each - shapely.union_all(through[n]) for n, each in enumerate(sides)]
            lines = [each for each in shapely.get_parts(left) if not each.is_empty]
            yield shapely.line_merge(shapely.MultiLineString(lines), directed=True)

    def _object(self, run: list[Point]) -> Iterator[Polygon | Line]:
        """Yields an object's shapes on the table: solid if its outline is closed."""
        if len(run) < 4 or dist(run[0], run[-1]) > _CLOSED * self._scale:
            yield from self._clipped(shapely.LineString(run))
            return
        table = shapely.box(0, 0, *self._size)
        for shape in outline_of(run[:-1], self._path, "objects_line_of_sight").shapes:
            figure = to_shapely(shape)
            yield from from_shapely(figure if table.covers(figure) else figure & table)

    def _clipped(self, lines: BaseGeometry) -> Iterator[Line]:
        """Yields the parts of some lines that are on the table or along its edge."""
        (width, height), margin = self._size, 1e-9
        inside = shapely.clip_by_rect(lines, -margin, -margin, width + margin, height + margin)
        for part in from_shapely(inside):
            if len(points := _distinct(list(part.points))) > 1:
                yield Line(tuple(points))


def _distinct(points: list[Point]) -> list[Point]:
    """The points, rounded, less any that repeats the one before."""
    rounded = ((round(x, _DECIMALS) + 0.0, round(y, _DECIMALS) + 0.0) for x, y in points)
    return [point for point, _ in groupby(rounded)]
