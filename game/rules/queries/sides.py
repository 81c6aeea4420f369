"""Which Models are Friends or Hostile, and the distances between them."""

from collections.abc import Iterable

from game.geometry import at_most, column_gap, gap
from game.model.model_state import Model
from game.model.table_state import Table


def hostile(a: Model, b: Model) -> bool:
    """Different sides are Hostile, but animals and Foes ignore each other (H10)."""
    return a.side != b.side and not ignores(a, b)


def ignores(a: Model, b: Model) -> bool:
    """Whether one is a Foe and the other an animal (H10) or a captive (B10)."""
    return (a.is_bystander and b.is_foe) or (a.is_foe and b.is_bystander)


def hostiles(table: Table, model: Model) -> list[Model]:
    return [other for other in table.standing if hostile(model, other)]


def friends(table: Table, model: Model) -> list[Model]:
    return [other for other in table.standing if other.side == model.side and other.id != model.id]


def distance(table: Table, a: Model, b: Model) -> float:
    """T2, E6, E9: the inches between the nearest points of two Models."""
    is_uneven = table.terrain.has_heights and table.elevation(a) != table.elevation(b)
    if is_uneven or a.shape or b.shape:
        return column_gap(table.column(a), table.column(b))
    return gap(a.base, b.base)


def in_contact(table: Table, a: Model, b: Model) -> bool:
    return at_most(distance(table, a, b), 0)


def within(table: Table, inches: float, of: Model, among: Iterable[Model]) -> list[Model]:
    base = of.base
    near = [other for other in among if at_most(gap(base, other.base), inches)]
    if near and (table.terrain.has_heights or of.shape or any(each.shape for each in near)):
        return [other for other in near if at_most(distance(table, of, other), inches)]
    return near


def nearest(table: Table, to: Model, among: Iterable[Model]) -> Model | None:
    """Returns the nearest Model, and of several the first."""
    return min(among, key=lambda other: round(distance(table, to, other), 6), default=None)
