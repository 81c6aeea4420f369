"""Putting herds on the table (H5, H6)."""

from collections.abc import Iterator, Sequence
from math import hypot, isfinite, pi, sin, sqrt, tau

from msgspec.structs import replace

from game.geometry import TOLERANCE, Circle, Kind, Point, ahead, at_least, gap
from game.geometry.connectivity import main_region
from game.model.commands import Command, ScatterHerd, StampHerd
from game.model.decisions import PickHerdSite
from game.model.events import HerdLeftOut, HerdPlaced
from game.model.models import HERDS, Model, Whereabouts
from game.model.table import Table
from game.rules.dice import Dice
from game.rules.frames import Frame, Play, refuse
from game.rules.movement.spots import CUT_OFF, cheapest_first, gaps, lattice, whole_table
from game.rules.sides import distance

HEARTLAND = 18.0
"""One animal of each herd is nearer than this to the table's centre."""
TOGETHER = 2.0
APART = 4.0
_SPACING = 0.75
"""The gap between neighbours in a herd as it is placed."""
_TRIES = 60


def herd_count(crews: int) -> int:
    """H5: 6 alone, 3 each for two, 2 each for three, and 1 each for more."""
    return 6 if crews <= 3 else crews


def stamp(table: Table, number: int, centre: Point, heading: float) -> tuple[Model, ...]:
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
    if all(at_least(gap(animal.base, Circle(table.middle, 0)), HEARTLAND) for animal in animals):
        return f"One animal must be less than {HEARTLAND:g}” from the table’s centre."
    for animal in animals:
        if not all(at_least(distance(animal, other), APART) for other in table.standing):
            return f"Herds must be at least {APART:g}” apart."
        if at_least(0, table.ground.edge_gap(animal.base)[1]):
            return "No animal may touch an edge."
        for piece in table.ground.pieces_near(animal.base, 0):
            if Kind.IMPASSABLE in piece.kinds:
                return f"No animal may touch {piece.name}, which is Impassable."
    if not all(main_region(table.terrain, each.radius).contains(each.at) for each in animals):
        return CUT_OFF
    return None


class PlaceHerd(Frame, frozen=True, tag="place_herd"):
    """At random. A herd for which the table has no room at all is left out."""

    herd: int

    def run(self, play: Play) -> None:
        heading = play.dice.heading()
        for centre in _centres(
            play.table, play.dice, stamp(play.table, self.herd, (0, 0), heading)
        ):
            animals = stamp(play.table, self.herd, centre, heading)
            if herd_objection(play.table, animals) is None:
                play.do(HerdPlaced(self.herd, animals))
                return
        play.do(HerdLeftOut(self.herd))


class AskHerd(Frame, frozen=True, tag="ask_herd"):
    """H5: the players take turns, in initiative order."""

    herd: int

    def decision(self, table: Table) -> PickHerdSite:
        return PickHerdSite(table.initiative[(self.herd - 1) % len(table.initiative)], self.herd)

    def answer(self, play: Play, command: Command) -> None:
        match command:
            case StampHerd(at, heading) if all(map(isfinite, (*at, heading))):
                animals = stamp(play.table, self.herd, at, heading)
                refuse(herd_objection(play.table, animals))
                play.do(HerdPlaced(self.herd, animals))
            case ScatterHerd():
                play.do(PlaceHerd(self.herd))
            case _:
                refuse("Place the herd first.")


def _centres(table: Table, dice: Dice, herd: Sequence[Model]) -> Iterator[Point]:
    """Some random points of the heartland, and then, in case it is cramped, every likely point.

    `herd` is the animals as they would stand round the origin.
    """
    middle = Circle(table.middle, 0)
    for _ in range(_TRIES):
        yield ahead(middle.centre, dice.heading(), HEARTLAND * sqrt(dice.share()))
    spots = lattice(whole_table(table.terrain), 0.5)
    # The ring's centre may be outside the heartland, so long as an animal is inside.
    furthest = max(TOGETHER, *(hypot(*animal.at) + animal.radius for animal in herd))
    spots = spots[gaps(spots, 0, [middle]) < HEARTLAND + furthest]
    others = [other.base for other in table.standing]
    for animal in herd:
        spots = spots[gaps(spots + animal.at, animal.radius, others) >= APART - 2 * TOLERANCE]
        spots = spots[main_region(table.terrain, animal.radius).mask(spots + animal.at)]
    yield from cheapest_first(spots, gaps(spots, 0, [middle]))
