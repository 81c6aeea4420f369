"""Lays a chapter out in a column. Works in pixels, so that text is sharp at any scale."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, assert_never

from pygame import Rect

from game.records.rulebook import document
from game.records.rulebook.document import Block, RichText, TextSpan
from game.records.units import unconverted
from game.render import theme
from game.render.text import measure
from game.render.theme import Colour
from game.ui.rulebook.illustrations import illustration

_LINE_HEIGHT, _LETTER_WIDTH = 1.45, 0.46
"""The pitch of lines and the usual width of a letter, in ems."""
_GAP, _INDENT, _PAD, _CELL = 11, 24, 14, 9
_RULING, _EXAMPLE = theme.DREAD, theme.GOOD


class RulebookTextStyle(NamedTuple):
    """A font size, colour and weight."""

    size: int
    ink: Colour = theme.INK
    bold: bool = False
    title: bool = False

    def width_of(self, words: str) -> int:
        with unconverted():
            return measure(words, self.size, bold=self.bold, title=self.title)[0]


class TextRun(NamedTuple):
    """Words on one line, in one style."""

    box: Rect
    words: str
    style: RulebookTextStyle
    text: RichText | None = None
    start: int = 0
    """Where the words begin in their text."""
    link: str = ""


class BackgroundBox(NamedTuple):
    """A filled rectangle behind the text."""

    box: Rect
    colour: Colour
    radius: int = 0


class PictureSlot(NamedTuple):
    """The space reserved for a picture."""

    box: Rect
    name: str


class ChapterLayout:
    """A laid-out chapter. Its boxes are measured from the column's top left corner."""

    def __init__(self, blocks: Iterable[Block], width: int, scale: float) -> None:
        self.width, self.scale = width, scale
        self.runs: list[TextRun] = []
        self.backgrounds: list[BackgroundBox] = []
        self.picture_slots: list[PictureSlot] = []
        self.tops: dict[RichText, int] = {}
        self.height = self._px(8)
        self._lay_out(blocks, 0, width, RulebookTextStyle(self._px(17)), theme.INK)

    def _px(self, points: float) -> int:
        return round(points * self.scale)

    def _lay_out(
        self,
        blocks: Iterable[Block],
        left: int,
        right: int,
        style: RulebookTextStyle,
        strong: Colour,
    ) -> None:
        for block in blocks:
            match block:
                case document.BookHeading():
                    self._heading(block)
                case document.Paragraph(text, bullet):
                    self._paragraph(text, bullet, left, right, style, strong)
                case document.Callout():
                    self._callout(block)
                case document.BookTable(rows):
                    self._table(rows)
                case document.BookPicture():
                    self._picture(block)
                case unknown:
                    assert_never(unknown)
            self.height += self._px(_GAP)

    def _heading(self, heading: document.BookHeading) -> None:
        size, above = {1: (36, 10), 2: (24, 24), 3: (19, 14)}[heading.level]
        ink = theme.GOLD if heading.level < 3 else theme.mix(theme.INK, theme.GOLD, 0.45)
        top, right = self.height + self._px(above), self.width - self._px(56)
        style = RulebookTextStyle(self._px(size), ink, title=True)
        self.height = self._wrap(heading.text, 0, right, top, style)
        if heading.rule:
            badge = Rect(0, 0, self._px(48), self._px(24))
            badge.midright = self.width, (top + self.height) // 2 - self._px(1)
            style = RulebookTextStyle(self._px(14), theme.INK_DIM, bold=True)
            box = badge.move_to(width=style.width_of(heading.rule), centerx=badge.centerx)
            self.backgrounds.append(BackgroundBox(badge, theme.PANEL, self._px(12)))
            self.runs.append(TextRun(box, heading.rule, style))
        if heading.level < 3:
            line = Rect(0, self.height, self.width, max(self._px(1), 1))
            self.backgrounds.append(BackgroundBox(line, theme.mix(theme.BACKDROP, theme.GOLD, 0.3)))
        else:
            self.height -= self._px(6)

    def _paragraph(
        self,
        text: RichText,
        bullet: str,
        left: int,
        right: int,
        style: RulebookTextStyle,
        strong: Colour,
    ) -> None:
        if bullet:
            self.height -= self._px(5)
            box = Rect(left + self._px(4), self.height, 0, round(style.size * _LINE_HEIGHT))
            self.runs.append(TextRun(box, bullet, style._replace(ink=theme.INK_DIM)))
            left += self._px(_INDENT + 8 * (len(bullet) > 1))
        self.height = self._wrap(text, left, right, self.height, style, strong)

    def _callout(self, callout: document.Callout) -> None:
        top, pad, colour = self.height, self._px(_PAD), _RULING if callout.is_ruling else _EXAMPLE
        self.height += self._px(_GAP - 1)
        style = RulebookTextStyle(self._px(15))
        self._lay_out(callout.blocks, pad + self._px(4), self.width - pad, style, colour)
        box = Rect(0, top, self.width, self.height - top)
        self.backgrounds.append(BackgroundBox(box, theme.mix(theme.BACKDROP, colour, 0.07)))
        self.backgrounds.append(BackgroundBox(box.move_to(width=self._px(3)), colour))
        self.height += self._px(2)

    def _table(self, rows: Sequence[Sequence[RichText]]) -> None:
        pad, body = self._px(_CELL), RulebookTextStyle(self._px(15))
        head = RulebookTextStyle(self._px(13), theme.GOLD, bold=True)
        styles = [head, *[body] * (len(rows) - 1)]
        wanted = [
            max(_width(cell, 0, len(cell.plain), f) for cell, f in zip(column, styles, strict=True))
            + 2 * pad
            + self._px(4)
            for column in zip(*rows, strict=True)
        ]
        widths = _column_widths(wanted, self.width)
        for number, (row, style) in enumerate(zip(rows, styles, strict=True)):
            top, left = self.height, 0
            for cell, width in zip(row, widths, strict=True):
                bottom = self._wrap(cell, left + pad, left + width - pad, top + pad // 2, style)
                self.height, left = max(self.height, bottom + pad // 2), left + width
            shade = 1.3 if number == 0 else 0.3 if number % 2 else 0.75
            box = Rect(0, top, self.width, self.height - top)
            colour = theme.mix(theme.BACKDROP, theme.PANEL, shade)
            self.backgrounds.append(BackgroundBox(box, colour))
        self.height += self._px(4)

    def _picture(self, picture: document.BookPicture) -> None:
        height = self._px(illustration(picture.name).height)
        box = Rect(0, self.height + self._px(4), self.width, height)
        self.picture_slots.append(PictureSlot(box, picture.name))
        style = RulebookTextStyle(self._px(14), theme.INK_DIM)
        self.height = self._wrap(picture.caption, 0, self.width, box.bottom + self._px(6), style)
        self.height += self._px(4)

    def _wrap(
        self,
        text: RichText,
        left: int,
        right: int,
        top: int,
        style: RulebookTextStyle,
        strong: Colour | None = None,
    ) -> int:
        """Wraps a text, and returns how far down it reaches."""
        self.tops[text], pitch = top, round(style.size * _LINE_HEIGHT)
        for start, end in _line_breaks(text, right - left, style):
            x = left
            for at, span in _spans_between(text, start, end):
                ink = theme.ARCANE if span.link else strong if span.bold and strong else style.ink
                own = style._replace(ink=ink, bold=style.bold or span.bold)
                box = Rect(x, top, own.width_of(span.words), pitch)
                self.runs.append(TextRun(box, span.words, own, text, at, span.link))
                x = box.right
            top += pitch
        return top


def _spans_between(text: RichText, start: int, end: int) -> Iterator[tuple[int, TextSpan]]:
    """Yields the spans cut to a range of the text, each with its offset."""
    at = 0
    for span in text.spans:
        if words := span.words[max(start - at, 0) : max(end - at, 0)]:
            yield max(start, at), span._replace(words=words)
        at += len(span.words)


def _width(text: RichText, start: int, end: int, style: RulebookTextStyle) -> int:
    spans = (span for _, span in _spans_between(text, start, end))
    return sum(style._replace(bold=style.bold or span.bold).width_of(span.words) for span in spans)


def _line_breaks(text: RichText, width: int, style: RulebookTextStyle) -> Iterator[tuple[int, int]]:
    """Yields the start and end of each wrapped line."""
    words = [word.span() for word in re.finditer(r"\S+", text.plain)] or [(0, 0)]
    while words:
        start = words[0][0]
        # Measuring is slow, so it starts from a guess at how many letters fit.
        guess = start + width / (style.size * _LETTER_WIDTH)
        taken = max(sum(end <= guess for _, end in words), 1)
        while taken < len(words) and _width(text, start, words[taken][1], style) <= width:
            taken += 1
        while taken > 1 and _width(text, start, words[taken - 1][1], style) > width:
            taken -= 1
        yield start, words[taken - 1][1]
        del words[:taken]


def _column_widths(wanted: Sequence[int], room: int) -> list[int]:
    """Gives narrow columns the width that they want, and shares the rest among the wide ones."""
    if sum(wanted) <= room:
        return [each + (room - sum(wanted)) // len(wanted) for each in wanted]
    widths = list(wanted)
    for served, column in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        widths[column] = min(wanted[column], room // (len(wanted) - served))
        room -= widths[column]
    return widths
