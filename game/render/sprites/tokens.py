"""Sprites of tokens, projectiles and Areas. Each is larger than the size that it is given."""

import pygame

from game.geometry import Kind
from game.model.table_state import Area
from game.model.terms import Condition
from game.render.sprites.bases import emblem_svg, on_canvas
from game.render.sprites.relief_shading import relief_sprite
from game.render.sprites.svg_art import drawing_names, drawing_svg
from game.render.surface_cache import blank, blit_centred, cached_surface, css
from game.render.text import measure, write_centred_glyphs
from game.render.theme import BLACK, CONDITION_COLOURS, GOLD, HERD, INK, PLATE, Colour, Livery

_IN_RELIEF = ("jaws", "snare")
_HAZARDS = {Condition.BURNING: "fire", Condition.POISONED: "poison"}
_MAX_SVG_DIAMETER = 700
"""Pixels across. A larger picture is stretched from this, since SVG is slow when large."""


@cached_surface(megabytes=2)
def carcass(diameter: int) -> pygame.Surface:
    """H15: a fallen animal, on a flat token `diameter` across."""
    return _flat_token("tokens/carcass", HERD, diameter)


@cached_surface(megabytes=2)
def fallen_body(diameter: int, livery: Livery) -> pygame.Surface:
    """H19: a dead Character, on a flat token `diameter` across."""
    return _flat_token("tokens/body", livery.colour, diameter)


@cached_surface(megabytes=4)
def camp(diameter: int, livery: Livery) -> pygame.Surface:
    """H8: a tent, a fire and the crew's pennant, about `diameter` across."""
    diameter = max(1, diameter)
    picture = relief_sprite(("tokens/camp",), livery.colour, diameter)
    picture.blit(on_canvas(emblem_svg(livery, 11, 5, -40), diameter))
    return picture


@cached_surface(megabytes=1)
def flying_arrow(length: int, heading: float) -> pygame.Surface:
    """An arrow pointing along `heading`."""
    return relief_sprite(("tokens/arrow",), BLACK, max(1, length), heading)


@cached_surface(megabytes=1)
def thrown_object(name: str, colour: Colour, diameter: int) -> pygame.Surface:
    """A "rock", a "flask" that holds something of `colour`, or a "net"."""
    return relief_sprite((f"tokens/{name}",), colour, max(1, diameter))


@cached_surface(megabytes=12)
def goal_picture(drawing: str, diameter: int, colour: Colour = INK) -> pygame.Surface:
    """An Objective's or a marker's drawing, `diameter` across."""
    diameter = max(1, diameter)
    picture = relief_sprite((drawing,), colour, min(diameter, _MAX_SVG_DIAMETER))
    return _stretched(picture, diameter)


def marker_drawing(look: str, state: str = "") -> str:
    """B11: the name of a marker's drawing. A look that has none of its own is a banner."""
    names = f"markers/{look}-{state}", f"markers/{look}"
    return next((name for name in names if name in drawing_names()), "markers/site")


@cached_surface(megabytes=1)
def goal_badge(drawing: str, size: int) -> pygame.Surface:
    """A drawing on a dark disc `size` across, to go above a Model."""
    badge = blank((size, size))
    pygame.draw.aacircle(badge, GOLD, badge.get_rect().center, size / 2 - 0.5)
    pygame.draw.aacircle(badge, PLATE, badge.get_rect().center, size / 2 - 1.5)
    blit_centred(badge, goal_picture(drawing, round(size * 0.8)), (size / 2, size / 2))
    return badge


@cached_surface(megabytes=1)
def value_badge(value: int, size: int) -> pygame.Surface:
    """B14: "×3" on a gold plate `size` high."""
    badge = blank((round(size * 1.6), size))
    pygame.draw.rect(badge, GOLD, badge.get_rect(), border_radius=size // 2)
    write_centred_glyphs(badge, f"×{value}", badge.get_rect().center, round(size * 0.85), BLACK)
    return badge


@cached_surface(megabytes=1)
def elevation_badge(words: str, size: int) -> pygame.Surface:
    """E2: an arrowhead that points up, and a Model's elevation, on a pale plate `size` high."""
    arrow, lettering = size * 0.85, round(size * 0.85)
    badge = blank((round(arrow + measure(words, lettering, bold=True)[0] + size * 0.25), size))
    pygame.draw.rect(badge, PLATE, badge.get_rect(), border_radius=size // 3)
    pygame.draw.rect(badge, INK, badge.get_rect().inflate(-2, -2), border_radius=size // 3 - 1)
    corners = [(size * x, size * y) for x, y in ((0.48, 0.24), (0.76, 0.72), (0.2, 0.72))]
    pygame.draw.polygon(badge, BLACK, corners)
    pygame.draw.aalines(badge, BLACK, True, corners)
    middle = round((arrow + badge.width - size * 0.15) / 2), size // 2
    write_centred_glyphs(badge, words, middle, lettering, BLACK)
    return badge


def _stretched(picture: pygame.Surface, diameter: int) -> pygame.Surface:
    """A picture at its full size, if that was too large to draw it at."""
    stretch = diameter / _MAX_SVG_DIAMETER
    return pygame.transform.smoothscale_by(picture, stretch) if stretch > 1 else picture


def _flat_token(drawing: str, colour: Colour, diameter: int) -> pygame.Surface:
    """A token with a dashed rim and no shadow, unlike a base, which blocks the way."""
    diameter = max(1, diameter)
    picture = on_canvas(
        '<circle r="50" fill="#1c100c" opacity=".5"/>'
        f'<circle r="48" fill="none" stroke="{css(colour)}" stroke-width="4" '
        'stroke-dasharray="7.85 11"/>',
        diameter,
    )
    picture.blit(relief_sprite((drawing,), colour, diameter))
    return picture


def area_art_name(area: Area) -> str | None:
    """T8: the name of an Area's drawing, chosen by what it does, so a player's own have one.

    It is None for plain terrain, which the board paints by its kinds.
    """
    threat = area.hazard.condition if area.hazard else None
    if area.leads_to:
        return "portal"
    if area.trap:
        return "snare" if threat is Condition.KNOCKED_DOWN else "jaws"
    if threat is Condition.BURNING and Kind.DANGEROUS in area.kinds:
        return "molten"
    if threat:
        return _HAZARDS.get(threat, "hazard")
    if area.shelter:
        return "shelter"
    thin = set(area.kinds) <= {Kind.OBSCURING, Kind.DIFFICULT}
    return "smoke" if thin and Kind.OBSCURING in area.kinds else None


def area_picture(area: Area, diameter: int) -> pygame.Surface | None:
    """An Area's cached sprite, with the Area `diameter` across in the middle of it."""
    art_name = area_art_name(area)
    colour = CONDITION_COLOURS[area.hazard.condition] if area.hazard else INK
    return _area_sprite(art_name, colour, max(1, diameter)) if art_name else None


@cached_surface(megabytes=24)
def _area_sprite(art_name: str, colour: Colour, diameter: int) -> pygame.Surface:
    if art_name in _IN_RELIEF:
        return relief_sprite((f"areas/{art_name}",), colour, diameter)
    shapes = drawing_svg(f"areas/{art_name}", colour, 1)
    picture = on_canvas(shapes, min(diameter, _MAX_SVG_DIAMETER))
    return _stretched(picture, diameter)
