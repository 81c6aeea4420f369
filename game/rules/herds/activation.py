"""A herd's activation at the end of a Round: its heading, its run and its trampling (H11-H14)."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import degrees, dist, radians, remainder
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from game.geometry import (
    SLOWING,
    Circle,
    Path,
    Piece,
    Point,
    ahead,
    at_least,
    at_most,
    bearing,
    between,
    length,
    overlapping,
    spans_within,
)
from game.model.events import ConditionCleared, HerdLeft, HerdMoved, HerdRolled, Shortfall, Urge
from game.model.model_state import Model
from game.model.table import Table
from game.model.terms import Condition, Gait, ModelId
from game.rules.combat.attack_plan import legal_plans
from game.rules.combat.attack_roll import RollAttack
from game.rules.engine.hooks import Stop, TableRule
from game.rules.engine.tasks import Consequence, Play, Task
from game.rules.herds.placement import COHESION_RANGE, AskHerd, PlaceHerd, herd_count
from game.rules.movement.obstacles import mover_among
from game.rules.movement.travel import PlaceModel, Travel
from game.rules.sides import distance, nearest, within
from game.rules.stats import speed
from game.timeslice import may_pause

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
    if not at_least(inches, best.inches):
        ends = [replace(animal, at=ahead(animal.at, heading, inches)) for animal in animals]
        met = min(others, key=lambda other: min(distance(other, end) for end in ends))
        return run._replace(inches=inches, shortfall=Shortfall.CROWDED, obstacle=met.name)
    if best.blocked:
        obstacle = _obstacle_ahead(table, animals, heading, allowance)
        return run._replace(inches=inches, shortfall=Shortfall.BLOCKED, obstacle=obstacle)
    slowed = not at_least(best.inches, allowance)
    return run._replace(inches=inches, shortfall=Shortfall.SLOWED if slowed else None)


def steer(rolled: float, run_along: Callable[[float], StraightRun]) -> tuple[float, StraightRun]:
    """H12: the nearest heading that is not blocked, or failing that, the one that goes farthest."""
    best = rolled, run_along(rolled)
    for heading in _headings_near(rolled) if best[1].blocked else ():
        may_pause()
        tried = run_along(heading)
        if not tried.blocked:
            return heading, tried
        if not at_most(tried.inches, best[1].inches):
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
    clear = min(mover_among(table, a, foes).slide(a.at, heading, allowance) for a in animals)
    affordable = _affordable(table, animals, heading, clear, allowance)
    if at_most(affordable, clear):
        return StraightRun(min(affordable, clear), blocked=False)
    return StraightRun(clear, blocked=not reaches_edge(table, animals, heading, clear))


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
        difficult = min(max(end - gone, 0), allowance / 2)
        gone, allowance = gone + difficult, allowance - 2 * difficult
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


DIE = 6
_TEMPORARY_CONDITIONS = (Condition.KNOCKED_DOWN, Condition.STUNNED, Condition.TERRIFIED)
"""H12: what an animal shakes off in one activation."""


class HerdRules(TableRule, name="herds"):
    """The table rule that places the herds and activates them each Round."""

    def set_up(self, table: Table) -> Iterator[Task]:
        if table.scenario.herds:
            place = AskHerd if table.scenario.hand_placed else PlaceHerd
            yield from map(place, range(1, herd_count(len(table.crews)) + 1))

    def end_phase(self, table: Table) -> Iterator[Consequence]:
        for herd in herd_numbers(table):
            yield from (CloseUp(animal.id) for animal in table.herd(herd))
            yield ActivateHerd(herd)

    def stops(self, table: Table, bearer: Model, path: Path, gait: Gait) -> Iterator[Stop]:
        """Yields a stop for each Character that a running animal meets (H13)."""
        if gait is not Gait.RUN or at_most(length(path), 0):
            return
        for human in humans(table):
            for met in runs_into(path, bearer.radius, human.base):
                yield Stop(met, f"trample/{bearer.id}/{human.id}", Trample(bearer.id, human.id))

    def after_move(self, table: Table, bearer: Model, gait: Gait) -> Iterator[Consequence]:
        """Removes a herd that touches an edge (H14)."""
        if bearer.herd:
            edge, inches = table.ground.edge_gap(bearer.base)
            if at_most(inches, 0):
                yield HerdLeft(bearer.herd, edge)


def runs_into(path: Path, radius: float, human: Circle) -> list[float]:
    """H13: how far along a run it meets the human. From contact, it must be heading inward."""
    onward = between(path[0], path[-1], 1e-6)
    inward = dist(onward, human.centre) < dist(path[0], human.centre)
    return [met for met, _ in spans_within(path, radius, human) if met > 0 or inward]


def herd_numbers(table: Table) -> list[int]:
    """H11: returns the herds' numbers in the order in which they activate."""
    return sorted({model.herd for model in table.standing if model.herd})


def humans(table: Table) -> list[Model]:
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
        return Urge.BOLT, min(people, key=lambda p: round(min(distance(p, a) for a in animals), 6))
    return Urge.WANDER, None


class CloseUp(Task, frozen=True, tag="close_up"):
    """H12: a stray goes just far enough to be within 2" of a herd-mate."""

    animal: ModelId

    def run(self, play: Play) -> None:
        table, stray = play.table, play.table.models[self.animal]
        if not stray.on_table or not stray.herd:
            return
        mates = [mate for mate in table.herd(stray.herd) if mate.id != stray.id]
        mate = nearest(stray, mates)
        if mate is None or within(COHESION_RANGE, stray, mates):
            return
        others = [other for other in table.standing if other.id != stray.id]
        foes, rest = [o.base for o in others if o.is_foe], [o.base for o in others if not o.is_foe]
        if route := mover_among(table, stray, foes, rest).approach(
            stray.at, mate.base, COHESION_RANGE
        ):
            play.do(Travel({stray.id: route.path}, Gait.CLOSE_UP))
        else:
            play.do(PlaceModel(stray.id, mate.at))


class ActivateHerd(Task, frozen=True, tag="activate_herd"):
    """Rolls a herd's die and makes its run (H11)."""

    herd: int

    def run(self, play: Play) -> None:
        table, animals = play.table, play.table.herd(self.herd)
        if not animals:
            return
        die, movement = play.dice.d(DIE), herd_speed(table, animals)
        urge, threat = urge_of(table, animals, die)
        origins = {animal.id: animal.at for animal in animals}
        if urge in (Urge.WAIT, Urge.GRAZE):
            play.do(HerdRolled(self.herd, die, urge, None, 0, None))
            play.do(FinishHerdRun(self.herd, die, movement, origins))
            return
        heading = bearing(threat.at, middle_of(animals)) if threat else play.dice.heading()
        away_from, allowance = threat.id if threat else None, die + movement
        run = herd_course(table, animals, heading, allowance)
        paths = {id: (at, ahead(at, run.heading, run.inches)) for id, at in origins.items()}
        play.do(
            HerdRolled(self.herd, die, urge, heading, allowance, away_from, run.turn, run.avoided),
            Travel(dict(paths), Gait.RUN),
            FinishHerdRun(
                self.herd, die, movement, origins, run.inches, run.shortfall, run.obstacle
            ),
        )


class Trample(Task, frozen=True, tag="trample"):
    """H13: a Melee Attack that costs the animal nothing."""

    animal: ModelId
    target: ModelId

    def run(self, play: Play) -> None:
        animal, target = play.table.models[self.animal], play.table.models[self.target]
        for plan in legal_plans(play.table, animal, target)[:1]:
            play.do(RollAttack(animal.id, target.id, plan.means.strike))


class FinishHerdRun(Task, frozen=True, tag="settle_herd"):
    """Reports how far a herd ran, and clears the Conditions that last one activation."""

    herd: int
    die: int
    movement: int
    origins: dict[ModelId, Point]
    planned: float = 0
    """The inches of its course. `shortfall` and `obstacle` say why that was no longer."""
    shortfall: Shortfall | None = None
    obstacle: str = ""

    def run(self, play: Play) -> None:
        ran = max(dist(origin, play.table.models[id].at) for id, origin in self.origins.items())
        completed = at_least(ran, self.planned)
        why = (self.shortfall, self.obstacle) if completed else (Shortfall.INTERRUPTED, "")
        play.do(HerdMoved(self.herd, self.die, self.movement, round(ran, 6), *why))
        for animal in play.table.herd(self.herd):
            play.do(
                *(
                    ConditionCleared(animal.id, c)
                    for c in _TEMPORARY_CONDITIONS
                    if c in animal.conditions
                )
            )
