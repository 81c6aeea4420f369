"""The play screen: lays out its parts, and routes input to them."""

from functools import partial
from math import inf

import pygame
from pygame import Rect

from game.host.match import Match
from game.host.scenes import scene_of
from game.host.setups import map_art
from game.host.user_data import won_artifacts
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import ModelId
from game.records.log_text import LogLine
from game.render.playback.sound_effects import SoundEffect
from game.render.surface_cache import clipped
from game.render.table import TableRenderer
from game.rules.queries.standings import goal_badge
from game.ui.keyboard import CONTROL
from game.ui.menus.pause import PauseScreen
from game.ui.menus.result import ResultScreen
from game.ui.play.camera_follow import CameraFollower
from game.ui.play.director import Director
from game.ui.play.forecasts.layer import ForecastLayer
from game.ui.play.hud import side_panel, top_bar
from game.ui.play.hud.player_handover import Handover
from game.ui.play.hud.scoreboard import Scoreboard
from game.ui.play.hud.toolbars import Toolbars, ViewSwitches
from game.ui.play.hud.top_bar import ToolButton
from game.ui.play.hud.weather_indicator import WeatherIndicator
from game.ui.play.idle_work import IdleWork
from game.ui.play.input.cursor_stops import CursorStop, stops_at_models
from game.ui.play.input.debounce import InputDebouncer
from game.ui.play.input.keyboard_cursor import CursorInput, KeyboardCursor
from game.ui.play.input.table_clicks import ClickRouter
from game.ui.play.input.undo_redo import UndoRedo
from game.ui.play.interaction import Interaction
from game.ui.play.planner_hint import HintLayer
from game.ui.play.prompts.base import Prompt
from game.ui.play.prompts.deployment import PlaceHerdPrompt
from game.ui.play.prompts.turn import TurnPrompt
from game.ui.play.screen_layers import STATUS_BAR_HEIGHT
from game.ui.play.table_view import TableView, rule_at
from game.ui.screen import Screen, ScreenHost
from game.ui.table.camera_input import CameraController, Click
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.widgets.cached_panel import CachedPanel
from game.ui.widgets.context import ButtonStyle, Callback, UiContext
from game.ui.widgets.toast import ToastRoom


def draw_prompt_panel(ui: UiContext, room: Rect, prompt: Prompt, debouncer: InputDebouncer) -> int:
    """Draws a prompt's panel, disabled while input is debounced. Returns its bottom."""
    regions = len(ui.regions)
    bottom = prompt.draw_panel(ui, room)
    if debouncer.blocking:
        del ui.regions[regions:]
        ui.region(room.move_to(height=bottom - room.top), callback=debouncer.extend)
    return bottom


def draw_idle_panel(ui: UiContext, room: Rect, director: Director, show_result: Callback) -> int:
    if not director.over:
        return director.spectator.draw(ui, room) if director.bots_only else room.top
    box, key = room.move_to(height=40), pygame.K_RETURN
    ui.button(box, "See the result", show_result, key=key, style=ButtonStyle.PRIMARY)
    return box.bottom


class PlayScreen(Screen):
    """The screen on which a match is played."""

    def __init__(self, app: ScreenHost, match: Match) -> None:
        super().__init__(app)
        self.match = match
        self.director = Director(match, app.settings, app.notify)
        self.playback = self.director.playback
        self.handover, self.scoreboard = Handover(self.director), Scoreboard(match)
        viewport = self._viewport(UiContext(app.surface, app.scale, app.pointer))
        self.renderer = TableRenderer(
            match.setup.terrain, map_art(match.setup.map), viewport, goal_badge=goal_badge
        )
        self.camera_input, camera = CameraController(self.renderer), self.renderer.camera
        self.follower, self.undo_redo = CameraFollower(self.camera_input), UndoRedo(self.director)
        self.side_panel = side = side_panel.SidePanel(self.playback, self._show_line)
        side.shows_routine = False
        self.state = state = Interaction(self.director, self.handover)
        debouncer, hide_focus = self.handover.debouncer, partial(app.input_state.hide_focus, self)
        self.clicks = ClickRouter(state, self.director, debouncer, side, self.camera_input)
        self.cursor = KeyboardCursor(self.camera_input, app.input_state, self._stops)
        self._cursor_input = CursorInput(self.cursor, state, self.clicks, hide_focus)
        self._view = TableView(self.renderer, self.director, state, app.settings)
        self._bars = Toolbars(self.director, state, side, self._tools, self.clicks.pick)
        self._side_panel_cache = CachedPanel()
        self._subject: ModelId | None = None
        self._followed_id: ModelId | None = None
        self._mouse_when_asked: object = None
        self._followed_view, self._shown_result = viewport, False
        animals = any(each.is_animal for each in match.table.models.values())
        herds = animals or match.table.scenario.places_herds
        self.foresight = ForecastLayer(
            app.settings, app.remember_settings, state.hover_state, camera, herds=herds
        )
        self._idle_work = IdleWork(self.foresight, camera, self._offscreen_painter)
        self.route_preview = self._idle_work.route_preview
        hint = HintLayer(self.director, state, debouncer, camera)
        switches = ViewSwitches(self.camera_input, self._resume_following)
        weather = WeatherIndicator(self.director, camera)
        state.layers = [weather, self.foresight, hint, switches, self.cursor]

    @property
    def table(self) -> Table:
        """The table as the player sees it, which may lag behind the game."""
        return self.playback.table

    @property
    def prompt(self) -> Prompt | None:
        return self.state.prompt

    def toast_room(self, ui: UiContext) -> ToastRoom:
        return self._view.toast_room(ui)

    def take_sounds(self) -> list[SoundEffect]:
        return self.playback.take_sounds()

    def rule_pointed_at(self) -> str | None:
        pointer = self.state.pointer
        return rule_at(self.table, self.renderer, pointer) if pointer else None

    def close(self) -> None:
        self._idle_work.close()
        self.director.close()

    def handle(self, event: pygame.Event) -> None:
        self.side_panel.log.handle(event, self.app.pointer)
        self.handover.handle(event)
        self.undo_redo.handle(event)
        self.cursor.handle(event)
        key = event.key if event.type == pygame.KEYDOWN else None
        if key and not self.side_panel.sheet_viewer and self._cursor_input.press(event, self.table):
            return
        wheel = event.type == pygame.MOUSEWHEEL
        if wheel and isinstance(self.prompt, PlaceHerdPrompt) and self.state.pointer:
            self.prompt.rotate(event.y)
        elif click := self.camera_input.handle(event, self.app.pointer):
            self._click(click)
        elif key == pygame.K_END:
            self._resume_following()
        elif key == pygame.K_a and event.mod & CONTROL:
            if isinstance(self.prompt, TurnPrompt) and not self.handover.debouncer.changing_seats:
                self.prompt.group_all()
        elif key == pygame.K_ESCAPE and not self.clicks.cancel():
            self.pause()

    def before_callback(self) -> None:
        self.handover.dismiss_banner()

    def update(self, seconds: float) -> None:
        self._idle_work.budget.start_frame(seconds)
        self.handover.update(seconds)
        self.director.update(seconds)
        if self.director.playback is not self.playback:
            self._reset()
        if self.app.settings.follow:
            self.follower.follow(self.playback)
        self.state.sync_prompt()
        self._track_acting_model()
        self._cursor_input.update(seconds, self.app.ui)
        self.camera_input.update(seconds, self.app.settings.reduced_motion)
        covered = self.app.ui.region_at(self.app.pointer)
        mouse = None if covered else self.camera_input.pointer(self.table, self.app.pointer)
        self.state.pointer = pointer = self.cursor.pointer(self.table) or mouse
        idle = self.state.ruler or self.state.model_to_halt(pointer)
        self._idle_work.before_draw(self.prompt, None if idle else pointer, self.app.pointer)
        for layer in self.state.layers:
            layer.update(seconds)
        if self.director.over and not self._shown_result:
            self._show_result()
        self._idle_work.budget.start_drawing()

    def run_idle_work(self) -> None:
        self._idle_work.work_ahead(self.prompt.subject if self.prompt else None, self.side_panel)

    def draw(self, ui: UiContext) -> None:
        self.camera_input.set_viewport(self._viewport(ui))
        with clipped(ui.surface, self.renderer.camera.viewport):
            with_panels = not self.side_panel.sheet_viewer
            self._view.draw(ui, self._subject, self.clicks.pick, with_panels)
            self.handover.draw(ui, self.camera_input, self.prompt.subject if self.prompt else None)
        self._bars.draw_status_bar(ui)
        board, seat = self.scoreboard, self.handover.active_seat
        strip = Rect(0, top_bar.HEIGHT, ui.rect.right - side_panel.WIDTH, board.height)
        board.draw(ui, strip, self.table, seat and seat.crew)
        self._bars.draw_top_bar(ui, self._subject, show_score=not board.height)
        self._draw_side(ui)
        if not (self.director.asking or self.director.over):
            ui.hotkey(pygame.K_TAB, self.playback.skip)  # Space would Pass, if it came late.
        pointer = self.state.pointer
        if pointer and pointer.model:  # While aiming, the card is not the target's.
            ui.hotkey(pygame.K_F2, partial(self.side_panel.open_full_sheet, pointer.model))

    def pause(self) -> None:
        self.director.resolve(inf)
        self.director.autosaver.wait()  # The menu saves too, and the later save must land last.
        self._push_screen(PauseScreen(self.app, self.match, partial(self.director.referee, True)))

    def _reset(self) -> None:
        """Resets the screen after an undo, redo or rewind: Models and log lines may be gone."""
        self.playback, self.scoreboard = self.director.playback, Scoreboard(self.match)
        self._subject, self._shown_result = None, False
        self.side_panel.reset(self.playback)
        self.state.reset()

    def _track_acting_model(self) -> None:
        """Tracks whose Turn it is. Between Turns the card stays with the last to act."""
        table, asked = self.table, self.prompt.subject if self.prompt else None
        view = self.renderer.camera.viewport
        fresh = asked and (view != self._followed_view or asked.id != self._followed_id)
        self._followed_view, self.follower.window_height = view, self.app.surface.height
        if asked and fresh and asked.on_table and table.clock.round:
            self.follower.show_model(table, asked, self.prompt.also_shown if self.prompt else ())
        if asked and asked.id != self._followed_id:
            self._mouse_when_asked = self.app.pointer
        self._followed_id = asked.id if asked else None
        acting = self._followed_id or (table.turn.model if table.turn else None)
        self._subject = acting or (self._subject if table.clock.round else None)

    def _resume_following(self) -> None:
        self.follower.resume(
            self.table, self.table.models[self._subject] if self._subject else None
        )

    def _stops(self) -> list[CursorStop]:
        """Returns the cursor's stops. With a target picked, places to attack it from come first."""
        if self.state.ruler or not (step := self.state.step):
            return stops_at_models(self.table.standing)
        places = self.foresight.attack.task.result if self.state.selected else None
        return [*(CursorStop(each.inner_point, "") for each in places or ()), *step.stops()]

    def _tools(self) -> list[ToolButton]:
        return [
            *self.undo_redo.tools,
            ToolButton("Log", self.side_panel.toggle_log, pygame.K_l, self.side_panel.whole_log),
            ToolButton("Ruler", self.state.toggle_ruler, pygame.K_q, self.state.ruler is not None),
            ToolButton("Sight", self._open_sight, pygame.K_t),
            ToolButton("Rules", self.app.navigator.rules, tip=top_bar.RULES_TIP),
            ToolButton("Menu", self.pause),
        ]

    def _open_sight(self) -> None:
        self.handle(pygame.Event(pygame.WINDOWFOCUSLOST))
        self.app.navigator.sandbox(scene_of(self.match))

    def _show_line(self, line: LogLine) -> None:
        self.state.selected = line.models
        self.camera_input.reveal((self.table.models[each].at for each in line.models), 4)

    def _click(self, click: Click) -> None:
        pointer = self.camera_input.pointer(self.table, click.pixel)
        if pointer and click.button != pygame.BUTTON_MIDDLE:
            self.clicks.press(pointer, click.button, self.camera_input.shift)

    def _show_result(self) -> None:
        self._shown_result = True
        self.director.autosaver.flush()
        played = self.director.seat or not self.director.bots_only
        if played and (warning := won_artifacts.record_prize(self.match.table)):
            self.app.notify(warning)
        self._push_screen(ResultScreen(self.app, self.match))

    def _push_screen(self, screen: Screen) -> None:
        self.handle(pygame.Event(pygame.WINDOWFOCUSLOST))
        self.app.push(screen)

    def _offscreen_painter(self) -> OverlayPainter:
        return OverlayPainter(self.app.ui.offscreen(), self.renderer.scratch_copy())

    def _viewport(self, ui: UiContext) -> Rect:
        top = top_bar.HEIGHT + self.scoreboard.height
        size = ui.rect.width - side_panel.WIDTH, ui.rect.height - top - STATUS_BAR_HEIGHT
        return ui.pixels(Rect((0, top), size))

    def _draw_side(self, ui: UiContext) -> None:
        model, top = self._card_model, top_bar.HEIGHT
        side = Rect(ui.rect.right - side_panel.WIDTH, top, side_panel.WIDTH, ui.rect.h - top)
        paint = partial(self.side_panel.draw, ui, side, model, self._draw_prompt_area)
        asked = self.prompt.panel_cache_key if self.prompt and self.director.asking else None
        if asked is None or self.side_panel.sheet_viewer:
            paint()
        else:
            blocking = self.handover.debouncer.blocking
            key = ui.input_version, self.side_panel.cache_key, model, asked, blocking
            self._side_panel_cache.draw(ui, side, key, paint)

    def _draw_prompt_area(self, ui: UiContext, room: Rect) -> int:
        self.focus_starts_near = ui.pixels(room).topleft
        if self.prompt and self.director.asking:
            return draw_prompt_panel(ui, room, self.prompt, self.handover.debouncer)
        return draw_idle_panel(ui, room, self.director, self._show_result)

    @property
    def _card_model(self) -> Model | None:
        pointer = self.state.pointer
        if pointer and pointer.model and not (self.prompt and self.prompt.is_targeting):
            # After a Move the mouse rests on the mover, whose card would hide the next Model's.
            rests = self.app.pointer == self._mouse_when_asked and pointer.model.is_crew
            if not rests or self.cursor.pointer(self.table):
                return pointer.model
        shown = next(iter(self.state.selected), self._subject)
        return self.table.models[shown] if shown else None
