"""Finds the scale at which a Universal VTT map's doorways are wide enough for a game's Models."""

from math import ceil
from typing import NamedTuple

import shapely

from game.content.io.size_limits import MAX_TABLE_SIDE
from game.content.universal_vtt import scaled_name, split_scale
from game.geometry import at_most
from game.geometry.regions import to_shapely
from game.model.setup import Setup
from game.model.table_state import Table
from game.rules.scenarios.map_checks import profiles_in_play

_STEP = 0.25
"""Inches. The scale offered is a multiple of this."""
_NARROWEST_DOOR = 0.95
"""Squares. A narrower portal is taken for a window, unless the map has nothing wider."""


class ScaleOffer(NamedTuple):
    """A larger scale for a map, its name at that scale, and the reason for it."""

    scale: float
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
    text = (
        f"The {widest.base:g}” base of {widest.name} is too wide for a {door:.3g}” doorway. "
        f"It fits at {wanted:g}” to a square, on a table of {width:g}” × {height:g}”."
    )
    return ScaleOffer(wanted, scaled_name(file, wanted), text)
