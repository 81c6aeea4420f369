import math
from itertools import combinations

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.content.catalogue import shipped
from game.model.terms import Posture
from game.render import sprites
from game.render.sprites import NonCrewSide, counter, miniature
from game.render.sprites.relief_shading import relief_sprite
from game.render.sprites.svg_art import drawing_names
from game.render.surface_cache import blit_centred
from game.render.theme import LIVERIES

BLUE = LIVERIES[0]
LOOKS = sorted(
    name.removeprefix("figures/") for name in drawing_names() if name.startswith("figures/")
)


def pixels(picture):
    return pygame.image.tobytes(picture, "RGBA")


def model(look, diameter=40, side=BLUE, heading=0.0, letter="X", readied=None):
    return miniature(look, diameter, side, heading=heading, letter=letter, readied=readied)


def test_every_shipped_kind_has_a_figure_of_its_own():
    cast = {
        f"{kind.id}-{part.lower()}".rstrip("-")
        for kind in shipped().profiles.values()
        for part in kind.parts or [""]
    }
    pictures = [model(look, 24) for look in LOOKS] + [counter("X", 24, BLUE)]

    assert cast <= set(LOOKS)
    assert len({pixels(picture) for picture in pictures}) == len(pictures)


def greys(picture):
    ground = pygame.Surface((36, 36))
    ground.fill((92, 104, 62))
    blit_centred(ground, picture, (18, 18))
    return pygame.surfarray.array_red(pygame.transform.grayscale(ground)).astype(int)


@pytest.mark.parametrize("look", ["cazador", "brigand", "mule", "dragon"])
def test_six_crews_are_told_apart_in_greyscale_at_24_pixels(look):
    """By shape, not shade: a patch of 4 x 4 pixels or more differs by a quarter of all greys."""
    crews = [greys(model(look, 24, livery)) for livery in LIVERIES]

    for one, other in combinations(crews, 2):
        assert np.count_nonzero(abs(one - other) > 64) >= 16


def test_every_weapon_and_all_readied_gear_can_be_seen_in_the_hand():
    """On a base of 40 pixels, a patch of 8 x 8 or more changes by an eighth of a colour's range."""

    def colours(*readied):
        return pygame.surfarray.array3d(model("cazador", readied=readied)).astype(int)

    gear = [id for id, each in shipped().gear.items() if each.hands]

    for id in (*shipped().weapons, *gear):
        assert np.count_nonzero(abs(colours(id) - colours()).max(axis=2) > 32) >= 64, id


@pytest.mark.parametrize("diameter", [14, 40, 200])
def test_a_base_is_its_true_size_and_in_the_middle_of_its_picture(diameter):
    picture = model("calf", diameter, NonCrewSide.HERD)

    solid = picture.get_bounding_rect(min_alpha=200)

    assert solid.size == pytest.approx((diameter, diameter), abs=1)
    assert solid.center == pytest.approx(picture.get_rect().center, abs=1)


@pytest.mark.parametrize(("look", "diameter"), [("wolf", 14), ("dragon", 40), ("../wolf", 40)])
def test_a_tiny_or_unknown_model_is_a_lettered_counter(look, diameter):
    picture = model(look, diameter, NonCrewSide.FOE, letter="W")

    assert pixels(picture) == pixels(counter("W", diameter, NonCrewSide.FOE))
    assert pixels(picture) != pixels(counter("D", diameter, NonCrewSide.FOE))


def test_the_smallest_counters_tell_crews_apart_by_more_than_colour():
    in_one_colour = [replace(livery, colour=BLUE.colour) for livery in LIVERIES]

    assert len({pixels(counter("S", 11, each)) for each in in_one_colour}) == len(LIVERIES)


def test_a_stalker_points_its_arrow_along_its_heading():
    east, south = (
        model("stalker", 70, heading=heading).get_bounding_rect(min_alpha=200)
        for heading in (0, math.pi / 2)
    )

    assert east.right > south.right
    assert south.bottom > east.bottom


@pytest.mark.parametrize("heading", [0, 2, 4])
def test_the_light_stays_in_the_upper_left_as_a_figure_turns(heading):
    rock = relief_sprite(("tokens/rock",), BLUE.colour, 60, heading)

    lit, shaded = (pygame.transform.average_color(rock, (at, at, 6, 6)) for at in (29, 55))

    assert sum(lit[:3]) > sum(shaded[:3])


def test_a_character_holds_what_it_has_readied():
    kits = [(), ("bow",), ("hand-weapon",), ("hand-weapon", "shield"), ("flintlock-rifle",)]

    assert len({pixels(model("cazador", readied=kit)) for kit in kits}) == len(kits)
    assert pixels(model("cazador", readied=("ladle",))) == pixels(model("cazador", readied=()))


@pytest.mark.parametrize("size", [12, 22])
def test_the_sign_on_a_load_is_a_solid_lump_and_not_a_stroke_like_its_number(size):
    badge = sprites.load_badge(1, size)
    meat = pygame.mask.from_threshold(badge, (226, 122, 84), (40, 40, 40, 255))
    (lump,) = meat.get_bounding_rects()

    assert lump.left >= badge.width // 2 - 1
    assert meat.count() > 0.6 * lump.width * lump.height > size**2 / 20


@pytest.mark.parametrize("size", [4, 16, 90])
def test_every_token_and_marker_differs_from_the_rest(size):
    pictures = [
        sprites.carcass(size),
        sprites.fallen_body(size, BLUE),
        sprites.camp(size, BLUE),
        sprites.flying_arrow(size, 1),
        sprites.thrown_object("rock", BLUE.colour, size),
        sprites.load_badge(3, size),
        sprites.held_badge(3, size),
        sprites.thrown_object("flask", BLUE.colour, size),
        sprites.thrown_object("net", BLUE.colour, size),
        *(sprites.marker(posture, size) for posture in Posture),
        sprites.window_icon(size),
        *(sprites.condition_token(number, size) for number in range(1, 10)),
        *(sprites.emblem(livery, size) for livery in LIVERIES),
    ]

    assert len({pixels(picture) for picture in pictures}) == len(pictures)
