"""A game that starts from its scenario's places, with nothing for the players to set up."""

from collections.abc import Iterator
from itertools import chain, cycle, repeat

from msgspec.structs import replace

from game.geometry import Point, Terrain
from game.model.events import CampMarked, Deployed, HerdLeftOut, HerdPlaced
from game.model.models import Whereabouts
from game.model.setup import Places, Scenario
from game.model.table import Table
from game.rules.frames import Frame, Play
from game.rules.herds.placing import stamp
from game.rules.herds.running import Herds
from game.rules.movement.spots import nearest_landing

_MARGIN = 1.0
"""How far every place must be from the far edges, so that no animal starts by leaving (H14)."""


class Staged(Herds, name="staged"):
    """It stands in for H5-H8. Its herds then run as any others do."""

    deploys = True

    def set_up(self, table: Table) -> Iterator[Frame]:
        yield TakePlaces()


def unstageable(scenario: Scenario) -> str | None:
    """How a scenario's places disagree with the rest of it, as a clause."""
    places = scenario.places
    if ("staged" in scenario.rules) != (places is not None):
        return "the rule staged and a [scenario.places] section go together"
    if places is None:
        return None
    if "herds" in scenario.rules:
        return "staged stands in for herds, so it cannot have both"
    if scenario.most_crews > 1:
        return "staged has places for one crew, so most_crews must be 1"
    if [*map(len, places.herds)] != [*map(len, scenario.herds)]:
        return "staged needs a place for each animal of each herd"
    if places.minion_round > scenario.rounds:
        return f"its Minions would come after the last Round, which is {scenario.rounds}"
    return None


def cramped(places: Places, terrain: Terrain) -> str | None:
    """Why a map cannot hold the places, as a clause."""
    points = [places.camp, *places.crew, *places.minions, *chain(*places.herds)]
    width, height = (max(axis) + _MARGIN for axis in zip(*points, strict=True))
    if terrain.width < width or terrain.height < height:
        size = f"{terrain.width:g}” by {terrain.height:g}”"
        return f"it is {size}, and must be {width:g}” by {height:g}” or larger"
    return None


class TakePlaces(Frame, frozen=True, tag="take_places"):
    """T7: each goes to the nearest legal spot. A Model with no place of its own starts in camp."""

    def run(self, play: Play) -> None:
        places, crew = play.table.scenario.places, play.table.initiative[0]
        if places is None:
            return
        members = play.table.members(crew)
        camp = nearest_landing(play.table, members[0], places.camp) or places.camp
        play.do(CampMarked(crew, camp))
        for model, place in zip(members, chain(places.crew, repeat(camp)), strict=False):
            if at := nearest_landing(play.table, model, place):
                play.do(Deployed({model.id: at}))
        for number, spots in enumerate(places.herds, start=1):
            _graze(play, number, spots)


def _graze(play: Play, herd: int, places: tuple[Point, ...]) -> None:
    placed = HerdPlaced(herd, ())
    for animal, place in zip(stamp(play.table, herd, places[0], 0), cycle(places), strict=False):
        waiting = replace(animal, whereabouts=Whereabouts.RESERVE)
        if at := nearest_landing(placed.apply(play.table), waiting, place):
            placed = HerdPlaced(herd, (*placed.animals, replace(animal, at=at)))
    play.do(placed if placed.animals else HerdLeftOut(herd))
