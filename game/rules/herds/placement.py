"""Putting herds on the table (H5, H6)."""

from collections.abc import Iterator, Sequence
from math import hypot, isfinite, sqrt

from game.geometry import TOLERANCE, Circle, Point, ahead
from game.geometry.connectivity import main_region
from game.model.commands import Command, ScatterHerd, StampHerd
from game.model.decisions import PickHerdSite
from game.model.events import HerdLeftOut, HerdPlaced
from game.model.model_state import Model
from game.model.table import Table
from game.rules.engine.dice import Dice
from game.rules.engine.tasks import Play, Task, refuse
from game.rules.movement.placement import cheapest_first, gaps, grid_spots, whole_table
from game.rules.queries.herds import (
    CENTRE_RANGE,
    COHESION_RANGE,
    HERD_SEPARATION,
    herd_formation,
    herd_objection,
)

_TRIES = 60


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
