"""Sight and Cover between two Models (T4, T5). Every rule and preview asks here."""

from functools import lru_cache
from math import dist

from msgspec import Struct

from game.geometry import Ground, Piece, Point, between
from game.model.models import Model
from game.model.table import Table
from game.rules.sides import hostile


class View(Struct, frozen=True):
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
    return _cover(table.ground, attacker.base, target.base)


def _past_hostiles_of(whose: Model, table: Table, viewer: Model, target: Model) -> View:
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
        return View(sight.line)
    return View(None, (*sight.pieces, *(screens[index] for index in sight.screens)))


# One Attack asks the same when it is thought of, when it is checked, and when it falls.
_sight = lru_cache(maxsize=64)(Ground.sight)
_cover = lru_cache(maxsize=64)(Ground.cover)
