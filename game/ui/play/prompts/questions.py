"""The rules' short questions, each answered by one button."""

from collections import Counter
from functools import partial
from itertools import combinations

import pygame
from pygame import Rect

from game.model.commands import ChooseFirst, FireCrits, ShiftLocations
from game.model.decisions import PickCrits, PickFirst, PickShift
from game.records.phrases import count, listed
from game.render import theme
from game.rules.foes.locations import struck
from game.ui.forecast import Outlook
from game.ui.play.buttons import Button, Menu
from game.ui.play.director import Director
from game.ui.play.prompts.prompt import Answer, Prompt, draw_question
from game.ui.sheet import Look, Sheet
from game.ui.tips import tip


class FirstPrompt(Prompt):
    def __init__(self, director: Director, decision: PickFirst) -> None:
        super().__init__(director)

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
        (self.director.submit_always if always else self.director.submit)(ChooseFirst(crews))


class CritsPrompt(Prompt):
    def __init__(self, director: Director, decision: PickCrits) -> None:
        super().__init__(director)
        self.decision, self.subject = decision, self.table.models[decision.target]
        abilities, most = decision.abilities, decision.count
        lines = [
            Button(
                listed(ability.label for ability in each) or "None",
                partial(director.submit, FireCrits(each)),
            )
            for n in range(most, -1, -1)
            for each in combinations(abilities, n)
        ]
        always = Button("Always fire them", self._always, pygame.K_RETURN, look=Look.PRIMARY)
        self.menu = Menu(lines, [always] if len(abilities) <= most else [])
        self.outlook = Outlook(count(most, "Critical"))
        asked = f"Each natural 10 may fire one Ability. What does {self.subject.name} suffer?"
        self.outlook.say(asked)
        for told in filter(None, map(tip, abilities)):
            self.outlook.say(f"{told.title}: {told.text}", theme.INK_DIM)

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        return self.outlook.draw(sheet, self.menu.draw(sheet, rect))

    def _always(self) -> None:
        self.director.submit_always(FireCrits(self.decision.abilities))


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
