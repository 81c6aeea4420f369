"""The base class for the rules of one kind of order, and the refusal of an order."""

from collections.abc import Iterable
from typing import ClassVar, Generic, TypeVar

from msgspec import Struct

from game.model.checks import Check
from game.model.commands import Order
from game.model.model_state import Model
from game.model.table import Table
from game.rules.engine.tasks import Play

OrderT = TypeVar("OrderT", bound=Order)


class Refusal(Struct, frozen=True):
    """Why a Model cannot give an order."""

    brief: str
    """Two or three words, for a button or a label."""
    reason: str
    cure: Order | None = None
    """An order that would remove the reason."""


class Procedure(Generic[OrderT]):
    """The rules for one kind of order: when it is legal, what it costs, and what it does."""

    order: ClassVar[type[Order]]
    title: str
    rule: ClassVar[str]
    summary: ClassVar[str]
    """What it does, for a player who has not read the rules."""
    base_ticks: ClassVar[int] = 0
    rng: ClassVar[int] = 0
    """How near the Model that it is aimed at must be, if it has a range of its own."""

    def refusal(self, table: Table, model: Model) -> Refusal | None:
        """Why the Model cannot do this now in any form."""
        return None

    def choices(self, table: Table, model: Model) -> Iterable[OrderT]:
        """Yields the order's legal forms, given that there is no refusal."""
        raise NotImplementedError

    def objection(self, table: Table, model: Model, order: OrderT) -> str | None:
        """What is wrong with this form of it, given that there is no refusal."""
        if order in self.choices(table, model):
            return None
        return f"{model.name} cannot {self.title} in that way."

    def why_not(self, table: Table, model: Model, order: OrderT) -> str | None:
        """The most useful reason to refuse this order, if there is any."""
        refusal = self.refusal(table, model)
        return refusal.reason if refusal else self.objection(table, model, order)

    def ticks(self, table: Table, model: Model, order: OrderT | None) -> int:
        """Returns an order's cost in Ticks, or with no order its usual cost."""
        return self.base_ticks

    def check(self, table: Table, model: Model) -> Check | None:
        """Returns the Check that the order rolls, if that is the same in every form."""
        return None

    def check_for(self, table: Table, model: Model, order: OrderT) -> Check | None:
        return self.check(table, model)

    def carry_out(self, play: Play, model: Model, order: OrderT) -> None:
        raise NotImplementedError
