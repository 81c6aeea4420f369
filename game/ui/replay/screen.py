"""The replay screen: the play screen's table, cards and log, with playback controls."""

from functools import partial

import pygame
from pygame import Rect

from game.host.match import Match
from game.host.saves.resume_from_turn import resume_from_turn, seat_a_person
from game.host.scenes import scene_of
from game.host.setups import map_art
from game.model.model_state import Model
from game.model.terms import ModelId
from game.records.log_text import LogLine
from game.records.save_format import Save
from game.render import theme
from game.render.playback.sound_effects import SoundEffect
from game.render.table import TableRenderer
from game.rules import Game
from game.rules.queries.standings import goal_badge
from game.ui.panels.game_log import LogPanel
from game.ui.play.camera_follow import CameraFollower
from game.ui.play.hud import side_panel, top_bar
from game.ui.play.hud.scoreboard import Scoreboard
from game.ui.play.hud.top_bar import ToolButton
from game.ui.play.hud.weather_indicator import draw_fog_and_gale
from game.ui.play.overlays import path_and_targets
from game.ui.replay import controls
from game.ui.replay.playhead import Playhead, ReplayIndex
from game.ui.report.contents import game_report
from game.ui.report.dialog import ReportDialog
from game.ui.screen import Screen, ScreenHost
from game.ui.table.camera_input import CameraController, TablePointer
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.table.weather import WeatherOverlay, weather_boxes
from game.ui.widgets.cached_panel import CachedPanel
from game.ui.widgets.context import Tip, UiContext


class ReplayScreen(Screen):
    """The replay screen, which starts playing at the first Round."""

    def __init__(self, app: ScreenHost, save: Save) -> None:
        super().__init__(app)
        self.save, self.index = save, ReplayIndex(save)
        self.playhead = Playhead(self.index)
        self.playback = self.playhead.playback
        self.controls = controls.ReplayControls(self.playhead)
        self.scoreboard = Scoreboard(self._match_at(self.index.end))
        viewport = self._viewport(UiContext(app.surface, app.scale, app.pointer))
        self.renderer = TableRenderer(
            save.setup.terrain, map_art(save.setup.map), viewport, goal_badge=goal_badge
        )
        self.camera_input = CameraController(self.renderer)
        self.follower = CameraFollower(self.camera_input)
        self.side = side_panel.SidePanel(self.playback, self._show_line)
        self.pointer: TablePointer | None = None
        self._highlighted: tuple[ModelId, ...] = ()
        self._lines = self.playback.lines
        self._bar, self._weather = CachedPanel(), WeatherOverlay()
        self.playhead.seek(self.index.rounds.get(1, 0))
        self.playhead.toggle()

    def handle(self, event: pygame.Event) -> None:
        self.side.log.handle(event, self.app.pointer)
        self.controls.handle(event)
        if click := self.camera_input.handle(event, self.app.pointer):
            model = self.renderer.model_at(self.playback.table, click.pixel)
            self._highlighted = (model.id,) if model else ()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_END:
            self.playhead.seek(self.index.end)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.app.navigator.leave()

    def take_sounds(self) -> list[SoundEffect]:
        return self.playback.take_sounds()

    def update(self, seconds: float) -> None:
        settings, playback = self.app.settings, self.playback
        playback.speed, playback.reduced_motion = settings.speed, settings.reduced_motion
        self.playhead.update(seconds)
        if settings.follow and playback.busy:
            self.follower.follow(playback)
        self.camera_input.update(seconds, settings.reduced_motion)
        covered = self.app.ui.region_at(self.app.pointer)
        self.pointer = (
            None if covered else self.camera_input.pointer(playback.table, self.app.pointer)
        )

    def draw(self, ui: UiContext) -> None:
        table = self.playback.table
        if self._lines is not self.playback.lines:
            self._reset_after_seek()
        self.camera_input.set_viewport(self._viewport(ui))
        self._draw_table(ui)
        left, top = ui.rect.right - side_panel.WIDTH, top_bar.HEIGHT
        actor, board = self.index.actor(self.playhead.position), self.scoreboard
        strip = Rect(0, top, left, board.height)
        if table.initiative:
            board.draw(ui, strip, table, table.models[actor].side if actor else None)
        else:
            ui.fill(strip, theme.BACKDROP)
        scored = bool(table.initiative) and not board.height
        bar = table, self.playback.herds_moving, actor, self._pick, self._tools, scored
        paint = partial(top_bar.draw_bar, ui, *bar)
        self._bar.draw(ui, Rect(0, 0, ui.rect.width + 1, top), bar, paint)
        bottom = ui.rect.bottom - controls.HEIGHT
        self.controls.draw(ui, Rect(0, bottom, left, controls.HEIGHT))
        side = Rect(left, top, side_panel.WIDTH, ui.rect.height - top)
        self.side.draw(ui, side, self._card_model, self._draw_take_over)

    def _reset_after_seek(self) -> None:
        """Resets the log and highlights, which after a seek may refer to the future."""
        self._lines, self.side.log = self.playback.lines, LogPanel(self._show_line)
        models = self.playback.table.models
        self._highlighted = tuple(each for each in self._highlighted if each in models)

    def _draw_table(self, ui: UiContext) -> None:
        table, surface, painter = self.playback.table, ui.surface, OverlayPainter(ui, self.renderer)
        settings = self.app.settings
        self.renderer.draw_ground(surface, table, self.playback, settings.grid, settings.outlines)
        self._weather.draw(painter, table, self._acting)
        self.renderer.draw_models(surface, table, self.playback, ui.scale)
        with painter.clip_to_table():
            for each in self._highlighted:
                if table.models[each].on_table:
                    painter.halo(table.models[each].base, theme.INK)
        if self.pointer and not self.pointer.model:
            path_and_targets.label_terrain(painter, table, self.pointer.at)
        self.renderer.draw_labels(surface, ui.scale)
        draw_fog_and_gale(ui, weather_boxes(ui.points(painter.camera.viewport), table), table)

    def _draw_take_over(self, ui: UiContext, room: Rect) -> int:
        box, turn = room.move_to(height=38), self.index.turn_at(self.playhead.position)
        callback, note, words = None, "", "No Turn has begun in this game."
        if turn is not None and (actor := self.index.actor(turn)):
            table = self.index.tables[turn]
            name = table.models[actor].name
            callback, note = partial(self._take_over, turn), f"{name}, Round {table.clock.round}"
            words = f"Play a new game from the start of {name}’s Turn, with the same dice to come."
        tip = Tip("Take over", f"{words} This game’s save is not changed.")
        ui.button(box, "Take over", callback, key=pygame.K_o, note=note, tip=tip)
        return box.bottom

    def _take_over(self, turn: int) -> None:
        match = resume_from_turn(self.save, turn)
        seat_a_person(match)
        self.app.navigator.play(match)

    def _open_sight(self) -> None:
        self._suspend()
        self.app.navigator.sandbox(scene_of(self._match_at(self.playhead.position)))

    def _open_report(self) -> None:
        self._suspend()
        self.app.push(ReportDialog(self.app, partial(game_report, self.save)))

    def _suspend(self) -> None:
        """Pauses and releases the camera's keys, before another screen opens over this one."""
        if self.playhead.playing:
            self.playhead.toggle()
        self.camera_input.release_all()

    def _match_at(self, position: int) -> Match:
        """Returns the match at a position, for display only: it has no stack to play from."""
        setup = self.save.setup
        game = Game(self.index.tables[position], (), setup.seed)
        return Match(setup, self.save.seats, game, self.save.events[:position])

    def _pick(self, model: Model) -> None:
        self._highlighted = (model.id,)
        self.camera_input.reveal([model.at], 4)

    def _show_line(self, line: LogLine) -> None:
        self._highlighted, models = line.models, self.playback.table.models
        self.camera_input.reveal((models[each].at for each in line.models), 4)

    def _viewport(self, ui: UiContext) -> Rect:
        top = top_bar.HEIGHT + self.scoreboard.height
        size = ui.rect.width - side_panel.WIDTH, ui.rect.height - top - controls.HEIGHT
        return ui.pixels(Rect((0, top), size))

    @property
    def _tools(self) -> list[ToolButton]:
        return [
            ToolButton("Log", self.side.toggle_log, pygame.K_l, self.side.whole_log),
            ToolButton("Sight", self._open_sight, pygame.K_t),
            ToolButton("Report", self._open_report, pygame.K_b),
            ToolButton("Leave", self.app.navigator.leave),
        ]

    @property
    def _acting(self) -> ModelId | None:
        """The Model whose Turn it is. Between Turns it is the last to have acted."""
        index, position = self.index, self.playhead.position
        return index.actor(position) or index.actor(index.previous_stop(index.turns, position))

    @property
    def _card_model(self) -> Model | None:
        if self.pointer and self.pointer.model:
            return self.pointer.model
        shown = next(iter(self._highlighted), self._acting)
        return self.playback.table.models[shown] if shown else None
