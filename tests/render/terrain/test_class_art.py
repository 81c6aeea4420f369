"""Each terrain class has art of its own, and the window has an icon."""

from itertools import combinations

import numpy as np
import pygame
import pytest

from game.content.tiled.terrain_classes import EXIT, HEIGHT_CLASSES, TERRAIN_CLASSES, type_of_class
from game.geometry import Circle, Kind, Line, Piece, Polygon, Terrain
from game.model.maps import MapArt
from game.render.sprites import window_icon
from game.render.terrain.scenery.styles import KIND_ICONS, STYLES, style_of
from game.render.terrain.thumbnail import paint_thumbnail

NAMED = [name for name in TERRAIN_CLASSES if name != EXIT and name not in set(Kind)]
NAMED += HEIGHT_CLASSES


def painted(piece, side):
    return paint_thumbnail(Terrain(4, 4, (piece,)), MapArt(), (side, side))


def piece(name):
    usual = type_of_class(name)
    return Piece(name, usual.kinds, Circle((2, 2), 2), name, height=usual.height)


def test_every_terrain_class_is_told_from_the_rest_with_the_whole_table_in_view():
    """At 12 pixels an inch, a fifth of the picture differs by an eighth of a colour's range."""
    pictures = {name: painted(piece(name), 48) for name in NAMED}
    looks = {n: pygame.surfarray.array3d(each).astype(int) for n, each in pictures.items()}

    assert set(NAMED) == set(STYLES)
    for one, other in combinations(NAMED, 2):
        assert np.mean(abs(looks[one] - looks[other]).max(axis=2) > 32) > 0.2, (one, other)


def test_a_class_named_after_a_kind_borrows_no_art_and_is_known_by_its_sign_without_colour():
    def sign(kind):
        picture = painted(piece(kind.value), 96)
        grey = pygame.surfarray.array3d(picture).mean(axis=2)[32:64, 32:64]
        return grey > (grey.min() + grey.max()) / 2

    signs = {kind: sign(kind) for kind in Kind}

    assert not {style_of(piece(kind.value)) for kind in Kind} & set(STYLES.values())
    for one, other in combinations(Kind, 2):
        assert np.mean(signs[one] != signs[other]) > 0.1, (one, other)


@pytest.mark.parametrize(
    "shape",
    [Circle((2, 2), 0.02), Line(((0, 2), (4, 2))), Polygon(((0, 0), (4, 4), (4, 0), (0, 4)))],
)
def test_a_plain_piece_of_any_shape_shows_the_kinds_that_it_has_been_given(shape):
    def shown(*kinds):
        slab = Piece("Slab", kinds, shape, "impassable")
        return pygame.surfarray.array3d(painted(slab, 96)).astype(int)

    def nearest_kind(picture):
        counts = {
            kind: np.count_nonzero(abs(picture - icon.colour).max(axis=2) <= 6)
            for kind, icon in KIND_ICONS.items()
        }
        return max(counts, key=counts.get)

    assert nearest_kind(shown(Kind.BLOCKING)) is Kind.BLOCKING
    assert nearest_kind(shown(Kind.BLOCKING, Kind.IMPASSABLE)) is Kind.IMPASSABLE
    second_icon = abs(shown(Kind.IMPASSABLE) - shown(Kind.IMPASSABLE, Kind.BLOCKING)).max(axis=2)
    assert np.count_nonzero(second_icon > 64) >= 64


@pytest.mark.parametrize("size", [16, 32])
def test_the_window_icon_keeps_two_antlers_apart_when_the_desktop_shrinks_it(size):
    icon = pygame.transform.smoothscale(window_icon(), (size, size))
    dark = pygame.surfarray.array_red(icon) < 128
    dark &= pygame.surfarray.array_alpha(icon) > 128
    antlers, middle = dark[:, : size // 3], size // 2

    assert antlers[: middle - 1].sum() >= size / 4
    assert antlers[middle + 1 :].sum() >= size / 4
    assert not antlers[middle - 1 : middle + 1].any()
    assert dark[middle, size * 2 // 3]
