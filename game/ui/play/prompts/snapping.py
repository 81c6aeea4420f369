"""A Snap Shot: whether to take it, at whom, and where along the move (M8)."""

from functools import partial

import pygame
from pygame import Rect

from game.model.commands import HoldFire, TakeShot
from game.model.decisions import PickShot
from game.ui.play.director import Director
from game.ui.play.prompts.prompt import Answer, Prompt, draw_question
from game.ui.sheet import Sheet


class SnapPrompt(Prompt):
    def __init__(self, director: Director, decision: PickShot) -> None:
        super().__init__(director)
        self.decision, self.subject = decision, self.table.models[decision.shooter]

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        best, submit = self.decision.openings[0], self.director.submit
        answers = [
            Answer("Shoot", partial(submit, TakeShot(best.mover, best.best)), pygame.K_RETURN),
            Answer("Hold Fire", partial(submit, HoldFire()), pygame.K_h),
        ]
        return draw_question(sheet, rect, "Snap Shot", "A Hostile is on the move.", answers)
