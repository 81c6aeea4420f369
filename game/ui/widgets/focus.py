"""Keyboard focus: the focus ring, its tab order, and the pointer that it stands in for.

The ring knows a screen only by its hit regions, so any control can be reached from the keyboard.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import product
from math import dist
from typing import ClassVar, NamedTuple, Protocol
from weakref import WeakKeyDictionary

import pygame
from pygame import Rect

from game.render import strokes, theme
from game.render.theme import Pixel
from game.ui.keyboard import ARROWS
from game.ui.widgets.context import NO_POINTER, HitRegion, UiContext
from game.ui.widgets.scrolling import SCROLL_BAR

_GUTTER = 2
"""How many times wider than the gap between rows a gap must be, to part columns."""
_OFF_AXIS_PENALTY = 4
"""How many times farther a region seems for lying to one side of the direction of travel."""


def in_reading_order(regions: Sequence[HitRegion]) -> list[HitRegion]:
    """Sorts hit regions into tab order, by cutting recursively at the widest gap."""
    if len(regions) < 2:
        return list(regions)
    (across, columns), (down, rows) = _widest_gap(regions, 0), _widest_gap(regions, 1)
    if across < 0 and down < 0:
        return sorted(regions, key=lambda each: (each.rect.top, each.rect.left))
    parts = columns if down < 0 or across > _GUTTER * (down + 1) else rows
    return [region for part in parts for region in in_reading_order(part)]


def neighbour(regions: Iterable[HitRegion], of: Rect, way: tuple[int, int]) -> HitRegion | None:
    """The nearest hit region to the left, to the right, above or below."""
    axis, sign = (0, way[0]) if way[0] else (1, way[1])

    def beyond(rect: Rect) -> bool:
        edges = zip(_span(rect, axis), _span(of, axis), strict=True)
        return all(sign * (a - b) > 0 for a, b in edges)

    def distance(region: HitRegion) -> tuple[int, int]:
        along, aside = _gap(region.rect, of, axis), _gap(region.rect, of, 1 - axis)
        return along + _OFF_AXIS_PENALTY * aside, abs(region.rect[1 - axis] - of[1 - axis])

    return min((each for each in regions if beyond(each.rect)), key=distance, default=None)


def _widest_gap(regions: Sequence[HitRegion], axis: int) -> tuple[int, list[list[HitRegion]]]:
    """The widest gap's width, which is negative if there is none, and the regions either side."""
    ranked = sorted(regions, key=lambda each: each.rect[axis])
    widest, cut, reached = -1, 0, _span(ranked[0].rect, axis)[1]
    for n, region in enumerate(ranked[1:], 1):
        start, end = _span(region.rect, axis)
        if start - reached > widest:
            widest, cut = start - reached, n
        reached = max(reached, end)
    return widest, [ranked[:cut], ranked[cut:]]


def _span(rect: Rect, axis: int) -> tuple[int, int]:
    return rect[axis], rect[axis] + rect[axis + 2]


def _gap(one: Rect, other: Rect, axis: int) -> int:
    (start, end), (other_start, other_end) = _span(one, axis), _span(other, axis)
    return max(start - other_end + 1, other_start - end + 1, 0)


FOCUS_KEY = pygame.K_F8
"""Does as Tab does, even where a screen has its own use for Tab."""
FOCUS_KEYS = (FOCUS_KEY, pygame.K_TAB, *ARROWS)

_PROBE_FRACTIONS = (0.5, 0.1, 0.9)


class _FocusMove(NamedTuple):
    """One step of the focus, by Tab or by an arrow key."""

    sign: int
    """1 is onward or down, and -1 is back or up."""
    direction: tuple[int, int] | None
    """An arrow key's direction, or None for reading order."""


class FocusRing:
    """A screen's keyboard focus. Tab visits what can be pressed; arrows also visit tooltips."""

    def __init__(self) -> None:
        self.region: HitRegion | None = None
        self._last_position: Pixel | None = None
        self._pending_move: _FocusMove | None = None
        """A move that waits to see what scrolling has brought into view."""

    @property
    def scroll_needed(self) -> int:
        """The wheel notches to scroll before the next frame. Up is positive."""
        return -self._pending_move.sign if self._pending_move else 0

    def hide(self) -> None:
        self._last_position = self.region.rect.center if self.region else self._last_position
        self.region = self._pending_move = None

    def move(self, ui: UiContext, press: pygame.Event, start: Pixel | None) -> None:
        """Moves the focus. The first press shows it: where it was, near `start`, or at one end."""
        direction = ARROWS.get(press.key)
        sign = sum(direction) if direction else -1 if press.mod & pygame.KMOD_SHIFT else 1
        if self.region:
            self._apply_move(ui, self.region, _FocusMove(sign, direction))
        elif controls := in_reading_order(_focusable(ui, pressable=True)):
            near = self._last_position or start
            self.region = _nearest(controls, near) if near else controls[min(sign, 0)]

    def follow(self, ui: UiContext) -> Pixel | None:
        """Finds the focused control in a new frame, and returns where the pointer should be."""
        if not (was := self.region):
            return None
        move, self._pending_move = self._pending_move, None
        same_name = [each for each in ui.regions if _name(each) == _name(was)]
        now = _nearest([each for each in same_name if _visible_pixel(ui, each)], was.rect.center)
        if move and now:
            self.region = now
            self._apply_move(ui, now, move, may_scroll=now.rect != was.rect)
        elif now and (now.rect.colliderect(was.rect) or len(same_name) == 1):
            self.region = now
        elif overlapping := [each for each in _focusable(ui) if each.rect.colliderect(was.rect)]:
            self.region = _nearest(overlapping, was.rect.center)
        elif move:
            self.region = _nearest(_focusable(ui), was.rect.center)
        else:
            self.hide()
        return _visible_pixel(ui, self.region) if self.region else None

    def draw(self, ui: UiContext) -> None:
        """Draws the ring light on dark, so that it shows on any background."""
        if self.region:
            for colour, out, width in ((theme.BLACK, 5, 5), (theme.WHITE, 4, 3)):
                box = self.region.rect.inflate(2 * ui.px(out), 2 * ui.px(out))
                strokes.rect_outline(ui.surface, box, colour, ui.px(width), ui.px(8 + out))

    def _apply_move(
        self, ui: UiContext, here: HitRegion, move: _FocusMove, may_scroll: bool = True
    ) -> None:
        """Makes one move. The focus leaves a list only when that can scroll no further."""
        there, bar = _next(ui, here, move), _scroll_bar(ui, here)
        sideways = move.direction is not None and not move.direction[1]
        if bar and may_scroll and not sideways and not _further_in(ui, bar, here, there, move):
            self._pending_move = move
        else:
            self.region = there or here


def _next(ui: UiContext, here: HitRegion, move: _FocusMove) -> HitRegion | None:
    others = [each for each in _focusable(ui, pressable=not move.direction) if each is not here]
    if move.direction:
        return neighbour(others, here.rect, move.direction)
    order = in_reading_order([*others, here])
    return order[(order.index(here) + move.sign) % len(order)]


def _further_in(
    ui: UiContext, bar: Rect, here: HitRegion, there: HitRegion | None, move: _FocusMove
) -> bool:
    """Whether the next region is in the same list, and is not cut short by its end."""
    if not there or _scroll_bar(ui, there) != bar:
        return False
    rect = there.rect
    at_end = rect.top == bar.top or rect.bottom == bar.bottom
    cut_short = at_end and rect.height < here.rect.height
    wrapped = rect.bottom <= here.rect.top if move.sign > 0 else rect.top >= here.rect.bottom
    return not (cut_short or wrapped)


def _scroll_bar(ui: UiContext, of: HitRegion) -> Rect | None:
    """The nearest scroll bar to the right of a region."""
    x, y = of.rect.center
    bars = (each.rect for each in ui.regions if each.label == SCROLL_BAR)
    beside = (bar for bar in bars if bar.left > x and bar.top <= y < bar.bottom)
    return min(beside, key=lambda bar: bar.left, default=None)


def _focusable(ui: UiContext, pressable: bool = False) -> list[HitRegion]:
    def counts(region: HitRegion) -> bool:
        if region.label and region.callback and not region.disabled:
            return region.label != SCROLL_BAR
        return not pressable and bool(region.tip and region.tip.title)

    return [each for each in ui.regions if counts(each) and _visible_pixel(ui, each)]


def _visible_pixel(ui: UiContext, region: HitRegion) -> Pixel | None:
    """A pixel at which the pointer would hit a region, unless it is covered or out of view."""
    left, top, width, height = region.rect
    fractions = product(_PROBE_FRACTIONS, repeat=2) if region.rect else ()
    tries = ((left + int(width * x), top + int(height * y)) for y, x in fractions)
    return next((each for each in tries if ui.region_at(each) is region), None)


def _name(region: HitRegion) -> str:
    return region.label or (region.tip.title if region.tip else "")


def _nearest(regions: list[HitRegion], to: Pixel) -> HitRegion | None:
    return min(regions, key=lambda each: dist(each.rect.center, to), default=None)


class FocusOwner(Protocol):
    """What the focus ring needs of a `Screen`."""

    modal: ClassVar[bool]
    reserved_keys: ClassVar[Collection[int]]
    focus_starts_near: Pixel | None

    def handle(self, event: pygame.Event) -> None: ...


class InputState:
    """Where the pointer is, and whether the mouse or the keyboard has put it there."""

    def __init__(self) -> None:
        self.pointer: Pixel = NO_POINTER
        self.using_mouse = False
        """The mouse has been clicked since the ring or the table's cursor was last called up."""
        self.using_keyboard = False
        """The player is not `using_mouse`, and has pressed a key since the mouse last moved."""
        self._rings: WeakKeyDictionary[FocusOwner, FocusRing] = WeakKeyDictionary()
        self.pointer_from_focus = False
        """The pointer is where a ring put it."""

    def focus_ring(self, screen: FocusOwner) -> FocusRing:
        """Returns a screen's own focus ring, which stays where it was when a dialog closes."""
        return self._rings.setdefault(screen, FocusRing())

    def hide_focus(self, screen: FocusOwner) -> None:
        if (focus := self.focus_ring(screen)).region:
            focus.hide()
            self.pointer = NO_POINTER

    def switch_to_keyboard(self) -> None:
        """Makes the mouse point at nothing until it next moves."""
        self.pointer, self.using_mouse, self.using_keyboard = NO_POINTER, False, True
        self._rings.clear()

    def observe(self, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.pointer, self.using_keyboard, self.pointer_from_focus = event.pos, False, False
            self.using_mouse = self.using_mouse or event.type == pygame.MOUSEBUTTONDOWN
            self._rings.clear()
        elif event.type == pygame.WINDOWLEAVE:
            self.pointer = NO_POINTER
        elif event.type == pygame.KEYDOWN:
            self.using_keyboard = not self.using_mouse

    def move_focus(self, screen: FocusOwner, ui: UiContext, press: pygame.Event) -> bool:
        """Returns whether the focus ring took the key. While shown, it comes before the screen."""
        focus = self.focus_ring(screen)
        is_hotkey = any(each.key == press.key for each in ui.regions)
        claimed = is_hotkey or press.key in screen.reserved_keys
        if press.key in FOCUS_KEYS and (focus.region or not claimed):
            self.using_mouse, self.using_keyboard = False, True
            focus.move(ui, press, screen.focus_starts_near)
            return True
        if press.key == pygame.K_ESCAPE and focus.region:
            self.hide_focus(screen)
            return not screen.modal  # One press closes a dialog, ring or no ring.
        return False

    def follow_focus(self, screen: FocusOwner, ui: UiContext) -> None:
        """Puts the pointer in the focus ring, and draws the ring. Call it after drawing."""
        focus = self.focus_ring(screen)
        if focus.region or self.pointer_from_focus:
            self.pointer = focus.follow(ui) or NO_POINTER
        self.pointer_from_focus = focus.region is not None
        focus.draw(ui)

    def scroll_for_focus(self, screen: FocusOwner) -> None:
        """Scrolls the focused list, if it must show more before the focus can move on."""
        if notches := self.focus_ring(screen).scroll_needed:
            screen.handle(pygame.Event(pygame.MOUSEWHEEL, x=0, y=notches, precise_y=notches))
