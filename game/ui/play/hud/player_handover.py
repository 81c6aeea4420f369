"""The hot-seat handover between players: the banner, the coloured border and input debounce."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from game.model.decisions import Decision, PickEdge, PickHerdSite, PickPath, PlaceCrew, TakeTurn
from game.model.model_state import Model
from game.model.table_state import Table
from game.records.text_format import count
from game.render import strokes, theme
from game.render.camera import Camera
from game.render.sprites import emblem
from game.render.surface_cache import clipped
from game.ui.play import seats
from game.ui.play.confirmations import Refereeing
from game.ui.play.director import Director
from game.ui.play.input.debounce import InputDebouncer
from game.ui.play.seats import PlayerSeat
from game.ui.table.camera_input import CameraController
from game.ui.table.panel_placement import ActionInView, PanelPlacer
from game.ui.widgets.cached_panel import CachedPanel
from game.ui.widgets.context import UiContext

_BORDER, _TAB, _LONGEST_NAME = 5, 30, 240
_OUTSIDE = 3
"""So much of the border is kept out of the view at the top and left, off the rails' numbers."""
_WIDEST, _HEAD, _LINE, _PAD = 560, 58, 18, 12
_MOST_NEWS = 4
_SECONDS, _SECONDS_A_LINE = 1.6, 2.0


def describe_task(decision: Decision | None) -> str:
    """Says what a seat is wanted for, in words that follow any name: "Ana" or "Otters"."""
    match decision:
        case PickHerdSite():
            return "to place a herd"
        case PickEdge():
            return "to pick an edge"
        case PlaceCrew():
            return "to deploy"
        case None | TakeTurn() | PickPath():
            return "to play"
        case Refereeing():
            return "must wait for the referee"
    return "must answer"


def draw_seat_border(ui: UiContext, view: Rect, table: Table, seat: PlayerSeat, words: str) -> None:
    livery, name = seat.livery(table), seat.name(table)
    border = view.union(view.move(-_OUTSIDE, -_OUTSIDE))
    strokes.rect_outline(ui.surface, ui.pixels(border), livery.colour, ui.px(_BORDER))
    named = min(ui.width_of(name, 16, bold=True), _LONGEST_NAME)
    tab = Rect(view.topleft, (named + ui.width_of(words) + 58, _TAB))
    box, corner = ui.pixels(tab), ui.px(10)
    with clipped(ui.surface, box):  # Only one corner is round.
        shape = box.union(box.move(-corner, -corner))
        strokes.panel(ui.surface, shape, livery.colour, radius=corner)
    ink, y = theme.ink_on(livery.colour), tab.centery
    ui.picture(emblem(livery, ui.px(24)), (tab.x + 20, y))
    ui.write(name, (tab.x + 38, y), 16, ink, bold=True, anchor="midleft", width=named)
    ui.write(words, (tab.x + 44 + named, y), 15, ink, anchor="midleft")


class HandoverBanner:
    """Names the next player, with a recap. It takes no input, and times out or goes at a press."""

    def __init__(self, table: Table, seat: PlayerSeat, words: str, news: Sequence[str]) -> None:
        self.livery, self.name, self.words = seat.livery(table), seat.name(table), words
        self.news = list(news[-_MOST_NEWS:])
        self._omitted = len(news) - len(self.news)
        self.seconds_left = _SECONDS + _SECONDS_A_LINE * len(self.news)
        self._placer = PanelPlacer()

    def draw(self, ui: UiContext, camera: Camera, action: ActionInView) -> None:
        """Draws the banner at the edge of the view, clear of `action`."""
        height = _HEAD + (_LINE * (len(self.news) + 1) + 8 if self.news else 0)
        widths = ui.width_of(self.name, 22, bold=True) + 48, ui.width_of(self.words, 15) + 48
        recap = (ui.width_of(line, 13) for line in (*self.news, self._heading) if self.news)
        width = min(max(*widths, *recap) + 2 * _PAD + 4, _WIDEST)
        box = self._placer.place(ui, camera, (width, height), action)
        plate = partial(strokes.panel, ui.surface, ui.pixels(box), theme.PLATE, alpha=236)
        plate(radius=ui.px(10), border=self.livery.colour, border_width=ui.px(2))
        ui.picture(emblem(self.livery, ui.px(40)), (box.x + _PAD + 20, box.y + _HEAD // 2))
        left, room = box.x + _PAD, width - 2 * _PAD
        ink = self.livery.ink
        ui.write(self.name, (left + 48, box.y + 5), 22, ink, bold=True, width=room - 48)
        ui.write(self.words, (left + 48, box.y + 33), 15)
        if self.news:
            ui.write(self._heading, (left, box.y + _HEAD), 12, theme.GOLD, bold=True)
        for n, line in enumerate(self.news, start=1):
            ui.write(line, (left, box.y + _HEAD + n * _LINE), 13, width=room)

    @property
    def _heading(self) -> str:
        more = f" ({count(self._omitted, 'more line')} in the log)" if self._omitted else ""
        return f"Since you last acted{more}"


class Handover:
    """Announces each player's Turn, and holds the last player's input back."""

    def __init__(self, director: Director) -> None:
        self.director, self.debouncer = director, InputDebouncer()
        self._seats = seats.seats_at(director.match.table)
        self._announced: PlayerSeat | None = None
        self._banner: HandoverBanner | None = None
        self._border = CachedPanel()

    @property
    def active_seat(self) -> PlayerSeat | None:
        """The seat that is asked, or else the one whose Turn is being played."""
        director = self.director
        if isinstance(director.asking, Refereeing):
            return PlayerSeat(director.asking.crew)
        return director.seat if director.asking else seats.in_turn(director.playback.table)

    def announce(self, decision: Decision | None) -> None:
        """Starts the banner and the debounce. Call whenever the decision changes."""
        director, self._banner = self.director, None
        table, seat = director.match.table, director.seat
        if decision is None or seat is None or isinstance(decision, Refereeing):
            return
        is_new_seat = seat != self._announced and seats.person_count(director.match) > 1
        self._announced = seat
        if is_new_seat:
            self.debouncer.change_seats()
        elif table.clock.round and seats.in_turn(table) != seat:
            self.debouncer.debounce()
        opens_turn = isinstance(decision, TakeTurn) and not table.turn and len(self._seats) > 1
        news = director.recaps.news_for(seat) if opens_turn else []
        if news:
            director.recaps.mark_seen(seat)
        if is_new_seat or news:
            self._banner = HandoverBanner(table, seat, describe_task(decision), news)

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
            self.dismiss_banner()
        self.debouncer.handle(event)

    def dismiss_banner(self) -> None:
        """Dismisses the banner, unless the press may be the last player's."""
        if not self.debouncer.blocking:
            self._banner = None

    def update(self, seconds: float) -> None:
        self.debouncer.update(seconds)
        if self._banner:
            self._banner.seconds_left -= seconds
            self._banner = self._banner if self._banner.seconds_left > 0 else None

    def draw(self, ui: UiContext, camera_input: CameraController, subject: Model | None) -> None:
        """Draws the border, and the banner clear of the subject and its Move's reach."""
        area = ui.points(camera_input.camera.viewport)
        if len(self._seats) > 1 and (seat := self.active_seat):
            shown = area, self.director.match.table, seat, describe_task(self.director.asking)
            self._border.draw(ui, Rect(), shown, partial(draw_seat_border, ui, *shown))
        if self._banner:
            action = ActionInView(self.director.playback.table, subject)
            self._banner.draw(ui, camera_input.destination, action)
