"""Cached sprites of miniatures, faces, tokens, Areas and icons.

Place any of them with `blit_centred`. A miniature's sprite is larger than its base, to
hold its weapons and shadow. Headings are radians clockwise from east.
"""

from game.render.sprites.bases import BaseSide, NonCrewSide, side_colour
from game.render.sprites.faces import PERSONAL_COLOURS, face, name_badge
from game.render.sprites.icons import (
    condition_token,
    crest,
    emblem,
    held_badge,
    load_badge,
    marker,
    window_icon,
)
from game.render.sprites.miniatures import (
    LARGEST_FIGURE,
    bare_figure,
    counter,
    miniature,
    picture_token,
)
from game.render.sprites.tokens import (
    area_art_name,
    area_picture,
    camp,
    carcass,
    elevation_badge,
    fallen_body,
    flying_arrow,
    goal_badge,
    goal_picture,
    marker_drawing,
    thrown_object,
    value_badge,
)

__all__ = [
    "LARGEST_FIGURE",
    "PERSONAL_COLOURS",
    "BaseSide",
    "NonCrewSide",
    "area_art_name",
    "area_picture",
    "bare_figure",
    "camp",
    "carcass",
    "condition_token",
    "counter",
    "crest",
    "elevation_badge",
    "emblem",
    "face",
    "fallen_body",
    "flying_arrow",
    "goal_badge",
    "goal_picture",
    "held_badge",
    "load_badge",
    "marker",
    "marker_drawing",
    "miniature",
    "name_badge",
    "picture_token",
    "side_colour",
    "thrown_object",
    "value_badge",
    "window_icon",
]
