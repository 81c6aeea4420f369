"""Placing a herd, as one stamp."""

from functools import cached_property, partial
from math import tau

import pygame
from pygame import Rect

from game.geometry import Circle, Point, ahead
from game.model.commands import ScatterHerd, StampHerd
from game.model.decisions import PickHerdSite
from game.render import theme
from game.rules.herds.placing import APART, HEARTLAND, TOGETHER, herd_count, herd_objection, stamp
from game.ui.pen import Pen
from game.ui.play.director import Director
from game.ui.play.prompts.deploying import shade_cut_off, shade_near
from game.ui.play.prompts.prompt import Answer, Prompt, draw_question
from game.ui.play.stops import Stop, open_ground
from game.ui.sheet import Look, Sheet
from game.ui.viewer import Pointer

_NOTCH = tau / 24
_SITES, _PITCH = 8, 2.0


class HerdPrompt(Prompt):
    """H5 and H6."""

    def __init__(self, director: Director, decision: PickHerdSite) -> None:
        super().__init__(director)
        self.decision, self.heading = decision, 0.0

    @property
    def hint(self) -> str:
        return "Click to set the herd down. The wheel, or R, turns it."

    def home(self) -> Point | None:
        return self._first_site

    def stops(self) -> list[Stop]:
        middle, out = self.table.middle, 0.75 * HEARTLAND
        round_about = (ahead(middle, tau * n / _SITES, out) for n in range(_SITES))
        return [Stop(each, "") for each in round_about if not self._objection(each)]

    def turn(self, notches: int) -> None:
        self.heading = (self.heading + notches * _NOTCH) % tau

    def click(self, pointer: Pointer, shift: bool) -> None:
        self.director.submit(StampHerd(pointer.at, self.heading))

    def draw_under(self, pen: Pen) -> None:
        x, y = self.table.middle
        shade_cut_off(pen, self.table)
        shade_near(pen, self.table.standing, APART)
        pen.ring(Circle((x, y), HEARTLAND), theme.GOLD, 2, dashed=True)
        pen.label(f"{HEARTLAND:g}” from the centre", Circle((x, y - HEARTLAND), 0), theme.GOLD)

    def draw_over(self, pen: Pen) -> None:
        if not self.pointer:
            return
        at = self.pointer.at
        animals = stamp(self.table, self.decision.herd, at, self.heading)
        reason = herd_objection(self.table, animals)
        for animal in animals:
            pen.ring(Circle(animal.at, animal.radius + TOGETHER), theme.HERD, 1)
        for animal in animals:
            pen.stage.draw_ghost(pen.surface, self.table, animal, animal.at, legal=not reason)
        detail = reason or f"Each within {TOGETHER:g}” of a herd-mate"
        colour = theme.DANGER if reason else theme.INK
        pen.label(f"Herd {self.decision.herd}", Circle(at, 3.5), colour, detail, key="ghost")

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        director = self.director
        answers = [
            Answer("Do it all for me", director.set_up_unasked, self.go_key, look=Look.PRIMARY),
            Answer("Place this herd for me", partial(director.submit, ScatterHerd()), pygame.K_1),
            Answer("Place all my herds for me", director.scatter_herds, pygame.K_2),
            Answer("Turn the herd", partial(self.turn, 2), pygame.K_r),
        ]
        title = f"Place herd {self.decision.herd} of {herd_count(len(self.table.crews))}"
        text = (
            f"One animal goes inside the gold {HEARTLAND:g}” ring, and none inside "
            f"the red {APART:g}” rings of other herds."
        )
        return draw_question(sheet, rect, title, text, answers)

    @cached_property
    def _first_site(self) -> Point:
        return open_ground(self.table, self.table.middle, _PITCH, self._objection)

    def _objection(self, at: Point) -> str | None:
        return herd_objection(self.table, stamp(self.table, self.decision.herd, at, self.heading))
