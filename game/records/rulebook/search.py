"""Finds words and rule ids in the rulebook."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from game.records.rulebook.document import Book, BookHeading, BookLocation, RichText, texts

_AS_TYPED = str.maketrans("’”“−–-", '\'""   ')
"""One character for one, so that a match is where it seems to be."""
_STOP_WORDS = {"a", "an", "and", "in", "of", "on", "the", "to"}


class SearchHit(NamedTuple):
    """A match: its section, its passage and its range of characters."""

    place: BookLocation
    text: RichText
    start: int
    end: int


def search(book: Book, query: str) -> list[SearchHit]:
    """Wherever a word begins as the query does: in headings first, and then in the book's order.

    A rule's id finds that rule. Words that stand together nowhere find the passages with them all,
    or else the sections that have them all and are named for one, as Sight is for "line of sight".
    """
    words = query.translate(_AS_TYPED).split()
    if len(words) == 1 and (place := book.places.get(words[0].upper())):
        title = place.heading.text
        return [SearchHit(place, title, 0, len(title.plain))]
    if not words:
        return []
    phrase = " ".join(words)
    found = list(_with_all(book, [phrase])) or list(_with_all(book, words))
    found = found or list(_named_for_one(book, words))
    return sorted(found, key=lambda each: _rank(each, phrase))


def _rank(found: SearchHit, phrase: str) -> int:
    if found.text is not found.place.heading.text:
        return 2
    return 0 if len(found.text.plain) == len(phrase) else 1


def _with_all(book: Book, phrases: list[str]) -> Iterator[SearchHit]:
    for place, text in _passages(book):
        if all(_spans(text, each) for each in phrases):
            yield from _hits_in(place, text, phrases)


def _named_for_one(book: Book, words: list[str]) -> Iterator[SearchHit]:
    words = [each for each in words if each.lower() not in _STOP_WORDS]
    for place, passages in groupby(_passages(book), key=lambda passage: passage[0]):
        if any(_spans(place.heading.text, word) for word in words):
            section = [text for _, text in passages]
            if all(any(_spans(text, word) for text in section) for word in words):
                yield from (each for text in section for each in _hits_in(place, text, words))


def _hits_in(place: BookLocation, text: RichText, phrases: list[str]) -> list[SearchHit]:
    spans = {span for each in phrases for span in _spans(text, each)}
    return [SearchHit(place, text, *span) for span in sorted(spans)]


def _spans(text: RichText, phrase: str) -> list[tuple[int, int]]:
    pattern, plain = rf"(?<!\w){re.escape(phrase)}", text.plain.translate(_AS_TYPED)
    return [match.span() for match in re.finditer(pattern, plain, re.IGNORECASE)]


def _passages(book: Book) -> Iterator[tuple[BookLocation, RichText]]:
    for chapter in book.chapters:
        place = BookLocation(chapter, chapter.title)
        for block in chapter.blocks:
            if isinstance(block, BookHeading):
                place = BookLocation(chapter, block)
            yield from ((place, text) for text in texts([block]))
