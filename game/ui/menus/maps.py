"""Choosing a map: one that ships with the game, or the player's own."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar, NamedTuple

import pygame
from pygame import Rect

from game.content.maps import load_map, shipped_maps
from game.model.errors import BadInputError
from game.model.maps import Map, MapLabel
from game.model.setup import Scenario
from game.records.phrases import count, inches, listed
from game.render import strokes, theme
from game.render.board.thumbnail import Thumbnail
from game.rules import unsuitable
from game.ui.app import App
from game.ui.menus.dialog import BUTTON, Dialog, heading
from game.ui.menus.files import FileDialog
from game.ui.menus.lists import draw_complaint, draw_scroll_bar, hand_over
from game.ui.sheet import Look, Sheet, Tip, columns

MAP_SUFFIXES = ".tmx", ".tmj", ".json"
_ACROSS, _DOWN = 4, 2
_CAPTION = 36
_KEPT = 12
_thumbnails: dict[tuple[MapLabel, tuple[int, int]], Thumbnail] = {}
"""Those drawn lately, the stalest first."""


class Offer(NamedTuple):
    field: Map
    why_not: str
    """Why it does not suit the scenario, if it does not."""


class MapPicker(Dialog):
    """It closes and gives `on_pick` what `load_map` takes: a shipped map's id, or a path.

    With no scenario, any map will do. A BadInputError from `on_pick` is shown, and it stays open.
    """

    own: ClassVar[Path | None] = None
    """The player's own map, as last opened. It is read afresh and offered again."""

    def __init__(
        self, app: App, scenario: Scenario | None, on_pick: Callable[[str], None], chosen: str = ""
    ) -> None:
        super().__init__(app)
        self._scenario, self._on_pick, self._chosen = scenario, on_pick, chosen
        self._unread = [*shipped_maps(), *([str(MapPicker.own)] if MapPicker.own else [])]
        self._offers: list[Offer] = []
        self._examined: Offer | None = None
        """The player's own map, while it is shown with its warnings."""
        self._top = 0
        self._complaint = ""
        self._unpainted: list[Thumbnail] = []

    def open(self, path: Path) -> None:
        """Shows a map file with its warnings, to be accepted or not, or says why it is refused."""
        try:
            self._examine(path)
        except BadInputError as error:
            self._examined, self._complaint = None, str(error)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self.open(Path(event.file))
        elif event.type == pygame.MOUSEWHEEL:
            self._top -= event.y

    def update(self, seconds: float) -> None:
        """Each frame reads one map, or paints a little of one picture."""
        if self._unread:
            try:
                self._offer(self._unread.pop(0))
            except BadInputError as error:
                MapPicker.own, self._complaint = None, str(error)
        elif self._unpainted:
            self._unpainted[0].paint()

    def draw(self, sheet: Sheet) -> None:
        aside = f"For the {self._scenario.name.removeprefix('The ')}" if self._scenario else ""
        inside = self.frame(sheet, (1216, 684), "Choose a map", aside)
        body = inside.move_to(height=inside.height - BUTTON - 14)
        place = Rect(0, 0, 280, BUTTON).move_to(bottomright=inside.bottomright)
        self._unpainted = []
        if offer := self._examined:
            self._draw_examined(sheet, body, offer)
            back = partial(self._show, None)
            sheet.button(
                place.move_to(x=inside.x, w=150), "Back", back, key=pygame.K_ESCAPE, size=16
            )
            use = None if offer.why_not else partial(self._pick, offer)
            sheet.button(
                place, "Use this map", use, key=pygame.K_RETURN, look=Look.PRIMARY, size=18
            )
            return
        self._draw_offers(sheet, draw_complaint(sheet, body, self._complaint), body.height)
        self.back_button(sheet, inside)
        sheet.button(place, "Open your own…", self._browse, key=pygame.K_o, size=16)
        hint, at = "Or drop a Tiled map on the window", (place.x - 16, place.centery)
        sheet.write(hint, at, 14, theme.INK_DIM, anchor="midright")

    def _draw_offers(self, sheet: Sheet, box: Rect, whole_height: int) -> None:
        """Cards keep their size when a complaint takes some of the room, so fewer rows show."""
        pitch, rows = (whole_height + 8) // _DOWN, math.ceil(len(self._offers) / _ACROSS)
        room = (box.height + 8) // pitch
        self._top = max(0, min(self._top, rows - room))
        shown = range(self._top, min(rows, self._top + room))
        for line, row in enumerate(shown):
            cards = columns(Rect(box.x, box.y + line * pitch, box.width, pitch - 8), _ACROSS, 8)
            for card, offer in zip(cards, self._offers[row * _ACROSS :], strict=False):
                self._draw_offer(sheet, card, offer)
        track = Rect(box.right + 4, box.y, 16, box.height)
        draw_scroll_bar(sheet, track, shown, rows, partial(setattr, self, "_top"))

    def _draw_offer(self, sheet: Sheet, card: Rect, offer: Offer) -> None:
        field, why_not = offer
        lit = sheet.hovers(card) and not why_not
        edge = theme.GOLD if field.label.source == self._chosen else None
        sheet.panel(card, theme.PANEL_RAISED if lit else theme.PANEL, edge)
        frame = Rect(card.x + 8, card.y + 8, card.width - 16, card.height - 8 - _CAPTION)
        self._draw_picture(sheet, frame, field)
        if why_not:
            strokes.panel(sheet.surface, sheet.pixels(frame), theme.PANEL, radius=0, alpha=200)
            sheet.paragraph(why_not, frame.inflate(-48, -90), 15, centred=True)
        middle = card.bottom - _CAPTION // 2
        at = card.right - 14, middle
        size = sheet.write(size_of(field), at, 14, theme.INK_DIM, anchor="midright")
        ink, room = theme.INK_DISABLED if why_not else theme.INK, size.x - card.x - 24
        name, at = field.label.name, (card.x + 14, middle)
        sheet.write(name, at, 17, ink, bold=True, anchor="midleft", width=room)
        if why_not:
            sheet.spot(card, name, tip=Tip(name, why_not), disabled=True)
        else:
            sheet.spot(card, name, partial(self._show if field.warnings else self._pick, offer))

    def _draw_examined(self, sheet: Sheet, body: Rect, offer: Offer) -> None:
        field, frame = offer.field, body.move_to(width=body.height)
        sheet.panel(frame)
        self._draw_picture(sheet, frame.inflate(-16, -16), field)
        side = Rect(frame.right + 24, body.y, body.right - frame.right - 24, body.height)
        sheet.write(field.label.name, side.topleft, 24, bold=True, width=side.width)
        facts = f"{size_of(field)}, with {count(len(field.terrain.pieces), 'piece')} of terrain"
        if field.layers:
            names = listed(f"“{layer.name}”" for layer in field.layers)
            facts += f" from the layer{'s' * (len(field.layers) > 1)} {names}"
        sheet.paragraph(facts, Rect(side.x, side.y + 32, side.width, 44), 15, theme.INK_DIM)
        side = draw_complaint(sheet, side, offer.why_not or self._complaint)
        warnings = field.warnings
        title = count(len(warnings), "warning") if warnings else "No warnings"
        y = heading(sheet, title, (side.x, side.y + 76)).bottom + 8
        self._top = last = max(0, min(self._top, len(warnings) - 1))
        while last < len(warnings) and y < side.bottom - 60:
            box = Rect(side.x, y, side.width - 24, side.bottom - y)
            y, last = sheet.paragraph(warnings[last], box).bottom + 10, last + 1
        track = Rect(side.right - 16, side.y + 106, 16, side.height - 106)
        scroll = partial(setattr, self, "_top")
        draw_scroll_bar(sheet, track, range(self._top, last), len(warnings), scroll)

    def _draw_picture(self, sheet: Sheet, frame: Rect, field: Map) -> None:
        if not (picture := draw_thumbnail(sheet, frame, field)).picture:
            self._unpainted.append(picture)

    def _offer(self, source: str | Path) -> Offer:
        """Those that suit come first, and the player's own before the rest."""
        field, why_not = load_map(source), ""
        if self._scenario and (reason := unsuitable(self._scenario, field.terrain)):
            why_not = f"This map does not suit {self._scenario.name}: {reason}."
        offer, shipped = Offer(field, why_not), shipped_maps()
        others = [each for each in self._offers if each.field.label.source != field.label.source]
        self._offers = sorted(
            [*others, offer],
            key=lambda each: (bool(each.why_not), each.field.label.source in shipped),
        )
        return offer

    def _browse(self) -> None:
        self.app.push(FileDialog(self.app, "Open a Tiled map", MAP_SUFFIXES, self._examine))

    def _examine(self, path: Path) -> None:
        self._show(self._offer(path))
        MapPicker.own = path

    def _show(self, offer: Offer | None) -> None:
        self._examined, self._top, self._complaint = offer, 0, ""

    def _pick(self, offer: Offer) -> None:
        self._complaint = hand_over(self, partial(self._on_pick, offer.field.label.source))


def size_of(field: Map) -> str:
    return f"{inches(field.terrain.width)} × {inches(field.terrain.height)}"


def draw_thumbnail(sheet: Sheet, frame: Rect, field: Map) -> Thumbnail:
    """Draws the map's picture if it is ready. Until then, `paint` the result on each frame."""
    size = sheet.pixels(frame).size
    key = field.label, size
    thumbnail = _thumbnails.pop(key) if key in _thumbnails else Thumbnail(field, size)
    _thumbnails[key] = thumbnail
    if len(_thumbnails) > _KEPT:
        del _thumbnails[next(iter(_thumbnails))]
    if thumbnail.picture:
        sheet.picture(thumbnail.picture, frame.center)
    else:
        sheet.write("Painting the map…", frame.center, 14, theme.INK_DIM, anchor="center")
    return thumbnail
