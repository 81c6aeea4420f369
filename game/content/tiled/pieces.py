"""Gathers the shapes on a map's layers that count as terrain or mark an Exit."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext

from msgspec import Struct
from msgspec.structs import replace

from game.content.limits import MAX_PIECES, MAX_VERTICES, check_count, vertices
from game.content.outlines import outline_of
from game.content.tiled.classes import Classification, classify, classify_layer
from game.content.tiled.figures import box, shapes_of_object
from game.content.tiled.grid import Grid
from game.content.tiled.layers import Layer, skipped_if_faulty
from game.content.tiled.merging import Mosaic
from game.content.tiled.nodes import Node
from game.content.tiled.objects import MapObject
from game.content.tiled.placement import Placement
from game.content.tiled.tiles import Tile
from game.content.tiled.vocabulary import EXIT, Meaning, known_class
from game.content.warning_log import WarningLog
from game.geometry import Piece, Shape

_HIDDEN = "it is hidden, so its terrain is left out. To use it, show it in Tiled."
_NO_CLASS = "it has no class, so it is not terrain. Set its Class to wall, wood, water or the like."
_OVERSIZED = (
    "some tiles do not fit their cells, and only the cells count as terrain. "
    "Give those tiles a class or collision shapes to change that."
)


class Feature(Struct, frozen=True):
    """A shape that means something, in inches."""

    shape: Shape
    meaning: Meaning
    name: str
    label: str
    """How a warning points to it."""
    layers: tuple[str, ...] = ()
    """The names of the layers that it comes from."""

    @property
    def piece(self) -> Piece:
        meaning = self.meaning
        name = self.name or meaning.name
        return Piece(name, meaning.kinds, self.shape, meaning.style, meaning.painted)


class Survey:
    """Finds the features on the layers of one map."""

    def __init__(
        self,
        document: Node,
        grid: Grid,
        collision_shapes: Callable[[Tile], list[MapObject]],
        warnings: WarningLog,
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
        (width, height), inches = self._grid.cell, self._grid.inches
        step = width * inches.across[0], height * inches.down[1]
        mosaics: defaultdict[tuple[Meaning, str], Mosaic]
        mosaics = defaultdict(lambda: Mosaic(step, self._document.file))
        sources: defaultdict[tuple[Meaning, str], dict[str, None]] = defaultdict(dict)
        classified = self._classified(layers)
        for layer, inherited in classified:
            cells_of: defaultdict[Tile, list[tuple[int, int]]] = defaultdict(list)
            for cell, tile in layer.cells:
                cells_of[tile].append((cell.column, cell.row))
            for tile, cells in cells_of.items():
                with self._tolerance(layer, layer.hidden):
                    for part in self._from_cell(tile, layer, inherited):
                        mosaics[part.meaning, part.name].add(part.shape, cells)
                        sources[part.meaning, part.name][layer.name] = None
        for (meaning, name), mosaic in mosaics.items():
            for shape in mosaic.merged():
                x, y = vertices(shape)[0]
                label = f"the {meaning.name.lower()} tiles at ({x:g}”, {y:g}”)"
                yield Feature(shape, meaning, name, label, tuple(sources[meaning, name]))
        for layer, inherited in classified:
            for thing in layer.objects:
                with self._tolerance(layer, layer.hidden or thing.hidden):
                    for part in self._from_layer_object(thing, layer, inherited):
                        yield replace(part, layers=(layer.name,))

    def _classified(self, layers: list[Layer]) -> list[tuple[Layer, Classification]]:
        """Each layer that holds anything, with what its contents inherit."""
        marked = any(_marks_terrain(layer) for layer in layers if not layer.hidden)
        classified = []
        for layer in layers:
            if layer.cells or layer.objects:
                art_only = marked and all(thing.tile for thing in layer.objects)
                warnings = WarningLog() if layer.hidden else self._warnings
                with self._tolerance(layer, layer.hidden):
                    found = classify_layer(self._document, layer.lineage, warnings, art_only)
                    classified.append((layer, found))
        return classified

    def _tolerance(self, layer: Layer, hidden: bool) -> AbstractContextManager[None]:
        return skipped_if_faulty(layer.lineage, self._warnings) if hidden else nullcontext()

    def _to_table(self, layer: Layer) -> Placement:
        return Placement().moved(*layer.offset).then(self._grid.inches)

    def _classify_hidden(
        self, inherited: Classification, nodes: list[Node], subject: str
    ) -> Classification:
        """The collision in something hidden. Any other terrain in it is warned of."""
        found = classify(inherited, nodes, subject, WarningLog())
        if found.meaning.matters and not found.hidden().meaning.matters:
            self._warnings.add(subject, _HIDDEN)
        return found.hidden()

    def _from_cell(self, tile: Tile, layer: Layer, inherited: Classification) -> Iterator[Feature]:
        """A tile's terrain, were it in the cell at the origin.

        A tile's own class speaks for its picture, but a layer's only for its cells: walls drawn
        in perspective overhang the doorways beside them.
        """
        if layer.hidden:
            found = self._classify_hidden(inherited, [tile.node], layer.node.label)
            if not found.meaning.matters:
                return
        else:
            found = classify(inherited, [tile.node], tile.label, self._warnings).as_art()
        to_table = self._to_table(layer)
        placement = tile.in_cell(self._grid.cell).then(to_table)
        has_own = tile.node.class_name or (found.stated != inherited.stated and not layer.hidden)
        if has_own or self._collision_shapes(tile):
            yield from self._from_tile(tile, found, placement, "", tile.label)
        elif found.meaning.matters:
            square = to_table.points(box(*self._grid.cell))
            if set(square) != set(placement.points(box(*tile.size))):
                self._warnings.add(layer.node.label, _OVERSIZED)
            for shape in outline_of(square, self._document.file, layer.node.label).shapes:
                yield Feature(shape, found.meaning, "", tile.label)

    def _from_layer_object(
        self, thing: MapObject, layer: Layer, inherited: Classification
    ) -> Iterator[Feature]:
        label = f"{thing.node.label} on {layer.node.label}"
        if layer.hidden or thing.hidden:
            subject = layer.node.label if layer.hidden else label
            found = self._classify_hidden(inherited, thing.nodes, subject)
            if not found.meaning.matters:
                return
        else:
            found = classify(inherited, thing.nodes, label, self._warnings)
            found = found.as_art() if thing.tile else found
            if found.is_blank and thing.is_shape:
                self._warnings.add(label, _NO_CLASS)
        yield from self._from_object(thing, found, self._to_table(layer), label)

    def _from_object(
        self, thing: MapObject, found: Classification, outer: Placement, label: str
    ) -> Iterator[Feature]:
        placement, name = thing.placement.then(outer), thing.node.word("name")
        if thing.tile:
            yield from self._from_tile(thing.tile, found, placement, name, label)
        elif found.meaning.matters:
            for shape in shapes_of_object(thing.node, placement, label, self._warnings):
                yield Feature(shape, found.meaning, name, label)

    def _from_tile(
        self, tile: Tile, found: Classification, placement: Placement, name: str, label: str
    ) -> Iterator[Feature]:
        """A tile with collision shapes contributes only those; any other, all that it covers."""
        collisions = self._collision_shapes(tile)
        for thing in collisions:
            if not thing.hidden:
                inner_label = f"collision shape {thing.node.word('id')} of {tile.label}"
                inner = classify(found, thing.nodes, inner_label, self._warnings).as_art()
                for part in self._from_object(thing, inner, placement, inner_label):
                    yield Feature(part.shape, part.meaning, name or part.name, label)
        if found.meaning.matters and not collisions:
            outline = outline_of(placement.points(box(*tile.size)), self._document.file, label)
            for shape in outline.shapes:
                yield Feature(shape, found.meaning, name, label)


def _marks_terrain(layer: Layer) -> bool:
    """Whether a layer has terrain that was marked for this game, by a class or by `kinds`."""
    nodes = [tile.node for tile in {tile for _, tile in layer.cells}]
    nodes += (node for thing in layer.objects for node in thing.nodes)
    names = [node.class_name for node in (*layer.lineage, *nodes)]
    if any(not thing.tile for thing in layer.objects):
        names.append(layer.node.word("name"))
    if any(known_class(name) not in (None, EXIT) for name in set(names)):
        return True
    return any(node.properties.get("kinds") not in (None, "", "none") for node in nodes)
