"""The game log's text. Each module describes one group of events, and lists those with no line."""

from msgspec.structs import replace

from game.model.events import Event
from game.model.table_state import Table
from game.records.log_text import (
    clock,
    combat,
    deployment,
    foes,
    gear,
    goals,
    herd_hunt,
    movement,
    optional_rules,
    stalking,
)
from game.records.log_text.log_line import LogLine, LogTone, line_for

_MODULES = (
    combat,
    foes,
    gear,
    goals,
    herd_hunt,
    movement,
    optional_rules,
    stalking,
    deployment,
    clock,
)

SILENT: tuple[type[Event], ...] = tuple(event for module in _MODULES for event in module.SILENT)
"""Book-keeping, and events that a neighbouring line tells better."""


def describe(event: Event, table: Table) -> LogLine | None:
    """An event's line in the log, if it deserves one. `table` is the table before the event."""
    line = None if isinstance(event, SILENT) else line_for(event, table)
    return replace(line, tone=LogTone.PLAIN) if line and _takes_sides(line, table) else line


def _takes_sides(line: LogLine, table: Table) -> bool:
    """Whether a line's tone would favour one of several rival crews."""
    if len(table.crews) < 2 or line.tone not in (LogTone.GOOD, LogTone.BAD):
        return False
    crews = {table.models[id].side for id in line.models if id in table.models} & set(table.crews)
    return line.tone is LogTone.GOOD or len(crews) > 1


__all__ = ["SILENT", "LogLine", "LogTone", "describe"]
