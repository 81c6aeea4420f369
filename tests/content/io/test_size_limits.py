from math import inf, nan

import pytest

from game.content.io.size_limits import check_terrain
from game.geometry import Circle, Kind, Line, Piece, Terrain
from game.model.errors import BadInputError


def table_of(shape, copies=1):
    return Terrain(36, 36, (Piece("Rock", (Kind.BLOCKING,), shape),) * copies)


@pytest.mark.parametrize(
    ("terrain", "cause"),
    [
        (Terrain(240.5, 36), "limit of 240” a side"),
        (Terrain(36, inf), "limit of 240” a side"),
        (Terrain(36, nan), "more than 0”"),
        (Terrain(-1, 36), "more than 0”"),
        (table_of(Circle((1, 1), 1), copies=5001), "limit of 5,000 terrain pieces"),
        (table_of(Line(((0, 0), (1, 1)) * 11), copies=5000), "limit of 100,000 vertices"),
        (table_of(Circle((1, 1), -1)), "Rock: a radius must be more than 0”"),
        (table_of(Circle((nan, 1), 1)), "Rock: .* not a pair of finite numbers"),
    ],
)
def test_terrain_past_a_limit_is_refused_and_the_limit_named(terrain, cause):
    with pytest.raises(BadInputError, match=cause):
        check_terrain(terrain, "scene.json")
