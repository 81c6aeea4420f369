"""The set-up screen's choice of Objective (B11)."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.model.setup import NO_OBJECTIVE
from game.render import sprites, theme
from game.rules import ObjectiveChoice, objective_choices
from game.ui.dialogs.base import Dialog
from game.ui.screen import ScreenHost
from game.ui.widgets.context import Callback, Tip, UiContext, columns

_PITCH = 86


class ObjectivePicker(Dialog):
    """The dialog that lists the Objectives, a roll for one, and none."""

    def __init__(self, app: ScreenHost, chosen: str, on_pick: Callable[[str], None]) -> None:
        super().__init__(app)
        self._chosen, self._pick = chosen or NO_OBJECTIVE, partial(self.close_with, on_pick)

    def draw(self, ui: UiContext) -> None:
        subtitle = "Meet it and the Hunt is won, even if the Adversary lives."
        inside = self.draw_panel(ui, (1216, 684), "Choose an Objective", subtitle)
        for number, (id, choice) in enumerate(objective_choices().items()):
            row = Rect(inside.x, inside.y + number // 2 * _PITCH, inside.width, _PITCH - 6)
            card = columns(row, 2, 8)[number % 2]
            ui.card(card, id == self._chosen)
            ui.picture(sprites.goal_picture(choice.picture, ui.px(52)), (card.x + 44, card.centery))
            words = Rect(card.x + 88, card.y + 8, card.width - 100, 44)
            ui.write(choice.title, words.topleft, 19, title=True, width=words.width)
            ui.paragraph(choice.summary, words.move(0, 27), 14, theme.INK_DIM)
            ui.region(card, choice.title, partial(self._pick, id), tip=_tip(choice))
        self.back_button(ui, inside)


def draw_objective(ui: UiContext, part: Rect, chosen: str, browse: Callback) -> int:
    """Draws the button that opens the Objectives, and the chosen one. Returns their bottom."""
    choice, place = objective_choices()[chosen or NO_OBJECTIVE], part.move_to(height=36)
    label = choice.title if chosen else "Choose an Objective"
    ui.button(place, label, browse, tip=_tip(choice), region_label="Change Objective")
    ui.picture(sprites.goal_picture(choice.picture, ui.px(26)), (place.x + 22, place.centery))
    words = Rect(part.x + 4, place.bottom + 6, part.width - 8, part.height - 42)
    return ui.paragraph(choice.summary, words, 13, theme.INK_DIM).bottom


def _tip(choice: ObjectiveChoice) -> Tip:
    return Tip(choice.title, choice.stakes, choice.rule)
