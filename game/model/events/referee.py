"""The events of changes that the players made by hand."""

from msgspec.structs import replace

from game.model.commands import AnyRuling
from game.model.events.base import Event
from game.model.model_state import Model, Whereabouts
from game.model.table_state import Table
from game.model.terms import CrewId, ModelId


class Refereed(Event, frozen=True, tag="refereed", omit_defaults=True):
    """The players made a ruling. The events of the change itself follow."""

    ruling: AnyRuling
    name: str = ""
    """The name of the Model that it adds, or of the thing whose Ammo it sets."""

    def apply(self, table: Table) -> Table:
        return replace(table, rulings=table.rulings + 1)


class AmmoSet(Event, frozen=True, tag="ammo_set"):
    """The referee set the Ammo of a weapon, or of Special Gear."""

    model: ModelId
    slot: int
    ammo: int
    is_gear: bool

    def apply(self, table: Table) -> Table:
        change = table.with_gear if self.is_gear else table.with_item
        return change(self.model, self.slot, ammo=self.ammo)


class ModelAdded(Event, frozen=True, tag="model_added"):
    """The referee added a Model."""

    newcomer: Model

    def apply(self, table: Table) -> Table:
        return table.with_models([self.newcomer])


class ModelRemoved(Event, frozen=True, tag="model_removed"):
    """The referee took a Model out of the game."""

    model: ModelId

    def apply(self, table: Table) -> Table:
        return table.with_model(self.model, whereabouts=Whereabouts.REMOVED)


class CarcassRemoved(Event, frozen=True, tag="carcass_removed"):
    """The referee took a carcass off the table."""

    token: int

    def apply(self, table: Table) -> Table:
        return replace(table, tokens=tuple(each for each in table.tokens if each.id != self.token))


class RuChanged(Event, frozen=True, tag="ru_changed"):
    """The referee added RU to a crew's score, or took some away."""

    crew: CrewId
    ru: int

    def apply(self, table: Table) -> Table:
        return table.with_crew(self.crew, referee_ru=table.crews[self.crew].referee_ru + self.ru)


class FightsCleared(Event, frozen=True, tag="fights_cleared"):
    """The referee ruled that a crew has started no fight (H20)."""

    crew: CrewId

    def apply(self, table: Table) -> Table:
        return table.with_crew(self.crew, fights=())


class Rewound(Event, frozen=True, tag="rewound"):
    """The players went back to the start of this Model's Turn, from later in the game."""

    model: ModelId
    from_round: int

    def apply(self, table: Table) -> Table:
        return replace(table, rulings=table.rulings + 1)


class SeatChanged(Event, frozen=True, tag="seat_changed"):
    """A crew changed hands. `was` and `now` are each a bot's name, or None for a person."""

    crew: CrewId
    was: str | None
    now: str | None
