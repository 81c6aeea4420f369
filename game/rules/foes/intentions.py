"""What a Foe would do if its Turn came now, found by rehearsing that Turn (F1-F3, F6)."""

from collections.abc import Iterable
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from game.geometry import Path
from game.model.events import ActionCardTurned, Moved, StepTaken
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Condition, ModelId, Step, Tree
from game.rules.foes.turn import FoeTurn, mind_of, steps_of
from game.rules.piecemeal import Work
from game.rules.rehearsal import Future, rehearse


class Course(NamedTuple):
    """One way in which a Foe's Turn may go."""

    chance: float
    gambit: str
    """The name of its card's attack, if it turns cards."""
    tree: Tree
    step: Step | None
    """None if it spends the Turn on Recovering."""
    target: ModelId | None
    path: Path


class Intent(NamedTuple):
    foe: Model
    courses: list[Course]
    """The likeliest first."""
    attacks: dict[ModelId, float]
    """Each Model's chance to be attacked by it, hit or miss."""


def tree_steps(table: Table, tree: Tree) -> list[Step]:
    """F3: a tree's questions in order, down to Hold."""
    return [*(each.step for each in steps_of(table, tree)), Step.HOLD]


def turn_takers(table: Table) -> list[Model]:
    """One Foe for each Turn to come: a band takes a single one."""
    return list({each.band or each.id: each for each in table.standing if each.is_foe}.values())


def intents(table: Table, foe: Model) -> Work[list[Intent]]:
    """Its own, and those of the rest of its band, over all the cards that may come."""
    futures = yield from rehearse(table, FoeTurn(foe.id))
    return [_intent(table, each, futures) for each in table.band(foe) if each.on_table]


def could_attack(table: Table, foe: Model, target: Model) -> Work[list[ModelId]]:
    """Those of its band who could attack the target, if nobody else drew their eye."""
    hidden = {
        each.id: replace(each, conditions=each.conditions | {Condition.HIDDEN: None})
        for each in table.standing
        if each.is_crew and each.id != target.id
    }
    alone = yield from intents(replace(table, models=table.models | hidden), foe)
    return [each.foe.id for each in alone if target.id in each.attacks]


def _intent(table: Table, foe: Model, futures: Iterable[Future]) -> Intent:
    chances: dict[Course, float] = {}
    attacks: dict[ModelId, float] = {}
    for future in futures:
        course = _course(table, foe, future)
        chances[course] = chances.get(course, 0) + future.chance
        threats = [each for each in future.threats if each.attacker == foe.id]
        for target in dict.fromkeys(each.target for each in threats):
            spared = prod(1 - each.chance for each in threats if each.target == target)
            attacks[target] = attacks.get(target, 0) + future.chance * (1 - spared)
    courses = [course._replace(chance=chance) for course, chance in chances.items()]
    return Intent(foe, sorted(courses, key=lambda each: -round(each.chance, 9)), attacks)


def _course(table: Table, foe: Model, future: Future) -> Course:
    """With no chance as yet, so that futures that come to the same are equal."""
    events = future.events
    card = next((each for each in events if isinstance(each, ActionCardTurned)), None)
    gambit, tree = (card.gambit, card.tree) if card else ("", mind_of(table, foe, None).tree)
    legs = (each.paths.get(foe.id, ()) for each in events if isinstance(each, Moved))
    path = (foe.at, *(point for leg in legs for point in leg[1:]))
    taken = next((e for e in events if isinstance(e, StepTaken) and e.model == foe.id), None)
    step, target = (taken.step, taken.target) if taken else (None, None)
    return Course(0, gambit, tree, step, target, path)
