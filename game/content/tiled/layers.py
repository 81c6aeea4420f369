"""A map's visible layers from the bottom up, each with what it inherits from its groups."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from game.content.limits import MAX_LAYERS, MAX_NESTING, MAX_OBJECTS, TOO_DEEP, check_count
from game.content.tiled.cells import Cell, CellReader
from game.content.tiled.documents import linked_files
from game.content.tiled.images import Image, Images
from game.content.tiled.nodes import Node
from game.content.tiled.objects import MapObject, ObjectReader
from game.content.tiled.tiles import Tile
from game.content.tiled.tilesets import Palette, Shelf
from game.geometry import Point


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


class LayerReader:
    """Reads the layers of one map, and the files that they refer to."""

    def __init__(self, document: Node, warnings: list[str]) -> None:
        self._document = document
        self._images = Images(warnings)
        shelf = self._shelf = Shelf(self._images)
        self._palette = Palette(document, shelf)
        self._cells = CellReader()
        self._objects = ObjectReader(shelf)

    def layers(self) -> list[Layer]:
        lineages = list(_visible(self._document, ()))
        check_count(len(lineages), MAX_LAYERS, "layers", self._document.file)
        objects = sum(len(lineage[-1].all("object")) for lineage in lineages)
        check_count(objects, MAX_OBJECTS, "objects", self._document.file)
        layers = [self._layer(lineage) for lineage in lineages]
        uses = Counter(tile for layer in layers for tile in {tile for _, tile in layer.cells})
        uses.update(thing.tile for layer in layers for thing in layer.objects if thing.tile)
        shapes = sum(len(_collisions(tile)) * times for tile, times in uses.items())
        check_count(shapes, MAX_OBJECTS, "collision shapes", self._document.file)
        return layers

    def files(self) -> tuple[str, ...]:
        """The map file and those that it refers to. Call `layers` first."""
        return linked_files([self._document, *self._shelf.documents])

    def collision_shapes(self, tile: Tile) -> list[MapObject]:
        """Hidden ones too: a tile that has any is no longer terrain all over."""
        # Only the shape: its template may name a tile, even this one.
        return [MapObject(self._objects.read(node, None).node) for node in _collisions(tile)]

    def _layer(self, lineage: tuple[Node, ...]) -> Layer:
        node = lineage[-1]
        x = sum(level.number("offsetx", 0) for level in lineage)
        y = sum(level.number("offsety", 0) for level in lineage)
        if node.tag == "layer":
            return Layer(lineage, (x, y), cells=self._laid_tiles(node))
        if node.tag == "objectgroup":
            return Layer(lineage, (x, y), objects=self._visible_objects(node))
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

    def _visible_objects(self, layer: Node) -> tuple[MapObject, ...]:
        objects = [self._objects.read(node, self._palette) for node in layer.all("object")]
        if layer.word("draworder") != "index":
            objects.sort(key=lambda thing: thing.node.number("y", 0))
        return tuple(thing for thing in objects if thing.node.flag("visible", True))


def _collisions(tile: Tile) -> list[Node]:
    return [node for group in tile.node.all("objectgroup") for node in group.all("object")]


def _visible(parent: Node, groups: tuple[Node, ...]) -> Iterator[tuple[Node, ...]]:
    if len(groups) > MAX_NESTING:
        raise parent.refusal(TOO_DEEP)
    for node in parent.all("layer", "objectgroup", "imagelayer", "group"):
        if not node.flag("visible", True):
            continue
        if node.tag == "group":
            yield from _visible(node, (*groups, node))
        else:
            yield (*groups, node)
