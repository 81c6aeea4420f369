"""Painted miniatures and the tokens that go with them, as shared pictures.

Place any of them with `pictures.stamp(surface, picture, centre)`. A miniature's picture is
larger than its base, to hold its weapons and shadow. Headings are radians clockwise from east::

    miniature("stalker", 40, LIVERIES[0], heading=0.5, letter="S", readied=("bow",))
    miniature("wolf", 40, Wild.FOE, heading=0.5, letter="W")
    counter("W", 22, Wild.FOE)

`figures` stands a Model on its base, `tokens` has what lies on the table or flies over it, and
`markers` has the small flat signs. `sculpting` turns the SVG in `assets/art` into lit relief.
"""

from game.render.miniatures.bases import Side, Wild, side_colour
from game.render.miniatures.figures import counter, miniature
from game.render.miniatures.markers import (
    condition_token,
    defending_marker,
    emblem,
    focused_marker,
    load_badge,
    window_icon,
)
from game.render.miniatures.tokens import camp, carcass, fallen_body, flying_arrow, thrown_rock

__all__ = [
    "Side",
    "Wild",
    "camp",
    "carcass",
    "condition_token",
    "counter",
    "defending_marker",
    "emblem",
    "fallen_body",
    "flying_arrow",
    "focused_marker",
    "load_badge",
    "miniature",
    "side_colour",
    "thrown_rock",
    "window_icon",
]
