"""The obstacles to a Model's movement, and why a path or a spot is illegal (T3, T6)."""

from collections.abc import Callable, Iterable
from math import dist, isfinite

from game.geometry import Circle, Edge, Mover, Path, Piece, Point, Route, at_most
from game.model.model_state import Model
from game.model.table import Table
from game.model.terms import Condition, Role
from game.rules.engine.hooks import Hook, hooks_of
from game.rules.engine.procedure import Refusal
from game.rules.queries.sides import friends


def mover(table: Table, model: Model) -> Mover:
    """Returns the pathfinder for the moves that a Model makes on its own legs."""
    return _mover(table, model, keep_out(table, model))


def _mover(table: Table, model: Model, feared: list[Circle]) -> Mover:
    barred = [other.base for other in table.standing if other.side != model.side]
    passable = [other.base for other in friends(table, model)]
    return mover_among(table, model, barred + feared, passable)


def placer(table: Table, model: Model) -> Mover:
    """Returns the pathfinder for Placing a Model: every other base is in the way."""
    return mover_among(table, model, (o.base for o in table.standing if o.id != model.id))


def mover_among(
    table: Table, model: Model, barred: Iterable[Circle], passable: Iterable[Circle] = ()
) -> Mover:
    wades = model.role is not Role.ADVERSARY
    return Mover(table.ground, model.radius, tuple(barred), tuple(passable), wades)


def keep_out(table: Table, model: Model) -> list[Circle]:
    return [
        circle
        for hook in hooks_of(table, model, Hook.keeps_out)
        for circle in hook.keeps_out(table, model)
    ]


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


def path_objection(table: Table, model: Model, path: Path, inches: float) -> str | None:
    """T6: why a Model may not take this path with so many inches to spend."""
    if not path or not all(isfinite(x) and isfinite(y) for x, y in path):
        return "That is no path."
    if not at_most(dist(path[0], model.at), 0):
        return f"The path must start where {model.name} stands."
    moving = mover(table, model)
    if obstacle := moving.obstruction(path):
        return _in_the_way(table, model, obstacle, "pass through")
    if reason := spot_objection(table, model, path[-1], moving):
        return reason
    if not at_most(cost := moving.path_cost(path), inches):
        return f"That path costs {cost:.3f}”, and {model.name} has {inches:g}”."
    return None


def spot_objection(table: Table, model: Model, at: Point, moving: Mover) -> str | None:
    """Why a Model may not end up at a point."""
    obstacle = moving.collision_at(at)
    return _in_the_way(table, model, obstacle, "stand on") if obstacle else None


def _in_the_way(table: Table, model: Model, obstacle: Edge | Piece | Circle, verb: str) -> str:
    if isinstance(obstacle, Edge):
        return "The whole base must stay on the table."
    if isinstance(obstacle, Piece):
        return f"{obstacle.name} is Impassable."
    if obstacle in keep_out(table, model):
        return _terrified(table, model)
    other = next((other for other in table.standing if other.base == obstacle), None)
    return f"{model.name} cannot {verb} {other.name if other else 'that'}."
