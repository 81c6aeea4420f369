"""One frame of a screen. Drawing a control on it is all it takes to make the control work.

Places and sizes are in points: pixels at a UI scale of 1. A sheet is never under 1280 by 720.
"""

from collections.abc import Callable
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

import pygame
from pygame import Rect

from game.render import strokes, text, theme
from game.render.display_list import DisplayList, Target
from game.render.theme import Colour, Pixel
from game.ui.keyboard import key_cap

SMALLEST = 1280, 720
NOWHERE = -1, -1

Deed = Callable[[], object]


class Tip(NamedTuple):
    title: str
    text: str
    rule: str = ""


class Spot(NamedTuple):
    """A part of the window that answers the pointer, or a key."""

    rect: Rect
    """In pixels."""
    label: str = ""
    deed: Deed | None = None
    key: int | None = None
    tip: Tip | None = None
    disabled: bool = False
    """It is a control that cannot be used now, and its tip says why."""


class Look(Enum):
    PLAIN = auto()
    PRIMARY = auto()
    CHOSEN = auto()
    QUIET = auto()
    """No ground until the pointer is on it."""


_GROUNDS = {
    Look.PLAIN: theme.PANEL_RAISED,
    Look.PRIMARY: theme.GOLD,
    Look.CHOSEN: theme.mix(theme.PANEL_RAISED, theme.GOLD, 0.2),
    Look.QUIET: theme.BACKDROP,
}


class Sheet:
    def __init__(self, surface: Target, scale: float, pointer: Pixel) -> None:
        self.surface, self.scale, self.pointer = surface, scale, pointer
        self.rect = self.points(surface.get_rect())
        self.spell = object()
        """The same from one frame to the next while the player only moves the pointer."""
        self.spots: list[Spot] = []
        self.words: list[str] = []
        """Each line and paragraph written, in order."""
        self.typing: Callable[[pygame.Event], bool] | None = None
        """A field being typed in sees all input first, and says whether it took it."""
        self.text_input: Rect | None = None
        """The pixels where typed text would go. With none, an input method leaves keys alone."""
        self.open_rule: Callable[[str], object] | None = None
        """Opens the rulebook at a rule's id, for whatever links to one."""

    def unseen(self) -> "Sheet":
        """One like this that will never be shown. What is drawn on it leaves its pictures ready."""
        return Sheet(DisplayList(self.surface.size), self.scale, NOWHERE)

    def px(self, points: float) -> int:
        return round(points * self.scale)

    def pixels(self, rect: Rect) -> Rect:
        (x, y, width, height), scale = rect, self.scale
        left, top = round(x * scale), round(y * scale)
        return Rect(left, top, round((x + width) * scale) - left, round((y + height) * scale) - top)

    def points(self, pixels: Rect) -> Rect:
        return Rect([round(each / self.scale) for each in pixels])

    def hovers(self, rect: Rect) -> bool:
        return self.pixels(rect).clip(self.surface.get_clip()).collidepoint(self.pointer)

    def spot_at(self, pixel: Pixel) -> Spot | None:
        under = Rect(pixel, (1, 1)).collideobjectsall(self.spots, key=attrgetter("rect"))
        return under[-1] if under else None

    def spot(
        self,
        rect: Rect,
        label: str = "",
        deed: Deed | None = None,
        *,
        key: int | None = None,
        tip: Tip | None = None,
        disabled: bool = False,
    ) -> None:
        """Claims a part of the window, over whatever was drawn there before."""
        shown = self.pixels(rect).clip(self.surface.get_clip())
        self.spots.append(Spot(shown, label, deed, key, tip, disabled))

    def hotkey(self, key: int, deed: Deed) -> None:
        self.spot(Rect(), deed=deed, key=key)

    def fill(self, rect: Rect, colour: Colour) -> None:
        self.surface.fill(colour, self.pixels(rect).clip(self.surface.get_clip()))
        self.spot(rect)

    def panel(self, rect: Rect, colour: Colour = theme.PANEL, border: Colour | None = None) -> None:
        box, width = self.pixels(rect), self.px(1)
        strokes.panel(
            self.surface, box, colour, radius=self.px(8), border=border, border_width=width
        )
        self.spot(rect)

    def divider(self, left: int, right: int, y: int, colour: Colour = theme.PANEL_RAISED) -> None:
        line = self.pixels(Rect(left, y, right - left, 0))
        self.surface.fill(colour, line.move_to(height=self.px(1)))

    def picture(self, picture: pygame.Surface, centre: Pixel) -> None:
        """The picture is in pixels already: size it with `px`."""
        at = self.px(centre[0]), self.px(centre[1])
        self.surface.blit(picture, picture.get_rect(center=at))

    def write(
        self,
        words: str,
        at: Pixel,
        size: int = 15,
        colour: Colour = theme.INK,
        *,
        bold: bool = False,
        title: bool = False,
        anchor: str = "topleft",
        width: int | None = None,
    ) -> Rect:
        """One line, cut short with an ellipsis if it is wider than `width`."""
        self.words.append(words)
        box = text.write(
            self.surface,
            words,
            (self.px(at[0]), self.px(at[1])),
            self.px(size),
            colour,
            bold=bold,
            title=title,
            anchor=anchor,
            width=None if width is None else self.px(width),
        )
        return self.points(box)

    def paragraph(
        self,
        words: str,
        box: Rect,
        size: int = 15,
        colour: Colour = theme.INK,
        centred: bool = False,
    ) -> Rect:
        """Wraps to the box, which has no bottom if its height is 0. Returns the part used."""
        self.words.append(words)
        pixels, size = self.pixels(box), self.px(size)
        return self.points(
            text.paragraph(self.surface, words, pixels, size, colour, centred=centred)
        )

    def width_of(self, words: str, size: int = 15, bold: bool = False) -> int:
        return round(text.measure(words, self.px(size), bold=bold)[0] / self.scale) + 1

    def height_of(self, words: str, width: int, size: int = 15) -> int:
        lines = text.wrap(words, self.px(size), self.px(width))
        return round(len(lines) * text.line_height(self.px(size)) / self.scale)

    def button(
        self,
        rect: Rect,
        label: str,
        deed: Deed | None,
        *,
        key: int | None = None,
        note: str = "",
        tip: Tip | None = None,
        look: Look = Look.PLAIN,
        size: int = 15,
        called: str = "",
    ) -> None:
        """With no deed it is disabled. Its hotkey shows at the left, and its note at the right.

        `called` is its spot's label, where its own says too little.
        """
        ground = _GROUNDS[look] if deed else theme.mix(theme.BACKDROP, theme.PANEL, 0.6)
        if deed and self.hovers(rect):
            ground = theme.mix(ground, theme.WHITE, 0.12)
        self.panel(rect, ground, theme.GOLD if look is Look.CHOSEN else None)
        ink = theme.ink_on(ground) if deed else theme.INK_DISABLED
        faint = theme.mix(ink, ground, 0.3) if deed else ink
        room = rect.inflate(-16, 0)
        if key is not None:
            used = self.write(key_cap(key), room.midleft, 12, faint, bold=True, anchor="midleft")
            room.update(room.x + max(used.w, 10) + 6, room.y, room.w - max(used.w, 10) - 6, room.h)
        if note:
            spare = room.width - self.width_of(label, size, bold=True) - 4
            self.write(note, room.midright, 12, faint, anchor="midright", width=max(spare, 1))
        centred = not note and (
            key is None or self.width_of(label, size, True) < 2 * room.w - rect.w
        )
        at, anchor = (rect.center, "center") if centred else (room.midleft, "midleft")
        self.write(label, at, size, ink, bold=True, anchor=anchor, width=room.width + 8)
        self.spot(rect, called or label, deed, key=key, tip=tip, disabled=deed is None)


def columns(rect: Rect, count: int, gap: int = 6) -> list[Rect]:
    pitch = (rect.width + gap) / count
    return [Rect(rect.x + round(n * pitch), rect.y, pitch - gap, rect.h) for n in range(count)]
