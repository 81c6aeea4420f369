"""Reload and Switch (A9, A10)."""

from collections.abc import Iterator
from itertools import combinations

from game.model.commands import Reload, Switch
from game.model.events import Reloaded, Switched
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Action
from game.rules.actions.procedure import ActionProcedure, Refusal
from game.rules.frames import Play

HANDS = 2


class Reloading(ActionProcedure[Reload]):
    order = Reload
    action = Action.RELOAD
    rule = "A9"
    summary = "Loads a Readied Shooting weapon. It adds no Ammo."
    base_ticks = 1

    def lack(self, table: Table, model: Model) -> Refusal | None:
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

    def ticks(self, table: Table, model: Model, order: Reload | None) -> int:
        return self.base_ticks + (model.items[order.slot].weapon.reload_ticks if order else 0)

    def perform(self, play: Play, model: Model, order: Reload) -> None:
        play.do(Reloaded(model.id, order.slot))


class Switching(ActionProcedure[Switch]):
    order = Switch
    action = Action.SWITCH
    rule = "A10"
    summary = "Readies two one-handed items, or one two-handed item, from what it carries."
    base_ticks = 1

    def lack(self, table: Table, model: Model) -> Refusal | None:
        return None if model.items else Refusal("no weapons", f"{model.name} carries no weapon.")

    def choices(self, table: Table, model: Model) -> Iterator[Switch]:
        """C3."""
        now = tuple(slot for slot, item in enumerate(model.items) if item.readied)
        for count in range(HANDS, -1, -1):
            for slots in combinations(range(len(model.items)), count):
                if slots != now and sum(model.items[s].weapon.hands for s in slots) <= HANDS:
                    yield Switch(model.id, slots)

    def objection(self, table: Table, model: Model, order: Switch) -> str | None:
        if Switch(model.id, tuple(sorted(order.slots))) in self.choices(table, model):
            return None
        return "Switch to another set that it carries, and that two hands can hold."

    def perform(self, play: Play, model: Model, order: Switch) -> None:
        play.do(Switched(model.id, tuple(sorted(order.slots))))
