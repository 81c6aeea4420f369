"""Settles an argument about range and sight, with the reasons and the smallest fix."""

from collections.abc import Iterable, Iterator
from math import ceil, dist
from typing import assert_never

from game.geometry import Edge, Piece, at_least, at_most, overlapping, touching
from game.model.models import Model
from game.model.scenes import (
    AttackQuestion,
    RouteQuestion,
    SceneQuestion,
    SightQuestion,
    TerrainQuestion,
)
from game.model.table import Table
from game.model.terms import ModelId
from game.model.verdicts import (
    AttackFinding,
    Finding,
    GroundFinding,
    Odds,
    Reach,
    RouteFinding,
    Verdict,
)
from game.rules.actions.procedure import Refusal
from game.rules.combat.plan import UNARMED, Means, arsenal, plan_attack
from game.rules.combat.ranges import reach
from game.rules.movement.paths import mover, mover_among
from game.rules.sides import distance
from game.rules.sight import cover
from game.rules.sightings import Sighting

WHISKER = 0.05
"""Inches: what a tape measure cannot settle, and so a close call."""


def judge(
    table: Table, viewer_id: ModelId, target_id: ModelId, range: float | None = None
) -> Verdict:
    """T2, T4, T5. With no range, it is that of the viewer's longest Readied weapon."""
    viewer = table.models[viewer_id]
    limits = _longest(table, viewer, arsenal(viewer)) if range is None else Reach(range)
    return _verdict(table, viewer_id, target_id, limits, _odds(table, viewer_id, target_id))


def _verdict(
    table: Table, viewer_id: ModelId, target_id: ModelId, limits: Reach | None, attack: Odds | str
) -> Verdict:
    viewer, target = table.models[viewer_id], table.models[target_id]
    apart, sighting = distance(viewer, target), Sighting(table, viewer, target)
    return Verdict(
        viewer=viewer,
        target=target,
        distance=apart,
        contact=touching(viewer.base, target.base),
        reach=limits,
        in_range=_within(limits, apart) if limits else None,
        close_range=limits is not None and _close_to(limits, apart),
        closer=_closer(viewer, target, limits) if limits else 0,
        line=sighting.view.line,
        blockers=sighting.view.blockers,
        passes=sighting.passes(),
        through=sighting.through(),
        cover=cover(table, viewer, target),
        centres_see=sighting.centres_see(),
        sees_whole=sighting.sees_whole(),
        close_sight=sighting.turns_on(WHISKER),
        sidestep=sighting.sidestep(),
        attack=attack,
        flaws=tuple(flaw for each in (viewer, target) for flaw in _flaws_of(table, each)),
    )


def finding(table: Table, question: SceneQuestion) -> Finding:
    match question:
        case SightQuestion(viewer, target, limit):
            return judge(table, viewer, target, limit)
        case AttackQuestion(attacker, target, weapon):
            attack = _odds(table, attacker, target, weapon)
            limits = _reach_of(table, table.models[attacker], weapon, attack)
            return AttackFinding(_verdict(table, attacker, target, limits, attack))
        case RouteQuestion(id, to):
            model = table.models[id]
            route = mover(table, model).route(model.at, to)
            return (
                RouteFinding(model, to, route.cost, route.path)
                if route
                else RouteFinding(model, to)
            )
        case TerrainQuestion(at):
            return GroundFinding(at, table.ground.kinds_at(at), table.ground.pieces_at(at))
        case unknown:
            assert_never(unknown)


def _odds(
    table: Table, attacker: ModelId, target: ModelId, weapon: str | None = None
) -> Odds | str:
    """C1: the Attack with that weapon or with the best, or why there is none."""
    plan = plan_attack(table, table.models[attacker], table.models[target], weapon)
    if isinstance(plan, Refusal):
        return plan.reason
    return Odds(plan.means.strike.name, plan.check, plan.ticks, plan.hit_chance, plan.mean_wounds)


def flaws(table: Table, among: Iterable[Model] | None = None) -> list[tuple[ModelId, str]]:
    """T6: each Model that could not stand where it does in play, with a sentence on why."""
    models = table.standing if among is None else among
    return [(model.id, flaw) for model in models for flaw in _flaws_of(table, model)]


def _flaws_of(table: Table, model: Model) -> Iterator[str]:
    match mover_among(table, model, ()).misfit(model.at):
        case Edge():
            yield f"{model.name}’s base is not wholly on the table."
        case Piece(name):
            yield f"{model.name}’s base is in {name}, which is Impassable."
    at, across = model.at, model.profile.base
    near = (m for m in table.standing if 2 * dist(m.at, at) < m.profile.base + across)
    if other := next((m for m in near if m is not model and overlapping(model.base, m.base)), None):
        yield f"{model.name}’s base overlaps {other.name}’s."


def _reach_of(
    table: Table, attacker: Model, weapon: str | None, attack: Odds | str
) -> Reach | None:
    """That of the weapon which was used, or else of the one which was asked for."""
    held = [*arsenal(attacker), *([UNARMED] if attacker.is_crew else [])]
    if isinstance(attack, Odds):
        return _longest(table, attacker, [m for m in held if m.strike.name == attack.weapon])
    return _longest(table, attacker, [means for means in held if weapon in (None, means.id)])


def _longest(table: Table, viewer: Model, among: Iterable[Means]) -> Reach | None:
    strikes = (means.strike for means in among)
    reaches = (Reach(reach(table, viewer, each), each.min_rng, each.name) for each in strikes)
    return max(reaches, key=lambda each: each.most, default=None)


def _within(limits: Reach, apart: float) -> bool:
    return at_most(apart, limits.most) and at_least(apart, limits.least)


def _close_to(limits: Reach, apart: float) -> bool:
    near_most = abs(apart - limits.most) < WHISKER and (limits.most > 0 or not at_most(apart, 0))
    return near_most or (limits.least > 0 and abs(apart - limits.least) < WHISKER)


def _closer(viewer: Model, target: Model, limits: Reach) -> float:
    apart = distance(viewer, target)
    if not at_most(apart, limits.most):
        return _rounded_up(apart - limits.most)
    if not at_least(apart, limits.least):
        # Bases that overlap are 0” apart, and have further to go than that suggests.
        needed = limits.least + viewer.radius + target.radius
        return -_rounded_up(needed - dist(viewer.at, target.at))
    return 0


def _rounded_up(inches: float) -> float:
    return ceil(round(inches * 100, 6)) / 100
