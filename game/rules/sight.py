"""Sight and Cover between two Models (T4, T5). Every rule and preview asks here."""

from typing import NamedTuple

from game.geometry import Piece, Point
from game.model.models import Model
from game.model.table import Table
from game.rules.sides import hostile


class View(NamedTuple):
    line: tuple[Point, Point] | None
    """A clear line from the viewer's base to the target's, if there is one."""
    blockers: tuple[Piece | Model, ...] = ()

    @property
    def visible(self) -> bool:
        return self.line is not None


def view(table: Table, viewer: Model, target: Model) -> View:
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
    return table.ground.cover(attacker.base, target.base)


def _past_hostiles_of(whose: Model, table: Table, viewer: Model, target: Model) -> View:
    # Only a base about the box of the two can be in the way, and most are far from it.
    (ax, ay), (bx, by), width = viewer.at, target.at, max(viewer.radius, target.radius) + 1
    x, y = (ax + bx) / 2, (ay + by) / 2
    across, down = abs(ax - bx) / 2 + width, abs(ay - by) / 2 + width
    screens = [
        each
        for each in table.standing
        if abs(each.at[0] - x) < across + each.radius
        and abs(each.at[1] - y) < down + each.radius
        and each.id not in (viewer.id, target.id)
        and hostile(whose, each)
    ]
    sight = table.ground.sight(viewer.base, target.base, [each.base for each in screens])
    if sight.visible:
        return View(sight.line)
    return View(None, (*sight.pieces, *(screens[index] for index in sight.screens)))
