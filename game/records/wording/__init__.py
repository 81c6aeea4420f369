"""The log's wording. Each module words the events of one theme, and lists its silent ones."""

from game.model.events import Event
from game.model.table import Table
from game.records.wording import combat, foes, hunt, movement, setting_up, time
from game.records.wording.lines import Line, Tone, word

SILENT: tuple[type[Event], ...] = tuple(
    event for theme in (combat, foes, hunt, movement, setting_up, time) for event in theme.SILENT
)
"""Book-keeping, and events that a neighbouring line tells better."""


def describe(event: Event, table: Table) -> Line | None:
    """An event's line in the log, if it deserves one. `table` is the table before the event."""
    return None if isinstance(event, SILENT) else word(event, table)


__all__ = ["SILENT", "Line", "Tone", "describe"]
