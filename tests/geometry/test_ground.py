import copy
import pickle

import pytest

from game.geometry import Circle, Edge, Ground, Kind, Piece, Polygon, Terrain, split
from tests.geometry.tables import CRAG, MARSH, SCRUB, WALL, WOOD, base, block, corners, ground, line
from tests.marks import rule

ACROSS = (0, 10), (30, 10)


@rule("T3")
def test_a_point_has_the_kinds_of_every_piece_there():
    table = ground(block(WOOD, 5, 5, 10, 10), block(CRAG, 8, 8, 12, 12))
    assert table.kinds_at((9, 9)) == (Kind.DANGEROUS, Kind.DIFFICULT, Kind.OBSCURING)
    assert table.kinds_at((11, 6)) == ()


def test_an_outline_or_a_line_counts_but_a_hole_does_not():
    moat = Piece("moat", MARSH, Polygon(corners(5, 5, 15, 15), (corners(8, 8, 12, 12),)))
    fence = line(SCRUB, (20, 0), (20, 9))
    table = ground(moat, fence)
    assert table.pieces_at((5, 7)) == table.pieces_at((8, 10)) == (moat,)
    assert table.pieces_at((20, 4)) == (fence,)
    assert table.pieces_at((10, 10)) == ()


@rule("T2")
def test_a_piece_exactly_an_inch_away_is_within_an_inch():
    rock = block(WALL, 10, 5, 12, 15)
    assert ground(rock).pieces_near(base(8.5, 10), 1) == (rock,)
    assert ground(rock).pieces_near(base(8.49, 10), 1) == ()


@rule("T8")
def test_an_area_is_terrain_only_on_the_ground_that_has_it():
    terrain, smoke = Terrain(36, 36), Piece("smoke", (Kind.BLOCKING,), Circle((10, 10), 2))
    assert Ground(terrain, (smoke,)).sight(base(5, 10), base(15, 10)).pieces == (smoke,)
    assert Ground(terrain).sight(base(5, 10), base(15, 10)).visible


def test_a_box_holds_the_pieces_that_reach_into_it():
    around, within = block(WOOD, 0, 0, 30, 30), block(WALL, 12, 12, 13, 13)
    through, pond = line(SCRUB, (0, 15), (30, 16)), Piece("pond", MARSH, Circle((9, 15), 2))
    beside, past = block(WALL, 20, 10, 25, 20), line(SCRUB, (5, 14), (14, 5))
    table = ground(around, within, through, pond, beside, past)
    assert table.pieces_in(10, 10, 20, 20) == (around, within, through, pond)


def test_the_gap_to_the_edge_is_from_the_rim():
    assert ground().edge_gap(base(33, 10)) == (Edge.EAST, 2.5)
    assert ground().edge_gap(base(10, 35.5)) == (Edge.SOUTH, 0)


@rule("T3")
def test_overlapping_pieces_make_one_stretch():
    table = ground(
        block(WOOD, 5, 5, 10, 15), block(MARSH, 8, 5, 12, 15), block(MARSH, 20, 5, 40, 15)
    )
    assert table.stretches(ACROSS, [Kind.DIFFICULT]) == [(5, 12), (20, 30)]


@rule("T3")
def test_a_seam_between_tiles_is_no_dry_path():
    table = ground(block(MARSH, 5, 5, 10, 10), block(MARSH, 5, 10, 10, 15))
    assert (
        table.stretches(ACROSS, MARSH) == table.stretches(((15, 10), (0, 10)), MARSH) == [(5, 10)]
    )


@rule("T3")
def test_each_crag_is_entered_once_however_the_move_is_resumed():
    far, near = block(CRAG, 20, 5, 25, 15), block(CRAG, 5, 5, 10, 15)
    table = ground(far, near)

    (first, piece), (second, _) = table.entries(ACROSS, Kind.DANGEROUS)
    so_far, rest = split(ACROSS, first)

    assert (first, second) == pytest.approx((5, 20), abs=0.005)
    assert table.pieces_at(so_far[-1]) == (piece,) == (near,)
    assert [piece for _, piece in table.entries(rest, Kind.DANGEROUS)] == [far]


@rule("T3")
def test_starting_inside_is_not_entering_but_starting_on_the_outline_is():
    table = ground(block(CRAG, 5, 5, 10, 15))
    assert table.entries(((6, 10), (8, 10), (8, 20)), Kind.DANGEROUS) == []
    assert table.entries(((5, 10), (1, 10)), Kind.DANGEROUS) == []
    assert len(table.entries(((5, 10), (8, 10)), Kind.DANGEROUS)) == 1


@rule("T3")
def test_crossing_a_dangerous_line_enters_it():
    table = ground(line(CRAG, (5, 5), (5, 15)))
    [(inches, _)] = table.entries(ACROSS, Kind.DANGEROUS)
    assert inches == pytest.approx(5, abs=0.005)
    assert table.entries(split(ACROSS, inches)[1], Kind.DANGEROUS) == []


def test_a_terrain_that_has_been_queried_is_still_a_plain_value():
    table = ground(block(WALL, 5, 5, 10, 15))
    table.sight(base(1, 10), base(20, 10))
    assert Ground(table.terrain).index is table.index
    assert (
        vars(pickle.loads(pickle.dumps(table.terrain))) == vars(copy.deepcopy(table.terrain)) == {}
    )
