"""A Model's sprite: a `miniature`, or a lettered `counter`."""

import math
from io import BytesIO

import pygame
from PIL import Image

from game.injectables import injectable
from game.render.sprites.bases import BaseSide, NonCrewSide, base, on_canvas, side_colour
from game.render.sprites.icons import emblem
from game.render.sprites.relief_shading import relief_sprite
from game.render.sprites.svg_art import drawing_names
from game.render.surface_cache import blank, blit_centred, cached_surface, css
from game.render.text import write_centred_glyphs
from game.render.theme import INK, Livery, ink_on

SMALLEST_FIGURE = 15
"""A base fewer pixels across than this shows a letter."""
LARGEST_FIGURE = 2000
"""Ask for none more pixels across than this: memory grows with the square. Draw a plain disc."""

_BEHIND = math.radians(140)  # where an emblem hides no head and no weapon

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
    "book-of-rituals": "book",
    "fire-bomb": "bomb",
    "flintlock-pistol": "pistol",
    "flintlock-rifle": "rifle",
    "hand-weapon": "sword",
    "lacerating-trap": "trap",
    "poison-urn": "urn",
    "religious-symbol": "symbol",
    "sawbones-kit": "kit",
    "serrated-blade": "sword",
    "smoke-canister": "canister",
    "spear-of-achilles": "spear",
    "strangling-snare": "snare",
    "throwing-knives": "knife",
    "trophy-arm": "rifle",
    "trophy-blade": "sword",
    "trophy-knuckle": "great-weapon",
    "trophy-teeth": "whip",
    "trophy-tooth": "spear",
}


@injectable
@cached_surface(megabytes=10)
def miniature(
    profile_id: str,
    diameter: int,
    side: BaseSide,
    *,
    heading: float,
    letter: str,
    readied: tuple[str, ...] | None = None,
    soldiers: int | None = None,
) -> pygame.Surface:
    """The figure for `profile_id` on its base, holding the weapon ids `readied`.

    Of a figure that is a group, `soldiers` says how many are left.
    It is a counter showing `letter` if the base is too small, or if we have no such figure.
    """
    figure = f"figures/{profile_id}"
    if diameter < SMALLEST_FIGURE or figure not in drawing_names():
        return counter(letter, diameter, side)
    if soldiers is not None:
        figure += f"#{soldiers}"
    drawings = (*_weapons(profile_id, readied), figure)
    picture = base(diameter, side, textured=True).copy()
    picture.blit(relief_sprite(drawings, side_colour(side), diameter, heading))
    if isinstance(side, Livery):
        _draw_emblem(picture, side, diameter, heading + _BEHIND)
    return picture


@cached_surface(megabytes=4)
def bare_figure(
    profile_id: str,
    diameter: int,
    side: BaseSide,
    heading: float,
    letter: str,
    readied: tuple[str, ...],
) -> pygame.Surface:
    """A figure, or else its letter, with no base under it."""
    figure = f"figures/{profile_id}"
    if diameter >= SMALLEST_FIGURE and figure in drawing_names():
        drawings = (*_weapons(profile_id, readied), figure)
        return relief_sprite(drawings, side_colour(side), diameter, heading)
    picture = blank((diameter, diameter), INK)
    write_centred_glyphs(picture, letter[:2], picture.get_rect().center, diameter * 2 // 3 + 1, INK)
    return picture


@cached_surface(megabytes=4)
def picture_token(png: bytes, diameter: int, side: BaseSide) -> pygame.Surface:
    """A base with a profile's own picture on it, upright and cut round."""
    token, across = base(diameter, side, textured=False).copy(), max(1, round(diameter * 0.84))
    image = Image.open(BytesIO(png)).convert("RGBA").resize((across, across))
    picture = pygame.image.frombytes(image.tobytes(), image.size, "RGBA")
    mask = pygame.Surface(image.size, pygame.SRCALPHA)
    pygame.draw.aacircle(mask, "white", (across / 2, across / 2), across / 2)
    picture.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
    blit_centred(token, picture, token.get_rect().center)
    if isinstance(side, Livery):
        _draw_emblem(token, side, diameter, math.pi / 4)
    return token


@cached_surface(megabytes=4)
def counter(letter: str, diameter: int, side: BaseSide) -> pygame.Surface:
    """A base with a letter or two in place of a figure. A crew's is filled with its colour."""
    diameter = max(1, diameter)
    picture = base(diameter, side, textured=False).copy()
    ink = side_colour(side) if side is NonCrewSide.HERD else INK
    if isinstance(side, Livery):
        picture.blit(on_canvas(f'<circle r="42" fill="{css(side.colour)}"/>', diameter))
        ink = ink_on(side.colour)
    size = round(diameter * (0.7 if len(letter) < 2 else 0.5))
    write_centred_glyphs(picture, letter[:2], picture.get_rect().center, size, ink)
    if isinstance(side, Livery):
        _draw_emblem(picture, side, diameter, math.pi / 4)
    return picture


def _weapons(profile_id: str, readied: tuple[str, ...] | None) -> tuple[str, ...]:
    if profile_id not in _USUAL_WEAPONS:
        return ()
    held = _USUAL_WEAPONS[profile_id] if readied is None else readied
    drawings = (f"weapons/{_DRAWN_AS.get(weapon, weapon)}" for weapon in held)
    known = tuple(drawing for drawing in drawings if drawing in drawing_names())
    return known or ("weapons/unarmed",)


def _draw_emblem(picture: pygame.Surface, livery: Livery, diameter: int, bearing: float) -> None:
    """Put the emblem upright on the rim, no smaller than can be made out.

    On a base too small for a figure it stands further out, to leave the letter clear.
    """
    most, out = (0.5, 0.43) if diameter >= SMALLEST_FIGURE else (0.75, 0.7)
    size = max(1, round(min(most * diameter, max(0.24 * diameter, 13))))
    x, y = pygame.Vector2(out * diameter, 0).rotate_rad(bearing) + picture.get_rect().center
    blit_centred(picture, emblem(livery, size), (x, y))
