"""Draws the goal's markers that lie on the ground (B11, B14)."""

from collections.abc import Collection
from math import dist

from game.geometry import Circle
from game.model.table_state import Marker, Table
from game.render import sprites, strokes, text
from game.render.camera import Camera
from game.render.display_list import DrawTarget
from game.render.surface_cache import blit_centred
from game.render.table.model_pictures import livery_of
from game.render.theme import ARCANE, DANGER, GOLD, WHITE

_JOINED_LOOK = "ward-point"
"""Markers of this look are joined by lines, since it matters who stands between them."""
_SMALLEST = 24
"""Pixels across. A drawing is never smaller, so that it can be found on a whole table."""
_BANNER = 1.5
"""The most inches across that a banner is drawn, however wide its site is."""


def draw_markers(surface: DrawTarget, camera: Camera, table: Table) -> None:
    markers = sorted(table.ground_markers, key=lambda each: -each.circle.radius)
    corners = [each for each in markers if each.look == _JOINED_LOOK]
    for one, other in zip(corners, corners[1:] + corners[:1], strict=True):
        ends = [camera.to_screen(each.circle.centre) for each in (one, other)]
        if one.state and other.state:
            strokes.polyline(surface, ends, WHITE, 3, edged=True)
        else:
            strokes.dashed(surface, ends, ARCANE, 2, dash=6, edged=True)
    for marker in markers:
        if camera.shows(marker.circle.centre, -1.5 * marker.circle.radius - marker.danger):
            _draw_marker(surface, camera, table, marker)


def draw_covered_markers(
    surface: DrawTarget, camera: Camera, table: Table, bases: Collection[Circle]
) -> None:
    """Draws a badge at the foot of each base that hides a marker."""
    for marker in table.ground_markers:
        for base in bases:
            if marker.circle.radius <= base.radius > dist(base.centre, marker.circle.centre):
                (x, y), out = camera.to_screen(base.centre), camera.pixels(base.radius) * 0.9
                drawing = sprites.marker_drawing(marker.look, marker.state)
                blit_centred(surface, sprites.goal_badge(drawing, _SMALLEST), (x - out, y + out))


def _draw_marker(surface: DrawTarget, camera: Camera, table: Table, marker: Marker) -> None:
    (x, y), radius = camera.to_screen(marker.circle.centre), camera.pixels(marker.circle.radius)
    if marker.danger:
        reach = radius + camera.pixels(marker.danger)
        strokes.disc(surface, (x, y), reach, DANGER, 40)
        strokes.ring(surface, (x, y), reach, DANGER, 2, dash=7, edged=True)
    drawing, across = sprites.marker_drawing(marker.look, marker.state), 2 * radius
    colour = livery_of(table, marker.state).colour if marker.state in table.crews else GOLD
    if drawing == "markers/site":
        across = min(across, camera.pixels(_BANNER))
        strokes.disc(surface, (x, y), radius, colour, 40)
        strokes.ring(surface, (x, y), radius, colour, 2, edged=True)
        below = x, y + max(across, _SMALLEST) / 2 + 3
        text.write(surface, marker.name, below, 14, WHITE, bold=True, anchor="midtop")
    else:
        strokes.ring(surface, (x, y), max(radius, _SMALLEST / 2) + 3, GOLD, 1.5, dash=4, edged=True)
    if across <= sprites.LARGEST_FIGURE:
        picture = sprites.goal_picture(drawing, round(max(across, _SMALLEST)), colour)
        blit_centred(surface, picture, (x, y))
