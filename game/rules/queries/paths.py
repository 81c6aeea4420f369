"""What a path runs into: the Areas that it enters, and the warnings of every rule."""

from functools import reduce

from game.geometry import (
    TOLERANCE,
    Circle,
    Path,
    Point,
    Span,
    at_most,
    length,
    overlapping,
    spans_either,
    spans_within,
)
from game.model.model_state import Model
from game.model.table import Area, Table
from game.model.terms import Gait
from game.rules.engine.hooks import Hook, PathWarning, hooks_of
from game.rules.queries.obstacles import mover

_ENTRY_INSET = 3 * TOLERANCE
"""A mover is stopped this far inside, so that it plainly overlaps and cannot enter again."""


def area_entries(
    table: Table, model: Model, path: Path, gait: Gait = Gait.WALK
) -> list[tuple[float, Area]]:
    """Where along a path the base enters each Area that would do something about it.

    F6: hazards of one kind that overlap are entered as one.
    """
    patches = dict.fromkeys(merged_areas(table, a) for a in table.areas if a.hazard or a.leads_to)
    found = (entry for patch in patches for entry in _entry_points(patch, model, path, gait)[:1])
    return sorted(found, key=lambda entry: entry[0])


def merged_areas(table: Table, area: Area) -> tuple[Area, ...]:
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


def path_warnings(table: Table, model: Model, path: Path, later: Path = ()) -> list[PathWarning]:
    """Every rule's warnings of a planned move. `later` is the rest of it, for later Turns."""
    hooks = hooks_of(table, model, Hook.path_warnings) if len(path) > 1 else ()
    route = path + later[1:]
    return [each for hook in hooks for each in hook.path_warnings(table, model, path, route)]


def affordable_part(table: Table, model: Model, path: Path, inches: float) -> Path:
    """As much of a path as a Model can take with so many inches to spend."""
    moving = mover(table, model)
    return path if at_most(moving.path_cost(path), inches) else moving.within_budget(path, inches)
