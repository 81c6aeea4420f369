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


def read_document(path: Path, tag: str) -> Node:
    """The root of a file that should be a `map`, a `tileset` or a `template`."""
    return parse_document(read_source(path), path, tag)


def read_source(path: Path) -> str:
    data = read_bytes(path)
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
    if root.tag != tag:
        known = root.tag in ("map", "tileset", "template")
        cause = f"is a Tiled {root.tag}, not a {tag}" if known else f"is not a Tiled {tag}"
        raise BadInputError(path, cause)
    return root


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
