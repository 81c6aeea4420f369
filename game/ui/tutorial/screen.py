"""The tutorial's screen, which suggests and explains but never forbids."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from game.geometry import Circle, Point
from game.host.match import Match
from game.model.model_state import Model
from game.model.table_state import Table
from game.ui.play.camera_follow import CameraFollower
from game.ui.play.input.cursor_stops import CursorStop
from game.ui.play.prompts.base import Prompt
from game.ui.play.prompts.group import GroupPrompt
from game.ui.play.prompts.movement import CoverGroundPrompt
from game.ui.play.prompts.short_questions import WhoGoesFirstPrompt
from game.ui.play.prompts.turn import OrdersPrompt
from game.ui.play.screen import PlayScreen
from game.ui.screen import ScreenHost
from game.ui.table.camera_input import Click
from game.ui.tutorial import highlight_arrow, lesson_panel, rule_explanations
from game.ui.tutorial.completion_dialog import TutorialCompleteDialog
from game.ui.tutorial.highlight_arrow import HighlightLayer, TutorialHighlight
from game.ui.tutorial.lesson_messages import (
    LessonMessage,
    PanelPart,
    TutorialProgress,
    lesson_message,
)
from game.ui.tutorial.suggestions import OrderSuggester
from game.ui.widgets.context import UiContext


class _WholeTableFollower(CameraFollower):
    """A camera follower that does not close in on the crew, since the whole table fits the view."""

    def show_model(self, table: Table, model: Model, points: Sequence[Point] = ()) -> None:
        self.camera_input.reveal([model.at, *points], 7)


class TutorialScreen(PlayScreen):
    """The play screen with a lesson panel under the table."""

    def __init__(self, app: ScreenHost, match: Match) -> None:
        self._skipped = match.auto_answers.lessons_skipped
        """Undo takes back the auto-answers, but not this."""
        super().__init__(app, match)
        self.follower = _WholeTableFollower(self.camera_input)
        self.progress = TutorialProgress(match)
        self.message: LessonMessage | None = None
        self.highlighter = HighlightLayer()
        self.state.layers = [*self.state.layers, self.highlighter]
        self.foresight.stalking_only = not self._skipped
        self._learnt = self.progress.learnt
        self._message_key: object = None
        self._history_position = len(match.commands), match.history.jump_count
        self._parts: dict[PanelPart, Rect] = {}

    def update(self, seconds: float) -> None:
        self._dismiss_note_if_played()
        super().update(seconds)
        self.match.auto_answers.lessons_skipped = self._skipped
        step = self.state.step
        asked = step if isinstance(step, GroupPrompt) else self._orders or self.prompt
        menu = step.buttons.menu if isinstance(step, OrdersPrompt) else None
        if not (self._lessons_on and asked and self.director.asking) or self._tool_open:
            self.message, self._message_key = self._commentary() if self._lessons_on else None, None
        elif (key := (asked, menu, len(self.match.auto_answers.lessons_read))) != self._message_key:
            self._message_key, self._learnt = key, self.progress.learnt
            self.message = self._message_for(asked)
            if isinstance(self.message.target, Circle):
                self.camera_input.reveal([self.message.target.centre], 3)

    def draw(self, ui: UiContext) -> None:
        self.camera_input.set_viewport(view := self._viewport(ui))
        self.highlighter.highlight = self._table_highlight(view, ui.scale)
        self.highlighter.piece = self.message.piece if self.message else None
        super().draw(ui)
        below = ui.points(view)
        if message := self.message:
            strip = Rect(below.bottomleft, (below.width, lesson_panel.HEIGHT))
            on_next, skip = self._dismiss_note, partial(self._skip, True)
            topics = {topic: topic in self._learnt for topic in self.progress.topics}
            lesson_panel.draw_lesson_panel(ui, strip, message, topics, on_next, skip)
            if not self.highlighter.highlight:
                self.highlighter.highlight = self._panel_highlight(ui, message, view)
        elif self._skipped and not self.director.over:
            corner = Rect(below.x + 8, below.bottom - 34, 128, 26)
            ui.button(corner, "Show lessons", partial(self._skip, False), size=13)
        self.highlighter.draw(ui, still=self.app.settings.reduced_motion)

    @property
    def _lessons_on(self) -> bool:
        return not (self._skipped or all(self.match.seats))

    @property
    def _orders(self) -> OrdersPrompt | None:
        """The Turn's first step, if nothing has been opened over it."""
        step = self.state.step
        return step if isinstance(step, OrdersPrompt) and not step.buttons.submenu_open else None

    @property
    def _tool_open(self) -> bool:
        return bool(self.state.ruler or self.side_panel.whole_log or self.side_panel.sheet_viewer)

    def _message_for(self, asked: Prompt) -> LessonMessage:
        """Returns a note, if one is due, and otherwise what to do.

        Notes wait while a question is open, since its answer and Next would both be on Enter.
        """
        if isinstance(asked, OrdersPrompt):
            model, roll = asked.buttons.model, self.playback.roll
            due = rule_explanations.next_note(asked.table, self.progress, model, roll)
            return due or OrderSuggester(asked.buttons, self.progress).best()
        if isinstance(step := self.state.step, OrdersPrompt):  # It has a list open.
            advice = OrderSuggester(step.buttons, self.progress).best()
            for line in step.buttons.menu.lines:
                if line.label in (advice.target, advice.choice):
                    return advice._replace(target=line.label)
        if isinstance(asked, GroupPrompt):
            return lesson_message("together", PanelPart.ANSWER)
        if isinstance(asked, WhoGoesFirstPrompt):
            return lesson_message("first", PanelPart.ANSWER)
        return lesson_message(
            "run" if isinstance(asked, CoverGroundPrompt) else "choose", PanelPart.ANSWER
        )

    def _commentary(self) -> LessonMessage:
        """Returns the message for when nothing is asked. The last stays while an order plays."""
        turn = self.table.turn
        if self.director.over:
            return lesson_message("over", PanelPart.ANSWER)
        if self._tool_open:
            return lesson_message("aside")
        if self.playback.herds_moving:
            return lesson_message("herds-run")
        if turn and self.table.models[turn.model].is_foe:
            return lesson_message("foe-acts")
        if self.message:
            return self.message._replace(target=None, note="", piece=None)
        return lesson_message("watch")

    def _dismiss_note(self) -> None:
        if self.message and self.message.note:
            self.match.auto_answers.lessons_read.append(self.message.note)
            self.director.autosaver.save()
            self.message = None

    def _dismiss_note_if_played(self) -> None:
        """Dismisses the note that was showing, if the player has played on."""
        commands, jumps = self._history_position
        now = len(self.match.commands), self.match.history.jump_count
        if now[0] > commands and now[1] == jumps:
            self._dismiss_note()
        self._history_position = now

    def _skip(self, skipped: bool) -> None:
        self._skipped = self.match.auto_answers.lessons_skipped = skipped
        self.foresight.stalking_only = not skipped
        self.director.autosaver.save()

    def _click(self, click: Click) -> None:
        """Handles a click. One on what a note points at dismisses the note, and gives no order."""
        mark = self.highlighter.highlight if click.button == pygame.BUTTON_LEFT else None
        if self.message and self.message.note and mark and mark.rect.collidepoint(click.pixel):
            self._dismiss_note()
        else:
            super()._click(click)

    def _stops(self) -> list[CursorStop]:
        """Returns the cursor's stops, with what the arrow points at first."""
        stops, target = super()._stops(), self.message.target if self.message else None
        if not isinstance(target, Circle):
            return stops
        known = [each for each in stops if each.at == target.centre]
        first = known[0] if known else CursorStop(target.centre, "The white arrow")
        return [first, *(each for each in stops if each is not first)]

    def _show_result(self) -> None:
        first = not self._shown_result
        super()._show_result()
        if first and self.match.played_by_hand:
            self._push_screen(TutorialCompleteDialog(self.app, self.match.table))

    def _viewport(self, ui: UiContext) -> Rect:
        view = super()._viewport(ui)
        return view.move_to(height=view.height - ui.px(lesson_panel.HEIGHT) * self._lessons_on)

    def _draw_prompt_area(self, ui: UiContext, room: Rect) -> int:
        """Notes where the parts are. They outlast a frame, as the side panel is cached."""
        self._parts.clear()
        before = len(ui.regions)
        bottom = super()._draw_prompt_area(ui, room)
        if buttons := [each for each in ui.regions[before:] if each.label and each.callback]:
            self._parts[PanelPart.ANSWER] = buttons[0].rect
        tray = Rect(room.x - 4, room.bottom + 6, room.width + 8, ui.rect.bottom - room.bottom - 10)
        self._parts[PanelPart.DICE] = ui.pixels(tray)
        return bottom

    def _table_highlight(self, view: Rect, scale: float) -> TutorialHighlight | None:
        target = self.message.target if self.message else None
        if not isinstance(target, Circle) or not self.renderer.camera.shows(target.centre):
            return None
        bases = [each.base for each in self.table.standing] + [t.base for t in self.table.tokens]
        ring, *others = map(self._pixels, (target, *bases))
        return highlight_arrow.highlight_on_table(ring, view, others, scale)

    def _panel_highlight(
        self, ui: UiContext, message: LessonMessage, view: Rect
    ) -> TutorialHighlight | None:
        """Returns the highlight for a control. An order with no button in front is under More."""
        rect = self._parts.get(message.target) if isinstance(message.target, PanelPart) else None
        if isinstance(message.target, str):
            controls = {region.label: region.rect for region in ui.regions}
            rect = controls.get(message.target) or controls.get("More…")
        if rect and message.note:
            under = ui.region_at(rect.center)
            tip = under.tip if under else None
            ui.region(ui.points(rect), callback=self._dismiss_note, tip=tip)
        if rect:  # The button just pressed is spent, and its tooltip would hide the next.
            under = ui.region_at(ui.pointer)
            if under and under.disabled and under.tip:
                ui.regions.append(under._replace(label="", tip=under.tip._replace(title="")))
        return highlight_arrow.highlight_on_panel(rect, view) if rect else None

    def _pixels(self, circle: Circle) -> Rect:
        camera = self.renderer.camera
        across = 2 * camera.pixels(circle.radius)
        return Rect(0, 0, across, across).move_to(center=camera.to_screen(circle.centre))
