"""Prompts in which the pointer leads a ghost base."""

from functools import partial

from pygame import Rect

from game.geometry import Point
from game.model.commands import Move
from game.model.decisions import PickPath
from game.model.models import Model
from game.ui import phrases
from game.ui.forecast import Outlook
from game.ui.pen import Pen
from game.ui.play import overlays
from game.ui.play.buttons import Button, Menu
from game.ui.play.director import Director
from game.ui.play.perils import Perils
from game.ui.play.plotter import Aim, Plotter
from game.ui.play.prompts.prompt import Prompt
from game.ui.play.stops import Stop, for_a_move
from game.ui.sheet import Sheet
from game.ui.tracing import Tracing
from game.ui.viewer import Pointer


class PlottingPrompt(Prompt):
    def __init__(self, director: Director, plotter: Plotter) -> None:
        super().__init__(director)
        self.subject = self.model = plotter.model
        self.plotter, self.aim, self.perils = plotter, Aim(), Perils(self.table, self.model)
        self._reach, self._course = Tracing(), Tracing(keeps=2)

    @property
    def aims(self) -> bool:
        return self.aim.plan is not None

    def home(self) -> Point | None:
        return self.model.at

    def stops(self) -> list[Stop]:
        return for_a_move(self.plotter)

    def claims(self, friend: Model) -> bool:
        return self.plotter.would_load(friend)

    def point(self, pointer: Pointer | None) -> None:
        if pointer != self.pointer:
            self.pointer = pointer
            self.look_again()

    def look_again(self) -> None:
        self.show(self.aim_at(self.pointer) if self.pointer else Aim())

    def aim_at(self, pointer: Pointer) -> Aim:
        return self.plotter.aim(pointer)

    def look_ahead(self, pointer: Pointer, unseen: Pen) -> None:
        """Works out and remembers what `point` and the next drawing will need. Nothing shows."""
        self.draw_aim(unseen, self.aim_at(pointer))

    def show(self, aim: Aim) -> None:
        if (aim.path, aim.beyond) != (self.aim.path, self.aim.beyond):
            self.perils = Perils(self.table, self.model, aim.path, aim.beyond)
        self.aim = aim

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
        colour = phrases.side_colour(self.table, self.model.side)
        self._reach.draw(pen, Pen.shade, self.plotter.reach, colour)
        self.perils.draw(pen)

    def draw_over(self, pen: Pen) -> None:
        self.draw_aim(pen, self.aim)

    def draw_aim(self, pen: Pen, aim: Aim) -> None:
        self._course.draw(pen, overlays.draw_course, self.plotter.begun, aim)


class RunPrompt(PlottingPrompt):
    """Cover Ground has been rolled, and wants its path."""

    def __init__(self, director: Director, decision: PickPath) -> None:
        table = director.match.table
        model = table.models[decision.model]
        super().__init__(director, Plotter(table, model, decision.inches, own_turn=False))
        stay = partial(director.submit, Move(model.id, (model.at,)))
        self.menu = Menu([Button("Stay here", stay)])

    @property
    def hint(self) -> str:
        return "Click where to run. Shift-click adds a waypoint."

    def forecast(self) -> Outlook:
        outlook = Outlook("Cover Ground")
        outlook.say(f"{self.model.name} may run up to {self.plotter.inches:g}”. Click where.")
        return outlook

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        return self.perils.warn(self.forecast()).draw(sheet, self.menu.draw(sheet, rect))
