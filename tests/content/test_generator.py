import pytest

from game.content.generator.generate import generate_map
from game.content.generator.ground_art import BRUSHES, GROUNDS, art_of
from game.content.generator.lands import LANDS
from game.content.generator.request import MapRequest, parse_request
from game.content.maps import load_map
from game.content.tiled.images import image_size
from game.geometry import Kind
from game.geometry.heights.relief import Relief
from game.model.asset_paths import MAPS
from game.model.errors import BadInputError
from game.model.maps import BrushStroke, GroundArt, MapArt
from tests.marks import rule
from tools.generated_tables import check


@rule("H2")
@pytest.mark.parametrize("seed", range(8))
def test_a_table_suits_its_scenario_is_connected_and_has_cover_for_every_edge(seed):
    found = check(seed)
    assert (found.warnings, found.regions) == ([], 1)
    assert found.farthest < 10  # How far a herd sees.
    assert found.cover > 0.15
    assert max(found.cover_spread, found.slow_spread) < 0.2


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("random-meadow-48x48-1", "7d7140dbc1b3"),
        ("random-moor-48x48-1", "fc1c71c38c1b"),
        ("random-fen-48x48-1", "d7d97e4c023d"),
        ("random-sand-48x48-1", "5c2def48f3ca"),
        ("random-snow-48x48-1", "4d889d76415c"),
    ],
)
def test_a_seed_gives_the_same_table_on_every_machine(name, digest):
    """A change to the generator changes these. A change of machine or library must not."""
    assert load_map(name).label.digest[:12] == digest


def test_seeds_choose_every_land_and_give_different_tables():
    tables = [generate_map(MapRequest(size=(30, 30), seed=seed)) for seed in range(16)]
    assert {table.label.art.ground for table in tables} == set(LANDS)
    assert len({table.terrain for table in tables}) == len(tables)


@rule("E3")
def test_tables_have_hills_low_walls_and_roofs_and_only_a_roof_must_be_climbed():
    terrains = [load_map(f"random-{land}-48x48-1").terrain for land in LANDS]
    heights = {(p.style, p.height) for each in terrains for p in each.pieces if p.is_solid}
    assert heights == {("hill", 1), ("hill", 2), ("low-wall", 0.75), ("roof", 3)}
    for terrain in terrains:
        assert sum(piece.name == "Hill" for piece in terrain.pieces) == 2
        assert {cliff.piece.style for cliff in Relief.of(terrain, 0.5).cliffs} <= {"roof"}


def test_deep_snow_covers_any_land_with_difficult_drifts():
    table = load_map("random-moor-deep-snow-48x48-1")
    drifts = [piece for piece in table.terrain.pieces if piece.name == "Snowdrift"]
    assert table.art.scenery == "snow"
    assert len(drifts) >= 10
    assert {piece.kinds for piece in drifts} == {(Kind.DIFFICULT,)}


@pytest.mark.parametrize(
    "name", ["random", "random-7", "random-deep-snow", "random-snow-deep-snow-24x72--3"]
)
def test_a_request_is_read_back_from_its_name(name):
    assert parse_request(name).name == name


def test_a_file_is_not_taken_for_a_request_and_a_bad_request_says_why():
    assert parse_request("random-moor.tmx") is None
    with pytest.raises(BadInputError, match="the lands are meadow, moor"):
        load_map("random-more")
    with pytest.raises(BadInputError, match="from 24” to 72”"):
        load_map("random-48x73")


def test_the_brushes_and_grounds_that_saves_name_are_all_still_drawn():
    stored = """dry lush heather mud slate ochre fresh-snow pale-sand mist grass plough stubble tuft
        grass-tuft flowers stones clover track sand-track snow-track flagstones sand-flagstones
        snow-flagstones dais ford snow-ford bridge"""
    assert set(stored.split()) <= set(BRUSHES)
    assert {"meadow", "moor", "fen", "sand", "snow"} <= set(GROUNDS)
    strokes = tuple(BrushStroke(name, (1, 1), (1, 1), 0, n) for name in BRUSHES for n in (0, 1))
    arts = (art_of(GroundArt(ground, (1, 1), strokes)) for ground in GROUNDS)
    for image in {each.image for art in arts for each in art.stamps}:
        assert image_size((MAPS / image).read_bytes())


def test_art_of_a_later_release_is_left_out():
    unknown = BrushStroke("lava", (1, 1), (1, 1), 0, 0)
    assert len(art_of(GroundArt("moor", (2, 2), (unknown,))).stamps) == 4
    assert art_of(GroundArt("moon", (2, 2))) == MapArt()
