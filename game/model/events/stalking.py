"""Events of the wind and of wary herds (V1-V5)."""

from typing import Any

from msgspec.structs import replace

from game.model.events.base import Event
from game.model.events.herd_hunt import Shortfall
from game.model.stalking import Alarm, CompassPoint
from game.model.table_state import Table
from game.model.terms import ModelId


class WindSet(Event, frozen=True, tag="wind_set"):
    """The wind was rolled at the start, or veered at a Round's end."""

    toward: CompassPoint

    def apply(self, table: Table) -> Table:
        return replace(table, wind=self.toward)


class HerdAlerted(Event, frozen=True, tag="herd_alerted"):
    """A Calm herd became Alert."""

    herd: int
    by: ModelId
    cause: Alarm

    def apply(self, table: Table) -> Table:
        return _with_animals(table, self.herd, alert_since=table.clock.now)


class HerdCalmed(Event, frozen=True, tag="herd_calmed"):
    herd: int

    def apply(self, table: Table) -> Table:
        return _with_animals(table, self.herd, alert_since=None)


class HerdAttacked(Event, frozen=True, tag="herd_attacked"):
    """Records a herd's last attacker, from whom it will bolt when the Tick ends."""

    herd: int
    by: ModelId

    def apply(self, table: Table) -> Table:
        return _with_animals(table, self.herd, attacked_by=self.by)


class NoiseMade(Event, frozen=True, tag="noise_made"):
    """A crew Model made an attack that is not silent."""

    model: ModelId

    def apply(self, table: Table) -> Table:
        return replace(table, heard=self.model)


class BoltBegan(Event, frozen=True, tag="bolt_began"):
    """A herd sets off, or would if none of its animals were Knocked Down."""

    herd: int
    away_from: ModelId
    heading: float | None
    """Radians clockwise from east, after any turn aside, or None if it stays."""
    distance: float = 0
    """How far it will run if nothing stops it on the way."""
    avoided: str = ""
    """The name of the piece or Foe that it turns aside from."""

    def apply(self, table: Table) -> Table:
        for model in table.models.values():
            if model.herd == self.herd and model.attacked_by:
                table = table.with_model(model.id, attacked_by=None)
        return table


class HerdBolted(Event, frozen=True, tag="herd_bolted"):
    """A herd's bolt ended, after any trampling and leaving."""

    herd: int
    distance: float
    allowance: float
    shortfall: Shortfall | None = None
    obstacle: str = ""
    """The name of the piece or Model that blocked or crowded it."""


def _with_animals(table: Table, herd: int, **changes: Any) -> Table:  # noqa: ANN401
    return table.with_models([replace(each, **changes) for each in table.herd(herd)])
