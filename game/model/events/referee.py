"""The events of changes that the players made by hand."""

from msgspec.structs import replace

from game.model.commands import MoveModel, SetCondition, SetWounds, SkipTurn
from game.model.events.base import Event
from game.model.table import Table
from game.model.terms import CrewId, ModelId


class Refereed(Event, frozen=True, tag="refereed"):
    """The players made a ruling. The events of the change itself follow."""

    ruling: MoveModel | SetWounds | SetCondition | SkipTurn

    def apply(self, table: Table) -> Table:
        return replace(table, rulings=table.rulings + 1)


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
