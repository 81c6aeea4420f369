"""Events of dice, Wounds, Conditions and weapons."""

from typing import Any

from msgspec.structs import replace

from game.model.checks import Check, Modifier, Roll, Throw
from game.model.events.base import Event
from game.model.models import Whereabouts
from game.model.table import Table
from game.model.terms import Condition, ModelId, Posture


class Checked(Event, frozen=True, tag="check"):
    """Any Check but an Attack."""

    purpose: str
    """Completes "rolls to ...": `harvest`, `keep their footing`."""
    check: Check
    throw: Throw


class Attacked(Event, frozen=True, tag="attack"):
    attacker: ModelId
    target: ModelId
    weapon: str
    shooting: bool
    terror: bool
    dice: tuple[int, ...]
    difficulty: tuple[int, ...]
    dt: int | None
    roll: Roll
    modifiers: tuple[Modifier, ...]
    needed: int
    successes: int
    pow: int
    wounds: int
    """Dealt, before any cap."""

    @property
    def throw(self) -> Throw:
        return Throw(self.dice, self.difficulty, self.needed)

    def apply(self, table: Table) -> Table:
        return table.with_model(self.attacker, impatient=False)


class CritFired(Event, frozen=True, tag="crit_fired"):
    model: ModelId
    ability: Condition
    mark: str

    def apply(self, table: Table) -> Table:
        return replace(table, spent=(*table.spent, self.mark))


class Wounded(Event, frozen=True, tag="wounded"):
    model: ModelId
    wounds: int
    """Lost: never more than it had."""
    cause: str
    by: ModelId | None

    def apply(self, table: Table) -> Table:
        lost = table.models[self.model].lost + self.wounds
        return table.with_model(self.model, lost=lost, bloodied=True)


class Died(Event, frozen=True, tag="died"):
    model: ModelId
    by: ModelId | None

    def apply(self, table: Table) -> Table:
        return table.with_model(self.model, whereabouts=Whereabouts.DEAD)


class ConditionGained(Event, frozen=True, tag="condition_gained"):
    model: ModelId
    condition: Condition
    source: ModelId | None

    def apply(self, table: Table) -> Table:
        conditions = table.models[self.model].conditions | {self.condition: self.source}
        return table.with_model(self.model, conditions=conditions)


class ConditionShrugged(Event, frozen=True, tag="condition_shrugged"):
    """The Model is immune."""

    model: ModelId
    condition: Condition


class ConditionCleared(Event, frozen=True, tag="condition_cleared"):
    model: ModelId
    condition: Condition

    def apply(self, table: Table) -> Table:
        had = table.models[self.model].conditions
        kept = {each: source for each, source in had.items() if each is not self.condition}
        return table.with_model(self.model, conditions=kept)


class PostureTaken(Event, frozen=True, tag="posture_taken"):
    model: ModelId
    posture: Posture

    def apply(self, table: Table) -> Table:
        postures = dict.fromkeys((*table.models[self.model].postures, self.posture))
        return table.with_model(self.model, postures=tuple(postures))


class PostureLapsed(Event, frozen=True, tag="posture_lapsed"):
    model: ModelId
    posture: Posture

    def apply(self, table: Table) -> Table:
        had = table.models[self.model].postures
        return table.with_model(self.model, postures=tuple(p for p in had if p is not self.posture))


class AmmoSpent(Event, frozen=True, tag="ammo_spent"):
    model: ModelId
    slot: int
    left: int

    def apply(self, table: Table) -> Table:
        return _with_item(table, self.model, self.slot, ammo=self.left, loaded=False)


class Reloaded(Event, frozen=True, tag="reloaded"):
    model: ModelId
    slot: int

    def apply(self, table: Table) -> Table:
        return _with_item(table, self.model, self.slot, loaded=True)


class Switched(Event, frozen=True, tag="switched"):
    model: ModelId
    slots: tuple[int, ...]

    def apply(self, table: Table) -> Table:
        had = enumerate(table.models[self.model].items)
        items = tuple(replace(item, readied=slot in self.slots) for slot, item in had)
        return table.with_model(self.model, items=items)


def _with_item(table: Table, model: ModelId, slot: int, **changes: Any) -> Table:  # noqa: ANN401
    items = list(table.models[model].items)
    items[slot] = replace(items[slot], **changes)
    return table.with_model(model, items=tuple(items))
