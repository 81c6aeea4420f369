"""Draws what lies on the ground: Areas (T8), camps, carcasses and bodies."""

from collections.abc import Iterable, Iterator
from math import dist

import pygame

from game.geometry import Point, ahead, bearing
from game.model.table_state import Area, Table, Token
from game.render import sprites, strokes
from game.render.camera import Camera
from game.render.display_list import DrawTarget
from game.render.surface_cache import Blit, blit_centred, centred, faded
from game.render.table.model_pictures import livery_of
from game.render.theme import ARCANE, CONDITION_COLOURS, GOLD, HERD, INK, WHITE, Colour, mix


def draw_areas(surface: DrawTarget, camera: Camera, table: Table) -> None:
    for area in table.areas:
        if area.leads_to and area.circle.centre < area.leads_to:
            _draw_link(surface, camera, area)
    for area in table.areas:
        if camera.shows(area.circle.centre, -1.5 * area.circle.radius):
            _draw_area(surface, camera, area)


def _draw_area(surface: DrawTarget, camera: Camera, area: Area) -> None:
    """Draws an Area within a line of its true size, and the token of the Condition it threatens."""
    (x, y), radius = camera.to_screen(area.circle.centre), camera.pixels(area.circle.radius)
    if 2 * radius > sprites.LARGEST_FIGURE:
        strokes.disc(surface, (x, y), radius, _colour(area), 90)
    elif picture := sprites.area_picture(area, round(2 * radius)):
        blit_centred(surface, picture, (x, y))
    dash = 0 if area.leads_to or (area.hazard and not area.trap) else 5
    strokes.ring(surface, (x, y), radius, _colour(area), 1.5, dash=dash, edged=True)
    if area.hazard:
        size = round(min(max(camera.pixels(0.4), 11), 22))
        token = sprites.condition_token(area.hazard.condition.number, size)
        blit_centred(surface, token, (x, y + radius))


def _draw_link(surface: DrawTarget, camera: Camera, portal: Area) -> None:
    here, there = portal.circle.centre, portal.leads_to or portal.circle.centre
    heading, radius = bearing(here, there), portal.circle.radius
    ends = (ahead(here, heading, inches) for inches in (radius, dist(here, there) - radius))
    strokes.dashed(surface, [camera.to_screen(end) for end in ends], ARCANE, 2, dash=4, edged=True)


def _colour(area: Area) -> Colour:
    if area.hazard:
        return INK if area.trap else mix(CONDITION_COLOURS[area.hazard.condition], WHITE, 0.25)
    return ARCANE if area.leads_to else GOLD if area.shelter else HERD


CAMP_DIAMETER = 2.0
"""H16: a camp is a point, and its picture covers the inch round it in which loads are banked."""
_PILED = 0.4
"""Carcasses nearer each other than this cannot be told apart."""


def token_blits(camera: Camera, table: Table) -> Iterator[Blit]:
    for crew in table.crews.values():
        if crew.camp and camera.shows(crew.camp, -CAMP_DIAMETER):
            camp = sprites.camp(round(camera.pixels(CAMP_DIAMETER)), livery_of(table, crew.id))
            yield centred(camp, camera.to_screen(crew.camp))
            if crew.banked:
                yield _count_badge(camera, crew.camp, CAMP_DIAMETER / 2, crew.banked)
    tokens = [token for token in table.tokens if camera.shows(token.at, -1)]
    for token in tokens:
        yield centred(_token_sprite(camera, table, token), camera.to_screen(token.at))
        if token.value > 1:
            badge = sprites.value_badge(token.value, round(max(14, camera.pixels(0.42))))
            yield centred(badge, camera.to_screen((token.at[0], token.at[1] - token.base.radius)))
    for pile in _piles(token for token in tokens if token.of is None):
        if len(pile) > 1:
            yield _count_badge(camera, pile[0].at, pile[0].base.radius, len(pile))


def _token_sprite(camera: Camera, table: Table, token: Token) -> pygame.Surface:
    diameter = round(camera.pixels(2 * token.base.radius))
    if token.of is None:
        return sprites.carcass(diameter)
    body = sprites.fallen_body(diameter, livery_of(table, table.models[token.of].side))
    return faded(body, 0.5 if token.scavenged else 1)


def _piles(carcasses: Iterable[Token]) -> list[list[Token]]:
    piles: list[list[Token]] = []
    for carcass in carcasses:
        if pile := next((each for each in piles if dist(each[0].at, carcass.at) < _PILED), None):
            pile.append(carcass)
        else:
            piles.append([carcass])
    return piles


def _count_badge(camera: Camera, at: Point, radius: float, count: int) -> Blit:
    badge = sprites.load_badge(count, round(max(13, camera.pixels(0.42))))
    return centred(badge, camera.to_screen((at[0] + radius * 0.7, at[1] + radius * 0.85)))
