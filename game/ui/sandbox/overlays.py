"""Overlays on the sandbox's table: range, sight, Cover, contact, movement and illegal positions."""

import math
from collections.abc import Callable
from typing import NamedTuple

import shapely

from game.geometry import (
    Circle,
    Polygon,
    ahead,
    at_least,
    at_most,
    bearing,
    between,
    hull,
    nearest_points,
    overlapping,
    rim_points,
)
from game.model.model_state import Model
from game.model.scene_questions import RangeLimits, SightRuling
from game.model.table_state import Table
from game.model.terms import ModelId
from game.records.text_format import count
from game.records.units import length_number, length_text
from game.render import theme
from game.rules.queries.attack_plan import is_surrounded, melee_neighbours, weapon_ranges
from game.rules.queries.line_of_sight import cover, seen_area
from game.rules.queries.paths import mover
from game.rules.queries.sides import distance, in_contact
from game.rules.queries.stats import melee_reach, speed
from game.rules.verdicts import illegal_positions, sees_by
from game.timeslice import may_pause
from game.ui.formatting import distance_text, side_colour
from game.ui.sandbox.scene_editor import SceneEditor
from game.ui.table.overlay_painter import OverlayPainter


class IllegalPositionMarkers:
    """Marks the Models that could not stand where they do in play."""

    def __init__(self) -> None:
        self._table: Table | None = None
        self._reasons: dict[ModelId, str] = {}

    def reasons(self, table: Table) -> dict[ModelId, str]:
        """Returns why each Model is marked. Rechecks only those that an edit could affect."""
        if table is not self._table:
            self._reasons = dict(illegal_positions(table, self._to_recheck(table)))
            self._table = table
        return self._reasons

    def draw(self, painter: OverlayPainter, table: Table, hovered: Model | None) -> None:
        """Draws the markers, with the reason only under the pointer: the verdict gives the rest."""
        for id, why in self.reasons(table).items():
            model = table.models[id]
            painter.halo(model.outline, theme.DANGER, 3)
            detail = why if model is hovered else ""
            painter.label("Illegal spot", model.base, theme.DANGER, detail, key=(id, "flaw"))

    def _to_recheck(self, table: Table) -> list[Model]:
        last = self._table
        if last is None or last.terrain is not table.terrain or last.areas != table.areas:
            return list(table.standing)
        changed = [each.base for each in table.standing if each is not last.models.get(each.id)]
        return [
            each
            for each in table.standing
            if each.id in self._reasons
            or any(base == each.base or overlapping(base, each.base) for base in changed)
        ]


_RING = theme.mix(theme.GOLD, theme.INK, 0.4)


class SandboxOverlay(NamedTuple):
    """An overlay about the viewer and its target. One is shown at a time."""

    name: str
    description: str
    rule: str
    draw: Callable[[OverlayPainter, SceneEditor, Model], None]
    """Draws the overlay for a viewer, under the Models."""


def _draw_range_rings(painter: OverlayPainter, editor: SceneEditor, viewer: Model) -> None:
    """Draws a band for each weapon, from its least range to its greatest."""
    table = editor.table
    bands = weapon_ranges(table, viewer)
    bands += [RangeLimits(editor.range)] if editor.target and editor.range else []
    heading = math.pi / 2 * (1 if viewer.at[1] < table.middle[1] else -1)
    for band in bands:
        outer, inner = (Circle(viewer.at, viewer.radius + n) for n in (band.most, band.least))
        if not viewer.shape:
            painter.tint_between(inner, outer, _RING)
        for limit in (band.most, band.least) if band.least else (band.most,):
            painter.ring_round(viewer.outline, limit, _RING, 1.5, dashed=True)
        beyond = Circle(ahead(viewer.at, heading, outer.radius), 0)
        rim = nearest_points(viewer.outline, beyond)[0]
        on = Circle(editor.clamp(ahead(rim, bearing(rim, beyond.centre), band.most)), 0)
        least = f"{length_number(band.least)}–" if band.least else ""
        painter.label(f"{band.weapon or 'Range'} {least}{length_text(band.most)}", on, _RING)
    for other in _others(table, viewer):
        apart = distance(table, viewer, other)
        if any(at_least(apart, band.least) and at_most(apart, band.most) for band in bands):
            painter.halo(other.outline, _RING, 1.5)


def _draw_seen_area(painter: OverlayPainter, editor: SceneEditor, viewer: Model) -> None:
    target = editor.target.id if editor.target else None
    if editor.ruling is SightRuling.ANY_LINE:
        area = editor.sliced_query(_seen_area, viewer.id, target, editor.seen_height)
        painter.darken_outside(area, _RING)
    else:
        why = "Under this ruling, a green ring marks who is seen"
        painter.label("Only Any line lights the ground", viewer.base, theme.INK, why, key="lit")
    if editor.table.is_flat:
        seen = editor.query(_in_sight, viewer.id, editor.ruling, stale_ok=True)
    else:
        seen = editor.sliced_query(_in_sight, viewer.id, editor.ruling)
    for other in _others(editor.table, viewer):
        if other.id in seen:
            painter.halo(other.outline, theme.GOOD)
        else:
            painter.halo(other.outline, theme.DANGER, 1.5, dashed=True)


def _seen_area(
    table: Table, viewer: ModelId, target: ModelId | None, height: float | None
) -> list[Polygon]:
    return seen_area(table, table.models[viewer], table.models[target] if target else None, height)


def _in_sight(table: Table, id: ModelId, ruling: SightRuling) -> list[ModelId]:
    viewer, seen = table.models[id], []
    for other in _others(table, viewer):
        may_pause()
        seen += [other.id] if sees_by(table, viewer, other, ruling) else []
    return seen


def _draw_cover(painter: OverlayPainter, editor: SceneEditor, viewer: Model) -> None:
    if target := editor.target:
        pieces = cover(editor.table, viewer, target)
        painter.shade([_band_between(viewer, target)], theme.GOLD if pieces else theme.INK, 70)
        for piece in pieces:
            painter.outline(piece.shape, theme.GOLD)


def _band_between(viewer: Model, target: Model) -> Polygon:
    if not (viewer.shape or target.shape):
        return hull(viewer.base, target.base)
    rims = [point for each in (viewer, target) for point in rim_points(each.outline, 0.005)]
    corners = shapely.get_coordinates(shapely.MultiPoint(rims).convex_hull).tolist()
    return Polygon(tuple((x, y) for x, y in corners[:-1]))


def _draw_base_contact(painter: OverlayPainter, editor: SceneEditor, viewer: Model) -> None:
    for number, model in enumerate(editor.table.standing):
        for other in editor.table.standing[:number]:
            apart = distance(editor.table, model, other)
            if apart < 1:
                near = between(*nearest_points(model.outline, other.outline), 0.5)
                touch = in_contact(editor.table, model, other)
                words = "In base contact" if touch else f"{distance_text(apart, 0)} apart"
                colour = theme.GOOD if touch else theme.INK_DIM
                painter.label(words, Circle(near, 0.5), colour, key=(model.id, other.id))
                for each in (model, other) if touch else ():
                    painter.halo(each.outline, theme.GOOD)


def _draw_surrounded(painter: OverlayPainter, editor: SceneEditor, viewer: Model) -> None:
    table, model = editor.table, editor.target or viewer
    against, beside = melee_neighbours(table, model)
    for other in _others(table, model):
        counts = other in against or other in beside
        colour = theme.DANGER if other in against else theme.GOOD if counts else theme.INK_DIM
        melee_range = melee_reach(table, other)
        if counts or distance(table, other, model) < melee_range + 3:
            painter.ring_round(other.outline, melee_range, colour, 1.5, dashed=not counts)
        if counts:
            painter.path((other.at, model.at), colour, 3)
    surrounded = is_surrounded(table, model)
    tally = f"{count(len(against), 'Hostile')} and {count(len(beside), 'Friend')} in reach of it"
    words, colour = ("Surrounded", theme.DANGER) if surrounded else ("Not Surrounded", theme.INK)
    painter.label(words, model.base, colour, tally, key="surrounded")


def _draw_move_area(painter: OverlayPainter, editor: SceneEditor, viewer: Model) -> None:
    colour = side_colour(editor.table, viewer.side)
    if viewer.shape or viewer.is_plain_token:
        why = "Only round bases have routes" if viewer.shape else "A plain token has no Speed"
        painter.label(why, viewer.base, theme.INK_DIM, key="reach")
        return
    painter.shade(editor.sliced_query(_move_area, viewer.id), colour)
    painter.label(f"Speed {speed(editor.table, viewer)}”", viewer.base, colour, key="reach")


def _move_area(table: Table, id: ModelId) -> list[Polygon]:
    model = table.models[id]
    return mover(table, model).reach(model.at, speed(table, model))


def _others(table: Table, model: Model) -> list[Model]:
    return [other for other in table.standing if other.id != model.id]


SEEN_AREA = SandboxOverlay(
    "Seen area",
    "All that the viewer sees. A base is seen if any part of it is in the light, and one "
    "inside a thicket can be seen though it stands in the dark. Trust the ring: green if it "
    "is seen, and broken red if not.",
    "T4",
    _draw_seen_area,
)
OVERLAYS = (
    SandboxOverlay(
        "Range rings", "How far the viewer's weapons reach, from its rim.", "C1", _draw_range_rings
    ),
    SEEN_AREA,
    SandboxOverlay(
        "Cover", "Obscuring terrain that reaches into this band gives Cover.", "T5", _draw_cover
    ),
    SandboxOverlay(
        "Base contact", "Bases that touch, and those that nearly do.", "T2", _draw_base_contact
    ),
    SandboxOverlay(
        "Surrounded", "Who has the target in sight and melee reach.", "C10", _draw_surrounded
    ),
    SandboxOverlay("One Move", "Where the viewer's centre can end a Move.", "T6", _draw_move_area),
)
