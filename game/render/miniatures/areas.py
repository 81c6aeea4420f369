"""T8: an Area as a picture. What it does decides how it looks, so a player's own are drawn too."""

import pygame

from game.geometry import Kind
from game.model.table import Area
from game.model.terms import Condition
from game.render.miniatures.bases import on_canvas
from game.render.miniatures.drawings import sign
from game.render.miniatures.sculpting import sculpture
from game.render.pictures import kept
from game.render.theme import CONDITION_COLOURS, INK, Colour

_MOULDED = ("jaws", "snare")
_HAZARDS = {Condition.BURNING: "fire", Condition.POISONED: "poison"}
_FINEST = 700
"""Pixels across. A larger picture is stretched from this, since SVG is slow when large."""


def area_look(area: Area) -> str | None:
    """Its drawing's name, or None for plain terrain, which the board paints by its kinds."""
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
    """Shared, and larger than the Area, which is `diameter` across in the middle of it."""
    look = area_look(area)
    colour = CONDITION_COLOURS[area.hazard.condition] if area.hazard else INK
    return _picture(look, colour, max(1, diameter)) if look else None


@kept(megabytes=24)
def _picture(look: str, colour: Colour, diameter: int) -> pygame.Surface:
    if look in _MOULDED:
        return sculpture((f"areas/{look}",), colour, diameter)
    picture = on_canvas(sign(f"areas/{look}", colour, 1), min(diameter, _FINEST))
    stretch = diameter / _FINEST
    return pygame.transform.smoothscale_by(picture, stretch) if stretch > 1 else picture
