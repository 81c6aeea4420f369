"""Choosing an edge, and deploying."""

from functools import partial
from math import dist
from random import Random

import pygame
from pygame import Rect

from game.bots import BOTS
from game.geometry import Circle, Edge, Point
from game.model.commands import ArrangeCrew, ChooseEdge, Deploy, MarkCamp, Ready
from game.model.decisions import PickEdge, PlaceCrew
from game.model.models import Model
from game.model.table import Zone
from game.render import theme
from game.rules.scenarios import zones
from game.rules.scenarios.carcasses import CAMP_REACH
from game.ui import phrases
from game.ui.pen import Pen
from game.ui.play.director import Director
from game.ui.play.prompts.prompt import Answer, Prompt, draw_question
from game.ui.sheet import Look, Sheet
from game.ui.viewer import Pointer

_AVERAGE_DEPTH = 7
_EDGE_KEYS = dict(zip(Edge, (pygame.K_n, pygame.K_e, pygame.K_s, pygame.K_w), strict=True))


class EdgePrompt(Prompt):
    def __init__(self, director: Director, decision: PickEdge) -> None:
        super().__init__(director)
        self.decision = decision

    @property
    def hint(self) -> str:
        return "Click near the edge that your crew should start from."

    def click(self, pointer: Pointer, shift: bool) -> None:
        self.director.submit(ChooseEdge(self._edge_near(pointer.at)))

    def draw_under(self, pen: Pen) -> None:
        if not self.pointer:
            return
        edge = self._edge_near(self.pointer.at)
        free = edge in self.decision.edges
        colour = phrases.side_colour(self.table, self.decision.crew) if free else theme.DANGER
        pen.shade_box(zones.bounds(self.table.terrain, Zone(edge, _AVERAGE_DEPTH, 0)), colour)
        detail = "Two dice set the depth: 2” to 12”" if free else "Another crew has it"
        pen.label(f"The {edge} edge", Circle(self.pointer.at, 0.6), colour, detail, key="ghost")

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        answers = [Answer("Do it all for me", self._do_it_all, pygame.K_RETURN, look=Look.PRIMARY)]
        for edge in self.decision.edges:
            choose = partial(self.director.submit, ChooseEdge(edge))
            answers.append(Answer(edge.title(), choose, _EDGE_KEYS[edge]))
        text = "Your crew starts there, and makes its camp there. Pick one that is near the deer."
        return draw_question(sheet, rect, "Choose your edge", text, answers)

    def _edge_near(self, at: Point) -> Edge:
        terrain = self.table.terrain
        inside = min(max(at[0], 0), terrain.width), min(max(at[1], 0), terrain.height)
        return self.table.ground.edge_gap(Circle(inside, 0))[0]

    def _do_it_all(self) -> None:
        if self.director.submit(BOTS["greedy"](self.table, self.decision, Random(0))):
            self.director.submit(ArrangeCrew())


class DeployPrompt(Prompt):
    """The pointer holds each waiting Model, then the camp, then whatever is picked up."""

    def __init__(self, director: Director, decision: PlaceCrew) -> None:
        super().__init__(director)
        self.crew = self.table.crews[decision.crew]
        self.waiting = [self.table.models[each] for each in decision.waiting]
        self.holds_camp = False
        self.cancel()

    @property
    def hint(self) -> str:
        if self.subject:
            return f"Click in the shaded zone to set {self.subject.name} down."
        if self.holds_camp:
            return "Click in the shaded zone to mark your camp. Carcasses are banked there."
        return "Click a Model or the camp to move it, or begin the Hunt."

    def click(self, pointer: Pointer, shift: bool) -> None:
        if not self.holds_camp and pointer.model and pointer.model != self.subject:
            self.pick(pointer.model)
        elif self.subject:
            self.director.submit(Deploy(self.subject.id, pointer.at))
        elif self.holds_camp:
            self.director.submit(MarkCamp(pointer.at))
        elif self.crew.camp and dist(pointer.at, self.crew.camp) < CAMP_REACH:
            self._lift_camp()

    def pick(self, model: Model) -> bool:
        if model.side == self.crew.id:
            self.subject, self.holds_camp = model, False
        return model.side == self.crew.id

    def cancel(self) -> bool:
        held = self.subject, self.holds_camp
        self.subject = self.waiting[0] if self.waiting else None
        self.holds_camp = not self.waiting and self.crew.camp is None
        return held != (self.subject, self.holds_camp)

    def draw_under(self, pen: Pen) -> None:
        if zone := self.crew.zone:
            colour = phrases.side_colour(self.table, self.crew.id)
            pen.shade_box(zones.bounds(self.table.terrain, zone), colour)
            for rival in zones.rivals(self.table, self.crew.id):
                pen.ring(Circle(rival.at, rival.radius + zone.clearance), theme.DANGER, 1.5, True)

    def draw_over(self, pen: Pen) -> None:
        if not self.pointer or not (self.subject or self.holds_camp):
            return
        at, model = self.pointer.at, self.subject
        if model:
            reason, name = zones.deploy_objection(self.table, model, at), model.name
            pen.stage.draw_ghost(pen.surface, self.table, model, at, legal=reason is None)
        else:
            reason, name = zones.camp_objection(self.table, self.crew.id, at), "Camp"
            pen.ring(Circle(at, CAMP_REACH), theme.DANGER if reason else theme.GOLD)
        base = Circle(at, model.radius if model else CAMP_REACH)
        pen.label(name, base, theme.DANGER if reason else theme.INK, reason or "", key="ghost")

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        done = not self.waiting and self.crew.camp is not None
        arrange, ready = (partial(self.director.submit, each) for each in (ArrangeCrew(), Ready()))
        answers = [
            Answer("Begin the Hunt", ready, pygame.K_RETURN, look=Look.PRIMARY)
            if done
            else Answer("Do it all for me", arrange, pygame.K_RETURN, look=Look.PRIMARY),
            Answer(
                "Move the camp" if self.crew.camp else "Mark the camp", self._lift_camp, pygame.K_c
            ),
        ]
        if done:
            answers.append(Answer("Gather round the camp", arrange, pygame.K_g))
        zone = self.crew.zone
        text = f"Set your crew down within {zone.depth:g}” of the {zone.edge} edge" if zone else ""
        return draw_question(
            sheet, rect, "Deploy", f"{text}, and mark a point there as camp.", answers
        )

    def _lift_camp(self) -> None:
        self.subject, self.holds_camp = None, True
