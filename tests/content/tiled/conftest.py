import pytest

from tests.content.tiled.map_builder import MapBuilder


@pytest.fixture
def builder(tmp_path):
    return MapBuilder(tmp_path)
