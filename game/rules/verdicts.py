"""Range and sight verdicts between two Models, with the reasons and the smallest fix."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from math import ceil, cos, dist, floor, hypot, pi, sqrt
from typing import assert_never

from msgspec.structs import replace

from game import geometry
from game.geometry import (
    Circle,
    Column,
    Coverage,
    Edge,
    Ground,
    Kind,
    Piece,
    Point,
    Shape,
    coverage,
    overlaps,
)
from game.geometry.bases import moved
from game.geometry.intersect import Capsule
from game.geometry.outlines import vertical_gap
from game.geometry.sight import column_analysis
from game.geometry.sight.analysis import sees_whole, step_to_see
from game.geometry.sight.between_columns import column_sight, side_view
from game.geometry.sight.side_view import SideView
from game.model import scene_questions
from game.model.model_state import Model
from game.model.scene_questions import Finding, Odds, RangeLimits, Sidestep, SightRuling, Verdict
from game.model.table_state import Table
from game.model.terms import ModelId
from game.rules.engine.procedure import Refusal
from game.rules.queries.attack_plan import (
    UNARMED,
    AttackMeans,
    AttackPlan,
    plan_attack,
    readied_means,
    weapon_ranges,
)
from game.rules.queries.line_of_sight import cover, screens, view
from game.rules.queries.paths import mover, mover_among, placer
from game.rules.queries.sides import distance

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
    """Details of one line of sight (T4): what it passes, how close a call it is, and a fix."""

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
        if any(_position_problems(table, there)):
            return False
        return self._columns_see(table.column(there), self._columns[1])

    def _columns_see(self, a: Column, b: Column) -> bool:
        ground = self._table.ground
        return any(column_sight(ground, a, b, each).visible for each in self._screen_columns)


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


CLOSE_CALL_INCHES = 0.05
"""Inches: what a tape measure cannot settle, and so a close call."""


def judge(
    table: Table,
    viewer_id: ModelId,
    target_id: ModelId,
    range: float | None = None,
    ruling: SightRuling = SightRuling.ANY_LINE,
) -> Verdict:
    """Returns the verdict on range, sight and Cover (T2, T4, T5).

    With no range given, it uses that of the viewer's longest Readied weapon.
    """
    verdict = judge_without_step(table, viewer_id, target_id, range, ruling)
    return _with_step(table, verdict)


def judge_without_step(
    table: Table, viewer_id: ModelId, target_id: ModelId, range: float | None, ruling: SightRuling
) -> Verdict:
    """`judge`, less the sidestep, which among heights takes far longer than all the rest."""
    viewer = table.models[viewer_id]
    limits = _longest(table, viewer, readied_means(viewer)) if range is None else RangeLimits(range)
    attack = _odds(table, viewer_id, target_id)
    verdict = _verdict(table, viewer_id, target_id, limits, attack, ruling)
    return verdict if ruling is SightRuling.ANY_LINE else _under_ruling(table, verdict, ruling)


def sidestep(table: Table, verdict: Verdict) -> Sidestep | None:
    """The step after which the viewer would see. None is looked for under a stricter ruling."""
    if verdict.visible or verdict.ruling is not SightRuling.ANY_LINE:
        return None
    return _analysis(table, verdict.viewer, verdict.target).sidestep()


def _with_step(table: Table, verdict: Verdict) -> Verdict:
    return replace(verdict, sidestep=sidestep(table, verdict))


def sees_by(table: Table, viewer: Model, target: Model, ruling: SightRuling) -> bool:
    """Whether one Model sees another under a ruling."""
    if ruling is SightRuling.ANY_LINE:
        return view(table, viewer, target).visible
    sighting = _analysis(table, viewer, target)
    return sighting.centres_see() if ruling is SightRuling.CENTRES else sighting.sees_whole()


def _analysis(table: Table, viewer: Model, target: Model) -> SightAnalysis:
    return (ColumnSightAnalysis if table.needs_columns else SightAnalysis)(table, viewer, target)


def _under_ruling(table: Table, verdict: Verdict, ruling: SightRuling) -> Verdict:
    """The verdict under a stricter ruling."""
    pair, visible = (verdict.viewer, verdict.target), verdict.visible_by(ruling)
    across = geometry.bearing(pair[0].at, pair[1].at) + pi / 2
    steps = -CLOSE_CALL_INCHES, CLOSE_CALL_INCHES
    nudged = ([replace(m, at=geometry.ahead(m.at, across, by)) for by in steps] for m in pair)
    is_close = any(sees_by(table, a, b, ruling) != visible for a, b in product(*nudged))
    attack = verdict.attack
    if isinstance(attack, Odds) and not visible:
        attack = f"{verdict.target.name} is out of sight, by this ruling."
    return replace(verdict, ruling=ruling, close_sight=is_close, attack=attack)


def _verdict(
    table: Table,
    viewer_id: ModelId,
    target_id: ModelId,
    limits: RangeLimits | None,
    attack: Odds | str,
    ruling: SightRuling = SightRuling.ANY_LINE,
) -> Verdict:
    viewer, target = table.models[viewer_id], table.models[target_id]
    apart, sighting = distance(table, viewer, target), _analysis(table, viewer, target)
    from_the_side, in_side_view = sighting.side_view(ruling)
    return Verdict(
        viewer=viewer,
        target=target,
        distance=apart,
        contact=geometry.at_most(apart, 0),
        reach=limits,
        in_range=_within(limits, apart) if limits else None,
        close_range=limits is not None and _close_to(limits, apart),
        closer=_closer(table, viewer, target, limits) if limits else 0,
        line=sighting.view.line,
        blockers=sighting.view.blockers,
        passes=sighting.passes(),
        through=sighting.through(),
        cover=cover(table, viewer, target),
        centres_see=sighting.centres_see(),
        sees_whole=sighting.sees_whole(),
        close_sight=sighting.changes_within(CLOSE_CALL_INCHES),
        side_view=from_the_side,
        in_side_view=in_side_view,
        attack=attack,
        flaws=tuple(flaw for each in (viewer, target) for flaw in _position_problems(table, each)),
    )


def finding(table: Table, question: scene_questions.SceneQuestion) -> Finding:
    match question:
        case scene_questions.SightQuestion(viewer, target, limit, ruling):
            return judge(table, viewer, target, limit, ruling)
        case scene_questions.AttackQuestion(attacker, target, weapon):
            attack = _odds(table, attacker, target, weapon)
            limits = _reach_of(table, table.models[attacker], weapon, attack)
            verdict = _verdict(table, attacker, target, limits, attack)
            return scene_questions.AttackFinding(_with_step(table, verdict))
        case scene_questions.RouteQuestion(id, to):
            return route_finding(table, table.models[id], to)
        case scene_questions.TemplateQuestion(shape):
            return template_finding(table, shape)
        case scene_questions.TerrainQuestion(at):
            return scene_questions.TerrainFinding(
                at, table.ground.kinds_at(at), table.ground.pieces_at(at)
            )
        case unknown:
            assert_never(unknown)


def route_finding(table: Table, model: Model, to: Point) -> scene_questions.RouteFinding:
    """T6, E9: a Model's cheapest move to a point, whatever its Speed."""
    if model.shape:
        reason = f"{model.name}’s base is not round, and routes are found only for round bases."
        return scene_questions.RouteFinding(model, to, refusal=reason)
    end = Circle(to, model.radius)
    is_taken = any(each.shape and overlaps(end, each.outline) for each in table.standing)
    if is_taken or not (route := mover(table, model).route(model.at, to)):
        return scene_questions.RouteFinding(model, to)
    return scene_questions.RouteFinding(model, to, route.cost, route.path, climbs=route.climbs)


def template_finding(table: Table, shape: Shape) -> scene_questions.TemplateFinding:
    """E10: who is wholly under a template, and who partly."""
    under: dict[Coverage, list[Model]] = {each: [] for each in Coverage}
    for model in sorted(table.standing, key=lambda each: each.id):
        under[coverage(shape, model.outline)].append(model)
    wholly, partly = tuple(under[Coverage.WHOLLY]), tuple(under[Coverage.PARTLY])
    return scene_questions.TemplateFinding(shape, wholly, partly)


def scene_attack(
    table: Table, attacker: Model, target: Model, weapon: str | None = None
) -> AttackPlan | Refusal:
    """C1: the plan of an Attack in a scene, where a plain token has no part in one."""
    if token := next((each for each in (attacker, target) if each.is_plain_token), None):
        return Refusal("no profile", f"{token.name} is a plain token, with no profile.")
    return plan_attack(table, attacker, target, weapon)


def _odds(
    table: Table, attacker: ModelId, target: ModelId, weapon: str | None = None
) -> Odds | str:
    """C1: the Attack with that weapon or with the best, or why there is none."""
    plan = scene_attack(table, table.models[attacker], table.models[target], weapon)
    if isinstance(plan, Refusal):
        return plan.reason
    return Odds(plan.means.strike.name, plan.check, plan.ticks, plan.hit_chance, plan.mean_wounds)


def illegal_positions(
    table: Table, among: Iterable[Model] | None = None
) -> list[tuple[ModelId, str]]:
    """T6: each Model that could not stand where it does in play, with a sentence on why."""
    models = table.standing if among is None else among
    return [(model.id, flaw) for model in models for flaw in _position_problems(table, model)]


def _position_problems(table: Table, model: Model) -> Iterator[str]:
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


def _reach_of(
    table: Table, attacker: Model, weapon: str | None, attack: Odds | str
) -> RangeLimits | None:
    """Returns the range of the weapon that was used, or else of the one that was asked for."""
    held = [*readied_means(attacker), *([UNARMED] if attacker.is_crew else [])]
    if isinstance(attack, Odds):
        return _longest(table, attacker, [m for m in held if m.strike.name == attack.weapon])
    return _longest(table, attacker, [means for means in held if weapon in (None, means.id)])


def _longest(table: Table, viewer: Model, among: Iterable[AttackMeans]) -> RangeLimits | None:
    return max(weapon_ranges(table, viewer, among), key=lambda each: each.most, default=None)


def _within(limits: RangeLimits, apart: float) -> bool:
    return geometry.at_most(apart, limits.most) and geometry.at_least(apart, limits.least)


def _close_to(limits: RangeLimits, apart: float) -> bool:
    in_contact = limits.most <= 0 and geometry.at_most(apart, 0)
    near_most = abs(apart - limits.most) < CLOSE_CALL_INCHES and not in_contact
    return near_most or (limits.least > 0 and abs(apart - limits.least) < CLOSE_CALL_INCHES)


def _closer(table: Table, viewer: Model, target: Model, limits: RangeLimits) -> float:
    """How far the viewer must move, on the level, to be in range. 0 if no such move would do."""
    apart = distance(table, viewer, target)
    rise = vertical_gap(table.column(viewer), table.column(target))
    across = geometry.base_gap(viewer.outline, target.outline)
    if not geometry.at_most(apart, limits.most):
        return _rounded_up(across - sqrt(limits.most**2 - rise**2)) if rise <= limits.most else 0
    if not geometry.at_least(apart, limits.least):
        least = sqrt(limits.least**2 - rise**2)
        if across and (viewer.shape or target.shape):
            return -_rounded_up(least - across)
        # Bases that overlap are 0” apart, and have further to go than that suggests.
        needed = least + viewer.radius + target.radius
        return -_rounded_up(needed - dist(viewer.at, target.at))
    return 0


def _rounded_up(inches: float) -> float:
    return ceil(round(inches * 100, 6)) / 100
