"""Small flat signs for the table and the panels. Each picture is `size` pixels tall."""

import pygame

from game.model.terms import Condition
from game.render.miniatures.bases import roundel
from game.render.miniatures.drawings import sign
from game.render.pictures import css, from_svg, kept
from game.render.text import inscribe
from game.render.theme import (
    ARCANE,
    BACKDROP,
    CONDITION_COLOURS,
    DANGER,
    GOLD,
    INK,
    PLATE,
    Colour,
    Livery,
    ink_on,
)

_MARKER_COLOURS = {
    "aggressor": DANGER,
    "doomed": DANGER,
    "exposed": GOLD,
    "warded": ARCANE,
}
_MEAT, _HAUNCH = (74, 30, 24), (226, 122, 84)


@kept(megabytes=1)
def condition_token(number: int, size: int, *, wide: bool = True) -> pygame.Surface:
    """N1-N9: a Condition's number and sign on its colour; if not `wide`, a disc with the number."""
    condition = list(Condition)[number - 1]
    drawing = f"signs/{condition}" if wide else None
    return _numbered(str(number), size, CONDITION_COLOURS[condition], drawing)


@kept(megabytes=1)
def load_badge(count: int, size: int) -> pygame.Surface:
    """H15: how many carcasses a Model carries, beside a haunch too solid to pass for a letter."""
    return _numbered(str(count), size, _MEAT, "signs/carcass", _HAUNCH)


@kept(megabytes=1)
def held_badge(wounds: int, size: int) -> pygame.Surface:
    """W7: the Wounds that wait for the end of the Tick, beside an hourglass."""
    return _numbered(str(wounds), size, INK, "signs/held")


@kept(megabytes=1)
def marker(name: str, size: int) -> pygame.Surface:
    """A medal that bears the sign of a Posture, or another of `assets/art/signs`."""
    return _medal(f"signs/{name}", size, _MARKER_COLOURS.get(name, INK))


@kept(megabytes=1)
def emblem(livery: Livery, size: int) -> pygame.Surface:
    """A crew's emblem on a disc of its colour."""
    return from_svg(roundel(livery, 50), (size, size))


def crest(size: int) -> pygame.Surface:
    """A stag's head in gold."""
    return _medal("signs/antlers", size, GOLD)


def window_icon(size: int = 64) -> pygame.Surface:
    """The same head, dark on gold and filling its square, so that it reads at 16 pixels."""
    tile = f'<rect x="-50" y="-50" width="100" height="100" rx="20" fill="{css(GOLD)}"/>'
    return from_svg(tile + sign("signs/antlers", PLATE, 0.96), (size, size))


def _medal(drawing: str, size: int, colour: Colour) -> pygame.Surface:
    ground = f'<circle r="47" fill="{css(BACKDROP)}" stroke="{css(colour)}" stroke-width="5"/>'
    return from_svg(ground + sign(drawing, colour, 0.68), (size, size))


def _numbered(
    number: str, size: int, colour: Colour, drawing: str | None, tint: Colour | None = None
) -> pygame.Surface:
    """A lozenge that holds a number and then any sign, in the number's ink or else in `tint`."""
    size = max(1, size)
    digits = 58 + 42 * len(number)
    width = round(size * (digits + (62 if drawing else 0)) / 100)
    span = 100 * width / size
    ink = ink_on(colour)
    shapes = (
        f'<rect x="4" y="4" width="{span - 8}" height="92" rx="46" fill="{css(colour)}" '
        f'stroke="{css(PLATE)}" stroke-width="8"/>'
    )
    if drawing:
        shapes += sign(drawing, tint or ink, 0.7, span - 54, 50)
    picture = from_svg(shapes, (width, size), f"0 0 {span} 100")
    middle = digits / 2 - (4 if drawing else 0)
    inscribe(picture, number, (size * middle / 100, size / 2), round(size * 0.8), ink)
    return picture
