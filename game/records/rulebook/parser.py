"""Parses the rulebook's Markdown, whose conventions are in `docs/rules-in-code.md`."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from game.records.rulebook import document

_FRONT_PAGE = "README.md"
_RULE = re.compile(r" \(([A-Z]\d+)\)$")


def read_book(folder: Path, figures: Callable[[str], str]) -> document.Book:
    """Parses the rulebook in a folder. `figures` gives the Markdown of a named table of figures."""
    chapters, places = [], {}
    for path in (folder / _FRONT_PAGE, *sorted(folder.glob("[0-9]*.md"))):
        blocks = tuple(_Parser(path.name, figures).read(path.read_text("utf-8")))
        headings = [each for each in blocks if isinstance(each, document.BookHeading)]
        chapters.append(chapter := document.Chapter(path.name, headings[0], blocks))
        places[path.name] = document.BookLocation(chapter, chapter.title)
        for heading in headings:
            for key in filter(None, (f"{path.name}#{heading.anchor}", heading.rule)):
                places[key] = document.BookLocation(chapter, heading)
    return document.Book(tuple(chapters), places)


class _Parser:
    def __init__(self, file: str, figures: Callable[[str], str]) -> None:
        self._file, self._figures = file, figures
        self._parser = MarkdownIt().enable("table")

    def read(self, markdown: str) -> Iterator[document.Block]:
        return self._blocks(SyntaxTreeNode(self._parser.parse(markdown)))

    def _blocks(self, parent: SyntaxTreeNode) -> Iterator[document.Block]:
        for node in parent.children:
            match node.type:
                case "heading":
                    yield _heading(int(node.tag[1]), node.children[0].content)
                case "paragraph":
                    yield from self._paragraph(node.children[0])
                case "bullet_list" | "ordered_list":
                    for item in node.children:
                        bullet = f"{item.info}." if item.info else "•"
                        yield document.Paragraph(self._text(item), bullet)
                case "blockquote":
                    is_ruling = self._text(node).plain.startswith("Ruling")
                    yield document.Callout(is_ruling, tuple(self._blocks(node)))
                case "table":
                    rows = (row for part in node.children for row in part.children)
                    yield document.BookTable(
                        tuple(tuple(map(self._text, row.children)) for row in rows)
                    )
                case other:
                    raise ValueError(f"{self._file}: the rulebook cannot show a {other}")

    def _paragraph(self, inline: SyntaxTreeNode) -> Iterator[document.Block]:
        first = inline.children[0]
        if first.type == "image":
            yield document.BookPicture(
                PurePosixPath(str(first.attrs["src"])).stem, self._text(first)
            )
        elif first.type == "link" and "title" in first.attrs:
            yield from self.read(self._figures(str(first.attrs["title"])))
        else:
            yield document.Paragraph(self._text(inline))

    def _text(self, node: SyntaxTreeNode) -> document.RichText:
        return document.RichText(tuple(self._spans(node, document.TextSpan(""))))

    def _spans(self, node: SyntaxTreeNode, style: document.TextSpan) -> Iterator[document.TextSpan]:
        if node.type == "softbreak":
            yield style._replace(words=" ")
        elif node.type in ("text", "code_inline") and node.content:
            yield style._replace(words=node.content)
        elif node.type == "strong":
            style = style._replace(bold=True)
        elif node.type == "link" and "/" not in (target := str(node.attrs["href"])):
            style = style._replace(link=self._file * target.startswith("#") + target)
        for child in node.children:
            yield from self._spans(child, style)


def _heading(level: int, words: str) -> document.BookHeading:
    """A heading, with the anchor that a repository's web page gives it."""
    title, rule, *_ = *_RULE.split(words), ""
    anchor = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
    return document.BookHeading(level, document.RichText((document.TextSpan(title),)), anchor, rule)
