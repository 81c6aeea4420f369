"""Gathers the shapes on a map's layers that count as terrain or mark an Exit."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from game.content.io.size_limits import MAX_PIECES, MAX_VERTICES, check_count, vertices
from game.content.io.warning_log import WarningLog
from game.content.map_builder import MapFeature
from game.content.tiled.coordinates import AffineTransform, MapGrid
from game.content.tiled.layers import MapLayer, MapObject, skipped_if_faulty
from game.content.tiled.nodes import TiledNode
from game.content.tiled.shapes import TileMerger, box, shapes_of_object
from game.content.tiled.terrain_classes import (
    EXIT,
    Classification,
    TerrainType,
    classify,
    classify_layer,
    known_class,
    type_of_class,
)
from game.content.tiled.tilesets import Tile
from game.content.validate.terrain_shapes import outline_of
from game.geometry import Piece, Shape

_HIDDEN = "it is hidden, so its terrain is left out. To use it, show it in Tiled."
_NO_CLASS = "it has no class, so it is not terrain. Set its Class to wall, wood, water or the like."
_OVERSIZED = (
    "some tiles do not fit their cells, and only the cells count as terrain. "
    "Give those tiles a class or collision shapes to change that."
)


class _TypedShape(Struct, frozen=True):
    """A shape, in inches, that is terrain or marks an Exit."""

    shape: Shape
    terrain_type: TerrainType
    name: str

    def feature(self, label: str, layers: Iterable[str]) -> MapFeature:
        type = self.terrain_type
        name = self.name or type.name
        piece = Piece(name, type.kinds, self.shape, type.style, type.painted, type.height)
        return MapFeature(piece, label, tuple(layers))


@dataclass
class FeatureFinder:
    """Finds the features on the layers of one map."""

    document: TiledNode
    grid: MapGrid
    collision_shapes: Callable[[Tile], list[MapObject]]
    warnings: WarningLog

    def features(self, layers: list[MapLayer]) -> list[MapFeature]:
        """The merged tiles, and then the objects. Stops as soon as a limit is passed."""
        features: list[MapFeature] = []
        pieces = total = 0
        for feature in self._all(layers):
            features.append(feature)
            pieces += bool(feature.piece.kinds)
            total += len(vertices(feature.piece.shape))
            check_count(pieces, MAX_PIECES, "terrain pieces", self.document.file)
            check_count(total, MAX_VERTICES, "vertices", self.document.file)
        return features

    def _all(self, layers: list[MapLayer]) -> Iterator[MapFeature]:
        mergers: defaultdict[tuple[TerrainType, str], TileMerger]
        mergers = defaultdict(lambda: TileMerger(self.grid.cell_inches, self.document.file))
        sources: defaultdict[tuple[TerrainType, str], dict[str, None]] = defaultdict(dict)
        classified = self._classified(layers)
        for layer, inherited in classified:
            cells_of: defaultdict[Tile, list[tuple[int, int]]] = defaultdict(list)
            for column, row, tile in layer.cells:
                cells_of[tile].append((column, row))
            for tile, cells in cells_of.items():
                with self._error_handler(layer, layer.hidden):
                    for part in self._from_cell(tile, layer, inherited):
                        mergers[part.terrain_type, part.name].add(part.shape, cells)
                        sources[part.terrain_type, part.name][layer.name] = None
        for (terrain_type, name), merger in mergers.items():
            for shape in merger.merged():
                x, y = vertices(shape)[0]
                label = f"the {terrain_type.name.lower()} tiles at ({x:g}”, {y:g}”)"
                part = _TypedShape(shape, terrain_type, name)
                yield part.feature(label, sources[terrain_type, name])
        for layer, inherited in classified:
            for map_object in layer.objects:
                with self._error_handler(layer, layer.hidden or map_object.hidden):
                    yield from self._from_layer_object(map_object, layer, inherited)

    def _classified(self, layers: list[MapLayer]) -> list[tuple[MapLayer, Classification]]:
        """Each layer that holds anything, with what its contents inherit."""
        marked = any(_marks_terrain(layer) for layer in layers if not layer.hidden)
        classified = []
        for layer in layers:
            if layer.cells or layer.objects:
                art_only = marked and all(map_object.tile for map_object in layer.objects)
                warnings = WarningLog() if layer.hidden else self.warnings
                with self._error_handler(layer, layer.hidden):
                    found = classify_layer(self.document, layer.ancestry, warnings, art_only)
                    classified.append((layer, found))
        return classified

    def _error_handler(self, layer: MapLayer, hidden: bool) -> AbstractContextManager[None]:
        return skipped_if_faulty(layer.ancestry, self.warnings) if hidden else nullcontext()

    def _classify_hidden(
        self, inherited: Classification, nodes: list[TiledNode], subject: str
    ) -> Classification:
        """The collision in something hidden. Any other terrain in it is warned of."""
        found = classify(inherited, nodes, subject, WarningLog())
        left = found.hidden()
        if found.terrain_type.is_terrain_or_exit and not left.terrain_type.is_terrain_or_exit:
            self.warnings.add(subject, _HIDDEN)
        return left

    def _from_cell(
        self, tile: Tile, layer: MapLayer, inherited: Classification
    ) -> Iterator[_TypedShape]:
        """A tile's terrain, were it in the cell at the origin.

        A tile's own class applies to its whole picture, but a layer's only to its cells: walls
        drawn in perspective overhang the doorways beside them.
        """
        if layer.hidden:
            found = self._classify_hidden(inherited, [tile.node], layer.node.label)
            if not found.terrain_type.is_terrain_or_exit:
                return
        else:
            found = classify(inherited, [tile.node], tile.label, self.warnings).as_art()
        to_table = self.grid.from_layer(layer.offset)
        transform = tile.in_cell(self.grid.cell).then(to_table)
        has_own = tile.node.class_name or (found.stated != inherited.stated and not layer.hidden)
        if has_own or self.collision_shapes(tile):
            yield from self._from_tile(tile, found, transform, "", tile.label)
        elif found.terrain_type.is_terrain_or_exit:
            square = to_table.points(box(*self.grid.cell))
            if set(square) != set(transform.points(box(*tile.size))):
                self.warnings.add(layer.node.label, _OVERSIZED)
            for shape in outline_of(square, self.document.file, layer.node.label).shapes:
                yield _TypedShape(shape, found.terrain_type, "")

    def _from_layer_object(
        self, map_object: MapObject, layer: MapLayer, inherited: Classification
    ) -> Iterator[MapFeature]:
        label = f"{map_object.node.label} on {layer.node.label}"
        if layer.hidden or map_object.hidden:
            subject = layer.node.label if layer.hidden else label
            found = self._classify_hidden(inherited, map_object.nodes, subject)
            if not found.terrain_type.is_terrain_or_exit:
                return
        else:
            found = classify(inherited, map_object.nodes, label, self.warnings)
            found = found.as_art() if map_object.tile else found
            if found.is_blank and map_object.is_shape:
                self.warnings.add(label, _NO_CLASS)
        to_table = self.grid.from_layer(layer.offset)
        for part in self._from_object(map_object, found, to_table, label):
            yield part.feature(label, [layer.name])

    def _from_object(
        self, map_object: MapObject, found: Classification, outer: AffineTransform, label: str
    ) -> Iterator[_TypedShape]:
        transform, name = map_object.transform.then(outer), map_object.node.word("name")
        if map_object.tile:
            yield from self._from_tile(map_object.tile, found, transform, name, label)
        elif found.terrain_type.is_terrain_or_exit:
            for shape in shapes_of_object(map_object.node, transform, label, self.warnings):
                yield _TypedShape(shape, found.terrain_type, name)

    def _from_tile(
        self, tile: Tile, found: Classification, transform: AffineTransform, name: str, label: str
    ) -> Iterator[_TypedShape]:
        """A tile with collision shapes contributes only those; any other, all that it covers."""
        collisions = self.collision_shapes(tile)
        for map_object in collisions:
            if not map_object.hidden:
                inner_label = f"collision shape {map_object.node.word('id')} of {tile.label}"
                inner = classify(found, map_object.nodes, inner_label, self.warnings).as_art()
                for part in self._from_object(map_object, inner, transform, inner_label):
                    yield replace(part, name=name or part.name)
        if found.terrain_type.is_terrain_or_exit and not collisions:
            outline = outline_of(transform.points(box(*tile.size)), self.document.file, label)
            for shape in outline.shapes:
                yield _TypedShape(shape, found.terrain_type, name)


def _marks_terrain(layer: MapLayer) -> bool:
    """Whether a layer has terrain that was marked for this game, by a class or by `kinds`."""
    nodes = [tile.node for tile in layer.cell_tiles]
    nodes += (node for map_object in layer.objects for node in map_object.nodes)
    names = [node.class_name for node in (*layer.ancestry, *nodes)]
    if any(each and each.height is not None for each in map(type_of_class, set(names))):
        return True
    if any(not map_object.tile for map_object in layer.objects):
        names.append(layer.node.word("name"))
    if any(known_class(name) not in (None, EXIT) for name in set(names)):
        return True
    return any(node.properties.get("kinds") not in (None, "", "none") for node in nodes)
