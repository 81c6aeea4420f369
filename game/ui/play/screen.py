"""The play screen: lays out its parts, and routes input to them."""

from functools import partial
from math import inf

import pygame
from pygame import Rect

from game.host.match import Match
from game.host.setup.scenario_traits import ScenarioTraits
from game.host.setups import map_art
from game.host.user_data import won_artifacts
from game.model.model_state import Model
from game.model.table import Table
from game.model.terms import ModelId
from game.render.playback.sound_effects import SoundEffect
from game.render.table import TableRenderer
from game.ui.menus.pause import PauseScreen
from game.ui.menus.result import ResultScreen
from game.ui.play.camera_follow import CameraFollower
from game.ui.play.director import Director
from game.ui.play.forecasts import ForecastLayer, HoverState
from game.ui.play.hud import side_panel, top_bar
from game.ui.play.hud.player_handover import Handover, InputDebouncer
from game.ui.play.hud.scoreboard import Scoreboard
from game.ui.play.hud.toolbars import Toolbars
from game.ui.play.input.cursor_stops import CursorStop
from game.ui.play.input.keyboard_cursor import CursorInput
from game.ui.play.input.table_clicks import ClickRouter
from game.ui.play.input.undo_redo import UndoRedo
from game.ui.play.planner_hint import HintLayer
from game.ui.play.prompts import prompt_for
from game.ui.play.prompts.base import Prompt
from game.ui.play.prompts.deployment import PlaceHerdPrompt
from game.ui.play.scheduler import FrameScheduler
from game.ui.play.screen_layers import STATUS_BAR_HEIGHT, ScreenLayer
from game.ui.play.table_view import TableView, rule_at
from game.ui.screen import Screen, ScreenHost
from game.ui.table.camera_input import CameraController, Click, TablePointer
from game.ui.table.ruler import Ruler
from game.ui.widgets.cached_panel import CachedPanel
from game.ui.widgets.context import ButtonStyle, Callback, UiContext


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
        self.stage = TableRenderer(match.setup.terrain, map_art(match.setup.map), viewport)
        self.viewer = CameraController(self.stage)
        self.clicks = ClickRouter(self)
        self.cursor_input = CursorInput(self, self._stops)
        self.cursor = self.cursor_input.cursor
        self.follower = CameraFollower(self.viewer)
        self.side_panel = side_panel.SidePanel(self.playback, self.clicks.show_line)
        self.undo_redo = UndoRedo(self.director)
        self.prompt: Prompt | None = None
        self.ruler: Ruler | None = None
        self.pointer: TablePointer | None = None
        self._prompted_decision: object = None
        self._subject: ModelId | None = None
        self._followed_id: ModelId | None = None
        self._shown_result = False
        self._view, self._bars, self._side_panel_cache = (
            TableView(self),
            Toolbars(self),
            CachedPanel(),
        )
        self._scheduler = FrameScheduler(self)
        self.route_preview = self._scheduler.route_preview
        animals = any(each.is_animal for each in match.table.models.values())
        herds = animals or ScenarioTraits.of(match.table.scenario).herds
        self.foresight = ForecastLayer(
            app.settings, app.remember_settings, self._hover_state, self.stage.camera, herds=herds
        )
        self.layers: list[ScreenLayer] = [self.foresight, HintLayer(self), self.cursor]

    @property
    def table(self) -> Table:
        """The table as the player sees it, which may lag behind the game."""
        return self.playback.table

    def take_sounds(self) -> list[SoundEffect]:
        return self.playback.take_sounds()

    def rule_pointed_at(self) -> str | None:
        return rule_at(self.table, self.stage, self.pointer) if self.pointer else None

    def close(self) -> None:
        self._scheduler.close()
        self.director.close()

    def handle(self, event: pygame.Event) -> None:
        self.side_panel.log.handle(event, self.app.pointer)
        self.handover.handle(event)
        self.undo_redo.handle(event)
        if self.cursor_input.handle(event):
            return
        key = event.key if event.type == pygame.KEYDOWN else None
        if (
            event.type == pygame.MOUSEWHEEL
            and isinstance(self.prompt, PlaceHerdPrompt)
            and self.pointer
        ):
            self.prompt.rotate(event.y)
        elif click := self.viewer.handle(event, self.app.pointer):
            self._click(click)
        elif key == pygame.K_SPACE:
            self.playback.skip()
        elif key == pygame.K_ESCAPE and not self.clicks.cancel():
            self.pause()

    def before_callback(self) -> None:
        self.handover.dismiss_banner()

    def update(self, seconds: float) -> None:
        self._scheduler.budget.start_frame(seconds)
        self.handover.update(seconds)
        self.director.update(seconds)
        if self.director.playback is not self.playback:
            self._reset()
        if self.app.settings.follow:
            self.follower.follow(self.playback)
        self.sync_prompt()
        self._track_acting_model()
        self.cursor_input.update(seconds)
        self.viewer.update(seconds, self.app.settings.reduced_motion)
        covered = self.app.ui.region_at(self.app.pointer)
        self.pointer = None if covered else self.viewer.pointer(self.table, self.app.pointer)
        self.pointer = self.cursor.pointer(self.table) or self.pointer
        idle = self.ruler or self.clicks.model_to_halt(self.pointer)
        self._scheduler.before_draw(None if idle else self.pointer)
        for layer in self.layers:
            layer.update(seconds)
        if self.director.over and not self._shown_result:
            self._show_result()
        self._scheduler.budget.start_drawing()

    def run_idle_work(self) -> None:
        self._scheduler.work_ahead()

    def draw(self, ui: UiContext) -> None:
        self.viewer.set_viewport(self._viewport(ui))
        self._view.draw(ui)
        self._bars.draw(ui, self._subject)
        self._draw_side(ui)
        if self.pointer and self.pointer.model:  # While aiming, the card is not the target's.
            ui.hotkey(pygame.K_F2, partial(self.side_panel.open_full_sheet, self.pointer.model))

    def sync_prompt(self) -> None:
        """Replaces the prompt, if the decision has changed."""
        if self.director.asking is not self._prompted_decision:
            self._new_prompt()

    def pause(self) -> None:
        self.director.resolve(inf)
        self.director.autosaver.wait()  # The menu saves too, and the later save must land last.
        self._push_screen(PauseScreen(self.app, self.match, partial(self.director.referee, True)))

    def _reset(self) -> None:
        """Resets the screen after an undo, redo or rewind: Models and log lines may be gone."""
        self.playback, whole_log = self.director.playback, self.side_panel.whole_log
        self.side_panel = side_panel.SidePanel(self.playback, self.clicks.show_line)
        self.side_panel.whole_log, self.scoreboard = whole_log, Scoreboard(self.match)
        self.ruler, self.clicks.selected, self._subject, self._shown_result = None, (), None, False
        self._new_prompt()

    def _new_prompt(self) -> None:
        self._prompted_decision = decision = self.director.asking
        self.prompt = prompt_for(self.director, decision) if decision else None
        self.handover.announce(decision)
        if self.prompt and self.table.clock.round:
            self.clicks.selected = ()

    def _track_acting_model(self) -> None:
        """Tracks whose Turn it is. Between Turns the card stays with the last to act."""
        table, asked = self.table, self.prompt.subject if self.prompt else None
        if asked and asked.on_table and table.clock.round and asked.id != self._followed_id:
            self.follower.show_model(table, asked)
        self._followed_id = asked.id if asked else None
        acting = self._followed_id or (table.turn.model if table.turn else None)
        self._subject = acting or (self._subject if table.clock.round else None)

    def _stops(self) -> list[CursorStop]:
        return self.cursor_input.stops()

    def _hover_state(self) -> HoverState | None:
        if not self.prompt or self.ruler or not self.table.clock.round:
            return None
        picked = (
            self.prompt.table.models.get(self.clicks.selected[0])
            if len(self.clicks.selected) == 1
            else None
        )
        return HoverState.of(self.prompt, self.pointer, picked)

    def _click(self, click: Click) -> None:
        pointer = self.viewer.pointer(self.table, click.pixel)
        if pointer and click.button != pygame.BUTTON_MIDDLE:
            self.clicks.press(pointer, click.button, self.viewer.shift)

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
            subject = (
                ui.input_version,
                self.side_panel.cache_key,
                model,
                asked,
                self.handover.debouncer.blocking,
            )
            self._side_panel_cache.draw(ui, side, subject, paint)

    def _draw_prompt_area(self, ui: UiContext, room: Rect) -> int:
        self.focus_starts_near = ui.pixels(room).topleft
        if self.prompt and self.director.asking:
            return draw_prompt_panel(ui, room, self.prompt, self.handover.debouncer)
        return draw_idle_panel(ui, room, self.director, self._show_result)

    @property
    def _card_model(self) -> Model | None:
        if self.pointer and self.pointer.model and not (self.prompt and self.prompt.is_targeting):
            return self.pointer.model
        shown = next(iter(self.clicks.selected), self._subject)
        return self.table.models[shown] if shown else None
