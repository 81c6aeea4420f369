"""Edits to a scene's terrain. A piece is known by its place among the others."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from game.content.gaps import with_gaps_closed
from game.content.limits import MAX_PIECES, check_count, check_table
from game.content.tiled.vocabulary import CLASSES, EXIT
from game.content.warning_log import WarningLog
from game.geometry import Kind, Piece, Shape, Terrain
from game.host.drafts.names import unused
from game.model.scenes import Scene
from game.model.table import Table

STYLES = {
    style.replace("-", " ").capitalize(): style
    for style in CLASSES
    if style != EXIT and style not in list(Kind)
}
"""The classes of terrain, by the names that players read."""


def kinds_of(name: str) -> tuple[Kind, ...]:
    return CLASSES[STYLES[name]]


def of_class(name: str, shape: Shape) -> Piece:
    return Piece(name, kinds_of(name), shape, STYLES[name])


def added(scene: Scene, piece: Piece) -> Scene:
    """It comes last, with a name of its own."""
    pieces = scene.table.terrain.pieces
    check_count(len(pieces) + 1, MAX_PIECES, "terrain pieces", "The table")
    name = unused(piece.name, (each.name for each in pieces))
    return with_pieces(scene, (*pieces, replace(piece, name=name, painted=False)))


def changed(scene: Scene, place: int, piece: Piece) -> Scene:
    pieces = scene.table.terrain.pieces
    return with_pieces(scene, (*pieces[:place], piece, *pieces[place + 1 :]))


def reshaped(scene: Scene, place: int, shape: Shape) -> Scene:
    """A piece that a map's art showed has left its picture behind, and is drawn from now on."""
    piece = scene.table.terrain.pieces[place]
    if shape == piece.shape:
        return scene
    return changed(scene, place, replace(piece, shape=shape, painted=False))


def removed(scene: Scene, place: int) -> Scene:
    pieces = scene.table.terrain.pieces
    return with_pieces(scene, (*pieces[:place], *pieces[place + 1 :]))


def table_resized(scene: Scene, width: float, height: float) -> Scene:
    """All stays where it is, but for the Exits, whose edge has moved."""
    check_table(width, height, "Table")
    return _with_terrain(scene, Terrain(width, height, scene.table.terrain.pieces))


def with_pieces(scene: Scene, pieces: Iterable[Piece]) -> Scene:
    return _with_terrain(scene, replace(scene.table.terrain, pieces=tuple(pieces)))


def gaps_closed(table: Table) -> Table:
    """The table as it is judged, and as it would reopen: with slips between walls closed."""
    terrain = _closed(table.terrain)
    return table if terrain == table.terrain else replace(table, terrain=terrain)


@lru_cache(maxsize=2)
def _closed(terrain: Terrain) -> Terrain:
    return with_gaps_closed(terrain, "The table", WarningLog())


def _with_terrain(scene: Scene, terrain: Terrain) -> Scene:
    return replace(scene, table=replace(scene.table, terrain=terrain))
