"""Events that any goal may use. Each carries its own line of the log, and that line's rule."""

from msgspec.structs import replace

from game.geometry import Circle
from game.model.checks import DiceRoll, Modifier, Roll
from game.model.events.base import Event
from game.model.model_state import Item, Model
from game.model.table_state import Marker, Table
from game.model.terms import CrewId, ModelId


class ObjectiveChosen(Event, frozen=True, tag="objective_chosen"):
    """The Hunt's Objective was announced, after any roll for it (B11)."""

    objective: str
    text: str
    rule: str

    def apply(self, table: Table) -> Table:
        return replace(table, scenario=replace(table.scenario, objective=self.objective))


class GoalNoted(Event, frozen=True, tag="goal_noted"):
    """Something happened that matters to the goal, and that no other event tells."""

    text: str
    rule: str
    good: bool
    """Whether it is good for the crews."""


class MarkerPlaced(Event, frozen=True, tag="marker_placed"):
    """A marker was put on the ground. It replaces any of that name, lying or carried."""

    name: str
    circle: Circle
    text: str
    rule: str = ""
    look: str = ""
    state: str = ""
    danger: float = 0

    def apply(self, table: Table) -> Table:
        marker = Marker(self.name, self.circle, self.look, self.state, danger=self.danger)
        return replace(table, markers=table.markers | {self.name: marker})


class MarkerCarried(Event, frozen=True, tag="marker_carried"):
    """A Model took a marker or was given one, or one that it carries changed its state."""

    name: str
    circle: Circle
    bearer: ModelId
    text: str
    rule: str = ""
    look: str = ""
    state: str = ""

    def apply(self, table: Table) -> Table:
        marker = Marker(self.name, self.circle, self.look, self.state, self.bearer)
        return replace(table, markers=table.markers | {self.name: marker})


class MarkerRemoved(Event, frozen=True, tag="marker_removed"):
    name: str
    text: str
    rule: str = ""

    def apply(self, table: Table) -> Table:
        kept = {name: each for name, each in table.markers.items() if name != self.name}
        return replace(table, markers=kept)


class MarkerAttacked(Event, frozen=True, tag="marker_attacked"):
    """An Attack was rolled that comes from a marker or a fall, and not from a Model."""

    name: str
    target: ModelId
    dt: int | None
    roll: Roll
    modifiers: tuple[Modifier, ...]
    throw: DiceRoll
    wounds: int
    rule: str


class CounterSet(Event, frozen=True, tag="counter_set"):
    """One of a crew's counters took a new value. With no text, it has no line in the log."""

    crew: CrewId
    name: str
    value: int
    text: str = ""
    rule: str = ""

    def apply(self, table: Table) -> Table:
        own = table.counters.get(self.crew, {}) | {self.name: self.value}
        return replace(table, counters=table.counters | {self.crew: own})


class ModelPlaced(Event, frozen=True, tag="model_placed"):
    """The goal put a Model of its own on the table."""

    newcomer: Model
    text: str
    rule: str

    def apply(self, table: Table) -> Table:
        return table.with_models([self.newcomer])


class ModelActivated(Event, frozen=True, tag="model_activated"):
    """An inert Model began to take Turns."""

    model: ModelId
    due: int
    text: str
    rule: str

    def apply(self, table: Table) -> Table:
        return table.with_model(self.model, inert=False, due=self.due)


class WeaponsChanged(Event, frozen=True, tag="weapons_changed"):
    """The goal lent a Model a weapon, or changed the Ammo of one."""

    model: ModelId
    items: tuple[Item, ...]
    text: str = ""
    rule: str = ""

    def apply(self, table: Table) -> Table:
        return table.with_model(self.model, items=self.items)
