"""Widgets that set a value. Each takes the present value, and a callback for a new one."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from pygame import Rect

from game.render import strokes, theme
from game.ui.widgets.context import ButtonStyle, Tip, UiContext, columns

T = TypeVar("T")


def choice(
    ui: UiContext,
    rect: Rect,
    name: str,
    options: Mapping[str, T],
    chosen: T,
    choose: Callable[[T], object],
    why_not: str = "",
) -> None:
    """Draws a row of buttons, with hit regions labelled "name: option". `why_not` disables them."""
    places = columns(rect, len(options), gap=4)
    for place, (label, value) in zip(places, options.items(), strict=True):
        ui.button(
            place,
            label,
            None if why_not else partial(choose, value),
            tip=Tip(name, why_not) if why_not else None,
            style=ButtonStyle.CHOSEN if value == chosen and not why_not else ButtonStyle.PLAIN,
            size=14,
            region_label=f"{name}: {label}",
        )


def stepper(
    ui: UiContext,
    rect: Rect,
    name: str,
    allowed: range,
    value: int,
    choose: Callable[[int], object],
    suffix: str = "",
) -> None:
    """Draws a number between two buttons, labelled "name: fewer" and "name: more"."""
    limits = Tip(name, f"Choose from {allowed[0]}{suffix} to {allowed[-1]}{suffix}.")
    ui.panel(rect, theme.PLATE)
    ui.write(f"{value}{suffix}", rect.center, 17, bold=True, anchor="center")
    left = rect.move_to(width=rect.height + 4)
    past = (value - allowed.start) % allowed.step
    below, above = value - (past or allowed.step), value - past + allowed.step
    for place, sign, word, next_value in (
        (left, "−", "fewer", below),
        (left.move_to(right=rect.right), "+", "more", above),
    ):
        callback = partial(choose, next_value) if next_value in allowed else None
        tip = None if callback else limits
        ui.button(place, sign, callback, tip=tip, size=20, region_label=f"{name}: {word}")


def switch(
    ui: UiContext,
    row: Rect,
    name: str,
    on: bool,
    choose: Callable[[bool], object],
    tip: Tip | None = None,
) -> None:
    """Draws an on/off toggle at the right of a row, all of which can be clicked."""
    track = Rect(0, 0, 48, 26).move_to(midright=row.midright)
    background = theme.GOLD if on else theme.PANEL_RAISED
    if ui.hovers(row):
        background = theme.mix(background, theme.WHITE, 0.12)
    box = ui.pixels(track)
    strokes.panel(ui.surface, box, background, radius=box.height // 2)
    knob = (box.right - box.height / 2 if on else box.left + box.height / 2), box.y + box.height / 2
    strokes.disc(ui.surface, knob, ui.px(9), theme.INK_DARK if on else theme.INK_DIM)
    word, ink = ("On", theme.INK) if on else ("Off", theme.INK_DIM)
    ui.write(word, (track.left - 10, track.centery), 14, ink, bold=True, anchor="midright")
    ui.region(row, name, partial(choose, not on), tip=tip)
