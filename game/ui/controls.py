"""Controls that set a value. Each is given the present value, and what to do with a new one."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from pygame import Rect

from game.render import strokes, theme
from game.ui.sheet import Look, Sheet, Tip, columns

T = TypeVar("T")


def choice(
    sheet: Sheet,
    rect: Rect,
    name: str,
    options: Mapping[str, T],
    chosen: T,
    choose: Callable[[T], object],
    why_not: str = "",
) -> None:
    """A row of buttons, whose spots are called "name: option". `why_not` disables them."""
    places = columns(rect, len(options), gap=4)
    for place, (label, value) in zip(places, options.items(), strict=True):
        sheet.button(
            place,
            label,
            None if why_not else partial(choose, value),
            tip=Tip(name, why_not) if why_not else None,
            look=Look.CHOSEN if value == chosen and not why_not else Look.PLAIN,
            size=14,
            called=f"{name}: {label}",
        )


def stepper(
    sheet: Sheet, rect: Rect, name: str, allowed: range, value: int, choose: Callable[[int], object]
) -> None:
    """A number between two buttons, whose spots are called "name: fewer" and "name: more"."""
    limits = Tip(name, f"Choose from {allowed[0]} to {allowed[-1]}.")
    sheet.panel(rect, theme.PLATE)
    sheet.write(str(value), rect.center, 17, bold=True, anchor="center")
    left = rect.move_to(width=rect.height + 4)
    for place, sign, word, next_value in (
        (left, "−", "fewer", value - 1),
        (left.move_to(right=rect.right), "+", "more", value + 1),
    ):
        deed = partial(choose, next_value) if next_value in allowed else None
        tip = None if deed else limits
        sheet.button(place, sign, deed, tip=tip, size=20, called=f"{name}: {word}")


def switch(sheet: Sheet, row: Rect, name: str, on: bool, choose: Callable[[bool], object]) -> None:
    """On or off, at the right of a row, all of which can be clicked."""
    track = Rect(0, 0, 48, 26).move_to(midright=row.midright)
    ground = theme.GOLD if on else theme.PANEL_RAISED
    if sheet.hovers(row):
        ground = theme.mix(ground, theme.WHITE, 0.12)
    box = sheet.pixels(track)
    strokes.panel(sheet.surface, box, ground, radius=box.height // 2)
    knob = (box.right - box.height / 2 if on else box.left + box.height / 2), box.y + box.height / 2
    strokes.disc(sheet.surface, knob, sheet.px(9), theme.INK_DARK if on else theme.INK_DIM)
    word, ink = ("On", theme.INK) if on else ("Off", theme.INK_DIM)
    sheet.write(word, (track.left - 10, track.centery), 14, ink, bold=True, anchor="midright")
    sheet.spot(row, name, partial(choose, not on))
