"""Whether a command would start a fight, and what that would cost, before it is given (H20)."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from game.geometry import Circle, overlapping
from game.model.commands import Attack, CastRitual, Charge, Command, Move, TakeShot, Target, UseGear
from game.model.decisions import Decision, PickShot
from game.model.effects import LeaveArea
from game.model.models import Model
from game.model.profiles import Use
from game.model.table import Table
from game.model.terms import CrewId, ModelId
from game.rules.gear.aiming import subjects
from game.rules.gear.using import gear_of, is_harmful, rituals_of
from game.rules.scenarios.rivals import starts_fight


class Provocation(NamedTuple):
    rivals: tuple[CrewId, ...]
    ru: int
    """For all of them together. A loss is negative."""


def provocation(
    table: Table, decision: Decision, commands: Iterable[Command]
) -> Provocation | None:
    """The fights that these commands would start, given one after another and going as meant.

    An Area that scatters is taken to land where it is aimed.
    """
    rivals: dict[CrewId, None] = {}
    for command in commands:
        for by, target in _wrongs(table, decision, command):
            if starts_fight(table, table.models[by], table.models[target]):
                rivals[table.models[target].side] = None
        if isinstance(command, Move):
            table = table.with_model(command.model, at=command.path[-1])
    if not rivals:
        return None
    terms = table.scenario.prices.of(table.crews[decision.crew].stance)
    return Provocation(tuple(rivals), terms.fight * len(rivals))


def _wrongs(
    table: Table, decision: Decision, command: Command
) -> Iterator[tuple[ModelId, ModelId]]:
    """Who would wrong whom."""
    match command:
        case Attack(model, target) | Charge(model, target):
            yield model, target
        case Move(_, _, errands):
            for errand in errands:
                yield from _wrongs(table, decision, errand.order)
        case TakeShot(mover) if isinstance(decision, PickShot):
            yield decision.shooter, mover
        case UseGear(model, _, on) | CastRitual(model, _, on):
            user = table.models[model]
            for power in (*gear_of(table, user), *rituals_of(table, user)):
                if replace(power.order, on=on) == command:
                    yield from ((model, each.id) for each in _harmed(table, user, power.use, on))


def _harmed(table: Table, user: Model, use: Use, on: Target) -> Iterator[Model]:
    affected = subjects(table, user, use, on)
    if use.strike or is_harmful(use):
        yield from affected
    for effect in use.on_pass:
        if isinstance(effect, LeaveArea) and effect.hazard:
            for point in on.points or [each.at for each in affected]:
                area = Circle(point, effect.across / 2)
                yield from (each for each in table.standing if overlapping(each.base, area))
