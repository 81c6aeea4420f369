"""Gathers the shapes on a map's layers that count as terrain or mark an Exit."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from msgspec import Struct

from game.content.limits import MAX_PIECES, MAX_VERTICES, check_count, vertices
from game.content.outlines import outline_of
from game.content.tiled.classes import Meaning, layer_meaning, refined
from game.content.tiled.figures import box, shapes_of_object
from game.content.tiled.grid import Grid
from game.content.tiled.layers import Layer
from game.content.tiled.merging import Mosaic
from game.content.tiled.nodes import Node
from game.content.tiled.objects import MapObject
from game.content.tiled.placement import Placement
from game.content.tiled.tiles import Tile
from game.geometry import Piece, Shape


class Feature(Struct, frozen=True):
    """A shape that means something, in inches."""

    shape: Shape
    meaning: Meaning
    name: str
    label: str
    """How a warning points to it."""

    @property
    def piece(self) -> Piece:
        meaning = self.meaning
        name = self.name or meaning.name
        return Piece(name, meaning.kinds, self.shape, meaning.style, meaning.painted)


class Survey:
    """Goes over the layers of one map."""

    def __init__(
        self,
        document: Node,
        grid: Grid,
        collision_shapes: Callable[[Tile], list[MapObject]],
        warnings: list[str],
    ) -> None:
        self._document = document
        self._grid = grid
        self._collision_shapes = collision_shapes
        self._warnings = warnings

    def features(self, layers: list[Layer]) -> list[Feature]:
        """The merged tiles, and then the objects. Stops as soon as a limit is passed."""
        features: list[Feature] = []
        pieces = total = 0
        for feature in self._all(layers):
            features.append(feature)
            pieces += not feature.meaning.is_exit
            total += len(vertices(feature.shape))
            check_count(pieces, MAX_PIECES, "terrain pieces", self._document.file)
            check_count(total, MAX_VERTICES, "vertices", self._document.file)
        return features

    def _all(self, layers: list[Layer]) -> Iterator[Feature]:
        settings = [
            (
                layer,
                layer_meaning(self._document, layer.lineage, self._warnings),
                Placement().moved(*layer.offset).then(self._grid.inches),
            )
            for layer in layers
            if layer.cells or layer.objects
        ]
        yield from self._from_cells(settings)
        for layer, inherited, to_table in settings:
            for thing in layer.objects:
                label = f"{thing.node.label} on {layer.node.label}"
                yield from self._from_object(thing, inherited, to_table, label)

    def _from_cells(self, settings: list[tuple[Layer, Meaning, Placement]]) -> Iterator[Feature]:
        (width, height), inches = self._grid.cell, self._grid.inches
        step = width * inches.across[0], height * inches.down[1]
        mosaics: defaultdict[tuple[Meaning, str], Mosaic]
        mosaics = defaultdict(lambda: Mosaic(step, self._document.file))
        for layer, inherited, to_table in settings:
            cells_of: defaultdict[Tile, list[tuple[int, int]]] = defaultdict(list)
            for cell, tile in layer.cells:
                cells_of[tile].append((cell.column, cell.row))
            for tile, cells in cells_of.items():
                for part in self._from_cell(tile, layer, inherited, to_table):
                    mosaics[part.meaning, part.name].add(part.shape, cells)
        for (meaning, name), mosaic in mosaics.items():
            for shape in mosaic.merged():
                x, y = vertices(shape)[0]
                label = f"the {meaning.name.lower()} tiles at ({x:g}”, {y:g}”)"
                yield Feature(shape, meaning, name, label)

    def _from_cell(
        self, tile: Tile, layer: Layer, inherited: Meaning, to_table: Placement
    ) -> Iterator[Feature]:
        """A tile's terrain, were it in the cell at the origin.

        A tile's own class speaks for its picture, but a layer's only for its cells: walls drawn
        in perspective overhang the doorways beside them.
        """
        meaning = refined(inherited, [tile.node], tile.label, self._warnings)
        placement = tile.in_cell(self._grid.cell).then(to_table)
        if tile.node.class_name or meaning != inherited or self._collision_shapes(tile):
            yield from self._from_tile(tile, meaning, placement, "", tile.label)
        elif meaning.matters:
            square = to_table.points(box(*self._grid.cell))
            if set(square) != set(placement.points(box(*tile.size))):
                self._warnings.append(
                    f"{layer.node.label}: some tiles do not fit their cells, and only the cells "
                    "count as terrain. Give those tiles a class or collision shapes to change that."
                )
            for shape in outline_of(square, self._document.file, layer.node.label).shapes:
                yield Feature(shape, meaning, "", tile.label)

    def _from_object(
        self, thing: MapObject, inherited: Meaning, outer: Placement, label: str
    ) -> Iterator[Feature]:
        nodes = [thing.tile.node, thing.node] if thing.tile else [thing.node]
        meaning = refined(inherited, nodes, label, self._warnings)
        placement, name = thing.placement.then(outer), thing.node.word("name")
        if thing.tile:
            yield from self._from_tile(thing.tile, meaning, placement, name, label)
        elif meaning.matters:
            for shape in shapes_of_object(thing.node, placement, label, self._warnings):
                yield Feature(shape, meaning, name, label)

    def _from_tile(
        self, tile: Tile, meaning: Meaning, placement: Placement, name: str, label: str
    ) -> Iterator[Feature]:
        """A tile with collision shapes contributes only those; any other, all that it covers."""
        collisions = self._collision_shapes(tile)
        for thing in collisions:
            if thing.node.flag("visible", True):
                inner_label = f"collision shape {thing.node.word('id')} of {tile.label}"
                for part in self._from_object(thing, meaning, placement, inner_label):
                    yield Feature(part.shape, part.meaning, name or part.name, label)
        if meaning.matters and not collisions:
            outline = outline_of(placement.points(box(*tile.size)), self._document.file, label)
            for shape in outline.shapes:
                yield Feature(shape, meaning, name, label)
