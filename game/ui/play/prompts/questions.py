"""The rules' short questions, each answered by one button."""

from collections import Counter
from functools import partial
from itertools import combinations

import pygame
from pygame import Rect

from game.model.commands import ChooseFirst, FireCrits, ShiftLocations
from game.model.decisions import PickCrits, PickFirst, PickShift
from game.records.phrases import count
from game.rules.foes.locations import struck
from game.ui.play.director import Director
from game.ui.play.prompts.prompt import Answer, Prompt, draw_question
from game.ui.sheet import Look, Sheet


class FirstPrompt(Prompt):
    def __init__(self, director: Director, decision: PickFirst) -> None:
        super().__init__(director)
        self.crew = decision.crew

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        text = "Your crew and the Foes are due on the same Tick, and your Cazador won the lead."
        answers = [
            Answer(
                "Always us first",
                partial(self._choose, True, True),
                pygame.K_RETURN,
                "",
                Look.PRIMARY,
            ),
            Answer("Us first, this time", partial(self._choose, True, False), pygame.K_1),
            Answer("Foes first, this time", partial(self._choose, False, False), pygame.K_2),
            Answer("Always Foes first", partial(self._choose, False, True), pygame.K_3),
        ]
        return draw_question(sheet, rect, "Who goes first?", text, answers)

    def _choose(self, crews: bool, always: bool) -> None:
        if always:
            self.director.match.habits.crews_first[self.crew] = crews
        self.director.submit(ChooseFirst(crews))


class CritsPrompt(Prompt):
    def __init__(self, director: Director, decision: PickCrits) -> None:
        super().__init__(director)
        self.decision, self.subject = decision, self.table.models[decision.target]

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        abilities, most = self.decision.abilities, self.decision.count
        sets = [each for n in range(most, -1, -1) for each in combinations(abilities, n)]
        answers = [
            Answer(
                " and ".join(ability.label for ability in each) or "None",
                partial(self.director.submit, FireCrits(each)),
                pygame.K_1 + n if n < 9 else None,
            )
            for n, each in enumerate(sets)
        ]
        if len(abilities) <= most:
            answers.insert(
                0, Answer("Always fire them", self._always, pygame.K_RETURN, "", Look.PRIMARY)
            )
        target = self.table.models[self.decision.target].name
        text = f"Each natural 10 may fire one Ability. What does {target} suffer?"
        return draw_question(sheet, rect, count(most, "Critical"), text, answers)

    def _always(self) -> None:
        self.director.match.habits.always_fire.append(self.decision.crew)
        self.director.submit(FireCrits(self.decision.abilities))


class ShiftPrompt(Prompt):
    def __init__(self, director: Director, decision: PickShift) -> None:
        super().__init__(director)
        self.decision, self.subject = decision, self.table.models[decision.target]

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        cards, most = self.decision.cards, self.decision.most
        target = self.table.models[self.decision.target]
        answers = []
        for n, shift in enumerate(range(-most, most + 1)):
            places = sorted(Counter(struck(target, cards, shift)).items())
            note = ", ".join(f"{target.profile.locations[at].name} {lost}" for at, lost in places)
            choose = partial(self.director.submit, ShiftLocations(shift))
            answers.append(Answer(f"{shift:+}" if shift else "0", choose, pygame.K_1 + n, note))
        text = f"The cards are {', '.join(card.rank for card in cards)}. Shift them all by:"
        return draw_question(sheet, rect, "An aimed blow", text, answers)
