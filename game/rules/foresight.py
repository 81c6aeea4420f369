"""What an order would bring about besides its roll. Like the previews, these roll no die."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from game.geometry import Circle, Path, Point, overlapping
from game.model.checks import Check
from game.model.commands import CastRitual, Switch, Target, UseGear
from game.model.effects import LeaveArea, OpenPortals
from game.model.events import FreeMoveSpent, PostureTaken, Switched
from game.model.models import Model
from game.model.profiles import Use
from game.model.table import Table
from game.model.terms import Posture
from game.rules.actions.procedure import turn_of
from game.rules.actions.weapons import Switching
from game.rules.combat.plan import attack_check
from game.rules.gear.using import Power, gear_of, rituals_of
from game.rules.hooks import Hook, borne, table_rules
from game.rules.options.lines_of_fire import LineOfFire, fire_on
from game.rules.options.snap_shot import SnapShot, sentries


class Footprint(NamedTuple):
    """The Area that gear or a Ritual leaves on each point that it is aimed at."""

    across: float
    harms: bool
    strays: bool
    """Whether a failure scatters it, instead of leaving none."""

    def at(self, point: Point) -> Circle:
        return Circle(point, self.across / 2)


def footprint(use: Use) -> Footprint | None:
    strays = any(isinstance(each, LeaveArea) and each.scatters for each in use.on_fail)
    for each in use.on_pass:
        if isinstance(each, LeaveArea | OpenPortals):
            harms = isinstance(each, LeaveArea) and each.hazard is not None
            return Footprint(each.across, harms, strays)
    return None


def caught_in(table: Table, area: Circle) -> list[Model]:
    """T8: those who would enter an Area by its being placed on them."""
    return [model for model in table.standing if overlapping(model.base, area)]


def powers_of(table: Table, model: Model) -> list[Power]:
    return [*gear_of(table, model), *rituals_of(table, model)]


def aimed_at(power: Power, on: Target) -> UseGear | CastRitual:
    return replace(power.order, on=on)


def power_for(table: Table, order: UseGear | CastRitual) -> Power:
    """The gear or Ritual that a legal order uses."""
    powers = powers_of(table, table.models[order.model])
    return next(each for each in powers if aimed_at(each, order.on) == order)


def switches_for(table: Table, power: Power) -> Iterator[Switch]:
    """C4, C5: each Switch that would put an end to the reason for which it is refused."""
    model, switching = table.models[power.order.model], Switching()
    for order in () if switching.refusal(table, model) else switching.choices(table, model):
        switched = Switched(model.id, order.slots, order.gear).apply(table)
        if power_for(switched, power.order).refusal != power.refusal:
            yield order


def attack_of(table: Table, order: UseGear | CastRitual) -> Check | None:
    """The Attack that follows if a legal order's own Check is passed."""
    strike = power_for(table, order).use.strike
    if not strike or not order.on.model:
        return None
    return attack_check(table, table.models[order.model], table.models[order.on.model], strike)


def gives_up_move(table: Table, check: Check) -> bool:
    """M6: whether making this roll now, in its own Turn, would cost the roller its free Move."""
    model = table.models[check.roller]
    begun = replace(table, turn=turn_of(table, model))
    hooks = borne(begun, model, Hook.on_attacking) if check.is_attack else ()
    results = (each for hook in hooks for each in hook.on_attacking(begun, model, check))
    return any(isinstance(each, FreeMoveSpent) for each in results)


def after_declaring(table: Table, model: Model) -> Table:
    """M6: as it would be once the Model had said that it will move after its shot."""
    return PostureTaken(model.id, Posture.ON_THE_MOVE).apply(table)


def snap_threats(table: Table, mover: Model, path: Path) -> list[tuple[Model, LineOfFire]]:
    """M7: each Hostile who could take a Snap Shot at this move, and where."""
    if len(path) < 2 or not any(isinstance(rule, SnapShot) for rule in table_rules(table)):
        return []
    lines = ((each, fire_on(table, mover, path, each)) for each in sentries(table, mover, path))
    return [(shooter, line) for shooter, line in lines if line.best]
