"""A line of the log."""

from collections.abc import Sequence
from enum import StrEnum
from functools import singledispatch

from msgspec import Struct

from game.model.events import Event
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import ModelId


class LogTone(StrEnum):
    """The style of a log line. Good and bad are as the crews see it."""

    HEADING = "heading"
    PLAIN = "plain"
    QUIET = "quiet"
    GOOD = "good"
    BAD = "bad"


class LogLine(Struct, frozen=True):
    """One line of the game log."""

    text: str
    tone: LogTone = LogTone.PLAIN
    rule: str = ""
    """The id of the rule that explains it, if one does."""
    models: tuple[ModelId, ...] = ()
    """Whom to show on the table when the line is clicked."""

    @property
    def is_routine(self) -> bool:
        """Whether it tells only of a plain Move, a Pass or the roll to lead."""
        return self.tone is LogTone.QUIET and self.rule in ("A1", "A16", "R3")


def without_repeated_prowls(lines: Sequence[LogLine]) -> list[LogLine]:
    """The lines, with only the newest of those that tell of one Foe prowling toward one Model."""
    newest = {line: place for place, line in enumerate(lines) if line.rule == "H24" and line.models}
    return [e for place, e in enumerate(lines) if e.rule != "H24" or newest.get(e, place) == place]


@singledispatch
def line_for(event: Event, table: Table) -> LogLine | None:
    """An event's log line. Each module registers a function for each of its events."""
    raise NotImplementedError(f"{type(event).__name__} is neither worded nor listed as silent")


def good_for(model: Model) -> LogTone:
    return LogTone.GOOD if model.is_crew else LogTone.BAD


def bad_for(model: Model) -> LogTone:
    return LogTone.BAD if model.is_crew else LogTone.GOOD
