from random import Random

import pytest

from game.geometry import Ground, Line, Mover, Piece, Terrain
from game.geometry.connectivity import cut_off, main_region, region_at, regions
from tests.geometry.tables import WALL, block


def with_door(width):
    """A wall across a 30" by 10" table, 20" from its west edge, with a door."""
    return Terrain(30, 10, (block(WALL, 20, 0, 21, 4), block(WALL, 20, 4 + width, 21, 10)))


@pytest.mark.parametrize(
    ("door", "base", "passes"), [(1, 1, True), (0.99, 1, False), (3, 3, True), (2.99, 3, False)]
)
def test_a_door_joins_two_rooms_for_a_base_that_is_no_wider(door, base, passes):
    main = main_region(with_door(door), base / 2)

    assert main.contains((10, 5))
    assert main.contains((26, 5)) is passes
    assert len(cut_off(with_door(door), base / 2)) == (0 if passes else 1)


def test_a_narrow_base_keeps_to_the_ground_that_a_standard_one_can_cover():
    main = main_region(with_door(0.6), 0.25)

    assert main.contains((0.25, 5))
    assert not main.contains((26, 5))


def test_a_wide_base_has_no_main_ground_in_a_room_that_is_cut_off_for_everybody():
    lanes = tuple(block(WALL, 0, y, 38, y + 0.1) for y in (2, 4, 6, 8))
    terrain = Terrain(46, 10, (*lanes, block(WALL, 40, 0, 41, 10)))

    assert len(regions(terrain, 1.5)) == 1
    assert main_region(terrain, 1.5).is_empty


def test_a_table_narrower_than_the_base_has_no_region():
    assert main_region(Terrain(40, 2), 1.5).is_empty
    assert main_region(Terrain(40, 0.4), 0.25).is_empty


@pytest.mark.parametrize("seed", range(4))
def test_two_spots_share_a_region_exactly_when_there_is_a_route(seed):
    rng = Random(seed)

    def point():
        return rng.uniform(-2, 14), rng.uniform(-2, 14)

    terrain = Terrain(
        12, 12, tuple(Piece("Wall", WALL, Line((point(), point()))) for _ in range(4))
    )
    mover = Mover(Ground(terrain), 0.5)
    spots = [spot for spot in (point() for _ in range(25)) if mover.fits(spot)]

    assert len(spots) > 2
    for spot in spots[1:]:
        joined = region_at(terrain, 0.5, spots[0]).contains(spot)
        assert joined == (mover.route(spots[0], spot) is not None)
