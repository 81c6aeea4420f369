"""Reads a map's layers: tiles, objects with their templates, and images."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from game.content.io import size_limits
from game.content.io.size_limits import check_count
from game.content.io.warning_log import WarningLog
from game.content.tiled.coordinates import AffineTransform
from game.content.tiled.images import ImageLoader, MapImage
from game.content.tiled.nodes import TiledNode
from game.content.tiled.parser import linked_files
from game.content.tiled.terrain_classes import is_collision_layer
from game.content.tiled.tile_layers import CellReader, RawCell, TileId, TileLoader
from game.content.tiled.tilesets import Tile, TilesetCache
from game.geometry import Point
from game.model.errors import BadInputError

Ancestry = tuple[TiledNode, ...]
"""The groups that a layer is in, from the outermost, and then the layer itself."""

_NEVER_INHERITED = ("id", "x", "y")


class MapObject(Struct, frozen=True):
    """An object of a layer, with whatever it takes from its template and its tile."""

    node: TiledNode
    tile: Tile | None = None

    @property
    def hidden(self) -> bool:
        return not self.node.flag("visible", True)

    @property
    def nodes(self) -> list[TiledNode]:
        """The nodes that describe the object, the later overriding the earlier."""
        return [self.tile.node, self.node] if self.tile else [self.node]

    @property
    def is_shape(self) -> bool:
        """Whether it is an area or a line, and not a tile, a point or text."""
        if self.tile or self.node.first("point", "text"):
            return False
        sized = self.node.number("width", 0) or self.node.number("height", 0)
        return bool(sized or self.node.first("polygon", "polyline"))

    @property
    def transform(self) -> AffineTransform:
        """The transform from the object's pixels, or its tile's, to its layer's."""
        node = self.node
        own = AffineTransform()
        if self.tile:
            own = self.tile.as_object(node.size("width", 0), node.size("height", 0))
        turned = own.rotated(node.number("rotation", 0))
        return turned.translated(node.number("x", 0), node.number("y", 0))


class ObjectReader:
    """Reads the objects of one map, opening each template once."""

    def __init__(self, tilesets: TilesetCache) -> None:
        self._tilesets = tilesets
        self._templates: dict[Path, MapObject] = {}
        self._links: dict[tuple[Path, str], Path] = {}

    def read(self, node: TiledNode, tile: Tile | None, trail: tuple[Path, ...] = ()) -> MapObject:
        """Reads an object, given the tile that it names. `trail` is the templates now open."""
        if not node.word("template"):
            return MapObject(node, tile)
        template = self._template(node, trail)
        return MapObject(_inherit(node, template.node), tile or template.tile)

    def _template(self, user: TiledNode, trail: tuple[Path, ...]) -> MapObject:
        link = user.file, user.attributes["template"]
        if link not in self._links:
            self._links[link] = user.linked_file("template", "template")
        path = self._links[link]
        if path in trail:
            raise user.refusal(f"the template “{path.name}” refers to itself")
        if len(trail) >= size_limits.MAX_NESTING:
            raise user.refusal(f"its template {size_limits.TOO_DEEP}")
        if path not in self._templates:
            document = self._tilesets.read(path, "template")
            node = document.first("object")
            if node is None:
                raise document.refusal("holds no object")
            check_count(_parts(node), size_limits.MAX_TEMPLATE_PARTS, "parts", path, node.place)
            tiles, gid = TileLoader(document, self._tilesets), node.count("gid", 0)
            tile = tiles.tile(tiles.load([[gid]])[0][0], node) if gid else None
            self._templates[path] = self.read(node, tile, (*trail, path))
        return self._templates[path]


def _parts(node: TiledNode) -> int:
    return 1 + len(node.attributes) + sum(map(_parts, node.children))


def _inherit(node: TiledNode, template: TiledNode) -> TiledNode:
    """Merges an object over its template. As in Tiled, a blank overrides nothing."""
    attributes = {k: v for k, v in template.attributes.items() if k not in _NEVER_INHERITED}
    attributes |= {k: v for k, v in node.attributes.items() if v.strip()}
    attributes["class"] = node.class_name or template.class_name
    # The first shape is the one read, but the last property of a name.
    children = [*template.all("properties"), *node.children]
    children += [child for child in template.children if child.tag != "properties"]
    return TiledNode(node.tag, attributes, node.file, node.line, children)


class TileCell(NamedTuple):
    """A filled cell of a tile layer."""

    column: int
    row: int
    tile: Tile


class MapLayer(Struct, frozen=True):
    """One layer of tiles, objects or an image, in the order that Tiled draws them."""

    ancestry: Ancestry
    offset: Point
    """In pixels, its groups' offsets included."""
    cells: tuple[TileCell, ...] = ()
    objects: tuple[MapObject, ...] = ()
    image: MapImage | None = None

    @property
    def node(self) -> TiledNode:
        return self.ancestry[-1]

    @property
    def name(self) -> str:
        return self.node.word("name") or self.node.label

    @property
    def hidden(self) -> bool:
        return _is_hidden(self.ancestry)

    @property
    def cell_tiles(self) -> set[Tile]:
        return {cell.tile for cell in self.cells}


class LayerReader:
    """Reads the layers of one map, and the files that they refer to."""

    def __init__(self, document: TiledNode, warnings: WarningLog) -> None:
        self._document = document
        self._warnings = warnings
        self._object_count = self._collision_count = 0
        self._images = ImageLoader(warnings)
        tilesets = self._tilesets = TilesetCache(self._images)
        self._tiles = TileLoader(document, tilesets)
        self._cells = CellReader(document.word("renderorder"))
        self._objects = ObjectReader(tilesets)

    def layers(self) -> list[MapLayer]:
        """The visible layers, and then the hidden ones, which may hold collision."""
        ancestries = list(_ancestries(self._document, ()))
        visible = [ancestry for ancestry in ancestries if not _is_hidden(ancestry)]
        check_count(len(visible), size_limits.MAX_LAYERS, "layers", self._document.file)
        hidden = [each for each in ancestries if _is_hidden(each) and each[-1].tag != "imagelayer"]
        hidden = sorted(hidden, key=is_collision_layer, reverse=True)[: size_limits.MAX_LAYERS]

        self._count_objects(visible)
        cells = [self._decode(each[-1]) for each in visible]
        faults: dict[int, BadInputError] = {}
        for index, ancestry in enumerate(hidden, start=len(visible)):
            try:
                self._count_objects([ancestry])
                cells.append(self._decode(ancestry[-1]))
            except BadInputError as error:
                faults[index] = error
                cells.append([])
        ids = self._tiles.load([[gid for _, _, gid in each] for each in cells])

        layers = list(map(self._layer, visible, cells, ids))
        self._count_collisions(layers)
        self._images.warnings = WarningLog()  # Nothing hidden is drawn, so no image is missed.
        for index, ancestry in enumerate(hidden, start=len(visible)):
            with skipped_if_faulty(ancestry, self._warnings):
                if index in faults:
                    raise faults[index]
                layer = self._layer(ancestry, cells[index], ids[index])
                self._count_collisions([layer])
                layers.append(layer)
        return layers

    def files(self) -> tuple[str, ...]:
        """The map file and those that it refers to. Call `layers` first."""
        return linked_files([self._document, *self._tilesets.documents])

    def collision_shapes(self, tile: Tile) -> list[MapObject]:
        """Returns a tile's collision shapes, hidden ones too: any replaces its full outline."""
        # Only the shape: its template may name a tile, even this one.
        return [MapObject(self._objects.read(node, None).node) for node in _collisions(tile)]

    def _count_objects(self, ancestries: list[Ancestry]) -> None:
        objects = self._object_count + sum(len(each[-1].all("object")) for each in ancestries)
        check_count(objects, size_limits.MAX_OBJECTS, "objects", self._document.file)
        self._object_count = objects

    def _count_collisions(self, layers: list[MapLayer]) -> None:
        uses = Counter(tile for layer in layers for tile in layer.cell_tiles)
        for layer in layers:
            uses.update(each.tile for each in layer.objects if each.tile and not each.hidden)
        self._collision_count += sum(len(_collisions(tile)) * times for tile, times in uses.items())
        check_count(
            self._collision_count, size_limits.MAX_OBJECTS, "collision shapes", self._document.file
        )

    def _decode(self, layer: TiledNode) -> list[RawCell]:
        """A layer's filled cells, or a cell for each of its objects, whose gid may be 0."""
        if layer.tag == "objectgroup":
            return [(0, 0, node.count("gid", 0)) for node in layer.all("object")]
        return self._cells.read(layer) if layer.tag == "layer" else []

    def _layer(self, ancestry: Ancestry, cells: list[RawCell], ids: list[TileId]) -> MapLayer:
        node, tile = ancestry[-1], self._tiles.tile
        x = sum(level.number("offsetx", 0) for level in ancestry)
        y = sum(level.number("offsety", 0) for level in ancestry)
        if node.tag == "layer":
            pairs = zip(cells, ids, strict=True)
            laid = (TileCell(column, row, tile(id, node)) for (column, row, _), id in pairs)
            return MapLayer(ancestry, (x, y), cells=tuple(laid))
        if node.tag == "objectgroup":
            objects = [
                self._objects.read(each, tile(id, each) if gid else None)
                for each, (_, _, gid), id in zip(node.all("object"), cells, ids, strict=True)
            ]
            if node.word("draworder") != "index":
                objects.sort(key=lambda each: each.node.number("y", 0))
            return MapLayer(ancestry, (x, y), objects=tuple(objects))
        if "offsetx" not in node.attributes:  # Before Tiled 0.15, an image layer had a position.
            x, y = x + node.number("x", 0), y + node.number("y", 0)
        source = node.first("image")
        return MapLayer(ancestry, (x, y), image=self._images.open(source) if source else None)


def _collisions(tile: Tile) -> list[TiledNode]:
    return [node for group in tile.node.all("objectgroup") for node in group.all("object")]


@contextmanager
def skipped_if_faulty(ancestry: Ancestry, warnings: WarningLog) -> Iterator[None]:
    """A context for reading something hidden, whose faults never refuse the map."""
    try:
        yield
    except BadInputError as error:
        if is_collision_layer(ancestry):
            warnings.add(ancestry[-1].label, f"hidden collision is left out: {error.cause}.")


def _is_hidden(ancestry: Ancestry) -> bool:
    return not all(node.flag("visible", True) for node in ancestry)


def _ancestries(parent: TiledNode, groups: Ancestry) -> Iterator[Ancestry]:
    if len(groups) > size_limits.MAX_NESTING and not _is_hidden(groups):
        raise parent.refusal(size_limits.TOO_DEEP)
    for node in parent.all("layer", "objectgroup", "imagelayer", "group"):
        if node.tag == "group":
            yield from _ancestries(node, (*groups, node))
        else:
            yield (*groups, node)
