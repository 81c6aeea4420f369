"""Answers to a scene's questions. Their fields are the public format of `look --json`."""

from typing import assert_never

from msgspec import Struct

from game.geometry import Kind, Path, Point, at_most
from game.model import scene_questions
from game.model.checks import Modifier, Roll
from game.model.table_state import Table
from game.rules.engine.procedure import Refusal
from game.rules.queries.line_of_sight import cover, view
from game.rules.queries.sides import distance
from game.rules.verdicts import route_finding, scene_attack, sees_by, template_finding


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


class RefusedRoute(Struct, frozen=True):
    """Why no route was looked for."""

    cost: None
    path: None
    reason: str


class TemplateAnswer(Struct, frozen=True):
    """The ids of the Models under a template, sorted."""

    wholly: list[str]
    partly: list[str]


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


SceneAnswer = (
    SightAnswer
    | RouteAnswer
    | RefusedRoute
    | AttackAnswer
    | RefusedAttack
    | TerrainAnswer
    | TemplateAnswer
)


def answer(table: Table, question: scene_questions.SceneQuestion) -> SceneAnswer:
    match question:
        case scene_questions.SightQuestion():
            return _sight(table, question)
        case scene_questions.RouteQuestion(id, to):
            route = route_finding(table, table.models[id], to)
            if route.refusal:
                return RefusedRoute(None, None, route.refusal)
            return RouteAnswer(route.cost, route.path)
        case scene_questions.TemplateQuestion(shape):
            under = template_finding(table, shape)
            return TemplateAnswer([m.id for m in under.wholly], [m.id for m in under.partly])
        case scene_questions.AttackQuestion():
            return _attack(table, question)
        case scene_questions.TerrainQuestion(at):
            return TerrainAnswer(table.ground.kinds_at(at))
        case unknown:
            assert_never(unknown)


def _sight(table: Table, question: scene_questions.SightQuestion) -> SightAnswer:
    viewer, target = table.models[question.viewer], table.models[question.target]
    apart, seen = distance(table, viewer, target), view(table, viewer, target)
    visible, line = sees_by(table, viewer, target, question.ruling), seen.line
    if question.ruling is scene_questions.SightRuling.CENTRES:
        line = viewer.at, target.at
    return SightAnswer(
        distance=apart,
        visible=visible,
        cover=bool(cover(table, viewer, target)),
        in_range=None if question.range is None else at_most(apart, question.range),
        line=line if visible else None,
        blockers=tuple(blocker.name for blocker in seen.blockers),
    )


def _attack(table: Table, question: scene_questions.AttackQuestion) -> AttackAnswer | RefusedAttack:
    attacker, target = table.models[question.attacker], table.models[question.target]
    plan = scene_attack(table, attacker, target, question.weapon)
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
