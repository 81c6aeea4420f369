"""What the browser shows of each save. A file is read, and its table painted, once it is seen."""

from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Rect

from game.host.match import Match
from game.host.named_saves import Filed
from game.host.setups import map_art
from game.model.errors import BadInputError
from game.model.maps import Map, MapLabel
from game.model.table import Table
from game.render import theme
from game.render.board.thumbnail import Thumbnail
from game.render.still import peopled
from game.ui.menus.progress import progress
from game.ui.sheet import Sheet

_KEPT = 40


class Glimpse(NamedTuple):
    table: Table
    map: MapLabel
    seats: tuple[str | None, ...]

    @property
    def stage(self) -> str:
        table = self.table
        reached = f"Ended in Round {table.clock.round}" if table.outcome else progress(table)
        return f"{table.scenario.name} · {reached}"


class Cards:
    """Ask for whatever is in view on each frame; `work` then does a little of what is missing."""

    def __init__(self, size: tuple[int, int]) -> None:
        """`size` is that of the largest picture, in pixels."""
        self._size = size
        self._read: dict[Filed, Glimpse | BadInputError] = {}
        self._grounds: dict[MapLabel, Thumbnail] = {}
        self._pictures: dict[tuple[Filed, tuple[int, int]], pygame.Surface] = {}
        self._unread: list[Filed] = []
        self._unpainted: list[Glimpse] = []

    def of(self, save: Filed) -> Glimpse | BadInputError | None:
        """None until it has been read."""
        if save not in self._read:
            self._unread.append(save)
        return self._read.get(save)

    def work(self) -> None:
        if self._unread:
            self._read[self._unread[0]] = _glimpse(self._unread[0].path)
        elif self._unpainted:
            table, label, _ = self._unpainted[0]
            if label not in self._grounds:
                field = Map(label, table.terrain, map_art(label))
                self._grounds[label] = Thumbnail(field, self._size)
            self._grounds[label].paint()
        self._unread, self._unpainted = [], []

    def draw_picture(self, sheet: Sheet, frame: Rect, save: Filed) -> None:
        sheet.panel(frame, theme.PLATE)
        seen = self.of(save)
        if isinstance(seen, BadInputError):
            sheet.write("!", frame.center, 32, theme.DANGER, bold=True, anchor="center")
        elif seen and (picture := self._picture(save, seen, sheet.pixels(frame))):
            sheet.picture(picture, frame.center)

    def _picture(self, save: Filed, seen: Glimpse, frame: Rect) -> pygame.Surface | None:
        key, ground = (save, frame.size), self._grounds.get(seen.map)
        if key not in self._pictures:
            if not ground or not ground.picture:
                self._unpainted.append(seen)
                return None
            size = ground.picture.get_rect().fit(frame).size
            if len(self._pictures) >= _KEPT:
                del self._pictures[next(iter(self._pictures))]
            shrunk = pygame.transform.smoothscale(ground.picture, size)
            self._pictures[key] = peopled(shrunk, seen.table)
        return self._pictures[key]


def date_of(save: Filed) -> str:
    return f"{save.written.day} {save.written:%b %Y, %H:%M}"


def _glimpse(path: Path) -> Glimpse | BadInputError:
    try:
        match = Match.load(path)
    except BadInputError as error:
        return error.with_traceback(None)
    return Glimpse(match.table, match.setup.map, match.seats)
