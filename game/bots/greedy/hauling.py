"""Meat on your back is worth little. Get it onto the Mule or into camp before nightfall."""

from msgspec import Struct

from game.bots.footwork import stay
from game.bots.greedy.danger import berths
from game.bots.greedy.treading import make_for
from game.geometry import Circle, gap
from game.model.commands import Drop, Move
from game.model.events import Dropped
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Role
from game.rules.scenarios.carcasses import CAMP_REACH, drop
from game.rules.sides import friends


class Depot(Struct, frozen=True):
    """Where carcasses count in full."""

    place: Circle
    within: float

    def walk_from(self, base: Circle) -> float:
        inches = gap(base, self.place) - self.within
        return inches if inches > 0 else 0.0


def depots(table: Table, model: Model) -> list[Depot]:
    """Nearest first."""
    camp = table.crews[model.side].camp
    found = [Depot(Circle(camp, 0), CAMP_REACH)] if camp else []
    if model.role is not Role.PACK_ANIMAL:
        found += [Depot(f.base, 0) for f in friends(table, model) if f.role is Role.PACK_ANIMAL]
    return sorted(found, key=lambda depot: depot.walk_from(model.base))


def unload(table: Table, model: Model) -> Drop | None:
    """The Drop that ends its Turn, if its load would be safe here."""
    if model.load and not isinstance(drop(table, model, model.load), Dropped):
        return Drop(model.id, model.load, ends_turn=True)
    return None


def haul(table: Table, model: Model, inches: float) -> Move | None:
    """Towards the nearest depot that it has a way to, and wide of whatever could kill it."""
    if unload(table, model):
        return None
    dreaded = berths(table, model)
    ways = (
        make_for(table, model, d.place, inches, d.within, dreaded) for d in depots(table, model)
    )
    return next(filter(None, ways), None)


def dash(table: Table, model: Model, inches: float) -> Move:
    """Where to Cover Ground: that is only ever worth its Ticks as a last run for home."""
    return haul(table, model, inches) or stay(model)
