"""Tasks: the rules' unfinished work, kept as data so that a game can be saved at any decision."""

from msgspec import Struct

from game.model.commands import Command
from game.model.decisions import Decision
from game.model.errors import IllegalCommandError
from game.model.events import Event
from game.model.table_state import Table
from game.rules.engine.dice import Dice


class Task(Struct, frozen=True, tag_field="frame", omit_defaults=True):
    """One piece of rules work that is still to be done. Its tag and fields are stored.

    Anything may happen while a task waits, so it holds ids and rechecks its facts when it runs.
    """

    def decision(self, table: Table) -> Decision | None:
        """Returns what a player must decide first. With None, the task runs."""
        return None

    def run(self, play: "Play") -> None:
        """Does the work. A task that only asks a question has none."""

    def answer(self, play: "Play", command: Command) -> None:
        """Does the work as the player says, in place of `run`, or raises IllegalCommandError."""
        raise NotImplementedError


Consequence = Event | Task


class Play:
    """The mutable state of a game while a task runs. It is discarded if the command is refused."""

    def __init__(self, table: Table, dice: Dice) -> None:
        self.table, self.dice = table, dice
        self.events: list[Event] = []
        self.queued: list[Task] = []

    def do(self, *consequences: Consequence) -> None:
        """Applies events at once, and queues tasks to run in order after the current one."""
        for consequence in consequences:
            if isinstance(consequence, Event):
                self.events.append(consequence)
                self.table = consequence.apply(self.table)
            else:
                self.queued.append(consequence)


def refuse(reason: str | None) -> None:
    """Refuses the command, if there is a reason to."""
    if reason is not None:
        raise IllegalCommandError(reason)
