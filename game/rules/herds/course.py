"""How far a herd gets along a heading (H12, H14)."""

from collections.abc import Sequence

from game.geometry import SLOWING, Circle, ahead, at_most, overlapping, spans_within
from game.model.models import Model
from game.model.table import Table
from game.rules.movement.paths import mover_among
from game.rules.stats import speed


def pace(table: Table, animals: Sequence[Model]) -> int:
    """H11: M is the slowest member's."""
    return min(speed(table, animal) for animal in animals)


def course(table: Table, animals: Sequence[Model], heading: float, allowance: float) -> float:
    """The inches that a herd runs in formation, with so many to spend."""
    inches = stride(table, animals, heading, allowance)
    if reaches_edge(table, animals, heading, inches):
        return inches
    others = [other.base for other in table.standing if other.herd != animals[0].herd]
    return short_of([animal.base for animal in animals], heading, inches, others)


def stride(table: Table, animals: Sequence[Model], heading: float, allowance: float) -> float:
    """As far as terrain and Foes let it, whoever else may be standing there."""
    foes = [other.base for other in table.standing if other.is_foe]
    clear = min(mover_among(table, a, foes).slide(a.at, heading, allowance) for a in animals)
    return _affordable(table, animals, heading, clear, allowance)


def reaches_edge(table: Table, animals: Sequence[Model], heading: float, inches: float) -> bool:
    ends = (Circle(ahead(animal.at, heading, inches), animal.radius) for animal in animals)
    return any(at_most(table.ground.edge_gap(base)[1], 0) for base in ends)


def _affordable(
    table: Table, animals: Sequence[Model], heading: float, clear: float, allowance: float
) -> float:
    """The herd pays double while any member is in Difficult ground."""
    lines = ((animal.at, ahead(animal.at, heading, clear)) for animal in animals)
    slow = sorted(span for line in lines for span in table.ground.stretches(line, SLOWING))
    gone = 0.0
    for start, end in slow:
        open_ground = min(max(start - gone, 0), allowance)
        gone, allowance = gone + open_ground, allowance - open_ground
        waded = min(max(end - gone, 0), allowance / 2)
        gone, allowance = gone + waded, allowance - 2 * waded
    return min(gone + allowance, clear)


def short_of(
    bases: Sequence[Circle], heading: float, inches: float, others: Sequence[Circle]
) -> float:
    """The farthest point, up to so far, at which no bases overlap."""
    for base in bases:
        end = ahead(base.centre, heading, inches)
        for other in others:
            if inches > 0 and overlapping(Circle(end, base.radius), other):
                met = spans_within((base.centre, end), base.radius, other)[0][0]
                return short_of(bases, heading, met, others)
    return inches
