"""Line of sight and Cover between Models, standing or along a move (T4, T5)."""

from functools import lru_cache
from math import dist
from typing import NamedTuple

from msgspec import Struct

from game.geometry import (
    Circle,
    Ground,
    Path,
    Piece,
    Point,
    Polygon,
    Span,
    between,
    spans_both,
    spans_either,
    spans_within,
    spans_without,
)
from game.model.model_state import Model
from game.model.scene_questions import RangeLimits
from game.model.table import Table
from game.rules.queries.sides import hostile, hostiles


class LineOfSight(Struct, frozen=True):
    """A clear line between two Models, or what blocks it."""

    line: tuple[Point, Point] | None
    """A clear line from the viewer's base to the target's, if there is one."""
    blockers: tuple[Piece | Model, ...] = ()

    @property
    def visible(self) -> bool:
        return self.line is not None


def view(table: Table, viewer: Model, target: Model) -> LineOfSight:
    """T4: sight is reciprocal, so a Model that screens only one of the two screens neither."""
    seen = _past_hostiles_of(viewer, table, viewer, target)
    if any(isinstance(blocker, Model) for blocker in seen.blockers):
        back = _past_hostiles_of(target, table, viewer, target)
        if back.visible:
            return back
    return seen


def sees(table: Table, viewer: Model, target: Model) -> bool:
    return view(table, viewer, target).visible


def cover(table: Table, attacker: Model, target: Model) -> tuple[Piece, ...]:
    """T5: the pieces that give the target Cover."""
    return _cover(table.ground, attacker.base, target.base)


def _past_hostiles_of(whose: Model, table: Table, viewer: Model, target: Model) -> LineOfSight:
    # Only a base about the two can be in the way, and most are far from them.
    a, b = viewer.base, target.base
    middle = between(a.centre, b.centre, 0.5)
    inches = dist(a.centre, middle) + a.radius + b.radius
    screens = [
        each
        for each in table.standing
        if dist(each.at, middle) < inches + each.radius
        and each.id != viewer.id
        and each.id != target.id
        and hostile(whose, each)
    ]
    sight = _sight(table.ground, a, b, tuple([each.base for each in screens]))
    if sight.visible:
        return LineOfSight(sight.line)
    return LineOfSight(None, (*sight.pieces, *(screens[index] for index in sight.screens)))


# One Attack asks the same when it is thought of, when it is checked, and when it falls.
_sight = lru_cache(maxsize=64)(Ground.sight)
_cover = lru_cache(maxsize=64)(Ground.cover)


class Exposure(NamedTuple):
    """The stretches of a path on which a mover is seen, in inches from its start."""

    seen: list[Span]
    seen_in_range: list[Span]


def seen_area(table: Table, viewer: Model, target: Model | None = None) -> list[Polygon]:
    """Returns the area in which a viewer could see a base like the target's, for drawing.

    The base need only reach into it. T4 is reciprocal, so only a Model that is Hostile to both of
    them casts a shadow.
    """
    screens = [
        each.base
        for each in hostiles(table, viewer)
        if target is not None and hostile(each, target)
    ]
    return table.ground.seen_area(viewer.base, screens)


def exposure(
    table: Table, mover: Model, path: Path, watcher: Model, reach: RangeLimits | None
) -> Exposure:
    """T4, T2: where the watcher sees the mover, and where it also has it in range."""

    def screens(whose: Model) -> list[Circle]:
        return [m.base for m in hostiles(table, whose) if m.id not in (mover.id, watcher.id)]

    seen = spans_either(
        *(
            table.ground.sight_along(path, mover.radius, watcher.base, screens(whose))
            for whose in (watcher, mover)
        )
    )
    near = spans_within(path, mover.radius, watcher.base, reach.most) if reach else []
    if reach and reach.least:
        near = spans_without(near, spans_within(path, mover.radius, watcher.base, reach.least))
    return Exposure(seen, spans_both(seen, near))
