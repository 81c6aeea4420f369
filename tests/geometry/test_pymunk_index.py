import subprocess
import sys
from random import Random

import pytest
from shapely import LineString

from game.geometry import Circle, Ground, Kind, Line, Mover, Piece, Polygon, Terrain
from game.geometry.intersect import legs, spans_through
from game.geometry.terrain_pieces import bounding_box
from tests.geometry.tables import any_point, cluttered
from tests.marks import rule


@rule("T6")
def test_a_sweep_meets_a_thin_wall_from_every_side_and_at_either_end():
    wall = Piece("Wall", (Kind.IMPASSABLE,), Line(((10, 10), (12, 8))))
    mover = Mover(Ground(Terrain(24, 24, (wall,))), 0.5)
    rng = Random(1)

    for _ in range(3000):
        leg = tuple((rng.uniform(9, 11), rng.uniform(9, 11)) for _ in range(2))
        gap = LineString(leg).distance(LineString(wall.shape.points)) - 0.5
        if mover.fits(leg[0]) and abs(gap) > 0.002:
            assert (mover.obstruction(leg) is not None) == (gap < 0), leg


def test_a_box_finds_just_the_pieces_whose_boxes_it_meets_or_touches_in_order():
    rng = Random(2)
    table = cluttered(rng, walls=40, woods=40)

    for _ in range(200):
        box = bounding_box((any_point(rng, 16, step=1), any_point(rng, 16, step=1)), 0)
        met = [each for each in table.index.footprints if each.meets(box)]
        assert table.footprints(box) == met
        assert table.footprints(box, (Kind.IMPASSABLE,)) == [e for e in met if e.order < 40]


AWKWARD = (
    Polygon(((2, 2), (12, 2), (12, 12), (10, 12), (10, 4), (4, 4), (4, 12), (2, 12))),
    Polygon(((5, 5), (15, 5), (15, 15), (5, 15)), (((7, 7), (13, 7), (13, 13), (7, 13)),)),
    Polygon(((1, 1), (4, 4), (9, 9))),
    Polygon(((6, 3), (6, 3), (6, 3))),
    Line(((3, 8), (14, 8))),
    Line(((8, 1), (8, 9), (8, 9), (1, 9))),
    Circle((11, 6), 2),
    Circle((3, 14), 0),
)
"""Shapes that pymunk would get wrong if given them as they are: concave, hollow or of no area."""


@rule("T2", "T3", "T8")
@pytest.mark.parametrize("as_areas", [False, True])
def test_the_index_agrees_with_a_test_of_every_piece(as_areas):
    kinds = (Kind.IMPASSABLE, Kind.DIFFICULT)
    pieces = tuple(Piece(str(at), kinds, shape) for at, shape in enumerate(AWKWARD))
    table = Ground(Terrain(16, 16), pieces) if as_areas else Ground(Terrain(16, 16, pieces))
    every, rng = table.footprints(table.box), Random(3)
    assert tuple(each.piece for each in every) == pieces

    for _ in range(500):
        a, b = (any_point(rng, 16, step=1) for _ in range(2))
        inches = rng.choice([0, 0.5, 1])
        near = tuple(each.piece for each in every if each.within(a, inches))
        assert table.pieces_near(Circle(a, 0), inches) == near

        radius = inches + 1e-5
        sides = [(each, side) for each in every for side in each.capsules]
        assert [*table.walls(a, b, radius)] == [s for s in sides if s[1].is_near(a, b, radius)]

        assert [*table.visits((a, b), kinds)] == [
            each
            for each in every
            for leg in legs((a, b))
            if leg.clip(spans_through(each.piece.shape, a, leg.unit))
        ]


HELD_TO_THE_LAST = """
import codecs
from game.geometry import Circle, Kind, Piece
from game.geometry.pymunk_index import SpatialIndex

index = SpatialIndex([Piece("Rock", (Kind.BLOCKING,), Circle((5, 5), 1))])
index.near((5, 5), 1, None)
codecs.register(lambda name, index=index: None)  # Python drops these after every module.
"""


def test_a_program_that_still_holds_an_index_exits_cleanly():
    done = subprocess.run([sys.executable, "-c", HELD_TO_THE_LAST], capture_output=True)

    assert (done.returncode, done.stderr) == (0, b"")
