"""Height can be read from above: by shadows, edges, tiers and rock faces."""

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.content.tiled.terrain_classes import HEIGHT_CLASSES
from game.geometry import Circle, Kind, Line, Piece, Polygon, Terrain
from game.model.maps import MapArt
from game.render.terrain.patch_painter import TerrainPainter
from game.render.terrain.scenery.height_shading import PieceHeight, Solid
from game.render.terrain.scenery.placement import footprint
from game.render.terrain.scenery.styles import STYLES, style_of

SOLID = Kind.BLOCKING, Kind.IMPASSABLE
SCALE, GREY = 16, 120


def square(low, high):
    return Polygon(((low, low), (high, low), (high, high), (low, high)))


def solid(style, shape, height):
    return Piece(style, SOLID, shape, style, height=height)


def brightness(*pieces, patch=(0, 0, 12 * SCALE, 12 * SCALE)):
    painter = TerrainPainter(Terrain(12, 12, pieces), MapArt(background=(GREY,) * 3))
    return pygame.surfarray.array3d(painter.paint(pygame.Rect(patch), SCALE)).mean(axis=2)


def shadow_inches(*pieces):
    """The shade along the diagonal from (4, 4), against the same table without the last piece."""
    shade = brightness(*pieces[:-1]) - brightness(*pieces)
    return np.count_nonzero(shade.diagonal()[4 * SCALE :] > 12) / SCALE


@pytest.mark.parametrize("style", ["hill", "roof", "rock", "impassable"])
def test_a_taller_piece_casts_a_longer_shadow(style):
    low, middle, tall = (shadow_inches(solid(style, square(2, 4), each)) for each in (1, 3, 8))
    assert 0 < low < middle - 0.25 < tall - 0.5


def test_a_shadow_is_shorter_on_a_hill_than_on_the_table():
    tower, hill = solid("roof", square(2, 4), 4), solid("hill", square(0.5, 9), 3)
    assert shadow_inches(hill, tower) < shadow_inches(tower) / 2


def test_a_long_shadow_reaches_a_patch_far_from_its_piece():
    far = 6 * SCALE, 6 * SCALE, 4, 4
    assert brightness(solid("roof", square(2, 4), 240), patch=far).max() < GREY - 12


def test_tiers_are_paler_as_they_rise_in_whatever_order_they_are_listed():
    tiers = [solid("hill", square(0.5 + 2 * n, 11.5 - 2 * n), n + 1) for n in range(3)]
    picture = brightness(*tiers)
    first, second, third = (picture[round(x * SCALE), 6 * SCALE] for x in (1.9, 3.9, 6))
    assert GREY < first < second < third
    assert (picture == brightness(*tiers[::-1])).all()


@pytest.mark.parametrize(
    "ground",
    [
        Piece("Pond", (Kind.DIFFICULT,), square(1, 8), "water"),
        Piece("Crags", (Kind.DANGEROUS,), square(1, 8), "crag"),
        Piece("Ditch", (Kind.IMPASSABLE,), square(1, 8), "ditch", height=0),
    ],
    ids=lambda piece: piece.style,
)
def test_ground_that_lies_under_a_hill_does_not_show_through_it(ground):
    hill = solid("hill", square(4, 11), 1)
    shows = brightness(ground, hill) != brightness(hill)
    on_top = slice(round(4.2 * SCALE), round(10.8 * SCALE))
    assert not shows[on_top, on_top].any()
    assert shows[2 * SCALE, 2 * SCALE]


def test_a_hill_is_lit_towards_the_sun_and_shaded_away_from_it():
    diagonal = brightness(solid("hill", square(2, 8), 1)).diagonal()
    assert diagonal[round(2.2 * SCALE)] > GREY + 30 > GREY - 30 > diagonal[round(7.8 * SCALE)]


def test_only_a_rise_of_over_an_inch_is_a_cliff():
    top, step = footprint(square(4, 8)), Solid(footprint(square(2, 6)), 1)
    assert PieceHeight(1, True).cliffs(top).is_empty
    assert PieceHeight(2, True).cliffs(top).length == pytest.approx(16, abs=0.3)
    assert PieceHeight(2, True, (step,)).cliffs(top).length == pytest.approx(12, abs=0.3)


@pytest.mark.parametrize("usual", HEIGHT_CLASSES.values(), ids=HEIGHT_CLASSES)
@pytest.mark.parametrize("shape", [Circle((6, 6), 0.02), Line(((1, 6), (9, 6), (9, 9)))])
def test_a_line_or_a_dot_with_a_height_can_be_seen(usual, shape):
    picture = brightness(Piece("Sliver", usual.kinds, shape, usual.style, height=usual.height))
    assert picture[6 * SCALE, 6 * SCALE] != GREY


def test_no_piece_is_drawn_in_a_style_that_belies_its_height():
    hill = solid("hill", square(2, 4), 1)
    assert style_of(replace(hill, height=None)) is STYLES["rock"]
    assert style_of(replace(hill, height=0)) is STYLES["ditch"]
    assert style_of(replace(hill, style="chasm")) is STYLES["rock"]
