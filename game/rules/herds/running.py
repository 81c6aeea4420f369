"""A herd's activation at the end of a Round (H11-H14)."""

from collections.abc import Iterator, Sequence
from math import dist
from statistics import fmean

from game.geometry import (
    Circle,
    Path,
    Point,
    ahead,
    at_least,
    at_most,
    bearing,
    between,
    length,
    spans_within,
)
from game.model.events import ConditionCleared, HerdLeft, HerdMoved, HerdRolled, Shortfall, Urge
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Condition, Gait, ModelId
from game.rules.combat.blow import Blow
from game.rules.combat.plan import legal_plans
from game.rules.frames import Consequence, Frame, Play
from game.rules.herds.course import course, pace
from game.rules.herds.placing import TOGETHER, AskHerd, PlaceHerd, herd_count
from game.rules.hooks import Stop, TableRule
from game.rules.movement.paths import mover_among
from game.rules.movement.travel import Place, Travel
from game.rules.sides import distance, nearest, within

DIE = 6
_PASSING = (Condition.KNOCKED_DOWN, Condition.STUNNED, Condition.TERRIFIED)
"""H12: what an animal shakes off in one activation."""


class Herds(TableRule, name="herds"):
    def set_up(self, table: Table) -> Iterator[Frame]:
        if table.scenario.herds:
            place = AskHerd if table.scenario.hand_placed else PlaceHerd
            yield from map(place, range(1, herd_count(len(table.crews)) + 1))

    def end_phase(self, table: Table) -> Iterator[Consequence]:
        for herd in herd_numbers(table):
            yield from (CloseUp(animal.id) for animal in table.herd(herd))
            yield Activate(herd)

    def stops(self, table: Table, bearer: Model, path: Path, gait: Gait) -> Iterator[Stop]:
        """H13."""
        if gait is not Gait.RUN or at_most(length(path), 0):
            return
        for human in humans(table):
            for met in runs_into(path, bearer.radius, human.base):
                yield Stop(met, f"trample/{bearer.id}/{human.id}", Trample(bearer.id, human.id))

    def after_move(self, table: Table, bearer: Model, gait: Gait) -> Iterator[Consequence]:
        """H14."""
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
    """H11: in the order in which they activate."""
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


class CloseUp(Frame, frozen=True, tag="close_up"):
    """H12: a stray goes just far enough to be within 2" of a herd-mate."""

    animal: ModelId

    def run(self, play: Play) -> None:
        table, stray = play.table, play.table.models[self.animal]
        if not stray.on_table or not stray.herd:
            return
        mates = [mate for mate in table.herd(stray.herd) if mate.id != stray.id]
        mate = nearest(stray, mates)
        if mate is None or within(TOGETHER, stray, mates):
            return
        others = [other for other in table.standing if other.id != stray.id]
        foes, rest = [o.base for o in others if o.is_foe], [o.base for o in others if not o.is_foe]
        if route := mover_among(table, stray, foes, rest).approach(stray.at, mate.base, TOGETHER):
            play.do(Travel({stray.id: route.path}, Gait.CLOSE_UP))
        else:
            play.do(Place(stray.id, mate.at))


class Activate(Frame, frozen=True, tag="activate_herd"):
    herd: int

    def run(self, play: Play) -> None:
        table, animals = play.table, play.table.herd(self.herd)
        if not animals:
            return
        die, movement = play.dice.d(DIE), pace(table, animals)
        urge, threat = urge_of(table, animals, die)
        origins = {animal.id: animal.at for animal in animals}
        if urge in (Urge.WAIT, Urge.GRAZE):
            play.do(HerdRolled(self.herd, die, urge, None, 0, None))
            play.do(Settle(self.herd, die, movement, origins))
            return
        heading = bearing(threat.at, middle_of(animals)) if threat else play.dice.heading()
        away_from, allowance = threat.id if threat else None, die + movement
        run = course(table, animals, heading, allowance)
        paths = {id: (at, ahead(at, run.heading, run.inches)) for id, at in origins.items()}
        play.do(
            HerdRolled(self.herd, die, urge, heading, allowance, away_from, run.turn, run.avoided),
            Travel(dict(paths), Gait.RUN),
            Settle(self.herd, die, movement, origins, run.inches, run.shortfall, run.obstacle),
        )


class Trample(Frame, frozen=True, tag="trample"):
    """H13: a Melee Attack that costs the animal nothing."""

    animal: ModelId
    target: ModelId

    def run(self, play: Play) -> None:
        animal, target = play.table.models[self.animal], play.table.models[self.target]
        for plan in legal_plans(play.table, animal, target)[:1]:
            play.do(Blow(animal.id, target.id, plan.means.strike))


class Settle(Frame, frozen=True, tag="settle_herd"):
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
            play.do(*(ConditionCleared(animal.id, c) for c in _PASSING if c in animal.conditions))
