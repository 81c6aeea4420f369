"""The parts of the rulebook."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, assert_never

from msgspec import Struct


class Span(NamedTuple):
    words: str
    bold: bool = False
    link: str = ""
    """A key of `Book.places`."""


class Text(Struct, frozen=True, eq=False):
    """A stretch of words. Two that read alike are still two, so each can stand for its place."""

    spans: tuple[Span, ...]

    @property
    def plain(self) -> str:
        return "".join(span.words for span in self.spans)


class Heading(Struct, frozen=True):
    level: int
    """1 for a chapter, 2 for a section and 3 for a part of one."""
    text: Text
    anchor: str
    rule: str = ""


class Paragraph(Struct, frozen=True):
    text: Text
    bullet: str = ""


class Aside(Struct, frozen=True):
    """A ruling, or else a worked example."""

    is_ruling: bool
    blocks: "tuple[Block, ...]"


class Grid(Struct, frozen=True):
    rows: tuple[tuple[Text, ...], ...]
    """The first names the columns."""


class Picture(Struct, frozen=True):
    name: str
    caption: Text


Block = Heading | Paragraph | Aside | Grid | Picture


class Chapter(Struct, frozen=True, eq=False):
    file: str
    title: Heading
    blocks: tuple[Block, ...]
    """With the title first."""

    @property
    def sections(self) -> list[Heading]:
        return [each for each in self.blocks if isinstance(each, Heading) and each.level == 2]


class Place(NamedTuple):
    chapter: Chapter
    heading: Heading


class Book(Struct, frozen=True):
    chapters: tuple[Chapter, ...]
    places: dict[str, Place]
    """By a rule's id, by "file.md", and by "file.md#anchor"."""


def texts(blocks: Iterable[Block]) -> Iterator[Text]:
    """In the order in which they are read."""
    for block in blocks:
        match block:
            case Heading(text=text) | Paragraph(text=text) | Picture(caption=text):
                yield text
            case Aside():
                yield from texts(block.blocks)
            case Grid():
                yield from (cell for row in block.rows for cell in row)
            case unknown:
                assert_never(unknown)
