"""A game that starts from its scenario's places, with nothing for the players to set up."""

from collections.abc import Iterator
from itertools import chain, cycle, repeat

from msgspec.structs import replace

from game.geometry import Point, Terrain
from game.model.events import CampMarked, Deployed, HerdLeftOut, HerdPlaced
from game.model.model_state import Whereabouts
from game.model.setup import Scenario, StartPositions
from game.model.table_state import Table
from game.rules.engine.tasks import Play, Task
from game.rules.herds import HerdRules
from game.rules.movement.placement import nearest_legal_spot
from game.rules.queries.herds import herd_formation

_MARGIN = 1.0
"""How far every place must be from the far edges, so that no animal starts by leaving (H14)."""


class FixedSetup(HerdRules, name="staged"):
    """The table rule that stands in for H5-H8 with fixed places. Herds then run as usual."""

    deploys = True

    def set_up(self, table: Table) -> Iterator[Task]:
        yield TakePlaces()


def places_problem(scenario: Scenario) -> str | None:
    """How a scenario's places disagree with the rest of it, as a clause."""
    places = scenario.places
    if ("staged" in scenario.rules) != (places is not None):
        return "the rule staged and a [scenario.places] section go together"
    if places is None:
        return None
    if scenario.places_herds:
        return "staged stands in for herds, so it cannot have both"
    if scenario.most_crews > 1:
        return "staged has places for one crew, so most_crews must be 1"
    if [*map(len, places.herds)] != [*map(len, scenario.herds)]:
        return "staged needs a place for each animal of each herd"
    if places.minion_round > scenario.rounds:
        return f"its Minions would come after the last Round, which is {scenario.rounds}"
    return None


def places_off_map(places: StartPositions, terrain: Terrain) -> str | None:
    """Why a map cannot hold the places, as a clause."""
    points = [places.camp, *places.crew, *places.minions, *chain(*places.herds)]
    width, height = (max(axis) + _MARGIN for axis in zip(*points, strict=True))
    if terrain.width < width or terrain.height < height:
        size = f"{terrain.width:g}” by {terrain.height:g}”"
        return f"it is {size}, and must be {width:g}” by {height:g}” or larger"
    return None


class TakePlaces(Task, frozen=True, tag="take_places"):
    """Puts each Model at the legal spot nearest its place (T7), or in camp if it has none."""

    def run(self, play: Play) -> None:
        places, crew = play.table.scenario.places, play.table.initiative[0]
        if places is None:
            return
        members = play.table.members(crew)
        camp = nearest_legal_spot(play.table, members[0], places.camp) or places.camp
        play.do(CampMarked(crew, camp))
        for model, place in zip(members, chain(places.crew, repeat(camp)), strict=False):
            if at := nearest_legal_spot(play.table, model, place):
                play.do(Deployed({model.id: at}))
        for number, spots in enumerate(places.herds, start=1):
            _place_herd(play, number, spots)


def _place_herd(play: Play, herd: int, places: tuple[Point, ...]) -> None:
    placed = HerdPlaced(herd, ())
    animals = herd_formation(play.table, herd, places[0], 0)
    for animal, place in zip(animals, cycle(places), strict=False):
        waiting = replace(animal, whereabouts=Whereabouts.RESERVE)
        if at := nearest_legal_spot(placed.apply(play.table), waiting, place):
            placed = HerdPlaced(herd, (*placed.animals, replace(animal, at=at)))
    play.do(placed if placed.animals else HerdLeftOut(herd))
