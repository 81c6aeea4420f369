"""A Turn: which Model takes it, and which step of giving an order the player is at."""

import pygame
from pygame import Rect

from game.model.commands import Charge, Move
from game.model.decisions import TakeTurn
from game.model.models import Model
from game.render import theme
from game.rules.actions.offers import Offer
from game.rules.gear.aiming import POINTS
from game.rules.gear.using import Power
from game.ui.pen import Pen
from game.ui.play.director import Director
from game.ui.play.prompts.charging import ChargePrompt
from game.ui.play.prompts.ordering import OrdersPrompt
from game.ui.play.prompts.picking import OfferPrompt, PowerPrompt
from game.ui.play.prompts.pointing import PointsPrompt
from game.ui.play.prompts.prompt import Prompt
from game.ui.play.prompts.strafing import StrafePrompt
from game.ui.sheet import Sheet
from game.ui.tracing import Tracing
from game.ui.viewer import Pointer


class TurnPrompt(Prompt):
    """Passes on all that is not the picking of a Model to its `step`."""

    step: Prompt

    def __init__(self, director: Director, decision: TakeTurn) -> None:
        super().__init__(director)
        self.due = [self.table.models[each] for each in decision.models]
        self._halos = Tracing()
        busy = director.match.habits.orders
        self._choose(next((each for each in self.due if each.id not in busy), self.due[0]))

    @property
    def hint(self) -> str:
        friend = self._picked_by(self.pointer)
        return f"Click to give {friend.name} the Turn." if friend else self.step.hint

    @property
    def aims(self) -> bool:
        return self.step.aims

    @property
    def panel_subject(self) -> object:
        return self.step.panel_subject

    def claims(self, friend: Model) -> bool:
        return self.step.claims(friend)

    def point(self, pointer: Pointer | None) -> None:
        self.pointer = pointer
        self.step.point(None if self._picked_by(pointer) or self._idles(pointer) else pointer)

    def click(self, pointer: Pointer, shift: bool) -> None:
        if friend := self._picked_by(pointer):
            self.pick(friend)
        elif self._idles(pointer) and self._orders.pad.asking:
            self.director.notify("Choose from the list by its keys.")
        elif self._idles(pointer):
            self.director.notify("Steer the cursor with the arrows, or press . for a target.")
        else:
            self.step.click(pointer, shift)

    def pick(self, model: Model) -> bool:
        if model in self.due:
            self._choose(model)
        return model in self.due

    def cancel(self) -> bool:
        if self.step.cancel():
            return True
        aiming, self.step = self.step is not self._orders, self._orders
        return aiming

    def draw_under(self, pen: Pen) -> None:
        self.step.draw_under(pen)

    def draw_over(self, pen: Pen) -> None:
        friend = self._picked_by(self.pointer)
        others = self.due if self.step is self._orders else [self.model]
        self._halos.draw(pen, _ring_the_due, others, self.model, friend)
        self.step.draw_over(pen)

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        sheet.hotkey(pygame.K_TAB, self._next_due)
        return self.step.draw_panel(sheet, rect)

    def _choose(self, model: Model) -> None:
        self.subject = self.model = model
        self._orders = OrdersPrompt(self.director, model, len(self.due), self._take_aim)
        self.step = self._orders

    def _take_aim(self, what: Offer | Power) -> None:
        begun = self.director, self.model, self.cancel
        if isinstance(what, Power):
            self.step = (PointsPrompt if what.use.aiming in POINTS else PowerPrompt)(*begun, what)
        else:
            paths = {Charge: ChargePrompt, Move: StrafePrompt}
            self.step = paths.get(what.order, OfferPrompt)(*begun, what)

    def _next_due(self) -> None:
        self._choose(self.due[(self.due.index(self.model) + 1) % len(self.due)])

    def _idles(self, pointer: Pointer | None) -> bool:
        """Whether it is the cursor, and has not left the Model."""
        at_home = pointer is not None and pointer.at == self.model.at and pointer.model is not None
        return self.steered and at_home and self.step is self._orders

    def _picked_by(self, pointer: Pointer | None) -> Model | None:
        other = pointer.model if pointer else None
        if other and other in self.due and other != self.model and not self.claims(other):
            return other
        return None


def _ring_the_due(pen: Pen, due: list[Model], picked: Model, pointed: Model | None) -> None:
    for model in due:
        if model.id == picked.id:
            pen.halo(model.base, theme.GOLD, 3)
        else:
            pen.halo(model.base, theme.INK, 2.5 if model == pointed else 1.2, model != pointed)
    if pointed:
        pen.label(pointed.name, pointed.base, detail="Click to pick", key="ghost")
