"""An object of a layer, with whatever it takes from its template and its tile."""

from pathlib import Path

from msgspec import Struct

from game.content.limits import MAX_NESTING, MAX_TEMPLATE_PARTS, TOO_DEEP, check_count
from game.content.tiled.nodes import Node
from game.content.tiled.placement import Placement
from game.content.tiled.tiles import Tile
from game.content.tiled.tilesets import Palette, Shelf

_NEVER_INHERITED = ("id", "x", "y")


class MapObject(Struct, frozen=True):
    node: Node
    tile: Tile | None = None

    @property
    def hidden(self) -> bool:
        return not self.node.flag("visible", True)

    @property
    def nodes(self) -> list[Node]:
        """Those that describe it, the later overriding the earlier."""
        return [self.tile.node, self.node] if self.tile else [self.node]

    @property
    def is_shape(self) -> bool:
        """Whether it is an area or a line, and not a tile, a point or text."""
        if self.tile or self.node.first("point", "text"):
            return False
        sized = self.node.number("width", 0) or self.node.number("height", 0)
        return bool(sized or self.node.first("polygon", "polyline"))

    @property
    def placement(self) -> Placement:
        """From its own pixels, or its tile's, to its layer's."""
        node = self.node
        own = Placement()
        if self.tile:
            own = self.tile.as_object(node.size("width", 0), node.size("height", 0))
        return own.turned(node.number("rotation", 0)).moved(
            node.number("x", 0), node.number("y", 0)
        )


class ObjectReader:
    """Reads the objects of one map, opening each template once."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._templates: dict[Path, MapObject] = {}
        self._links: dict[tuple[Path, str], Path] = {}

    def read(self, node: Node, palette: Palette | None, trail: tuple[Path, ...] = ()) -> MapObject:
        """`palette` numbers the tiles of the file it is in; `trail` is the templates now open."""
        gid = node.count("gid", 0)
        tile = palette.lay([gid], node)[0] if gid and palette else None
        if not node.word("template"):
            return MapObject(node, tile)
        template = self._template(node, trail)
        return MapObject(_inherit(node, template.node), tile or template.tile)

    def _template(self, user: Node, trail: tuple[Path, ...]) -> MapObject:
        link = user.file, user.attributes["template"]
        if link not in self._links:
            self._links[link] = user.linked_file("template", "template")
        path = self._links[link]
        if path in trail:
            raise user.refusal(f"the template “{path.name}” refers to itself")
        if len(trail) >= MAX_NESTING:
            raise user.refusal(f"its template {TOO_DEEP}")
        if path not in self._templates:
            document = self._shelf.read(path, "template")
            node = document.first("object")
            if node is None:
                raise document.refusal("holds no object")
            check_count(_parts(node), MAX_TEMPLATE_PARTS, "parts", path, node.place)
            self._templates[path] = self.read(node, Palette(document, self._shelf), (*trail, path))
        return self._templates[path]


def _parts(node: Node) -> int:
    return 1 + len(node.attributes) + sum(map(_parts, node.children))


def _inherit(node: Node, template: Node) -> Node:
    """What an object says overrides its template; as in Tiled, a blank says nothing."""
    attributes = {k: v for k, v in template.attributes.items() if k not in _NEVER_INHERITED}
    attributes |= {k: v for k, v in node.attributes.items() if v.strip()}
    attributes["class"] = node.class_name or template.class_name
    # The first shape is the one read, but the last property of a name.
    children = [*template.all("properties"), *node.children]
    children += [child for child in template.children if child.tag != "properties"]
    return Node(node.tag, attributes, node.file, node.line, children)
