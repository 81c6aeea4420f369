"""Replays a game's events to rebuild its tables and its log."""

from collections.abc import Iterable, Iterator
from functools import reduce

from msgspec import Struct

from game.model.events import Event, apply
from game.model.setup import Setup
from game.model.table_state import Table
from game.records.log_text import LogLine, describe


class ReplayMoment(Struct, frozen=True):
    """One event, and the table on either side of it."""

    before: Table
    event: Event
    after: Table

    @property
    def line(self) -> LogLine | None:
        return describe(self.event, self.before)


def moments(setup: Setup, events: Iterable[Event]) -> Iterator[ReplayMoment]:
    table = Table.opening(setup)
    for event in events:
        moment = ReplayMoment(table, event, apply(table, event))
        yield moment
        table = moment.after


def table_after(setup: Setup, events: Iterable[Event]) -> Table:
    return reduce(apply, events, Table.opening(setup))


def log(setup: Setup, events: Iterable[Event]) -> list[LogLine]:
    return [line for moment in moments(setup, events) if (line := moment.line)]
