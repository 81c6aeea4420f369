"""Opens a map, a tileset or a template, in XML or in JSON, as a tree of nodes."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from xml.parsers import expat

from game.content.files import decode_text, locate, parse_json, read_bytes
from game.content.limits import (
    MAX_NESTING,
    MAX_OBJECTS,
    MAX_TILES,
    MAX_VERTICES,
    TOO_DEEP,
    check_count,
)
from game.content.tiled.images import image_size
from game.content.tiled.json_format import tree_from_json
from game.content.tiled.nodes import Node, printable
from game.model.errors import BadInputError

# The limit on nesting is on groups of layers. The map, a layer, an object and its properties add
# a few levels, and JSON spends two on each: the list and the entry.
_XML_DEPTH = MAX_NESTING + 8
_JSON_DEPTH = 2 * _XML_DEPTH
_MOST_ELEMENTS = 6 * MAX_OBJECTS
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


def read_document(path: Path, tag: str) -> Node:
    """The root of a file that should be a `map`, a `tileset` or a `template`."""
    return parse_document(read_source(path, tag), path, tag)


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


def parse_document(text: str, path: Path, tag: str) -> Node:
    """The format is told from the text, since people rename files."""
    opening = text.lstrip()[:1]
    if opening == "<":
        root = _tree_from_xml(text, path)
    elif opening == "{":
        root = tree_from_json(parse_json(text, path, _JSON_DEPTH), path)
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


def linked_files(documents: Sequence[Node]) -> tuple[str, ...]:
    """The paths of these documents, and of the images and templates in them that exist."""
    paths = [document.file for document in documents]
    for document in documents:
        for reference in dict.fromkeys(_references(document)):
            with suppress(BadInputError):  # It is ambiguous, so it names no one file.
                paths += filter(None, [locate(reference, document.file)])
    return tuple(dict.fromkeys(map(str, paths)))


def _references(parent: Node) -> Iterator[str]:
    for node in parent.children:
        if reference := node.attributes.get("source" if node.tag == "image" else "template"):
            yield reference
        if node.children and node.tag != "data":
            yield from _references(node)


def _check_bulk(text: str, path: Path) -> None:
    """Counted in the text, since building the tree of a huge file would take seconds."""
    elements = text.count("<") - text.count("</")
    # Twice the tiles allowed, because the oldest encoding spends an element on each empty cell.
    check_count(elements, 2 * MAX_TILES, "XML elements", path)
    others = elements - text.count("<tile ") - text.count("<tile/")
    check_count(others, _MOST_ELEMENTS, "XML elements besides tiles", path)
    check_count(text.count("="), 2 * MAX_TILES, "XML attributes", path)
    for points in _POINTS.finditer(text):
        check_count(text.count(",", *points.span()), MAX_VERTICES, "vertices", path)


def _tree_from_xml(text: str, path: Path) -> Node:
    """Built on expat itself, which gives line numbers and can stop at the first fault."""
    _check_bulk(text, path)
    body = text.lstrip()
    blank_lines = text.count("\n", 0, len(text) - len(body))
    parser = expat.ParserCreate()
    parser.buffer_text = True
    top = Node("", {}, path)
    open_nodes: list[tuple[Node, list[str]]] = [(top, [])]

    def line() -> int:
        return parser.CurrentLineNumber + blank_lines

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(open_nodes) > _XML_DEPTH:
            raise BadInputError(path, TOO_DEEP, f"line {line()}")
        node = Node(tag, attributes, path, line())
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
        raise BadInputError(
            path, f"is broken XML ({expat.ErrorString(error.code)})", place
        ) from None
    return top.children[0]
