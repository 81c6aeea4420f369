"""The Reload and Switch Actions (A9, A10)."""

from collections.abc import Iterator
from itertools import combinations

from game.model.commands import Reload, Switch
from game.model.events import Reloaded, Switched
from game.model.model_state import Model
from game.model.setup import HANDS
from game.model.table_state import Table
from game.model.terms import Action
from game.rules.actions.procedure import ActionProcedure
from game.rules.engine.procedure import Refusal
from game.rules.engine.tasks import Play


class ReloadProcedure(ActionProcedure[Reload]):
    """Reload (A9)."""

    order = Reload
    action = Action.RELOAD
    rule = "A9"
    summary = "Loads a Readied Shooting weapon. It adds no Ammo."
    base_ticks = 1

    def unmet_requirement(self, table: Table, model: Model) -> Refusal | None:
        shooters = [item for item in model.items if item.readied and item.ammo is not None]
        if any(self.choices(table, model)):
            return None
        if not shooters:
            return Refusal("nothing to load", f"{model.name} has no Shooting weapon Readied.")
        if any(item.ammo for item in shooters):
            return Refusal("is loaded", f"{model.name}’s weapon is loaded already.")
        return Refusal("no Ammo", f"{model.name} has no Ammo left.")

    def choices(self, table: Table, model: Model) -> Iterator[Reload]:
        for slot, item in enumerate(model.items):
            if item.readied and item.ammo and not item.loaded:
                yield Reload(model.id, slot)

    def objection(self, table: Table, model: Model, order: Reload) -> str | None:
        if order in self.choices(table, model):
            return None
        if order.slot not in range(len(model.items)):
            return f"{model.name} has no such weapon."
        item = model.items[order.slot]
        if item.ammo is None:
            return f"The {item.weapon.name} is not a Shooting weapon."
        if not item.ammo:
            return f"The {item.weapon.name} has no Ammo left."
        return f"The {item.weapon.name} is {'loaded already' if item.readied else 'stowed'}."

    def ticks(self, table: Table, model: Model, order: Reload | None) -> int:
        return self.base_ticks + (model.items[order.slot].weapon.reload_ticks if order else 0)

    def perform(self, play: Play, model: Model, order: Reload) -> None:
        play.do(Reloaded(model.id, order.slot))


class SwitchProcedure(ActionProcedure[Switch]):
    """Switch (A10)."""

    order = Switch
    action = Action.SWITCH
    rule = "A10"
    summary = "Readies two one-handed items, or one two-handed item, from what it carries."
    base_ticks = 1

    def unmet_requirement(self, table: Table, model: Model) -> Refusal | None:
        if any(self.choices(table, model)):
            return None
        return Refusal("no weapons", f"{model.name} carries nothing to Ready.")

    def choices(self, table: Table, model: Model) -> Iterator[Switch]:
        """Yields each other set of items that the Model can hold (C3, C5)."""
        weapons = [(n, item.weapon.hands, item.readied) for n, item in enumerate(model.items)]
        gear = [(n, each.gear.hands, each.readied) for n, each in enumerate(model.gear)]
        now = _held(weapons), _held(gear)
        for slots, hands in _holdable_sets(weapons, HANDS):
            for kit, _ in _holdable_sets(gear, HANDS - hands):
                if (slots, kit) != now:
                    yield Switch(model.id, slots, kit)

    def objection(self, table: Table, model: Model, order: Switch) -> str | None:
        if _normalised(order) in self.choices(table, model):
            return None
        return "Switch to another set that it carries, and that two hands can hold."

    def perform(self, play: Play, model: Model, order: Switch) -> None:
        order = _normalised(order)
        play.do(Switched(model.id, order.slots, order.gear))


Carried = list[tuple[int, int, bool]]
"""Each thing's place, the hands that it takes, and whether it is Readied."""


def _held(carried: Carried) -> tuple[int, ...]:
    return tuple(slot for slot, _, readied in carried if readied)


def _holdable_sets(carried: Carried, free: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each set that so many hands can hold, the fullest first, and the hands that it takes."""
    holdable = [each for each in carried if each[1]]
    for count in range(free, -1, -1):
        for things in combinations(holdable, count):
            if (hands := sum(each[1] for each in things)) <= free:
                yield tuple(each[0] for each in things), hands


def _normalised(order: Switch) -> Switch:
    return Switch(order.model, tuple(sorted(order.slots)), tuple(sorted(order.gear)))
