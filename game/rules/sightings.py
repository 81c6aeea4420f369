"""T4 looked at closely: what a line goes by, how near a thing it is, and what would cure it."""

from collections.abc import Iterable
from itertools import product
from math import ceil, dist, floor, hypot, pi

from game.geometry import Circle, Piece, Point, ahead, bearing, between
from game.geometry.curves import Stroke
from game.model.models import Model
from game.model.table import Table
from game.model.verdicts import Sidestep
from game.rules.movement.paths import placer
from game.rules.sides import hostile
from game.rules.sight import view

_CLOSE_BY = 0.5
"""Inches from the clear line, within which a blocker is worth naming."""
_LONGEST_STEP = 3.0
"""Inches. A longer search would hold up a drag, and is hardly a fix."""


class Sighting:
    def __init__(self, table: Table, viewer: Model, target: Model) -> None:
        self._table, self._viewer, self._target = table, viewer, target
        self._bases = viewer.base, target.base
        self.view = view(table, viewer, target)
        self._bystanders = self._others(table.standing)
        own, theirs = ([m for m in self._bystanders if hostile(of, m)] for of in (viewer, target))
        self._screens = [[model.base for model in side] for side in _weakest(own, theirs)]
        """Sight is reciprocal, so it is enough to get past either of these."""
        self._hostiles = own

    def passes(self) -> tuple[Piece | Model, ...]:
        if not (line := self.view.line):
            return ()
        ground = self._table.ground
        holding = [piece for base in self._bases for piece in ground.pieces_at(base.centre)]
        walls = ground.screening(*_middle_of(line), _CLOSE_BY)
        pieces = [each.piece for each in dict.fromkeys(footprint for footprint, _ in walls)]
        models = [
            model
            for model in self._hostiles
            if _near(_middle_of(line), model, _CLOSE_BY) and not _near(line, model, 0)
        ]
        return (*(piece for piece in pieces if piece not in holding), *models)

    def through(self) -> tuple[Model, ...]:
        line = self.view.line
        return tuple(m for m in self._bystanders if line and _near(line, m, 0))

    def centres_see(self) -> bool:
        sees = self._table.ground.centres_see
        return self.view.visible and any(sees(*self._bases, each) for each in self._screens)

    def sees_whole(self) -> bool:
        sees = self._table.ground.sees_whole
        return self.view.visible and any(sees(*self._bases, each) for each in self._screens)

    def turns_on(self, nudge: float) -> bool:
        """Whether the answer changes if each base is so many inches to one side or the other."""
        a, b = self._bases
        across = bearing(a.centre, b.centre) + pi / 2
        nudged = (
            [Circle(ahead(base.centre, across, by), base.radius) for by in (-nudge, nudge)]
            for base in (a, b)
        )
        return any(self._sees(*pair) != self.view.visible for pair in product(*nudged))

    def sidestep(self) -> Sidestep | None:
        """To the nearest legal spot that sees, in figures as round as will still do."""
        if self.view.visible:
            return None
        ground, start = self._table.ground, self._viewer.at
        found = (ground.step_to_see(*self._bases, each, _LONGEST_STEP) for each in self._screens)
        for x, y in sorted(filter(None, found), key=lambda spot: dist(spot, start)):
            east, south = x - start[0], y - start[1]
            for parts in (10, 100) if hypot(east, south) > 0.2 else (100,):
                steps = product(_either_side(east, parts), _either_side(south, parts))
                for step in sorted(steps, key=lambda step: hypot(*step)):
                    if self._would_see(to := (start[0] + step[0], start[1] + step[1])):
                        return Sidestep(*step, to)
        return None

    def _would_see(self, spot: Point) -> bool:
        sees = self._sees(Circle(spot, self._viewer.radius), self._target.base)
        return sees and placer(self._table, self._viewer).fits(spot)

    def _sees(self, a: Circle, b: Circle) -> bool:
        for each in self._screens:
            sight = self._table.ground.sight(a, b, each)
            if not sight.screens:  # It is clear, or else terrain alone stops it.
                return sight.visible
        return False

    def _others(self, models: Iterable[Model]) -> list[Model]:
        """Those that are neither of the two, and near enough to matter even after a step."""
        viewer, target = self._viewer, self._target
        width = max(viewer.radius, target.radius) + (0 if self.view.visible else _LONGEST_STEP)
        return [
            model
            for model in models
            if model.id not in (viewer.id, target.id)
            and _near((viewer.at, target.at), model, width + _CLOSE_BY)
        ]


def _weakest(own: list[Model], theirs: list[Model]) -> list[list[Model]]:
    """Where one side's screens are all among the other's, only they need be tried."""
    for few, many in (own, theirs), (theirs, own):
        if {model.id for model in few} <= {model.id for model in many}:
            return [few]
    return [own, theirs]


def _near(line: tuple[Point, Point], model: Model, inches: float) -> bool:
    return Stroke.of(model.base).is_near(*line, inches)


def _middle_of(line: tuple[Point, Point]) -> tuple[Point, Point]:
    """Less its ends, so that a wall at somebody's back is not said to be passed."""
    share = min(0.5, _CLOSE_BY / max(dist(*line), _CLOSE_BY))
    return between(*line, share), between(*line, 1 - share)


def _either_side(inches: float, parts: int) -> tuple[float, float]:
    return floor(inches * parts) / parts, ceil(inches * parts) / parts
