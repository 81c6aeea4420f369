"""Aiming a Charge (M1-M4)."""

from functools import partial

import pygame
from pygame import Rect

from game.geometry import Path, Point, at_most
from game.model.commands import Charge
from game.model.models import Model
from game.render import theme
from game.render.charts import percent
from game.rules.actions.offers import Offer
from game.rules.actions.procedure import Refusal
from game.rules.combat.plan import UNARMED, Means, arsenal
from game.rules.combat.ranges import reach
from game.rules.movement.paths import terror_refusal
from game.rules.options.charge_plan import engagers
from game.rules.options.passing_charge import ChargePlan, plan_charge, run_of
from game.rules.previews import routes_into_range, standing_at
from game.rules.sides import distance, hostile, hostiles
from game.ui import forecast, movement_options, phrases
from game.ui.pen import Pen
from game.ui.play import overlays
from game.ui.play.buttons import Button, Menu, back_button
from game.ui.play.director import Director
from game.ui.play.plotter import Aim, Plotter
from game.ui.play.prompts.moving import PlottingPrompt
from game.ui.play.stops import Stop, at_models, best_first
from game.ui.sheet import Deed, Sheet
from game.ui.viewer import Pointer


class ChargePrompt(PlottingPrompt):
    def __init__(self, director: Director, model: Model, leave: Deed, offer: Offer) -> None:
        table = director.match.table
        self.run = run_of(table, model)
        super().__init__(director, Plotter(table, model, self.run, own_turn=False))
        self.offer, self.back = offer, back_button(leave)
        self.weapons = [each for each in arsenal(model) if not each.strike.shooting] or [UNARMED]
        """C6: the first is the one to strike with."""
        self.weapons.sort(key=lambda each: (-each.strike.pow, -each.strike.rng))
        self.charge: ChargePlan | None = None
        self._plot_afresh()

    @property
    def hint(self) -> str:
        if self.aim.plan:
            return f"Click to Charge {self.aim.plan.target.name}. Shift-click adds a waypoint."
        return "Click a target to Charge it. A click on the ground adds a waypoint."

    @property
    def aims(self) -> bool:
        return True

    def home(self) -> Point | None:
        return next((each.at for each in best_first(self._open)), self.model.at)

    def stops(self) -> list[Stop]:
        return at_models([*best_first(self._open), self.model])

    def claims(self, friend: Model) -> bool:
        return True

    def aim_at(self, pointer: Pointer) -> Aim:
        """On a Hostile, the shortest way to it. On the ground, at whoever is then in reach."""
        if pointer.model and hostile(self.model, pointer.model):
            return self._at(pointer.model)
        walk = self.plotter.walk(pointer)._replace(orders=())
        if not walk.path or not (others := hostiles(self.table, self.model)):
            return walk
        _, there = standing_at(self.table, self.model, walk.path[-1])
        aim = self._along(walk.path, min(others, key=lambda each: distance(there, each)))
        return aim if aim.plan else walk

    def show(self, aim: Aim) -> None:
        super().show(aim)
        order = aim.orders[0] if aim.orders else None
        plan = plan_charge(self.table, order) if isinstance(order, Charge) else None
        self.charge = plan if isinstance(plan, ChargePlan) else None
        self.engagers: list[Model] = []
        if self.charge and self.charge.onward:
            inches, attack = self.charge.onward, self.charge.attack
            table, there = standing_at(self.table, self.model, attack.attacker.at)
            self.engagers = engagers(table, there, attack.target.id, inches)
        self.outlook = self.perils.warn(self._forecast())

    def click(self, pointer: Pointer, shift: bool) -> None:
        if shift or not self.aim.target:
            self.plotter.add_waypoint(pointer._replace(model=None, token=None))
            self._plot_afresh()
        else:
            self.commit(self.aim)

    def cancel(self) -> bool:
        took = self.plotter.take_back()
        self._plot_afresh()
        return took

    def draw_under(self, pen: Pen) -> None:
        limits = self.half, self.plotter.reach, self.run
        movement_options.draw_run_limits(pen, *limits, named=not self.aim.plan)
        movement_options.draw_engagements(pen, self.table, self.engagers)
        self.perils.draw(pen)

    def draw_over(self, pen: Pen) -> None:
        aim = self.aim
        overlays.draw_course(pen, self.plotter.begun, aim)
        if aim.path:
            half = at_most(self.plotter.mover.price(aim.path), self.run / 2)
            paid = aim.path if half else self.plotter.mover.afford(aim.path, self.run / 2)
            movement_options.draw_charge(pen, aim.path, paid)
        for each in self.engagers:
            pen.label("Would stop it", each.base, theme.DANGER, key=each.id)
        if aim.target and aim.refusal:
            pen.label(aim.refusal.brief, aim.target.base, theme.DANGER, key=aim.target.id)
        for plan in [aim.plan] if aim.plan else self._open:
            target, odds = plan.target, f"{percent(plan.hit_chance)} to hit"
            pen.halo(target.base, theme.GOLD, 3 if aim.plan else 1.5)
            pen.label(odds, target.base, theme.GOLD, key=target.id)

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        below, hovered = self.menu.draw(sheet, rect), self.menu.hovered
        if not self.pointer and (aim := (hovered and hovered.aim) or Aim()) != self.aim:
            self.show(aim)
        return self.outlook.draw(sheet, below)

    def _plot_afresh(self) -> None:
        """After a change of waypoints or weapon."""
        so_far, self._aims = self.plotter.so_far, dict[str, Aim]()
        left = self.run / 2 - so_far.cost
        self.half = self.plotter.mover.reach(so_far.path[-1], left) if left > 0.01 else []
        offered = (each.target for each in self.offer.choices if isinstance(each, Charge))
        aims = [self._at(self.table.models[each]) for each in offered]
        self._open = [aim.plan for aim in aims if aim.plan]
        lines = [
            Button(aim.plan.target.name, partial(self.commit, aim), note=aim.detail, aim=aim)
            for aim in aims
            if aim.plan
        ]
        footer = [self.back]
        if len({each.id for each in self.weapons}) > 1:
            footer.append(Button(self.weapons[0].strike.name, self._swap, pygame.K_s, "swap"))
        self.menu = Menu(lines, footer)
        self.look_again()

    def _swap(self) -> None:
        self.weapons.reverse()
        self._plot_afresh()

    def _at(self, target: Model) -> Aim:
        if target.id not in self._aims:
            self._aims[target.id] = self._shortest(target, self.weapons[0])
        return self._aims[target.id]

    def _shortest(self, target: Model, weapon: Means) -> Aim:
        """The first legal Charge from the last waypoint, or else why the shortest is not."""
        so_far = self.plotter.so_far
        table, there = standing_at(self.table, self.model, so_far.path[-1])
        refused = None
        for route in routes_into_range(table, self.plotter.mover, there, target, weapon):
            aim = self._along(so_far.path + route.path[1:], target) if route else None
            if aim and aim.plan:
                return aim
            refused = refused or aim
        nowhere = Refusal("no way", f"{self.model.name} has no way to {target.name}.")
        longest = reach(table, there, weapon.strike)
        terror = terror_refusal(
            self.table, self.model, lambda moving: moving.approach(there.at, target.base, longest)
        )
        return refused or Aim(target=target, refusal=terror or nowhere)

    def _along(self, path: Path, target: Model) -> Aim:
        order = Charge(self.model.id, target.id, path, self.weapons[0].id)
        plan = plan_charge(self.table, order)
        if isinstance(plan, Refusal):
            return Aim(target=target, refusal=plan)
        words = f"{phrases.measured(plan.cost, self.run / 2)} of {self.run:g}"
        detail = f"may go on {phrases.measured(plan.onward)}" if plan.onward else "may not go on"
        return Aim((order,), path, words=words, detail=detail, target=target, plan=plan.attack)

    def _forecast(self) -> forecast.Outlook:
        if self.charge:
            return forecast.of_charge(self.table, self.charge)
        outlook = forecast.of_offer(self.table, self.model, self.offer)
        outlook.say(self.aim.refusal.reason if self.aim.refusal else "", theme.DANGER)
        return outlook
