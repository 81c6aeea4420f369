"""Events that move Models or change the ground."""

from msgspec.structs import replace

from game.geometry import Path, Point
from game.model.events.base import Event
from game.model.model_state import Whereabouts
from game.model.table_state import Area, Table
from game.model.terms import Gait, ModelId


class Moved(Event, frozen=True, tag="moved"):
    """Models moved one leg. An interrupted move has several; a herd's has several paths."""

    paths: dict[ModelId, Path]
    gait: Gait

    def apply(self, table: Table) -> Table:
        for model, path in self.paths.items():
            table = table.with_model(model, at=path[-1])
        return table


class DangerMet(Event, frozen=True, tag="danger_met"):
    model: ModelId
    piece: str
    mark: str

    def apply(self, table: Table) -> Table:
        return replace(table, spent=(*table.spent, self.mark))


class Fell(Event, frozen=True, tag="fell"):
    """A Model was pushed or thrown over a drop (E8). The fall's Attack follows."""

    model: ModelId
    inches: float


class ShakenDown(Event, frozen=True, tag="shaken_down"):
    """An Adversary shook a Model off a solid (E3). The Model is then Placed, and falls."""

    model: ModelId
    by: ModelId
    piece: str


class Retreated(Event, frozen=True, tag="retreated"):
    model: ModelId

    def apply(self, table: Table) -> Table:
        return table.with_model(self.model, whereabouts=Whereabouts.GONE)


class Fled(Event, frozen=True, tag="fled"):
    """A Model Fled the table (A15)."""

    model: ModelId

    def apply(self, table: Table) -> Table:
        return table.with_model(self.model, whereabouts=Whereabouts.GONE)


class TookFlight(Event, frozen=True, tag="took_flight"):
    model: ModelId

    def apply(self, table: Table) -> Table:
        return table.with_model(self.model, flights=table.models[self.model].flights + 1)


class AreaPlaced(Event, frozen=True, tag="area_placed"):
    area: Area
    scattered_from: Point | None = None

    def apply(self, table: Table) -> Table:
        return replace(table, areas=(*table.areas, self.area))
