"""Prompts for choosing a path: their base class, Cover Ground, and the rest of a Charge."""

from functools import partial

from pygame import Rect

from game.geometry import Point, at_most, length, split
from game.model.commands import Move
from game.model.decisions import PickOnward, PickPath
from game.model.model_state import Model
from game.render import theme
from game.rules import PathWarning
from game.rules.preview.charges import engagers, until_engaged
from game.rules.preview.moves import standing_at
from game.rules.queries.paths import path_warnings
from game.rules.queries.sides import distance
from game.rules.queries.stats import melee_reach
from game.ui.formatting import distance_text, odds, side_colour
from game.ui.panels.order_preview import OrderPreview
from game.ui.play.director import Director
from game.ui.play.hud.button_menu import ButtonMenu, MenuButton
from game.ui.play.input.cursor_stops import CursorStop, stops_for_move
from game.ui.play.orders.click_to_order import OrderPlanner, PlannedOrder
from game.ui.play.overlays import path_and_targets
from game.ui.play.prompts.base import Prompt
from game.ui.table import movement_overlays
from game.ui.table.camera_input import TablePointer
from game.ui.table.overlay_painter import CachedOverlay, OverlayPainter
from game.ui.widgets.context import UiContext


class PathPrompt(Prompt):
    """A prompt in which a ghost base follows the pointer."""

    def __init__(self, director: Director, planner: OrderPlanner) -> None:
        super().__init__(director)
        self.subject = self.model = planner.model
        self.planner, self.planned = planner, PlannedOrder()
        self.warnings: list[PathWarning] = []
        self._reach, self._move_overlay = CachedOverlay(), CachedOverlay(capacity=2)

    @property
    def is_targeting(self) -> bool:
        return self.planned.plan is not None

    def cursor_start(self) -> Point | None:
        return self.model.at

    def stops(self) -> list[CursorStop]:
        return stops_for_move(self.planner)

    def claims_click(self, friend: Model) -> bool:
        return self.planner.would_load(friend)

    def hover(self, pointer: TablePointer | None) -> None:
        if pointer != self.pointer:
            self.pointer = pointer
            self.refresh()

    def refresh(self) -> None:
        self.show(self.plan_at(self.pointer) if self.pointer else PlannedOrder())

    def plan_at(self, pointer: TablePointer) -> PlannedOrder:
        return self.planner.plan_click(pointer)

    def precompute(self, pointer: TablePointer, offscreen: OverlayPainter) -> None:
        """Computes and caches what `hover` and the next drawing will need. Nothing shows."""
        self.draw_planned(offscreen, self.plan_at(pointer))

    def show(self, planned: PlannedOrder) -> None:
        if (planned.path, planned.later_path) != (self.planned.path, self.planned.later_path):
            self.warnings = path_warnings(self.table, self.model, planned.path, planned.later_path)
        self.planned = planned

    def click(self, pointer: TablePointer, shift: bool) -> None:
        if shift:
            self.planner.add_waypoint(pointer)
            self.refresh()
        else:
            self.commit(self.planned)

    def commit(self, planned: PlannedOrder) -> None:
        self.director.submit_planned(planned)

    def cancel(self) -> bool:
        popped = self.planner.pop_waypoint()
        self.refresh()
        return popped

    def draw_under(self, painter: OverlayPainter) -> None:
        colour = side_colour(self.table, self.model.side)
        self._reach.draw(painter, OverlayPainter.shade, self.planner.reach, colour)
        movement_overlays.draw_warnings(painter, self.planned.path, self.warnings)

    def draw_over(self, painter: OverlayPainter) -> None:
        self.draw_planned(painter, self.planned)

    def draw_planned(self, painter: OverlayPainter, planned: PlannedOrder) -> None:
        move = self.planner.partial_move
        self._move_overlay.draw(painter, path_and_targets.draw_planned_move, move, planned)
        route = planned.path + planned.later_path
        if not (planned.target or (route and self.planner.mover.climbs(route))):
            path_and_targets.label_climb_in_reach(painter, self.planner)


class CoverGroundPrompt(PathPrompt):
    """Asks for the path of a Cover Ground that has been rolled."""

    def __init__(self, director: Director, decision: PickPath) -> None:
        table = director.match.table
        model = table.models[decision.model]
        super().__init__(director, OrderPlanner(table, model, decision.inches, own_turn=False))
        stay = partial(director.submit, Move(model.id, (model.at,)))
        self.menu = ButtonMenu([MenuButton("Stay here", stay)])

    @property
    def hint(self) -> str:
        return "Click where to run. Shift-click adds a waypoint."

    def forecast(self) -> OrderPreview:
        preview = OrderPreview("Cover Ground")
        preview.say(f"{self.model.name} may run up to {self.planner.inches:g}”. Click where.")
        return preview

    def draw_panel(self, ui: UiContext, rect: Rect) -> int:
        return self.forecast().add_warnings(self.warnings).draw(ui, self.menu.draw(ui, rect))


class OnwardPrompt(CoverGroundPrompt):
    """Asks for the rest of a Charge, after its blow (M3, M4)."""

    def __init__(self, director: Director, decision: PickOnward) -> None:
        super().__init__(director, decision)
        self.check = decision.check
        self.struck = decision.target
        self.engagers = engagers(self.table, self.model, self.struck, decision.inches)

    @property
    def hint(self) -> str:
        return "Click where to run on to, or stay. Shift-click adds a waypoint."

    def plan_at(self, pointer: TablePointer) -> PlannedOrder:
        """Plans the run, with the ghost base stopping where the Model would."""
        planned = self.planner.plan_walk(pointer)
        if not planned.path:
            return planned
        path = until_engaged(self.table, self.model, planned.path, self.struck)
        if at_most(length(planned.path), length(path)):
            return planned
        table, there = standing_at(self.table, self.model, path[-1])
        by = min(
            self.engagers, key=lambda each: distance(table, there, each) - melee_reach(table, each)
        )
        rest, words = split(planned.path, length(path))[1], f"Stopped by {by.name}"
        return planned._replace(path=path, later_path=rest, target=by, label=words, detail="")

    def draw_under(self, painter: OverlayPainter) -> None:
        super().draw_under(painter)
        movement_overlays.draw_engagements(painter, self.table, self.engagers)

    def forecast(self) -> OrderPreview:
        preview = OrderPreview("Run on?", odds(self.check, "disengage") if self.check else "")
        preview.say(f"{self.model.name} may go on for {distance_text(self.planner.inches)}.")
        if self.check:
            preview.roll(self.check)
            preview.say("On a failure it stays where it is.", theme.INK_DIM)
        else:
            preview.say("It needs no Check to disengage.", theme.GOOD)
        if by := self.planned.target:
            preview.say(f"{by.name} would stop it, with no second Attack.", theme.DANGER)
        elif self.engagers:
            preview.say("It stops if it enters a red ring.", theme.INK_DIM)
        return preview
