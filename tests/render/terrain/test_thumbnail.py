import numpy as np
import pygame
import pytest

from game.geometry import Line, Terrain
from game.model.maps import Map, MapArt, MapLabel
from game.render import theme
from game.render.terrain.patch_painter import TerrainPainter
from game.render.terrain.thumbnail import Thumbnail, paint_thumbnail
from tests.marks import rule


def test_painted_a_patch_at_a_time_it_is_the_picture_painted_at_once():
    terrain = Terrain(36, 24, exits=(Line(((0, 4), (0, 20))),))
    thumbnail = Thumbnail(Map(MapLabel("Heath", "heath", ""), terrain), (300, 300))
    while not thumbnail.picture:
        thumbnail.paint()

    at_once = TerrainPainter(terrain, MapArt()).paint(pygame.Rect(0, 0, 432, 288), 12)
    pictures = thumbnail.picture, pygame.transform.smoothscale(at_once, (300, 200))
    ours, whole = (pygame.surfarray.array3d(each).astype(int) for each in pictures)
    assert np.abs(ours - whole).mean() < 1


@rule("T9")
def test_a_marked_exit_is_striped_and_the_rest_of_the_edge_is_not():
    picture = paint_thumbnail(
        Terrain(12, 12, exits=(Line(((12, 2), (12, 6))),)), MapArt(), (480, 480)
    )

    assert picture.get_at((478, 160))[:3] == pytest.approx(theme.INK, abs=3)
    assert theme.luminance(picture.get_at((478, 320))[:3]) < 150
