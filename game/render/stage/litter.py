"""What lies on the ground: camps, carcasses and bodies."""

from collections.abc import Iterable, Iterator
from math import dist

import pygame

from game.geometry import Point
from game.model.table import Table, Token
from game.render import miniatures
from game.render.camera import Camera
from game.render.pictures import faded
from game.render.stage.figures import Blit, centred, livery_of

CAMP_ACROSS = 2.0
"""H16: a camp is a point, and its picture covers the inch round it in which loads are banked."""
_PILED = 0.4
"""Carcasses nearer each other than this cannot be told apart."""


def litter(camera: Camera, table: Table) -> Iterator[Blit]:
    for crew in table.crews.values():
        if crew.camp and camera.shows(crew.camp, -CAMP_ACROSS):
            camp = miniatures.camp(round(camera.pixels(CAMP_ACROSS)), livery_of(table, crew.id))
            yield centred(camp, camera.to_screen(crew.camp))
            if crew.banked:
                yield _count(camera, crew.camp, CAMP_ACROSS / 2, crew.banked)
    tokens = [token for token in table.tokens if camera.shows(token.at, -1)]
    for token in tokens:
        yield centred(_picture(camera, table, token), camera.to_screen(token.at))
    for pile in _piles(token for token in tokens if token.of is None):
        if len(pile) > 1:
            yield _count(camera, pile[0].at, pile[0].base.radius, len(pile))


def _picture(camera: Camera, table: Table, token: Token) -> pygame.Surface:
    diameter = round(camera.pixels(2 * token.base.radius))
    if token.of is None:
        return miniatures.carcass(diameter)
    body = miniatures.fallen_body(diameter, livery_of(table, table.models[token.of].side))
    return faded(body, 0.5 if token.scavenged else 1)


def _piles(carcasses: Iterable[Token]) -> list[list[Token]]:
    piles: list[list[Token]] = []
    for carcass in carcasses:
        if pile := next((each for each in piles if dist(each[0].at, carcass.at) < _PILED), None):
            pile.append(carcass)
        else:
            piles.append([carcass])
    return piles


def _count(camera: Camera, at: Point, radius: float, count: int) -> Blit:
    badge = miniatures.load_badge(count, round(max(13, camera.pixels(0.42))))
    return centred(badge, camera.to_screen((at[0] + radius * 0.7, at[1] + radius * 0.85)))
