"""Events of Special Gear, Rituals, and what they leave behind."""

from msgspec.structs import replace

from game.model.commands import Target
from game.model.effects import Mark
from game.model.events.base import Event
from game.model.table_state import Area, Table
from game.model.terms import Condition, ModelId


class GearUsed(Event, frozen=True, tag="gear_used"):
    """Special Gear was used, and its Ammo spent. The Check follows."""

    model: ModelId
    slot: int
    on: Target

    def apply(self, table: Table) -> Table:
        ammo = table.models[self.model].gear[self.slot].ammo
        return table.with_gear(self.model, self.slot, ammo=ammo - 1)


class RitualBegun(Event, frozen=True, tag="ritual_begun"):
    """A Model began a Ritual. The Check follows."""

    model: ModelId
    ritual: str
    name: str
    on: Target


class RitualCast(Event, frozen=True, tag="ritual_cast"):
    model: ModelId
    ritual: str
    name: str
    on: Target

    def apply(self, table: Table) -> Table:
        return table.with_model(self.model, cast=(*table.models[self.model].cast, self.ritual))


class Marked(Event, frozen=True, tag="marked"):
    model: ModelId
    mark: Mark

    def apply(self, table: Table) -> Table:
        marks = dict.fromkeys((*table.models[self.model].marks, self.mark))
        return table.with_model(self.model, marks=tuple(marks))


class MarkFaded(Event, frozen=True, tag="mark_faded"):
    model: ModelId
    mark: Mark

    def apply(self, table: Table) -> Table:
        had = table.models[self.model].marks
        return table.with_model(self.model, marks=tuple(m for m in had if m != self.mark))


class WeaponCoated(Event, frozen=True, tag="weapon_coated"):
    model: ModelId
    slot: int
    crit: Condition

    def apply(self, table: Table) -> Table:
        crits = dict.fromkeys((*table.models[self.model].items[self.slot].crits, self.crit))
        return table.with_item(self.model, self.slot, crits=tuple(crits))


class AreaEntered(Event, frozen=True, tag="area_entered"):
    """A Model entered an Area that reacts to it. A trap is gone once sprung."""

    model: ModelId
    area: Area

    def apply(self, table: Table) -> Table:
        if not self.area.trap:
            return table
        areas = list(table.areas)
        areas.remove(self.area)
        return replace(table, areas=tuple(areas))
