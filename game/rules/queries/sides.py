"""Which Models are Friends or Hostile, and the distances between them."""

from collections.abc import Iterable

from game.geometry import at_most, gap
from game.model.model_state import Model
from game.model.table import Table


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


def distance(a: Model, b: Model) -> float:
    return gap(a.base, b.base)


def within(inches: float, of: Model, among: Iterable[Model]) -> list[Model]:
    base = of.base
    return [other for other in among if at_most(gap(base, other.base), inches)]


def nearest(to: Model, among: Iterable[Model]) -> Model | None:
    """Returns the nearest Model, and of several the first."""
    return min(among, key=lambda other: round(distance(to, other), 6), default=None)
