"""The orders open to one Model in its Turn: their buttons, their menus, and giving them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import pygame
from pygame import Rect

from game.host import standing_orders
from game.model.commands import CastRitual, Drop, EndTurn, Order, Switch, UseGear
from game.render.charts import percent
from game.rules.actions.offers import Offer
from game.rules.actions.procedure import turn_of
from game.rules.checks import pass_chance
from game.rules.foresight import powers_of, switches_for
from game.rules.gear.using import Power
from game.ui import forecast, phrases
from game.ui.play import forms, orders
from game.ui.play.buttons import Button, Menu, back_button
from game.ui.play.director import Director
from game.ui.play.forms import Form
from game.ui.play.plotter import Aim, Plotter
from game.ui.sheet import Look, Sheet


class Pad:
    def __init__(
        self, director: Director, plotter: Plotter, take_aim: Callable[[Offer | Power], None]
    ) -> None:
        """`take_aim` takes over whatever is aimed on the table."""
        self.director, self.plotter, self._take_aim = director, plotter, take_aim
        self.table, self.model = plotter.table, plotter.model
        self.offers = orders.open_to(self.table, self.model)
        self._powers = powers_of(self.table, self.model)
        arranged = orders.arrange(self.model, self.offers)
        front, back = ([self._button(o)._replace(rule=o.rule) for o in each] for each in arranged)
        back = [self._wait(), *sorted(back, key=lambda each: each.deed is None)]
        more = Button("More…", partial(self._open, back, keyed=True), pygame.K_m)
        self._keyed = [*front, *back]
        self._front = self.menu = Menu([*front, more, self._end_turn()], keyed=True)
        """Another is shown in place of the Actions while there is a further choice to make."""

    @property
    def asking(self) -> bool:
        return self.menu is not self._front

    def commit(self, aim: Aim) -> None:
        """Asks first if an Attack can be made in ways that differ, or if a refusal has a cure."""
        if len(ways := forms.ways_to_attack(self.plotter, aim)) > 1:
            self._list(ways, self._give)
        elif not aim.orders and aim.refusal and aim.refusal.cure:
            self._offer_cures([aim.refusal.cure])
        else:
            self._give(aim)

    def close_menu(self) -> bool:
        had, self.menu = self.asking, self._front
        return had

    def draw(self, sheet: Sheet, room: Rect) -> Rect:
        """Returns the room that is left below."""
        for button in self._keyed:
            if button.key and (button.deed or button.why_not):
                refuse = partial(self.director.notify, button.why_not)
                sheet.hotkey(button.key, button.deed or refuse)
        return self.menu.draw(sheet, room)

    def _give(self, aim: Aim) -> None:
        self.close_menu()
        if aim.errand:
            self.plotter.errands = (aim.errand,)
            self.director.notify(f"{self.model.name} will do that on the way. Click where to go.")
        else:
            self.director.carry_out(aim)

    def _open(self, lines: Sequence[Button], keyed: bool = False) -> None:
        self.menu = Menu(lines, [back_button(self.close_menu)], keyed)

    def _list(self, lines: Sequence[Form], choose: Callable[[Aim], None]) -> None:
        self._open([each.button(self.table, choose) for each in lines])

    def _offer_cures(self, cures: Iterable[Order]) -> None:
        """A Switch says that it is one, or "Sawbones Kit" would seem to use the kit."""
        lines = []
        for cure in cures:
            form = forms.form_of(self.table, cure)
            verb = "Switch: " * isinstance(cure, Switch)
            lines.append(form._replace(note=verb + form.note))
        self._list(lines, self._give)

    def _aim(self, what: Offer | Power) -> None:
        self.close_menu()
        self._take_aim(what)

    def _button(self, offer: Offer) -> Button:
        control, refusal = orders.control_for(offer), offer.refusal
        if offer.order in (UseGear, CastRitual) and (powers := self._power_buttons(offer)):
            take, note = partial(self._open, powers), phrases.ticks(offer.ticks)
            outlook = forecast.of_offer(self.table, self.model, offer)
            return Button(offer.title, take, control.key, note, outlook=outlook)
        if refusal and not control.forms(self.plotter, offer):
            cure = partial(self._offer_cures, [refusal.cure]) if refusal.cure else None
            outlook = forecast.of_offer(self.table, self.model, offer)
            button = Button(offer.title, cure, control.key, refusal.brief, outlook=outlook)
            return button._replace(why_not=refusal.reason)
        look = Look.PRIMARY if control.primary and not refusal else Look.PLAIN
        take = partial(self._aim if control.aimed else self._take, offer)
        outlook = forecast.of_offer(self.table, self.model, offer._replace(refusal=None))
        return Button(offer.title, take, control.key, phrases.ticks(offer.ticks), look, outlook)

    def _power_buttons(self, offer: Offer) -> list[Button]:
        """One for each piece of gear or Ritual; but none once the Action is spent."""
        if turn_of(self.table, self.model).acted:
            return []
        return [self._power(each) for each in self._powers if type(each.order) is offer.order]

    def _power(self, power: Power) -> Button:
        outlook = forecast.of_power(self.table, power)
        if refusal := power.refusal:
            cures = list(switches_for(self.table, power))
            cure = partial(self._offer_cures, cures) if cures else None
            return Button(
                power.name, cure, note=refusal.brief, outlook=outlook, why_not=refusal.reason
            )
        note = percent(pass_chance(power.check))
        if isinstance(power.order, UseGear):
            note = f"{self.model.gear[power.order.slot].ammo} left · {note}"
        return Button(power.name, partial(self._aim, power), note=note, outlook=outlook)

    def _take(self, offer: Offer) -> None:
        control = orders.control_for(offer)
        lines = control.forms(self.plotter, offer)
        if len(lines) == 1 and not control.asks:
            self.commit(lines[0].aim)
        elif lines:
            self._list(lines, self.commit)
        else:
            self.director.notify(f"{self.model.name} cannot {offer.title} from that waypoint.")

    def _wait(self) -> Button:
        passing = EndTurn(self.model.id)
        step = standing_orders.next_step(
            self.table, self.model, standing_orders.wait(self.table, self.model)
        )
        aim = Aim((passing,), standing=step[1] if step else None)
        outlook = forecast.Outlook("Wait")
        outlook.say("Passes by itself for the rest of the Round, unless danger comes near.")
        return Button("Wait", partial(self._give, aim), pygame.K_w, "this Round", outlook=outlook)

    def _end_turn(self) -> Button:
        """Where a load would be banked or loaded, ending the Turn does that too."""
        offer, acted = self.offers[EndTurn], turn_of(self.table, self.model).acted
        order: Order = EndTurn(self.model.id)
        label, unload = "End Turn" if acted else "Pass", Drop(self.model.id, self.model.load, True)
        if self.model.load and (verb := forms.drop_verb(self.table, unload)) != "Drop":
            order, label = unload, f"{verb}, end"
        look = Look.PRIMARY if acted or order is unload else Look.PLAIN
        note = phrases.ticks(offer.ticks) if offer.ticks and order is not unload else ""
        end = partial(self._give, Aim((order,)))
        outlook = forecast.of_offer(self.table, self.model, offer)
        return Button(label, end, pygame.K_SPACE, note, look, outlook)
