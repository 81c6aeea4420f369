"""The details of one line of sight: what it passes, how close a call it is, and a step to see."""

from collections.abc import Callable, Iterable
from itertools import product
from math import ceil, cos, dist, floor, hypot, pi

from msgspec.structs import replace

from game import geometry
from game.geometry import (
    Circle,
    Column,
    Ground,
    Kind,
    Piece,
    Point,
)
from game.geometry.bases import moved
from game.geometry.intersect import Capsule
from game.geometry.sight import column_analysis
from game.geometry.sight.analysis import sees_whole, step_to_see
from game.geometry.sight.between_columns import column_sight, side_view
from game.geometry.sight.side_view import SideView
from game.model.model_state import Model
from game.model.scene_questions import Sidestep, SightRuling
from game.model.table_state import Table
from game.rules.queries.line_of_sight import screens, view
from game.rules.queries.paths import placer, position_problems

_CLOSE_BY = 0.5
"""Inches from the clear line, within which a blocker is worth naming."""
_LONGEST_STEP = 3.0
"""Inches. A longer search would hold up a drag, and is hardly a fix."""
_AHEAD = 0.85
"""The least cosine between a step and the way to the target, for it to count as toward it."""
_DECIDING_LINES = {
    SightRuling.CENTRES: column_analysis.line_between_centres,
    SightRuling.WHOLE_BASE: column_analysis.line_to_whole,
}


class SightAnalysis:
    """The details of one line of sight on a flat table with round bases (T4)."""

    def __init__(self, table: Table, viewer: Model, target: Model) -> None:
        self._table, self._viewer, self._target = table, viewer, target
        self._bases = viewer.base, target.base
        self.view = view(table, viewer, target)
        self._bystanders = self._others(table.standing)
        own, theirs = (screens(self._bystanders, of) for of in (viewer, target))
        self._screening = _weakest(own, theirs)
        self._screens = [[model.base for model in side] for side in self._screening]
        """Sight is reciprocal, so it is enough to get past either of these."""
        self._hostiles = own

    def passes(self) -> tuple[Piece | Model, ...]:
        if not (line := self.view.line):
            return ()
        ground = self._table.ground
        holding = [piece for base in self._bases for piece in ground.pieces_at(base.centre)]
        walls = ground.blocking_walls(*_middle_of(line), _CLOSE_BY)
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
        answers = (sees_whole(self._table.ground, *self._bases, each) for each in self._screens)
        return self.view.visible and any(answers)

    def changes_within(self, nudge: float) -> bool:
        """Whether the answer changes if each base is so many inches to one side or the other."""
        a, b = self._bases
        across = geometry.bearing(a.centre, b.centre) + pi / 2
        nudged = (
            [Circle(geometry.ahead(base.centre, across, by), base.radius) for by in (-nudge, nudge)]
            for base in (a, b)
        )
        return any(self._sees(*pair) != self.view.visible for pair in product(*nudged))

    def sidestep(self) -> Sidestep | None:
        """Returns the step to the nearest legal spot that sees, in figures as round as will do."""
        if self.view.visible:
            return None
        start = self._viewer.at
        for x, y in sorted(
            filter(None, self._spots_that_see()), key=lambda spot: dist(spot, start)
        ):
            east, south = x - start[0], y - start[1]
            for parts in (10, 100) if hypot(east, south) > 0.2 else (100,):
                steps = product(_either_side(east, parts), _either_side(south, parts))
                for step in sorted(steps, key=lambda step: hypot(*step)):
                    if self._would_see(to := (start[0] + step[0], start[1] + step[1])):
                        return Sidestep(*step, to)
        return None

    def side_view(self, ruling: SightRuling) -> tuple[SideView | None, tuple[Model, ...]]:
        """E5: the side view, if the table is not flat, and the Models that its sections name."""
        return None, ()

    def _spots_that_see(self) -> Iterable[Point | None]:
        ground = self._table.ground
        return (step_to_see(ground, *self._bases, each, _LONGEST_STEP) for each in self._screens)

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


class ColumnSightAnalysis(SightAnalysis):
    """The same details on a table with heights or shaped bases (E5, E9)."""

    def __init__(self, table: Table, viewer: Model, target: Model) -> None:
        super().__init__(table, viewer, target)
        self._columns = table.column(viewer), table.column(target)
        self._screen_columns = [list(map(table.column, side)) for side in self._screening]

    def passes(self) -> tuple[Piece | Model, ...]:
        lowest = min(each.bottom for each in self._columns)
        return tuple(e for e in super().passes() if isinstance(e, Model) or e.top > lowest)

    def through(self) -> tuple[Model, ...]:
        screening = min(self._screening, key=len)
        return tuple(each for each in super().through() if each not in screening)

    def centres_see(self) -> bool:
        return self._holds(column_analysis.centres_see)

    def sees_whole(self) -> bool:
        return self._holds(column_analysis.sees_whole)

    def changes_within(self, nudge: float) -> bool:
        """Whether the answer changes if both are so much further to a side, taller or shorter."""
        across = geometry.bearing(self._viewer.at, self._target.at) + pi / 2
        rise = 0 if self._table.is_flat else -nudge if self.view.visible else nudge

        def nudged(column: Column, by: float) -> Column:
            base = moved(column.base, geometry.ahead(column.base.centre, across, by))
            return Column(base, column.bottom, max(column.top + rise, column.bottom))

        pairs = product(*([nudged(each, -nudge), nudged(each, nudge)] for each in self._columns))
        return any(self._columns_see(*pair) != self.view.visible for pair in pairs)

    def sidestep(self) -> Sidestep | None:
        if not (step := super().sidestep()):
            return None
        table, viewer = self._table, self._viewer
        rise = table.elevation(replace(viewer, at=step.to)) - table.elevation(viewer)
        under = (each.piece for each in table.ground.solids_under(viewer.outline))
        turn = geometry.bearing(viewer.at, step.to) - geometry.bearing(viewer.at, self._target.at)
        to_edge = not rise and cos(turn) > _AHEAD and any(e in self.view.blockers for e in under)
        return replace(step, rise=rise, to_edge=to_edge)

    def side_view(self, ruling: SightRuling) -> tuple[SideView | None, tuple[Model, ...]]:
        table, views = self._table, []
        if table.is_flat:
            return None, ()
        for side, columns in zip(self._screening, self._screen_columns, strict=True):
            query = table.ground, *self._columns, columns
            line = _DECIDING_LINES[ruling](*query) if ruling in _DECIDING_LINES else None
            others = [each for each in self._bystanders if each not in side]
            rest = list(map(table.column, others))
            views.append((side_view(*query, rest, line), (*side, *others)))
        return max(views, key=lambda each: each[0].line.margin)

    def _holds(self, rule: Callable[[Ground, Column, Column, list[Column]], bool]) -> bool:
        answers = (rule(self._table.ground, *self._columns, each) for each in self._screen_columns)
        return self.view.visible and any(answers)

    def _spots_that_see(self) -> Iterable[Point | None]:
        return [
            column_analysis.nearest_step(self._viewer.at, self._would_see, self._may_see_within)
        ]

    def _may_see_within(self, inches: float) -> bool:
        """False only if no step so long would do: not even a column round them all sees."""
        ground, (own, theirs) = self._table.ground, self._columns
        wide = Circle(own.base.centre, own.base.radius + inches)
        near = ground.pieces_near(wide, 0)
        if any(Kind.BLOCKING in each.kinds and Kind.IMPASSABLE not in each.kinds for each in near):
            return True  # It would see out of a thicket.
        highest = max((each.top for each in near if each.is_solid), default=0.0)
        return self._columns_see(Column(wide, 0.0, highest + own.top - own.bottom), theirs)

    def _would_see(self, spot: Point) -> bool:
        table, there = self._table, replace(self._viewer, at=spot)
        if any(position_problems(table, there)):
            return False
        return self._columns_see(table.column(there), self._columns[1])

    def _columns_see(self, a: Column, b: Column) -> bool:
        ground = self._table.ground
        return any(column_sight(ground, a, b, each).visible for each in self._screen_columns)


def analyse_sight(table: Table, viewer: Model, target: Model) -> SightAnalysis:
    return (ColumnSightAnalysis if table.needs_columns else SightAnalysis)(table, viewer, target)


def _weakest(own: list[Model], theirs: list[Model]) -> list[list[Model]]:
    """Where one side's screens are all among the other's, only they need be tried."""
    for few, many in (own, theirs), (theirs, own):
        if {model.id for model in few} <= {model.id for model in many}:
            return [few]
    return [own, theirs]


def _near(line: tuple[Point, Point], model: Model, inches: float) -> bool:
    is_near = Capsule.of(model.base).is_near(*line, inches)
    if is_near and model.shape:
        return geometry.base_gap(model.outline, geometry.Line(line)) <= inches
    return is_near


def _middle_of(line: tuple[Point, Point]) -> tuple[Point, Point]:
    """Returns a line less its ends, so that a wall at somebody's back is not said to be passed."""
    share = min(0.5, _CLOSE_BY / max(dist(*line), _CLOSE_BY))
    return geometry.between(*line, share), geometry.between(*line, 1 - share)


def _either_side(inches: float, parts: int) -> tuple[float, float]:
    return floor(inches * parts) / parts, ceil(inches * parts) / parts
