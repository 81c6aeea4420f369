import pygame
import pytest

from game.render import strokes
from game.render.theme import BLACK, GOLD, WHITE

FAR = 1_000_000


@pytest.fixture
def page():
    return pygame.Surface((200, 200))


def square(low, high):
    return [(low, low), (high, low), (high, high), (low, high)]


def light(page, x, y):
    return page.get_at((x, y)).r


@pytest.mark.parametrize("width", [1, 2, 3, 6])
def test_a_line_is_as_thick_as_asked_with_soft_edges(page, width):
    strokes.line(page, (-FAR, 100 - FAR / 10), (FAR, 100 + FAR / 10), WHITE, width)

    column = [light(page, 53, y) for y in range(200)]
    assert sum(column) / 255 == pytest.approx(width, abs=0.5)
    assert any(0 < value < 255 for value in column)


def test_dashes_keep_their_places_when_the_line_starts_off_screen(page):
    strokes.dashed(page, [(-2000, 100.5), (200, 100.5)], WHITE, 1, dash=10)

    assert [light(page, x, 100) > 128 for x in (5, 15, 25, 35)] == [True, False, True, False]


@pytest.mark.parametrize("radius", [30, 150, 50_000])
def test_a_ring_lies_on_its_radius(page, radius):
    strokes.ring(page, (100 - radius, 100), radius, WHITE, 4)

    assert [light(page, x, 100) > 128 for x in (96, 99, 100, 103)] == [False, True, True, False]


def test_shade_spares_holes_and_tints_islands_and_overlaps_once(page):
    moat, island, overlap = [square(10, 150), square(40, 120)], [square(70, 90)], [square(130, 190)]

    strokes.shade(page, [island, moat, overlap], WHITE, 100)

    tints = [light(page, at, at) for at in (5, 20, 50, 80, 140, 180)]
    assert tints == pytest.approx([0, 100, 0, 100, 100, 100], abs=2)


def test_a_region_far_larger_than_the_screen_shows_only_its_true_edge(page):
    zone = [(-FAR, 100), (FAR, 100), (FAR, FAR), (-FAR, FAR)]

    strokes.shade(page, [[zone]], WHITE, 100, outline=WHITE)

    assert light(page, 100, 100) > 200
    corners = [light(page, *at) for at in ((0, 0), (0, 199), (199, 199))]
    assert corners == pytest.approx([0, 100, 100], abs=2)


def test_a_crossed_or_flat_outline_is_shaded_as_far_as_it_encloses_anything(page):
    bow_tie, flat = [(0, 0), (200, 200), (200, 0), (0, 200)], [(90, 5), (100, 5), (110, 5)]

    strokes.shade(page, [[bow_tie], [flat], [[]], []], WHITE, 100)

    assert [light(page, 20, 100), light(page, 100, 20)] == pytest.approx([100, 0], abs=2)


@pytest.mark.parametrize(
    "draw",
    [
        lambda page: strokes.shade(page, [[square(-FAR, FAR)]], WHITE, 99),
        lambda page: strokes.disc(page, (0, 0), FAR, WHITE),
        lambda page: strokes.arrow(page, (0, 0), (160, 160), WHITE, 6, edged=True),
        lambda page: strokes.ring(page, (0, 0), 140, WHITE, dash=6),
    ],
)
def test_nothing_is_drawn_outside_the_clip(page, draw):
    clip = pygame.Rect(50, 50, 100, 100)
    page.set_clip(clip)

    draw(page)

    page.set_colorkey(BLACK)
    assert page.get_bounding_rect().width > 0
    assert clip.contains(page.get_bounding_rect())


def test_a_panel_has_round_corners_and_its_border_inside(page):
    strokes.panel(page, pygame.Rect(10, 10, 150, 90), WHITE, border=GOLD, border_width=2)

    places = [(10, 10), (80, 10), (80, 50), (159, 50), (160, 50)]
    assert [page.get_at(at)[:3] for at in places] == [BLACK, GOLD, WHITE, GOLD, BLACK]


def test_a_region_whose_box_alone_meets_the_surface_tints_nothing():
    surface = pygame.Surface((100, 100))

    strokes.shade(surface, [[[(-50, 90), (-500, 400), (400, 400), (150, 300)]]], WHITE, 50)

    assert pygame.transform.average_color(surface)[:3] == (0, 0, 0)


@pytest.mark.parametrize("end", [(190, 47), (53, 190), (180, 175)])
def test_dashes_lie_along_their_line(page, end):
    strokes.dashed(page, [(10, 10), end], WHITE, 2)

    ink = pygame.surfarray.array_red(page)
    xs, ys = ink.nonzero()
    x, y = (pygame.Vector2(end) - (10, 10)).normalize()
    aside = (xs - 9.5) * y - (ys - 9.5) * x
    assert abs(aside).max() < 2
    assert abs((aside * ink[xs, ys]).sum() / ink.sum()) < 0.15
    assert ink.sum() / 255 == pytest.approx(pygame.Vector2(10, 10).distance_to(end), rel=0.15)
