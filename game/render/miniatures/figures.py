"""A Model as it stands on the table: a `miniature`, or a lettered `counter`."""

import pygame

from game.render.miniatures.bases import Side, Wild, base, on_canvas, roundel, side_colour
from game.render.miniatures.drawings import names
from game.render.miniatures.sculpting import sculpture
from game.render.pictures import css, kept
from game.render.text import inscribe
from game.render.theme import INK, Livery, ink_on

SMALLEST_FIGURE = 18
"""A base fewer pixels across than this shows a letter."""

# The figures with hands, and what each holds when nobody says what it has Readied.
_USUAL_WEAPONS = {
    "brigand": ("great-weapon",),
    "cazador": ("hand-weapon", "shield"),
    "chevalier": ("hand-weapon", "shield"),
    "duelist": ("hand-weapon",),
    "rogue": ("throwing-knives",),
    "stalker": ("bow",),
    "strider": ("hand-weapon",),
    "vicar": ("staff",),
    "vigilant": ("hand-weapon",),
}
_DRAWN_AS = {
    "ancestral-sword": "sword",
    "ball-and-chain": "great-weapon",
    "flintlock-pistol": "pistol",
    "flintlock-rifle": "rifle",
    "hand-weapon": "sword",
    "serrated-blade": "sword",
    "throwing-knives": "knife",
}


@kept(megabytes=16)
def miniature(
    look: str,
    diameter: int,
    side: Side,
    *,
    heading: float,
    letter: str,
    readied: tuple[str, ...] | None = None,
) -> pygame.Surface:
    """The figure for the profile id `look` on its base, holding the weapon ids `readied`.

    It is a counter showing `letter` if the base is too small, or if we have no such figure.
    """
    figure = f"figures/{look}"
    if diameter < SMALLEST_FIGURE or figure not in names():
        return counter(letter, diameter, side)
    drawings = (*_weapons(look, readied), figure)
    picture = base(diameter, side, flocked=True).copy()
    picture.blit(sculpture(drawings, side_colour(side), diameter, heading))
    if isinstance(side, Livery):
        picture.blit(_badge(side, diameter))
    return picture


@kept(megabytes=4)
def counter(letter: str, diameter: int, side: Side) -> pygame.Surface:
    """A base that bears a letter or two in place of a figure. A crew's is filled with its colour."""
    diameter = max(1, diameter)
    picture = base(diameter, side, flocked=False).copy()
    ink = side_colour(side) if side is Wild.HERD else INK
    if isinstance(side, Livery):
        picture.blit(on_canvas(f'<circle r="42" fill="{css(side.colour)}"/>', diameter))
        ink = ink_on(side.colour)
    size = round(diameter * (0.7 if len(letter) < 2 else 0.5))
    inscribe(picture, letter[:2], picture.get_rect().center, size, ink)
    if isinstance(side, Livery) and diameter >= SMALLEST_FIGURE:
        picture.blit(_badge(side, diameter))
    return picture


def _weapons(look: str, readied: tuple[str, ...] | None) -> tuple[str, ...]:
    if look not in _USUAL_WEAPONS:
        return ()
    held = _USUAL_WEAPONS[look] if readied is None else readied
    drawings = (f"weapons/{_DRAWN_AS.get(weapon, weapon)}" for weapon in held)
    return tuple(drawing for drawing in drawings if drawing in names()) or ("weapons/unarmed",)


@kept(megabytes=2)
def _badge(livery: Livery, diameter: int) -> pygame.Surface:
    """The emblem on the lower right of the rim, no smaller than can be made out."""
    radius = min(20, max(12, 600 / diameter))
    return on_canvas(roundel(livery, radius, 31, 31), diameter)
