"""The base class of events, and the book-keeping events."""

from msgspec import Struct
from msgspec.structs import replace

from game.model.table_state import Table


class Event(Struct, frozen=True, tag_field="event"):
    """Something that happened, with its result. Tags and fields are a stored format."""

    def apply(self, table: Table) -> Table:
        """The table afterwards. This consults no rule and no die. Many events change nothing."""
        return table


class DiceDrawn(Event, frozen=True, tag="dice_drawn"):
    """Records how far the game's random sequence has been used."""

    total: int
    """How many random numbers the game has used."""

    def apply(self, table: Table) -> Table:
        return replace(table, dice_drawn=self.total)


class Claimed(Event, frozen=True, tag="claimed"):
    """Records that something which happens at most once a Tick has happened."""

    mark: str

    def apply(self, table: Table) -> Table:
        return replace(table, clock=replace(table.clock, claimed=(*table.clock.claimed, self.mark)))
