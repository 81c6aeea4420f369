"""The scrolling view of one rulebook chapter, with its links and search highlights."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import exp
from typing import NamedTuple

import pygame
from pygame import Rect

from game.model.scene_questions import Scene
from game.records.rulebook.document import BookHeading, Chapter, RichText
from game.records.rulebook.search import SearchHit
from game.records.units import unconverted
from game.render import strokes, text, theme
from game.render.surface_cache import clipped
from game.ui.rulebook.illustrations import illustration, render_illustration
from game.ui.rulebook.text_layout import ChapterLayout, PictureSlot, TextRun
from game.ui.widgets.context import Callback, HitRegion, UiContext

_SCROLL_RATE = 16
"""The rate per second at which smooth scrolling closes on its target."""
_RENDER_DELAY = 0.12
"""Idle seconds before a picture is rendered, which would make scrolling or typing stutter."""
_TOP_MARGIN = 14
_OPEN = "Open in Range & Sight"
_HIGHLIGHT = theme.mix(theme.BACKDROP, theme.GOLD, 0.35)


class ChapterLink(NamedTuple):
    """A clickable link in a chapter."""

    label: str
    boxes: list[Rect]
    """One box for each line that the link is on."""
    callback: Callback


class ScrollPosition(NamedTuple):
    """A chapter, and how far down it the view is."""

    chapter: Chapter
    fraction: float
    """How far down the chapter, so that it holds at another size."""


class ChapterView:
    """The open chapter: its scroll position, pictures and focused link."""

    def __init__(
        self,
        chapter: Chapter,
        follow: Callable[[str], object],
        open_scene: Callable[[Scene], object],
    ) -> None:
        """Creates the view. Call `set_viewport` first, and whenever the window may have changed."""
        self.chapter, self._follow, self._open_scene = chapter, follow, open_scene
        self.focus: ChapterLink | None = None
        self.viewport = Rect()
        """The column, in pixels."""
        self._layout = ChapterLayout((), 0, 1)
        self._links: list[ChapterLink] = []
        self._pictures: dict[str, pygame.Surface] = {}
        self._scroll = self._scroll_target = self._idle_seconds = 0.0

    @property
    def position(self) -> ScrollPosition:
        return ScrollPosition(self.chapter, self._scroll_target / self._layout.height)

    @property
    def section(self) -> BookHeading:
        """The section that is being read."""
        line = self._scroll_target + 3 * _TOP_MARGIN * self._layout.scale
        passed = [each for each in self.chapter.sections if self._layout.tops[each.text] <= line]
        return passed[-1] if passed else self.chapter.title

    @property
    def extent(self) -> tuple[range, int]:
        """The rows of pixels that are in view, and how many there are in all."""
        top = round(self._scroll)
        return range(top, top + self.viewport.height), self._max_scroll + self.viewport.height

    @property
    def _max_scroll(self) -> int:
        """The greatest scroll offset, at which the last section can reach the top."""
        layout, last = self._layout, [self.chapter.title, *self.chapter.sections][-1]
        foot = layout.height + round(30 * layout.scale) - self.viewport.height
        return max(foot, layout.tops[last.text] - round(_TOP_MARGIN * layout.scale), 0)

    def set_viewport(self, view: Rect, scale: float) -> None:
        self.viewport = view
        if (view.width, scale) != (self._layout.width, self._layout.scale):
            position = self.position
            self._pictures.clear()
            self._lay_out(scale)
            self.restore(position)

    def restore(self, position: ScrollPosition) -> None:
        self._open_chapter(position.chapter)
        self.scroll_to(position.fraction * self._layout.height)
        self.finish_scrolling()

    def show(self, chapter: Chapter, text: RichText) -> None:
        """Scrolls a text to the top: smoothly, unless it is in another chapter."""
        turned = self._open_chapter(chapter)
        top = self._layout.tops[text] - _TOP_MARGIN * self._layout.scale
        self.scroll_to(0 if text is chapter.title.text else top)
        if turned:
            self.finish_scrolling()

    def reveal(self, found: SearchHit) -> None:
        """Shows a match under its heading, if the two fit in the view together."""
        chapter, heading = found.place
        turned = self._open_chapter(chapter)
        self.show(chapter, heading.text)
        below = self._layout.tops[found.text] - self._scroll_target
        if below > self.viewport.height * 0.7:
            self.scroll_by(below - self.viewport.height * 0.4)
        if turned:
            self.finish_scrolling()

    def scroll_to(self, pixels: float) -> None:
        self._scroll_target, self._idle_seconds = min(max(pixels, 0), self._max_scroll), 0.0
        if self.focus and not self._in_view(self.focus):
            self.focus = None

    def scroll_by(self, pixels: float) -> None:
        self.scroll_to(self._scroll_target + pixels)

    def finish_scrolling(self) -> None:
        self._scroll = self._scroll_target

    def update(self, seconds: float) -> None:
        self._scroll += (self._scroll_target - self._scroll) * (1 - exp(-_SCROLL_RATE * seconds))
        if abs(self._scroll_target - self._scroll) < 0.5:
            self.finish_scrolling()
            self._idle_seconds += seconds
        if self._idle_seconds >= _RENDER_DELAY:
            self._render_nearest_picture()

    def move_focus(self, step: int) -> None:
        """Focuses the next or previous link, starting from the viewport if none has focus."""
        links = self._links[::step]
        if self.focus:
            ahead = links[links.index(self.focus) + 1 :]
        else:
            edge = self._scroll_target + self.viewport.height * (step < 0)
            ahead = [each for each in links if (each.boxes[0].centery - edge) * step > 0]
        self.focus = focus = next(iter(ahead + links), None)
        if focus and not self._in_view(focus):
            self.scroll_to(focus.boxes[0].top - self.viewport.height / 2)

    def draw(
        self,
        ui: UiContext,
        highlights: Mapping[RichText, Sequence[SearchHit]],
        current: SearchHit | None,
    ) -> None:
        offset = self.viewport.x, self.viewport.y - round(self._scroll)
        window = self.viewport.inflate(ui.px(16), 0)
        seen = window.move(-offset[0], -offset[1])
        with clipped(ui.surface, window):
            for box, colour, radius in self._layout.backgrounds:
                if box.colliderect(seen) and radius:
                    strokes.panel(ui.surface, box.move(offset), colour, radius=radius)
                elif box.colliderect(seen):
                    ui.surface.fill(colour, box.move(offset).clip(window))
            for slot in self._layout.picture_slots:
                if slot.box.colliderect(seen):
                    self._draw_picture(ui, slot._replace(box=slot.box.move(offset)))
            for run in self._layout.runs:
                if run.box.bottom > seen.top and run.box.top < seen.bottom:
                    found = highlights.get(run.text, ()) if run.text else ()
                    _draw_run(ui, run._replace(box=run.box.move(offset)), found, current)
            for link in self._links:
                boxes = [box.move(offset) for box in link.boxes if box.colliderect(seen)]
                _draw_link(ui, link._replace(boxes=boxes), link is self.focus)

    def _render_nearest_picture(self) -> None:
        """Renders one picture a frame, of those in view or near it."""
        middle = self._scroll_target + self.viewport.height / 2
        wanted = (each for each in self._layout.picture_slots if each.name not in self._pictures)
        slot = min(wanted, key=lambda each: abs(each.box.centery - middle), default=None)
        if slot and abs(slot.box.centery - middle) < 2 * self.viewport.height:
            picture = render_illustration(slot.name, slot.box.size, self._layout.scale)
            self._pictures[slot.name] = picture

    def _draw_picture(self, ui: UiContext, slot: PictureSlot) -> None:
        if picture := self._pictures.get(slot.name):
            ui.surface.blit(picture, slot.box)
        else:
            ui.surface.fill(theme.PANEL, slot.box.clip(ui.surface.get_clip()))
        if illustration(slot.name).scene:
            box = self._button_on(slot)
            strokes.panel(ui.surface, box, theme.PLATE, radius=ui.px(6))
            text.write(ui.surface, _OPEN, box.center, ui.px(13), theme.INK, anchor="center")

    def _button_on(self, slot: PictureSlot) -> Rect:
        scale = self._layout.scale
        corner = slot.box.right - 8 * scale, slot.box.top + 32 * scale
        return Rect(0, 0, 156 * scale, 26 * scale).move_to(topright=corner)

    def _in_view(self, link: ChapterLink) -> bool:
        top, bottom = link.boxes[0].top, link.boxes[-1].bottom
        return self._scroll_target <= top and bottom <= self._scroll_target + self.viewport.height

    def _open_chapter(self, chapter: Chapter) -> bool:
        self.focus = None
        if chapter is self.chapter:
            return False
        self.chapter = chapter
        self._lay_out(self._layout.scale)
        return True

    def _lay_out(self, scale: float) -> None:
        self._layout = layout = ChapterLayout(self.chapter.blocks, self.viewport.width, scale)
        links: list[ChapterLink] = []
        for before, run in zip([None, *layout.runs], layout.runs, strict=False):
            if run.link and before and (before.link, before.text) == (run.link, run.text):
                label, boxes, callback = links.pop()
                links.append(ChapterLink(f"{label} {run.words}", [*boxes, run.box], callback))
            elif run.link:
                links.append(ChapterLink(run.words, [run.box], partial(self._follow, run.link)))
        for slot in layout.picture_slots:
            if scene := illustration(slot.name).scene:
                links.append(
                    ChapterLink(_OPEN, [self._button_on(slot)], partial(self._open_scene, scene))
                )
        self._links = sorted(links, key=lambda link: link.boxes[0].top)


def _draw_run(
    ui: UiContext, run: TextRun, highlights: Sequence[SearchHit], current: SearchHit | None
) -> None:
    box, style, surface = run.box, run.style, ui.surface
    for highlight in highlights:
        start = max(highlight.start - run.start, 0)
        end = min(highlight.end - run.start, len(run.words))
        if start < end:
            left, right = (box.x + style.width_of(run.words[:edge]) for edge in (start, end))
            patch = Rect(left - 1, box.y + 1, right - left + 2, box.height - 2)
            surface.fill(_HIGHLIGHT, patch.clip(surface.get_clip()))
            if highlight is current:
                _ring(ui, patch, theme.GOLD)
    size, ink, bold, title = style
    with unconverted():
        text.write(
            surface, run.words, box.midleft, size, ink, bold=bold, title=title, anchor="midleft"
        )
    ui.words.append(run.words)
    if run.link:
        line = Rect(box.x, box.centery + style.size * 0.52, box.width, max(ui.px(1), 1))
        surface.fill(theme.mix(theme.BACKDROP, style.ink, 0.5), line.clip(surface.get_clip()))


def _draw_link(ui: UiContext, link: ChapterLink, focused: bool) -> None:
    shown = [box.clip(ui.surface.get_clip()) for box in link.boxes]
    ui.regions += (HitRegion(box, link.label, link.callback) for box in shown)
    if focused or any(box.collidepoint(ui.pointer) for box in shown):
        for box in link.boxes:
            _ring(ui, box.inflate(ui.px(4), 0), theme.ARCANE if focused else theme.INK_DIM)


def _ring(ui: UiContext, box: Rect, colour: theme.Colour) -> None:
    edge = ui.px(1.6)
    strokes.rect_outline(ui.surface, box.inflate(2 * edge, 2), colour, edge, ui.px(5))
