"""Maps that were not made for the game, or were made to be awkward, play to a result unedited."""

import json
from pathlib import Path

import pytest

from game.content.maps import load_map
from game.geometry import Ground, Mover
from game.host.match import Match
from game.host.setups import Choices, resolve
from tests.marks import rule

FAULTS = Path(__file__).parents[1] / "cases" / "faults"
PUBLIC = Path(__file__).parents[3] / "shared" / "cases" / "tiled-public"
ORTHOGONAL = [
    "orthogonal-outside.tmx",
    "perspective_walls.tmx",
    "forest/forest.tmx",
    "sticker-knight/map/sandbox.tmx",
]


@pytest.mark.skipif(not PUBLIC.is_dir(), reason="Tiled's example maps are not beside the project")
@pytest.mark.parametrize("scenario", ["wild-hunt", "adversary"])
@pytest.mark.parametrize("map", ORTHOGONAL)
def test_a_hunt_on_one_of_tileds_example_maps_is_played_to_its_result(huntfield, map, scenario):
    result = huntfield("simulate", scenario, "--map", str(PUBLIC / map), "--seed", "1", "--json")

    report = json.loads(result.out)
    assert result.status == 0
    assert report["games"][0]["outcome"] not in ("failed", "draw")
    assert sum(report["summary"]["kills"].values()) > 0


@rule("T7")
@pytest.mark.parametrize(
    ("map", "scenario", "seed"),
    [
        ("sealed-lair", "adversary", 1),
        ("sealed-herd", "wild-hunt", 1),
        *(("sealed-scatter", "adversary", seed) for seed in (2, 3, 5)),
    ],
)
def test_nobody_is_ever_in_a_closed_room(map, scenario, seed):
    path = str(FAULTS / f"{map}.tmx")
    match = Match.new(resolve(Choices(scenario=scenario, map=path, seed=seed)), ["greedy"])
    ground = Ground(load_map(path).terrain)

    match.play_out()

    assert match.table.outcome != "draw"
    for model in match.table.models.values():
        walker = Mover(ground, model.radius, is_slowed=False)
        assert walker.route(walker.nearest_fit(model.at), (2, 2)), model.name


@rule("H2")
def test_a_table_of_bare_quarters_is_played_after_one_warning(huntfield):
    result = huntfield("simulate", "wild-hunt", "--map", str(FAULTS / "walls-only.tmx"))

    [warning] = result.err.splitlines()
    assert result.status == 0
    assert "north-west, north-east, south-west and south-east quarters" in warning


@rule("H5")
def test_simulate_reports_the_herds_that_did_not_fit(huntfield):
    command = "simulate", str(FAULTS / "big-herds.toml"), "--seed", "1"
    setup = resolve(Choices(scenario=command[1], seed=1))
    placed = len({model.herd for model in Match.new(setup, [None]).table.standing})

    result, report = huntfield(*command), json.loads(huntfield(*command, "--json").out)

    assert report["games"][0]["herds_left_out"] == 6 - placed > 0
    assert report["summary"]["herds_left_out"] == 6 - placed
    assert f"Herds left out for lack of room: {6 - placed} a game, in 1 game" in result.out
    assert "herd" in result.err
