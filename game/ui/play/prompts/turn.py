"""A Turn: picking a Model, and showing what the pointer would have it do."""

import pygame
from pygame import Rect

from game.model.commands import Attack, Move
from game.model.decisions import TakeTurn
from game.model.models import Model
from game.render import theme
from game.rules.actions.moving import cannot_move
from game.rules.actions.offers import Offer
from game.rules.actions.procedure import turn_of
from game.rules.stats import speed
from game.ui import forecast
from game.ui.pen import Pen
from game.ui.play import overlays
from game.ui.play.director import Director
from game.ui.play.pad import Pad
from game.ui.play.plotter import Aim, Plotter
from game.ui.play.prompts.moving import PlottingPrompt
from game.ui.sheet import Sheet
from game.ui.viewer import Pointer


class TurnPrompt(PlottingPrompt):
    def __init__(self, director: Director, decision: TakeTurn) -> None:
        super().__init__(director)
        self.due = [self.table.models[each] for each in decision.models]
        busy = director.match.habits.orders
        self._choose(next((each for each in self.due if each.id not in busy), self.due[0]))

    @property
    def hint(self) -> str:
        aim = self.aim
        if friend := self._picked_by(self.pointer):
            return f"Click to give {friend.name} the Turn."
        if aim.plan:
            return f"Click to {'move and ' * bool(aim.path)}attack {aim.plan.target.name}."
        if aim.standing:
            return f"Click to set off. {self.model.name} keeps going, and stops if danger is near."
        if self.plotter.waypoints:
            return "Click to move. Shift-click adds a waypoint, and a right click takes one back."
        if self.plotter.inches and not self.model.is_character:
            return f"Click to move {self.model.name}, or press W to have it wait out the Round."
        if self.plotter.inches:
            return "Click to move, or click a target. Shift-click adds a waypoint."
        if turn_of(self.table, self.model).acted:
            return "Press Space to end the Turn."
        return "Take an Action, or press Space to end the Turn."

    def pick(self, model: Model) -> bool:
        if model in self.due:
            self._choose(model)
        return model in self.due

    def look_again(self) -> None:
        aiming = None if self._picked_by(self.pointer) else self.pointer
        self._show(self.plotter.aim(aiming) if aiming else Aim())

    def click(self, pointer: Pointer, shift: bool) -> None:
        self.pad.close_menu()
        if friend := self._picked_by(pointer):
            self.pick(friend)
        else:
            super().click(pointer, shift)

    def commit(self, aim: Aim) -> None:
        self.pad.commit(aim)

    def cancel(self) -> bool:
        return self.pad.close_menu() or super().cancel()

    def draw_over(self, pen: Pen) -> None:
        friend = self._picked_by(self.pointer)
        for model in self.due:
            if model.id == self.model.id:
                pen.halo(model.base, theme.GOLD, 3)
            else:
                pen.halo(model.base, theme.INK, 2.5 if model == friend else 1.2, model != friend)
        if friend:
            pen.label(friend.name, friend.base, detail="Click to pick", key="ghost")
        if self.verdicts:
            overlays.draw_ranges(pen, self.table, self.model, self.aim)
        super().draw_over(pen)
        overlays.draw_verdicts(pen, self.table, self.verdicts, self.aim)

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        sheet.hotkey(pygame.K_TAB, self._next_due)
        hovered, bottom = self.pad.draw(sheet, rect)
        if not self.pointer and (aim := (hovered and hovered.aim) or Aim()) != self.aim:
            self._show(aim)
        below = Rect(rect.x, bottom + 8, rect.width, rect.bottom - bottom - 8)
        return self._forecast(hovered.offer if hovered else None).draw(sheet, below)

    def _choose(self, model: Model) -> None:
        self.subject = self.model = model
        inches = 0 if cannot_move(self.table, model) else speed(self.table, model)
        self.plotter = Plotter(self.table, model, inches)
        self.pad = Pad(self.director, self.plotter)
        self.look_again()

    def _next_due(self) -> None:
        self._choose(self.due[(self.due.index(self.model) + 1) % len(self.due)])

    def _picked_by(self, pointer: Pointer | None) -> Model | None:
        other = pointer.model if pointer else None
        if other and other in self.due and other != self.model and not self.claims(other):
            return other
        return None

    def _show(self, aim: Aim) -> None:
        self.aim = aim
        may_attack = self.model.is_character or not self.pad.offers[Attack].refusal
        spent = turn_of(self.table, self.model).acted
        self.verdicts = (
            overlays.verdicts(self.table, self.model, aim) if may_attack and not spent else []
        )

    def _forecast(self, offer: Offer | None) -> forecast.Outlook:
        aim, table, model = self.aim, self.table, self.model
        if aim.plan:
            return forecast.of_plan(table, aim.plan)
        if offer:
            return forecast.of_offer(table, model, offer)
        if aim.target and aim.refusal:
            return forecast.of_refusal(model, aim.target, aim.refusal, chases=bool(aim.orders))
        if aim.orders and not isinstance(aim.orders[-1], Move):
            last = self.pad.offers[type(aim.orders[-1])]
            return forecast.of_offer(table, model, last._replace(refusal=None))
        return forecast.of_turn(table, model, len(self.due))
