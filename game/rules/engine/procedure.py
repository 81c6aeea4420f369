"""The base class for the rules of one kind of order, and its offer to a player."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct

from game.geometry import Circle
from game.model.checks import Check
from game.model.commands import Order
from game.model.model_state import Model
from game.model.table_state import Table
from game.rules.engine.tasks import Play

OrderT = TypeVar("OrderT", bound=Order)


class Refusal(Struct, frozen=True):
    """Why a Model cannot give an order."""

    brief: str
    """Two or three words, for a button or a label."""
    reason: str
    cure: Order | None = None
    """An order that would remove the reason."""


class TargetKind(Enum):
    """What a player must pick to give an order."""

    NONE = auto()
    """At most one of its listed forms."""
    ATTACK = auto()
    """A Hostile to attack, after the free Move if need be."""
    MODEL = auto()
    POWER = auto()
    """A piece of gear or a Ritual, which then says how it is aimed."""
    PATH = auto()
    PATH_TO_MODEL = auto()
    PATH_AND_SHOT = auto()


class Offer(NamedTuple):
    """One kind of order, as it stands for one Model."""

    order: type[Order]
    title: str
    rule: str
    summary: str
    target: TargetKind
    rng: int
    ticks: int
    """For the first of its choices."""
    check: Check | None
    refusal: Refusal | None
    choices: tuple[Order, ...]
    """Its legal forms. Those that need a path or a point are not all listed."""


class OrderPlace(NamedTuple):
    """A place on the table, and the order that a Model can give within some inches of it."""

    name: str
    circle: Circle
    within: float
    order: Order


class Procedure(Generic[OrderT]):
    """The rules for one kind of order: when it is legal, what it costs, and what it does."""

    order: ClassVar[type[Order]]
    title: str
    rule: ClassVar[str]
    summary: ClassVar[str]
    """What it does, for a player who has not read the rules."""
    base_ticks: ClassVar[int] = 0
    target: ClassVar[TargetKind] = TargetKind.NONE
    rng: ClassVar[int] = 0
    """How near the Model that it is aimed at must be, if it has a range of its own."""

    def offer(self, table: Table, model: Model) -> Offer:
        refusal = self.refusal(table, model)
        choices = () if refusal else tuple(self.choices(table, model))
        ticks = self.ticks(table, model, choices[0] if choices else None)
        fixed = self.order, self.title, self.rule, self.summary_on(table), self.target, self.rng
        return Offer(*fixed, ticks, self.check(table, model), refusal, choices)

    def summary_on(self, table: Table) -> str:
        """Returns the summary, as it is under this game's rules."""
        return self.summary

    def refusal(self, table: Table, model: Model) -> Refusal | None:
        """Why the Model cannot do this now in any form."""
        return None

    def places(self, table: Table, model: Model) -> Iterable[OrderPlace]:
        """The places at which it is given, however far off, if it belongs to any."""
        return ()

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
