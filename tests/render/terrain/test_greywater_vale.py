from pathlib import Path

import pytest
import shapely

from game.content.maps import load_map
from game.geometry import Kind
from game.model.asset_paths import MAPS
from game.render.terrain.scenery.placement import footprint
from game.render.terrain.scenery.styles import STYLES
from tests.marks import rule
from tools import make_tileset


@pytest.fixture(scope="module")
def vale():
    return load_map("greywater-vale")


def test_the_vale_loads_cleanly_with_all_its_art(vale):
    assert (vale.label.name, vale.warnings) == ("Greywater Vale", ())
    assert all(Path(image).is_file() for image in {stamp.image for stamp in vale.art.stamps})
    styles = {piece.style for piece in vale.terrain.pieces}
    assert {"wood", "rock", "wall", "water", "thicket"} <= styles <= set(STYLES)


@rule("H2")
@pytest.mark.parametrize("corner", [(0, 0), (24, 0), (0, 24), (24, 24)])
def test_each_quarter_holds_a_piece_that_is_not_impassable(vale, corner):
    quarter = shapely.box(*corner, corner[0] + 24, corner[1] + 24)

    assert (vale.terrain.width, vale.terrain.height) == (48, 48)
    assert any(
        Kind.IMPASSABLE not in piece.kinds and footprint(piece.shape).intersects(quarter)
        for piece in vale.terrain.pieces
    )


def test_every_edge_is_clear_to_deploy_on(vale):
    inland = shapely.box(3, 3, 45, 45)

    assert all(inland.contains(footprint(piece.shape)) for piece in vale.terrain.pieces)


def test_the_tool_makes_the_tilesets_that_ship(tmp_path):
    make_tileset.main(tmp_path)

    shipped = MAPS / "tiles"
    assert {file.name for file in tmp_path.iterdir()} == {file.name for file in shipped.iterdir()}
    for tileset in shipped.glob("*.tsx"):
        assert (tmp_path / tileset.name).read_text() == tileset.read_text()
