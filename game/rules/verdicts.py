"""Range and sight verdicts between two Models, with the reasons and the smallest fix."""

from collections.abc import Iterable
from itertools import product
from math import ceil, dist, pi, sqrt
from typing import assert_never

from msgspec.structs import replace

from game import geometry
from game.geometry import (
    Circle,
    Coverage,
    Point,
    Shape,
    coverage,
    overlaps,
)
from game.geometry.outlines import vertical_gap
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
from game.rules.queries.line_of_sight import cover, view
from game.rules.queries.paths import mover, position_problems
from game.rules.queries.sides import distance
from game.rules.queries.sight_analysis import analyse_sight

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
    return analyse_sight(table, verdict.viewer, verdict.target).sidestep()


def _with_step(table: Table, verdict: Verdict) -> Verdict:
    return replace(verdict, sidestep=sidestep(table, verdict))


def sees_by(table: Table, viewer: Model, target: Model, ruling: SightRuling) -> bool:
    """Whether one Model sees another under a ruling."""
    if ruling is SightRuling.ANY_LINE:
        return view(table, viewer, target).visible
    analysis = analyse_sight(table, viewer, target)
    return analysis.centres_see() if ruling is SightRuling.CENTRES else analysis.sees_whole()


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
    apart, analysis = distance(table, viewer, target), analyse_sight(table, viewer, target)
    from_the_side, in_side_view = analysis.side_view(ruling)
    return Verdict(
        viewer=viewer,
        target=target,
        distance=apart,
        contact=geometry.at_most(apart, 0),
        reach=limits,
        in_range=_within(limits, apart) if limits else None,
        close_range=limits is not None and _close_to(limits, apart),
        closer=_closer(table, viewer, target, limits) if limits else 0,
        line=analysis.view.line,
        blockers=analysis.view.blockers,
        passes=analysis.passes(),
        through=analysis.through(),
        cover=cover(table, viewer, target),
        centres_see=analysis.centres_see(),
        sees_whole=analysis.sees_whole(),
        close_sight=analysis.changes_within(CLOSE_CALL_INCHES),
        side_view=from_the_side,
        in_side_view=in_side_view,
        attack=attack,
        flaws=tuple(flaw for each in (viewer, target) for flaw in position_problems(table, each)),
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
    return [(model.id, flaw) for model in models for flaw in position_problems(table, model)]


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
