from itertools import combinations
from math import dist

import pytest

from game.geometry import Edge, Terrain
from game.geometry.connectivity import regions
from game.host.setups import Choices, resolve
from game.model.commands import ArrangeCrew, ChooseEdge, Deploy, MarkCamp, Ready
from game.model.decisions import PickEdge
from game.model.events import EdgeChosen, HerdPlaced
from game.rules import map_problem
from game.rules.queries.sides import distance
from tests.geometry.tables import WALL, block
from tests.marks import rule
from tests.tabletop import Tabletop

INES = "crew-1-1"


def choose(hunt, edge, dice):
    hunt.next_dice(6, *dice)
    hunt.do(ChooseEdge(edge))


def deploy_from(hunt, edge, dice=(3, 3)):
    choose(hunt, edge, dice)
    hunt.do(ArrangeCrew())
    hunt.do(Ready())


def crews_apart(hunt):
    crews = (model for model in hunt.state.standing if model.is_crew)
    return min(distance(hunt.state, a, b) for a, b in combinations(crews, 2) if a.side != b.side)


@rule("T6")
def test_a_table_that_is_all_impassable_is_refused_whatever_lies_on_it(hunt):
    hunt.terrain("difficult", circle=((18, 18), 1))
    hunt.wall((0, 0, 36, 36))

    assert "too little open ground" in map_problem(hunt.state.scenario, hunt.state.terrain)


@rule("T6")
def test_a_table_of_two_inch_lanes_is_refused_only_to_a_pack_with_a_wider_base():
    guardian = resolve(Choices(scenario="guardian"))
    walls = tuple(block(WALL, x, 0, x + 2, 22.5) for x in range(0, 24, 4))
    lanes, scenario = Terrain(24, 24, walls), resolve(Choices(scenario="adversary")).scenario

    assert map_problem(scenario, lanes) is None
    assert map_problem(scenario, lanes, [guardian.crews[0].pack]) == (
        "it has no room for the 3” base of The Dozen"
    )


@rule("H4")
def test_the_highest_die_has_the_initiative_and_ties_roll_again(hunt):
    hunt.next_dice(10, 4, 4, 6, 2, 9)

    hunt.start(crews=3)

    assert hunt.state.initiative == ("crew-3", "crew-2", "crew-1")


@rule("H5")
@pytest.mark.parametrize(("crews", "herds"), [(1, 6), (2, 6), (3, 6), (4, 4), (5, 5), (6, 6)])
def test_the_number_of_herds_of_three_follows_the_number_of_crews(hunt, crews, herds):
    hunt.start(crews)

    assert [len(event.animals) for event in hunt.events(HerdPlaced)] == [3] * herds


@rule("H6")
@pytest.mark.parametrize("seed", range(10))
def test_herds_stand_together_apart_from_others_and_clear_of_edges_and_walls(seed):
    hunt = Tabletop(seed)
    hunt.scenario("wild-hunt")
    hunt.wall((14, 0, 22, 36))

    hunt.start()

    herds = [event.animals for event in hunt.events(HerdPlaced)]
    assert len(herds) == 6
    for herd in herds:
        assert any(dist(animal.at, (18, 18)) - 0.5 < 18 for animal in herd)
        for animal in herd:
            x, y = animal.at
            assert (
                min(distance(hunt.state, animal, mate) for mate in herd if mate is not animal) <= 2
            )
            assert min(x, y, 36 - x, 36 - y, abs(x - 18) - 4) > 0.5
    for ours, theirs in combinations(herds, 2):
        assert min(distance(hunt.state, a, b) for a in ours for b in theirs) >= 3.999


@rule("H7")
def test_a_crew_deploys_wholly_within_two_dice_of_its_edge(hunt):
    hunt.scenario("wild-hunt", herds=())
    hunt.start()
    choose(hunt, Edge.WEST, dice=(2, 3))

    assert "within 5” of the west edge" in hunt.refusal(Deploy(INES, (4.6, 9)))
    assert "within 5” of the west edge" in hunt.refusal(Deploy(INES, (0.4, 9)))
    hunt.do(Deploy(INES, (4.5, 9)))
    assert "cannot stand on Ines" in hunt.refusal(Deploy("crew-1-2", (4, 9)))
    assert "is not deployed yet" in hunt.refusal(Ready())


@rule("H7")
def test_crews_pick_unused_edges_in_initiative_order_and_keep_twelve_inches_apart(hunt):
    hunt.scenario("wild-hunt", herds=(), most_crews=6)
    hunt.next_dice(10, 1, 10)
    hunt.start(crews=2)
    choose(hunt, Edge.NORTH, dice=(3, 3))
    hunt.do(ArrangeCrew())
    hunt.do(Deploy("crew-2-1", (2, 2)))
    hunt.do(Ready())

    assert hunt.decision == PickEdge("crew-1", (Edge.EAST, Edge.SOUTH, Edge.WEST))
    assert "no other crew has" in hunt.refusal(ChooseEdge(Edge.NORTH))
    choose(hunt, Edge.WEST, dice=(3, 3))
    assert "within 12” of Ines" in hunt.refusal(Deploy(INES, (2, 14.9)))
    assert "your own crew" in hunt.refusal(Deploy("crew-2-1", (2, 30)))


@rule("H7")
def test_a_fifth_and_a_sixth_crew_share_edges(hunt):
    hunt.scenario("wild-hunt", herds=(), most_crews=6, minions=())
    hunt.start(crews=6)

    for edge in (*Edge, Edge.NORTH, Edge.SOUTH):
        deploy_from(hunt, edge)

    assert hunt.state.clock.round == 1
    assert crews_apart(hunt) >= 11.999


@rule("H7")
def test_where_twelve_inches_cannot_be_had_the_farthest_spots_are_allowed(hunt):
    hunt.scenario("wild-hunt", herds=(), most_crews=6, minions=())
    hunt.size(12, 12)
    hunt.start(crews=2)

    deploy_from(hunt, Edge.NORTH, dice=(1, 1))
    deploy_from(hunt, Edge.SOUTH, dice=(1, 1))

    # Two zones 2" deep, on a table 12" across, are 8" apart.
    assert 8 <= hunt.last(EdgeChosen).zone.clearance < 12
    assert crews_apart(hunt) >= 8


@rule("H7")
def test_a_zone_too_small_for_the_crew_is_deepened_until_it_fits(hunt):
    hunt.scenario("wild-hunt", herds=())
    hunt.wall((0, 0, 36, 4))
    hunt.start()

    deploy_from(hunt, Edge.NORTH, dice=(1, 1))

    assert hunt.last(EdgeChosen).zone.depth == 6


@rule("H8", "R1")
def test_a_crew_marks_a_point_of_its_zone_as_camp_and_everyone_starts_due_on_tick_one(hunt):
    hunt.scenario("wild-hunt", herds=(), minions=())
    hunt.start()
    choose(hunt, Edge.WEST, dice=(2, 3))
    for place, model in enumerate(hunt.decision.waiting):
        hunt.do(Deploy(model, (2, 2 + 2 * place)))

    assert hunt.refusal(Ready()) == "Mark the camp first."
    assert "within 5” of the west edge" in hunt.refusal(MarkCamp((5.1, 9)))
    hunt.do(MarkCamp((5, 9)))
    hunt.do(Ready())

    assert hunt.state.crews["crew-1"].camp == (5, 9)
    assert (hunt.state.clock.now, len(hunt.decision.models)) == (1, 5)


@rule("H8")
def test_a_camp_can_be_marked_after_other_tables_have_filled_the_cache_of_regions(hunt):
    hunt.scenario("wild-hunt", herds=(), minions=())
    hunt.start()
    choose(hunt, Edge.WEST, dice=(2, 3))
    regions.cache_clear()

    hunt.do(MarkCamp((5, 9)))

    assert hunt.state.crews["crew-1"].camp == (5, 9)
