"""Parses a Tiled map, tileset or template, in XML or JSON, into one tree of nodes."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from xml.parsers import expat

from game.content.io import size_limits
from game.content.io.files import decode_text, locate, read_bytes
from game.content.io.images import image_size
from game.content.io.json_parser import parse_json
from game.content.io.names import printable
from game.content.io.size_limits import check_count
from game.content.tiled.nodes import TiledNode
from game.model.errors import BadInputError

Fields = dict[str, object]

_LAYER_TAGS = {"tilelayer": "layer"} | {tag: tag for tag in ("objectgroup", "imagelayer", "group")}


class _JsonConverter:
    """Converts Tiled's JSON to the nodes of its XML, so that one reader serves both."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.entries = 0

    def root(self, document: object) -> TiledNode:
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
        return self._tileset(fields) if "tilewidth" in fields else TiledNode("", {}, self.file)

    def _tileset(self, fields: Fields) -> TiledNode:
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

    def _tile(self, fields: Fields) -> TiledNode:
        node = self._node("tile", fields)
        if "objectgroup" in fields:
            shapes = self._fields(fields["objectgroup"], "objectgroup")
            node.children.append(self._layer(shapes | {"type": "objectgroup"}))
        animation = TiledNode("animation", {}, self.file)
        self._add(animation, fields, "animation", lambda frame: self._node("frame", frame))
        node.children.append(animation)
        return node

    def _layer(self, fields: Fields) -> TiledNode:
        node = self._node("layer", fields)
        kind = node.attributes.pop("type", "")
        if kind not in _LAYER_TAGS:
            raise node.refusal(f"its type must be one of {', '.join(_LAYER_TAGS)}")
        node.tag = _LAYER_TAGS[kind]
        self._add(node, fields, "layers", self._layer)
        self._add(node, fields, "objects", self._object)
        if node.tag == "layer":
            coding = {"encoding": node.word("encoding", "csv")}
            coding["compression"] = node.word("compression")
            data = TiledNode("data", coding, self.file, text=_cell_text(fields))
            self._add(data, fields, "chunks", self._chunk)
            node.children.append(data)
        return node

    def _chunk(self, fields: Fields) -> TiledNode:
        node = self._node("chunk", fields)
        node.text = _cell_text(fields)
        return node

    def _object(self, fields: Fields) -> TiledNode:
        node = self._node("object", fields)
        for tag in ("ellipse", "capsule", "point", "text"):
            if fields.get(tag, False) is not False:
                node.children.append(TiledNode(tag, {}, self.file))
        for tag in ("polygon", "polyline"):
            if tag in fields:
                pairs = (f"{p.get('x')},{p.get('y')}" for p in self._list(fields, tag))
                node.children.append(TiledNode(tag, {"points": " ".join(pairs)}, self.file))
        return node

    def _property(self, fields: Fields) -> TiledNode:
        node = TiledNode("property", _attributes(fields), self.file)
        if isinstance(fields.get("value"), list):
            self._add(node, fields, "value", lambda item: self._node("item", item))
        return node

    def _properties(self, entries: object) -> TiledNode:
        if isinstance(entries, dict):  # Before Tiled 1.2, properties were keyed by name.
            entries = [{"name": name, "value": value} for name, value in entries.items()]
        node = TiledNode("properties", {}, self.file)
        self._add(node, {"properties": entries}, "properties", self._property)
        return node

    def _node(self, tag: str, fields: Fields) -> TiledNode:
        node = TiledNode(tag, _attributes(fields), self.file)
        if "properties" in fields:
            node.children.append(self._properties(fields["properties"]))
        if fields.get("image"):
            image = {
                "source": fields["image"],
                "width": fields.get("imagewidth"),
                "height": fields.get("imageheight"),
                "trans": fields.get("transparentcolor"),
            }
            node.children.append(TiledNode("image", _attributes(image), self.file))
        return node

    def _add(
        self, parent: TiledNode, fields: Fields, key: str, convert: Callable[[Fields], TiledNode]
    ) -> None:
        parent.children += map(convert, self._list(fields, key))

    def _list(self, fields: Fields, key: str) -> list[Fields]:
        entries = fields.get(key) or []
        if not isinstance(entries, list):
            raise BadInputError(self.file, "must be a list", key)
        self.entries += len(entries)
        check_count(self.entries, size_limits.MAX_TILES, "entries", self.file)
        return [self._fields(entry, key) for entry in entries]

    def _fields(self, value: object, key: str) -> Fields:
        if not isinstance(value, dict):
            raise BadInputError(self.file, "expected a JSON object, in braces", key)
        return value


def _attributes(fields: Fields) -> dict[str, str]:
    return {key: str(each) for key, each in fields.items() if isinstance(each, str | int | float)}


def _cell_text(fields: Fields) -> str:
    data = fields.get("data", "")
    return str(data)[1:-1] if isinstance(data, list) else str(data)


# The limit on nesting is on groups of layers. The map, a layer, an object and its properties add
# a few levels, and JSON spends two on each: the list and the entry.
_XML_DEPTH = size_limits.MAX_NESTING + 8
_JSON_DEPTH = 2 * _XML_DEPTH
_MOST_ELEMENTS = 6 * size_limits.MAX_OBJECTS
_POINTS = re.compile(r' points="[^"]*')
_WESTERN_DECLARATION = re.compile(
    rb"<\?xml[^>]{0,80}encoding=.(iso-8859-15?|windows-1252|latin-?1)['\"]", re.IGNORECASE
)
_BEFORE_THE_TEXT = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"
"""Spaces, the bytes of byte-order marks, and the zeros that pad UTF-16."""
_PICTURE_SUFFIXES = (".avif", ".dng", ".heic", ".heif", ".psd", ".tif", ".tiff")
"""Formats that `image_size` does not know."""
_EXPECTED = {
    "map": "A map is a .tmx or .tmj file saved by Tiled",
    "tileset": "A tileset is a .tsx or .tsj file",
    "template": "A template is a .tx or .tj file",
}
_HOW_TO_TRACE = (
    "To play on it, put it on an Image Layer in Tiled as a PNG or a JPEG, "
    "trace its terrain, and open the .tmx file that Tiled saves"
)


def read_source(path: Path, tag: str) -> str:
    """The text of a file in XML or JSON. Any other file is refused for what it is."""
    data = read_bytes(path)
    opening = data.lstrip(_BEFORE_THE_TEXT)[:20].lower()
    if opening.startswith((b"<!doctype html", b"<html")):
        cause = f"is a web page, not a Tiled {tag}; download the {tag}'s own file"
        raise BadInputError(path, cause)
    if opening and not opening.startswith((b"<", b"{")):
        if path.suffix.lower() in _PICTURE_SUFFIXES or (0 in data[:64] and image_size(data)):
            raise _picture_refusal(path, tag)
        cause = f"is not a Tiled {tag}: it is neither XML nor JSON. {_EXPECTED[tag]}"
        raise BadInputError(path, cause)
    declared = _WESTERN_DECLARATION.match(data)
    return decode_text(data, path, declared[1].decode() if declared else "utf-8")


def parse_document(text: str, path: Path, tag: str) -> TiledNode:
    """Parses XML or JSON, telling which from the text, since people rename files."""
    opening = text.lstrip()[:1]
    if opening == "<":
        root = _tree_from_xml(text, path)
    elif opening == "{":
        root = _JsonConverter(path).root(parse_json(text, path, _JSON_DEPTH))
    else:
        cause = f"is not a Tiled {tag}: it is neither XML nor JSON" if opening else "is empty"
        raise BadInputError(path, cause)
    if root.tag == "svg":
        raise _picture_refusal(path, tag)
    if root.tag != tag:
        known = root.tag in _EXPECTED
        cause = f"is a Tiled {root.tag}, not a {tag}" if known else f"is not a Tiled {tag}"
        raise BadInputError(path, f"{cause}. {_EXPECTED[tag]}")
    return root


def _picture_refusal(path: Path, tag: str) -> BadInputError:
    advice = _HOW_TO_TRACE if tag == "map" else _EXPECTED[tag]
    return BadInputError(path, f"is a picture, not a Tiled {tag}. {advice}")


def linked_files(documents: Sequence[TiledNode]) -> tuple[str, ...]:
    """The paths of these documents, and of the images and templates in them that exist."""
    paths = [document.file for document in documents]
    for document in documents:
        for reference in dict.fromkeys(_references(document)):
            with suppress(BadInputError):  # It is ambiguous, so it names no one file.
                paths += filter(None, [locate(reference, document.file)])
    return tuple(dict.fromkeys(map(str, paths)))


def _references(parent: TiledNode) -> Iterator[str]:
    for node in parent.children:
        if reference := node.attributes.get("source" if node.tag == "image" else "template"):
            yield reference
        if node.children and node.tag != "data":
            yield from _references(node)


def _check_xml_size(text: str, path: Path) -> None:
    """Checks size limits on the text, since building a huge tree would take seconds."""
    elements = text.count("<") - text.count("</")
    # Twice the tiles allowed, because the oldest encoding spends an element on each empty cell.
    check_count(elements, 2 * size_limits.MAX_TILES, "XML elements", path)
    others = elements - text.count("<tile ") - text.count("<tile/")
    check_count(others, _MOST_ELEMENTS, "XML elements besides tiles", path)
    check_count(text.count("="), 2 * size_limits.MAX_TILES, "XML attributes", path)
    for points in _POINTS.finditer(text):
        check_count(text.count(",", *points.span()), size_limits.MAX_VERTICES, "vertices", path)


def _tree_from_xml(text: str, path: Path) -> TiledNode:
    """Parses XML with expat, which gives line numbers and can stop at the first error."""
    _check_xml_size(text, path)
    body = text.lstrip()
    blank_lines = text.count("\n", 0, len(text) - len(body))
    parser = expat.ParserCreate()
    parser.buffer_text = True
    top = TiledNode("", {}, path)
    open_nodes: list[tuple[TiledNode, list[str]]] = [(top, [])]

    def line() -> int:
        return parser.CurrentLineNumber + blank_lines

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(open_nodes) > _XML_DEPTH:
            raise BadInputError(path, size_limits.TOO_DEEP, f"line {line()}")
        node = TiledNode(tag, attributes, path, line())
        open_nodes[-1][0].children.append(node)
        open_nodes.append((node, []))

    def end(_tag: str) -> None:
        node, runs = open_nodes.pop()
        node.text = "".join(runs)

    def refuse_entity(name: str, *_details: object) -> None:
        cause = f"uses the XML entity “{printable(name)}”, and entities are not allowed"
        raise BadInputError(path, cause, f"line {line()}")

    def refuse_default(tag: str, *_details: object) -> None:
        cause = f"gives “{printable(tag)}” default attributes, which are not allowed"
        raise BadInputError(path, cause, f"line {line()}")

    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = lambda run: open_nodes[-1][1].append(run)
    parser.EntityDeclHandler = refuse_entity
    parser.AttlistDeclHandler = refuse_default
    parser.SkippedEntityHandler = refuse_entity
    try:
        parser.Parse(body, True)
    except expat.ExpatError as error:
        place = f"line {error.lineno + blank_lines}, column {error.offset + 1}"
        cause = f"is broken XML ({expat.ErrorString(error.code)})"
        raise BadInputError(path, cause, place) from None
    return top.children[0]
