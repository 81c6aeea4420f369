"""Finds the scale at which a map's doorways are wide enough for a game's Models."""

from math import ceil
from typing import NamedTuple

import shapely

from game.content.io.size_limits import MAX_TABLE_SIDE
from game.content.scaled_maps import scaled_name, split_scale
from game.content.universal_vtt import is_universal_vtt
from game.geometry import at_most
from game.geometry.regions import to_shapely
from game.model.setup import Setup
from game.model.table_state import Table
from game.rules.scenarios.map_checks import profiles_in_play

_STEP = 0.25
"""The scale offered is a multiple of this."""
_NARROWEST_DOOR = 0.95
"""Squares, or a Tiled map's inches. A narrower portal is a window, unless nothing is wider."""


class ScaleOffer(NamedTuple):
    """A larger scale for a map, that in words, the map's name at it, and the reason for it."""

    scale: float
    label: str
    map: str
    text: str


def scale_offer(setup: Setup) -> ScaleOffer | None:
    """The least scale at which the widest base fits every open door, if it does not fit now."""
    terrain, named = setup.terrain, split_scale(setup.map.source)
    lines = [to_shapely(each.shape) for each in terrain.doorways if not each.kinds]
    if not (named and lines):
        return None
    file, scale = named
    # The two leaves of a double door are one opening.
    widths = shapely.length(shapely.get_parts(shapely.line_merge(shapely.union_all(lines))))
    door = float(min((w for w in widths if w >= _NARROWEST_DOOR * scale), default=max(widths)))
    widest = max(profiles_in_play(Table.opening(setup)), key=lambda each: each.base)
    if at_most(widest.base, door):
        return None
    wanted = ceil(round(scale * widest.base / door / _STEP, 6)) * _STEP
    width, height = (side * wanted / scale for side in (terrain.width, terrain.height))
    if max(width, height) > MAX_TABLE_SIDE:
        return None
    label = f"{wanted:g}” a square" if is_universal_vtt(file) else f"{wanted:g} × the size"
    text = (
        f"The {widest.base:g}” base of {widest.name} is too wide for a {door:.3g}” doorway. "
        f"It fits at {label}, on a table of {width:g}” × {height:g}”."
    )
    return ScaleOffer(wanted, label, scaled_name(file, wanted), text)
