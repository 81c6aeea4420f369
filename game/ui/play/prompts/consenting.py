"""A yes or a no. Neither is on Enter or Space, so that neither is said in passing."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from game.ui.play.asides import Proposal
from game.ui.play.director import Director
from game.ui.play.prompts.prompt import Answer, Prompt, draw_question
from game.ui.sheet import Look, Sheet


class ConsentPrompt(Prompt):
    def __init__(self, director: Director, proposal: Proposal) -> None:
        super().__init__(director)
        self.proposal = proposal

    @property
    def hint(self) -> str:
        return f"{self.proposal.title} Press Y for yes, or N for no."

    def cancel(self) -> bool:
        self._answer(self.proposal.decline)
        return True

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        asked = self.proposal
        answers = [
            Answer(asked.no, self.cancel, pygame.K_n, look=Look.PRIMARY),
            Answer(asked.yes, partial(self._answer, asked.accept), pygame.K_y),
        ]
        return draw_question(sheet, rect, asked.title, asked.text, answers)

    def _answer(self, deed: Callable[[], object]) -> None:
        if self.director.asking is self.proposal:
            deed()
