"""Lays a chapter out in a column. It works in pixels, so that lettering is sharp at any scale."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, assert_never

from pygame import Rect

from game.records.rulebook import book
from game.records.rulebook.book import Block, Span, Text
from game.render import theme
from game.render.text import measure
from game.render.theme import Colour
from game.ui.rulebook.illustrations import illustration

_LEADING, _LETTER = 1.45, 0.46
"""The pitch of lines and the usual width of a letter, in ems."""
_GAP, _INDENT, _PAD, _CELL = 11, 24, 14, 9
_RULING, _EXAMPLE = theme.DREAD, theme.GOOD


class Face(NamedTuple):
    size: int
    ink: Colour = theme.INK
    bold: bool = False
    title: bool = False

    def width_of(self, words: str) -> int:
        return measure(words, self.size, bold=self.bold, title=self.title)[0]


class Run(NamedTuple):
    """Words on one line, in one face."""

    box: Rect
    words: str
    face: Face
    text: Text | None = None
    start: int = 0
    """Where the words begin in their text."""
    link: str = ""


class Plate(NamedTuple):
    box: Rect
    colour: Colour
    radius: int = 0


class Plot(NamedTuple):
    """The room kept for a picture."""

    box: Rect
    name: str


class Galley:
    """A chapter, set. Its boxes are measured from the column's top left corner."""

    def __init__(self, blocks: Iterable[Block], width: int, scale: float) -> None:
        self.width, self.scale = width, scale
        self.runs: list[Run] = []
        self.plates: list[Plate] = []
        self.plots: list[Plot] = []
        self.tops: dict[Text, int] = {}
        self.height = self._px(8)
        self._set(blocks, 0, width, Face(self._px(17)), theme.INK)

    def _px(self, points: float) -> int:
        return round(points * self.scale)

    def _set(
        self, blocks: Iterable[Block], left: int, right: int, face: Face, strong: Colour
    ) -> None:
        for block in blocks:
            match block:
                case book.Heading():
                    self._heading(block)
                case book.Paragraph(text, bullet):
                    self._paragraph(text, bullet, left, right, face, strong)
                case book.Aside():
                    self._aside(block)
                case book.Grid(rows):
                    self._grid(rows)
                case book.Picture():
                    self._picture(block)
                case unknown:
                    assert_never(unknown)
            self.height += self._px(_GAP)

    def _heading(self, heading: book.Heading) -> None:
        size, above = {1: (36, 10), 2: (24, 24), 3: (19, 14)}[heading.level]
        ink = theme.GOLD if heading.level < 3 else theme.mix(theme.INK, theme.GOLD, 0.45)
        top, right = self.height + self._px(above), self.width - self._px(56)
        face = Face(self._px(size), ink, title=True)
        self.height = self._flow(heading.text, 0, right, top, face)
        if heading.rule:
            badge = Rect(0, 0, self._px(48), self._px(24))
            badge.midright = self.width, (top + self.height) // 2 - self._px(1)
            face = Face(self._px(14), theme.INK_DIM, bold=True)
            box = badge.move_to(width=face.width_of(heading.rule), centerx=badge.centerx)
            self.plates.append(Plate(badge, theme.PANEL, self._px(12)))
            self.runs.append(Run(box, heading.rule, face))
        if heading.level < 3:
            line = Rect(0, self.height, self.width, max(self._px(1), 1))
            self.plates.append(Plate(line, theme.mix(theme.BACKDROP, theme.GOLD, 0.3)))
        else:
            self.height -= self._px(6)

    def _paragraph(
        self, text: Text, bullet: str, left: int, right: int, face: Face, strong: Colour
    ) -> None:
        if bullet:
            self.height -= self._px(5)
            box = Rect(left + self._px(4), self.height, 0, round(face.size * _LEADING))
            self.runs.append(Run(box, bullet, face._replace(ink=theme.INK_DIM)))
            left += self._px(_INDENT + 8 * (len(bullet) > 1))
        self.height = self._flow(text, left, right, self.height, face, strong)

    def _aside(self, aside: book.Aside) -> None:
        top, pad, colour = self.height, self._px(_PAD), _RULING if aside.is_ruling else _EXAMPLE
        self.height += self._px(_GAP - 1)
        self._set(aside.blocks, pad + self._px(4), self.width - pad, Face(self._px(15)), colour)
        box = Rect(0, top, self.width, self.height - top)
        self.plates.append(Plate(box, theme.mix(theme.BACKDROP, colour, 0.07)))
        self.plates.append(Plate(box.move_to(width=self._px(3)), colour))
        self.height += self._px(2)

    def _grid(self, rows: Sequence[Sequence[Text]]) -> None:
        pad, body = self._px(_CELL), Face(self._px(15))
        head = Face(self._px(13), theme.GOLD, bold=True)
        faces = [head, *[body] * (len(rows) - 1)]
        wanted = [
            max(_width(cell, 0, len(cell.plain), f) for cell, f in zip(column, faces, strict=True))
            + 2 * pad
            + self._px(4)
            for column in zip(*rows, strict=True)
        ]
        widths = _shared_out(wanted, self.width)
        for number, (row, face) in enumerate(zip(rows, faces, strict=True)):
            top, left = self.height, 0
            for cell, width in zip(row, widths, strict=True):
                bottom = self._flow(cell, left + pad, left + width - pad, top + pad // 2, face)
                self.height, left = max(self.height, bottom + pad // 2), left + width
            shade = 1.3 if number == 0 else 0.3 if number % 2 else 0.75
            box = Rect(0, top, self.width, self.height - top)
            self.plates.append(Plate(box, theme.mix(theme.BACKDROP, theme.PANEL, shade)))
        self.height += self._px(4)

    def _picture(self, picture: book.Picture) -> None:
        height = self._px(illustration(picture.name).height)
        box = Rect(0, self.height + self._px(4), self.width, height)
        self.plots.append(Plot(box, picture.name))
        face = Face(self._px(14), theme.INK_DIM)
        self.height = self._flow(picture.caption, 0, self.width, box.bottom + self._px(6), face)
        self.height += self._px(4)

    def _flow(
        self, text: Text, left: int, right: int, top: int, face: Face, strong: Colour | None = None
    ) -> int:
        """Wraps a text, and returns how far down it reaches."""
        self.tops[text], pitch = top, round(face.size * _LEADING)
        for start, end in _lines(text, right - left, face):
            x = left
            for at, span in _within(text, start, end):
                ink = theme.ARCANE if span.link else strong if span.bold and strong else face.ink
                own = face._replace(ink=ink, bold=face.bold or span.bold)
                box = Rect(x, top, own.width_of(span.words), pitch)
                self.runs.append(Run(box, span.words, own, text, at, span.link))
                x = box.right
            top += pitch
        return top


def _within(text: Text, start: int, end: int) -> Iterator[tuple[int, Span]]:
    """The spans, cut to a stretch of the text, each with where it begins."""
    at = 0
    for span in text.spans:
        if words := span.words[max(start - at, 0) : max(end - at, 0)]:
            yield max(start, at), span._replace(words=words)
        at += len(span.words)


def _width(text: Text, start: int, end: int, face: Face) -> int:
    spans = (span for _, span in _within(text, start, end))
    return sum(face._replace(bold=face.bold or span.bold).width_of(span.words) for span in spans)


def _lines(text: Text, width: int, face: Face) -> Iterator[tuple[int, int]]:
    """Where each line starts and ends."""
    words = [word.span() for word in re.finditer(r"\S+", text.plain)] or [(0, 0)]
    while words:
        start = words[0][0]
        # Measuring is slow, so it starts from a guess at how many letters fit.
        guess = start + width / (face.size * _LETTER)
        taken = max(sum(end <= guess for _, end in words), 1)
        while taken < len(words) and _width(text, start, words[taken][1], face) <= width:
            taken += 1
        while taken > 1 and _width(text, start, words[taken - 1][1], face) > width:
            taken -= 1
        yield start, words[taken - 1][1]
        del words[:taken]


def _shared_out(wanted: Sequence[int], room: int) -> list[int]:
    """Narrow columns get what they want, and the wide ones share the rest."""
    if sum(wanted) <= room:
        return [each + (room - sum(wanted)) // len(wanted) for each in wanted]
    widths = list(wanted)
    for served, column in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        widths[column] = min(wanted[column], room // (len(wanted) - served))
        room -= widths[column]
    return widths
