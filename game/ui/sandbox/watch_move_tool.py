"""The Watch a move tool: draws a path, and shows who sees it and what the options allow."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect

from game.geometry import Path, Point, Polygon, Span, length, part_of
from game.host.scene_editor import edits
from game.model.commands import Charge
from game.model.model_state import Model
from game.model.scene_questions import RouteQuestion, SightRuling, Verdict
from game.model.table_state import Table
from game.model.terms import Talent
from game.records.text_format import count, listed, percent
from game.render import theme
from game.rules import OPTIONS, PathWarning, Refusal
from game.rules.preview.charges import (
    ChargePlan,
    onward_engagers,
    plan_charge,
    run_distance,
    within_half_run,
)
from game.rules.preview.lines_of_fire import fire_from
from game.rules.queries.line_of_sight import Exposure, exposure, sampled_exposure
from game.rules.queries.offers import refusal_of
from game.rules.queries.paths import affordable_part, mover, path_objection, path_warnings
from game.rules.queries.sides import hostile
from game.rules.queries.stats import speed
from game.rules.verdicts import sees_by
from game.ui.formatting import distance_text
from game.ui.panels import order_preview
from game.ui.panels.order_preview import TextPanel
from game.ui.sandbox.drags import round_point
from game.ui.sandbox.scene_editor import SceneEditor
from game.ui.sandbox.tools import SandboxTool, footer_buttons
from game.ui.sandbox.verdict_panel import current_verdict
from game.ui.table import movement_overlays
from game.ui.table.camera_input import TablePointer
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.widgets import controls
from game.ui.widgets.context import Tip, UiContext, consume_height
from game.ui.widgets.tooltips import tip

_SEEN, _IN_RANGE = theme.GOOD, theme.DANGER
_SEES_BY = {ruling: partial(sees_by, ruling=ruling) for ruling in SightRuling}


class WatchedMove(NamedTuple):
    """A path that the verdict's target takes while its viewer stands still."""

    editor: SceneEditor
    verdict: Verdict
    path: Path

    @property
    def runner(self) -> Model:
        return self.verdict.target

    @property
    def watcher(self) -> Model:
        return self.verdict.viewer


class PathAnalysis(NamedTuple):
    """One way to analyse a drawn path: by sight, or by an optional rule of movement."""

    name: str
    draw: Callable[[OverlayPainter, WatchedMove], None]
    report: Callable[[TextPanel, WatchedMove], None]
    option: str | None = None
    """The id of the optional rule that it needs."""
    talent: Talent | None = None
    """The Talent that affects the result."""


def _exposure(move: WatchedMove) -> Exposure | None:
    """What is seen of the move. A stricter ruling is slow, so this is None until it is known."""
    about = move.runner, move.path, move.watcher, move.verdict.reach
    if (ruling := move.verdict.ruling) is SightRuling.ANY_LINE:
        return move.editor.query(exposure, *about)
    return move.editor.deferred_query(sampled_exposure, *about, _SEES_BY[ruling])


def _draw_sight(painter: OverlayPainter, move: WatchedMove) -> None:
    if not (exposed := _exposure(move)):
        return
    for spans, colour, width in ((exposed.seen, _SEEN, 3), (exposed.seen_in_range, _IN_RANGE, 6)):
        for span in spans:
            painter.path(part_of(move.path, *span), colour, width)
    for span in exposed.seen[:3]:
        first_seen = replace(move.runner, at=part_of(move.path, *span)[0])
        if span[0] > 0:
            painter.ring_round(first_seen.outline, 0, _SEEN, 1.5)
            painter.label(f"Seen after {distance_text(span[0])}", first_seen.base, _SEEN)


def _report_sight(panel: TextPanel, move: WatchedMove) -> None:
    if not (exposed := _exposure(move)):
        panel.say("Working it out…", theme.INK_DIM)
        return
    if move.verdict.ruling is not SightRuling.ANY_LINE:
        panel.say("By the ruling chosen above:", theme.INK_DIM)
    if exposed.seen:
        panel.say(f"{move.watcher.name} sees it {_describe_spans(exposed.seen)}.", _SEEN)
    else:
        panel.say(f"{move.watcher.name} never sees it.")
    if exposed.seen_in_range:
        panel.say(f"Seen and in range {_describe_spans(exposed.seen_in_range)}.", _IN_RANGE)
    elif exposed.seen and move.verdict.reach:
        panel.say("It is never both seen and in range.")
    _report_cost(panel, move)


def _report_cost(panel: TextPanel, move: WatchedMove) -> None:
    if move.runner.shape:
        panel.say("Routes are found only for round bases, so this has no cost.", theme.INK_DIM)
    elif objection := move.editor.query(path_objection, move.runner, move.path, inf):
        panel.say(f"Not a legal move: {objection}", theme.INK_DIM)
    else:
        cost = mover(move.editor.table, move.runner).path_cost(move.path)
        panel.say(f"The move costs {distance_text(cost)}.", theme.INK_DIM)


def _charge(table: Table, runner: Model, path: Path, target: Model) -> ChargePlan | Refusal:
    order = Charge(runner.id, target.id, path)
    return refusal_of(table, runner, Charge) or plan_charge(table, order)


def _run_limits(table: Table, runner: Model) -> tuple[list[Polygon], list[Polygon]]:
    moving, run = mover(table, runner), run_distance(table, runner)
    return moving.reach(runner.at, run / 2), moving.reach(runner.at, run)


def _draw_charge(painter: OverlayPainter, move: WatchedMove) -> None:
    """Draws the path as a Charge (M1-M4)."""
    editor, runner, run = move.editor, move.runner, run_distance(move.editor.table, move.runner)
    limits = editor.query(_run_limits, runner, stale_ok=True)
    movement_overlays.draw_run_limits(painter, *limits, run)
    movement_overlays.draw_charge(
        painter, move.path, within_half_run(editor.table, runner, move.path)
    )
    if isinstance(charge := editor.query(_charge, runner, move.path, move.watcher), ChargePlan):
        blockers = onward_engagers(editor.table, charge)
        odds, inches = f"{percent(charge.attack.hit_chance)} to hit", charge.onward
        onward = f"May go on {distance_text(inches)}" if inches else "May not go on"
        painter.halo(move.watcher.base, theme.GOLD)
        painter.label(odds, move.watcher.base, theme.GOLD, onward, key="charge")
        movement_overlays.draw_engagements(painter, editor.table, blockers)
        for each in blockers:
            painter.label("Would stop it", each.base, theme.DANGER, key=(each.id, "stops"))


def _report_charge(panel: TextPanel, move: WatchedMove) -> None:
    table, run = move.editor.table, run_distance(move.editor.table, move.runner)
    charge = move.editor.query(_charge, move.runner, move.path, move.watcher)
    if isinstance(charge, Refusal):
        panel.say(f"No Charge. {charge.reason}", theme.DANGER)
        return
    came, odds = distance_text(charge.cost, run / 2), percent(charge.attack.hit_chance)
    panel.say(f"Charges {move.watcher.name}, {came} of {run}”: {odds} to hit.")
    for line in order_preview.of_charge(table, charge).lines:
        panel.say(*line)
    if blockers := onward_engagers(table, charge):
        panel.say(f"{listed(each.name for each in blockers)} would stop it.", theme.DANGER)


def _free_move(move: WatchedMove) -> Path:
    table = move.editor.table
    return affordable_part(table, move.runner, move.path, speed(table, move.runner))


def _draw_fire(painter: OverlayPainter, move: WatchedMove) -> None:
    """Draws where along the path the mover can shoot (M5)."""
    path = _free_move(move)
    line = move.editor.query(fire_from, move.runner, path, move.watcher)
    movement_overlays.draw_line_of_fire(painter, path, line)
    if line.best:
        movement_overlays.draw_shot_marker(painter, move.runner, line.best[1])


def _report_fire(panel: TextPanel, move: WatchedMove) -> None:
    path = _free_move(move)
    line = move.editor.query(fire_from, move.runner, path, move.watcher)
    legend = panel.room.move_to(height=movement_overlays.LEGEND_HEIGHT)
    movement_overlays.draw_legend(panel.ui, legend)
    consume_height(panel.room, 22)
    if line.best:
        inches, plan = line.best
        panel.say(f"It can shoot {move.watcher.name} {_describe_spans(line.open)}.", _SEEN)
        panel.say(f"Best after {distance_text(inches)}: {percent(plan.hit_chance)} to hit.")
        for said in order_preview.of_plan(move.editor.table, plan).lines:
            panel.say(*said)
    elif line.in_range:
        panel.say(f"It has {move.watcher.name} in range, but no shot.", theme.DANGER)
    else:
        panel.say(f"It has no Shooting weapon in range of {move.watcher.name}.", theme.DANGER)
    if path != move.path:
        panel.say(f"Its free Move ends after {distance_text(length(path))}.", theme.INK_DIM)
    _report_cost(panel, move)


def _draw_threats(painter: OverlayPainter, move: WatchedMove) -> None:
    """Draws the Snap Shots that threaten the path (M7)."""
    movement_overlays.draw_warnings(painter, move.path, _threats(move))


def _threats(move: WatchedMove) -> list[PathWarning]:
    warnings = move.editor.query(path_warnings, move.runner, move.path)
    return [each for each in warnings if each.hit_chance is not None]


def _report_threats(panel: TextPanel, move: WatchedMove) -> None:
    threats, watcher = _threats(move), move.watcher
    for each in threats:
        odds = percent(each.hit_chance or 0)
        panel.say(f"{each.text} {_describe_spans(each.spans)}: {odds} to hit.", theme.DANGER)
    if not threats:
        panel.say("Nobody has a Snap Shot at this move.", theme.GOOD)
    if not hostile(watcher, move.runner):
        panel.say(f"{watcher.name} is not Hostile to it.", theme.INK_DIM)
    elif Talent.FAST_SHOT not in watcher.profile.talents:
        panel.say(f"{watcher.name} would need Fast Shot.", theme.INK_DIM)
    _report_cost(panel, move)


def _describe_spans(spans: Sequence[Span]) -> str:
    told = [f"from {start:.2f}” to {end:.2f}”" for start, end in spans[:3]]
    return listed([*told, f"in {count(len(spans) - 3, 'more place')}"] if spans[3:] else told)


SIGHT = PathAnalysis("Sight", _draw_sight, _report_sight)
ANALYSES = (
    SIGHT,
    PathAnalysis("Charge", _draw_charge, _report_charge, "passing-charge", Talent.RELENTLESS),
    PathAnalysis("Shoot", _draw_fire, _report_fire, "moving-fire"),
    PathAnalysis("Snap", _draw_threats, _report_threats, "snap-shot", Talent.FAST_SHOT),
)


_ROW, _FOOT = 28, 36


class WatchMoveTool(SandboxTool):
    """The tool that draws the target's path. Its waypoints are the scene's route questions."""

    name, key, panel_height = "Watch a move", ord("w"), 380

    def __init__(self, editor: SceneEditor) -> None:
        super().__init__(editor)
        self._analysis = next((r for r in ANALYSES if r.option in editor.table.options), SIGHT)

    @property
    def legs(self) -> list[RouteQuestion]:
        """The route questions of the current target. Each Model has its own."""
        pair = self.editor.pair
        routes = (each for each in self.editor.scene.questions if isinstance(each, RouteQuestion))
        return [each for each in routes if pair and each.model == pair[1].id]

    @property
    def hint(self) -> str:
        if pair := self.editor.pair:
            return f"Click out a path for {pair[1].name}. Click another Model to have it watch."
        return "Click the Model that watches, then the one that moves."

    @property
    def hides_verdict(self) -> bool:
        return bool(self._shown.option and self.legs)

    def click(self, pointer: TablePointer, shift: bool) -> None:
        editor, pair, model = self.editor, self.editor.pair, pointer.model
        if model and not pair:
            editor.click(model)
        elif model and pair and model.id != pair[1].id:
            editor.draft.revise(edits.with_viewer_and_target(editor.scene, model.id, pair[1].id))
        elif pair and not model:
            leg = RouteQuestion(pair[1].id, editor.clamp(round_point(pointer.at)))
            editor.draft.revise(replace(editor.scene, questions=(*editor.scene.questions, leg)))

    def finish(self) -> None:
        self.done = True

    def undo_click(self) -> bool:
        last = self.legs[-1:]
        self._remove_legs(last)
        return bool(last)

    def draw_persistent(self, painter: OverlayPainter) -> None:
        if move := self._move():
            painter.path(move.path, theme.INK, 1.5, dashed=True)
            table, end = self.editor.table, move.path[-1]
            if move.runner.shape:  # A ghost is round, and turns to face the way that it went.
                painter.ring_round(replace(move.runner, at=end).outline, 0, theme.INK)
            else:
                painter.renderer.draw_ghost(painter.surface, table, move.runner, end)
            self._shown.draw(painter, move)

    def draw(self, painter: OverlayPainter, pointer: TablePointer | None) -> None:
        if (pair := self.editor.pair) and pointer and not pointer.model:
            last = self.legs[-1].to if self.legs else pair[1].at
            painter.path((last, pointer.at), theme.INK_DIM, 1, dashed=True)
            there = replace(pair[1], at=pointer.at).outline
            painter.ring_round(there, 0, theme.INK_DIM, 1.5, dashed=True)

    def draw_panel(self, ui: UiContext, rect: Rect) -> None:
        move, pair = self._move(), self.editor.pair
        note = distance_text(length(move.path)) if move else ""
        panel = TextPanel(ui, rect, f"{pair[1].name} moves" if pair else self.name, note)
        top = self._draw_choices(ui, panel.room.move(0, 2).move_to(height=_ROW))
        panel.room.update(panel.room.x, top, panel.room.width, panel.room.bottom - _FOOT - top)
        if self._analysis.option and not self._option_enabled:
            panel.say(OPTIONS[self._analysis.option].summary, theme.INK_DIM)
        elif reason := self._refusal:
            panel.say(reason, theme.DANGER)
        elif move:
            self._analysis.report(panel, move)
        else:
            panel.say("Draw a path, to learn which stretches of it are seen, and which in range.")
        last, every = footer_buttons(rect)
        legs = self.legs
        why = Tip(self.name, "There is no path yet. Click one out on the table.")
        tooltip = None if legs else why
        ui.button(last, "Take back a leg", self.undo_click if legs else None, tip=tooltip, size=14)
        clear = partial(self._remove_legs, legs) if legs else None
        ui.button(every, "Clear the path", clear, tip=tooltip, size=14)

    def _draw_choices(self, ui: UiContext, row: Rect) -> int:
        """Draws the choice of analysis and its switches, and returns the y below them."""
        editor, analysis = self.editor, self._analysis
        analyses = {each.name: each for each in ANALYSES}
        controls.choice(ui, row, "Path", analyses, analysis, partial(setattr, self, "_analysis"))
        row = row.move(0, _ROW + 6)
        if id := analysis.option:
            option = OPTIONS[id]
            tooltip = Tip(option.title, option.summary, option.rule)
            set_option = partial(self._set_option, id)
            _draw_switch(ui, row, option.title, tooltip, self._option_enabled, set_option)
            row = row.move(0, _ROW + 2)
        if self._option_enabled and (talent := analysis.talent) and (pair := editor.pair):
            bearer = pair[0] if talent is Talent.FAST_SHOT else pair[1]
            words, has = f"{talent.label} for {bearer.name}", talent in bearer.profile.talents
            set_talent = partial(self._set_talent, bearer, talent)
            _draw_switch(ui, row, words, tip(talent), has, set_talent)
            row = row.move(0, _ROW + 2)
        return row.top + 2

    @property
    def _option_enabled(self) -> bool:
        return self._analysis.option in (None, *self.editor.table.options)

    @property
    def _refusal(self) -> str | None:
        """Why the chosen rule of the game cannot be applied to this scene (E9)."""
        if not self._analysis.option:
            return None
        if shaped := next((each for each in self.editor.table.standing if each.shape), None):
            return f"This rule needs round bases, and the base of {shaped.name} is not round."
        if self.editor.ruling is not SightRuling.ANY_LINE:
            return "This rule judges sight by any line. Choose Any line above to use it."
        return None

    @property
    def _shown(self) -> PathAnalysis:
        """The chosen analysis, or Sight where that one cannot be made."""
        return self._analysis if self._option_enabled and not self._refusal else SIGHT

    def _move(self) -> WatchedMove | None:
        if not (legs := self.legs) or not (verdict := current_verdict(self.editor)):
            return None
        path = self.editor.query(_path_through, verdict.target, tuple(leg.to for leg in legs))
        return WatchedMove(self.editor, verdict, path) if len(path) > 1 else None

    def _remove_legs(self, legs: list[RouteQuestion]) -> None:
        scene = self.editor.scene
        left = (each for each in scene.questions if not any(each is leg for leg in legs))
        self.editor.draft.revise(replace(scene, questions=tuple(left)))

    def _set_option(self, option: str, on: bool) -> None:
        table = self.editor.table
        options = (*table.options, option) if on else (o for o in table.options if o != option)
        switched = replace(table, options=tuple(options))
        self.editor.draft.revise(replace(self.editor.scene, table=switched))

    def _set_talent(self, model: Model, talent: Talent, on: bool) -> None:
        known = model.profile.talents
        talents = (*known, talent) if on else (each for each in known if each is not talent)
        profile = replace(model.profile, talents=tuple(talents))
        self.editor.draft.revise(edits.update_model(self.editor.scene, model.id, profile=profile))


def _path_through(table: Table, runner: Model, waypoints: tuple[Point, ...]) -> Path:
    """Joins waypoints by the cheapest legal routes, or by straight lines where there is none."""
    moving, path = mover(table, runner), [runner.at]
    for point in waypoints:
        route = None if runner.shape else moving.route(path[-1], point)
        path += route.path[1:] if route else [point] * (point != path[-1])
    return tuple(path)


def _draw_switch(
    ui: UiContext, row: Rect, name: str, tooltip: Tip | None, on: bool, turn: Callable[[bool], None]
) -> None:
    ui.write(name, row.midleft, 14, bold=True, anchor="midleft", width=row.width - 90)
    controls.switch(ui, row, name, on, turn, tooltip)
