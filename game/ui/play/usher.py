"""Shows each person to their Turn: announces it, and holds the last person's input back."""

from functools import partial
from math import inf

import pygame
from pygame import Rect

from game.model.decisions import Decision, TakeTurn
from game.model.models import Model
from game.ui.play import seats
from game.ui.play.asides import Refereeing
from game.ui.play.banner import Banner, draw_frame, summons
from game.ui.play.director import Director
from game.ui.play.latch import Latch
from game.ui.play.seats import Seat
from game.ui.retained import Retained
from game.ui.sheet import Sheet
from game.ui.viewer import Viewer


class Usher:
    def __init__(self, director: Director) -> None:
        self.director, self.latch = director, Latch()
        self._seats = seats.seats_at(director.match.table)
        self._greeted: Seat | None = None
        self._banner: Banner | None = None
        self._frame = Retained()

    @property
    def floor(self) -> Seat | None:
        """The seat that is asked, or else the one whose Turn is being played."""
        director = self.director
        if isinstance(director.asking, Refereeing):
            return Seat(director.asking.crew)
        return director.seat if director.asking else seats.in_turn(director.playback.table)

    def greet(self, decision: Decision | None) -> None:
        """Call it whenever what is asked changes."""
        director, self._banner = self.director, None
        table, seat = director.match.table, director.seat
        if decision is None or seat is None or isinstance(decision, Refereeing):
            return
        bots = seats.bot_crews(director.match)
        company = sum(each.crew not in bots for each in self._seats) > 1
        newcomer, self._greeted = company and seat != self._greeted, seat
        if newcomer:
            self.latch.change_seats()
        elif table.clock.round and seats.in_turn(table) != seat:
            self.latch.settle()
        opens_turn = isinstance(decision, TakeTurn) and not table.turn and len(self._seats) > 1
        news = director.recaps.news_for(seat) if opens_turn else []
        if news:
            director.recaps.catch_up(seat)
        if newcomer or news:
            self._banner = Banner(table, seat, summons(decision), news)

    def hear(self, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
            self.take_banner_down()
        self.latch.hear(event)

    def take_banner_down(self) -> None:
        """Unless the press may be the last person's."""
        if not self.latch.shut:
            self._banner = None

    def update(self, seconds: float) -> None:
        self.latch.update(seconds)
        if self._banner:
            self._banner.seconds_left -= seconds
            self._banner = self._banner if self._banner.seconds_left > 0 else None

    def draw(self, sheet: Sheet, viewer: Viewer, subject: Model | None) -> None:
        """The banner keeps to the half of the view that the subject is not in."""
        frame = sheet.points(viewer.camera.viewport)
        if len(self._seats) > 1 and (seat := self.floor):
            shown = frame, self.director.match.table, seat, summons(self.director.asking)
            self._frame.draw(sheet, Rect(), shown, partial(draw_frame, sheet, *shown))
        if self._banner:
            view = viewer.destination
            y = view.to_screen(subject.at)[1] if subject and subject.on_table else inf
            self._banner.draw(sheet, frame, low=y < view.viewport.centery)
