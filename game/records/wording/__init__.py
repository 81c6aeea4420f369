"""The log's wording. Each module words the events of one theme, and lists its silent ones."""

from msgspec.structs import replace

from game.model.events import Event
from game.model.table import Table
from game.records.wording import combat, foes, gear, hunt, movement, options, setting_up, time
from game.records.wording.lines import Line, Tone, word

_THEMES = (combat, foes, gear, hunt, movement, options, setting_up, time)

SILENT: tuple[type[Event], ...] = tuple(event for theme in _THEMES for event in theme.SILENT)
"""Book-keeping, and events that a neighbouring line tells better."""


def describe(event: Event, table: Table) -> Line | None:
    """An event's line in the log, if it deserves one. `table` is the table before the event."""
    line = None if isinstance(event, SILENT) else word(event, table)
    return replace(line, tone=Tone.PLAIN) if line and _takes_sides(line, table) else line


def _takes_sides(line: Line, table: Table) -> bool:
    """Among rivals, one crew's gain is not good news for all, nor a blow between two bad."""
    if len(table.crews) < 2 or line.tone not in (Tone.GOOD, Tone.BAD):
        return False
    crews = {table.models[id].side for id in line.models if id in table.models} & set(table.crews)
    return line.tone is Tone.GOOD or len(crews) > 1


__all__ = ["SILENT", "Line", "Tone", "describe"]
