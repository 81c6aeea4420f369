"""The replay screen: the play screen's table, cards and log, with a transport for its orders."""

from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.host.match import Match
from game.host.scenes import scene_of
from game.host.setups import map_art
from game.host.taking_over import take_a_seat, take_over
from game.model.models import Model
from game.model.terms import ModelId
from game.records.saves import Save
from game.records.wording import Line
from game.render import theme
from game.render.playback.noises import Noise
from game.render.stage import Stage
from game.rules import Game
from game.ui.log import Log
from game.ui.pen import Pen
from game.ui.play import overlays, side_panel, top_bar
from game.ui.play.follower import Follower
from game.ui.play.scoreboard import Scoreboard
from game.ui.play.top_bar import Tool
from game.ui.replay import transport
from game.ui.replay.projector import Projector
from game.ui.replay.reel import Reel
from game.ui.retained import Retained
from game.ui.screen import Screen
from game.ui.sheet import Sheet, Tip
from game.ui.viewer import Pointer, Viewer

if TYPE_CHECKING:
    from game.ui.app import App


class ReplayScreen(Screen):
    """It opens as the first Round begins, and plays."""

    def __init__(self, app: "App", save: Save) -> None:
        super().__init__(app)
        self.save, self.reel = save, Reel(save)
        self.projector = Projector(self.reel)
        self.playback = self.projector.playback
        self.transport = transport.Transport(self.projector)
        self.scoreboard = Scoreboard(self._match_at(self.reel.end))
        viewport = self._viewport(Sheet(app.surface, app.scale, app.pointer))
        self.stage = Stage(save.setup.terrain, map_art(save.setup.map), viewport)
        self.viewer = Viewer(self.stage)
        self.follower = Follower(self.viewer)
        self.side = side_panel.SidePanel(self.playback, self._show_line)
        self.pointer: Pointer | None = None
        self._marked: tuple[ModelId, ...] = ()
        self._lines = self.playback.lines
        self._bar = Retained()
        self.projector.seek(self.reel.rounds.get(1, 0))
        self.projector.toggle()

    def handle(self, event: pygame.Event) -> None:
        self.side.log.handle(event, self.app.pointer)
        self.transport.handle(event)
        if click := self.viewer.handle(event, self.app.pointer):
            model = self.stage.model_at(self.playback.table, click.pixel)
            self._marked = (model.id,) if model else ()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_END:
            self.projector.seek(self.reel.end)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.app.leave()

    def take_noises(self) -> list[Noise]:
        return self.playback.take_noises()

    def update(self, seconds: float) -> None:
        settings, playback = self.app.settings, self.playback
        playback.speed, playback.reduced_motion = settings.speed, settings.reduced_motion
        self.projector.update(seconds)
        if settings.follow and playback.busy:
            self.follower.follow(playback)
        self.viewer.update(seconds, settings.reduced_motion)
        covered = self.app.sheet.spot_at(self.app.pointer)
        self.pointer = None if covered else self.viewer.pointer(playback.table, self.app.pointer)

    def draw(self, sheet: Sheet) -> None:
        table = self.playback.table
        if self._lines is not self.playback.lines:
            self._forget_the_last_moment()
        self.viewer.place(self._viewport(sheet))
        self._draw_table(sheet)
        left, top = sheet.rect.right - side_panel.WIDTH, top_bar.HEIGHT
        actor, board = self.reel.actor(self.projector.place), self.scoreboard
        strip = Rect(0, top, left, board.height)
        if table.initiative:
            board.draw(sheet, strip, table, table.models[actor].side if actor else None)
        else:
            sheet.fill(strip, theme.BACKDROP)
        scored = bool(table.initiative) and not board.height
        bar = table, self.playback.herds_moving, actor, self._pick, self._tools, scored
        paint = partial(top_bar.draw_bar, sheet, *bar)
        self._bar.draw(sheet, Rect(0, 0, sheet.rect.width + 1, top), bar, paint)
        bottom = sheet.rect.bottom - transport.HEIGHT
        self.transport.draw(sheet, Rect(0, bottom, left, transport.HEIGHT))
        side = Rect(left, top, side_panel.WIDTH, sheet.rect.height - top)
        self.side.draw(sheet, side, self._on_card, self._draw_take_over)

    def _forget_the_last_moment(self) -> None:
        """After a cut, the lines scrolled to and the Models marked may be yet to come."""
        self._lines, self.side.log = self.playback.lines, Log(self._show_line)
        self._marked = tuple(each for each in self._marked if each in self.playback.table.models)

    def _draw_table(self, sheet: Sheet) -> None:
        table, surface, pen = self.playback.table, sheet.surface, Pen(sheet, self.stage)
        settings = self.app.settings
        self.stage.draw_ground(surface, table, self.playback, settings.grid, settings.outlines)
        self.stage.draw_models(surface, table, self.playback, sheet.scale)
        with pen.on_the_table():
            for each in self._marked:
                if table.models[each].on_table:
                    pen.halo(table.models[each].base, theme.INK)
        if self.pointer and not self.pointer.model:
            overlays.name_terrain(pen, table, self.pointer.at)
        self.stage.draw_labels(surface, sheet.scale)

    def _draw_take_over(self, sheet: Sheet, room: Rect) -> int:
        box, turn = room.move_to(height=38), self.reel.turn_at(self.projector.place)
        deed, note, told = None, "", "No Turn has begun in this game."
        if turn is not None and (actor := self.reel.actor(turn)):
            table = self.reel.tables[turn]
            name = table.models[actor].name
            deed, note = partial(self._take_over, turn), f"{name}, Round {table.clock.round}"
            told = f"Play a new game from the start of {name}’s Turn, with the same dice to come."
        tip = Tip("Take over", f"{told} This game’s save is not changed.")
        sheet.button(box, "Take over", deed, key=pygame.K_o, note=note, tip=tip)
        return box.bottom

    def _take_over(self, turn: int) -> None:
        match = take_over(self.save, turn)
        take_a_seat(match)
        self.app.play(match)

    def _open_sight(self) -> None:
        if self.projector.playing:
            self.projector.toggle()
        self.viewer.let_go()
        self.app.sandbox(scene_of(self._match_at(self.projector.place)))

    def _match_at(self, place: int) -> Match:
        """To be looked at: with no stack, it cannot be played."""
        setup = self.save.setup
        game = Game(self.reel.tables[place], (), setup.seed)
        return Match(setup, self.save.seats, game, self.save.events[:place])

    def _pick(self, model: Model) -> None:
        self._marked = (model.id,)
        self.viewer.reveal([model.at], 4)

    def _show_line(self, line: Line) -> None:
        self._marked, models = line.models, self.playback.table.models
        self.viewer.reveal((models[each].at for each in line.models), 4)

    def _viewport(self, sheet: Sheet) -> Rect:
        top = top_bar.HEIGHT + self.scoreboard.height
        size = sheet.rect.width - side_panel.WIDTH, sheet.rect.height - top - transport.HEIGHT
        return sheet.pixels(Rect((0, top), size))

    @property
    def _tools(self) -> list[Tool]:
        return [
            Tool("Log", self.side.toggle_log, pygame.K_l, self.side.whole_log),
            Tool("Sight", self._open_sight, pygame.K_t),
            Tool("Leave", self.app.leave),
        ]

    @property
    def _on_card(self) -> Model | None:
        """Between Turns the card stays with the last to act."""
        if self.pointer and self.pointer.model:
            return self.pointer.model
        reel, place = self.reel, self.projector.place
        acting = reel.actor(place) or reel.actor(reel.before(reel.turns, place))
        shown = next(iter(self._marked), acting)
        return self.playback.table.models[shown] if shown else None
