"""Sight beyond one pair of bases: all that a Model sees, and where on a move it is seen (T4)."""

from typing import NamedTuple

from game.geometry import (
    Circle,
    Path,
    Polygon,
    Span,
    spans_both,
    spans_either,
    spans_within,
    spans_without,
)
from game.model.models import Model
from game.model.table import Table
from game.model.verdicts import Reach
from game.rules.sides import hostile, hostiles


class Exposure(NamedTuple):
    """Stretches of a path, in inches from its start."""

    seen: list[Span]
    seen_in_range: list[Span]


def seen_area(table: Table, viewer: Model, target: Model | None = None) -> list[Polygon]:
    """A picture of where it could see a base like the target's: one that reaches into the area.

    T4 is reciprocal, so only a Model that is Hostile to both of them casts a shadow.
    """
    screens = [
        each.base
        for each in hostiles(table, viewer)
        if target is not None and hostile(each, target)
    ]
    return table.ground.seen_area(viewer.base, screens)


def exposure(
    table: Table, mover: Model, path: Path, watcher: Model, reach: Reach | None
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
