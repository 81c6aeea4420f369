"""The first step of a Turn: the buttons, and what a click on the table would have a Model do."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.geometry import Point
from game.model.commands import Attack, Move
from game.model.models import Model
from game.model.terms import Posture
from game.render.latest import Latest
from game.rules.actions.moving import cannot_move
from game.rules.actions.offers import Offer
from game.rules.actions.procedure import turn_of
from game.rules.gear.using import Power
from game.rules.sides import hostile
from game.rules.stats import speed
from game.ui import forecast
from game.ui.keyboard import CONTROL_NAME
from game.ui.pen import Pen
from game.ui.play import forms, overlays
from game.ui.play.director import Director
from game.ui.play.pad import Pad
from game.ui.play.plotter import Aim, Plotter
from game.ui.play.prompts.moving import PlottingPrompt
from game.ui.sheet import Sheet
from game.ui.tracing import Tracing
from game.ui.viewer import Pointer


class OrdersPrompt(PlottingPrompt):
    def __init__(
        self,
        director: Director,
        model: Model,
        due: int,
        take_aim: Callable[[Offer | Power], None],
    ) -> None:
        """`due` is how many Models could take the Turn. `take_aim` is for the Pad."""
        table = director.match.table
        inches = 0 if cannot_move(table, model) else speed(table, model)
        super().__init__(director, Plotter(table, model, inches))
        self.due = due
        self.pad = Pad(director, self.plotter, take_aim)
        self._judged: Latest[list[overlays.Verdict]] = Latest()
        self._ranges, self._verdicts = Tracing(keeps=2), Tracing(keeps=2)
        self._room = Rect()
        """Where the outlook was last drawn."""
        self.look_again()

    @property
    def hint(self) -> str:
        aim, model = self.aim, self.model
        if self.pad.asking:
            return "Choose from the list, or press Esc to go back."
        if aim.plan:
            return f"Click to {'move and ' * bool(aim.path)}attack {aim.plan.target.name}."
        if aim.standing:
            return f"Click to set off. {model.name} keeps going, and stops if danger is near."
        if self.plotter.waypoints:
            return "Click to move. Shift-click adds a waypoint, and a right click takes one back."
        if self.plotter.inches and self.pointer and self.pointer.model == model and not aim.orders:
            return f"Hold {CONTROL_NAME} to move {model.name} only a little way."
        return self._what_is_left

    @property
    def _what_is_left(self) -> str:
        model, turn = self.model, turn_of(self.table, self.model)
        if Posture.ON_THE_MOVE in model.postures:
            return f"Click a target to shoot. {model.name} keeps its Move for afterwards."
        if self.plotter.inches and not model.is_character:
            return f"Click to move {model.name}, or press W to have it wait out the Round."
        if self.plotter.inches and turn.moved:
            return "Click a target, or the ground for a second Move, which is the Turn’s Action."
        if self.plotter.inches and turn.acted:
            return "Click to move, or press Space to end the Turn."
        if self.plotter.inches:
            return "Click to move, or click a target. Shift-click adds a waypoint."
        if turn.acted:
            return "Press Space to end the Turn."
        return "Take an Action, or press Space to end the Turn."

    @property
    def panel_subject(self) -> object:
        return self, self.pad.menu, not self.pointer and self.aim, self.aims, vars(self.outlook)

    def point(self, pointer: Pointer | None) -> None:
        """While a list is open the table is not heeded, but for the target that the list is of."""
        on_target = pointer and pointer.model and pointer.model == self.aim.target
        super().point(pointer if on_target or not self.pad.asking else None)

    def look_ahead(self, pointer: Pointer, unseen: Pen) -> None:
        super().look_ahead(pointer, unseen)
        if (aim := self.aim_at(pointer)).target and self._room:
            self._forecast(aim).draw(unseen.sheet, self._room)

    def show(self, aim: Aim) -> None:
        super().show(aim)
        self.verdicts = self._judge(aim)
        self.outlook = self.perils.warn(self._forecast(aim))

    def stalk(self, target: Model | None) -> bool:
        """From now on, a click on ground from which it can be attacked does that too.

        Returns whether that is a change.
        """
        quarry = target if target and hostile(self.model, target) else None
        if changed := quarry != self.plotter.quarry:
            self.plotter.quarry = quarry
            self.look_again()
        return changed

    def note_opening(self, target: Model, at: Point) -> None:
        """A spot from which the target can be attacked, should a click on it find no other."""
        if self.plotter.note_opening(target, at):
            self.look_again()

    def click(self, pointer: Pointer, shift: bool) -> None:
        """A click that showed no preview only puts the list away."""
        if not self.pad.close_menu() or self.pointer:
            super().click(pointer, shift)

    def commit(self, aim: Aim) -> None:
        self.pad.commit(aim)

    def cancel(self) -> bool:
        return self.pad.close_menu() or super().cancel()

    def draw_aim(self, pen: Pen, aim: Aim) -> None:
        verdicts = self.verdicts if aim is self.aim else self._judge(aim)
        if verdicts:
            self._ranges.draw(pen, overlays.draw_ranges, self.table, self.model, aim)
        super().draw_aim(pen, aim)
        self._verdicts.draw(pen, overlays.draw_verdicts, self.table, verdicts, aim)

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        below, menu = self.pad.draw(sheet, rect), self.pad.menu
        lone = menu.lines[0] if len(menu.lines) == 1 else None
        shown = None if self.aim.plan and self.pointer else menu.hovered or lone
        if not self.pointer and (aim := (shown and shown.aim) or Aim()) != self.aim:
            self.show(aim)
        outlook = shown.outlook if shown and not (shown.aim and shown.aim.plan) else None
        self._room = below
        return (outlook or self.outlook).draw(sheet, below)

    def _judge(self, aim: Aim) -> list[overlays.Verdict]:
        may_attack = self.model.is_character or not self.pad.offers[Attack].refusal
        if not may_attack or turn_of(self.table, self.model).acted:
            return []
        asked = self.table, self.model, aim, self.plotter.quarry
        return self._judged.of(asked, partial(overlays.verdicts, *asked))

    def _forecast(self, aim: Aim) -> forecast.Outlook:
        table, model = self.table, self.model
        if aim.plan and (outlook := forms.outlook_of(table, aim)):
            return outlook
        if aim.target and aim.refusal:
            return forecast.of_refusal(model, aim.target, aim.refusal, chases=bool(aim.orders))
        if aim.orders and not isinstance(aim.orders[-1], Move):
            last = self.pad.offers[type(aim.orders[-1])]
            return forecast.of_offer(table, model, last._replace(refusal=None))
        return forecast.of_turn(table, model, self.due)
