"""Base sizes as players write them, in millimetres: "32", "60x35" or "50x25 rectangle" (E9)."""

import re

from game.content.io.size_limits import MAX_TABLE_SIDE
from game.content.io.source_location import abridged
from game.geometry import BaseKind, BaseShape
from game.model.errors import BadInputError

MM_PER_INCH = 25.4

_NUMBER = r"\s*(\d+(?:[.,]\d+)?)\s*(?:mm)?\s*"
_SIZE = re.compile(rf"{_NUMBER}(?:[x×*]{_NUMBER})?(oval|rect(?:angle)?|square)?\s*", re.IGNORECASE)
_SMALLEST = 1
_LONGEST_TEXT = 40


COMMON_BASE_SIZES = (
    *("20", "25", "28.5", "32", "40", "50", "60", "80", "100"),
    *("60x35", "75x42", "90x52", "105x70", "120x92", "170x105"),
    *("20x20 rect", "25x25 rect", "40x40 rect", "50x25 rect", "50x50 rect", "100x50 rect"),
)


def base_size_text(size: float | BaseShape) -> str:
    """A base size as `parse_base_size` reads it."""
    if not isinstance(size, BaseShape):
        return f"{round(size * MM_PER_INCH, 2):g}"
    sides = f"{base_size_text(size.length)}x{base_size_text(size.width)}"
    return sides if size.kind is BaseKind.OVAL else f"{sides} rect"


def parse_base_size(text: str) -> float | BaseShape:
    """The inches across a round base, or the shape of another; or else BadInputError.

    Two numbers make an oval, unless a word after them says otherwise.
    """
    source = f"“{abridged(text)}”"
    if len(text) > _LONGEST_TEXT or not (found := _SIZE.fullmatch(text)):
        raise BadInputError(source, "is no base size; write millimetres, as in 32 or 60x35")
    first, second, word = found.groups()
    length, width = (float(each.replace(",", ".")) for each in (first, second or first))
    most = MAX_TABLE_SIDE * MM_PER_INCH
    if not _SMALLEST <= min(length, width) <= max(length, width) <= most:
        raise BadInputError(source, f"a base must be from {_SMALLEST} to {most:,.0f} mm across")
    kind = BaseKind.RECTANGLE if word and word.lower() != "oval" else BaseKind.OVAL
    if kind is BaseKind.OVAL and length == width:
        return length / MM_PER_INCH
    return BaseShape(kind, length / MM_PER_INCH, width / MM_PER_INCH)
