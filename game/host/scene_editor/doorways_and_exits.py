"""Edits to a scene's doorways and Exits (T7, T9), as pure functions."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.content.io.size_limits import MAX_PIECES, check_count
from game.geometry import Kind, Line, Point, Terrain
from game.host.scene_editor.edits import replace_piece
from game.model.scene_questions import Scene

_EDGE_SNAP = 0.5
"""Inches. An Exit's end that is this near an edge goes on it."""


def toggle_doorway(scene: Scene, index: int) -> Scene:
    """Shuts the open doorway that is the piece at `index`, or opens a shut one."""
    piece = scene.table.terrain.pieces[index]
    kinds = () if piece.kinds else (Kind.BLOCKING, Kind.IMPASSABLE)
    return replace_piece(scene, index, replace(piece, kinds=kinds))


def snap_to_edge(terrain: Terrain, at: Point) -> Point:
    x, y = (
        0.0 if value < _EDGE_SNAP else side if value > side - _EDGE_SNAP else value
        for value, side in zip(at, (terrain.width, terrain.height), strict=True)
    )
    return x, y


def add_exit(scene: Scene, start: Point, end: Point) -> Scene:
    exits = scene.table.terrain.exits
    check_count(len(exits) + 1, MAX_PIECES, "Exits", "The table")
    return _with_exits(scene, (*exits, Line((start, end))))


def remove_exit(scene: Scene, stretch: Line) -> Scene:
    return _with_exits(scene, (each for each in scene.table.terrain.exits if each != stretch))


def _with_exits(scene: Scene, exits: Iterable[Line]) -> Scene:
    terrain = replace(scene.table.terrain, exits=tuple(exits))
    return replace(scene, table=replace(scene.table, terrain=terrain))
