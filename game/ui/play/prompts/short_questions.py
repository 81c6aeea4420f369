"""Prompts answered by one button: who goes first, Criticals, aimed blows, and yes or no."""

from collections import Counter
from functools import partial
from itertools import combinations

import pygame
from pygame import Rect

from game.model.commands import ChooseFirst, FireCrits, ShiftLocations
from game.model.decisions import PickCrits, PickFirst, PickShift
from game.model.terms import Condition
from game.records.text_format import count, listed
from game.render import theme
from game.rules.queries.adversaries import struck_locations
from game.ui.panels.order_preview import OrderPreview
from game.ui.play.confirmations import Proposal
from game.ui.play.director import Director
from game.ui.play.hud.button_menu import ButtonMenu, MenuButton, below
from game.ui.play.prompts.base import Prompt, draw_question
from game.ui.play.prompts.turn import OrdersPrompt
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.widgets.context import ButtonStyle, Callback, UiContext
from game.ui.widgets.tooltips import tip


class WhoGoesFirstPrompt(Prompt):
    """Asks whether the crew or the Foes go first."""

    def __init__(self, director: Director, decision: PickFirst) -> None:
        super().__init__(director)

    def draw_panel(self, ui: UiContext, rect: Rect) -> int:
        text = "Your crew and the Foes are due on the same Tick, and your Cazador won the lead."
        always = partial(self._choose, True, True)
        answers = [
            MenuButton("Always us first", always, pygame.K_RETURN, look=ButtonStyle.PRIMARY),
            MenuButton("Us first, this time", partial(self._choose, True, False), pygame.K_1),
            MenuButton("Foes first, this time", partial(self._choose, False, False), pygame.K_2),
            MenuButton("Always Foes first", partial(self._choose, False, True), pygame.K_3),
        ]
        return draw_question(ui, rect, "Who goes first?", text, answers)

    def _choose(self, crews: bool, always: bool) -> None:
        (self.director.submit_always if always else self.director.submit)(ChooseFirst(crews))


class CritsPrompt(Prompt):
    """Asks which Abilities the Criticals fire."""

    def __init__(self, director: Director, decision: PickCrits) -> None:
        super().__init__(director)
        self.subject = self.table.models[decision.target]
        abilities, most = decision.abilities, decision.count
        picks = (each for n in range(most, -1, -1) for each in combinations(abilities, n))
        lines = [self._button(each) for each in picks]
        fire_all = partial(director.submit_always, FireCrits(abilities))
        always = MenuButton("Always fire them", fire_all, pygame.K_RETURN, look=ButtonStyle.PRIMARY)
        self.menu = ButtonMenu(lines, [always] if len(abilities) <= most else [])
        self.preview = OrderPreview(count(most, "Critical"))
        asked = f"Each natural 10 may fire one Ability. What does {self.subject.name} suffer?"
        self.preview.say(asked)
        for tooltip in filter(None, map(tip, abilities)):
            self.preview.say(f"{tooltip.title}: {tooltip.text}", theme.INK_DIM)

    def draw_panel(self, ui: UiContext, rect: Rect) -> int:
        return self.preview.draw(ui, self.menu.draw(ui, rect))

    def _button(self, abilities: tuple[Condition, ...]) -> MenuButton:
        label = listed(each.label for each in abilities) or "None"
        return MenuButton(label, partial(self.director.submit, FireCrits(abilities)))


class ShiftPrompt(Prompt):
    """Asks how far an aimed blow shifts the Hit Location cards."""

    def __init__(self, director: Director, decision: PickShift) -> None:
        super().__init__(director)
        self.decision, self.subject = decision, self.table.models[decision.target]

    def draw_panel(self, ui: UiContext, rect: Rect) -> int:
        cards, most = self.decision.cards, self.decision.most
        target = self.table.models[self.decision.target]
        answers = []
        for n, shift in enumerate(range(-most, most + 1)):
            places = sorted(Counter(struck_locations(target, cards, shift)).items())
            note = ", ".join(f"{target.profile.locations[at].name} {lost}" for at, lost in places)
            choose = partial(self.director.submit, ShiftLocations(shift))
            label = f"{shift:+}" if shift else "0"
            answers.append(MenuButton(label, choose, pygame.K_1 + n, note))
        text = f"The cards are {', '.join(card.rank for card in cards)}. Shift them all by:"
        return draw_question(ui, rect, "An aimed blow", text, answers)


class ConfirmPrompt(Prompt):
    """Asks for a yes or a no. Neither is on Enter or Space, so neither is given by accident."""

    def __init__(self, director: Director, proposal: Proposal) -> None:
        super().__init__(director)
        self.proposal = proposal
        self._behind: Prompt | None = None

    def keep_in_view(self, earlier: Prompt) -> None:
        """Goes on showing the path and odds of the order that is in question, if there is one."""
        if self.proposal.about_an_order:
            self._behind, self.subject = earlier, earlier.subject
        if self.proposal.planned and isinstance(earlier, OrdersPrompt):
            earlier.show(self.proposal.planned)

    @property
    def is_targeting(self) -> bool:
        return self._behind is not None

    def draw_under(self, painter: OverlayPainter) -> None:
        if self._behind:
            self._behind.draw_under(painter)

    def draw_over(self, painter: OverlayPainter) -> None:
        if self._behind:
            self._behind.draw_over(painter)

    @property
    def hint(self) -> str:
        return f"{self.proposal.title} Press Y for yes, or N for no."

    def cancel(self) -> bool:
        self._answer(self.proposal.decline)
        return True

    def draw_panel(self, ui: UiContext, rect: Rect) -> int:
        asked = self.proposal
        answers = [
            MenuButton(asked.no, self.cancel, pygame.K_n, look=ButtonStyle.PRIMARY),
            MenuButton(asked.yes, partial(self._answer, asked.accept), pygame.K_y),
        ]
        bottom = draw_question(ui, rect, asked.title, asked.text, answers)
        if isinstance(self._behind, OrdersPrompt) and asked.planned:
            return self._behind.preview.draw(ui, below(rect, bottom))
        return bottom

    def _answer(self, callback: Callback) -> None:
        if self.director.asking is self.proposal:
            callback()
