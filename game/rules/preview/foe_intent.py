"""Predicts what a Foe would do if its Turn came now, from that Turn's chance tree (F1-F3, F6)."""

from collections.abc import Iterable
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from game.geometry import Path
from game.model.events import ActionCardTurned, Moved, StepTaken
from game.model.model_state import Model
from game.model.profiles import AttackProfile
from game.model.table_state import Table
from game.model.terms import Condition, ModelId, Step, Tree
from game.rules.foes.decision_trees import FoeTurn, behaviour_of, steps_of
from game.rules.preview.chance_tree import ChanceOutcome, enumerate_outcomes
from game.rules.queries.adversaries import card_in_play
from game.rules.queries.attack_plan import AttackMeans, AttackPlan, attack_check


class PossibleTurn(NamedTuple):
    """One way in which a Foe's Turn may go."""

    chance: float
    gambit: str
    """The name of its card's attack, if it turns cards."""
    tree: Tree
    step: Step | None
    """None if it spends the Turn on Recovering."""
    target: ModelId | None
    path: Path


class FoePrediction(NamedTuple):
    """A Foe's possible Turns, and whom they would attack."""

    foe: Model
    possible_turns: list[PossibleTurn]
    """The likeliest first."""
    attacks: dict[ModelId, float]
    """Each Model's chance to be attacked by it, hit or miss."""
    plans: dict[ModelId, AttackPlan]
    """The Attack on each of those, if its card lies face up (V9)."""


def tree_steps(table: Table, tree: Tree) -> list[Step]:
    """F3: a tree's questions in order, down to Hold."""
    return [*(each.step for each in steps_of(table, tree)), Step.HOLD]


def turn_takers(table: Table) -> list[Model]:
    """One Foe for each Turn to come: a band takes a single one."""
    foes = (each for each in table.standing if each.is_foe and not each.inert)
    return list({each.band or each.id: each for each in foes}.values())


def predict_foe(table: Table, foe: Model) -> list[FoePrediction]:
    """Returns a prediction for a Foe and each of its band, over all the cards that may come."""
    if foe.inert:
        return []
    outcomes = enumerate_outcomes(table, FoeTurn(foe.id))
    return [_prediction(table, each, outcomes) for each in table.band(foe) if each.on_table]


def could_attack(table: Table, foe: Model, target: Model) -> list[ModelId]:
    """Returns those of a Foe's band who could attack the target if all others were Hidden."""
    hidden = {
        each.id: replace(each, conditions=each.conditions | {Condition.HIDDEN: None})
        for each in table.standing
        if each.is_crew and each.id != target.id
    }
    alone = predict_foe(replace(table, models=table.models | hidden), foe)
    return [each.foe.id for each in alone if target.id in each.attacks]


def _prediction(table: Table, foe: Model, outcomes: Iterable[ChanceOutcome]) -> FoePrediction:
    chances: dict[PossibleTurn, float] = {}
    attacks: dict[ModelId, float] = {}
    plans: dict[ModelId, AttackPlan] = {}
    for outcome in outcomes:
        course = _possible_turn(table, foe, outcome)
        chances[course] = chances.get(course, 0) + outcome.chance
        threats = [each for each in outcome.threats if each.attacker == foe.id]
        for target in dict.fromkeys(each.target for each in threats):
            spared = prod(1 - each.chance for each in threats if each.target == target)
            attacks[target] = attacks.get(target, 0) + outcome.chance * (1 - spared)
            if foe.next_card and target not in plans:
                _, strike = card_in_play(table, foe, foe.next_card)
                plans[target] = _plan(outcome.table, foe.id, target, strike)
    courses = [course._replace(chance=chance) for course, chance in chances.items()]
    courses.sort(key=lambda each: -round(each.chance, 9))
    return FoePrediction(foe, courses, attacks, plans)


def _plan(table: Table, foe: ModelId, victim: ModelId, strike: AttackProfile) -> AttackPlan:
    attacker, target = table.models[foe], table.models[victim]
    check = attack_check(table, attacker, target, strike)
    return AttackPlan(attacker, target, AttackMeans(strike), check)


def _possible_turn(table: Table, foe: Model, outcome: ChanceOutcome) -> PossibleTurn:
    """Returns the Turn with a chance of 0, so that outcomes that come to the same are equal."""
    events = outcome.events
    card = next((each for each in events if isinstance(each, ActionCardTurned)), None)
    gambit, tree = (card.gambit, card.tree) if card else ("", behaviour_of(table, foe, None).tree)
    legs = (each.paths.get(foe.id, ()) for each in events if isinstance(each, Moved))
    path = (foe.at, *(point for leg in legs for point in leg[1:]))
    taken = next((e for e in events if isinstance(e, StepTaken) and e.model == foe.id), None)
    step, target = (taken.step, taken.target) if taken else (None, None)
    return PossibleTurn(0, gambit, tree, step, target, path)
