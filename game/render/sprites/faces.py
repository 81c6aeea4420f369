"""Hunters' faces: head-and-shoulders portraits, generated from a name or a seed.

They are SVG in a circle of radius 50, so one face serves at any size. What tells two apart when
they are small is in large areas of colour: the backdrop, the hair and the headwear.
"""

from random import Random
from typing import NamedTuple

import pygame

from game.render.surface_cache import cached_surface, css, from_svg
from game.render.text import write_centred_glyphs
from game.render.theme import PLATE, Colour, mix

PERSONAL_COLOURS: tuple[Colour, ...] = (
    (250, 192, 64),
    (128, 206, 255),
    (246, 112, 104),
    (140, 222, 104),
    (190, 120, 240),
    (244, 240, 228),
    (48, 190, 176),
    (252, 172, 206),
)
"""Backdrops, one for each hunter of a crew. All are light enough to bear a dark letter."""

_SKINS = (244, 208, 178), (227, 173, 132), (201, 144, 100), (160, 106, 70), (116, 76, 52)
_HAIR_COLOURS = "#1e1a1c", "#4a2e1c", "#7d4a22", "#b8481c", "#d9ae4e", "#dcd8d0", "#7c7a7c"
_EYE_COLOURS = "#3a2414", "#2f5f86", "#3f6a34", "#6a4a1c"
_LINE = "#241812"
_CAP = "M-24-2C-30-44 30-44 24-2"
_HAIRSTYLES = (  # What lies behind the head, and what lies over it.
    ("", _CAP + "Q22-16 14-20Q0-16-14-20Q-22-16-24-2Z"),
    ("M-25-12Q-36 20-29 36H29Q36 20 25-12Z", _CAP + "Q16-12 0-24Q-16-12-24-2Z"),
    ("M-26-14Q-35 12-26 21H26Q35 12 26-14Z", _CAP + "L20-15H-20Z"),
    ("M-11-35a11 9 0 1 1 22 0a11 9 0 1 1-22 0Z", _CAP + "Q20-22 0-23Q-20-22-24-2Z"),
    (
        "M-24 12a10 10 0 0 1-8-16a11 11 0 0 1 3-19a12 12 0 0 1 16-13a15 13 0 0 1 26 0"
        "a12 12 0 0 1 16 13a11 11 0 0 1 3 19a10 10 0 0 1-8 16Z",
        _CAP + "q-6-6-6-15q-7 3-12-3q-6 5-12 0q-5 6-12 3q0 9-6 15Z",
    ),
    ("", "M-24 0-30-20-23-22-23-35-12-32-5-43 3-34 15-40 17-30 29-27 24 0 17-19 6-15 0-21-17-17Z"),
    ("M16 0Q34 4 29 18Q36 26 29 32Q32 42 23 44Q15 38 19 30Z", _CAP + "Q20-14 12-23Q-4-8-24-2Z"),
)
_MARKS = (
    *("", "", ""),
    '<path d="M-16-11-9 12M-15 6-8 4" stroke="#8c3a30" stroke-width="1.6"/>',
    '<path d="M-17 7h9M-16 11h7M8 7h9M9 11h7" stroke="#f4efe2" stroke-width="2.2"/>',
    '<path d="M-15 6h.1M-11 8h.1M-14 10h.1M15 6h.1M11 8h.1M14 10h.1" stroke="#7a4424" '
    'stroke-width="1.8"/>',
    f'<path d="M-21-14 22 3" stroke="{_LINE}" stroke-width="2"/>'
    f'<ellipse cx="9.5" cy="-1" rx="7" ry="6" fill="{_LINE}"/>',
    '<circle cx="-23" cy="10" r="3.4" fill="none" stroke="#f0c850" stroke-width="1.8"/>',
)
_HOOD = "M0-44Q36-34 33 10Q32 30 10 37L8 31Q26 20 24-6Q16-24 0-26Q-16-24-24-6Q-26 20-8 31L-10 37"
_HOOD += "Q-32 30-33 10Q-36-34 0-44Z"
_HEADWEAR = {  # By profile, as its miniature wears it: each part's outline and colour.
    "cazador": (
        ("M10-30Q22-46 33-33Q26-33 19-24Z", "#fbf6ea"),
        ("M-19-22-16-39Q0-45 16-39L19-22Z", "#3c3436"),
        ("M-19-22-18-30H18L19-22Z", "#b8342c"),
        ("M-40-19Q0-32 40-19Q0-11-40-19Z", "#2b2527"),
    ),
    "stalker": ((_HOOD, "cloth"),),
    "rogue": ((_HOOD, "dark cloth"),),
    "chevalier": (("M-26 12V-12C-26-46 26-46 26-12V12L18 16V-12H3V3H-3V-12H-18V16Z", "#b4bcc6"),),
    "vigilant": (("M-21-20C-21-46 21-46 21-20L33-13H-33Z", "#8e98a4"),),
    "duelist": (("M-23-16Q-42-30-10-39Q24-44 25-20Q0-25-23-16Z", "cloth"),),
}


class Features(NamedTuple):
    """What one face is made of."""

    skin: Colour
    hair: str
    hairstyle: tuple[str, str]
    eyes: str
    jaw: int
    brow: float
    smile: float
    nose: float
    mark: str


def features_of(seed: str | int) -> Features:
    """The features for a name or a seed, the same on every machine."""
    pick = Random(str(seed))
    return Features(
        skin=pick.choice(_SKINS),
        hair=pick.choice(_HAIR_COLOURS),
        hairstyle=pick.choice(_HAIRSTYLES),
        eyes=pick.choice(_EYE_COLOURS),
        jaw=pick.randint(9, 20),
        brow=pick.uniform(-1.5, 3),
        smile=pick.uniform(-1.5, 4.5),
        nose=pick.uniform(2.5, 4.5),
        mark=pick.choice(_MARKS),
    )


@cached_surface(megabytes=4)
def face(
    seed: str | int, pixels: int, *, livery: Colour, backdrop: Colour, profile_id: str = ""
) -> pygame.Surface:
    """A round portrait, `pixels` square, of the hunter with this name or stored seed.

    The clothes and the rim wear `livery`, and `profile_id` chooses the headwear. A hood or a
    cap is a darker shade of `backdrop`.
    """
    features = features_of(seed)
    behind, over = features.hairstyle
    headwear = _HEADWEAR.get(profile_id, ())
    shade = mix(features.skin, (70, 30, 20), 0.3)
    hair_behind = "" if headwear and behind.startswith("M-11") else behind  # No bun under a hat.
    cloths = {"cloth": css(mix(backdrop, PLATE, 0.4)), "dark cloth": css(mix(backdrop, PLATE, 0.7))}
    parts = (
        f'<circle r="49" fill="{css(backdrop)}"/>',
        _part(hair_behind, features.hair),
        _part("M-33 35Q-24 28-10 27H10Q24 28 33 35A48 48 0 0 1-33 35Z", css(livery)),
        _part("M-9 16V29L0 38 9 29V16Z", css(shade)),
        _head(features, css(shade)),
        _part(_HAIRSTYLES[0][1] if headwear and not behind else over, features.hair),
        *(_part(outline, cloths.get(colour, colour)) for outline, colour in headwear),
        f'<circle r="47" fill="none" stroke="{css(livery)}" stroke-width="5"/>',
        f'<circle r="49.2" fill="none" stroke="{css(PLATE)}" stroke-width="1.6"/>',
    )
    return from_svg("".join(parts), (pixels, pixels))


@cached_surface(megabytes=1)
def name_badge(letters: str, pixels: int, colour: Colour) -> pygame.Surface:
    """A disc of a light colour that bears an initial or a number."""
    disc = f'<circle r="50" fill="{css(PLATE)}"/><circle r="43" fill="{css(colour)}"/>'
    badge, size = from_svg(disc, (pixels, pixels)), pixels * (0.8 if len(letters) < 2 else 0.6)
    write_centred_glyphs(badge, letters, (pixels / 2, pixels / 2), max(1, round(size)), PLATE)
    return badge


def _part(outline: str, colour: str) -> str:
    return f'<path d="{outline}" fill="{colour}" stroke="{_LINE}" stroke-width="1.3"/>'


def _head(features: Features, shade: str) -> str:
    skin, jaw, nose = css(features.skin), features.jaw, features.nose
    eye = (
        '<path d="M4.5-1Q9.5-6.5 14.5-1Q9.5 2.8 4.5-1Z" fill="#fbf6ea"/>'
        f'<circle cx="9.3" cy="-1.5" r="2.7" fill="{features.eyes}"/>'
        f'<circle cx="9.3" cy="-1.5" r="1.3" fill="{_LINE}"/>'
        f'<path d="M4.5-1Q9.5-6.5 14.5-1" fill="none" stroke="{_LINE}" stroke-width="1.4"/>'
        f'<path d="M4 {features.brow - 9:.1f}Q10-11 16-8.5" fill="none" stroke="{_LINE}" '
        'stroke-width="2.1"/>'
    )
    return "".join(
        (
            _part("M-21-4C-28-8-27 8-20 8H20C27 8 28-8 21-4Z", skin),
            _part(f"M-21-8C-22-38 22-38 21-8C22 14 {jaw} 27 0 27C{-jaw} 27-22 14-21-8Z", skin),
            f'<path d="M21-8C22 14 {jaw} 27 0 27Q19 16 16-16Z" fill="{shade}" opacity=".5"/>',
            f'{eye}<g transform="scale(-1 1)">{eye}</g>',
            f'<path d="M1.5 1 {nose:.1f} 9Q0 11.5 {-nose:.1f} 9" fill="none" stroke="{shade}" '
            'stroke-width="1.7"/>',
            f'<path d="M-7 16.5Q0 {16.5 + features.smile:.1f} 7 16.5" fill="none" '
            'stroke="#5c2420" stroke-width="2"/>',
            features.mark,
        )
    )
