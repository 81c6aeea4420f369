"""Line of sight and Cover between Models, standing or along a move (T4, T5)."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from math import dist, inf
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game import geometry
from game.geometry import (
    TOLERANCE,
    Circle,
    Ground,
    Kind,
    Path,
    Piece,
    Point,
    Polygon,
    Span,
    at_most,
    column_gap,
    gap,
)
from game.geometry.sight.between_columns import column_cover, column_sight
from game.geometry.sight.column_analysis import sampled_spans, standing_column
from game.geometry.sight.dead_ground import column_seen_area
from game.model.model_state import STANDARD_HEIGHT, Model
from game.model.scene_questions import RangeLimits
from game.model.table_state import Table
from game.rules.engine.hooks import rules_named
from game.rules.queries.sides import distance, hostile


class LineOfSight(Struct, frozen=True):
    """A clear line between two Models, or what blocks it."""

    line: tuple[Point, Point] | None
    """A clear line from the viewer's base to the target's, if there is one."""
    blockers: tuple[Piece | Model, ...] = ()

    @property
    def visible(self) -> bool:
        return self.line is not None


def screens(among: Iterable[Model], whose: Model, *ends: Model) -> list[Model]:
    """T4: the Models that can block one Model's sight: its Hostiles, but for the line's `ends`."""
    ids = [each.id for each in ends]
    return [each for each in among if each.id not in ids and hostile(whose, each)]


def sight_limit(table: Table) -> float:
    """The inches beyond which nothing is seen: infinity, except in fog (L4)."""
    return _sight_limit(table.scenario.hooks)


@cache
def _sight_limit(rules: tuple[str, ...]) -> float:
    return min(rule.sight_limit for rule in rules_named(rules))


def view(table: Table, viewer: Model, target: Model) -> LineOfSight:
    """T4: sight is reciprocal, so a Model that screens only one of the two screens neither."""
    if (limit := sight_limit(table)) < inf and not at_most(distance(table, viewer, target), limit):
        return LineOfSight(None, (Piece("the fog", (Kind.OBSCURING,), target.base),))
    seen = _past_hostiles_of(viewer, table, viewer, target)
    if any(isinstance(blocker, Model) for blocker in seen.blockers):
        back = _past_hostiles_of(target, table, viewer, target)
        if back.visible:
            return back
    return seen


def sees(table: Table, viewer: Model, target: Model) -> bool:
    return view(table, viewer, target).visible


def sees_point(table: Table, viewer: Model, point: Point) -> bool:
    """T4, E5: whether a Model sees a point; among heights, as it would someone standing there."""
    spot = Circle(point, 2 * TOLERANCE)
    models = [each for each in screens(table.standing, viewer) if gap(each.base, spot) > 0]
    if not at_most(gap(viewer.base, spot), sight_limit(table)):
        return False
    if not table.needs_columns:
        return table.ground.sight(viewer.base, spot, [each.base for each in models]).visible
    own, *columns = map(table.column, (viewer, *models))
    there = standing_column(table.ground, spot, STANDARD_HEIGHT)
    return column_sight(table.ground, own, there, columns).visible


def distance_to_point(table: Table, model: Model, point: Point) -> float:
    """T2, E6: the distance to a point; among heights, as to someone standing there."""
    there = standing_column(table.ground, Circle(point, 0), STANDARD_HEIGHT)
    return column_gap(table.column(model), there)


def cover(table: Table, attacker: Model, target: Model) -> tuple[Piece, ...]:
    """T5, E7: the pieces that give the target Cover."""
    if table.terrain.has_heights or attacker.shape or target.shape:
        return _column_cover(table.ground, table.column(attacker), table.column(target))
    return _cover(table.ground, attacker.base, target.base)


def can_hide_here(table: Table, model: Model) -> bool:
    """A6: whether a Model is within 1" of Obscuring or Blocking terrain."""
    kinds = {kind for piece in table.ground.pieces_near(model.base, 1) for kind in piece.kinds}
    return not kinds.isdisjoint({Kind.OBSCURING, Kind.BLOCKING})


def _past_hostiles_of(whose: Model, table: Table, viewer: Model, target: Model) -> LineOfSight:
    # Only a base about the two can be in the way, and most are far from them.
    a, b = viewer.base, target.base
    middle = geometry.between(a.centre, b.centre, 0.5)
    inches = dist(a.centre, middle) + a.radius + b.radius
    near = [each for each in table.standing if dist(each.at, middle) < inches + each.radius]
    models = screens(near, whose, viewer, target)
    if table.needs_columns:
        one, other, *columns = map(table.column, (viewer, target, *models))
        sight = _column_sight(table.ground, one, other, tuple(columns))
    else:
        sight = _sight(table.ground, a, b, tuple([each.base for each in models]))
    if sight.visible:
        return LineOfSight(sight.line)
    return LineOfSight(None, (*sight.pieces, *(models[index] for index in sight.screens)))


# One Attack asks the same when it is thought of, when it is checked, and when it falls.
_sight = lru_cache(maxsize=64)(Ground.sight)
_cover = lru_cache(maxsize=64)(Ground.cover)
_column_sight = lru_cache(maxsize=256)(column_sight)
_column_cover = lru_cache(maxsize=64)(column_cover)


class Exposure(NamedTuple):
    """The stretches of a path on which a mover is seen, in inches from its start."""

    seen: list[Span]
    seen_in_range: list[Span]


def seen_area(
    table: Table, viewer: Model, target: Model | None = None, height: float | None = None
) -> list[Polygon]:
    """Returns the area in which a viewer could see a base like the target's, for drawing.

    The base need only reach into it. T4 is reciprocal, so only a Model that is Hostile to both of
    them casts a shadow. Dead ground (E5) is for a target of that `height`, or else the target's.
    """
    both = screens(screens(table.standing, viewer), target) if target else []
    if table.needs_columns:
        if table.is_flat or height is None:
            height = target.column_height if target and not table.is_flat else STANDARD_HEIGHT
        columns = [table.column(each) for each in both]
        return column_seen_area(table.ground, table.column(viewer), height, columns)
    return table.ground.seen_area(viewer.base, [each.base for each in both])


def exposure(
    table: Table, mover: Model, path: Path, watcher: Model, reach: RangeLimits | None
) -> Exposure:
    """T4, T2: where the watcher sees the mover, and where it also has it in range."""
    if table.needs_columns:
        return sampled_exposure(table, mover, path, watcher, reach, sees)
    sides = (screens(table.standing, whose, mover, watcher) for whose in (watcher, mover))
    bases = ([each.base for each in side] for side in sides)
    spans = (table.ground.sight_along(path, mover.radius, watcher.base, each) for each in bases)
    seen = geometry.spans_either(*spans)
    if (limit := sight_limit(table)) < inf:
        in_fog = geometry.spans_within(path, mover.radius, watcher.base, limit)
        seen = geometry.spans_both(seen, in_fog)
    near = geometry.spans_within(path, mover.radius, watcher.base, reach.most) if reach else []
    if reach and reach.least:
        near = geometry.spans_without(
            near, geometry.spans_within(path, mover.radius, watcher.base, reach.least)
        )
    return Exposure(seen, geometry.spans_both(seen, near))


def sampled_exposure(
    table: Table,
    mover: Model,
    path: Path,
    watcher: Model,
    reach: RangeLimits | None,
    has_sight: Callable[[Table, Model, Model], bool],
) -> Exposure:
    """E5, E6, E9: the same by sampling, for heights, shaped bases or another ruling on sight."""

    def is_in_range(at: Point) -> bool:
        apart = distance(table, watcher, replace(mover, at=at))
        return reach is not None and reach.least <= apart <= reach.most

    seen = sampled_spans(path, lambda at: has_sight(table, watcher, replace(mover, at=at)))
    near = sampled_spans(path, is_in_range) if reach and seen else []
    return Exposure(seen, geometry.spans_both(seen, near))


def cover_along(table: Table, mover: Model, path: Path, watcher: Model) -> list[Span]:
    """T5, E7: the stretches of a path on which there is Cover between the mover and a watcher."""
    if table.needs_columns:
        return sampled_spans(path, lambda at: bool(cover(table, watcher, replace(mover, at=at))))
    return table.ground.cover_along(path, mover.radius, watcher.base)
