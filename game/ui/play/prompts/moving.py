"""Prompts in which the pointer leads a ghost base."""

from functools import partial

import pygame
from pygame import Rect

from game.model.commands import Move
from game.model.decisions import PickPath
from game.model.models import Model
from game.ui.pen import Pen
from game.ui.play import overlays
from game.ui.play.director import Director
from game.ui.play.plotter import Aim, Plotter
from game.ui.play.prompts.prompt import Answer, Prompt, draw_question
from game.ui.sheet import Sheet
from game.ui.viewer import Pointer


class PlottingPrompt(Prompt):
    plotter: Plotter
    aim = Aim()

    @property
    def aims(self) -> bool:
        return self.aim.plan is not None

    def claims(self, friend: Model) -> bool:
        return self.plotter.would_load(friend)

    def point(self, pointer: Pointer | None) -> None:
        if pointer != self.pointer:
            self.pointer = pointer
            self.look_again()

    def look_again(self) -> None:
        self.aim = self.plotter.aim(self.pointer) if self.pointer else Aim()

    def click(self, pointer: Pointer, shift: bool) -> None:
        if shift:
            self.plotter.add_waypoint(pointer)
            self.look_again()
        else:
            self.commit(self.aim)

    def commit(self, aim: Aim) -> None:
        self.director.carry_out(aim)

    def cancel(self) -> bool:
        took = self.plotter.take_back()
        self.look_again()
        return took

    def draw_under(self, pen: Pen) -> None:
        overlays.draw_reach(pen, self.plotter)

    def draw_over(self, pen: Pen) -> None:
        overlays.draw_course(pen, self.plotter, self.aim)


class RunPrompt(PlottingPrompt):
    """Cover Ground has been rolled, and wants its path."""

    def __init__(self, director: Director, decision: PickPath) -> None:
        super().__init__(director)
        self.subject = model = self.table.models[decision.model]
        self.plotter = Plotter(self.table, model, decision.inches, own_turn=False)

    @property
    def hint(self) -> str:
        return "Click where to run. Shift-click adds a waypoint."

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        model = self.plotter.model
        stay = partial(self.director.submit, Move(model.id, (model.at,)))
        text = f"{model.name} may run up to {self.plotter.inches:g}”. Click where."
        return draw_question(
            sheet, rect, "Cover Ground", text, [Answer("Stay here", stay, pygame.K_1)]
        )
