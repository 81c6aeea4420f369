"""Shooting on the move: a target, a path, and the point along it of the shot (M5)."""

from functools import partial

import pygame
from pygame import Rect

from game.model.commands import Attack, Errand, Move
from game.model.models import Model
from game.render import theme
from game.rules.actions.offers import Offer
from game.rules.options.lines_of_fire import LineOfFire, fire_from, shot_by_mover
from game.rules.sides import distance, hostile, hostiles
from game.rules.sight import sees
from game.rules.stats import speed
from game.ui import forecast, movement_options
from game.ui.pen import Pen
from game.ui.play import marker, overlays
from game.ui.play.buttons import Button, Menu, back_button
from game.ui.play.director import Director
from game.ui.play.marker import Marker
from game.ui.play.plotter import Aim, Plotter
from game.ui.play.prompts.moving import PlottingPrompt
from game.ui.play.stops import Stop, at_models
from game.ui.sheet import Deed, Look, Sheet
from game.ui.viewer import Pointer


class StrafePrompt(PlottingPrompt):
    """The path follows the pointer until a click fixes it. Then the marker can be slid."""

    def __init__(self, director: Director, model: Model, leave: Deed, offer: Offer) -> None:
        table = director.match.table
        super().__init__(director, Plotter(table, model, speed(table, model), own_turn=False))
        self.offer, self.fixed = offer, False
        self.targets = sorted(
            hostiles(table, model), key=lambda m: (not sees(table, model, m), distance(model, m))
        )
        """The first is the one to be shot."""
        self._plotting = Menu(
            [], [Button("Next target", self._next, pygame.K_j), back_button(leave)]
        )
        shoot = Button("Move and shoot", self._shoot, pygame.K_RETURN, look=Look.PRIMARY)
        best = Button("Best point", self._best, pygame.K_b)
        self._sliding = Menu([], [shoot, best, *self._plotting.footer])
        self.show(Aim())

    @property
    def hint(self) -> str:
        if self.fixed:
            return marker.HINT
        return "Click a Hostile to make it the target, then click where the Move ends."

    @property
    def aims(self) -> bool:
        return True

    def stops(self) -> list[Stop]:
        return at_models(self.targets)

    def claims(self, friend: Model) -> bool:
        return True

    def look_again(self) -> None:
        if not self.fixed:
            super().look_again()

    def aim_at(self, pointer: Pointer) -> Aim:
        return Aim() if self._hostile_at(pointer) else self.plotter.walk(pointer)

    def show(self, aim: Aim) -> None:
        super().show(aim)
        self.line: LineOfFire | None = None
        self.marker: Marker | None = None
        if aim.path and self.targets:
            along = self.table, self.model, aim.path
            self.line = fire_from(*along, self.targets[0])
            shot = partial(shot_by_mover, *along, target=self.targets[0])
            if self.line.best:
                self.marker = Marker(self.model, aim.path, self.line, shot)
        self.fixed = self.fixed and self.marker is not None

    def click(self, pointer: Pointer, shift: bool) -> None:
        if target := self._hostile_at(pointer):
            self.targets.sort(key=lambda each: each != target)
            self.show(self.aim)
        elif not self.fixed:
            super().click(pointer._replace(model=None, token=None), shift)

    def commit(self, aim: Aim) -> None:
        self.fixed = self.marker is not None
        if not self.fixed:
            self.director.notify(self._no_shot)

    def cancel(self) -> bool:
        was, self.fixed = self.fixed, False
        self.look_again()
        return was or super().cancel()

    def draw_under(self, pen: Pen) -> None:
        if not self.fixed:
            overlays.draw_reach(pen, self.plotter)
        self.perils.draw(pen)

    def draw_over(self, pen: Pen) -> None:
        overlays.draw_course(pen, self.plotter.begun, self.aim, lined=self.line is None)
        if self.marker:
            self.marker.draw(pen)
        elif self.line:
            movement_options.draw_line_of_fire(pen, self.aim.path, self.line)
        for target in self.targets[:1]:
            pen.halo(target.base, theme.GOLD, 3)
            if not self.marker:
                pen.label(f"Target: {target.name}", target.base, theme.GOLD, key="target")

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        below = (self._sliding if self.fixed else self._plotting).draw(sheet, rect)
        if self.marker:
            outlook = forecast.of_plan(self.table, self.marker.plan)
            outlook.say(self.marker.words, theme.INK_DIM)
            if self.fixed:
                self.marker.listen(sheet)
        else:
            outlook = forecast.of_offer(self.table, self.model, self.offer)
            outlook.say(self._no_shot if self.line else "", theme.DANGER)
        return self.perils.warn(outlook).draw(sheet, marker.with_key(sheet, below))

    @property
    def _no_shot(self) -> str:
        at = self.targets[0].name if self.targets else "anybody"
        return f"There is no shot at {at} from any point of that path."

    def _hostile_at(self, pointer: Pointer) -> Model | None:
        return pointer.model if pointer.model and hostile(self.model, pointer.model) else None

    def _next(self) -> None:
        self.targets = self.targets[1:] + self.targets[:1]
        self.show(self.aim)

    def _best(self) -> None:
        assert self.marker
        self.marker.reset()

    def _shoot(self) -> None:
        assert self.marker
        id, plan = self.model.id, self.marker.plan
        shot = Errand(self.marker.inches, Attack(id, plan.target.id, plan.means.id))
        self.director.carry_out(Aim((Move(id, self.aim.path, (shot,)),)))
