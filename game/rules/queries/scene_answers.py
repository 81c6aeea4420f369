"""Answers to a scene's questions. Their fields are the public format of `look --json`."""

from typing import assert_never

from msgspec import Struct

from game.geometry import Kind, Path, Point, at_most
from game.model import scene_questions
from game.model.checks import Modifier, Roll
from game.model.table import Table
from game.rules.engine.procedure import Refusal
from game.rules.queries.attack_plan import plan_attack
from game.rules.queries.line_of_sight import cover, view
from game.rules.queries.paths import mover
from game.rules.queries.sides import distance


class SightAnswer(Struct, frozen=True):
    """The answer to a question about sight and range."""

    distance: float
    visible: bool
    cover: bool
    in_range: bool | None
    """None if the question gave no range."""
    line: tuple[Point, Point] | None
    blockers: tuple[str, ...]


class RouteAnswer(Struct, frozen=True):
    """The shortest route and its cost, or None for both."""

    cost: float | None
    path: Path | None


class AttackAnswer(Struct, frozen=True):
    """The roll and odds of a legal Attack."""

    legal: bool
    weapon: str
    pool: int
    dt: int | None
    roll: Roll
    modifiers: tuple[Modifier, ...]
    ticks: int
    hit: float
    wounds: list[float]


class RefusedAttack(Struct, frozen=True):
    """Why an Attack is not legal."""

    legal: bool
    reason: str


class TerrainAnswer(Struct, frozen=True):
    """The kinds of terrain at a point."""

    kinds: tuple[Kind, ...]


SceneAnswer = SightAnswer | RouteAnswer | AttackAnswer | RefusedAttack | TerrainAnswer


def answer(table: Table, question: scene_questions.SceneQuestion) -> SceneAnswer:
    match question:
        case scene_questions.SightQuestion():
            return _sight(table, question)
        case scene_questions.RouteQuestion(id, to):
            route = mover(table, table.models[id]).route(table.models[id].at, to)
            return RouteAnswer(route.cost, route.path) if route else RouteAnswer(None, None)
        case scene_questions.AttackQuestion():
            return _attack(table, question)
        case scene_questions.TerrainQuestion(at):
            return TerrainAnswer(table.ground.kinds_at(at))
        case unknown:
            assert_never(unknown)


def _sight(table: Table, question: scene_questions.SightQuestion) -> SightAnswer:
    viewer, target = table.models[question.viewer], table.models[question.target]
    apart, seen = distance(viewer, target), view(table, viewer, target)
    return SightAnswer(
        distance=apart,
        visible=seen.visible,
        cover=bool(cover(table, viewer, target)),
        in_range=None if question.range is None else at_most(apart, question.range),
        line=seen.line,
        blockers=tuple(blocker.name for blocker in seen.blockers),
    )


def _attack(table: Table, question: scene_questions.AttackQuestion) -> AttackAnswer | RefusedAttack:
    attacker, target = table.models[question.attacker], table.models[question.target]
    plan = plan_attack(table, attacker, target, question.weapon)
    if isinstance(plan, Refusal):
        return RefusedAttack(legal=False, reason=plan.reason)
    return AttackAnswer(
        legal=True,
        weapon=plan.means.strike.name,
        pool=plan.check.pool,
        dt=plan.check.dt,
        roll=plan.check.roll,
        modifiers=plan.check.modifiers,
        ticks=plan.ticks,
        hit=plan.hit_chance,
        wounds=plan.wound_odds,
    )
