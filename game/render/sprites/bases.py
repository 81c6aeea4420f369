"""Round bases, whose rims tell the sides apart by pattern as well as colour.

A crew's rim is solid and bears its emblem, a Foe's is toothed, and a herd animal's is thin,
unless it is Alert.
"""

import random
from enum import Enum
from functools import cache

import pygame
from pygame import Vector2

from game.render.sprites.relief_shading import sprite_size
from game.render.sprites.svg_art import drawing_svg
from game.render.surface_cache import cached_surface, css, from_svg
from game.render.theme import ALERT, FOE, HERD, PLATE, Colour, Livery, ink_on


class NonCrewSide(Enum):
    """The sides that are not a crew, and so have no crew colour."""

    FOE = "foe"
    HERD = "herd"
    ALERT_HERD = "alert-herd"


BaseSide = Livery | NonCrewSide

_SHADOW = (
    '<radialGradient id="shadow" gradientUnits="userSpaceOnUse" cx="5" cy="6" r="59">'
    '<stop offset=".72" stop-opacity=".6"/><stop offset="1" stop-opacity="0"/></radialGradient>'
    '<circle cx="5" cy="6" r="59" fill="url(#shadow)"/>'
)
_LIGHT = (
    '<linearGradient id="light" gradientUnits="userSpaceOnUse" x1="-36" y1="-36" x2="36" y2="36">'
    '<stop offset="0" stop-color="#fff" stop-opacity=".35"/>'
    '<stop offset=".45" stop-color="#fff" stop-opacity="0"/>'
    '<stop offset=".55" stop-opacity="0"/><stop offset="1" stop-opacity=".3"/></linearGradient>'
    '<circle r="48" fill="url(#light)"/>'
)
_EARTH = {
    NonCrewSide.FOE: "#2c1c1a",
    NonCrewSide.HERD: "#323a22",
    NonCrewSide.ALERT_HERD: "#5a3410",
}
_RIMS = {NonCrewSide.FOE: FOE, NonCrewSide.HERD: HERD, NonCrewSide.ALERT_HERD: ALERT}
_CREW_EARTH = "#382f26"


def side_colour(side: BaseSide) -> Colour:
    """The colour of a side's rims."""
    return side.colour if isinstance(side, Livery) else _RIMS[side]


@cached_surface(megabytes=3)
def base(diameter: int, side: BaseSide, *, textured: bool) -> pygame.Surface:
    """A base exactly `diameter` across, with its shadow, in the middle of a figure's canvas."""
    earth = _CREW_EARTH if isinstance(side, Livery) else _EARTH[side]
    if side is NonCrewSide.FOE:
        teeth = (Vector2(0, 36 if n % 2 else 46).rotate(n * 360 / 28) for n in range(28))
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in teeth)
        top = f'<polygon points="{points}" fill="{earth}"/>'
    else:
        top = f'<circle r="{44 if side is NonCrewSide.HERD else 40}" fill="{earth}"/>'
    rim = f'<circle r="50" fill="{css(PLATE)}"/><circle r="48" fill="{css(side_colour(side))}"/>'
    texture = _ground_texture() if textured else ""
    return on_canvas(_SHADOW + rim + _LIGHT + top + texture, diameter)


def emblem_svg(livery: Livery, radius: float, x: float = 0, y: float = 0) -> str:
    """A crew's emblem on a disc of its colour, as SVG."""
    return (
        f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{css(PLATE)}"/>'
        f'<circle cx="{x}" cy="{y}" r="{radius * 0.88}" fill="{css(livery.colour)}"/>'
    ) + drawing_svg(f"emblems/{livery.emblem}", ink_on(livery.colour), radius / 60, x, y)


def on_canvas(shapes: str, diameter: int) -> pygame.Surface:
    """SVG in which a base is 100 across, drawn on a figure's canvas for a base of `diameter`."""
    side = sprite_size(diameter)
    span = 100 * side / diameter
    return from_svg(shapes, (side, side), f"{-span / 2} {-span / 2} {span} {span}")


@cache
def _ground_texture() -> str:
    """Grit and tufts of grass, the same on every base."""
    scatter = random.Random(7)
    specks = []
    for _ in range(36):
        x, y = Vector2(0, scatter.uniform(16, 35)).rotate(scatter.uniform(0, 360))
        specks.append(
            f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{scatter.uniform(0.8, 2.4):.1f}" '
            f'fill="{scatter.choice(("#5d6b34", "#6b5c45", "#1c1712"))}" opacity=".6"/>'
        )
    return "".join(specks)
