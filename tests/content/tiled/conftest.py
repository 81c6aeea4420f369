import pytest

from tests.content.tiled.drawing_board import DrawingBoard


@pytest.fixture
def board(tmp_path):
    return DrawingBoard(tmp_path)
