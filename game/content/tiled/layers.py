"""A map's layers from the bottom up, each with what it inherits from its groups."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from game.content.limits import MAX_LAYERS, MAX_NESTING, MAX_OBJECTS, TOO_DEEP, check_count
from game.content.tiled.cells import Cell, CellReader
from game.content.tiled.classes import is_collision_layer
from game.content.tiled.documents import linked_files
from game.content.tiled.images import Image, Images
from game.content.tiled.nodes import Node
from game.content.tiled.objects import MapObject, ObjectReader
from game.content.tiled.tiles import Tile
from game.content.tiled.tilesets import Palette, Shelf
from game.content.warning_log import WarningLog
from game.geometry import Point
from game.model.errors import BadInputError


class Layer(Struct, frozen=True):
    """Tiles, objects or an image, in the order Tiled draws them."""

    lineage: tuple[Node, ...]
    """The groups it is in, from the outermost, and then the layer itself."""
    offset: Point
    """In pixels, its groups' offsets included."""
    cells: tuple[tuple[Cell, Tile], ...] = ()
    objects: tuple[MapObject, ...] = ()
    image: Image | None = None

    @property
    def node(self) -> Node:
        return self.lineage[-1]

    @property
    def name(self) -> str:
        return self.node.word("name") or self.node.label

    @property
    def hidden(self) -> bool:
        return _is_hidden(self.lineage)


class LayerReader:
    """Reads the layers of one map, and the files that they refer to."""

    def __init__(self, document: Node, warnings: WarningLog) -> None:
        self._document = document
        self._warnings = warnings
        self._object_count = self._collision_count = 0
        self._images = Images(warnings)
        shelf = self._shelf = Shelf(self._images)
        self._palette = Palette(document, shelf)
        self._cells = CellReader()
        self._objects = ObjectReader(shelf)

    def layers(self) -> list[Layer]:
        """The visible layers, and then the hidden ones, which may hold collision."""
        lineages = list(_lineages(self._document, ()))
        visible = [lineage for lineage in lineages if not _is_hidden(lineage)]
        check_count(len(visible), MAX_LAYERS, "layers", self._document.file)
        layers = self._read(visible)
        self._images.warnings = WarningLog()  # Nothing hidden is drawn, so no image is missed.
        hidden = [each for each in lineages if _is_hidden(each) and each[-1].tag != "imagelayer"]
        hidden.sort(key=is_collision_layer, reverse=True)
        for lineage in hidden[:MAX_LAYERS]:
            with skipped_if_faulty(lineage, self._warnings):
                layers += self._read([lineage])
        return layers

    def files(self) -> tuple[str, ...]:
        """The map file and those that it refers to. Call `layers` first."""
        return linked_files([self._document, *self._shelf.documents])

    def collision_shapes(self, tile: Tile) -> list[MapObject]:
        """Hidden ones too: a tile that has any is no longer terrain all over."""
        # Only the shape: its template may name a tile, even this one.
        return [MapObject(self._objects.read(node, None).node) for node in _collisions(tile)]

    def _read(self, lineages: list[tuple[Node, ...]]) -> list[Layer]:
        """These layers, unless they take the map past its limits."""
        objects = self._object_count + sum(len(each[-1].all("object")) for each in lineages)
        check_count(objects, MAX_OBJECTS, "objects", self._document.file)
        self._object_count = objects
        layers = [self._layer(lineage) for lineage in lineages]
        uses = Counter(tile for layer in layers for tile in {tile for _, tile in layer.cells})
        for layer in layers:
            uses.update(thing.tile for thing in layer.objects if thing.tile and not thing.hidden)
        self._collision_count += sum(len(_collisions(tile)) * times for tile, times in uses.items())
        check_count(self._collision_count, MAX_OBJECTS, "collision shapes", self._document.file)
        return layers

    def _layer(self, lineage: tuple[Node, ...]) -> Layer:
        node = lineage[-1]
        x = sum(level.number("offsetx", 0) for level in lineage)
        y = sum(level.number("offsety", 0) for level in lineage)
        if node.tag == "layer":
            return Layer(lineage, (x, y), cells=self._laid_tiles(node))
        if node.tag == "objectgroup":
            return Layer(lineage, (x, y), objects=self._objects_on(node))
        if "offsetx" not in node.attributes:  # Before Tiled 0.15, an image layer had a position.
            x, y = x + node.number("x", 0), y + node.number("y", 0)
        source = node.first("image")
        return Layer(lineage, (x, y), image=self._images.open(source) if source else None)

    def _laid_tiles(self, layer: Node) -> tuple[tuple[Cell, Tile], ...]:
        order = self._document.word("renderorder")
        across, down = -1 if "left" in order else 1, -1 if "up" in order else 1
        cells = self._cells.read(layer)
        cells.sort(key=lambda cell: (down * cell.row, across * cell.column))
        tiles = self._palette.lay([cell.gid for cell in cells], layer)
        return tuple(zip(cells, tiles, strict=True))

    def _objects_on(self, layer: Node) -> tuple[MapObject, ...]:
        objects = [self._objects.read(node, self._palette) for node in layer.all("object")]
        if layer.word("draworder") != "index":
            objects.sort(key=lambda thing: thing.node.number("y", 0))
        return tuple(objects)


def _collisions(tile: Tile) -> list[Node]:
    return [node for group in tile.node.all("objectgroup") for node in group.all("object")]


@contextmanager
def skipped_if_faulty(lineage: tuple[Node, ...], warnings: WarningLog) -> Iterator[None]:
    """A context for reading something hidden, whose faults never refuse the map."""
    try:
        yield
    except BadInputError as error:
        if is_collision_layer(lineage):
            warnings.add(lineage[-1].label, f"hidden collision is left out: {error.cause}.")


def _is_hidden(lineage: tuple[Node, ...]) -> bool:
    return not all(node.flag("visible", True) for node in lineage)


def _lineages(parent: Node, groups: tuple[Node, ...]) -> Iterator[tuple[Node, ...]]:
    if len(groups) > MAX_NESTING and not _is_hidden(groups):
        raise parent.refusal(TOO_DEEP)
    for node in parent.all("layer", "objectgroup", "imagelayer", "group"):
        if node.tag == "group":
            yield from _lineages(node, (*groups, node))
        else:
            yield (*groups, node)
