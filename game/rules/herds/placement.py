"""Putting herds on the table (H5, H6)."""

from collections.abc import Iterator, Sequence
from math import hypot, isfinite, pi, sin, sqrt, tau

from msgspec.structs import replace

from game.geometry import TOLERANCE, Circle, Kind, Point, ahead, at_least, gap
from game.geometry.connectivity import main_region
from game.model.commands import Command, ScatterHerd, StampHerd
from game.model.decisions import PickHerdSite
from game.model.events import HerdLeftOut, HerdPlaced
from game.model.model_state import HERDS, Model, Whereabouts
from game.model.table import Table
from game.rules.engine.dice import Dice
from game.rules.engine.tasks import Play, Task, refuse
from game.rules.movement.placement import CUT_OFF, cheapest_first, gaps, grid_spots, whole_table
from game.rules.sides import distance

CENTRE_RANGE = 18.0
"""One animal of each herd is nearer than this to the table's centre."""
COHESION_RANGE = 2.0
HERD_SEPARATION = 4.0
_SPACING = 0.75
"""The gap between neighbours in a herd as it is placed."""
_TRIES = 60


def herd_count(crews: int) -> int:
    """H5: 6 alone, 3 each for two, 2 each for three, and 1 each for more."""
    return 6 if crews <= 3 else crews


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
            at=ahead(centre, heading + tau * n / count, radius),
            herd=number,
        )
        for n, profile in enumerate(profiles, start=1)
    )


def herd_objection(table: Table, animals: Sequence[Model]) -> str | None:
    """H6: why a herd may not stand so."""
    if all(at_least(gap(animal.base, Circle(table.middle, 0)), CENTRE_RANGE) for animal in animals):
        return f"One animal must be less than {CENTRE_RANGE:g}” from the table’s centre."
    for animal in animals:
        if not all(at_least(distance(animal, other), HERD_SEPARATION) for other in table.standing):
            return f"Herds must be at least {HERD_SEPARATION:g}” apart."
        if at_least(0, table.ground.edge_gap(animal.base)[1]):
            return "No animal may touch an edge."
        for piece in table.ground.pieces_near(animal.base, 0):
            if Kind.IMPASSABLE in piece.kinds:
                return f"No animal may touch {piece.name}, which is Impassable."
    if not all(main_region(table.terrain, each.radius).contains(each.at) for each in animals):
        return CUT_OFF
    return None


class PlaceHerd(Task, frozen=True, tag="place_herd"):
    """Places a herd at random. A herd for which the table has no room at all is left out."""

    herd: int

    def run(self, play: Play) -> None:
        heading = play.dice.heading()
        for centre in _centres(
            play.table, play.dice, herd_formation(play.table, self.herd, (0, 0), heading)
        ):
            animals = herd_formation(play.table, self.herd, centre, heading)
            if herd_objection(play.table, animals) is None:
                play.do(HerdPlaced(self.herd, animals))
                return
        play.do(HerdLeftOut(self.herd))


class AskHerd(Task, frozen=True, tag="ask_herd"):
    """Asks a player where a herd goes. H5: the players take turns, in initiative order."""

    herd: int

    def decision(self, table: Table) -> PickHerdSite:
        return PickHerdSite(table.initiative[(self.herd - 1) % len(table.initiative)], self.herd)

    def answer(self, play: Play, command: Command) -> None:
        match command:
            case StampHerd(at, heading) if all(map(isfinite, (*at, heading))):
                animals = herd_formation(play.table, self.herd, at, heading)
                refuse(herd_objection(play.table, animals))
                play.do(HerdPlaced(self.herd, animals))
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
        spots = spots[
            gaps(spots + animal.at, animal.radius, others) >= HERD_SEPARATION - 2 * TOLERANCE
        ]
        spots = spots[main_region(table.terrain, animal.radius).mask(spots + animal.at)]
    yield from cheapest_first(spots, gaps(spots, 0, [middle]))
