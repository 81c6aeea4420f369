"""Finds text that is cut short, clipped or overlapping, by spying on each line of a frame."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import combinations
from typing import Any, NamedTuple
from unittest.mock import patch

import pygame
from pygame import Rect

from game.render import text
from game.render.display_list import DisplayList, DrawCache, DrawTarget
from game.render.theme import Colour, Pixel
from game.ui.widgets.context import UiContext

_SOLID = 200
"""The least alpha of a pixel that is taken to be ink."""
_COLOUR_TOLERANCE = 70, 70, 70, 255


class DrawnLine(NamedTuple):
    """A line of text as it was drawn."""

    words: str
    colour: Colour
    box: Rect
    clip: Rect
    ink: pygame.Mask
    on: DrawTarget

    @property
    def inked(self) -> Rect:
        first, *rest = self.ink.get_bounding_rects() or [Rect()]
        return first.unionall(rest).move(self.box.topleft)

    def shows(self, window: pygame.Surface, within: Rect) -> bool:
        """Whether most of the line's pixels in that part of the window are still visible."""
        part = within.clip(self.clip).clip(window.get_rect())
        if not part:
            return False
        offset = self.box.x - part.x, self.box.y - part.y
        laid = pygame.Mask(part.size, fill=True).overlap_area(self.ink, offset)
        coloured = pygame.mask.from_threshold(
            window.subsurface(part), self.colour, _COLOUR_TOLERANCE
        )
        return coloured.overlap_area(self.ink, offset) > laid / 2


class TextChecker:
    """Checks one frame's text. `names` are the player's, and may be cut short at a line's end."""

    def __init__(self, window: pygame.Surface, names: Sequence[str] = ()) -> None:
        self._window, self._names = window, names
        self._lines: list[DrawnLine] = []
        self._cut: list[str] = []
        self._write, self._paragraph = text.write, text.paragraph

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Records the text of the one frame that is drawn inside the block."""
        modules = [each for name, each in sys.modules.items() if name.startswith("game.")]
        spies: dict[str, Callable[..., Rect]] = {
            "write": self._spy_on_write,
            "paragraph": self._spy_on_paragraph,
        }
        with ExitStack() as stack:
            stack.enter_context(patch.object(DrawCache, "draw", lambda *given: given[-1]()))
            for name, spy in spies.items():
                real = getattr(text, name)
                for module in modules:
                    if vars(module).get(name) is real:
                        stack.enter_context(patch.object(module, name, spy))
            yield

    def faults(self, ui: UiContext) -> list[str]:
        self._lines = [line for line in self._lines if line.on is ui.surface]  # Not off screen.
        found = [f"cut short: {words!r}" for words in self._cut if not self._is_a_name(words)]
        found += self._overflows()
        found += self._overlaps()
        found += (
            f"disabled with no reason: {region.label!r}"
            for region in ui.regions
            if region.disabled
            and not (region.tip and region.tip.text)
            and ui.region_at(region.rect.center) is region
        )
        return list(dict.fromkeys(found))

    def _is_a_name(self, words: str) -> bool:
        return any(name.endswith(words.rstrip(".”")[-12:]) for name in self._names)

    def _overflows(self) -> Iterator[str]:
        """Yields text out of bounds. A scrolling list may clip only above or below."""
        window = self._window.get_rect()
        for line in self._lines:
            inked = line.inked
            if line.clip == window and not window.contains(inked):
                yield f"runs off the window: {line.words!r}"
            elif inked.colliderect(line.clip) and inked.clip(line.clip).width < inked.width:
                yield f"runs out of its room: {line.words!r}"

    def _overlaps(self) -> Iterator[str]:
        """Yields overlapping text. The same words twice are a shadow, and are allowed."""
        inked = [(line, line.inked.clip(line.clip)) for line in self._lines]
        for (under, one), (over, other) in combinations(inked, 2):
            if under.words != over.words and one.colliderect(other):
                shared = one.clip(other)
                if under.shows(self._window, shared) and over.shows(self._window, other):
                    yield f"overlaps: {under.words!r} and {over.words!r}"

    def _spy_on_write(
        self,
        surface: DrawTarget,
        words: str,
        at: Pixel,
        size: int,
        colour: Colour,
        **style: Any,  # noqa: ANN401
    ) -> Rect:
        box = self._write(surface, words, at, size, colour, **style)
        face = {name: style.get(name, False) for name in ("bold", "title")}
        width = style.get("width")
        if words.strip() and width is not None and text.measure(words, size, **face)[0] > width:
            self._cut.append(words)
        if surface is self._window or isinstance(surface, DisplayList):
            alone = pygame.Surface(box.size, pygame.SRCALPHA)
            style["anchor"] = "topleft"
            self._write(alone, words, (0, 0), size, colour, **style)
            if (ink := pygame.mask.from_surface(alone, _SOLID)).count():
                self._lines.append(DrawnLine(words, colour, box, surface.get_clip(), ink, surface))
        return box

    def _spy_on_paragraph(
        self,
        surface: DrawTarget,
        words: str,
        box: Rect,
        size: int,
        colour: Colour,
        **style: bool,
    ) -> Rect:
        before = len(self._cut)
        used = self._paragraph(surface, words, box, size, colour, **style)
        lines = text.wrap(words, size, box.width, bold=style.get("bold", False))
        if used.height < len(lines) * text.line_height(size):
            self._cut[before:] = [words]
        return used
