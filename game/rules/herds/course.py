"""How far a herd gets along a heading (H12, H14)."""

from collections.abc import Sequence

from game.geometry import Circle, Kind, ahead, at_most, overlapping, spans_within
from game.model.models import Model
from game.model.table import Table
from game.rules.movement.paths import mover_among
from game.rules.stats import speed


def pace(table: Table, animals: Sequence[Model]) -> int:
    """H11: M is the slowest member's."""
    return min(speed(table, animal) for animal in animals)


def course(table: Table, animals: Sequence[Model], heading: float, allowance: float) -> float:
    """The inches that a herd runs in formation, with so many to spend."""
    foes = [other.base for other in table.standing if other.is_foe]
    clear = min(mover_among(table, a, foes).slide(a.at, heading, allowance) for a in animals)
    inches = _affordable(table, animals, heading, clear, allowance)
    ends = (Circle(ahead(animal.at, heading, inches), animal.radius) for animal in animals)
    if any(at_most(table.ground.edge_gap(base)[1], 0) for base in ends):
        return inches
    return _short_of_other_bases(table, animals, heading, inches)


def _affordable(
    table: Table, animals: Sequence[Model], heading: float, clear: float, allowance: float
) -> float:
    """The herd pays double while any member is in Difficult ground."""
    slow = (Kind.DIFFICULT, Kind.DANGEROUS)
    lines = ((animal.at, ahead(animal.at, heading, clear)) for animal in animals)
    gone = 0.0
    for start, end in sorted(span for line in lines for span in table.ground.stretches(line, slow)):
        open_ground = min(max(start - gone, 0), allowance)
        gone, allowance = gone + open_ground, allowance - open_ground
        waded = min(max(end - gone, 0), allowance / 2)
        gone, allowance = gone + waded, allowance - 2 * waded
    return min(gone + allowance, clear)


def _short_of_other_bases(
    table: Table, animals: Sequence[Model], heading: float, inches: float
) -> float:
    """The farthest point, up to so far, at which no bases overlap."""
    others = [other.base for other in table.standing if other.herd != animals[0].herd]
    for animal in animals:
        end = ahead(animal.at, heading, inches)
        for other in others:
            if inches > 0 and overlapping(Circle(end, animal.radius), other):
                met = spans_within((animal.at, end), animal.radius, other)[0][0]
                return _short_of_other_bases(table, animals, heading, met)
    return inches
