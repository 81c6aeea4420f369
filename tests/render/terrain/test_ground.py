import pygame
import pytest

from game.geometry import Terrain
from game.model.maps import MapArt, PlacedImage
from game.render.terrain import Board
from game.render.terrain.thumbnail import paint_thumbnail
from tests.render.terrain.views import MAGENTA, colour_at, pixels, view

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


@pytest.fixture
def image(tmp_path):
    """Red and green above, blue and white below."""
    surface = pygame.Surface((32, 32))
    for index, colour in enumerate((RED, GREEN, BLUE, WHITE)):
        surface.fill(colour, (index % 2 * 16, index // 2 * 16, 16, 16))
    pygame.image.save(surface, tmp_path / "quarters.png")
    return str(tmp_path / "quarters.png")


def laid(*stamps):
    return Board(Terrain(12, 12), MapArt(stamps, MAGENTA), synchronous=True)


def quarters(image, crop=None, zoom=1, **options):
    surface, camera = view(laid(PlacedImage(image, crop, (6, 6), (10, 10), **options)), zoom=zoom)
    return [colour_at(surface, camera, (x, y)) for y in (4.8, 7.2) for x in (4.8, 7.2)]


def near(*colours):
    return [pytest.approx(colour, abs=4) for colour in colours]


@pytest.mark.parametrize("zoom", [1, 4])
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, (RED, GREEN, BLUE, WHITE)),
        ({"flips": (False, True, False)}, (GREEN, RED, WHITE, BLUE)),
        ({"flips": (False, False, True)}, (BLUE, WHITE, RED, GREEN)),
        ({"flips": (True, False, False)}, (RED, BLUE, GREEN, WHITE)),
        ({"flips": (True, True, False)}, (BLUE, RED, WHITE, GREEN)),
        ({"rotation": 90}, (BLUE, RED, WHITE, GREEN)),
        ({"crop": (16, 0, 16, 16)}, (GREEN,) * 4),
        ({"crop": (0, 0, 1, 1)}, (RED,) * 4),
        ({"transparent": GREEN}, (RED, MAGENTA, BLUE, WHITE)),
        ({"tint": (128, 255, 0)}, ((128, 0, 0), GREEN, (0, 0, 0), (128, 255, 0))),
        ({"opacity": 0.5}, ((255, 0, 128), (128, 128, 128), (128, 0, 255), (255, 128, 255))),
    ],
)
def test_a_stamp_is_laid_as_the_map_says(image, options, expected, zoom):
    assert quarters(image, zoom=zoom, **options) == near(*expected)


@pytest.mark.parametrize("zoom", [1, 1.37, 2.9])
def test_tiles_meet_with_no_seam(image, zoom):
    places = [(x + 0.5, y + 0.5) for x in range(12) for y in range(12)]
    board = laid(*(PlacedImage(image, (16, 0, 16, 16), place, (1, 1)) for place in places))

    surface, camera = view(board, zoom=zoom)

    on_table = pixels(surface.subsurface(camera.table_rect.clip(camera.viewport)))
    assert on_table[..., 1].min() > 250


def test_art_that_is_missing_damaged_or_cropped_away_is_left_out(image, tmp_path):
    (tmp_path / "damaged.png").write_text("not a picture")

    assert quarters(str(tmp_path / "missing.png")) == [MAGENTA] * 4
    assert quarters(str(tmp_path / "damaged.png")) == [MAGENTA] * 4
    assert quarters(image, crop=(64, 64, 16, 16)) == [MAGENTA] * 4


def test_a_table_with_no_art_is_muted_mottled_grass():
    ground = pixels(paint_thumbnail(Terrain(36, 36), MapArt(), (60, 60))).reshape(-1, 3)

    red, green, blue = ground.mean(0)
    assert 140 > green > red > blue > 40
    assert ground[:, 0].std() > 3
