"""Small flat signs for the table and the panels. Each picture is `size` pixels tall."""

import pygame

from game.render.miniatures.bases import roundel
from game.render.miniatures.drawings import sign
from game.render.pictures import css, from_svg, kept
from game.render.text import inscribe
from game.render.theme import BACKDROP, GOLD, HERD, INK, PLATE, Colour, Livery, ink_on

_CONDITIONS: dict[int, tuple[str, Colour]] = {
    1: ("bleeding", (190, 38, 42)),
    2: ("burning", (250, 148, 44)),
    3: ("defenceless", (176, 182, 190)),
    4: ("freezing", (168, 226, 250)),
    5: ("hidden", (48, 84, 104)),
    6: ("knocked-down", (132, 88, 50)),
    7: ("poisoned", (142, 206, 62)),
    8: ("stunned", (252, 228, 104)),
    9: ("terrified", (128, 62, 172)),
}


@kept(megabytes=1)
def condition_token(number: int, size: int, *, wide: bool = True) -> pygame.Surface:
    """N1-N9: a Condition's number and sign on its colour; if not `wide`, a disc with the number."""
    name, colour = _CONDITIONS[number]
    return _numbered(str(number), size, colour, f"signs/{name}" if wide else None)


@kept(megabytes=1)
def load_badge(count: int, size: int) -> pygame.Surface:
    """H15: how many carcasses a Model carries, beside a stag's head."""
    return _numbered(str(count), size, HERD, "signs/antlers")


@kept(megabytes=1)
def defending_marker(size: int) -> pygame.Surface:
    """A4: a shield."""
    return _medal("signs/defending", size, INK)


@kept(megabytes=1)
def focused_marker(size: int) -> pygame.Surface:
    """A5: cross-hairs."""
    return _medal("signs/focused", size, INK)


@kept(megabytes=1)
def emblem(livery: Livery, size: int) -> pygame.Surface:
    """A crew's emblem on a disc of its colour."""
    return from_svg(roundel(livery, 50), (size, size))


def window_icon(size: int = 64) -> pygame.Surface:
    """A stag's head in gold."""
    return _medal("signs/antlers", size, GOLD)


def _medal(drawing: str, size: int, colour: Colour) -> pygame.Surface:
    ground = f'<circle r="47" fill="{css(BACKDROP)}" stroke="{css(colour)}" stroke-width="5"/>'
    return from_svg(ground + sign(drawing, colour, 0.68), (size, size))


def _numbered(number: str, size: int, colour: Colour, drawing: str | None) -> pygame.Surface:
    """A lozenge that holds a number and then, if there is one, a sign."""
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
        shapes += sign(drawing, ink, 0.7, span - 54, 50)
    picture = from_svg(shapes, (width, size), f"0 0 {span} 100")
    middle = digits / 2 - (4 if drawing else 0)
    inscribe(picture, number, (size * middle / 100, size / 2), round(size * 0.8), ink)
    return picture
