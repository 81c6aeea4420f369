"""Painted miniatures and the tokens that go with them, as shared pictures.

Place any of them with `pictures.stamp(surface, picture, centre)`. A miniature's picture is
larger than its base, to hold its weapons and shadow. Headings are radians clockwise from east::

    miniature("stalker", 40, LIVERIES[0], heading=0.5, letter="S", readied=("bow",))
    miniature("wolf", 40, Wild.FOE, heading=0.5, letter="W")
    counter("W", 22, Wild.FOE)

`figures` stands a Model on its base, `tokens` has what lies on the table or flies over it, `areas`
has the Areas, and `markers` the small flat signs. `sculpting` turns the SVG in `assets/art` into
lit relief.
"""

from game.render.miniatures.areas import area_look, area_picture
from game.render.miniatures.bases import Side, Wild, side_colour
from game.render.miniatures.figures import LARGEST_FIGURE, counter, miniature
from game.render.miniatures.markers import (
    condition_token,
    crest,
    emblem,
    held_badge,
    load_badge,
    marker,
    window_icon,
)
from game.render.miniatures.tokens import (
    camp,
    carcass,
    fallen_body,
    flying_arrow,
    thrown,
    thrown_rock,
)

__all__ = [
    "LARGEST_FIGURE",
    "Side",
    "Wild",
    "area_look",
    "area_picture",
    "camp",
    "carcass",
    "condition_token",
    "counter",
    "crest",
    "emblem",
    "fallen_body",
    "flying_arrow",
    "held_badge",
    "load_badge",
    "marker",
    "miniature",
    "side_colour",
    "thrown",
    "thrown_rock",
    "window_icon",
]
