"""Unfinished work, as data."""

from msgspec import Struct

from game.model.commands import Command
from game.model.decisions import Decision
from game.model.errors import IllegalCommandError
from game.model.events import Event
from game.model.table import Table
from game.rules.dice import Dice


class Frame(Struct, frozen=True, tag_field="frame", omit_defaults=True):
    """One thing that is still to be done. Its tag and fields are a stored format.

    Anything may happen while a frame waits, so it holds ids and rechecks its facts when it runs.
    """

    def decision(self, table: Table) -> Decision | None:
        """What a player must settle first. With none, the frame runs."""
        return None

    def run(self, play: "Play") -> None:
        """Does the work. A frame that only asks has none."""

    def answer(self, play: "Play", command: Command) -> None:
        """Does the work as the player says, in place of `run`, or raises IllegalCommandError."""
        raise NotImplementedError


Consequence = Event | Frame


class Play:
    """The game while one command is being worked out. It is thrown away if that is refused."""

    def __init__(self, table: Table, dice: Dice) -> None:
        self.table, self.dice = table, dice
        self.events: list[Event] = []
        self.queued: list[Frame] = []

    def do(self, *consequences: Consequence) -> None:
        """An event happens at once. Frames run in this order, after the one that is running."""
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
