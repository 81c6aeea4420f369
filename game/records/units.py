"""The unit in which the window shows lengths. Values and stored text are always in inches.

Text marks a length with ”, as in "3–8”", and `render/text.py` converts it as it is drawn. A length
that must not be rounded twice, such as a verdict's distance, is formatted by `length_text`.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum

from game.model.user_text import is_user_text


class Unit(Enum):
    """A unit of length: how many make an inch, and what follows a number of them."""

    INCHES = 1.0, "”"
    CENTIMETRES = 2.54, " cm"

    def __init__(self, per_inch: float, suffix: str) -> None:
        self.per_inch, self.suffix = per_inch, suffix


_chosen = Unit.INCHES
_override: ContextVar[Unit | None] = ContextVar("unit", default=None)


def display_unit() -> Unit:
    return _override.get() or _chosen


def set_display_unit(unit: Unit) -> None:
    global _chosen
    _chosen = unit


@contextmanager
def unconverted() -> Iterator[None]:
    """Leaves the text that is drawn meanwhile as it is: the rulebook's, or what a player types."""
    token = _override.set(Unit.INCHES)
    try:
        yield
    finally:
        _override.reset(token)


def length_number(inches: float, digits: int = 3) -> str:
    """A length in the display unit, with no suffix and no trailing zeros."""
    return f"{round(inches * display_unit().per_inch, digits) + 0.0:.10g}"


def length_text(inches: float, digits: int = 3, *, padded: bool = False) -> str:
    """A length in the display unit, as in "4”" and "10.16 cm". `padded` keeps trailing zeros."""
    unit = display_unit()
    number = f"{inches * unit.per_inch:.{digits}f}" if padded else length_number(inches, digits)
    return number + unit.suffix


def in_display_unit(text: str) -> str:
    """The text with its lengths in the display unit. Quotations and users' text are kept."""
    return _in_centimetres(text) if "”" in text and display_unit() is Unit.CENTIMETRES else text


_NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d{1,9})(?:\.\d+)?"
_QUOTATION_OR_LENGTH = re.compile(
    rf"“[^”]*”|(?<![\w.])(?:({_NUMBER})(–| ?× ?))?({_NUMBER})”", re.ASCII
)


def _in_centimetres(text: str) -> str:
    def convert(found: re.Match[str]) -> str:
        first, separator, last = found.groups()
        if not last or is_user_text(text, *found.span()):
            return found[0]
        start = _centimetres(first) + separator if first else ""
        return start + _centimetres(last) + Unit.CENTIMETRES.suffix

    return _QUOTATION_OR_LENGTH.sub(convert, text)


def _centimetres(written: str) -> str:
    """Converts whole inches exactly, and others to no more digits than they can vouch for."""
    inches, decimals = float(written.replace(",", "")), len(written.partition(".")[2])
    digits = 3 if inches < 0.01 else 1 if decimals in (1, 2) and inches >= 1 else 2
    return f"{round(inches * Unit.CENTIMETRES.per_inch, digits):.10g}"
