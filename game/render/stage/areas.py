"""T8: the Areas on the table, each within a line that gives its true size."""

from math import dist

from game.geometry import ahead, bearing
from game.model.table import Area, Table
from game.render import miniatures, strokes
from game.render.camera import Camera
from game.render.display_list import Target
from game.render.pictures import stamp
from game.render.theme import ARCANE, CONDITION_COLOURS, GOLD, HERD, INK, WHITE, Colour, mix


def draw_areas(surface: Target, camera: Camera, table: Table) -> None:
    for area in table.areas:
        if area.leads_to and area.circle.centre < area.leads_to:
            _draw_link(surface, camera, area)
    for area in table.areas:
        if camera.shows(area.circle.centre, -1.5 * area.circle.radius):
            _draw_area(surface, camera, area)


def _draw_area(surface: Target, camera: Camera, area: Area) -> None:
    """The token on its rim is that of the Condition that it threatens."""
    (x, y), radius = camera.to_screen(area.circle.centre), camera.pixels(area.circle.radius)
    if 2 * radius > miniatures.LARGEST_FIGURE:
        strokes.disc(surface, (x, y), radius, _colour(area), 90)
    elif picture := miniatures.area_picture(area, round(2 * radius)):
        stamp(surface, picture, (x, y))
    dash = 0 if area.leads_to or (area.hazard and not area.trap) else 5
    strokes.ring(surface, (x, y), radius, _colour(area), 1.5, dash=dash, edged=True)
    if area.hazard:
        size = round(min(max(camera.pixels(0.4), 11), 22))
        token = miniatures.condition_token(area.hazard.condition.number, size)
        stamp(surface, token, (x, y + radius))


def _draw_link(surface: Target, camera: Camera, portal: Area) -> None:
    here, there = portal.circle.centre, portal.leads_to or portal.circle.centre
    heading, radius = bearing(here, there), portal.circle.radius
    ends = (ahead(here, heading, inches) for inches in (radius, dist(here, there) - radius))
    strokes.dashed(surface, [camera.to_screen(end) for end in ends], ARCANE, 2, dash=4, edged=True)


def _colour(area: Area) -> Colour:
    if area.hazard:
        return INK if area.trap else mix(CONDITION_COLOURS[area.hazard.condition], WHITE, 0.25)
    return ARCANE if area.leads_to else GOLD if area.shelter else HERD
