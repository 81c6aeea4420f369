"""The rulebook's document model: chapters, headings, paragraphs, tables and pictures."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, assert_never

from msgspec import Struct


class TextSpan(NamedTuple):
    """A run of words in one style."""

    words: str
    bold: bool = False
    link: str = ""
    """A key of `Book.places`."""


class RichText(Struct, frozen=True, eq=False):
    """A passage of styled text. It compares by identity, so that it identifies its position."""

    spans: tuple[TextSpan, ...]

    @property
    def plain(self) -> str:
        return "".join(span.words for span in self.spans)


class BookHeading(Struct, frozen=True):
    """The heading of a chapter, a section or a part of one."""

    level: int
    """1 for a chapter, 2 for a section and 3 for a part of one."""
    text: RichText
    anchor: str
    rule: str = ""


class Paragraph(Struct, frozen=True):
    """A paragraph, or an item of a list."""

    text: RichText
    bullet: str = ""


class Callout(Struct, frozen=True):
    """A boxed ruling or worked example."""

    is_ruling: bool
    blocks: "tuple[Block, ...]"


class BookTable(Struct, frozen=True):
    """A table of text."""

    rows: tuple[tuple[RichText, ...], ...]
    """The first names the columns."""


class BookPicture(Struct, frozen=True):
    """A named picture and its caption."""

    name: str
    caption: RichText


Block = BookHeading | Paragraph | Callout | BookTable | BookPicture


class Chapter(Struct, frozen=True, eq=False):
    """One Markdown file of the rulebook."""

    file: str
    title: BookHeading
    blocks: tuple[Block, ...]
    """With the title first."""

    @property
    def sections(self) -> list[BookHeading]:
        return [each for each in self.blocks if isinstance(each, BookHeading) and each.level == 2]


class BookLocation(NamedTuple):
    """A heading, and the chapter that it is in."""

    chapter: Chapter
    heading: BookHeading


class Book(Struct, frozen=True):
    """The whole rulebook, with an index of its headings."""

    chapters: tuple[Chapter, ...]
    places: dict[str, BookLocation]
    """By a rule's id, by "file.md", and by "file.md#anchor"."""


def texts(blocks: Iterable[Block]) -> Iterator[RichText]:
    """Every passage of some blocks, in reading order."""
    for block in blocks:
        match block:
            case BookHeading(text=text) | Paragraph(text=text) | BookPicture(caption=text):
                yield text
            case Callout():
                yield from texts(block.blocks)
            case BookTable():
                yield from (cell for row in block.rows for cell in row)
            case unknown:
                assert_never(unknown)
