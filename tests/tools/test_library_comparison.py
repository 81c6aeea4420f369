from math import dist

import pytest

from game.geometry import Circle, Ground, Kind, Mover, Piece, Polygon, Terrain
from tools.benchmark import library_comparison, random_terrain
from tools.benchmark.timing import RatioTarget

ROCK = Piece("Rock", (Kind.BLOCKING, Kind.IMPASSABLE), Polygon(((8, 7), (12, 8), (10, 13))))
TABLE = Terrain(20, 20, (ROCK,))


def test_an_aim_says_the_ratio_and_whether_it_is_met():
    assert (
        RatioTarget(6, is_speed=False).judge(7, 1) == "7.00x as long; the aim is at most 6x: MISSED"
    )
    assert (
        RatioTarget(30, is_speed=True).judge(1, 40) == "40x as fast; the aim is at least 30x: met"
    )


def test_a_missing_peer_costs_one_line(monkeypatch, capsys):
    monkeypatch.setattr(library_comparison, "find_spec", lambda name: None)

    library_comparison.long_routes("table", TABLE, pairs=1)

    (line,) = capsys.readouterr().out.splitlines()
    assert line.startswith("extremitypathfinder")
    assert "is not installed" in line


def test_the_peer_is_given_the_same_table():
    pytest.importorskip("extremitypathfinder")
    bases, start, goal = [Circle((7.3, 6.4), 0.5)], (3.1, 8.2), (16.3, 9.4)

    inches = library_comparison.ExtremityPathfinder(
        library_comparison.free_space(TABLE, bases, 0.5, start)
    ).path_length(start, goal)

    assert inches > dist(start, goal) + 0.3
    assert inches == pytest.approx(
        Mover(Ground(TABLE), 0.5, bases).route(start, goal).cost, abs=0.1
    )


def test_a_repeated_table_has_the_same_rock_on_every_copy():
    ground = Ground(random_terrain.tiled_copies(TABLE, 3, 2))

    assert len(ground.terrain.pieces) == 6
    assert all(ground.pieces_at((x + 10, y + 9)) for x in (0, 20, 40) for y in (0, 20))
