"""Entering an Area: hazards, traps and portals (T8)."""

from collections.abc import Iterator
from functools import reduce
from math import dist

from game.geometry import (
    TOLERANCE,
    Circle,
    Kind,
    Path,
    Point,
    Span,
    bearing,
    length,
    overlapping,
    spans_either,
    spans_within,
)
from game.model.events import AreaEntered, AreaPlaced, Claimed
from game.model.model_state import Model
from game.model.table import Area, Table
from game.model.terms import Gait, ModelId
from game.rules.combat.wounds import ResistCondition
from game.rules.engine.hooks import Hook, Stop, TableRule, hooks_of
from game.rules.engine.tasks import Play, Task
from game.rules.movement.dangerous_ground import danger_checks
from game.rules.movement.forced import spots_round
from game.rules.movement.obstacles import mover_among
from game.rules.movement.placement import first_legal_spot
from game.rules.movement.travel import Travel

_ENTRY_INSET = 3 * TOLERANCE
"""A mover is stopped this far inside, so that it plainly overlaps and cannot enter again."""
_BESIDE_PORTAL = (0.05, 0.5, 1.0)


def area_entries(
    table: Table, model: Model, path: Path, gait: Gait = Gait.WALK
) -> list[tuple[float, Area]]:
    """Where along a path the base enters each Area that would do something about it.

    F6: hazards of one kind that overlap are entered as one.
    """
    patches = dict.fromkeys(_merged_areas(table, a) for a in table.areas if a.hazard or a.leads_to)
    found = (entry for patch in patches for entry in _entry_points(patch, model, path, gait)[:1])
    return sorted(found, key=lambda entry: entry[0])


def _merged_areas(table: Table, area: Area) -> tuple[Area, ...]:
    return (area,) if area.trap or area.leads_to else tuple(table.joined_areas(area))


def _entry_points(
    patch: tuple[Area, ...], model: Model, path: Path, gait: Gait
) -> list[tuple[float, Area]]:
    def under(at: Point) -> list[Area]:
        return [area for area in patch if overlapping(Circle(at, model.radius), area.circle)]

    def spans(area: Area, inset: float = 0) -> list[Span]:
        circle = Circle(area.circle.centre, area.circle.radius - inset)
        return spans_within(path, model.radius, circle)

    if gait is Gait.PLACED:
        return [] if under(path[0]) else [(length(path), area) for area in under(path[-1])]
    leaves = reduce(spans_either, map(spans, patch))[0][1] if under(path[0]) else -1
    ways = [(at, area) for area in patch for at, _ in spans(area, _ENTRY_INSET) if at > leaves]
    return sorted(ways, key=lambda way: way[0])


class AreaRules(TableRule, name="areas"):
    """The table rule for Areas: their shelter, and the stops for entering them (T8)."""

    def shelter(self, table: Table, bearer: Model) -> int:
        """F6: overlapping Areas of one kind do not add up."""
        if not (table.areas and bearer.is_foe):
            return 0
        around = (area for area in table.areas if overlapping(bearer.base, area.circle))
        return sum({area.name: area.shelter for area in around}.values())

    def stops(self, table: Table, bearer: Model, path: Path, gait: Gait) -> Iterator[Stop]:
        for inches, area in area_entries(table, bearer, path, gait):
            key = f"area/{bearer.id}/{area.name}/{_merged_areas(table, area)[0].circle.centre}"
            yield Stop(inches, key, EnterArea(bearer.id, area))


class LayAreas(Task, frozen=True, tag="lay_areas"):
    """Places Areas. Whoever one is placed on enters it, the nearest to its centre first."""

    areas: tuple[Area, ...]
    source: ModelId
    scattered_from: Point | None = None

    def run(self, play: Play) -> None:
        play.do(*(AreaPlaced(area, self.scattered_from) for area in self.areas))
        table, source = play.table, play.table.models[self.source]
        for area in self.areas:
            under = [model for model in table.standing if overlapping(model.base, area.circle)]
            for model in sorted(under, key=lambda m: round(dist(m.at, area.circle.centre), 6)):
                if Kind.DANGEROUS in area.kinds and area.piece in table.ground.pieces_at(model.at):
                    play.do(*danger_checks(table, model, area.piece))
                if area.hazard:
                    for hook in hooks_of(table, model, Hook.when_targeted):
                        play.do(*hook.when_targeted(play.table, model, source))
                if area.hazard or area.leads_to:
                    play.do(EnterArea(model.id, area))


class EnterArea(Task, frozen=True, tag="enter_area"):
    """Applies an Area's hazard or portal to a Model that enters it."""

    model: ModelId
    area: Area

    def run(self, play: Play) -> None:
        model, area = play.table.models[self.model], self.area
        if not model.on_table or area not in play.table.areas:
            return
        if area.hazard:
            play.do(AreaEntered(model.id, area), ResistCondition(model.id, area.hazard))
        mark = f"portal/{model.id}"
        twin = None if mark in play.table.clock.claimed else area.leads_to
        if twin and (spot := _portal_exit(play.table, model, area.circle, twin)):
            play.do(Claimed(mark), AreaEntered(model.id, area))
            play.do(Travel({model.id: (model.at, spot)}, Gait.PLACED))


def _portal_exit(table: Table, model: Model, way_in: Circle, twin: Point) -> Point | None:
    """A spot within 1" of the other portal and on neither: its far side, if there is room."""
    others = [other.base for other in table.standing if other.id != model.id]
    placing = mover_among(table, model, [*others, way_in])
    rings = (Circle(twin, way_in.radius + apart) for apart in _BESIDE_PORTAL)
    spots = (s for ring in rings for s in spots_round(ring, model, bearing(way_in.centre, twin)))
    return first_legal_spot(table, model, placing, spots)
