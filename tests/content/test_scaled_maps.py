import pytest

from game.content.maps import load_map, shipped_maps
from game.geometry.regions import to_shapely
from game.model.errors import BadInputError

KEEP = shipped_maps()["beacon-keep"]


def test_a_tiled_map_is_scaled_on_the_ground_and_keeps_its_heights():
    plain, doubled = load_map(KEEP).terrain, load_map(f"{KEEP}@2").terrain

    assert (doubled.width, doubled.height) == (48, 48)
    for before, after in zip(plain.pieces, doubled.pieces, strict=True):
        bounds = [2 * each for each in to_shapely(before.shape).bounds]
        assert to_shapely(after.shape).bounds == pytest.approx(bounds, abs=0.02)
        assert after.height == before.height


@pytest.mark.parametrize("scale", [0, 1000])
def test_a_scale_past_the_limits_of_a_table_is_refused(scale):
    with pytest.raises(BadInputError, match="the table is"):
        load_map(f"{KEEP}@{scale}")
