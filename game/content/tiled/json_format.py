"""Respells Tiled's JSON formats as its XML ones, so that a single reader serves both."""

from collections.abc import Callable
from pathlib import Path

from game.content.limits import MAX_TILES, check_count
from game.content.tiled.nodes import Node
from game.model.errors import BadInputError

Fields = dict[str, object]

_LAYER_TAGS = {
    "tilelayer": "layer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}


def tree_from_json(document: object, file: Path) -> Node:
    return _Speller(file).root(document)


class _Speller:
    def __init__(self, file: Path) -> None:
        self.file = file
        self.entries = 0

    def root(self, document: object) -> Node:
        fields = self._fields(document, "the file")
        if "layers" in fields:
            node = self._node("map", fields)
            self._add(node, fields, "tilesets", self._tileset)
            self._add(node, fields, "layers", self._layer)
            return node
        if "object" in fields:
            node = self._node("template", fields)
            if "tileset" in fields:
                node.children.append(self._tileset(self._fields(fields["tileset"], "tileset")))
            node.children.append(self._object(self._fields(fields["object"], "object")))
            return node
        return self._tileset(fields) if "tilewidth" in fields else Node("", {}, self.file)

    def _tileset(self, fields: Fields) -> Node:
        node = self._node("tileset", fields)
        if "tileoffset" in fields:
            offset = self._fields(fields["tileoffset"], "tileoffset")
            node.children.append(self._node("tileoffset", offset))
        tiles = fields.get("tiles")
        if isinstance(tiles, dict):  # Before Tiled 1.2, tiles were keyed by id.
            listed = [{"id": key} | self._fields(tile, "tiles") for key, tile in tiles.items()]
            fields = {"tiles": listed}
        self._add(node, fields, "tiles", self._tile)
        return node

    def _tile(self, fields: Fields) -> Node:
        node = self._node("tile", fields)
        if "objectgroup" in fields:
            shapes = self._fields(fields["objectgroup"], "objectgroup")
            node.children.append(self._layer(shapes | {"type": "objectgroup"}))
        animation = Node("animation", {}, self.file)
        self._add(animation, fields, "animation", lambda frame: self._node("frame", frame))
        node.children.append(animation)
        return node

    def _layer(self, fields: Fields) -> Node:
        node = self._node("layer", fields)
        sort = node.attributes.pop("type", "")
        if sort not in _LAYER_TAGS:
            raise node.refusal(f"its type must be one of {', '.join(_LAYER_TAGS)}")
        node.tag = _LAYER_TAGS[sort]
        self._add(node, fields, "layers", self._layer)
        self._add(node, fields, "objects", self._object)
        if node.tag == "layer":
            coding = {"encoding": node.word("encoding", "csv")}
            coding["compression"] = node.word("compression")
            data = Node("data", coding, self.file, text=_cell_text(fields))
            self._add(data, fields, "chunks", self._chunk)
            node.children.append(data)
        return node

    def _chunk(self, fields: Fields) -> Node:
        node = self._node("chunk", fields)
        node.text = _cell_text(fields)
        return node

    def _object(self, fields: Fields) -> Node:
        node = self._node("object", fields)
        for tag in ("ellipse", "capsule", "point", "text"):
            if fields.get(tag, False) is not False:
                node.children.append(Node(tag, {}, self.file))
        for tag in ("polygon", "polyline"):
            if tag in fields:
                pairs = (f"{p.get('x')},{p.get('y')}" for p in self._list(fields, tag))
                node.children.append(Node(tag, {"points": " ".join(pairs)}, self.file))
        return node

    def _property(self, fields: Fields) -> Node:
        node = Node("property", _attributes(fields), self.file)
        if isinstance(fields.get("value"), list):
            self._add(node, fields, "value", lambda item: self._node("item", item))
        return node

    def _properties(self, entries: object) -> Node:
        if isinstance(entries, dict):  # Before Tiled 1.2, properties were keyed by name.
            entries = [{"name": name, "value": value} for name, value in entries.items()]
        node = Node("properties", {}, self.file)
        self._add(node, {"properties": entries}, "properties", self._property)
        return node

    def _node(self, tag: str, fields: Fields) -> Node:
        node = Node(tag, _attributes(fields), self.file)
        if "properties" in fields:
            node.children.append(self._properties(fields["properties"]))
        if fields.get("image"):
            image = {
                "source": fields["image"],
                "width": fields.get("imagewidth"),
                "height": fields.get("imageheight"),
                "trans": fields.get("transparentcolor"),
            }
            node.children.append(Node("image", _attributes(image), self.file))
        return node

    def _add(self, parent: Node, fields: Fields, key: str, spell: Callable[[Fields], Node]) -> None:
        parent.children += map(spell, self._list(fields, key))

    def _list(self, fields: Fields, key: str) -> list[Fields]:
        entries = fields.get(key) or []
        if not isinstance(entries, list):
            raise BadInputError(self.file, "must be a list", key)
        self.entries += len(entries)
        check_count(self.entries, MAX_TILES, "entries", self.file)
        return [self._fields(entry, key) for entry in entries]

    def _fields(self, value: object, key: str) -> Fields:
        if not isinstance(value, dict):
            raise BadInputError(self.file, "expected a JSON object, in braces", key)
        return value


def _attributes(fields: Fields) -> dict[str, str]:
    return {
        key: str(value) for key, value in fields.items() if isinstance(value, str | int | float)
    }


def _cell_text(fields: Fields) -> str:
    data = fields.get("data", "")
    return str(data)[1:-1] if isinstance(data, list) else str(data)
