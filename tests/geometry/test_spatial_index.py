from random import Random

from shapely import LineString

from game.geometry import Ground, Kind, Line, Mover, Piece, Terrain
from game.geometry.terrain import bounding_box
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
