"""Where a herd may be placed (H5, H6), and the course of its run (H11, H12)."""

from collections.abc import Callable, Sequence
from functools import partial
from math import degrees, dist, pi, radians, remainder, sin, tau
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from game import geometry
from game.geometry import SLOWING, Circle, Kind, Path, Piece, Point
from game.geometry.connectivity import main_region
from game.geometry.ground import NUDGE
from game.model.events import Shortfall, Urge
from game.model.model_state import HERDS, Model, Whereabouts
from game.model.table_state import Table
from game.model.terms import Condition
from game.rules.movement.placement import CUT_OFF
from game.rules.queries.paths import mover_among
from game.rules.queries.sides import distance
from game.rules.queries.stats import speed
from game.timeslice import may_pause

CENTRE_RANGE = 18.0
"""One animal of each herd is nearer than this to the table's centre."""
COHESION_RANGE = 2.0
HERD_SEPARATION = 4.0
DIE = 6
"""The sides of the die that a herd rolls (H11)."""
_SPACING = 0.75
"""The gap between neighbours in a herd as it is placed."""


def herd_count(table: Table) -> int:
    """H5: 6 for up to three crews, and 1 each for more, unless the scenario says (B14)."""
    crews = len(table.crews)
    return table.scenario.herd_count or (6 if crews <= 3 else crews)


def herd_formation(table: Table, number: int, centre: Point, heading: float) -> tuple[Model, ...]:
    """A herd's animals, standing in a ring round a point."""
    profiles = table.scenario.herds[(number - 1) % len(table.scenario.herds)]
    count, widest = len(profiles), max(profile.base for profile in profiles)
    radius = (widest + _SPACING) / 2 / sin(pi / count) if count > 1 else 0
    before = len(table.members(HERDS))
    return tuple(
        replace(
            Model.fresh(f"animal-{before + n}", f"{profile.name} {before + n}", HERDS, profile),
            whereabouts=Whereabouts.TABLE,
            at=geometry.ahead(centre, heading + tau * n / count, radius),
            herd=number,
        )
        for n, profile in enumerate(profiles, start=1)
    )


def herd_objection(table: Table, animals: Sequence[Model]) -> str | None:
    """H6: why a herd may not stand so."""
    if all(
        geometry.at_least(geometry.gap(animal.base, Circle(table.middle, 0)), CENTRE_RANGE)
        for animal in animals
    ):
        return f"One animal must be less than {CENTRE_RANGE:g}” from the table’s centre."
    for animal in animals:
        if not all(
            geometry.at_least(distance(table, animal, other), HERD_SEPARATION)
            for other in table.standing
        ):
            return f"Herds must be at least {HERD_SEPARATION:g}” apart."
        if geometry.at_least(0, table.ground.edge_gap(animal.base)[1]):
            return "No animal may touch an edge."
        for piece in table.ground.pieces_near(animal.base, 0):
            if Kind.IMPASSABLE in piece.kinds and not piece.is_solid:
                return f"No animal may touch {piece.name}, which is Impassable."
        if table.terrain.has_heights and not mover_among(table, animal, ()).fits(animal.at):
            return "An animal would have no footing there."
    if not all(main_region(table.terrain, each.radius).contains(each.at) for each in animals):
        return CUT_OFF
    return None


def in_water(table: Table, animals: Sequence[Model]) -> bool:
    """V7: whether any of the animals touches a piece of water."""
    touched = (piece for animal in animals for piece in table.ground.pieces_near(animal.base, 0))
    return any(piece.style in ("water", "deep-water") for piece in touched)


_SAME_PLACE = 1e-9
MAX_TURN = 90
"""H12: degrees."""
_BEARINGS = range(0, 360, 5)
"""H12: the headings, in degrees, that a herd may turn to. Being few, they can all be forecast."""


class StraightRun(NamedTuple):
    """A straight run as far as terrain and Foes allow, whoever else may be standing there."""

    inches: float
    blocked: bool
    """Impassable terrain or a Foe stops it with inches still to spend."""


class HerdCourse(NamedTuple):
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


def herd_speed(table: Table, animals: Sequence[Model]) -> int:
    """H11: returns a herd's M, which is its slowest member's."""
    return min(speed(table, animal) for animal in animals)


def herd_course(
    table: Table, animals: Sequence[Model], rolled: float, allowance: float
) -> HerdCourse:
    """The run of a herd in formation, given the heading that it rolled and its inches to spend."""
    heading, best = steer(rolled, partial(straight_run, table, animals, allowance))
    turn = _turn(rolled, heading)
    avoided = _obstacle_ahead(table, animals, rolled, allowance) if turn else ""
    run = HerdCourse(turn, heading, best.inches, avoided)
    if reaches_edge(table, animals, heading, best.inches):
        return run
    others = [other for other in table.standing if other.herd != animals[0].herd]
    inches = short_of([a.base for a in animals], heading, best.inches, [o.base for o in others])
    if not geometry.at_least(inches, best.inches):
        ends = [
            replace(animal, at=geometry.ahead(animal.at, heading, inches)) for animal in animals
        ]
        met = min(others, key=lambda other: min(distance(table, other, end) for end in ends))
        while (footing := _common_footing(table, animals, heading, inches)) < inches:
            inches = short_of([a.base for a in animals], heading, footing, [o.base for o in others])
        return run._replace(inches=inches, shortfall=Shortfall.CROWDED, obstacle=met.name)
    if best.blocked:
        obstacle = _obstacle_ahead(table, animals, heading, allowance)
        return run._replace(inches=inches, shortfall=Shortfall.BLOCKED, obstacle=obstacle)
    slowed = not geometry.at_least(best.inches, allowance)
    if slowed and table.terrain.has_heights:  # It may only have stopped short of an edge (E2).
        slowed = not geometry.at_least(
            _affordable(table, animals, heading, allowance, allowance), allowance
        )
    return run._replace(inches=inches, shortfall=Shortfall.SLOWED if slowed else None)


def steer(rolled: float, run_along: Callable[[float], StraightRun]) -> tuple[float, StraightRun]:
    """H12: the nearest heading that is not blocked, or failing that, the one that goes farthest."""
    best = rolled, run_along(rolled)
    for heading in _headings_near(rolled) if best[1].blocked else ():
        may_pause()
        tried = run_along(heading)
        if not tried.blocked:
            return heading, tried
        if not geometry.at_most(tried.inches, best[1].inches):
            best = heading, tried
    return best


def _headings_near(rolled: float) -> list[float]:
    """Those that a herd may turn to: the least turn first, and right before left."""
    turns = {heading: _turn(rolled, heading) for heading in map(radians, _BEARINGS)}
    allowed = (heading for heading, turn in turns.items() if 0 < abs(turn) <= MAX_TURN)
    return sorted(allowed, key=lambda heading: (abs(turns[heading]), -turns[heading]))


def _turn(start: float, end: float) -> float:
    """The degrees clockwise from one heading to another, from -180 to 180."""
    return round(remainder(degrees(end - start), 360), 6)


def straight_run(
    table: Table, animals: Sequence[Model], allowance: float, heading: float
) -> StraightRun:
    foes = [other.base for other in table.standing if other.is_foe]
    clear = min(mover_among(table, a, foes).clearance(a.at, heading, allowance) for a in animals)
    affordable = _affordable(table, animals, heading, clear, allowance)
    if geometry.at_most(affordable, clear):
        inches = _common_footing(table, animals, heading, min(affordable, clear))
        return StraightRun(inches, blocked=False)
    inches = _common_footing(table, animals, heading, clear)
    return StraightRun(inches, blocked=not reaches_edge(table, animals, heading, inches))


def _common_footing(table: Table, animals: Sequence[Model], heading: float, inches: float) -> float:
    """E2: the farthest point of a run, up to so far, at which every animal may stop."""
    for animal in animals if table.terrain.has_heights else ():
        path = animal.at, geometry.ahead(animal.at, heading, inches)
        footing = mover_among(table, animal, ()).last_footing(path)
        if footing < inches - _SAME_PLACE:
            return _common_footing(table, animals, heading, footing)
    return inches


def _obstacle_ahead(table: Table, animals: Sequence[Model], heading: float, inches: float) -> str:
    """The name of the first Impassable piece or Foe that a blocked run meets."""
    foes = {other.base: other.name for other in table.standing if other.is_foe}
    movers = ((mover_among(table, animal, foes), animal.at) for animal in animals)
    mover, start = min(movers, key=lambda each: each[0].clearance(each[1], heading, inches))
    path = start, geometry.ahead(start, heading, inches)
    leaps = mover.leaps(path)
    if leaps and leaps[0].at <= mover.clearance(start, heading, inches) + 2 * NUDGE:
        return leaps[0].piece.name
    met = mover.obstruction(path)
    if isinstance(met, Piece):
        return met.name
    return foes[met] if isinstance(met, Circle) else ""


def reaches_edge(table: Table, animals: Sequence[Model], heading: float, inches: float) -> bool:
    ends = (Circle(geometry.ahead(animal.at, heading, inches), animal.radius) for animal in animals)
    return any(geometry.at_most(table.ground.edge_gap(base)[1], 0) for base in ends)


def _affordable(
    table: Table, animals: Sequence[Model], heading: float, clear: float, allowance: float
) -> float:
    """The inches that the allowance buys, taking the ground beyond `clear` to be open.

    The herd pays double while any member is in Difficult ground.
    """
    lines = ((animal.at, geometry.ahead(animal.at, heading, clear)) for animal in animals)
    if table.terrain.has_heights:
        visits = (
            mover_among(table, a, ()).slow_spans(e) for a, e in zip(animals, lines, strict=True)
        )
        slow = sorted(span for each in visits for spans in each.values() for span in spans)
    else:
        slow = sorted(span for line in lines for span in table.ground.stretches(line, SLOWING))
    gone = 0.0
    for start, end in slow:
        open_ground = min(max(start - gone, 0), allowance)
        gone, allowance = gone + open_ground, allowance - open_ground
        difficult = min(max(end - gone, 0), allowance / 2)
        gone, allowance = gone + difficult, allowance - 2 * difficult
    return gone + allowance


def short_of(
    bases: Sequence[Circle], heading: float, inches: float, others: Sequence[Circle]
) -> float:
    """The farthest point, up to so far, at which no bases overlap."""
    for base in bases:
        end = geometry.ahead(base.centre, heading, inches)
        for other in others:
            if inches > 0 and geometry.overlapping(Circle(end, base.radius), other):
                met = geometry.spans_within((base.centre, end), base.radius, other)[0][0]
                return short_of(bases, heading, met, others)
    return inches


def runs_into(path: Path, radius: float, human: Circle) -> list[float]:
    """H13: how far along a run it meets the human. From contact, it must be heading inward."""
    onward = geometry.between(path[0], path[-1], 1e-6)
    inward = dist(onward, human.centre) < dist(path[0], human.centre)
    return [met for met, _ in geometry.spans_within(path, radius, human) if met > 0 or inward]


def herds_of(table: Table) -> dict[int, list[Model]]:
    """Returns each herd's animals, in the order in which the herds activate (H11)."""
    herds: dict[int, list[Model]] = {}
    for model in table.standing:
        if model.herd:
            herds.setdefault(model.herd, []).append(model)
    return dict(sorted(herds.items()))


def humans(table: Table) -> list[Model]:
    """The Characters on the table, whom herds flee and trample (H11, H13)."""
    return [model for model in table.standing if model.is_character]


def middle_of(animals: Sequence[Model]) -> Point:
    return fmean(animal.at[0] for animal in animals), fmean(animal.at[1] for animal in animals)


def urge_of(table: Table, animals: Sequence[Model], die: int) -> tuple[Urge, Model | None]:
    """H11, H12: what a die makes a herd do, and whom it runs from."""
    if any(Condition.KNOCKED_DOWN in animal.conditions for animal in animals):
        return Urge.WAIT, None
    if die == 1:
        return Urge.GRAZE, None
    for animal in animals:
        if source := animal.conditions.get(Condition.TERRIFIED):
            return Urge.PANIC, table.models[source]
    if die == DIE and (people := humans(table)):
        return Urge.BOLT, min(
            people, key=lambda p: round(min(distance(table, p, a) for a in animals), 6)
        )
    return Urge.WANDER, None
