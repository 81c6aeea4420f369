"""Events that any goal may use: markers and counters. Each carries its own line of the log."""

from msgspec.structs import replace

from game.geometry import Circle
from game.model.events.base import Event
from game.model.table import Table
from game.model.terms import CrewId


class MarkerPlaced(Event, frozen=True, tag="marker_placed"):
    """A marker was put on the table, or moved if one of that name was there."""

    name: str
    circle: Circle
    text: str

    def apply(self, table: Table) -> Table:
        return replace(table, markers=table.markers | {self.name: self.circle})


class CounterSet(Event, frozen=True, tag="counter_set"):
    """One of a crew's counters took a new value."""

    crew: CrewId
    name: str
    value: int
    text: str

    def apply(self, table: Table) -> Table:
        own = table.counters.get(self.crew, {}) | {self.name: self.value}
        return replace(table, counters=table.counters | {self.crew: own})
