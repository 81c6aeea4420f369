"""Draws a planned order on the table: its path, ranges, targets and hazards."""

from collections.abc import Iterable
from functools import partial
from math import dist
from typing import NamedTuple

from game.geometry import Circle, Point, at_most
from game.model.model_state import Model
from game.model.table_state import Table
from game.records.effect_descriptions import describe, marker_note
from game.records.text_format import capitalised, percent
from game.render import theme
from game.render.label_layout import LabelPriority
from game.rules import Refusal
from game.rules.preview.moves import after_moving, standing_at
from game.rules.queries.attack_plan import AttackPlan, plan_attack, weapon_ranges
from game.rules.queries.line_of_sight import view
from game.rules.queries.sides import distance, hostiles, within
from game.timeslice import may_pause
from game.ui.formatting import climb_text, distance_text, side_colour
from game.ui.panels import model_facts
from game.ui.play.orders.click_to_order import OrderPlanner, PartialMove, PlannedOrder
from game.ui.table.overlay_painter import OverlayPainter

_MOST_REFUSALS = 5
"""A refusal is labelled only while there are fewer labels than this."""
_RANGE_MARGIN = 3.0
"""A target this far out of range is still labelled."""


class TargetStatus(NamedTuple):
    """A target, its distance, and the Attack on it or why there is none."""

    target: Model
    apart: float
    plan: AttackPlan | Refusal


def target_statuses(
    table: Table, model: Model, planned: PlannedOrder, picked: Model | None = None
) -> list[TargetStatus]:
    """Returns the targets worth a label, judged from where the ghost base stands.

    A `picked` target is shown alone, and one refusal serves for a whole herd.
    """
    may_pause()
    if planned.path:
        table, model = after_moving(table, model, planned.path[-1])
    longest = max((each.most for each in weapon_ranges(table, model)), default=0)
    near = (
        [picked]
        if picked
        else within(table, longest + _RANGE_MARGIN, model, hostiles(table, model))
    )
    others = sorted(
        (each for each in near if each != planned.target), key=partial(distance, table, model)
    )
    judged: list[TargetStatus] = []
    for target in filter(None, (planned.target, *others)):
        may_pause()
        apart = distance(table, model, target)
        if at_most(apart, longest) or _worth_label(judged, target, planned):
            plan = (target is planned.target and planned.plan) or plan_attack(table, model, target)
            judged.append(TargetStatus(target, apart, plan))
    may_pause()
    judged.sort(
        key=lambda each: (each.target is not planned.target, isinstance(each.plan, Refusal))
    )
    shown: list[TargetStatus] = []
    for status in judged:
        if isinstance(status.plan, AttackPlan) or _worth_label(shown, status.target, planned):
            shown.append(status)
    return shown


def _worth_label(shown: list[TargetStatus], target: Model, planned: PlannedOrder) -> bool:
    """Whether a refusal of this target would be worth a label."""
    if planned.target:
        return target is planned.target
    repeats = target.herd and any(target.herd == each.target.herd for each in shown)
    return len(shown) < _MOST_REFUSALS and not repeats


def draw_reach(painter: OverlayPainter, planner: OrderPlanner) -> None:
    painter.shade(planner.reach, side_colour(planner.table, planner.model.side))


def label_climb_in_reach(painter: OverlayPainter, planner: OrderPlanner) -> None:
    """Labels the nearest solid that the reach goes up onto with the height of that climb (E3)."""
    if spot := planner.nearest_climb:
        at, climbs = spot
        colour = side_colour(planner.table, planner.model.side)
        painter.label(climb_text(climbs), Circle(at, 0), colour, key="climb")


def draw_planned_move(
    painter: OverlayPainter, move: PartialMove, planned: PlannedOrder, lined: bool = True
) -> None:
    """Draws a planned move. Unless `lined`, the path itself is left for the caller to draw."""
    table, model = move.table, move.model
    colour = side_colour(table, model.side)
    painter.path(planned.later_path or (), colour, 2, dashed=True)
    if lined:
        painter.path(planned.path or move.path, colour)
    for waypoint in move.waypoints:
        painter.dot(waypoint, colour)
    if planned.later_path:
        goal = Circle(planned.later_path[-1], model.radius)
        painter.ring(goal, colour, dashed=True)
    ghost = Circle(planned.path[-1] if planned.path else model.at, model.radius)
    if planned.path:
        painter.ghost(table, model, ghost.centre)
    notes = [each for each in (planned.detail, planned.warning) if each]
    if planned.later_path and notes:
        painter.label(notes[0], goal, colour, "".join(notes[1:]), "goal", LabelPriority.WARNING)
    if planned.label:
        detail = "" if planned.later_path else ". ".join(notes)
        painter.label(planned.label, ghost, colour, detail, key="ghost")


def draw_ranges(painter: OverlayPainter, table: Table, model: Model, planned: PlannedOrder) -> None:
    at = planned.path[-1] if planned.path else model.at
    limits = {limit for each in weapon_ranges(table, model) for limit in (each.most, each.least)}
    colour = theme.mix(theme.GOLD, theme.INK, 0.4)
    for limit in sorted(filter(None, limits)):
        painter.ring(Circle(at, model.radius + limit), colour, 1, dashed=True)


def draw_target_statuses(
    painter: OverlayPainter, table: Table, judged: list[TargetStatus], planned: PlannedOrder
) -> None:
    """Draws a halo on every target, and labels the one aimed at, or else all."""
    for target, apart, plan in judged:
        aimed_at = planned.target is not None and target.id == planned.target.id
        priority = LabelPriority.ORDER if aimed_at else None
        if isinstance(plan, Refusal):
            words = f"{distance_text(apart, round(apart))} · {plan.brief}"
            painter.label(words, target.base, theme.INK_DIM, key=target.id, priority=priority)
            continue
        painter.halo(target.base, theme.GOLD, 3 if aimed_at else 1.5)
        if planned.target and not aimed_at:
            continue
        gap = "touching" if at_most(apart, 0) else distance_text(apart)
        words = f"{gap} · {percent(plan.hit_chance)}"
        if aimed_at:
            words += " to hit" + f" · {percent(plan.kill_chance)} to kill" * bool(plan.kill_chance)
            there, attacker = standing_at(table, plan.attacker, plan.attacker.at)
            painter.path(view(there, attacker, target).line or (), theme.GOLD)
        painter.label(words, target.base, theme.GOLD, key=target.id, priority=priority)


def draw_range_band(painter: OverlayPainter, user: Model, rng: float, min_rng: float = 0) -> None:
    """Shades where gear, a Ritual or an Action with a range can be aimed."""
    if rng:
        inner, outer = (Circle(user.at, user.radius + each) for each in (min_rng, rng))
        painter.tint_between(inner, outer, theme.GOLD)
        for limit in (inner, outer):
            painter.ring(limit, theme.GOLD, 1.5)


def draw_caught(painter: OverlayPainter, user: Model, caught: Iterable[Model], harms: bool) -> None:
    for model in caught:
        own = harms and model.side == user.side
        colour = theme.DANGER if own else theme.GOLD
        words = "Friend caught" if own and model != user else "Caught"
        painter.halo(model.base, colour, 3)
        painter.label(words if harms else "Affected", model.base, colour, key=model.id)


def _height_note(height: float) -> str:
    return f"{height:g}” high" if height else "A gap: cross it in one Move"


def label_terrain(painter: OverlayPainter, table: Table, at: Point) -> None:
    """Says what is under the pointer besides Models: a marker, or else Areas and terrain."""
    if sign := painter.renderer.marker_at(painter.camera.to_screen(at)):
        if sign.name in table.markers:
            painter.label(f"Carries {sign.name}", Circle(at, 0.3), theme.GOLD)
        for tooltip in model_facts.marker_tips(table.models[sign.model], sign.name):
            painter.label(tooltip.title, Circle(at, 0.3), theme.GOLD, tooltip.text)
        return
    for marker in table.ground_markers:
        if dist(at, marker.circle.centre) <= marker.circle.radius:
            title, words = capitalised(marker.name), marker_note(table, marker)
            painter.label(title, marker.circle, theme.GOLD, words, key=marker.name)
    areas = {a.name: a for a in table.areas if dist(at, a.circle.centre) <= a.circle.radius}
    for area in areas.values():
        painter.label(area.name, area.circle, theme.INK, describe(area), key=area.name)
        if area.leads_to:
            painter.path((area.circle.centre, area.leads_to), theme.INK, 1.5, dashed=True)
    pieces = [each for each in table.ground.pieces_at(at) if each.name not in areas]
    top = max((each.top for each in pieces if each.is_solid), default=0)
    for piece in [each for each in pieces if not (each.is_solid and each.top < top)][:2]:
        kinds = ", ".join(kind.title() for kind in piece.kinds)
        if piece.height is not None:
            kinds = _height_note(piece.height)
        painter.label(piece.name, Circle(at, 0.5), theme.INK_DIM, kinds, key=piece.name)
