import numpy as np
import pygame
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from game.geometry import Circle, Kind, Line, Piece, Polygon, Terrain
from game.model.maps import MapArt, PlacedImage
from game.render.camera import Camera
from game.render.terrain import Board
from game.render.terrain.markings import OUTLINE_COLOURS
from game.render.terrain.scenery.styles import STYLES, style_of
from game.render.terrain.thumbnail import paint_thumbnail
from tests.render.terrain.views import MAGENTA, PLAIN, colour_at, pixels, view

COURTYARD = Polygon(
    ((1, 1), (11, 1), (11, 6), (7, 6), (7, 11), (1, 11)), (((2, 2), (6, 2), (6, 6), (2, 6)),)
)
WOOD = Piece("Wood", (Kind.OBSCURING, Kind.DIFFICULT), Circle((6, 6), 4.5), "wood")
PAINTED_WOOD = Piece("Wood", WOOD.kinds, WOOD.shape, "wood", painted=True)
RUBBLE = Piece("Rubble", (Kind.DIFFICULT,), Circle((3, 9), 1.5))


def table(*pieces, patient=True):
    return Board(Terrain(12, 12, pieces), PLAIN, synchronous=patient)


@pytest.mark.parametrize("style", STYLES)
def test_terrain_covers_its_footprint_and_leaves_holes_and_bays_open(style):
    surface, camera = view(table(Piece("Yard", (), COURTYARD, style)))
    just_inside = shapely.Polygon(COURTYARD.points, COURTYARD.holes).buffer(-0.15)

    for point in shapely.get_coordinates(just_inside.segmentize(0.5)):
        assert colour_at(surface, camera, point)[2] < 200
    assert colour_at(surface, camera, (4, 4)) == MAGENTA
    assert colour_at(surface, camera, (9.5, 9)) == MAGENTA


@pytest.mark.parametrize("style", STYLES)
def test_a_line_and_a_tiny_circle_can_be_seen(style):
    line = Piece("Line", (), Line(((1, 3), (6, 3), (9, 5))), style)
    dot = Piece("Dot", (), Circle((6, 9), 0.05), style)

    surface, camera = view(table(line, dot))

    assert colour_at(surface, camera, (4, 3)) != MAGENTA
    assert colour_at(surface, camera, (6, 9)) != MAGENTA


POINTS = st.tuples(*[st.integers(-4, 28).map(lambda halves: halves / 2)] * 2)


HEIGHTS = st.sampled_from([None, 0, 0.75, 3, 240])


@settings(max_examples=40)
@given(st.sampled_from(list(STYLES)), st.lists(POINTS, min_size=1, max_size=7), HEIGHTS)
def test_a_crossed_flat_or_overhanging_outline_is_drawn_on_the_table_only(style, points, height):
    slip = Piece("Slip", (Kind.IMPASSABLE,), Polygon(tuple(points)), style, height=height)
    surface, camera = view(table(slip), size=(200, 200))

    assert colour_at(surface, camera, (-0.5, 6)) == colour_at(surface, camera, (12.5, 6))


def test_a_piece_with_no_known_style_is_drawn_by_its_kinds():
    solid = (Kind.BLOCKING, Kind.IMPASSABLE)

    assert style_of(Piece("Idol", solid, Circle((1, 1), 1), "idol")) is STYLES["rock"]
    assert style_of(Piece("Screen", solid, Line(((0, 0), (1, 1))))) is STYLES["wall"]
    assert style_of(RUBBLE) is STYLES["rubble"]


def test_a_painted_piece_is_left_to_the_maps_art_and_outlined_unless_that_is_off(tmp_path):
    photo = pygame.Surface((12, 12))
    photo.fill(MAGENTA)
    pygame.image.save(photo, tmp_path / "photo.png")
    art = MapArt((PlacedImage(str(tmp_path / "photo.png"), None, (6, 6), (12, 12)),))
    board = Board(Terrain(12, 12, (PAINTED_WOOD,)), art, synchronous=True)
    bare = pixels(view(Board(Terrain(12, 12), art, synchronous=True))[0])

    surface, camera = view(board)

    edge = max((colour_at(surface, camera, (x, 6)) for x in (1.47, 1.5, 1.53)), key=lambda c: c[1])
    assert edge == pytest.approx(OUTLINE_COLOURS[Kind.OBSCURING], abs=40)
    assert colour_at(surface, camera, (6, 6)) == pytest.approx(MAGENTA, abs=40)
    assert colour_at(surface, camera, (1.2, 6)) == MAGENTA
    assert np.array_equal(pixels(view(board, outlines=False)[0]), bare)


def test_a_painted_piece_whose_art_is_missing_is_drawn_by_its_class(tmp_path):
    lost = MapArt((PlacedImage(str(tmp_path / "lost.png"), None, (6, 6), (12, 12)),), MAGENTA)
    board = Board(Terrain(12, 12, (PAINTED_WOOD,)), lost, synchronous=True)

    assert np.array_equal(pixels(view(board)[0]), pixels(view(table(WOOD))[0]))


def test_the_canopy_fades_round_a_model_and_closes_behind_it():
    board = table(WOOD)
    closed, camera = view(board)

    opened, _ = view(board, uncovered=[Circle((6, 6), 0.5)])
    changed = np.argwhere((pixels(opened) != pixels(closed)).any(-1))
    distances = np.linalg.norm(changed - camera.to_screen((6, 6)), axis=1) / camera.scale

    assert distances.min() < 0.2
    assert 0.5 < distances.max() < 2
    assert np.array_equal(pixels(view(board)[0]), pixels(closed))


def test_an_area_shows_on_the_frame_it_is_made_and_goes_when_it_ends():
    board = table(patient=False)
    while not board.settled:
        view(board)

    assert colour_at(*view(board, areas=[RUBBLE]), (3, 9)) != MAGENTA
    assert colour_at(*view(board), (3, 9)) == MAGENTA


def test_after_a_zoom_the_table_shows_at_once_and_sharpens_to_the_patient_picture():
    board = table(WOOD, patient=False)
    view(board)

    surface, camera = view(board, zoom=2.5)
    assert not board.settled
    assert colour_at(surface, camera, (6, 6))[2] < 200

    while not board.settled:
        surface, _ = view(board, zoom=2.5)
    assert np.array_equal(pixels(surface), pixels(view(table(WOOD), zoom=2.5)[0]))


def test_nothing_is_drawn_outside_the_viewport():
    surface = pygame.Surface((400, 400))
    camera = Camera(pygame.Rect(50, 60, 250, 200), (12, 12))
    camera.zoom_at((200, 200), 4)
    board = table(WOOD)

    board.draw(surface, camera, [Circle((6, 6), 0.5)], [RUBBLE], grid=True)
    board.draw_rim(surface, camera, 1.0)

    assert surface.get_clip() == surface.get_rect()
    assert pixels(surface.subsurface(camera.viewport)).any(-1).all()
    surface.fill("black", camera.viewport)
    assert not pixels(surface).any()


def test_the_grid_marks_whole_inches():
    surface, camera = view(table(), grid=True)

    assert colour_at(surface, camera, (3, 4.5)) != MAGENTA
    assert colour_at(surface, camera, (3.5, 4.5)) == MAGENTA


def test_the_rim_stays_along_the_top_and_left_when_zoomed_in():
    board = table()
    surface, camera = view(board, zoom=3)

    board.draw_rim(surface, camera, 1.0)

    blue = pixels(surface)[..., 2]
    assert (blue[:, :20] < 200).all()
    assert (blue[:20] < 200).all()
    assert (blue[40:, 40:] == 255).all()


def test_a_picture_keeps_the_tables_proportions():
    picture = paint_thumbnail(Terrain(24, 12), MapArt(), (100, 100))

    assert picture.size == (100, 50)


def test_a_crowded_table_still_shows_every_piece():
    centres = [(x * 3 + 2, y * 3 + 2) for x in range(15) for y in range(15)]
    rocks = tuple(Piece("Rock", (), Circle(centre, 1), "rock") for centre in centres)

    surface, camera = view(Board(Terrain(48, 48, rocks), PLAIN, synchronous=True))

    assert all(colour_at(surface, camera, centre)[2] < 200 for centre in centres)


@pytest.mark.parametrize("grid", [False, True])
def test_a_board_at_rest_shows_what_a_new_one_would_as_bases_come_and_go(grid):
    board, still = table(WOOD), Circle((6, 7), 0.5)
    for bases in [still], [still], [still, Circle((5, 6), 0.5)], [Circle((7, 4), 0.5)], []:
        kept, _ = view(board, (421, 403), uncovered=bases, grid=grid)
        fresh, _ = view(table(WOOD), (421, 403), uncovered=bases, grid=grid)

        assert (pixels(kept) == pixels(fresh)).all()
