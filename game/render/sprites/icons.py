"""Icons and badges for the table and the panels. Each is `size` pixels tall."""

import pygame

from game.model.terms import Condition
from game.render import theme
from game.render.sprites.bases import emblem_svg
from game.render.sprites.svg_art import drawing_svg
from game.render.surface_cache import cached_surface, css, from_svg
from game.render.text import write_centred_glyphs

_MARKER_COLOURS = {
    "aggressor": theme.DANGER,
    "doomed": theme.DANGER,
    "exposed": theme.GOLD,
    "warded": theme.ARCANE,
}
_MEAT, _HAUNCH = (74, 30, 24), (226, 122, 84)


@cached_surface(megabytes=1)
def condition_token(number: int, size: int, *, wide: bool = True) -> pygame.Surface:
    """N1-N9: a Condition's number and sign on its colour; if not `wide`, a disc with the number."""
    condition = list(Condition)[number - 1]
    drawing = f"signs/{condition}" if wide else None
    return _number_badge(str(number), size, theme.CONDITION_COLOURS[condition], drawing)


@cached_surface(megabytes=1)
def load_badge(count: int, size: int) -> pygame.Surface:
    """H15: how many carcasses a Model carries, beside a haunch too solid to pass for a letter."""
    return _number_badge(str(count), size, _MEAT, "signs/carcass", _HAUNCH)


@cached_surface(megabytes=1)
def held_badge(wounds: int, size: int) -> pygame.Surface:
    """W7: the Wounds that wait for the end of the Tick, beside an hourglass."""
    return _number_badge(str(wounds), size, theme.INK, "signs/held")


@cached_surface(megabytes=1)
def marker(name: str, size: int) -> pygame.Surface:
    """A round icon for a Posture, or for another of `assets/art/signs`."""
    if name == "alert":  # Solid, since it must show across a whole table.
        fill, rim = css(theme.ALERT), css(theme.PLATE)
        disc = f'<circle r="46" fill="{fill}" stroke="{rim}" stroke-width="8"/>'
        return from_svg(disc + drawing_svg("signs/alert", theme.PLATE, 0.62), (size, size))
    return _round_icon(f"signs/{name}", size, _MARKER_COLOURS.get(name, theme.INK))


@cached_surface(megabytes=1)
def emblem(livery: theme.Livery, size: int) -> pygame.Surface:
    """A crew's emblem on a disc of its colour."""
    return from_svg(emblem_svg(livery, 50), (size, size))


def crest(size: int) -> pygame.Surface:
    """A stag's head in gold."""
    return _round_icon("signs/antlers", size, theme.GOLD)


def window_icon(size: int = 64) -> pygame.Surface:
    """The stag's head, dark on gold and filling its square, so that it reads at 16 pixels."""
    tile = f'<rect x="-50" y="-50" width="100" height="100" rx="20" fill="{css(theme.GOLD)}"/>'
    return from_svg(tile + drawing_svg("signs/antlers", theme.PLATE, 0.96), (size, size))


def _round_icon(drawing: str, size: int, colour: theme.Colour) -> pygame.Surface:
    fill = css(theme.BACKDROP)
    ground = f'<circle r="47" fill="{fill}" stroke="{css(colour)}" stroke-width="5"/>'
    return from_svg(ground + drawing_svg(drawing, colour, 0.68), (size, size))


def _number_badge(
    number: str,
    size: int,
    colour: theme.Colour,
    drawing: str | None,
    tint: theme.Colour | None = None,
) -> pygame.Surface:
    """A lozenge that holds a number and then any sign, in the number's ink or else in `tint`."""
    size = max(1, size)
    digits = 58 + 42 * len(number)
    width = round(size * (digits + (62 if drawing else 0)) / 100)
    span = 100 * width / size
    ink = theme.ink_on(colour)
    shapes = (
        f'<rect x="4" y="4" width="{span - 8}" height="92" rx="46" fill="{css(colour)}" '
        f'stroke="{css(theme.PLATE)}" stroke-width="8"/>'
    )
    if drawing:
        shapes += drawing_svg(drawing, tint or ink, 0.7, span - 54, 50)
    picture = from_svg(shapes, (width, size), f"0 0 {span} 100")
    middle = digits / 2 - (4 if drawing else 0)
    write_centred_glyphs(picture, number, (size * middle / 100, size / 2), round(size * 0.8), ink)
    return picture
