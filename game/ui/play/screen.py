"""The play screen: lays out its parts, and passes each input to the one it is meant for."""

from functools import partial
from math import inf
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.host import trophies
from game.host.latitude import Latitude
from game.host.match import Match
from game.host.setups import map_art
from game.model.models import Model
from game.model.table import Table
from game.model.terms import ModelId
from game.render.playback.noises import Noise
from game.render.stage import Stage
from game.ui.menus.pause import PauseScreen
from game.ui.menus.result import ResultScreen
from game.ui.play import side_panel, top_bar
from game.ui.play.adviser import Adviser
from game.ui.play.bars import Bars
from game.ui.play.clicks import Clicks
from game.ui.play.director import Director
from game.ui.play.follower import Follower
from game.ui.play.foresight import Foresight, Moment
from game.ui.play.layers import STRIP, Layer
from game.ui.play.lookup import rule_at
from game.ui.play.pacer import Pacer
from game.ui.play.prompts import prompt_for
from game.ui.play.prompts.herding import HerdPrompt
from game.ui.play.prompts.prompt import Prompt
from game.ui.play.question import draw_asked, draw_unasked
from game.ui.play.scoreboard import Scoreboard
from game.ui.play.steering import Steering
from game.ui.play.stops import Stop
from game.ui.play.table_view import TableView
from game.ui.play.undoing import Undoing
from game.ui.play.usher import Usher
from game.ui.retained import Retained
from game.ui.ruler import Ruler
from game.ui.screen import Screen
from game.ui.sheet import Sheet
from game.ui.viewer import Click, Pointer, Viewer

if TYPE_CHECKING:
    from game.ui.app import App


class PlayScreen(Screen):
    def __init__(self, app: "App", match: Match) -> None:
        super().__init__(app)
        self.match = match
        self.director = Director(match, app.settings, app.notify)
        self.playback = self.director.playback
        self.usher, self.scoreboard = Usher(self.director), Scoreboard(match)
        viewport = self._viewport(Sheet(app.surface, app.scale, app.pointer))
        self.stage = Stage(match.setup.terrain, map_art(match.setup.map), viewport)
        self.viewer = Viewer(self.stage)
        self.clicks = Clicks(self)
        self.steering = Steering(self, self._stops)
        self.cursor = self.steering.cursor
        self.follower = Follower(self.viewer)
        self.side = side_panel.SidePanel(self.playback, self.clicks.show_line)
        self.undoing = Undoing(self.director)
        self.prompt: Prompt | None = None
        self.ruler: Ruler | None = None
        self.pointer: Pointer | None = None
        self._asked: object = None
        self._subject: ModelId | None = None
        self._attended: ModelId | None = None
        self._shown_result = False
        self._view, self._bars, self._side = TableView(self), Bars(self), Retained()
        self._pacer = Pacer(self)
        self.pursuit = self._pacer.pursuit
        animals = any(each.is_animal for each in match.table.models.values())
        herds = animals or Latitude.of(match.table.scenario).herds
        self.foresight = Foresight(
            app.settings, app.remember_settings, self._moment, self.stage.camera, herds=herds
        )
        self.layers: list[Layer] = [self.foresight, Adviser(self), self.cursor]

    @property
    def table(self) -> Table:
        """As the player sees it, which may lag behind the game."""
        return self.playback.table

    def take_noises(self) -> list[Noise]:
        return self.playback.take_noises()

    def rule_pointed_at(self) -> str | None:
        return rule_at(self.table, self.stage, self.pointer) if self.pointer else None

    def close(self) -> None:
        self._pacer.close()
        self.director.close()

    def handle(self, event: pygame.Event) -> None:
        self.side.log.handle(event, self.app.pointer)
        self.usher.hear(event)
        self.undoing.handle(event)
        if self.steering.takes(event):
            return
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.MOUSEWHEEL and isinstance(self.prompt, HerdPrompt) and self.pointer:
            self.prompt.turn(event.y)
        elif click := self.viewer.handle(event, self.app.pointer):
            self._click(click)
        elif key == pygame.K_SPACE:
            self.playback.skip()
        elif key == pygame.K_ESCAPE and not self.clicks.cancel():
            self.pause()

    def note_press(self) -> None:
        self.usher.take_banner_down()

    def update(self, seconds: float) -> None:
        self._pacer.allowance.start_frame(seconds)
        self.usher.update(seconds)
        self.director.update(seconds)
        if self.director.playback is not self.playback:
            self._start_afresh()
        if self.app.settings.follow:
            self.follower.follow(self.playback)
        self.keep_up()
        self._attend()
        self.steering.update(seconds)
        self.viewer.update(seconds, self.app.settings.reduced_motion)
        covered = self.app.sheet.spot_at(self.app.pointer)
        self.pointer = None if covered else self.viewer.pointer(self.table, self.app.pointer)
        self.pointer = self.cursor.pointer(self.table) or self.pointer
        idle = self.ruler or self.clicks.to_halt(self.pointer)
        self._pacer.lead(None if idle else self.pointer)
        for layer in self.layers:
            layer.update(seconds)
        if self.director.over and not self._shown_result:
            self._show_result()
        self._pacer.allowance.start_drawing()

    def work_ahead(self) -> None:
        self._pacer.work_ahead()

    def draw(self, sheet: Sheet) -> None:
        self.viewer.place(self._viewport(sheet))
        self._view.draw(sheet)
        self._bars.draw(sheet, self._subject)
        self._draw_side(sheet)
        if self.pointer and self.pointer.model:  # While aiming, the card is not the target's.
            sheet.hotkey(pygame.K_F2, partial(self.side.read, self.pointer.model))

    def keep_up(self) -> None:
        """Changes the prompt, if what is asked has changed."""
        if self.director.asking is not self._asked:
            self._ask()

    def pause(self) -> None:
        self.director.resolve(inf)
        self.director.autosaver.wait()  # The menu saves too, and the later save must land last.
        self._cover(PauseScreen(self.app, self.match, partial(self.director.referee, True)))

    def _start_afresh(self) -> None:
        """After an undo, a redo or a rewind, when Models and log lines may be gone."""
        self.playback, whole_log = self.director.playback, self.side.whole_log
        self.side = side_panel.SidePanel(self.playback, self.clicks.show_line)
        self.side.whole_log, self.scoreboard = whole_log, Scoreboard(self.match)
        self.ruler, self.clicks.marked, self._subject, self._shown_result = None, (), None, False
        self._ask()

    def _ask(self) -> None:
        self._asked = decision = self.director.asking
        self.prompt = prompt_for(self.director, decision) if decision else None
        self.usher.greet(decision)
        if self.prompt and self.table.clock.round:
            self.clicks.marked = ()

    def _attend(self) -> None:
        """Keeps up with whose Turn it is. Between Turns the card stays with the last to act."""
        table, asked = self.table, self.prompt.subject if self.prompt else None
        if asked and asked.on_table and table.clock.round and asked.id != self._attended:
            self.follower.attend(table, asked)
        self._attended = asked.id if asked else None
        acting = self._attended or (table.turn.model if table.turn else None)
        self._subject = acting or (self._subject if table.clock.round else None)

    def _stops(self) -> list[Stop]:
        return self.steering.stops()

    def _moment(self) -> Moment | None:
        if not self.prompt or self.ruler or not self.table.clock.round:
            return None
        picked = (
            self.prompt.table.models.get(self.clicks.marked[0])
            if len(self.clicks.marked) == 1
            else None
        )
        return Moment.of(self.prompt, self.pointer, picked)

    def _click(self, click: Click) -> None:
        pointer = self.viewer.pointer(self.table, click.pixel)
        if pointer and click.button != pygame.BUTTON_MIDDLE:
            self.clicks.press(pointer, click.button, self.viewer.shift)

    def _show_result(self) -> None:
        self._shown_result = True
        self.director.autosaver.flush()
        played = self.director.seat or not self.director.watched
        if played and (warning := trophies.claim(self.match.table)):
            self.app.notify(warning)
        self._cover(ResultScreen(self.app, self.match))

    def _cover(self, screen: Screen) -> None:
        self.handle(pygame.Event(pygame.WINDOWFOCUSLOST))
        self.app.push(screen)

    def _viewport(self, sheet: Sheet) -> Rect:
        top = top_bar.HEIGHT + self.scoreboard.height
        size = sheet.rect.width - side_panel.WIDTH, sheet.rect.height - top - STRIP
        return sheet.pixels(Rect((0, top), size))

    def _draw_side(self, sheet: Sheet) -> None:
        model, top = self._on_card, top_bar.HEIGHT
        side = Rect(sheet.rect.right - side_panel.WIDTH, top, side_panel.WIDTH, sheet.rect.h - top)
        paint = partial(self.side.draw, sheet, side, model, self._draw_question)
        asked = self.prompt.panel_subject if self.prompt and self.director.asking else None
        if asked is None or self.side.reader:
            paint()
        else:
            subject = sheet.spell, self.side.subject, model, asked, self.usher.latch.shut
            self._side.draw(sheet, side, subject, paint)

    def _draw_question(self, sheet: Sheet, room: Rect) -> int:
        self.ring_starts_near = sheet.pixels(room).topleft
        if self.prompt and self.director.asking:
            return draw_asked(sheet, room, self.prompt, self.usher.latch)
        return draw_unasked(sheet, room, self.director, self._show_result)

    @property
    def _on_card(self) -> Model | None:
        if self.pointer and self.pointer.model and not (self.prompt and self.prompt.aims):
            return self.pointer.model
        shown = next(iter(self.clicks.marked), self._subject)
        return self.table.models[shown] if shown else None
