"""Each terrain class has art of its own, and the window has an icon."""

from itertools import combinations

import numpy as np
import pygame
import pytest

from game.content.tiled.classes import CLASSES, EXIT
from game.geometry import Circle, Kind, Piece, Terrain
from game.render.board import Board
from game.render.board.styles import STYLES, style_of
from game.render.miniatures import window_icon

NAMED = [name for name in CLASSES if name != EXIT and name not in set(Kind)]


def piece(name):
    return Piece(name, CLASSES[name], Circle((2, 2), 2), name)


def test_every_terrain_class_is_told_from_the_rest_with_the_whole_table_in_view():
    """At 12 pixels an inch, a fifth of the picture differs by an eighth of a colour's range."""
    boards = {name: Board(Terrain(4, 4, (piece(name),))) for name in NAMED}
    looks = {
        n: pygame.surfarray.array3d(b.picture((48, 48))).astype(int) for n, b in boards.items()
    }

    assert set(NAMED) == set(STYLES)
    for one, other in combinations(NAMED, 2):
        assert np.mean(abs(looks[one] - looks[other]).max(axis=2) > 32) > 0.2, (one, other)


def test_a_class_named_after_a_kind_looks_like_terrain_that_has_that_kind():
    names = {style: name for name, style in STYLES.items()}
    borrowed = {kind: names[style_of(piece(kind.value))] for kind in Kind}

    assert len(set(borrowed.values())) == len(Kind)
    assert all(kind in CLASSES[name] for kind, name in borrowed.items())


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
