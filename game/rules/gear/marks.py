"""What the marks on a Model do to Attacks at it."""

from collections.abc import Iterator

from game.model.checks import Check, Modifier
from game.model.events import MarkFaded
from game.model.models import Model
from game.model.table import Table
from game.rules.frames import Consequence
from game.rules.hooks import TableRule


class Marks(TableRule, name="marks"):
    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        for mark in bearer.marks if check.target == bearer.id else ():
            side = table.models[check.roller].side
            if mark.sway and mark.against in (None, check.skill) and mark.side in (None, side):
                yield Modifier(mark.sway, mark.name, mark.rule)

    def expire(self, table: Table, bearer: Model) -> Iterator[Consequence]:
        return (MarkFaded(bearer.id, mark) for mark in bearer.marks if mark.fleeting)
