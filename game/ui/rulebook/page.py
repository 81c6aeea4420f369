"""The open chapter: how far it is scrolled, what is marked in it, and which link has the focus."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import exp
from typing import NamedTuple

import pygame
from pygame import Rect

from game.model.scenes import Scene
from game.records.rulebook.book import Chapter, Heading, Text
from game.records.rulebook.search import Found
from game.render import strokes, text, theme
from game.render.pictures import clipped
from game.ui.rulebook.illustrations import illustration, painted
from game.ui.rulebook.typesetting import Galley, Plot, Run
from game.ui.sheet import Deed, Sheet, Spot

_GLIDE = 16
"""How fast the page closes on where it is bound, as a rate a second."""
_STILL = 0.12
"""Seconds of rest before a picture is painted, which would make a glide or typing stutter."""
_HEADROOM = 14
_OPEN = "Open in Range & Sight"
_MARK = theme.mix(theme.BACKDROP, theme.GOLD, 0.35)


class Link(NamedTuple):
    label: str
    boxes: list[Rect]
    """One for each line that it is on."""
    deed: Deed


class Bookmark(NamedTuple):
    chapter: Chapter
    share: float
    """How far down the chapter, so that it holds at another size."""


class Page:
    def __init__(
        self, chapter: Chapter, follow: Callable[[str], object], try_out: Callable[[Scene], object]
    ) -> None:
        """Call `place` before all else, and whenever the window may have changed."""
        self.chapter, self._follow, self._try_out = chapter, follow, try_out
        self.focus: Link | None = None
        self.view = Rect()
        """The column, in pixels."""
        self._galley = Galley((), 0, 1)
        self._links: list[Link] = []
        self._pictures: dict[str, pygame.Surface] = {}
        self._shown = self._bound = self._rested = 0.0

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self.chapter, self._bound / self._galley.height)

    @property
    def section(self) -> Heading:
        """The one that is being read."""
        line = self._bound + 3 * _HEADROOM * self._galley.scale
        passed = [each for each in self.chapter.sections if self._galley.tops[each.text] <= line]
        return passed[-1] if passed else self.chapter.title

    @property
    def extent(self) -> tuple[range, int]:
        """The rows of pixels that are in view, and how many there are in all."""
        top = round(self._shown)
        return range(top, top + self.view.height), self._deepest + self.view.height

    @property
    def _deepest(self) -> int:
        """Far enough that the last section, too, can stand at the top."""
        galley, last = self._galley, [self.chapter.title, *self.chapter.sections][-1]
        foot = galley.height + round(30 * galley.scale) - self.view.height
        return max(foot, galley.tops[last.text] - round(_HEADROOM * galley.scale), 0)

    def place(self, view: Rect, scale: float) -> None:
        self.view = view
        if (view.width, scale) != (self._galley.width, self._galley.scale):
            bookmark = self.bookmark
            self._pictures.clear()
            self._set(scale)
            self.restore(bookmark)

    def restore(self, bookmark: Bookmark) -> None:
        self._turn_to(bookmark.chapter)
        self.scroll_to(bookmark.share * self._galley.height)
        self.settle()

    def show(self, chapter: Chapter, text: Text) -> None:
        """Brings a text to the top: at a glide, unless it is in another chapter."""
        turned = self._turn_to(chapter)
        top = self._galley.tops[text] - _HEADROOM * self._galley.scale
        self.scroll_to(0 if text is chapter.title.text else top)
        if turned:
            self.settle()

    def reveal(self, found: Found) -> None:
        """Shows a match under its heading, if the two fit in the view together."""
        chapter, heading = found.place
        turned = self._turn_to(chapter)
        self.show(chapter, heading.text)
        below = self._galley.tops[found.text] - self._bound
        if below > self.view.height * 0.7:
            self.scroll_by(below - self.view.height * 0.4)
        if turned:
            self.settle()

    def scroll_to(self, pixels: float) -> None:
        self._bound, self._rested = min(max(pixels, 0), self._deepest), 0.0
        if self.focus and not self._in_view(self.focus):
            self.focus = None

    def scroll_by(self, pixels: float) -> None:
        self.scroll_to(self._bound + pixels)

    def settle(self) -> None:
        self._shown = self._bound

    def update(self, seconds: float) -> None:
        self._shown += (self._bound - self._shown) * (1 - exp(-_GLIDE * seconds))
        if abs(self._bound - self._shown) < 0.5:
            self.settle()
            self._rested += seconds
        if self._rested >= _STILL:
            self._paint_the_nearest()

    def move_focus(self, step: int) -> None:
        """To the next link or the one before. With none in focus, it starts from the view."""
        links = self._links[::step]
        if self.focus:
            ahead = links[links.index(self.focus) + 1 :]
        else:
            edge = self._bound + self.view.height * (step < 0)
            ahead = [each for each in links if (each.boxes[0].centery - edge) * step > 0]
        self.focus = focus = next(iter(ahead + links), None)
        if focus and not self._in_view(focus):
            self.scroll_to(focus.boxes[0].top - self.view.height / 2)

    def draw(
        self, sheet: Sheet, marks: Mapping[Text, Sequence[Found]], current: Found | None
    ) -> None:
        offset = self.view.x, self.view.y - round(self._shown)
        window = self.view.inflate(sheet.px(16), 0)
        seen = window.move(-offset[0], -offset[1])
        with clipped(sheet.surface, window):
            for box, colour, radius in self._galley.plates:
                if box.colliderect(seen) and radius:
                    strokes.panel(sheet.surface, box.move(offset), colour, radius=radius)
                elif box.colliderect(seen):
                    sheet.surface.fill(colour, box.move(offset).clip(window))
            for plot in self._galley.plots:
                if plot.box.colliderect(seen):
                    self._draw_plot(sheet, plot._replace(box=plot.box.move(offset)))
            for run in self._galley.runs:
                if run.box.bottom > seen.top and run.box.top < seen.bottom:
                    found = marks.get(run.text, ()) if run.text else ()
                    _draw_run(sheet, run._replace(box=run.box.move(offset)), found, current)
            for link in self._links:
                boxes = [box.move(offset) for box in link.boxes if box.colliderect(seen)]
                _draw_link(sheet, link._replace(boxes=boxes), link is self.focus)

    def _paint_the_nearest(self) -> None:
        """One picture a frame, of those in view or soon to be."""
        middle = self._bound + self.view.height / 2
        wanted = (each for each in self._galley.plots if each.name not in self._pictures)
        plot = min(wanted, key=lambda each: abs(each.box.centery - middle), default=None)
        if plot and abs(plot.box.centery - middle) < 2 * self.view.height:
            self._pictures[plot.name] = painted(plot.name, plot.box.size, self._galley.scale)

    def _draw_plot(self, sheet: Sheet, plot: Plot) -> None:
        if picture := self._pictures.get(plot.name):
            sheet.surface.blit(picture, plot.box)
        else:
            sheet.surface.fill(theme.PANEL, plot.box.clip(sheet.surface.get_clip()))
        if illustration(plot.name).scene:
            box = self._button_on(plot)
            strokes.panel(sheet.surface, box, theme.PLATE, radius=sheet.px(6))
            text.write(sheet.surface, _OPEN, box.center, sheet.px(13), theme.INK, anchor="center")

    def _button_on(self, plot: Plot) -> Rect:
        scale = self._galley.scale
        corner = plot.box.right - 8 * scale, plot.box.top + 32 * scale
        return Rect(0, 0, 156 * scale, 26 * scale).move_to(topright=corner)

    def _in_view(self, link: Link) -> bool:
        top, bottom = link.boxes[0].top, link.boxes[-1].bottom
        return self._bound <= top and bottom <= self._bound + self.view.height

    def _turn_to(self, chapter: Chapter) -> bool:
        self.focus = None
        if chapter is self.chapter:
            return False
        self.chapter = chapter
        self._set(self._galley.scale)
        return True

    def _set(self, scale: float) -> None:
        self._galley = galley = Galley(self.chapter.blocks, self.view.width, scale)
        links: list[Link] = []
        for before, run in zip([None, *galley.runs], galley.runs, strict=False):
            if run.link and before and (before.link, before.text) == (run.link, run.text):
                label, boxes, deed = links.pop()
                links.append(Link(f"{label} {run.words}", [*boxes, run.box], deed))
            elif run.link:
                links.append(Link(run.words, [run.box], partial(self._follow, run.link)))
        for plot in galley.plots:
            if scene := illustration(plot.name).scene:
                links.append(Link(_OPEN, [self._button_on(plot)], partial(self._try_out, scene)))
        self._links = sorted(links, key=lambda link: link.boxes[0].top)


def _draw_run(sheet: Sheet, run: Run, marks: Sequence[Found], current: Found | None) -> None:
    box, face, surface = run.box, run.face, sheet.surface
    for mark in marks:
        start, end = max(mark.start - run.start, 0), min(mark.end - run.start, len(run.words))
        if start < end:
            left, right = (box.x + face.width_of(run.words[:edge]) for edge in (start, end))
            patch = Rect(left - 1, box.y + 1, right - left + 2, box.height - 2)
            surface.fill(_MARK, patch.clip(surface.get_clip()))
            if mark is current:
                _ring(sheet, patch, theme.GOLD)
    text.write(
        surface,
        run.words,
        box.midleft,
        face.size,
        face.ink,
        bold=face.bold,
        title=face.title,
        anchor="midleft",
    )
    sheet.words.append(run.words)
    if run.link:
        line = Rect(box.x, box.centery + face.size * 0.52, box.width, max(sheet.px(1), 1))
        surface.fill(theme.mix(theme.BACKDROP, face.ink, 0.5), line.clip(surface.get_clip()))


def _draw_link(sheet: Sheet, link: Link, focused: bool) -> None:
    shown = [box.clip(sheet.surface.get_clip()) for box in link.boxes]
    sheet.spots += (Spot(box, link.label, link.deed) for box in shown)
    if focused or any(box.collidepoint(sheet.pointer) for box in shown):
        for box in link.boxes:
            _ring(sheet, box.inflate(sheet.px(4), 0), theme.ARCANE if focused else theme.INK_DIM)


def _ring(sheet: Sheet, box: Rect, colour: theme.Colour) -> None:
    edge = sheet.px(1.6)
    strokes.frame(sheet.surface, box.inflate(2 * edge, 2), colour, edge, sheet.px(5))
