"""The play screen: the table, the top bar and the side panel."""

from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.geometry import Circle
from game.host.match import Match
from game.host.setups import map_art
from game.model.models import Model
from game.model.table import Table
from game.model.terms import ModelId
from game.records.wording import Line
from game.render import strokes, theme
from game.render.stage import Stage
from game.render.tray import draw_roll
from game.ui import card
from game.ui.forecast import Forecast
from game.ui.log import Log
from game.ui.menus.pause import PauseScreen
from game.ui.menus.result import ResultScreen
from game.ui.pen import Pen
from game.ui.play import overlays, top_bar
from game.ui.play.director import Director
from game.ui.play.follower import Follower
from game.ui.play.prompts import prompt_for
from game.ui.play.prompts.prompt import Prompt
from game.ui.ruler import Ruler
from game.ui.screen import Screen
from game.ui.sheet import Look, Sheet, columns
from game.ui.track import draw_track
from game.ui.viewer import Click, Pointer, Viewer

if TYPE_CHECKING:
    from game.ui.app import App

_BAR, _SIDE, _TRAY = 56, 364, 70
_SETTLING = 0.3
"""Seconds for which a new Turn ignores input, so that a double click cannot spend two."""


class PlayScreen(Screen):
    def __init__(self, app: "App", match: Match) -> None:
        super().__init__(app)
        self.match = match
        self.director = Director(match, app.settings, app.notify)
        self.playback = self.director.playback
        viewport = self._viewport(Sheet(app.surface, app.scale, app.pointer))
        self.stage = Stage(match.setup.terrain, map_art(match.setup.map), viewport)
        self.viewer = Viewer(self.stage)
        self.follower = Follower(self.viewer)
        self.log = Log(self._show_line)
        self.prompt: Prompt | None = None
        self.ruler: Ruler | None = None
        self.pointer: Pointer | None = None
        self._asked: object = None
        self._subject: ModelId | None = None
        self._marked: tuple[ModelId, ...] = ()
        """Models that the player has asked to see. The card shows the first."""
        self._settling = 0.0
        self._closed_in = self._shown_result = self._whole_log = False

    @property
    def table(self) -> Table:
        """As the player sees it, which may lag behind the game."""
        return self.playback.table

    def close(self) -> None:
        self.director.save()

    def handle(self, event: pygame.Event) -> None:
        self.log.handle(event, self.app.pointer)
        if click := self.viewer.handle(event, self.app.pointer):
            self._click(click)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
            self.playback.skip()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE and not self._cancel():
            self._pause()

    def update(self, seconds: float) -> None:
        self._settling -= seconds
        self.director.update(seconds)
        if self.app.settings.follow:
            self.follower.follow(self.playback)
        if self.director.asking is not self._asked:
            self._ask()
        self.viewer.update(seconds, self.app.settings.reduced_motion)
        covered = self.app.sheet.spot_at(self.app.pointer)
        self.pointer = None if covered else self.viewer.pointer(self.table, self.app.pointer)
        if self.prompt:
            self.prompt.point(None if self.ruler else self.pointer)
        if self.director.over and not self._shown_result:
            self._show_result()

    def draw(self, sheet: Sheet) -> None:
        self.viewer.place(self._viewport(sheet))
        self._draw_table(sheet)
        self._draw_bar(sheet, Rect(0, 0, sheet.rect.width + 1, _BAR))
        self._draw_side(sheet, Rect(sheet.rect.right - _SIDE, _BAR, _SIDE, sheet.rect.h - _BAR))

    def _ask(self) -> None:
        self._asked = decision = self.director.asking
        self.prompt = prompt_for(self.director, decision) if decision else None
        if not self.prompt or not self.table.clock.round:
            return
        self._settling = 0 if self.table.turn else _SETTLING
        self._marked = ()
        if not self._closed_in and decision:
            self._closed_in = True
            crew = self.table.members(decision.crew)
            self.viewer.frame((model.at for model in crew if model.on_table), 11)

    def _click(self, click: Click) -> None:
        pointer = self.viewer.pointer(self.table, click.pixel)
        if pointer is None or click.button == pygame.BUTTON_MIDDLE:
            return
        if click.button == pygame.BUTTON_RIGHT:
            if not self._cancel() and pointer.model:
                self._marked = (pointer.model.id,)
        elif self.ruler:
            self.ruler.click(pointer)
        elif (
            pointer.model
            and pointer.model.id in self.match.habits.orders
            and not self._loading(pointer.model)
        ):
            self._pick(pointer.model)
        elif not self.prompt or not self.director.asking:
            self.playback.skip()
        elif self._settling <= 0:
            self.prompt.point(pointer)
            self.prompt.click(pointer, self.viewer.shift)

    def _loading(self, model: Model) -> bool:
        return bool(self.prompt and self.prompt.subject and self.prompt.subject.load)

    def _pick(self, model: Model) -> None:
        self.director.halt(model)
        picked = self.prompt and self.prompt.pick(model)
        self._marked = () if picked else (model.id,)
        self.viewer.reveal([model.at], 4)

    def _cancel(self) -> bool:
        if self.ruler or self._marked or self._whole_log:
            self.ruler, self._marked, self._whole_log = None, (), False
            return True
        return bool(self.prompt and self.prompt.cancel())

    def _toggle_ruler(self) -> None:
        self.ruler = None if self.ruler else Ruler()

    def _toggle_log(self) -> None:
        self._whole_log = not self._whole_log

    def _show_line(self, line: Line) -> None:
        self._marked = line.models
        self.viewer.reveal((self.table.models[each].at for each in line.models), 4)

    def _show_result(self) -> None:
        self._shown_result = True
        self.director.save()
        self._cover(ResultScreen(self.app, self.match))

    def _pause(self) -> None:
        self._cover(PauseScreen(self.app, self.match))

    def _cover(self, screen: Screen) -> None:
        self.viewer.let_go()
        self.app.push(screen)

    def _viewport(self, sheet: Sheet) -> Rect:
        top = sheet.px(_BAR)
        return Rect(0, top, sheet.px(sheet.rect.right - _SIDE), sheet.surface.height - top)

    def _draw_table(self, sheet: Sheet) -> None:
        table, surface, pen = self.table, sheet.surface, Pen(sheet, self.stage)
        prompt = None if self.ruler else self.prompt
        self.stage.draw_ground(surface, table, self.playback, self.app.settings.grid)
        with pen.on_the_table():
            if prompt:
                prompt.draw_under(pen)
            overlays.draw_standing_orders(pen, table, self.match.habits)
        self.stage.draw_models(surface, table, self.playback, sheet.scale)
        with pen.on_the_table():
            if prompt:
                prompt.draw_over(pen)
            if self.ruler:
                self.ruler.draw(pen, table, self.pointer)
            for each in self._marked:
                pen.halo(table.models[each].base, theme.INK)
        if self.pointer and not self.pointer.model:
            for piece in table.ground.pieces_at(self.pointer.at)[:2]:
                kinds = ", ".join(kind.title() for kind in piece.kinds)
                pen.label(
                    piece.name, Circle(self.pointer.at, 0.5), theme.INK_DIM, kinds, key=piece.name
                )
        hint = self._hint_box(sheet)
        self.stage.draw_labels(surface, sheet.scale, [sheet.pixels(hint)])
        if self._hint:
            strokes.panel(surface, sheet.pixels(hint), theme.PLATE, radius=sheet.px(14), alpha=215)
            sheet.write(self._hint, hint.center, 14, anchor="center")

    @property
    def _hint(self) -> str:
        if self.ruler or self.prompt:
            return self.ruler.hint if self.ruler else self.prompt.hint if self.prompt else ""
        return "Space skips ahead." if self.playback.busy else ""

    def _hint_box(self, sheet: Sheet) -> Rect:
        box = Rect(0, 0, sheet.width_of(self._hint, 14) + 24, 28)
        box.midbottom = (sheet.rect.right - _SIDE) // 2, sheet.rect.bottom - 8
        return box

    def _draw_bar(self, sheet: Sheet, bar: Rect) -> None:
        sheet.fill(bar, theme.BACKDROP)
        table, right = self.table, sheet.rect.right - 12
        top_bar.draw_heading(sheet, Rect(16, 6, 140, 44), table)
        tools = Rect(right - 3 * 82, 12, 3 * 82, 32)
        log, ruler, menu = columns(tools, 3, 4)
        for box, label, deed, key, on in (
            (log, "Log", self._toggle_log, pygame.K_l, self._whole_log),
            (ruler, "Ruler", self._toggle_ruler, pygame.K_q, self.ruler),
            (menu, "Menu", self._pause, None, False),
        ):
            sheet.button(box, label, deed, key=key, look=Look.CHOSEN if on else Look.PLAIN, size=14)
        score = Rect(tools.left - 106, 6, 90, 44)
        top_bar.draw_score(sheet, score, table, table.clock.last_crew or table.initiative[0])
        track = Rect(164, 8, score.left - 172, 40)
        draw_track(sheet, track, table, self.playback.herds_moving, self._subject, self._pick)

    def _draw_side(self, sheet: Sheet, side: Rect) -> None:
        sheet.fill(side.inflate(2, 2).move(1, 1), theme.BACKDROP)
        room = side.inflate(-24, -12)
        if self._whole_log:
            self.log.draw(sheet, room.inflate(-8, -8), self.playback.lines)
            return
        top = Rect(room.topleft, (room.width, card.HEIGHT))
        if model := self._on_card():
            card.draw_card(sheet, top, self.table, model)
        else:
            goal = Forecast(sheet, top, "Your goal")
            for line in self.table.scenario.goal:
                goal.say(line)
        panel = Rect(room.x, top.bottom + 8, room.width, min(360, room.height - card.HEIGHT - 170))
        if self.prompt and self.director.asking:
            spots = len(sheet.spots)
            self.prompt.draw_panel(sheet, panel)
            if self._settling > 0:
                del sheet.spots[spots:]
        elif self.director.over:
            result = Rect(panel.topleft, (panel.width, 40))
            sheet.button(
                result, "See the result", self._show_result, key=pygame.K_RETURN, look=Look.PRIMARY
            )
        tray = Rect(room.x, room.bottom - _TRAY, room.width, _TRAY)
        if self.playback.roll:
            draw_roll(sheet.surface, sheet.pixels(tray), self.playback.roll, sheet.scale)
        top_of_log = panel.bottom + 6 if self.prompt or self.director.over else panel.top
        log = Rect(room.x + 4, top_of_log, room.width - 8, tray.top - 10 - top_of_log)
        self.log.draw(sheet, log, self.playback.lines)

    def _on_card(self) -> Model | None:
        table, subject = self.table, self.prompt and self.prompt.subject
        acting = subject.id if subject else table.turn and table.turn.model
        if acting and acting != self._subject and subject and subject.on_table:
            self.viewer.reveal([subject.at], 7)
        self._subject = acting or (self._subject if table.clock.round else None)
        hovered = None if self.prompt and self.prompt.aims else self.pointer and self.pointer.model
        shown = hovered.id if hovered else next(iter(self._marked), self._subject)
        return table.models[shown] if shown else None
