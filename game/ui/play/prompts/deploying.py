"""Choosing an edge, and deploying."""

from collections.abc import Iterable
from functools import cached_property, partial
from math import dist, tau

import pygame
from pygame import Rect

from game.geometry import Circle, Edge, Point, Polygon, ahead, gap
from game.geometry.connectivity import STANDARD_RADIUS, cut_off
from game.model.commands import ArrangeCrew, ChooseEdge, Deploy, MarkCamp, Ready
from game.model.decisions import PickEdge, PlaceCrew
from game.model.events import EdgeChosen
from game.model.models import Model
from game.model.table import CLEARANCE, Table, Zone
from game.records.phrases import listed
from game.render import theme
from game.render.miniatures import emblem
from game.rules.scenarios import zones
from game.rules.scenarios.carcasses import CAMP_REACH
from game.rules.scenarios.exits import nearest_exit
from game.ui import phrases
from game.ui.herds import ring_round
from game.ui.pen import Pen
from game.ui.play.director import Director
from game.ui.play.prompts.prompt import Answer, Prompt, draw_question
from game.ui.play.stops import Stop, at_models, open_ground
from game.ui.sheet import Look, Sheet
from game.ui.viewer import Pointer

_AVERAGE_DEPTH, _CORNERS, _PITCH = 7, 48, 0.5
_EDGE_KEYS = dict(zip(Edge, (pygame.K_n, pygame.K_e, pygame.K_s, pygame.K_w), strict=True))


def _draw_taken_edges(pen: Pen, table: Table) -> None:
    """Each zone in its crew's colour, with its emblem. Two crews on one edge stand apart."""
    edges: list[Edge] = []
    for crew in table.crews.values():
        if not crew.zone or not crew.zone.edge:
            continue
        left, top, right, bottom = box = zones.bounds(table.terrain, crew.zone)
        colour = phrases.side_colour(table, crew.id)
        pen.shade_box(box, colour, 22)
        share = 0.7 if crew.zone.edge in edges else 0.3
        edges.append(crew.zone.edge)
        across, down = (share, 0.5) if right - left > bottom - top else (0.5, share)
        at = left + (right - left) * across, top + (bottom - top) * down
        badge = emblem(theme.LIVERIES[crew.livery], round(28 * pen.scale))
        pen.surface.blit(badge, badge.get_rect(center=pen.camera.to_screen(at)))


def shade_near(pen: Pen, models: Iterable[Model], inches: float) -> None:
    """Marks as forbidden all that is so near any of the Models, with one outline round it."""
    headings = [tau * n / _CORNERS for n in range(_CORNERS)]
    rings = (tuple(ahead(m.at, way, m.radius + inches) for way in headings) for m in models)
    pen.shade(map(Polygon, rings), theme.DANGER, 36)


def shade_cut_off(pen: Pen, table: Table, radius: float = STANDARD_RADIUS) -> None:
    """Marks as forbidden the ground that is cut off for a base (T7)."""
    if closed := cut_off(table.terrain, radius):
        pen.shade([outline for region in closed for outline in region.outlines], theme.DANGER, 70)


def _do_it_all(prompt: Prompt) -> Answer:
    deed = prompt.director.set_up_unasked
    return Answer("Do it all for me", deed, prompt.go_key, look=Look.PRIMARY)


def _middle_of(table: Table, zone: Zone) -> Point:
    if zone.edge is None:
        return nearest_exit(table.terrain, table.middle)
    left, top, right, bottom = zones.bounds(table.terrain, zone)
    return (left + right) / 2, (top + bottom) / 2


class EdgePrompt(Prompt):
    def __init__(self, director: Director, decision: PickEdge) -> None:
        super().__init__(director)
        self.decision = decision

    @property
    def hint(self) -> str:
        return "Click near the edge that your crew should start from."

    def home(self) -> Point | None:
        return self.stops()[0].at

    def stops(self) -> list[Stop]:
        free = (Zone(edge, _AVERAGE_DEPTH, 0) for edge in self.decision.edges)
        return [Stop(_middle_of(self.table, zone), "") for zone in free]

    def click(self, pointer: Pointer, shift: bool) -> None:
        self.director.submit(ChooseEdge(self._edge_near(pointer.at)))

    def draw_under(self, pen: Pen) -> None:
        _draw_taken_edges(pen, self.table)
        shade_cut_off(pen, self.table)
        shade_near(pen, zones.rivals(self.table, self.decision.crew), CLEARANCE)
        if not self.pointer:
            return
        edge = self._edge_near(self.pointer.at)
        free = edge in self.decision.edges
        colour = phrases.side_colour(self.table, self.decision.crew) if free else theme.DANGER
        pen.shade_box(zones.bounds(self.table.terrain, Zone(edge, _AVERAGE_DEPTH, 0)), colour)
        detail = "Two dice set the depth: 2” to 12”" if free else "Another crew has it"
        pen.label(f"The {edge} edge", Circle(self.pointer.at, 0.6), colour, detail, key="ghost")

    def draw_over(self, pen: Pen) -> None:
        """With the whole table in view, the animals themselves are specks."""
        for herd in {each.herd for each in self.table.standing if each.herd is not None}:
            pen.halo(ring_round(self.table.herd(herd)), theme.HERD)

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        answers = [_do_it_all(self)]
        for edge in self.decision.edges:
            choose = partial(self.director.submit, ChooseEdge(edge))
            answers.append(Answer(edge.title(), choose, _EDGE_KEYS[edge]))
        text = "Your crew starts there, and makes its camp there. Pick one that is near the herds."
        return draw_question(sheet, rect, "Choose your edge", text, answers)

    def _edge_near(self, at: Point) -> Edge:
        terrain = self.table.terrain
        inside = min(max(at[0], 0), terrain.width), min(max(at[1], 0), terrain.height)
        return self.table.ground.edge_gap(Circle(inside, 0))[0]


class DeployPrompt(Prompt):
    """The pointer holds each waiting Model, then the camp, then whatever is picked up."""

    def __init__(self, director: Director, decision: PlaceCrew) -> None:
        super().__init__(director)
        self.crew = self.table.crews[decision.crew]
        assert self.crew.zone, "a crew has its zone before it deploys"
        self.zone = self.crew.zone
        self.waiting = [self.table.models[each] for each in decision.waiting]
        self.camps, self.holds_camp = decision.camps, False
        self._homes: dict[str | None, Point] = {}
        self.cancel()

    @property
    def hint(self) -> str:
        if self.subject:
            return f"Click in the shaded zone to set {self.subject.name} down."
        if self.holds_camp:
            return "Click in the shaded zone to mark your camp. Carcasses are banked there."
        go_on = f"press {'Space' if self.steered else 'Enter'} to go on"
        return f"Click a Model{' or the camp' * self.camps} to move it, or {go_on}."

    def home(self) -> Point | None:
        """Somewhere that what is held may be set down, near the rest of the crew."""
        table, held = self.table, self.subject
        if not (held or self.holds_camp):
            return None
        if (id := held.id if held else None) not in self._homes:
            placed = [each.at for each in (held, *reversed(self._placed)) if each and each.on_table]
            near = placed[0] if placed else _middle_of(table, self.zone)
            self._homes[id] = open_ground(table, near, _PITCH, self._would_not_do)
        return self._homes[id]

    def stops(self) -> list[Stop]:
        camp = [Stop(self.crew.camp, "Your camp")] if self.crew.camp else []
        return at_models(self._placed) + camp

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
        self.holds_camp = self.camps and not self.waiting and self.crew.camp is None
        return held != (self.subject, self.holds_camp)

    def draw_under(self, pen: Pen) -> None:
        _draw_taken_edges(pen, self.table)
        colour = phrases.side_colour(self.table, self.crew.id)
        pen.shade(zones.outlines(self.table.terrain, self.zone), colour, 75)
        shade_cut_off(pen, self.table, self.subject.radius if self.subject else STANDARD_RADIUS)
        shade_near(pen, zones.rivals(self.table, self.crew.id), self.zone.clearance)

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
        done = not self.waiting and not (self.camps and self.crew.camp is None)
        arrange, ready = (partial(self.director.submit, each) for each in (ArrangeCrew(), Ready()))
        last = self.crew.id == self.table.initiative[-1]
        go_on = "Begin the Hunt" if last else "Ready"
        answers = [
            Answer(go_on, ready, self.go_key, look=Look.PRIMARY) if done else _do_it_all(self)
        ]
        if self.camps:
            verb = "Move" if self.crew.camp else "Mark"
            answers.append(Answer(f"{verb} the camp", self._lift_camp, pygame.K_c))
        if self.camps and self.crew.camp:
            answers.append(Answer("Gather round the camp", arrange, pygame.K_g))
        return draw_question(sheet, rect, "Deploy", self._terms, answers)

    def _would_not_do(self, at: Point) -> bool:
        """For the cursor's start, which leaves elbow room as well as keeping the rules."""
        table, held = self.table, self.subject
        base = Circle(at, held.radius if held else CAMP_REACH)
        if any(gap(base, each.base) < _PITCH for each in self._placed if each != held):
            return True
        if held:
            return zones.deploy_objection(table, held, at) is not None
        return zones.camp_objection(table, self.crew.id, at) is not None

    @property
    def _placed(self) -> list[Model]:
        return [each for each in self.table.members(self.crew.id) if each.on_table]

    @cached_property
    def _terms(self) -> str:
        zone = self.zone
        if zone.edge is None:
            return f"Set your Pack down within {zone.depth:g}” of an Exit."
        chosen = (each for each in self.director.match.events if isinstance(each, EdgeChosen))
        rolls = (each.dice for each in chosen if each.crew == self.crew.id)
        rolled = "".join(f"You rolled {listed(map(str, dice))}. " for dice in rolls)
        rivals = zones.rivals(self.table, self.crew.id)
        apart = f", {zone.clearance:g}” from every rival" if rivals else ""
        return (
            f"{rolled}Set your crew down within {zone.depth:g}” of the {zone.edge} edge{apart}, "
            "and mark a point there as camp."
        )

    def _lift_camp(self) -> None:
        self.subject, self.holds_camp = None, True
