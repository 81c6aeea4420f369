"""Lays the poster out: the table with all its kills at the left, and the charts at the right."""

from collections import Counter
from collections.abc import Mapping, Sequence

import pygame
from msgspec import Struct
from pygame import Rect

from game.geometry import Point
from game.model.maps import MapArt
from game.model.table_state import Table
from game.render import strokes
from game.render.poster.heat_map import density, draw_heat, draw_legend
from game.render.poster.histograms import ScoreHistogram, draw_histograms
from game.render.table import TableRenderer
from game.render.text import write
from game.render.theme import BACKDROP, GOLD, INK, INK_DIM, PANEL, mix

_WIDTH, _MARGIN, _GAP, _HEAD = 1800, 36, 20, 128
_MAP, _BODY, _SMALL_MAPS = 860, 980, 350
_MIN_HISTOGRAM_HEIGHT = 112


class Poster(Struct, frozen=True, kw_only=True):
    """The text and data that a poster shows."""

    title: str
    facts: str
    chart: str
    unit: str
    histograms: Sequence[ScoreHistogram]
    kills: Mapping[str, Counter[Point]]
    """By who was killed."""
    games: int


def poster_picture(poster: Poster, table: Table, art: MapArt) -> pygame.Surface:
    body = max(_BODY, _SMALL_MAPS + _GAP + 120 + _MIN_HISTOGRAM_HEIGHT * len(poster.histograms))
    picture = pygame.Surface((_WIDTH, _HEAD + body + _MARGIN), depth=32)
    picture.fill(BACKDROP)
    room = _WIDTH - 2 * _MARGIN
    write(picture, poster.title, (_MARGIN, 24), 42, GOLD, title=True, width=room)
    write(picture, poster.facts, (_MARGIN, 84), 19, INK_DIM, width=room)

    left = Rect(_MARGIN, _HEAD, _MAP, body)
    right = Rect(left.right + _GAP, _HEAD, room - _MAP - _GAP, body - _SMALL_MAPS - _GAP)
    below = right.move_to(top=right.bottom + _GAP, height=_SMALL_MAPS)
    map_box = _panel(picture, left, "Where the kills fell")
    ground = _draw_all_kills(picture, map_box, poster, table, art)
    chart = _panel(picture, right, poster.chart)
    if poster.histograms:
        draw_histograms(picture, chart, poster.histograms, poster.unit)
    else:
        write(picture, "No game was finished.", chart.center, 19, INK_DIM, anchor="center")
    inside = _panel(picture, below, "Who fell where", "Each map is shaded up to its own peak")
    _draw_each_kind(picture, inside, poster, table, ground)
    return picture


def _panel(picture: pygame.Surface, rect: Rect, heading: str, note: str = "") -> Rect:
    """Draws a panel with a heading, and returns the rectangle inside it."""
    strokes.panel(picture, rect, PANEL, radius=12)
    write(picture, heading, (rect.x + 22, rect.y + 14), 23, mix(INK, GOLD, 0.45), title=True)
    write(picture, note, (rect.right - 22, rect.y + 22), 14, INK_DIM, anchor="topright")
    return Rect(rect.x + 22, rect.y + 56, rect.width - 44, rect.height - 72)


def _draw_all_kills(
    picture: pygame.Surface, part: Rect, poster: Poster, table: Table, art: MapArt
) -> pygame.Surface:
    """Draws the large heat map, and returns a picture of the bare ground."""
    view = part.move_to(height=part.height - 92)
    renderer = TableRenderer(table.terrain, art, view, synchronous=True)
    renderer.draw_ground(picture, table)
    top = renderer.camera.table_rect
    top.size = max(top.width, 1), max(top.height, 1)
    ground = picture.subsurface(top).copy()
    kills = sum(poster.kills.values(), Counter[Point]())
    field = density(kills, renderer.camera.table_size, (2 * top.width, 2 * top.height))
    draw_heat(picture, top, field)
    bar = Rect(part.x + 80, view.bottom + 44, part.width - 160, 20)
    caption = "Nothing was killed."
    if kills:
        caption = f"Kills per square inch, per 100 games ({kills.total():,} in all)"
        draw_legend(picture, bar, 100 * field.max() / poster.games, ground)
    write(picture, caption, (bar.centerx, bar.y - 8), 16, INK, anchor="midbottom")
    return ground


def _draw_each_kind(
    picture: pygame.Surface, part: Rect, poster: Poster, table: Table, ground: pygame.Surface
) -> None:
    pitch = (part.width + 14) // len(poster.kills)
    inches = (table.terrain.width, table.terrain.height)
    for number, (name, kills) in enumerate(poster.kills.items()):
        cell = Rect(part.x + number * pitch, part.y, pitch - 14, part.height - 28)
        top = ground.get_rect().fit(cell)
        picture.blit(pygame.transform.smoothscale(ground, top.size), top)
        draw_heat(picture, top, density(kills, inches, (2 * top.width + 1, 2 * top.height + 1)))
        caption = f"{name[0].upper()}{name[1:]}: {kills.total() / max(poster.games, 1):.1f} a game"
        write(picture, caption, (cell.centerx, part.bottom), 16, INK, anchor="midbottom")
