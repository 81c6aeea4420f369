"""Which way a herd runs, how far it gets, and why it gets no further (H11, H12, H14)."""

from collections.abc import Callable, Sequence
from functools import partial
from math import degrees, radians, remainder
from typing import NamedTuple

from msgspec.structs import replace

from game.geometry import (
    SLOWING,
    Circle,
    Piece,
    ahead,
    at_least,
    at_most,
    overlapping,
    spans_within,
)
from game.geometry.pauses import may_pause
from game.model.events import Shortfall
from game.model.models import Model
from game.model.table import Table
from game.rules.movement.paths import mover_among
from game.rules.sides import distance
from game.rules.stats import speed

MOST_TURN = 90
"""H12: degrees."""
_BEARINGS = range(0, 360, 5)
"""H12: the headings, in degrees, that a herd may turn to. Being few, they can all be forecast."""


class Stride(NamedTuple):
    """A straight run as far as terrain and Foes allow, whoever else may be standing there."""

    inches: float
    blocked: bool
    """Impassable terrain or a Foe stops it with inches still to spend."""


class Course(NamedTuple):
    """The run that a herd makes."""

    turn: float
    """Degrees clockwise from the heading that it rolled."""
    heading: float
    inches: float
    avoided: str = ""
    """The name of what it turned aside from."""
    shortfall: Shortfall | None = None
    obstacle: str = ""
    """The name of what cut it short."""


def pace(table: Table, animals: Sequence[Model]) -> int:
    """H11: M is the slowest member's."""
    return min(speed(table, animal) for animal in animals)


def course(table: Table, animals: Sequence[Model], rolled: float, allowance: float) -> Course:
    """The run of a herd in formation, given the heading that it rolled and its inches to spend."""
    heading, best = steer(rolled, partial(stride, table, animals, allowance))
    turn = _turn(rolled, heading)
    avoided = _obstacle_ahead(table, animals, rolled, allowance) if turn else ""
    run = Course(turn, heading, best.inches, avoided)
    if reaches_edge(table, animals, heading, best.inches):
        return run
    others = [other for other in table.standing if other.herd != animals[0].herd]
    inches = short_of([a.base for a in animals], heading, best.inches, [o.base for o in others])
    if not at_least(inches, best.inches):
        ends = [replace(animal, at=ahead(animal.at, heading, inches)) for animal in animals]
        met = min(others, key=lambda other: min(distance(other, end) for end in ends))
        return run._replace(inches=inches, shortfall=Shortfall.CROWDED, obstacle=met.name)
    if best.blocked:
        obstacle = _obstacle_ahead(table, animals, heading, allowance)
        return run._replace(inches=inches, shortfall=Shortfall.BLOCKED, obstacle=obstacle)
    slowed = not at_least(best.inches, allowance)
    return run._replace(inches=inches, shortfall=Shortfall.SLOWED if slowed else None)


def steer(rolled: float, stride_along: Callable[[float], Stride]) -> tuple[float, Stride]:
    """H12: the nearest heading that is not blocked, or failing that, the one that goes farthest."""
    best = rolled, stride_along(rolled)
    for heading in _headings_near(rolled) if best[1].blocked else ():
        may_pause()
        tried = stride_along(heading)
        if not tried.blocked:
            return heading, tried
        if not at_most(tried.inches, best[1].inches):
            best = heading, tried
    return best


def _headings_near(rolled: float) -> list[float]:
    """Those that a herd may turn to: the least turn first, and right before left."""
    turns = {heading: _turn(rolled, heading) for heading in map(radians, _BEARINGS)}
    allowed = (heading for heading, turn in turns.items() if 0 < abs(turn) <= MOST_TURN)
    return sorted(allowed, key=lambda heading: (abs(turns[heading]), -turns[heading]))


def _turn(start: float, end: float) -> float:
    """The degrees clockwise from one heading to another, from -180 to 180."""
    return round(remainder(degrees(end - start), 360), 6)


def stride(table: Table, animals: Sequence[Model], allowance: float, heading: float) -> Stride:
    foes = [other.base for other in table.standing if other.is_foe]
    clear = min(mover_among(table, a, foes).slide(a.at, heading, allowance) for a in animals)
    affordable = _affordable(table, animals, heading, clear, allowance)
    if at_most(affordable, clear):
        return Stride(min(affordable, clear), blocked=False)
    return Stride(clear, blocked=not reaches_edge(table, animals, heading, clear))


def _obstacle_ahead(table: Table, animals: Sequence[Model], heading: float, inches: float) -> str:
    """The name of the first Impassable piece or Foe that a blocked run meets."""
    foes = {other.base: other.name for other in table.standing if other.is_foe}
    movers = ((mover_among(table, animal, foes), animal.at) for animal in animals)
    mover, start = min(movers, key=lambda each: each[0].slide(each[1], heading, inches))
    met = mover.obstruction((start, ahead(start, heading, inches)))
    if isinstance(met, Piece):
        return met.name
    return foes[met] if isinstance(met, Circle) else ""


def reaches_edge(table: Table, animals: Sequence[Model], heading: float, inches: float) -> bool:
    ends = (Circle(ahead(animal.at, heading, inches), animal.radius) for animal in animals)
    return any(at_most(table.ground.edge_gap(base)[1], 0) for base in ends)


def _affordable(
    table: Table, animals: Sequence[Model], heading: float, clear: float, allowance: float
) -> float:
    """The inches that the allowance buys, taking the ground beyond `clear` to be open.

    The herd pays double while any member is in Difficult ground.
    """
    lines = ((animal.at, ahead(animal.at, heading, clear)) for animal in animals)
    slow = sorted(span for line in lines for span in table.ground.stretches(line, SLOWING))
    gone = 0.0
    for start, end in slow:
        open_ground = min(max(start - gone, 0), allowance)
        gone, allowance = gone + open_ground, allowance - open_ground
        waded = min(max(end - gone, 0), allowance / 2)
        gone, allowance = gone + waded, allowance - 2 * waded
    return gone + allowance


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
