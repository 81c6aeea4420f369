"""Size limits on all input, and checks whose errors name the limit.

JSON and TOML are measured before they are parsed, since parsing is what costs time and memory.
"""

import re
from collections.abc import Iterable
from math import isfinite

import numpy as np

from game.geometry import Circle, Line, Point, Shape, Terrain
from game.model.errors import BadInputError

MAX_TABLE_SIDE = 240
MAX_PIECES = 5_000
MAX_VERTICES = 100_000
MAX_MODELS = 500
MAX_FILE_MB = 50
MAX_FILE_BYTES = MAX_FILE_MB * 1024 * 1024
MAX_NESTING = 32
MAX_TILES = 500_000
"""Laid on all the visible layers of one map."""
MAX_SHEET_TILES = 100_000
"""Cut from all the sheets that one map uses."""
MAX_LAYERS = 1_000
MAX_TEMPLATE_PARTS = 1_000
"""Attributes, shapes and properties, which every object that uses the template repeats."""
MAX_OBJECTS = 50_000
"""On all the visible layers of one map, terrain or not. So too its tiles' collision shapes."""
MAX_ENTRIES = 50_000
"""In any list of a scene or a content file that has no smaller limit."""
MAX_VALUES = 2_000_000
"""In one JSON file. They are counted before it is parsed, since each costs time and memory."""
MAX_SAVED_VALUES = 5_000_000
MAX_TOML_LINES = 100_000
MAX_TOML_CHARACTERS = 500_000
"""Lines of comment aside."""
MAX_IMAGE_PIXELS = 80_000_000
MAX_MAP_PIXELS = 2 * MAX_IMAGE_PIXELS
"""In all the images of one map."""
MAX_IMAGE_CHUNKS = 100_000
MAX_COORDINATE = 100_000
"""Inches from the origin. Much further out, arithmetic is too coarse for the rules."""

TOO_LARGE = f"is larger than the limit of {MAX_FILE_MB} MB"
TOO_DEEP = f"is nested deeper than the limit of {MAX_NESTING}"


def check_count(count: int, limit: int, things: str, source: object, place: str = "") -> None:
    """Refuse more than `limit` of something, named in the plural."""
    if count > limit:
        raise BadInputError(source, f"has more than the limit of {limit:,} {things}", place)


def check_table(width: float, height: float, source: object) -> None:
    size = f"the table is {width:g}” × {height:g}”"
    if not (width > 0 and height > 0):
        raise BadInputError(source, f"{size}, but each side must be more than 0”")
    if max(width, height) > MAX_TABLE_SIDE:
        raise BadInputError(source, f"{size}, past the limit of {MAX_TABLE_SIDE}” a side")


def check_points(points: Iterable[Point], source: object, place: str = "") -> None:
    for x, y in points:
        if not (abs(x) <= MAX_COORDINATE and abs(y) <= MAX_COORDINATE):
            fault = (
                f"is past the limit of {MAX_COORDINATE:,}” from the table's corner"
                if isfinite(x) and isfinite(y)
                else "is not a pair of finite numbers"
            )
            raise BadInputError(source, f"the point ({x:g}, {y:g}) {fault}", place)


def check_terrain(terrain: Terrain, source: object) -> None:
    """Refuse a table that is too large or too full, or whose measurements make no sense."""
    check_table(terrain.width, terrain.height, source)
    check_count(len(terrain.pieces), MAX_PIECES, "terrain pieces", source)
    shapes = [*(piece.shape for piece in terrain.pieces), *terrain.exits]
    check_count(sum(len(vertices(shape)) for shape in shapes), MAX_VERTICES, "vertices", source)
    for stretch in terrain.exits:
        check_points(stretch.points, source, "an Exit")
    for piece in terrain.pieces:
        check_points(vertices(piece.shape), source, piece.name)
        if piece.height is not None and not 0 <= piece.height <= MAX_TABLE_SIDE:
            cause = f"a height must be from 0” to {MAX_TABLE_SIDE}”, not {piece.height:g}”"
            raise BadInputError(source, cause, piece.name)
        if isinstance(piece.shape, Circle) and not 0 < piece.shape.radius <= MAX_COORDINATE:
            cause = f"a radius must be more than 0” and at most {MAX_COORDINATE:,}”"
            raise BadInputError(source, f"{cause}, not {piece.shape.radius:g}”", piece.name)


def vertices(shape: Shape) -> tuple[Point, ...]:
    """The points that count towards the limit. A circle has one."""
    if isinstance(shape, Circle):
        return (shape.centre,)
    if isinstance(shape, Line):
        return shape.points
    return (*shape.points, *(point for hole in shape.holes for point in hole))


_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{},'))
_TOML_TEXT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"*|"(?:[^"\\\n]|\\.)*+"?'
    r"|'''(?:[^']|'(?!''))*+'*|'[^'\n]*+'?|#[^\n]*",
    re.DOTALL,
)
_DOTTED_TOO_DEEP = re.compile(rf"(?:\.[^.=,\n]*+){{{MAX_NESTING}}}")


def check_json_size(
    text: str, source: object, depth: int = MAX_NESTING, values: int = MAX_VALUES
) -> None:
    unescaped = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = np.frombuffer(unescaped.translate(None, _NOT_STRUCTURE), np.uint8)
    quotes = marks == ord('"')
    marks = marks[~(np.logical_xor.accumulate(quotes) | quotes)]
    _check_brackets(marks[: 2 * values].tobytes(), depth, source)
    commas = int(np.count_nonzero(marks == ord(",")))
    check_count(commas + (len(marks) - commas) // 2, values, "values", source)


def check_toml_size(text: str, source: object) -> None:
    check_count(text.count("\n"), MAX_TOML_LINES, "lines", source)
    characters = sum(len(line) for line in text.split("\n") if not line.startswith("#"))
    check_count(characters, MAX_TOML_CHARACTERS, "characters outside lines of comment", source)
    structure = _TOML_TEXT.sub("", text)
    _check_brackets(structure.encode(errors="replace"), MAX_NESTING, source)
    if _DOTTED_TOO_DEEP.search(structure):
        raise BadInputError(source, TOO_DEEP)


def _check_brackets(structure: bytes, depth: int, source: object) -> None:
    steps = np.zeros(256, np.int8)
    steps[list(b"[{")], steps[list(b"]}")] = 1, -1
    if steps[np.frombuffer(structure, np.uint8)].cumsum(dtype=np.int32).max(initial=0) > depth:
        raise BadInputError(source, TOO_DEEP)
