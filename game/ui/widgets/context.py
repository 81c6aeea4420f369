"""The immediate-mode UI context for one frame. Drawing a widget on it makes the widget work.

Positions and sizes are in points: pixels at a UI scale of 1. It is never under 1280 by 720.
"""

from collections.abc import Callable
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

import pygame
from pygame import Rect

from game.render import strokes, text, theme
from game.render.display_list import DisplayList, DrawTarget
from game.render.theme import Colour, Pixel
from game.ui.keyboard import key_cap

MIN_LAYOUT_SIZE = 1280, 720
NO_POINTER = -1, -1

Callback = Callable[[], object]


class Tip(NamedTuple):
    """A tooltip's title and text, and the id of the rule that F1 opens from it."""

    title: str
    text: str
    rule: str = ""


class HitRegion(NamedTuple):
    """A part of the window that responds to the pointer, or to a hotkey."""

    rect: Rect
    """In pixels."""
    label: str = ""
    callback: Callback | None = None
    key: int | None = None
    tip: Tip | None = None
    disabled: bool = False
    """Whether it is a control that cannot be used now. Its tip says why."""


class ButtonStyle(Enum):
    """How a button is coloured."""

    PLAIN = auto()
    PRIMARY = auto()
    CHOSEN = auto()
    QUIET = auto()
    """No background until the pointer is on it."""


_BACKGROUNDS = {
    ButtonStyle.PLAIN: theme.PANEL_RAISED,
    ButtonStyle.PRIMARY: theme.GOLD,
    ButtonStyle.CHOSEN: theme.mix(theme.PANEL_RAISED, theme.GOLD, 0.2),
    ButtonStyle.QUIET: theme.BACKDROP,
}


_DISABLED = theme.mix(theme.BACKDROP, theme.PANEL, 0.6)


class UiContext:
    """Draws one frame's widgets, and records their hit regions and text."""

    def __init__(self, surface: DrawTarget, scale: float, pointer: Pixel) -> None:
        self.surface, self.scale, self.pointer = surface, scale, pointer
        self.rect = self.points(surface.get_rect())
        self.seconds = 0.0
        """The time since the last frame."""
        self.input_version = object()
        """The same from one frame to the next while the player only moves the pointer."""
        self.regions: list[HitRegion] = []
        self.words: list[str] = []
        """Each line and paragraph written, in order."""
        self.input_handler: Callable[[pygame.Event], bool] | None = None
        """Sees all input first, and says whether it took it: a focused field's, or a drag's."""
        self.text_input: Rect | None = None
        """The pixels where typed text would go. With none, an input method leaves keys alone."""
        self.open_rule: Callable[[str], object] | None = None
        """Opens the rulebook at a rule's id, for whatever links to one."""

    def offscreen(self) -> "UiContext":
        """Returns a like context that is never shown. Drawing on it warms the picture caches."""
        return UiContext(DisplayList(self.surface.size), self.scale, NO_POINTER)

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

    def region_at(self, pixel: Pixel) -> HitRegion | None:
        under = Rect(pixel, (1, 1)).collideobjectsall(self.regions, key=attrgetter("rect"))
        return under[-1] if under else None

    def region(
        self,
        rect: Rect,
        label: str = "",
        callback: Callback | None = None,
        *,
        key: int | None = None,
        tip: Tip | None = None,
        disabled: bool = False,
    ) -> None:
        """Adds a hit region, over whatever was drawn there before."""
        shown = self.pixels(rect).clip(self.surface.get_clip())
        self.regions.append(HitRegion(shown, label, callback, key, tip, disabled))

    def hotkey(self, key: int, callback: Callback) -> None:
        self.region(Rect(), callback=callback, key=key)

    def fill(self, rect: Rect, colour: Colour) -> None:
        self.surface.fill(colour, self.pixels(rect).clip(self.surface.get_clip()))
        self.region(rect)

    def panel(self, rect: Rect, colour: Colour = theme.PANEL, border: Colour | None = None) -> None:
        box, radius, width = self.pixels(rect), self.px(8), self.px(1)
        strokes.panel(self.surface, box, colour, radius=radius, border=border, border_width=width)
        self.region(rect)

    def card(self, rect: Rect, chosen: bool = False, enabled: bool = True) -> None:
        """Draws the panel of something to pick: raised on hover, and edged in gold if chosen."""
        background = theme.PANEL_RAISED if enabled and self.hovers(rect) else theme.PANEL
        self.panel(rect, background, theme.GOLD if chosen else None)

    def divider(self, left: int, right: int, y: int, colour: Colour = theme.PANEL_RAISED) -> None:
        line = self.pixels(Rect(left, y, right - left, 0))
        self.surface.fill(colour, line.move_to(height=self.px(1)))

    def picture(self, picture: pygame.Surface, centre: Pixel) -> None:
        """Draws a picture, which is in pixels already: size it with `px`."""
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
        """Draws one line of text, cut short with an ellipsis if it is wider than `width`."""
        self.words.append(words)
        at, size, width = (self.px(at[0]), self.px(at[1])), self.px(size), width and self.px(width)
        box = text.write(
            self.surface,
            words,
            at,
            size,
            colour,
            bold=bold,
            title=title,
            anchor=anchor,
            width=width,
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
        """Draws text wrapped to a box (bottomless if its height is 0). Returns the part used."""
        self.words.append(words)
        pixels, size = self.pixels(box), self.px(size)
        used = text.paragraph(self.surface, words, pixels, size, colour, centred=centred)
        return self.points(used)

    def width_of(self, words: str, size: int = 15, bold: bool = False) -> int:
        return round(text.measure(words, self.px(size), bold=bold)[0] / self.scale) + 1

    def height_of(self, words: str, width: int, size: int = 15) -> int:
        lines = text.wrap(words, self.px(size), self.px(width))
        return round(len(lines) * text.line_height(self.px(size)) / self.scale)

    def button(
        self,
        rect: Rect,
        label: str,
        callback: Callback | None,
        *,
        key: int | None = None,
        note: str = "",
        tip: Tip | None = None,
        style: ButtonStyle = ButtonStyle.PLAIN,
        size: int = 15,
        region_label: str = "",
    ) -> None:
        """Draws a button, with its hotkey at the left and its note at the right.

        With no callback it is disabled. `region_label` names its region in place of `label`.
        """
        background = _BACKGROUNDS[style] if callback else _DISABLED
        if callback and self.hovers(rect):
            background = theme.mix(background, theme.WHITE, 0.12)
        self.panel(rect, background, theme.GOLD if style is ButtonStyle.CHOSEN else None)
        ink = theme.ink_on(background) if callback else theme.INK_DISABLED
        faint = theme.mix(ink, background, 0.3) if callback else ink
        room = rect.inflate(-16, 0)
        if key is not None:
            used = self.write(key_cap(key), room.midleft, 12, faint, bold=True, anchor="midleft")
            room.update(room.x + max(used.w, 10) + 6, room.y, room.w - max(used.w, 10) - 6, room.h)
        if note:
            spare = room.width - self.width_of(label, size, bold=True) - 4
            self.write(note, room.midright, 12, faint, anchor="midright", width=max(spare, 1))
        clears_key = key is None or self.width_of(label, size, True) < 2 * room.w - rect.w
        at, anchor = (
            (rect.center, "center") if clears_key and not note else (room.midleft, "midleft")
        )
        self.write(label, at, size, ink, bold=True, anchor=anchor, width=room.width + 8)
        name = region_label or label
        self.region(rect, name, callback, key=key, tip=tip, disabled=callback is None)


def consume_height(room: Rect, height: int) -> None:
    """Takes `height` off the top of `room`, in place."""
    room.update(room.x, room.y + height, room.width, room.height - height)


def columns(rect: Rect, count: int, gap: int = 6) -> list[Rect]:
    pitch = (rect.width + gap) / count
    return [Rect(rect.x + round(n * pitch), rect.y, pitch - gap, rect.h) for n in range(count)]
