"""Where along a move a shot can be taken, by the mover or at it (M5, M7)."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.geometry import (
    TOLERANCE,
    Path,
    spans_both,
    spans_either,
    spans_within,
    spans_without,
    split,
)
from game.geometry.intersect import Span
from game.model.model_state import Model
from game.model.table_state import Table
from game.rules.preview.moves import after_moving, standing_at
from game.rules.queries.attack_plan import AttackPlan, best_plan, legal_plans, reach, usable_means
from game.rules.queries.line_of_sight import cover_along, exposure


class LineOfFire(NamedTuple):
    """The stretches of a path on which a shot can be taken, in inches from its start."""

    in_range: list[Span]
    open: list[Span]
    """In range and in sight."""
    covered: list[Span]
    """Open, but with Cover."""
    best: tuple[float, AttackPlan] | None
    """The point whose shot deals most, and that shot."""


def shot_by_mover(
    table: Table, mover: Model, path: Path, inches: float, target: Model
) -> AttackPlan | None:
    return _shot(*after_moving(table, mover, split(path, inches)[0][-1]), target)


def shot_at_mover(
    table: Table, mover: Model, path: Path, inches: float, shooter: Model
) -> AttackPlan | None:
    there, moved = standing_at(table, mover, split(path, inches)[0][-1])
    return _shot(there, shooter, moved)


def fire_from(table: Table, mover: Model, path: Path, target: Model) -> LineOfFire:
    """Returns where along its path the mover can shoot a target (M5)."""
    shot = partial(shot_by_mover, table, mover, path, target=target)
    return _line(table, mover, path, target, mover, shot)


def fire_on(table: Table, mover: Model, path: Path, shooter: Model) -> LineOfFire:
    """Returns where along its path the mover can be shot (M7)."""
    shot = partial(shot_at_mover, table, mover, path, shooter=shooter)
    return _line(table, mover, path, shooter, shooter, shot)


def _shot(table: Table, shooter: Model, target: Model) -> AttackPlan | None:
    shots = [plan for plan in legal_plans(table, shooter, target) if plan.means.strike.shooting]
    return best_plan(shots) if shots else None


def _line(
    table: Table,
    mover: Model,
    path: Path,
    other: Model,
    shooter: Model,
    shot: Callable[[float], AttackPlan | None],
) -> LineOfFire:
    in_range: list[Span] = []
    for means in usable_means(shooter):
        strike = means.strike
        if strike.shooting:
            near = spans_within(path, mover.radius, other.base, reach(table, shooter, strike))
            too_near = spans_within(path, mover.radius, other.base, strike.min_rng - 2 * TOLERANCE)
            spans = spans_without(near, too_near if strike.min_rng else [])
            in_range = spans_either(in_range, spans)
    if not in_range:
        return LineOfFire([], [], [], None)
    open_ = spans_both(in_range, exposure(table, mover, path, other, None).seen)
    covered = spans_both(open_, cover_along(table, mover, path, other))
    middles = [(start + end) / 2 for start, end in spans_without(open_, covered) + covered]
    shots = [(inches, plan) for inches in sorted(middles) if (plan := shot(inches))]
    choice = max(shots, key=lambda each: round(each[1].mean_wounds, 9), default=None)
    return LineOfFire(in_range, open_, covered, choice)
