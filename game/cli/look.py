"""`huntfield look`: the answers to a scene's questions."""

from argparse import Namespace

from game.cli import console
from game.content.scenes import read_scene
from game.geometry import Point
from game.model.checks import Roll, Sway
from game.model.scenes import (
    AttackQuestion,
    RouteQuestion,
    SceneQuestion,
    SightQuestion,
    TerrainQuestion,
)
from game.model.table import Table
from game.records.phrases import count, inches, listed
from game.rules.answers import (
    Answer,
    AttackAnswer,
    RefusedAttack,
    RouteAnswer,
    SightAnswer,
    TerrainAnswer,
    answer,
)

_SWAYS = {Sway.ADVANTAGE: "Advantage", Sway.DISADVANTAGE: "Disadvantage", Sway.NO_DT: "no Defence"}


def run(arguments: Namespace) -> int:
    scene = read_scene(arguments.scene)
    for warning in scene.warnings:
        console.warn(f"{arguments.scene}: {warning}")
    answers = [answer(scene.table, question) for question in scene.questions]
    if arguments.json:
        console.say_json({"answers": answers})
    elif not answers:
        console.say("This scene asks nothing. Put its questions in a list called “ask”.")
    else:
        for question, reply in zip(scene.questions, answers, strict=True):
            console.say(_in_words(scene.table, question, reply))
    return 0


def _in_words(table: Table, question: SceneQuestion, reply: Answer) -> str:
    name = {id: model.name for id, model in table.models.items()}
    match question, reply:
        case SightQuestion(viewer, target, limit), SightAnswer() as sight:
            return f"{name[viewer]} to {name[target]}: {_range(sight, limit)}. {_view(sight)}."
        case RouteQuestion(model, to), RouteAnswer(cost):
            way = "there is no route" if cost is None else f"a move of {inches(cost, 2)}"
            return f"{name[model]} to {_point(to)}: {way}."
        case AttackQuestion(attacker, target), AttackAnswer() as odds:
            return f"{name[attacker]} attacks {name[target]} ({odds.weapon}): {_odds(odds)}"
        case AttackQuestion(attacker, target), RefusedAttack(reason=reason):
            return f"{name[attacker]} cannot attack {name[target]}. {reason}"
        case TerrainQuestion(at), TerrainAnswer(kinds):
            return f"At {_point(at)}: {listed(kind.title() for kind in kinds) or 'open ground'}."
    raise TypeError(f"{reply} does not answer {question}")


def _range(sight: SightAnswer, limit: float | None) -> str:
    if limit is None:
        return f"{inches(sight.distance, 2)} apart"
    # A close call shows more digits, so that it never reads "12” of 12”, out of range".
    digits = 4 if abs(sight.distance - limit) < 0.01 and not sight.in_range else 2
    verdict = "in range" if sight.in_range else "out of range"
    return f"{verdict}, {inches(sight.distance, digits)} of {inches(limit, 4)}"


def _view(sight: SightAnswer) -> str:
    if sight.visible:
        return "Visible, with Cover" if sight.cover else "Visible"
    return f"Not visible: blocked by {listed(dict.fromkeys(sight.blockers))}"


def _odds(attack: AttackAnswer) -> str:
    dice = f"{attack.pool} {'die' if attack.pool == 1 else 'dice'}"
    against = f"Defence {attack.dt}" if attack.dt else "the Difficulty Die alone"
    roll = "" if attack.roll is Roll.NORMAL else f", with {attack.roll.label}"
    average = sum(wounds * chance for wounds, chance in enumerate(attack.wounds))
    sways = "".join(f" {each.source}: {_SWAYS[each.effect]}." for each in attack.modifiers)
    return (
        f"{dice} against {against}{roll}, for {count(attack.ticks, 'Tick')}."
        f" {attack.hit:.1%} to hit, and {average:.2f} Wounds on average.{sways}"
    )


def _point(point: Point) -> str:
    return f"({point[0]:g}, {point[1]:g})"
