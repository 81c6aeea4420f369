"""Searches bot games for positions that are worth a screenshot."""

from collections.abc import Callable, Iterator
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from game.geometry import between
from game.geometry.regions import region_of
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.decisions import TakeTurn
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Condition
from game.rules.preview.attack_positions import AttackZone, attack_zones
from game.rules.preview.moves import move_and_attack
from game.rules.queries.paths import mover
from game.rules.queries.stalking import nearest_noticed, notices
from game.rules.queries.stats import speed

_SEEDS = 40

SubjectFinder = Callable[[Table, Model], Model | None]
"""Given the Character whose Turn begins: the Model to look at, if the moment is a good one."""


class ScreenshotPosition(NamedTuple):
    """A match, the Character whose Turn begins, and the Model to look at."""

    match: Match
    """People hold every seat."""
    actor: Model
    subject: Model


def find_position(choices: Choices, find_subject: SubjectFinder) -> ScreenshotPosition:
    """Has bots play one seed after another, from the chosen one, until a subject is found."""
    for seed in range(choices.seed or 0, (choices.seed or 0) + _SEEDS):
        setup = resolve(replace(choices, seed=seed))
        match = Match.new(setup, ["greedy"] * len(setup.crews))
        for actor in _turns(match):
            if subject := find_subject(match.table, actor):
                match.seats = (None,) * len(setup.crews)
                return ScreenshotPosition(match, actor, subject)
    raise LookupError(
        f"{_SEEDS} games of {choices.scenario} had no moment for {find_subject.__name__}"
    )


def calm_herd_ahead(table: Table, actor: Model) -> Model | None:
    """An animal of a Calm herd that notices nobody, but would if the Character walked in."""
    animals = _around(table, actor, 13, lambda each: each.is_animal)
    if len(animals) < 3 or Condition.HIDDEN in actor.conditions:
        return None
    if any(each.is_alert for each in animals) or _around(table, actor, 14, lambda m: m.is_foe):
        return None
    if nearest_noticed(table, animals) or dist(actor.at, animals[0].at) < 8:
        return None
    nearer = replace(actor, at=between(actor.at, animals[0].at, 0.25))
    return animals[0] if notices(table, animals, nearer) else None


def shot_round_cover(table: Table, actor: Model) -> Model | None:
    """An animal that can be shot at two different odds, depending on the Move."""
    inches = speed(table, actor)
    for animal in _around(table, actor, 12, lambda each: each.is_animal):
        if move_and_attack(table, actor, animal, inches, "bow"):
            area = mover(table, actor).reach(actor.at, inches)
            found = attack_zones(table, actor, animal, area)
            if sum(dist(each.inner_point, animal.at) > 4 and _is_large(each) for each in found) > 1:
                return animal
    return None


def herd_to_drive(table: Table, actor: Model) -> Model | None:
    """An animal of a whole herd, near enough to drive but not to strike."""
    animals = _around(table, actor, 9, lambda each: each.is_animal)
    return animals[0] if len(animals) >= 3 and dist(actor.at, animals[0].at) > 6 else None


def surrounded_adversary(table: Table, actor: Model) -> Model | None:
    """An Adversary that has turned some cards, with the crew about it."""
    for foe in _around(table, actor, 8, lambda each: each.is_foe):
        if len(foe.action_cards) > 1 and len(_around(table, foe, 9, lambda m: m.is_crew)) >= 3:
            return foe
    return None


def contested_herd(table: Table, actor: Model) -> Model | None:
    """An animal with three crews round it. An archer's Turn would label every one of them."""
    if table.clock.round < 2 or any(item.weapon.strike.shooting for item in actor.items):
        return None
    for animal in _around(table, actor, 10, lambda each: each.is_animal):
        crews = {each.side for each in _around(table, animal, 8, lambda each: each.is_crew)}
        if len(crews) >= 3 and move_and_attack(table, actor, animal, speed(table, actor)):
            return animal
    return None


def _turns(match: Match) -> Iterator[Model]:
    while decision := match.decision:
        if isinstance(decision, TakeTurn) and not match.table.turn:
            actor = match.table.models[decision.models[0]]
            if actor.is_character:
                yield actor
        match.submit(match.bot_command())


def _around(
    table: Table, model: Model, inches: float, sort: Callable[[Model], bool]
) -> list[Model]:
    """Returns the Models of a sort within a distance, the nearest first."""
    near = (each for each in table.standing if sort(each) and dist(each.at, model.at) < inches)
    return sorted(near, key=lambda each: dist(each.at, model.at))


def _is_large(zone: AttackZone) -> bool:
    return sum(region_of(each).area for each in zone.regions) > 5
