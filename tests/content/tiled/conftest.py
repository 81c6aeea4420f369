import pytest

from tests.content.tiled.map_builder import DrawingBoard


@pytest.fixture
def board(tmp_path):
    return DrawingBoard(tmp_path)
