"""The table rule for herds: placing them (H5, H6) and activating them (H10-H14)."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from math import dist, hypot, isfinite, sqrt

from game.geometry import TOLERANCE, Circle, Path, Point, ahead, at_least, at_most, bearing, length
from game.geometry.connectivity import main_region
from game.model import events
from game.model.commands import Command, ScatterHerd, StampHerd
from game.model.decisions import PickHerdSite
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Condition, Gait, ModelId
from game.rules.combat.attack_roll import RollAttack
from game.rules.engine.dice import Dice
from game.rules.engine.hooks import Stop, TableRule
from game.rules.engine.tasks import Consequence, Play, Task, refuse
from game.rules.movement.placement import cheapest_first, gaps, grid_spots, whole_table
from game.rules.movement.travel import PlaceModel, Travel
from game.rules.queries import herds
from game.rules.queries.attack_plan import legal_plans
from game.rules.queries.deployment import EdgeRoom, herd_clearance
from game.rules.queries.herds import CENTRE_RANGE, COHESION_RANGE, DIE, HERD_SEPARATION
from game.rules.queries.paths import mover_among
from game.rules.queries.sides import nearest, within

_TEMPORARY_CONDITIONS = (Condition.KNOCKED_DOWN, Condition.STUNNED, Condition.TERRIFIED)
"""H12: what an animal shakes off in one activation."""


class HerdRules(TableRule, name="herds"):
    """The table rule that places the herds and activates them each Round."""

    def set_up(self, table: Table) -> Iterator[Task]:
        if table.scenario.herds:
            place = AskHerd if table.scenario.hand_placed else PlaceHerd
            yield from map(place, range(1, herds.herd_count(table) + 1))

    def end_phase(self, table: Table) -> Iterator[Consequence]:
        for herd, animals in herds.herds_of(table).items():
            yield from (CloseUp(animal.id) for animal in animals)
            yield ActivateHerd(herd)

    def stops(self, table: Table, bearer: Model, path: Path, gait: Gait) -> Iterator[Stop]:
        """Yields a stop for each Character that a running animal meets (H13)."""
        if gait is not Gait.RUN or at_most(length(path), 0):
            return
        for human in herds.humans(table):
            for met in herds.runs_into(path, bearer.radius, human.base):
                yield Stop(met, f"trample/{bearer.id}/{human.id}", Trample(bearer.id, human.id))

    def after_move(self, table: Table, bearer: Model, gait: Gait) -> Iterator[Consequence]:
        """Removes a herd that touches an edge (H14)."""
        if bearer.herd:
            edge, inches = table.ground.edge_gap(bearer.base)
            if at_most(inches, 0):
                yield events.HerdLeft(bearer.herd, edge)


class CloseUp(Task, frozen=True, tag="close_up"):
    """H12: a stray goes just far enough to be within 2" of a herd-mate."""

    animal: ModelId

    def run(self, play: Play) -> None:
        table, stray = play.table, play.table.models[self.animal]
        if not stray.on_table or not stray.herd:
            return
        mates = [mate for mate in table.herd(stray.herd) if mate.id != stray.id]
        mate = nearest(table, stray, mates)
        if mate is None or within(table, COHESION_RANGE, stray, mates):
            return
        others = [other for other in table.standing if other.id != stray.id]
        foes, rest = [o.base for o in others if o.is_foe], [o.base for o in others if not o.is_foe]
        moving = mover_among(table, stray, foes, rest).leaping(0)
        if route := moving.approach(stray.at, mate.base, COHESION_RANGE):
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
        die, movement = play.dice.d(DIE), herds.herd_speed(table, animals)
        urge, threat = herds.urge_of(table, animals, die)
        origins = {animal.id: animal.at for animal in animals}
        if urge in (events.Urge.WAIT, events.Urge.GRAZE):
            play.do(events.HerdRolled(self.herd, die, urge, None, 0, None))
            play.do(FinishHerdRun(self.herd, die, movement, origins))
            return
        heading = bearing(threat.at, herds.middle_of(animals)) if threat else play.dice.heading()
        away_from, allowance = threat.id if threat else None, die + movement
        run = herds.herd_course(table, animals, heading, allowance)
        paths = {id: (at, ahead(at, run.heading, run.inches)) for id, at in origins.items()}
        play.do(
            events.HerdRolled(
                self.herd, die, urge, heading, allowance, away_from, run.turn, run.avoided
            ),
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
    shortfall: events.Shortfall | None = None
    obstacle: str = ""

    def run(self, play: Play) -> None:
        ran, why = run_result(play.table, self.origins, self.planned, self.shortfall, self.obstacle)
        play.do(events.HerdMoved(self.herd, self.die, self.movement, ran, *why))
        for animal in play.table.herd(self.herd):
            cleared = (each for each in _TEMPORARY_CONDITIONS if each in animal.conditions)
            play.do(*(events.ConditionCleared(animal.id, each) for each in cleared))


def run_result(
    table: Table,
    origins: dict[ModelId, Point],
    planned: float,
    shortfall: events.Shortfall | None,
    obstacle: str,
) -> tuple[float, tuple[events.Shortfall | None, str]]:
    """Returns how far a herd ran, and why no farther: as planned, unless it was interrupted."""
    ran = max(dist(origin, table.models[id].at) for id, origin in origins.items())
    why = (shortfall, obstacle) if at_least(ran, planned) else (events.Shortfall.INTERRUPTED, "")
    return round(ran, 6), why


_TRIES = 60
_TRIES_FOR_ROOM = 400
"""V7: the places that are tried for one that leaves the crews room, before any other will do."""


class PlaceHerd(Task, frozen=True, tag="place_herd"):
    """Places a herd at random. A herd for which the table has no room at all is left out."""

    herd: int

    def run(self, play: Play) -> None:
        table, heading = play.table, play.dice.heading()

        def formations() -> Iterator[tuple[Model, ...]]:
            shape = herds.herd_formation(table, self.herd, (0, 0), heading)
            for centre in _centres(table, play.dice, shape):
                yield herds.herd_formation(table, self.herd, centre, heading)

        tried = formations()
        if herd_clearance(table):
            room = EdgeRoom(table)
            wanted = min(len(table.crews), len(room.edges()))
            first = islice(tried, _TRIES_FOR_ROOM)
            roomy = (each for each in first if len(room.edges(each)) >= wanted)
            tried = (each for each in chain(roomy, formations()) if not herds.in_water(table, each))
        for animals in tried:
            if herds.herd_objection(table, animals) is None:
                play.do(events.HerdPlaced(self.herd, animals))
                return
        play.do(events.HerdLeftOut(self.herd))


class AskHerd(Task, frozen=True, tag="ask_herd"):
    """Asks a player where a herd goes. H5: the players take turns, in initiative order."""

    herd: int

    def decision(self, table: Table) -> PickHerdSite:
        return PickHerdSite(table.initiative[(self.herd - 1) % len(table.initiative)], self.herd)

    def answer(self, play: Play, command: Command) -> None:
        match command:
            case StampHerd(at, heading) if all(map(isfinite, (*at, heading))):
                animals = herds.herd_formation(play.table, self.herd, at, heading)
                refuse(herds.herd_objection(play.table, animals))
                play.do(events.HerdPlaced(self.herd, animals))
            case ScatterHerd():
                play.do(PlaceHerd(self.herd))
            case _:
                refuse("Place the herd first.")


def _centres(table: Table, dice: Dice, herd: Sequence[Model]) -> Iterator[Point]:
    """Yields random points near the table's centre, then every likely point in case it is cramped.

    `herd` is the animals as they would stand round the origin.
    """
    middle = Circle(table.middle, 0)
    for _ in range(_TRIES):
        yield ahead(middle.centre, dice.heading(), CENTRE_RANGE * sqrt(dice.share()))
    spots = grid_spots(whole_table(table.terrain), 0.5)
    # The ring's centre may be out of range of the centre, so long as an animal is inside.
    furthest = max(COHESION_RANGE, *(hypot(*animal.at) + animal.radius for animal in herd))
    spots = spots[gaps(spots, 0, [middle]) < CENTRE_RANGE + furthest]
    others = [other.base for other in table.standing]
    for animal in herd:
        apart = gaps(spots + animal.at, animal.radius, others)
        spots = spots[apart >= HERD_SEPARATION - 2 * TOLERANCE]
        spots = spots[main_region(table.terrain, animal.radius).mask(spots + animal.at)]
    yield from cheapest_first(spots, gaps(spots, 0, [middle]))
