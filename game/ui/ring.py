"""The focus ring, which stands in for the pointer on any screen's controls.

It knows a screen only by its spots, so a control needs no work to be reached from the keyboard.
"""

from math import dist
from typing import NamedTuple

import pygame
from pygame import Rect

from game.render import strokes, theme
from game.render.theme import Pixel
from game.ui.reading_order import in_reading_order, neighbour
from game.ui.screen import ARROWS
from game.ui.sheet import Sheet, Spot

KEY = pygame.K_F8
"""Does as Tab does, even where a screen has its own use for Tab."""
KEYS = (KEY, pygame.K_TAB, *ARROWS)

_SCROLL_BAR = "Scroll"
_SHARES = (0.5, 0.1, 0.9)


class _Stride(NamedTuple):
    sign: int
    """1 is onward or down, and -1 is back or up."""
    way: tuple[int, int] | None
    """An arrow's. With none, it goes in reading order."""


class Ring:
    """Tab visits what can be pressed. The arrows also visit what only has a tooltip."""

    def __init__(self) -> None:
        self.spot: Spot | None = None
        self._left_at: Pixel | None = None
        self._unfinished: _Stride | None = None
        """A stride that waits to see what scrolling has brought into view."""

    @property
    def notches(self) -> int:
        """How far it needs the wheel turned before the next frame. Up is positive."""
        return -self._unfinished.sign if self._unfinished else 0

    def put_away(self) -> None:
        self._left_at = self.spot.rect.center if self.spot else self._left_at
        self.spot = self._unfinished = None

    def move(self, sheet: Sheet, press: pygame.Event, start: Pixel | None) -> None:
        """Its first press shows it: where it last was, or near `start`, or at one end."""
        way = ARROWS.get(press.key)
        sign = sum(way) if way else -1 if press.mod & pygame.KMOD_SHIFT else 1
        if self.spot:
            self._stride(sheet, self.spot, _Stride(sign, way))
        elif controls := in_reading_order(_stops(sheet, pressable=True)):
            near = self._left_at or start
            self.spot = _nearest(controls, near) if near else controls[min(sign, 0)]

    def follow(self, sheet: Sheet) -> Pixel | None:
        """Finds its control on a fresh sheet, and returns where the pointer should be."""
        if not (was := self.spot):
            return None
        stride, self._unfinished = self._unfinished, None
        namesakes = [each for each in sheet.spots if _name(each) == _name(was)]
        now = _nearest([each for each in namesakes if _grip(sheet, each)], was.rect.center)
        if stride and now:
            self.spot = now
            self._stride(sheet, now, stride, may_scroll=now.rect != was.rect)
        elif now and (now.rect.colliderect(was.rect) or len(namesakes) == 1):
            self.spot = now
        elif heirs := [each for each in _stops(sheet) if each.rect.colliderect(was.rect)]:
            self.spot = _nearest(heirs, was.rect.center)
        elif stride:
            self.spot = _nearest(_stops(sheet), was.rect.center)
        else:
            self.put_away()
        return _grip(sheet, self.spot) if self.spot else None

    def draw(self, sheet: Sheet) -> None:
        """Light on dark, so that it shows on any ground."""
        if self.spot:
            for colour, out, width in ((theme.BLACK, 5, 5), (theme.WHITE, 4, 3)):
                box = self.spot.rect.inflate(2 * sheet.px(out), 2 * sheet.px(out))
                strokes.frame(sheet.surface, box, colour, sheet.px(width), sheet.px(8 + out))

    def _stride(self, sheet: Sheet, here: Spot, stride: _Stride, may_scroll: bool = True) -> None:
        """It leaves a list only when the wheel has no more of it to show."""
        there, bar = _next(sheet, here, stride), _scroll_bar(sheet, here)
        sideways = stride.way is not None and not stride.way[1]
        if bar and may_scroll and not sideways and not _further_in(sheet, bar, here, there, stride):
            self._unfinished = stride
        else:
            self.spot = there or here


def _next(sheet: Sheet, here: Spot, stride: _Stride) -> Spot | None:
    others = [each for each in _stops(sheet, pressable=not stride.way) if each is not here]
    if stride.way:
        return neighbour(others, here.rect, stride.way)
    order = in_reading_order([*others, here])
    return order[(order.index(here) + stride.sign) % len(order)]


def _further_in(sheet: Sheet, bar: Rect, here: Spot, there: Spot | None, stride: _Stride) -> bool:
    """Whether the next spot is in the same list, and is not cut short by its end."""
    if not there or _scroll_bar(sheet, there) != bar:
        return False
    rect = there.rect
    cut_short = rect.height < here.rect.height and (
        rect.top == bar.top or rect.bottom == bar.bottom
    )
    wrapped = rect.bottom <= here.rect.top if stride.sign > 0 else rect.top >= here.rect.bottom
    return not (cut_short or wrapped)


def _scroll_bar(sheet: Sheet, of: Spot) -> Rect | None:
    """The nearest one to its right."""
    x, y = of.rect.center
    bars = (each.rect for each in sheet.spots if each.label == _SCROLL_BAR)
    beside = (bar for bar in bars if bar.left > x and bar.top <= y < bar.bottom)
    return min(beside, key=lambda bar: bar.left, default=None)


def _stops(sheet: Sheet, pressable: bool = False) -> list[Spot]:
    def counts(spot: Spot) -> bool:
        if spot.label and spot.deed and not spot.disabled:
            return spot.label != _SCROLL_BAR
        return not pressable and bool(spot.tip and spot.tip.title)

    return [each for each in sheet.spots if counts(each) and _grip(sheet, each)]


def _grip(sheet: Sheet, spot: Spot) -> Pixel | None:
    """A pixel at which the pointer would be on it, unless it is covered or out of view."""
    left, top, width, height = spot.rect
    tries = ((left + int(width * x), top + int(height * y)) for y in _SHARES for x in _SHARES)
    return (
        next((each for each in tries if sheet.spot_at(each) is spot), None) if spot.rect else None
    )


def _name(spot: Spot) -> str:
    return spot.label or (spot.tip.title if spot.tip else "")


def _nearest(spots: list[Spot], to: Pixel) -> Spot | None:
    return min(spots, key=lambda each: dist(each.rect.center, to), default=None)
