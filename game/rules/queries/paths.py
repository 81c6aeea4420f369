"""A Model's paths: their obstacles, why one is illegal, and what it runs into (T3, T6, T8)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from math import dist, isfinite

from game import geometry
from game.geometry import (
    TOLERANCE,
    Circle,
    Edge,
    Ground,
    Kind,
    Mover,
    Path,
    Piece,
    Point,
    Polygon,
    Route,
    Span,
)
from game.geometry.bases import rim_points
from game.geometry.heights.elevation import entries_underfoot
from game.geometry.heights.mover import HeightMover
from game.model.model_state import Model
from game.model.table_state import Area, Table
from game.model.terms import Condition, Gait, Role
from game.rules.engine.hooks import Hook, PathWarning, hooks_of
from game.rules.engine.procedure import Refusal
from game.rules.queries.sides import friends


def mover(table: Table, model: Model) -> Mover:
    """Returns the pathfinder for a Model's own moves, as opposed to pushes."""
    return _mover(table, model, keep_out(table, model))


def _mover(table: Table, model: Model, feared: list[Circle]) -> Mover:
    others = [other for other in table.standing if other.side != model.side]
    barred = [other.base for other in others if not other.shape]
    passable = [other.base for other in friends(table, model) if not other.shape]
    shaped = [other for other in others if other.shape]
    return mover_among(table, model, barred + feared, passable, shaped)


def placer(table: Table, model: Model) -> Mover:
    """Returns the pathfinder for Placing a Model: every other base is in the way."""
    others = [other for other in table.standing if other.id != model.id]
    barred = (other.base for other in others if not other.shape)
    return mover_among(table, model, barred, (), [other for other in others if other.shape])


def mover_among(
    table: Table,
    model: Model,
    barred: Iterable[Circle],
    passable: Iterable[Circle] = (),
    shaped: Sequence[Model] = (),
) -> Mover:
    """Returns a Model's pathfinder among some bases. It goes round the `shaped` as walls (E9)."""
    ground, slowed = table.ground, model.role is not Role.ADVERSARY
    if shaped:
        ground = Ground(table.terrain, (*ground.areas, *map(_as_wall, shaped)))
    if not table.terrain.has_heights:
        return Mover(ground, model.radius, tuple(barred), tuple(passable), slowed)
    return HeightMover(
        ground,
        model.radius,
        tuple(barred),
        tuple(passable),
        slowed,
        can_climb=model.can_climb,
        height=model.column_height,
        heights={each.base: each.column_height for each in table.standing},
    )


def _as_wall(model: Model) -> Piece:
    outline = Polygon(rim_points(model.outline, TOLERANCE))
    return Piece(f"{model.name}’s base", (Kind.IMPASSABLE,), outline)


def keep_out(table: Table, model: Model) -> list[Circle]:
    hooks = hooks_of(table, model, Hook.keeps_out)
    return [circle for hook in hooks for circle in hook.keeps_out(table, model)]


def terror_refusal(
    table: Table, model: Model, find_route: Callable[[Mover], Route | None]
) -> Refusal | None:
    """N9: the refusal, if a route can be found only for a Model that is not Terrified."""
    if not keep_out(table, model) or find_route(mover(table, model)):
        return None
    found = find_route(_mover(table, model, []))
    return Refusal("Terrified", _terrified(table, model)) if found else None


def _terrified(table: Table, model: Model) -> str:
    source = table.models[model.conditions[Condition.TERRIFIED] or ""]
    return f"{model.name} is Terrified of {source.name}, and may go no nearer."


def is_measurable(path: Path) -> bool:
    return bool(path) and all(isfinite(x) and isfinite(y) for x, y in path)


def path_objection(table: Table, model: Model, path: Path, inches: float) -> str | None:
    """T6: why a Model may not take this path with so many inches to spend."""
    if not is_measurable(path):
        return "That is no path."
    if not geometry.at_most(dist(path[0], model.at), 0):
        return f"The path must start where {model.name} stands."
    moving = mover(table, model)
    if obstacle := moving.obstruction(path):
        return _in_the_way(table, model, obstacle, "pass through")
    if reason := spot_objection(table, model, path[-1], moving):
        return reason
    if not geometry.at_most(cost := moving.path_cost(path), inches):
        return f"That path costs {cost:.3f}”, and {model.name} has {inches:g}”."
    return None


def spot_objection(table: Table, model: Model, at: Point, moving: Mover) -> str | None:
    """Why a Model may not end up at a point."""
    obstacle = moving.collision_at(at)
    return _in_the_way(table, model, obstacle, "stand on") if obstacle else None


def _in_the_way(table: Table, model: Model, obstacle: Edge | Piece | Circle, verb: str) -> str:
    if isinstance(obstacle, Edge):
        return "The whole base must stay on the table."
    if isinstance(obstacle, Piece) and obstacle.height is not None:
        if obstacle.is_gap:
            return f"{model.name} can cross {obstacle.name}, but not stop in it."
        if verb == "stand on":
            return f"{model.name} can stop on {obstacle.name} only with its centre over it."
        return f"{model.name} cannot climb {obstacle.name}."
    if isinstance(obstacle, Piece):
        return f"{obstacle.name} is Impassable."
    if obstacle in keep_out(table, model):
        return _terrified(table, model)
    other = next((other for other in table.standing if other.base == obstacle), None)
    return f"{model.name} cannot {verb} {other.name if other else 'that'}."


def dangerous_entries(table: Table, model: Model, path: Path) -> list[tuple[float, Piece]]:
    """T3, E2: how far along a path a Model enters each Dangerous piece, in order."""
    if table.terrain.has_heights:
        return entries_underfoot(table.ground, path, model.radius - TOLERANCE, Kind.DANGEROUS)
    return table.ground.entries(path, Kind.DANGEROUS)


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
        return [
            area for area in patch if geometry.overlapping(Circle(at, model.radius), area.circle)
        ]

    def spans(area: Area, inset: float = 0) -> list[Span]:
        circle = Circle(area.circle.centre, area.circle.radius - inset)
        return geometry.spans_within(path, model.radius, circle)

    if gait is Gait.PLACED:
        return [] if under(path[0]) else [(geometry.length(path), area) for area in under(path[-1])]
    leaves = reduce(geometry.spans_either, map(spans, patch))[0][1] if under(path[0]) else -1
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
    return (
        path
        if geometry.at_most(moving.path_cost(path), inches)
        else moving.within_budget(path, inches)
    )


def position_problems(table: Table, model: Model) -> Iterator[str]:
    """T6: yields a sentence for each reason why a Model could not stand where it does in play."""
    match _obstruction(table, model):
        case Edge():
            yield f"{model.name}’s base is not wholly on the table."
        case Piece(name, shape=geometry.Line()) as piece if piece.is_solid:
            yield f"{model.name} cannot stand there: {name} is too thin to stand on."
        case Piece(name) as piece if piece.is_solid:
            yield f"{model.name} cannot stand there: its centre is not over {name}."
        case Piece(name):
            yield f"{model.name}’s base is in {name}, which is Impassable."
    near = (m for m in table.standing if dist(m.at, model.at) < m.radius + model.radius)
    if other := next(
        (m for m in near if m.id != model.id and geometry.overlaps(model.outline, m.outline)), None
    ):
        yield f"{model.name}’s base overlaps {other.name}’s."


def _obstruction(table: Table, model: Model) -> Edge | Piece | Circle | None:
    """T6, E2, E9: what keeps a Model from standing where it is, other Models aside."""
    if not model.shape:
        return mover_among(table, model, ()).collision_at(model.at)
    ground, outline = table.ground, model.outline
    for x, y in () if ground.edge_gap(model.base)[1] else geometry.rim_points(outline):
        room = min(x, y, table.terrain.width - x, table.terrain.height - y)
        if not geometry.at_least(room, 0):
            return ground.edge_gap(Circle((x, y), 0))[0]
    near = (each for each in ground.pieces_near(model.base, 0) if Kind.IMPASSABLE in each.kinds)
    overlapped = [each for each in near if geometry.overlaps(outline, each.shape)]
    return ground.unfit_to_stand_on(model.at, overlapped)
