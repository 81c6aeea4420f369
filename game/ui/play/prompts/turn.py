"""A Turn: picking a Model, then its Move and its Action."""

from collections.abc import Sequence
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.geometry import length
from game.model.commands import (
    Attack,
    Drop,
    EndHunt,
    EndTurn,
    Errand,
    Harvest,
    Move,
    Order,
    Retreat,
)
from game.model.decisions import TakeTurn
from game.model.models import Model
from game.render import theme
from game.render.charts import percent
from game.rules.actions.attacking import plan_of
from game.rules.actions.moving import cannot_move
from game.rules.actions.offers import Offer, choices, offers, ticks_for
from game.rules.actions.procedure import turn_of
from game.rules.combat.plan import Plan
from game.rules.previews import ends_game, standing_at
from game.rules.sides import distance, hostiles
from game.rules.stats import speed
from game.ui import forecast, phrases
from game.ui.pen import Pen
from game.ui.play import buttons, overlays
from game.ui.play.buttons import Button
from game.ui.play.director import Director
from game.ui.play.plotter import Aim, Plotter
from game.ui.play.prompts.moving import PlottingPrompt
from game.ui.sheet import Look, Sheet
from game.ui.viewer import Pointer

_MOST_CHOICES = 7


class TurnPrompt(PlottingPrompt):
    def __init__(self, director: Director, decision: TakeTurn) -> None:
        super().__init__(director)
        self.due = [self.table.models[each] for each in decision.models]
        self.menu: list[Button] = []
        """Shown in place of the Actions while there is a further choice to make."""
        busy = director.match.habits.orders
        self._choose(next((each for each in self.due if each.id not in busy), self.due[0]))

    @property
    def hint(self) -> str:
        if self._picks(self.pointer):
            return "Click to give this Model its Turn."
        if self.aim.standing:
            return "Click to set off. It goes on by itself until it arrives or needs you."
        if self.plotter.inches:
            return "Click to move, or click a target. Shift-click adds a waypoint."
        return "Take an Action, or press Space to end the Turn."

    def pick(self, model: Model) -> bool:
        if model in self.due:
            self._choose(model)
        return model in self.due

    def look_again(self) -> None:
        self._show(
            Aim()
            if self._picks(self.pointer) or not self.pointer
            else self.plotter.aim(self.pointer)
        )

    def click(self, pointer: Pointer, shift: bool) -> None:
        self.menu = []
        if pointer.model and self._picks(pointer):
            self.pick(pointer.model)
        else:
            super().click(pointer, shift)

    def commit(self, aim: Aim) -> None:
        """Asks first if an Attack can be made in ways that differ, or if it has a cure."""
        if len(ways := self._ways_to_attack(aim)) > 1:
            self._open(ways)
        elif not aim.orders and aim.refusal and aim.refusal.cure:
            self._open([self._form(aim.refusal.cure)])
        else:
            self.director.match.habits.orders.pop(self.model.id, None)
            super().commit(aim)

    def cancel(self) -> bool:
        had, self.menu = self.menu, []
        return bool(had) or super().cancel()

    def draw_over(self, pen: Pen) -> None:
        for model in self.due:
            chosen = model.id == self.model.id
            pen.halo(
                model.base, theme.GOLD if chosen else theme.INK, 3 if chosen else 1.2, not chosen
            )
        if self.verdicts:
            overlays.draw_ranges(pen, self.table, self.model, self.aim)
        super().draw_over(pen)
        overlays.draw_verdicts(pen, self.table, self.verdicts, self.aim)

    def draw_panel(self, sheet: Sheet, rect: Rect) -> None:
        front, back = buttons.arrange(list(self.offers.values()))
        more = partial(self._open, [self._button(offer) for offer in back])
        shown = [*map(self._button, front), Button("More…", more, pygame.K_m), self._end_turn()]
        for button in (*shown, *map(self._button, back)):
            if button.key and button.deed:
                sheet.hotkey(button.key, button.deed)
        sheet.hotkey(pygame.K_TAB, self._next_due)
        grid = Rect(rect.topleft, (rect.width, buttons.HEIGHT))
        hovered = buttons.draw_buttons(sheet, grid, self.menu or shown)
        if not self.pointer and (aim := (hovered and hovered.aim) or Aim()) != self.aim:
            self._show(aim)
        below = Rect(rect.x, grid.bottom + 8, rect.width, rect.bottom - grid.bottom - 8)
        self._draw_forecast(sheet, below, hovered.offer if hovered else None)

    def _choose(self, model: Model) -> None:
        self.subject = self.model = model
        self.offers = {offer.order: offer for offer in offers(self.table, model)}
        inches = 0 if cannot_move(self.table, model) else speed(self.table, model)
        self.plotter = Plotter(self.table, model, inches)
        self.targets = self._targets()
        self.menu = []
        self.look_again()

    def _next_due(self) -> None:
        self._choose(self.due[(self.due.index(self.model) + 1) % len(self.due)])

    def _picks(self, pointer: Pointer | None) -> bool:
        other = pointer and pointer.model
        return bool(
            other
            and other in self.due
            and other != self.model
            and not self.plotter.would_load(other)
        )

    def _show(self, aim: Aim) -> None:
        self.aim = aim
        may_attack = self.model.is_character or not self.offers[Attack].refusal
        spent = turn_of(self.table, self.model).acted
        self.verdicts = (
            overlays.verdicts(self.table, self.model, aim) if may_attack and not spent else []
        )

    def _open(self, menu: Sequence[Button]) -> None:
        keyed = [each._replace(key=each.key or pygame.K_1 + n) for n, each in enumerate(menu)]
        self.menu = [*keyed, Button("Back", self.cancel, pygame.K_ESCAPE)]

    def _give(self, order: Order) -> None:
        self.commit(Aim((order,)))

    def _button(self, offer: Offer) -> Button:
        refusal, key = offer.refusal, buttons.KEYS[offer.order]
        if offer.order is Attack and self.targets:
            look = Look.PLAIN if refusal else Look.PRIMARY
            opens = partial(self._open, self.targets)
            return Button(
                offer.title,
                opens,
                key,
                phrases.ticks(offer.ticks),
                look,
                offer._replace(refusal=None),
            )
        if refusal:
            cure = partial(self._open, [self._form(refusal.cure)]) if refusal.cure else None
            return Button(offer.title, cure, key, refusal.brief, offer=offer)
        look = Look.PRIMARY if offer.order is Harvest else Look.PLAIN
        return Button(
            offer.title, partial(self._take, offer), key, phrases.ticks(offer.ticks), look, offer
        )

    def _take(self, offer: Offer) -> None:
        if offer.order is Drop:
            self._open(self._drops())
        elif offer.order in (Retreat, EndHunt):
            self._open([self._form(offer.choices[0])])
        elif len(offer.choices) == 1 or offer.order is Harvest:
            self._give(offer.choices[0])
        else:
            self._open([self._form(order) for order in offer.choices[:_MOST_CHOICES]])

    def _form(self, order: Order) -> Button:
        note = phrases.ticks(ticks_for(self.table, order))
        note = "ends the game" if ends_game(self.table, order) else note
        name, offer = buttons.name_of(self.table, order), self.offers[type(order)]
        return Button(name, partial(self._give, order), note=note, offer=offer)

    def _drops(self) -> list[Button]:
        counts = dict.fromkeys((self.model.load, 1))
        if not self.plotter.waypoints:
            return [
                self._form(Drop(self.model.id, n, ends)) for n in counts for ends in (True, False)
            ]
        there, _ = standing_at(self.table, self.model, self.plotter.waypoints[-1])
        drops = (Drop(self.model.id, count) for count in counts)
        return [
            Button(
                f"{buttons.drop_verb(there, order)} {order.count} at the waypoint",
                partial(self._add_errand, order),
                note=phrases.ticks(ticks_for(self.table, order)),
            )
            for order in drops
        ]

    def _add_errand(self, order: Drop) -> None:
        self.plotter.errands = (Errand(length(self.plotter.so_far.path), order),)
        self.menu = []
        self.director.notify(f"{self.model.name} will put {order.count} down on the way.")

    def _end_turn(self) -> Button:
        """Where a load would be banked or loaded, ending the Turn does that too."""
        offer, acted = self.offers[EndTurn], turn_of(self.table, self.model).acted
        order: Order = EndTurn(self.model.id)
        label, unload = "End Turn" if acted else "Pass", Drop(self.model.id, self.model.load, True)
        if self.model.load and (verb := buttons.drop_verb(self.table, unload)) != "Drop":
            order, label = unload, f"{verb}, end"
        look = Look.PRIMARY if acted or order is unload else Look.PLAIN
        note = phrases.ticks(offer.ticks) if offer.ticks and order is not unload else ""
        return Button(label, partial(self._give, order), pygame.K_SPACE, note, look, offer)

    def _targets(self) -> list[Button]:
        """Whoever can be attacked this Turn, after a Move if need be, nearest first."""
        near = sorted(hostiles(self.table, self.model), key=lambda each: distance(self.model, each))
        aims = filter(None, (self.plotter.strike(each) for each in near))
        return [
            Button(
                aim.plan.target.name,
                partial(self.commit, aim),
                note=("Move, " if aim.path else "") + percent(aim.plan.hit_chance),
                aim=aim,
            )
            for aim in aims
            if aim.plan
        ][:_MOST_CHOICES]

    def _ways_to_attack(self, aim: Aim) -> list[Button]:
        if not aim.plan:
            return []
        table, model = standing_at(self.table, self.model, aim.plan.attacker.at)
        ways: dict[object, Button] = {}
        for order in choices(table, model, Attack):
            plan = plan_of(table, order) if isinstance(order, Attack) else None
            if isinstance(plan, Plan) and plan.target.id == aim.plan.target.id:
                way = aim._replace(orders=(*aim.orders[:-1], order), plan=plan)
                label = plan.means.strike.name + (", aimed" if plan.check.aimed else "")
                effect = replace(plan.means.strike, name="", rng=0, min_rng=0), plan.check.aimed
                deed = partial(super().commit, way)
                ways.setdefault(effect, Button(label, deed, note=percent(plan.hit_chance), aim=way))
        return list(ways.values())

    def _draw_forecast(self, sheet: Sheet, rect: Rect, offer: Offer | None) -> None:
        aim, table, model = self.aim, self.table, self.model
        if aim.plan:
            forecast.draw_plan(sheet, rect, table, aim.plan)
        elif offer:
            forecast.draw_offer(sheet, rect, table, model, offer)
        elif aim.target and aim.refusal:
            then = (
                "Click to go after it."
                if aim.orders
                else "Click for the cure." * bool(aim.refusal.cure)
            )
            forecast.draw_refusal(sheet, rect, aim.target.name, aim.refusal, then)
        elif aim.orders and not isinstance(aim.orders[-1], Move):
            last = self.offers[type(aim.orders[-1])]
            forecast.draw_offer(sheet, rect, table, model, last._replace(refusal=None))
        else:
            turn, panel = (
                turn_of(table, model),
                forecast.Forecast(sheet, rect, f"{model.name}’s Turn"),
            )
            panel.say("A Turn is one free Move and one Action, in either order.", theme.INK_DIM)
            stuck = None if turn.moved else cannot_move(table, model)
            panel.say(stuck.reason if stuck else f"Free Move: {'spent' if turn.moved else 'ready'}")
            panel.say(f"Action: {'spent' if turn.acted else 'ready'}")
            if len(self.due) > 1:
                panel.say(
                    f"{len(self.due)} are due on this Tick. Tab picks the next.", theme.INK_DIM
                )
