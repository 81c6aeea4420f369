"""The map picker, for a map that ships with the game or the player's own."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Rect

from game.content.generator.request import MapRequest, parse_request
from game.content.maps import load_map, shipped_maps
from game.content.universal_vtt import UVTT_SUFFIXES
from game.host.scene_editor.own_tables import saved_maps
from game.model.errors import BadInputError
from game.model.maps import Map
from game.model.setup import Scenario
from game.records.text_format import count, listed
from game.render import strokes, theme
from game.render.terrain.thumbnail import Thumbnail
from game.ui.dialogs.base import (
    BUTTON_HEIGHT,
    Dialog,
    close_and_call,
    default_button,
    draw_error,
    footer,
    heading,
)
from game.ui.dialogs.file_picker import FileDialog
from game.ui.menus.setup.map_thumbnails import draw_thumbnail, size_of, why_unsuitable
from game.ui.menus.setup.random_map import RandomMapDialog
from game.ui.screen import ScreenHost
from game.ui.widgets.context import Tip, UiContext, columns
from game.ui.widgets.scrolling import Scroller, draw_scroll_bar

MAP_SUFFIXES = ".tmx", ".tmj", ".json", *UVTT_SUFFIXES
_COLUMNS, _ROWS = 5, 2
_CAPTION = 36


class MapChoice(NamedTuple):
    """A map in the picker, and why it does not suit the scenario, if it does not."""

    map: Map
    why_not: str


class MapPicker(Dialog):
    """Picks a map. It closes and gives `on_pick` a map's name or path, for `load_map`.

    With no scenario, any map will do. A BadInputError from `on_pick` is shown, and it stays open.
    """

    def __init__(
        self,
        app: ScreenHost,
        scenario: Scenario | None,
        on_pick: Callable[[str], None],
        chosen: str = "",
        random_size: tuple[int, int] | None = None,
    ) -> None:
        super().__init__(app)
        self._scenario, self._on_pick, self._chosen = scenario, on_pick, chosen
        self._request = parse_request(chosen) or MapRequest(size=random_size)
        """What Random opens with."""
        own = [*saved_maps(), *([app.own_map] if app.own_map else [])]
        self._unread = [*shipped_maps(), *map(str, own)]
        self._choices: list[MapChoice] = []
        self._examined: MapChoice | None = None
        """The player's own map, while it is shown with its warnings."""
        self._scroller = Scroller()
        self._error = ""
        self._unpainted: list[Thumbnail] = []

    def open(self, path: Path) -> None:
        """Shows a map file with its warnings, to be accepted or not, or says why it is refused."""
        try:
            self._examine(path)
        except BadInputError as error:
            self._examined, self._error = None, str(error)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self.open(Path(event.file))
        elif event.type == pygame.MOUSEWHEEL:
            self._scroller.top -= event.y

    def update(self, seconds: float) -> None:
        """Reads one map, or paints a little of one thumbnail."""
        if self._unread:
            try:
                self._add_choice(self._unread.pop(0))
            except BadInputError as error:
                self.app.own_map, self._error = None, str(error)
        elif self._unpainted:
            self._unpainted[0].paint()

    def draw(self, ui: UiContext) -> None:
        subtitle = f"For the {self._scenario.name.removeprefix('The ')}" if self._scenario else ""
        inside = self.draw_panel(ui, (1216, 684), "Choose a map", subtitle)
        body = inside.move_to(height=inside.height - BUTTON_HEIGHT - 14)
        place = footer(inside, 280)
        self._unpainted = []
        if choice := self._examined:
            self._draw_examined(ui, body, choice)
            back = partial(self._show, None)
            ui.button(place.move_to(x=inside.x, w=150), "Back", back, key=pygame.K_ESCAPE, size=16)
            use = None if choice.why_not else partial(self._pick, choice)
            default_button(ui, place, "Use this map", use, 18)
            return
        self._draw_choices(ui, draw_error(ui, body, self._error), body.height)
        self.back_button(ui, inside)
        ui.button(place, "Open your own…", self._browse, key=pygame.K_o, size=16)
        random = place.move_to(x=inside.x + 166, w=200)
        ui.button(random, "Random", self._open_random, key=pygame.K_r, size=16)
        hint = "Or drop a Tiled or Universal VTT map on the window"
        ui.write(hint, (place.x - 16, place.centery), 14, theme.INK_DIM, anchor="midright")

    def _draw_choices(self, ui: UiContext, box: Rect, whole_height: int) -> None:
        """Draws the cards, which keep their size when an error takes some of the room."""
        pitch, rows = (whole_height + 8) // _ROWS, math.ceil(len(self._choices) / _COLUMNS)
        for line, row in self._scroller.rows(box.move_to(h=box.h + 8), rows, pitch, gap=8):
            cards = columns(line, _COLUMNS, 8)
            for card, choice in zip(cards, self._choices[row * _COLUMNS :], strict=False):
                self._draw_choice(ui, card, choice)
        self._scroller.draw_bar(ui, Rect(box.right + 4, box.y, 16, box.height))

    def _draw_choice(self, ui: UiContext, card: Rect, choice: MapChoice) -> None:
        map, why_not = choice
        ui.card(card, map.label.source == self._chosen, enabled=not why_not)
        frame = Rect(card.x + 8, card.y + 8, card.width - 16, card.height - 8 - _CAPTION)
        self._draw_picture(ui, frame, map)
        if why_not:
            strokes.panel(ui.surface, ui.pixels(frame), theme.PANEL, radius=0, alpha=200)
            ui.paragraph(why_not, frame.inflate(-48, -90), 15, centred=True)
        middle = card.bottom - _CAPTION // 2
        at = card.right - 14, middle
        size = ui.write(size_of(map), at, 14, theme.INK_DIM, anchor="midright")
        ink, room = theme.INK_DISABLED if why_not else theme.INK, size.x - card.x - 24
        name, at = map.label.name, (card.x + 14, middle)
        ui.write(name, at, 17, ink, bold=True, anchor="midleft", width=room)
        if why_not:
            ui.region(card, name, tip=Tip(name, why_not), disabled=True)
        else:
            ui.region(card, name, partial(self._show if map.warnings else self._pick, choice))

    def _draw_examined(self, ui: UiContext, body: Rect, choice: MapChoice) -> None:
        map, frame = choice.map, body.move_to(width=body.height)
        ui.panel(frame)
        self._draw_picture(ui, frame.inflate(-16, -16), map)
        side = Rect(frame.right + 24, body.y, body.right - frame.right - 24, body.height)
        ui.write(map.label.name, side.topleft, 24, bold=True, width=side.width)
        facts = f"{size_of(map)}, with {count(len(map.terrain.pieces), 'piece')} of terrain"
        if map.layers:
            names = listed(f"“{layer.name}”" for layer in map.layers)
            facts += f" from the layer{'s' * (len(map.layers) > 1)} {names}"
        ui.paragraph(facts, Rect(side.x, side.y + 32, side.width, 44), 15, theme.INK_DIM)
        side = draw_error(ui, side, choice.why_not or self._error)
        warnings = map.warnings
        title = count(len(warnings), "warning") if warnings else "No warnings"
        y = heading(ui, title, (side.x, side.y + 76)).bottom + 8
        self._scroller.top = last = max(0, min(self._scroller.top, len(warnings) - 1))
        while last < len(warnings) and y < side.bottom - 60:
            box = Rect(side.x, y, side.width - 24, side.bottom - y)
            y, last = ui.paragraph(warnings[last], box).bottom + 10, last + 1
        track = Rect(side.right - 16, side.y + 106, 16, side.height - 106)
        scroll = partial(setattr, self._scroller, "top")
        draw_scroll_bar(ui, track, range(self._scroller.top, last), len(warnings), scroll)

    def _draw_picture(self, ui: UiContext, frame: Rect, map: Map) -> None:
        if not (picture := draw_thumbnail(ui, frame, map)).picture:
            self._unpainted.append(picture)

    def _add_choice(self, source: str | Path) -> MapChoice:
        """Loads and lists a map. Suitable ones come first, and the player's own before the rest."""
        map, shipped = load_map(source), shipped_maps()
        choice = MapChoice(map, why_unsuitable(self._scenario, map))
        others = [each for each in self._choices if each.map.label.source != map.label.source]
        self._choices = [*others, choice]
        self._choices.sort(key=lambda each: (bool(each.why_not), each.map.label.source in shipped))
        return choice

    def _open_random(self) -> None:
        self.app.push(RandomMapDialog(self.app, self._scenario, self._request, self._pick_random))

    def _pick_random(self, name: str) -> None:
        self._error = close_and_call(self, partial(self._on_pick, name))

    def _browse(self) -> None:
        self.app.push(FileDialog(self.app, "Open a map", MAP_SUFFIXES, self._examine))

    def _examine(self, path: Path) -> None:
        self._show(self._add_choice(path))
        self.app.own_map = path

    def _show(self, choice: MapChoice | None) -> None:
        self._examined, self._scroller.top, self._error = choice, 0, ""

    def _pick(self, choice: MapChoice) -> None:
        self._error = close_and_call(self, partial(self._on_pick, choice.map.label.source))
