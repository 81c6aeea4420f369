"""The event of a change that the players made by hand."""

from msgspec.structs import replace

from game.model.commands import MoveModel, SetCondition, SetWounds, SkipTurn
from game.model.events.base import Event
from game.model.table import Table


class Refereed(Event, frozen=True, tag="refereed"):
    """The events of the change itself follow."""

    ruling: MoveModel | SetWounds | SetCondition | SkipTurn

    def apply(self, table: Table) -> Table:
        return replace(table, rulings=table.rulings + 1)
