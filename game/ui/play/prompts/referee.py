"""The referee's prompt: move a Model, set its Wounds or Conditions, or skip its Turn."""

from functools import partial

import pygame
from pygame import Rect

from game.geometry import Circle, Point
from game.model.commands import MoveModel, Ruling, SetCondition, SetWounds, SkipTurn
from game.model.model_state import Model
from game.model.terms import Condition
from game.render import theme
from game.rules.queries.offers import ruling_objection
from game.ui.play.confirmations import Refereeing
from game.ui.play.director import Director
from game.ui.play.prompts.base import Prompt
from game.ui.table.camera_input import TablePointer
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.widgets.context import ButtonStyle, Tip, UiContext, columns
from game.ui.widgets.controls import stepper
from game.ui.widgets.tooltips import tip

_ROW, _PITCH, _ACROSS = 30, 35, 3


class RefereePrompt(Prompt):
    """Lets the referee pick a Model and rule on it."""

    def __init__(self, director: Director, decision: Refereeing) -> None:
        super().__init__(director)
        self.moving, self.wounds = False, 0
        last = next(reversed(director.match.commands), None)
        if isinstance(last, Ruling):
            self.pick(self.table.models[last.model])

    @property
    def hint(self) -> str:
        if self.subject and self.moving:
            return f"Click where {self.subject.name} should stand."
        return "Click any Model to rule on it. Each change goes in the log."

    @property
    def is_targeting(self) -> bool:
        return self.moving

    def cursor_start(self) -> Point | None:
        return self.subject.at if self.subject else self.table.middle

    def pick(self, model: Model) -> bool:
        if model.on_table:
            self.subject, self.moving, self.wounds = model, False, model.wounds_left
        return model.on_table

    def click(self, pointer: TablePointer, shift: bool) -> None:
        if self.subject and self.moving:
            self.director.submit(MoveModel(self.subject.id, pointer.at))
        elif pointer.model:
            self.pick(pointer.model)

    def cancel(self) -> bool:
        if self.moving:
            self.moving = False
        else:
            self.director.referee(False)
        return True

    def draw_over(self, painter: OverlayPainter) -> None:
        if not (model := self.subject):
            return
        painter.halo(model.base, theme.GOLD, 3)
        if self.moving and self.pointer:
            at = self.pointer.at
            reason = ruling_objection(self.table, MoveModel(model.id, at))
            painter.ghost(self.table, model, at, legal=reason is None)
            colour = theme.DANGER if reason else theme.INK
            painter.label(model.name, Circle(at, model.radius), colour, reason or "", key="ghost")

    def draw_panel(self, ui: UiContext, rect: Rect) -> int:
        panel = rect.move_to(height=50 + _PITCH * (5 if self.subject else 1))
        ui.panel(panel, border=theme.GOLD)
        row = Rect(panel.x + 12, panel.y + 9, panel.width - 24, _ROW)
        ui.write("Referee", row.midleft, 18, theme.GOLD, bold=True, anchor="midleft")
        done, box = partial(self.director.referee, False), row.move_to(width=160, right=row.right)
        look = ButtonStyle.PRIMARY
        ui.button(box, "Back to play", done, key=self.confirm_key, style=look, size=14)
        row.move_ip(0, _PITCH)
        if self.subject:
            self._draw_rulings(ui, row, self.subject)
        else:
            ui.write("Click any Model on the table.", row.midleft, 14, anchor="midleft")
        return panel.bottom

    def _draw_rulings(self, ui: UiContext, row: Rect, model: Model) -> None:
        left, right = columns(row, 2)
        look = ButtonStyle.CHOSEN if self.moving else ButtonStyle.PLAIN
        ui.button(left, "Move it", self._toggle_moving, key=pygame.K_m, style=look, size=14)
        self._button(ui, right, "Skip its Turn", SkipTurn(model.id))
        left, right = columns(row.move(0, _PITCH), 2)
        choose = partial(setattr, self, "wounds")
        stepper(ui, left, "Wounds", range(model.full_wounds + 1), self.wounds, choose)
        self._button(ui, right, "Set Wounds left", SetWounds(model.id, self.wounds))
        for n, condition in enumerate(Condition):
            box = columns(row.move(0, _PITCH * (2 + n // _ACROSS)), _ACROSS, 4)[n % _ACROSS]
            has = condition in model.conditions
            toggle = partial(self.director.submit, SetCondition(model.id, condition, not has))
            look = ButtonStyle.CHOSEN if has else ButtonStyle.PLAIN
            ui.button(box, condition.label, toggle, tip=tip(condition), style=look, size=13)

    def _button(self, ui: UiContext, box: Rect, label: str, ruling: Ruling) -> None:
        if reason := ruling_objection(self.table, ruling):
            ui.button(box, label, None, tip=Tip(label, reason), size=14)
        else:
            ui.button(box, label, partial(self.director.submit, ruling), size=14)

    def _toggle_moving(self) -> None:
        self.moving = not self.moving
