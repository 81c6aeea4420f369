"""The orders open to one Model in its Turn: their buttons, their menus, and giving them."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect

from game.host import standing_orders
from game.model.commands import Drop, EndTurn, Order
from game.rules.actions.offers import Offer, offers
from game.rules.actions.procedure import turn_of
from game.ui import phrases
from game.ui.play import buttons, orders
from game.ui.play.buttons import Button
from game.ui.play.director import Director
from game.ui.play.orders import Form
from game.ui.play.plotter import Aim, Plotter
from game.ui.retained import Retained
from game.ui.sheet import Look, Sheet

_MOST_FORMS = 9
"""One for each number key."""


class Pad:
    def __init__(self, director: Director, plotter: Plotter) -> None:
        self.director, self.plotter = director, plotter
        self.table, self.model = plotter.table, plotter.model
        self.offers = {offer.order: offer for offer in offers(self.table, self.model)}
        self.menu: list[Button] = []
        """Shown in place of the Actions while there is a further choice to make."""
        front, back = ([*map(self._button, each)] for each in buttons.arrange(self.offers))
        back.append(self._wait())
        more = Button("More…", partial(self._open, back), pygame.K_m)
        self._front, self._back = [*front, more, self._end_turn()], back
        self._grid = Retained()

    def commit(self, aim: Aim) -> None:
        """Asks first if an Attack can be made in ways that differ, or if a refusal has a cure."""
        if len(ways := orders.ways_to_attack(self.plotter, aim)) > 1:
            self._list(ways, self._give)
        elif not aim.orders and aim.refusal and aim.refusal.cure:
            self._offer_cure(aim.refusal.cure)
        else:
            self._give(aim)

    def close_menu(self) -> bool:
        had, self.menu = self.menu, []
        return bool(had)

    def draw(self, sheet: Sheet, room: Rect) -> tuple[Button | None, int]:
        """Returns the button under the pointer, and how far down the buttons go."""
        for button in (*self._front, *self._back):
            if button.key and button.deed:
                sheet.hotkey(button.key, button.deed)
        shown = self.menu or self._front
        boxes = buttons.places(room, len(shown))
        grid = boxes[0].unionall(boxes)
        self._grid.draw(sheet, grid, shown, partial(buttons.draw_buttons, sheet, boxes, shown))
        under = (each for box, each in zip(boxes, shown, strict=True) if sheet.hovers(box))
        return next(under, None), grid.bottom

    def _give(self, aim: Aim) -> None:
        self.menu = []
        if aim.errand:
            self.plotter.errands = (aim.errand,)
            self.director.notify(f"{self.model.name} will do that on the way. Click where to go.")
        else:
            self.director.carry_out(aim)

    def _open(self, menu: Sequence[Button]) -> None:
        self.menu = [*menu, Button("Back", self.close_menu, pygame.K_ESCAPE)]

    def _list(self, forms: Sequence[Form], choose: Callable[[Aim], None]) -> None:
        self._open(
            [
                Button(label, partial(choose, aim), pygame.K_1 + n, note, aim=aim)
                for n, (label, aim, note) in enumerate(forms[:_MOST_FORMS])
            ]
        )

    def _offer_cure(self, cure: Order) -> None:
        self._list([orders.form_of(self.table, cure)], self._give)

    def _button(self, offer: Offer) -> Button:
        control, refusal = orders.control_for(offer), offer.refusal
        if refusal and not control.forms(self.plotter, offer):
            cure = partial(self._offer_cure, refusal.cure) if refusal.cure else None
            return Button(offer.title, cure, control.key, refusal.brief, offer=offer)
        look = Look.PRIMARY if control.primary and not refusal else Look.PLAIN
        take, note = partial(self._take, offer), phrases.ticks(offer.ticks)
        return Button(offer.title, take, control.key, note, look, offer._replace(refusal=None))

    def _take(self, offer: Offer) -> None:
        control = orders.control_for(offer)
        forms = control.forms(self.plotter, offer)
        if len(forms) == 1 and not control.asks:
            self.commit(forms[0].aim)
        elif forms:
            self._list(forms, self.commit)
        else:
            self.director.notify(f"{self.model.name} cannot {offer.title} from that waypoint.")

    def _wait(self) -> Button:
        passing = EndTurn(self.model.id)
        step = standing_orders.next_step(
            self.table, self.model, standing_orders.wait(self.table, self.model)
        )
        aim = Aim((passing,), standing=step[1] if step else None)
        summary = "Passes by itself for the rest of the Round, unless danger comes near."
        offer = self.offers[EndTurn]._replace(title="Wait", summary=summary, ticks=0)
        return Button("Wait", partial(self._give, aim), pygame.K_w, "this Round", offer=offer)

    def _end_turn(self) -> Button:
        """Where a load would be banked or loaded, ending the Turn does that too."""
        offer, acted = self.offers[EndTurn], turn_of(self.table, self.model).acted
        order: Order = EndTurn(self.model.id)
        label, unload = "End Turn" if acted else "Pass", Drop(self.model.id, self.model.load, True)
        if self.model.load and (verb := orders.drop_verb(self.table, unload)) != "Drop":
            order, label = unload, f"{verb}, end"
        look = Look.PRIMARY if acted or order is unload else Look.PLAIN
        note = phrases.ticks(offer.ticks) if offer.ticks and order is not unload else ""
        return Button(label, partial(self._give, Aim((order,))), pygame.K_SPACE, note, look, offer)
