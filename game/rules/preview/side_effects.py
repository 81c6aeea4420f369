"""Previews of what an order would cause besides its roll: a lost Move (M6), or a fight (H20)."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from game.geometry import Circle
from game.model.checks import Check
from game.model.commands import (
    Attack,
    CastRitual,
    Charge,
    Command,
    Move,
    Switch,
    TakeShot,
    Target,
    UseGear,
)
from game.model.decisions import Decision, PickShot
from game.model.effects import LeaveArea
from game.model.events import FreeMoveSpent, PostureTaken, Switched
from game.model.model_state import Model
from game.model.profiles import GearUse
from game.model.table_state import Table
from game.model.terms import CrewId, ModelId, Posture
from game.rules.actions.reload_switch import SwitchProcedure
from game.rules.engine.hooks import Hook, hooks_of
from game.rules.queries import powers
from game.rules.queries.crews import starts_fight
from game.rules.queries.offers import turn_of
from game.rules.queries.powers import Power


def switches_for(table: Table, power: Power) -> Iterator[Switch]:
    """C4, C5: each Switch that would put an end to the reason for which it is refused."""
    model, switching = table.models[power.order.model], SwitchProcedure()
    for order in () if switching.refusal(table, model) else switching.choices(table, model):
        switched = Switched(model.id, order.slots, order.gear).apply(table)
        if powers.power_for(switched, power.order).refusal != power.refusal:
            yield order


def gives_up_move(table: Table, check: Check) -> bool:
    """M6: whether making this roll now, in its own Turn, would cost the roller its free Move."""
    model = table.models[check.roller]
    begun = replace(table, turn=turn_of(table, model))
    hooks = hooks_of(begun, model, Hook.on_attacking) if check.is_attack else ()
    results = (each for hook in hooks for each in hook.on_attacking(begun, model, check))
    return any(isinstance(each, FreeMoveSpent) for each in results)


def after_declaring(table: Table, model: Model) -> Table:
    """M6: returns the table once the Model has said that it will move after its shot."""
    return PostureTaken(model.id, Posture.ON_THE_MOVE).apply(table)


class FightCost(NamedTuple):
    """The rivals with whom an order would start a fight, and the RU that it costs (H20)."""

    rivals: tuple[CrewId, ...]
    ru: int
    """For all of them together. A loss is negative."""


def fight_cost(table: Table, decision: Decision, commands: Iterable[Command]) -> FightCost | None:
    """The fights that these commands would start, given one after another and going as meant.

    An Area that scatters is taken to land where it is aimed.
    """
    rivals: dict[CrewId, None] = {}
    for command in commands:
        for by, target in _hostile_acts(table, decision, command):
            if starts_fight(table, table.models[by], table.models[target]):
                rivals[table.models[target].side] = None
        if isinstance(command, Move):
            table = table.with_model(command.model, at=command.path[-1])
    if not rivals:
        return None
    terms = table.scenario.prices.of(table.crews[decision.crew].stance)
    return FightCost(tuple(rivals), terms.fight * len(rivals))


def _hostile_acts(
    table: Table, decision: Decision, command: Command
) -> Iterator[tuple[ModelId, ModelId]]:
    """Yields each Model that a command has attack or harm another, with its target."""
    match command:
        case Attack(model, target) | Charge(model, target):
            yield model, target
        case Move(_, _, errands):
            for errand in errands:
                yield from _hostile_acts(table, decision, errand.order)
        case TakeShot(mover) if isinstance(decision, PickShot):
            yield decision.shooter, mover
        case UseGear(model, _, on) | CastRitual(model, _, on):
            user = table.models[model]
            for power in powers.powers_of(table, user):
                if powers.aimed_at(power, on) == command:
                    yield from ((model, each.id) for each in _harmed(table, user, power.use, on))


def _harmed(table: Table, user: Model, use: GearUse, on: Target) -> Iterator[Model]:
    affected = powers.affected_models(table, user, use, on)
    if use.strike or powers.is_harmful(use):
        yield from affected
    for effect in use.on_pass:
        if isinstance(effect, LeaveArea) and effect.hazard:
            for point in on.points or [each.at for each in affected]:
                yield from powers.caught_in(table, Circle(point, effect.across / 2))
