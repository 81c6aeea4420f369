"""Finds words and rule ids in the rulebook."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from game.records.rulebook.book import Book, Heading, Place, Text, texts

_AS_TYPED = str.maketrans("’”“−–-", '\'""   ')
"""One character for one, so that a match is where it seems to be."""


class Found(NamedTuple):
    place: Place
    text: Text
    start: int
    end: int


def search(book: Book, query: str) -> list[Found]:
    """Wherever a word begins as the query does: in headings first, and then in the book's order.

    A rule's id finds that rule. Words that stand together nowhere find the passages with them all.
    """
    words = query.translate(_AS_TYPED).split()
    if len(words) == 1 and (place := book.places.get(words[0].upper())):
        title = place.heading.text
        return [Found(place, title, 0, len(title.plain))]
    if not words:
        return []
    phrase = " ".join(words)
    found = list(_with_all(book, [phrase])) or list(_with_all(book, words))
    return sorted(found, key=lambda each: _rank(each, phrase))


def _rank(found: Found, phrase: str) -> int:
    if found.text is not found.place.heading.text:
        return 2
    return 0 if len(found.text.plain) == len(phrase) else 1


def _with_all(book: Book, phrases: list[str]) -> Iterator[Found]:
    patterns = [re.compile(rf"(?<!\w){re.escape(each)}", re.IGNORECASE) for each in phrases]
    for place, text in _passages(book):
        plain = text.plain.translate(_AS_TYPED)
        if all(pattern.search(plain) for pattern in patterns):
            spans = {match.span() for pattern in patterns for match in pattern.finditer(plain)}
            yield from (Found(place, text, *span) for span in sorted(spans))


def _passages(book: Book) -> Iterator[tuple[Place, Text]]:
    for chapter in book.chapters:
        place = Place(chapter, chapter.title)
        for block in chapter.blocks:
            if isinstance(block, Heading):
                place = Place(chapter, block)
            yield from ((place, text) for text in texts([block]))
