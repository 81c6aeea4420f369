"""The play screen with a coach beside it, who suggests and explains but never forbids."""

from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.geometry import Circle
from game.host.match import Match
from game.model.models import Model
from game.model.table import Table
from game.ui.coach import band, notes, pointing
from game.ui.coach.advice import Advice
from game.ui.coach.farewell import FarewellScreen
from game.ui.coach.lessons import Cue, Part, cue
from game.ui.coach.pointing import Mark, Pointing
from game.ui.coach.story import Story
from game.ui.play import PlayScreen
from game.ui.play.follower import Follower
from game.ui.play.prompts.moving import RunPrompt
from game.ui.play.prompts.ordering import OrdersPrompt
from game.ui.play.prompts.prompt import Prompt
from game.ui.play.prompts.questions import FirstPrompt
from game.ui.play.prompts.turn import TurnPrompt
from game.ui.play.stops import Stop
from game.ui.sheet import Sheet
from game.ui.viewer import Click

if TYPE_CHECKING:
    from game.ui.app import App


class _Onlooker(Follower):
    """The whole table fits the view, so it does not close in on the crew."""

    def attend(self, table: Table, model: Model) -> None:
        self.viewer.reveal([model.at], 7)


class CoachScreen(PlayScreen):
    def __init__(self, app: "App", match: Match) -> None:
        self._skipped = match.habits.lessons_skipped
        """Undo takes back the habits, but not this."""
        super().__init__(app, match)
        self.follower, self.story = _Onlooker(self.viewer), Story(match)
        self.cue: Cue | None = None
        self.pointing = Pointing()
        self._every_layer = [*self.layers, self.pointing]
        self._lay_out()
        self._learnt = self.story.learnt
        self._occasion: object = None
        self._said = len(match.commands), match.history.leaps
        self._parts: dict[Part, Rect] = {}

    def update(self, seconds: float) -> None:
        self._pass_over_note()
        super().update(seconds)
        self.match.habits.lessons_skipped = self._skipped
        asked = self._orders or self.prompt
        if not (self._coaching and asked and self.director.asking) or self._looking_aside:
            self.cue, self._occasion = self._commentary() if self._coaching else None, None
        elif (occasion := (asked, len(self.match.habits.lessons_read))) != self._occasion:
            self._occasion, self._learnt = occasion, self.story.learnt
            self.cue = self._answer(asked)
            if isinstance(self.cue.target, Circle):
                self.viewer.reveal([self.cue.target.centre], 3)

    def draw(self, sheet: Sheet) -> None:
        self._parts.clear()
        self.viewer.place(view := self._viewport(sheet))
        self.pointing.mark = self._on_table(view, sheet.scale)
        self.pointing.piece = self.cue.piece if self.cue else None
        super().draw(sheet)
        below = sheet.points(view)
        if self.cue:
            strip = Rect(below.bottomleft, (below.width, band.HEIGHT))
            skip = partial(self._skip, True)
            band.draw_band(sheet, strip, self.cue, self._learnt, self._go_on, skip)
            self.pointing.mark = self.pointing.mark or self._on_panel(sheet, self.cue, view)
        elif self._skipped and not self.director.over:
            corner = Rect(below.x + 8, below.bottom - 34, 128, 26)
            sheet.button(corner, "Show lessons", partial(self._skip, False), size=13)
        self.pointing.draw(sheet, still=self.app.settings.reduced_motion)

    @property
    def _coaching(self) -> bool:
        return not (self._skipped or all(self.match.seats))

    @property
    def _orders(self) -> OrdersPrompt | None:
        """The Turn's first step, if nothing has been opened over it."""
        step = self.prompt.step if isinstance(self.prompt, TurnPrompt) else None
        return step if isinstance(step, OrdersPrompt) and not step.pad.asking else None

    @property
    def _looking_aside(self) -> bool:
        return bool(self.ruler or self.side.whole_log or self.side.reader)

    def _answer(self, asked: Prompt) -> Cue:
        """A note, if one is due, and otherwise what to do.

        Notes wait while a question is open, since its answer would vie with Next for Enter.
        """
        if isinstance(asked, OrdersPrompt):
            due = notes.due(asked.table, self.story, asked.pad.model, self.playback.roll)
            return due or Advice(asked.pad, self.story).best()
        if isinstance(asked, FirstPrompt):
            return cue("first", Part.ANSWER)
        return (
            cue("run", Part.ANSWER) if isinstance(asked, RunPrompt) else cue("choose", Part.ANSWER)
        )

    def _commentary(self) -> Cue:
        """While the player's own order is played, the last words stay."""
        turn = self.table.turn
        if self.director.over:
            return cue("over", Part.ANSWER)
        if self._looking_aside:
            return cue("aside")
        if self.playback.herds_moving:
            return cue("herds-run")
        if turn and self.table.models[turn.model].is_foe:
            return cue("foe-acts")
        return self.cue._replace(target=None, note="", piece=None) if self.cue else cue("watch")

    def _go_on(self) -> None:
        if self.cue and self.cue.note:
            self.match.habits.lessons_read.append(self.cue.note)
            self.director.autosaver.save()
            self.cue = None

    def _pass_over_note(self) -> None:
        """A player who plays on has done with the note that was showing."""
        (commands, leaps), now = self._said, (len(self.match.commands), self.match.history.leaps)
        if now[0] > commands and now[1] == leaps:
            self._go_on()
        self._said = now

    def _skip(self, skipped: bool) -> None:
        self._skipped = self.match.habits.lessons_skipped = skipped
        self._lay_out()
        self.director.autosaver.save()

    def _lay_out(self) -> None:
        """Foresight's overlays would be too much to take in with the lessons."""
        self.layers = [
            each for each in self._every_layer if self._skipped or each is not self.foresight
        ]

    def _click(self, click: Click) -> None:
        """A click on what a note points at turns the page, and gives no order."""
        mark = self.pointing.mark if click.button == pygame.BUTTON_LEFT else None
        if self.cue and self.cue.note and mark and mark.rect.collidepoint(click.pixel):
            self._go_on()
        else:
            super()._click(click)

    def _stops(self) -> list[Stop]:
        """What the arrow points at comes first."""
        stops, target = super()._stops(), self.cue.target if self.cue else None
        if not isinstance(target, Circle):
            return stops
        known = [each for each in stops if each.at == target.centre]
        first = known[0] if known else Stop(target.centre, "The white arrow")
        return [first, *(each for each in stops if each is not first)]

    def _show_result(self) -> None:
        first = not self._shown_result
        super()._show_result()
        if first and self.match.played_by_hand:
            self._cover(FarewellScreen(self.app, self.match.table))

    def _viewport(self, sheet: Sheet) -> Rect:
        view = super()._viewport(sheet)
        return view.move_to(height=view.height - sheet.px(band.HEIGHT) * self._coaching)

    def _draw_question(self, sheet: Sheet, room: Rect) -> int:
        before = len(sheet.spots)
        bottom = super()._draw_question(sheet, room)
        if buttons := [spot for spot in sheet.spots[before:] if spot.label and spot.deed]:
            self._parts[Part.ANSWER] = buttons[0].rect
        tray = Rect(
            room.x - 4, room.bottom + 6, room.width + 8, sheet.rect.bottom - room.bottom - 10
        )
        self._parts[Part.DICE] = sheet.pixels(tray)
        return bottom

    def _on_table(self, view: Rect, scale: float) -> Mark | None:
        target = self.cue.target if self.cue else None
        if not isinstance(target, Circle) or not self.stage.camera.shows(target.centre):
            return None
        bases = [each.base for each in self.table.standing] + [t.base for t in self.table.tokens]
        return pointing.on_table(self._pixels(target), view, [*map(self._pixels, bases)], scale)

    def _on_panel(self, sheet: Sheet, told: Cue, view: Rect) -> Mark | None:
        """An order with no button in front is under More."""
        rect = self._parts.get(told.target) if isinstance(told.target, Part) else None
        if isinstance(told.target, str):
            controls = {spot.label: spot.rect for spot in sheet.spots}
            rect = controls.get(told.target) or controls.get("More…")
        if rect and told.note:
            under = sheet.spot_at(rect.center)
            sheet.spot(sheet.points(rect), deed=self._go_on, tip=under.tip if under else None)
        elif rect:  # The button just pressed is spent, and its tooltip would hide the next.
            under = sheet.spot_at(sheet.pointer)
            if under and under.disabled and under.tip:
                sheet.spots.append(under._replace(label="", tip=under.tip._replace(title="")))
        return pointing.on_panel(rect, view) if rect else None

    def _pixels(self, circle: Circle) -> Rect:
        across = 2 * self.stage.camera.pixels(circle.radius)
        return Rect(0, 0, across, across).move_to(center=self.stage.camera.to_screen(circle.centre))
