"""The set-up prompts: placing herds, choosing an edge, and deploying."""

from collections.abc import Iterable
from functools import cached_property, partial
from math import dist, tau

import pygame
from pygame import Rect

from game.geometry import Circle, Edge, Point, Polygon, ahead, gap
from game.geometry.connectivity import STANDARD_RADIUS, cut_off
from game.model import commands
from game.model.decisions import PickEdge, PickHerdSite, PlaceCrew
from game.model.events import EdgeChosen
from game.model.model_state import Model
from game.model.table_state import CLEARANCE, DeploymentZone, Table
from game.records.text_format import listed
from game.render import theme
from game.render.sprites import emblem
from game.rules.queries import deployment, herds
from game.rules.queries.carcasses import CAMP_REACH
from game.rules.queries.herds import CENTRE_RANGE, COHESION_RANGE, HERD_SEPARATION
from game.ui.formatting import side_colour
from game.ui.play.director import Director
from game.ui.play.hud.button_menu import MenuButton
from game.ui.play.input.cursor_stops import CursorStop, nearest_legal_point, stops_at_models
from game.ui.play.prompts.base import Prompt, draw_question
from game.ui.table.camera_input import TablePointer
from game.ui.table.overlay_painter import OverlayPainter, herd_circle
from game.ui.widgets.context import ButtonStyle, UiContext

_AVERAGE_DEPTH, _CORNERS, _PITCH = 7, 48, 0.5
_EDGE_KEYS = dict(zip(Edge, (pygame.K_n, pygame.K_e, pygame.K_s, pygame.K_w), strict=True))


def _draw_taken_edges(painter: OverlayPainter, table: Table) -> None:
    """Draws each zone in its crew's colour, with its emblem. Two on one edge stand apart."""
    edges: list[Edge] = []
    for crew in table.crews.values():
        if not crew.zone or not crew.zone.edge:
            continue
        left, top, right, bottom = box = deployment.bounds(table.terrain, crew.zone)
        colour = side_colour(table, crew.id)
        painter.shade_box(box, colour, 22)
        share = 0.7 if crew.zone.edge in edges else 0.3
        edges.append(crew.zone.edge)
        across, down = (share, 0.5) if right - left > bottom - top else (0.5, share)
        at = left + (right - left) * across, top + (bottom - top) * down
        badge = emblem(theme.LIVERIES[crew.livery], round(28 * painter.scale))
        painter.surface.blit(badge, badge.get_rect(center=painter.camera.to_screen(at)))


def shade_near(
    painter: OverlayPainter, models: Iterable[Model], inches: float, alpha: int = 36
) -> None:
    """Marks as forbidden all that is so near any of the Models, with one outline round it."""
    if not inches:
        return
    headings = [tau * n / _CORNERS for n in range(_CORNERS)]
    rings = (tuple(ahead(m.at, way, m.radius + inches) for way in headings) for m in models)
    painter.shade(map(Polygon, rings), theme.DANGER, alpha)


def _shade_near_animals(painter: OverlayPainter, table: Table, inches: float) -> None:
    """V7: marks the ground that is too near an animal, faintly, since that is most of the table."""
    shade_near(painter, deployment.animals(table), inches, alpha=14)


def shade_cut_off(painter: OverlayPainter, table: Table, radius: float = STANDARD_RADIUS) -> None:
    """Marks as forbidden the ground that is cut off for a base (T7)."""
    if closed := cut_off(table.terrain, radius):
        outlines = [outline for region in closed for outline in region.outlines]
        painter.shade(outlines, theme.DANGER, 70)


def _auto_set_up_button(prompt: Prompt) -> MenuButton:
    callback = prompt.director.auto_set_up
    return MenuButton("Do it all for me", callback, prompt.confirm_key, look=ButtonStyle.PRIMARY)


def _middle_of(table: Table, zone: DeploymentZone) -> Point:
    if zone.edge is None:
        return deployment.nearest_exit(table.terrain, table.middle)
    left, top, right, bottom = deployment.bounds(table.terrain, zone)
    return (left + right) / 2, (top + bottom) / 2


class EdgePrompt(Prompt):
    """Asks which table edge the crew starts from."""

    def __init__(self, director: Director, decision: PickEdge) -> None:
        super().__init__(director)
        self.decision = decision

    @property
    def hint(self) -> str:
        return "Click near the edge that your crew should start from."

    def cursor_start(self) -> Point | None:
        return self.stops()[0].at

    def stops(self) -> list[CursorStop]:
        free = (DeploymentZone(edge, _AVERAGE_DEPTH, 0) for edge in self.decision.edges)
        return [CursorStop(_middle_of(self.table, zone), "") for zone in free]

    def click(self, pointer: TablePointer, shift: bool) -> None:
        self.director.submit(commands.ChooseEdge(self._edge_near(pointer.at)))

    def draw_under(self, painter: OverlayPainter) -> None:
        _draw_taken_edges(painter, self.table)
        shade_cut_off(painter, self.table)
        shade_near(painter, deployment.rivals(self.table, self.decision.crew), CLEARANCE)
        _shade_near_animals(painter, self.table, deployment.herd_clearance(self.table))
        if not self.pointer:
            return
        edge = self._edge_near(self.pointer.at)
        free = edge in self.decision.edges
        colour = side_colour(self.table, self.decision.crew) if free else theme.DANGER
        zone = DeploymentZone(edge, _AVERAGE_DEPTH, 0)
        painter.shade_box(deployment.bounds(self.table.terrain, zone), colour)
        detail = "Two dice set the depth: 2” to 12”" if free else "Another crew has it"
        painter.label(f"The {edge} edge", Circle(self.pointer.at, 0.6), colour, detail, key="ghost")

    def draw_over(self, painter: OverlayPainter) -> None:
        """Rings each herd: with the whole table in view, the animals are specks."""
        for herd in {each.herd for each in self.table.standing if each.herd is not None}:
            painter.halo(herd_circle(self.table.herd(herd)), theme.HERD)

    def draw_panel(self, ui: UiContext, rect: Rect) -> int:
        answers = [_auto_set_up_button(self)]
        for edge in self.decision.edges:
            choose = partial(self.director.submit, commands.ChooseEdge(edge))
            answers.append(MenuButton(edge.title(), choose, _EDGE_KEYS[edge]))
        text = "Your crew starts there, and makes its camp there. Pick one that is near the herds."
        if wind := self.table.wind:
            text = (
                f"Your crew starts and camps there, beyond the red line. The wind blows {wind}, "
                f"so herds cannot smell a hunter who is {wind} of them."
            )
        return draw_question(ui, rect, "Choose your edge", text, answers)

    def _edge_near(self, at: Point) -> Edge:
        terrain = self.table.terrain
        inside = min(max(at[0], 0), terrain.width), min(max(at[1], 0), terrain.height)
        return self.table.ground.edge_gap(Circle(inside, 0))[0]


class DeployPrompt(Prompt):
    """Deploys a crew. Clicks place each waiting Model, then the camp, and then move them."""

    def __init__(self, director: Director, decision: PlaceCrew) -> None:
        super().__init__(director)
        self.crew = self.table.crews[decision.crew]
        assert self.crew.zone, "a crew has its zone before it deploys"
        self.zone = self.crew.zone
        self.waiting = [self.table.models[each] for each in decision.waiting]
        self.camps, self.holds_camp = decision.camps, False
        self._cursor_starts: dict[str | None, Point] = {}
        self.cancel()

    @property
    def hint(self) -> str:
        if self.subject:
            return f"Click in the shaded zone to set {self.subject.name} down."
        if self.holds_camp:
            return "Click in the shaded zone to mark your camp. Carcasses are banked there."
        go_on = f"press {'Space' if self.keyboard_driven else 'Enter'} to go on"
        return f"Click a Model{' or the camp' * self.camps} to move it, or {go_on}."

    def cursor_start(self) -> Point | None:
        """Somewhere that what is held may be set down, near the rest of the crew."""
        table, held = self.table, self.subject
        if not (held or self.holds_camp):
            return None
        if (id := held.id if held else None) not in self._cursor_starts:
            placed = [each.at for each in (held, *reversed(self._placed)) if each and each.on_table]
            near = placed[0] if placed else _middle_of(table, self.zone)
            self._cursor_starts[id] = nearest_legal_point(table, near, _PITCH, self._bad_start)
        return self._cursor_starts[id]

    def stops(self) -> list[CursorStop]:
        camp = [CursorStop(self.crew.camp, "Your camp")] if self.crew.camp else []
        return stops_at_models(self._placed) + camp

    def click(self, pointer: TablePointer, shift: bool) -> None:
        if not self.holds_camp and pointer.model and pointer.model != self.subject:
            self.pick(pointer.model)
        elif self.subject:
            self.director.submit(commands.Deploy(self.subject.id, pointer.at))
        elif self.holds_camp:
            self.director.submit(commands.MarkCamp(pointer.at))
        elif self.crew.camp and dist(pointer.at, self.crew.camp) < CAMP_REACH:
            self._pick_up_camp()

    def pick(self, model: Model) -> bool:
        if model.side == self.crew.id:
            self.subject, self.holds_camp = model, False
        return model.side == self.crew.id

    def cancel(self) -> bool:
        held = self.subject, self.holds_camp
        self.subject = self.waiting[0] if self.waiting else None
        self.holds_camp = self.camps and not self.waiting and self.crew.camp is None
        return held != (self.subject, self.holds_camp)

    def draw_under(self, painter: OverlayPainter) -> None:
        _draw_taken_edges(painter, self.table)
        colour = side_colour(self.table, self.crew.id)
        painter.shade(deployment.outlines(self.table.terrain, self.zone), colour, 75)
        shade_cut_off(painter, self.table, self.subject.radius if self.subject else STANDARD_RADIUS)
        shade_near(painter, deployment.rivals(self.table, self.crew.id), self.zone.clearance)
        _shade_near_animals(painter, self.table, self.zone.herd_clearance)

    def draw_over(self, painter: OverlayPainter) -> None:
        if not self.pointer or not (self.subject or self.holds_camp):
            return
        at, model = self.pointer.at, self.subject
        if model:
            reason, name = deployment.deploy_objection(self.table, model, at), model.name
            painter.ghost(self.table, model, at, legal=reason is None)
        else:
            reason, name = deployment.camp_objection(self.table, self.crew.id, at), "Camp"
            painter.ring(Circle(at, CAMP_REACH), theme.DANGER if reason else theme.GOLD)
        base = Circle(at, model.radius if model else CAMP_REACH)
        painter.label(name, base, theme.DANGER if reason else theme.INK, reason or "", key="ghost")

    def draw_panel(self, ui: UiContext, rect: Rect) -> int:
        done = not self.waiting and not (self.camps and self.crew.camp is None)
        arrange = partial(self.director.submit, commands.ArrangeCrew())
        ready = partial(self.director.submit, commands.Ready())
        last = self.crew.id == self.table.initiative[-1]
        go_on = "Begin the Hunt" if last else "Ready"
        finish = MenuButton(go_on, ready, self.confirm_key, look=ButtonStyle.PRIMARY)
        answers = [finish if done else _auto_set_up_button(self)]
        if self.camps:
            verb = "Move" if self.crew.camp else "Mark"
            answers.append(MenuButton(f"{verb} the camp", self._pick_up_camp, pygame.K_c))
        if self.camps and self.crew.camp:
            answers.append(MenuButton("Gather round the camp", arrange, pygame.K_g))
        return draw_question(ui, rect, "Deploy", self._instructions, answers)

    def _bad_start(self, at: Point) -> bool:
        """Whether a point breaks the rules, or is too crowded for the cursor to start at."""
        table, held = self.table, self.subject
        base = Circle(at, held.radius if held else CAMP_REACH)
        if any(gap(base, each.base) < _PITCH for each in self._placed if each != held):
            return True
        if held:
            return deployment.deploy_objection(table, held, at) is not None
        return deployment.camp_objection(table, self.crew.id, at) is not None

    @property
    def _placed(self) -> list[Model]:
        return [each for each in self.table.pack(self.crew.id) if each.on_table]

    @cached_property
    def _instructions(self) -> str:
        zone = self.zone
        if zone.edge is None:
            return f"Set your Pack down within {zone.depth:g}” of an Exit."
        chosen = (each for each in self.director.match.events if isinstance(each, EdgeChosen))
        rolls = (each.dice for each in chosen if each.crew == self.crew.id)
        rolled = "".join(f"You rolled {listed(map(str, dice))}. " for dice in rolls)
        rivals = deployment.rivals(self.table, self.crew.id)
        apart = f", {zone.clearance:g}” from every rival" if rivals else ""
        if zone.herd_clearance:
            apart += f", {zone.herd_clearance:g}” from every animal"
        return (
            f"{rolled}Set your crew down within {zone.depth:g}” of the {zone.edge} edge{apart}, "
            "and mark a point there as camp."
        )

    def _pick_up_camp(self) -> None:
        self.subject, self.holds_camp = None, True


_NOTCH = tau / 24
_SITES, _HERD_PITCH = 8, 2.0


class PlaceHerdPrompt(Prompt):
    """Places a whole herd with one click (H5, H6)."""

    def __init__(self, director: Director, decision: PickHerdSite) -> None:
        super().__init__(director)
        self.decision, self.heading = decision, 0.0

    @property
    def hint(self) -> str:
        return "Click to set the herd down. The wheel, or R, turns it."

    def cursor_start(self) -> Point | None:
        return self._first_site

    def stops(self) -> list[CursorStop]:
        middle, out = self.table.middle, 0.75 * CENTRE_RANGE
        round_about = (ahead(middle, tau * n / _SITES, out) for n in range(_SITES))
        return [CursorStop(each, "") for each in round_about if not self._objection(each)]

    def rotate(self, notches: int) -> None:
        self.heading = (self.heading + notches * _NOTCH) % tau

    def click(self, pointer: TablePointer, shift: bool) -> None:
        self.director.submit(commands.StampHerd(pointer.at, self.heading))

    def draw_under(self, painter: OverlayPainter) -> None:
        x, y = self.table.middle
        shade_cut_off(painter, self.table)
        shade_near(painter, self.table.standing, HERD_SEPARATION)
        painter.ring(Circle((x, y), CENTRE_RANGE), theme.GOLD, 2, dashed=True)
        top = Circle((x, y - CENTRE_RANGE), 0)
        painter.label(f"{CENTRE_RANGE:g}” from the centre", top, theme.GOLD)

    def draw_over(self, painter: OverlayPainter) -> None:
        if not self.pointer:
            return
        at = self.pointer.at
        animals = herds.herd_formation(self.table, self.decision.herd, at, self.heading)
        reason = herds.herd_objection(self.table, animals)
        for animal in animals:
            painter.ring(Circle(animal.at, animal.radius + COHESION_RANGE), theme.HERD, 1)
        for animal in animals:
            painter.ghost(self.table, animal, animal.at, legal=not reason)
        detail = reason or f"Each within {COHESION_RANGE:g}” of a herd-mate"
        colour = theme.DANGER if reason else theme.INK
        painter.label(f"Herd {self.decision.herd}", Circle(at, 3.5), colour, detail, key="ghost")

    def draw_panel(self, ui: UiContext, rect: Rect) -> int:
        scatter = partial(self.director.submit, commands.ScatterHerd())
        answers = [
            _auto_set_up_button(self),
            MenuButton("Place this herd for me", scatter, pygame.K_1),
            MenuButton("Place all my herds for me", self.director.scatter_herds, pygame.K_2),
            MenuButton("Turn the herd", partial(self.rotate, 2), pygame.K_r),
        ]
        title = f"Place herd {self.decision.herd} of {herds.herd_count(self.table)}"
        text = (
            f"One animal goes inside the gold {CENTRE_RANGE:g}” ring, and none inside "
            f"the red {HERD_SEPARATION:g}” rings of other herds."
        )
        return draw_question(ui, rect, title, text, answers)

    @cached_property
    def _first_site(self) -> Point:
        return nearest_legal_point(self.table, self.table.middle, _HERD_PITCH, self._objection)

    def _objection(self, at: Point) -> str | None:
        animals = herds.herd_formation(self.table, self.decision.herd, at, self.heading)
        return herds.herd_objection(self.table, animals)
