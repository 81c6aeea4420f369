"""The referee: pick a Model, then move it, set its Wounds or Conditions, or skip its Turn."""

from functools import partial

import pygame
from pygame import Rect

from game.geometry import Circle, Point
from game.model.commands import MoveModel, Ruling, SetCondition, SetWounds, SkipTurn
from game.model.models import Model
from game.model.terms import Condition
from game.render import theme
from game.rules.referee import ruling_objection
from game.ui.controls import stepper
from game.ui.pen import Pen
from game.ui.play.asides import Refereeing
from game.ui.play.director import Director
from game.ui.play.prompts.prompt import Prompt
from game.ui.sheet import Look, Sheet, Tip, columns
from game.ui.tips import tip
from game.ui.viewer import Pointer

_ROW, _PITCH, _ACROSS = 30, 35, 3


class RefereePrompt(Prompt):
    def __init__(self, director: Director, decision: Refereeing) -> None:
        super().__init__(director)
        self.lifted, self.wounds = False, 0
        last = next(reversed(director.match.commands), None)
        if isinstance(last, Ruling):
            self.pick(self.table.models[last.model])

    @property
    def hint(self) -> str:
        if self.subject and self.lifted:
            return f"Click where {self.subject.name} should stand."
        return "Click any Model to rule on it. Each change goes in the log."

    @property
    def aims(self) -> bool:
        return self.lifted

    def home(self) -> Point | None:
        return self.subject.at if self.subject else self.table.middle

    def pick(self, model: Model) -> bool:
        if model.on_table:
            self.subject, self.lifted, self.wounds = model, False, model.wounds_left
        return model.on_table

    def click(self, pointer: Pointer, shift: bool) -> None:
        if self.subject and self.lifted:
            self.director.submit(MoveModel(self.subject.id, pointer.at))
        elif pointer.model:
            self.pick(pointer.model)

    def cancel(self) -> bool:
        if self.lifted:
            self.lifted = False
        else:
            self.director.referee(False)
        return True

    def draw_over(self, pen: Pen) -> None:
        if not (model := self.subject):
            return
        pen.halo(model.base, theme.GOLD, 3)
        if self.lifted and self.pointer:
            at = self.pointer.at
            reason = ruling_objection(self.table, MoveModel(model.id, at))
            pen.stage.draw_ghost(pen.surface, self.table, model, at, legal=reason is None)
            colour = theme.DANGER if reason else theme.INK
            pen.label(model.name, Circle(at, model.radius), colour, reason or "", key="ghost")

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        panel = rect.move_to(height=50 + _PITCH * (5 if self.subject else 1))
        sheet.panel(panel, border=theme.GOLD)
        row = Rect(panel.x + 12, panel.y + 9, panel.width - 24, _ROW)
        sheet.write("Referee", row.midleft, 18, theme.GOLD, bold=True, anchor="midleft")
        done, box = partial(self.director.referee, False), row.move_to(width=160, right=row.right)
        sheet.button(box, "Back to play", done, key=self.go_key, look=Look.PRIMARY, size=14)
        row.move_ip(0, _PITCH)
        if self.subject:
            self._draw_rulings(sheet, row, self.subject)
        else:
            sheet.write("Click any Model on the table.", row.midleft, 14, anchor="midleft")
        return panel.bottom

    def _draw_rulings(self, sheet: Sheet, row: Rect, model: Model) -> None:
        left, right = columns(row, 2)
        look = Look.CHOSEN if self.lifted else Look.PLAIN
        sheet.button(left, "Move it", self._lift, key=pygame.K_m, look=look, size=14)
        self._button(sheet, right, "Skip its Turn", SkipTurn(model.id))
        left, right = columns(row.move(0, _PITCH), 2)
        stepper(sheet, left, "Wounds", range(model.full_wounds + 1), self.wounds, self._dial)
        self._button(sheet, right, "Set Wounds left", SetWounds(model.id, self.wounds))
        for n, condition in enumerate(Condition):
            box = columns(row.move(0, _PITCH * (2 + n // _ACROSS)), _ACROSS, 4)[n % _ACROSS]
            has = condition in model.conditions
            toggle = partial(self.director.submit, SetCondition(model.id, condition, not has))
            look = Look.CHOSEN if has else Look.PLAIN
            sheet.button(box, condition.label, toggle, tip=tip(condition), look=look, size=13)

    def _button(self, sheet: Sheet, box: Rect, label: str, ruling: Ruling) -> None:
        if reason := ruling_objection(self.table, ruling):
            sheet.button(box, label, None, tip=Tip(label, reason), size=14)
        else:
            sheet.button(box, label, partial(self.director.submit, ruling), size=14)

    def _lift(self) -> None:
        self.lifted = not self.lifted

    def _dial(self, wounds: int) -> None:
        self.wounds = wounds
