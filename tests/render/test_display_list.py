"""Only what has changed is painted again, and the picture is none the worse."""

from random import Random

import pygame
import pytest
from pygame import Rect

from game.render import strokes
from game.render.display_list import DisplayList, DrawCache, Repainter
from game.render.surface_cache import clipped
from game.render.theme import DANGER, GOLD, PANEL, WHITE

SIZE = 480, 360


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


@pytest.fixture
def show():
    """Shows a frame of these drawings, checks it against them, and returns what was painted."""
    repainter, window, direct = Repainter(), *(pygame.Surface(SIZE, depth=32) for _ in range(2))

    def show(*drawings):
        frame = DisplayList(SIZE)
        for target in (frame, direct):
            target.fill(PANEL)
            for draw in drawings:
                draw(target)
        painted = repainter.show(frame, window)
        assert pixels(window) == pixels(direct)
        return painted

    return show


def disc(x, y, colour=GOLD):
    return lambda target: strokes.disc(target, (x, y), 9, colour, 150)


def test_the_same_frame_again_paints_nothing(show):
    assert show(disc(40, 40)) == [Rect((0, 0), SIZE)]
    assert show(disc(40, 40)) == []


def test_a_mark_that_moves_is_painted_where_it_was_and_where_it_is(show):
    show(disc(40, 40), disc(200, 200))
    painted = show(disc(400, 300), disc(200, 200))
    assert sorted(each.center for each in painted) == [(40, 40), (400, 300)]


def test_marks_that_change_places_in_the_order_are_painted_again(show):
    show(disc(40, 40), disc(45, 40, DANGER))
    assert show(disc(45, 40, DANGER), disc(40, 40))


def test_a_mark_made_twice_is_darker_and_no_other_is_disturbed(show):
    show(disc(40, 40), disc(400, 300))
    assert [each.center for each in show(disc(40, 40), disc(40, 40), disc(400, 300))] == [(40, 40)]


def test_of_a_kept_part_that_changes_only_the_difference_is_painted(show):
    kept = DrawCache()

    def row(last):
        return lambda target: kept.draw(
            target, last, lambda: [disc(x, 40)(target) for x in (40, last)]
        )

    show(row(400))
    assert all(each.left > 300 for each in show(row(420)))


def test_any_jumble_of_drawings_comes_out_as_if_drawn_directly(show):
    rng = Random(8)

    def place():
        return rng.uniform(-40, SIZE[0] + 40), rng.uniform(-40, SIZE[1] + 40)

    def drawing():
        a, b, clip = place(), place(), Rect(place(), SIZE).move(-240, -180)
        draw = rng.choice(
            [
                disc(*a),
                lambda target: strokes.line(target, a, b, WHITE, 3, edged=True),
                lambda target: strokes.polyline(target, [(0, 9), a, b, SIZE], DANGER),
                lambda target: strokes.arrow(target, a, b, GOLD),
                lambda target: strokes.ring(target, a, 150, GOLD, dash=7),
                lambda target: strokes.rect_outline(target, Rect(a, (90, 50)), WHITE, 3, 8),
                lambda target: strokes.panel(target, Rect(b, (90, 50)), DANGER, alpha=99),
            ]
        )

        def within(target):
            with clipped(target, clip):
                draw(target)

        return rng.choice([draw, within])

    drawings = [drawing() for _ in range(12)]
    for _ in range(60):
        gone = drawings.pop(rng.randrange(len(drawings)))
        drawings.insert(rng.randrange(len(drawings)), rng.choice([gone, drawing(), drawings[0]]))
        show(*drawings)
