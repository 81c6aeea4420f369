from functools import reduce
from itertools import combinations

import pygame
import pytest
from msgspec.structs import replace
from pygame.surfarray import array3d

from game.geometry import Circle, Kind
from game.model.effects import Mark, Resist
from game.model.events import Harvested, Moved, RoundBegan, Wounded, apply
from game.model.maps import MapArt
from game.model.model_state import HeldWounds
from game.model.table_state import Area, Remains, Table, Token
from game.model.terms import Condition, Gait, Posture, Skill
from game.render.label_layout import LabelLayout
from game.render.playback import Playback, animations
from game.render.surface_cache import blank
from game.render.table import TableRenderer, initial, portrait
from game.render.table.popups import PopupLayer
from game.render.theme import BORDER, DANGER, GOLD, GOOD, WOUNDS
from tests.host.sample_games import finished_hunt
from tests.marks import rule
from tests.render.sample_events import frames, sample_table, shot
from tests.render.scripted_games import SCRIPTS, play_script

VIEW = pygame.Rect(60, 40, 520, 420)
CARCASS = Token(1, Remains.CARCASS, (12, 12))


@pytest.fixture(scope="module")
def shared_renderer():
    return TableRenderer(sample_table().terrain, MapArt(), VIEW, synchronous=True)


@pytest.fixture
def renderer(shared_renderer):
    shared_renderer.camera.fit()
    return shared_renderer


def picture(renderer, table, playback=None):
    surface = blank((640, 500))
    renderer.draw_ground(surface, table, playback)
    renderer.draw_models(surface, table, playback)
    renderer.draw_labels(surface, 1)
    return surface


def look(renderer, table, playback=None):
    return pygame.image.tobytes(picture(renderer, table, playback), "RGB")


def test_a_whole_hunt_plays_within_the_viewport_and_ends_on_the_same_table():
    match = finished_hunt()
    setup = match.setup
    playback, renderer = (
        Playback(Table.opening(setup)),
        TableRenderer(setup.terrain, MapArt(), VIEW),
    )
    playback.enqueue(match.events)

    for _ in frames(playback, 0.4):
        assert picture(renderer, playback.table, playback).get_bounding_rect() == VIEW

    assert playback.table == reduce(apply, match.events, Table.opening(setup))


def markers_above(renderer, table, model):
    """The names of the markers drawn above a Model, each checked to have changed the picture."""
    plain = array3d(picture(renderer, sample_table()))
    changed = (array3d(picture(renderer, table)) != plain).any(axis=2)
    x, y = map(round, renderer.camera.to_screen(table.models[model].at))
    found = (renderer.marker_at((x + dx, y - 13)) for dx in range(-30, 31))
    boxes = {each.name: each.box for each in found if each and each.model == model}
    for box in boxes.values():
        assert changed[box.left : box.right, box.top : box.bottom].mean() > 0.3
    return list(boxes)


@pytest.mark.parametrize(
    ("change", "marker"),
    [
        ({"load": 1}, "carcass"),
        ({"conditions": {Condition.BLEEDING: None}}, "bleeding"),
        *(({"postures": (posture,)}, posture.value) for posture in Posture),
        ({"marks": (Mark(name="Ferrous Hide"),)}, "warded"),
        ({"owes_move": True}, "owes-move"),
        ({"held_wounds": (HeldWounds(2, "Bite", "wolf"),)}, "held"),
        ({"held_wounds": (HeldWounds(6, "Bite", "wolf"),)}, "doomed"),
        ({"held_conditions": {Condition.POISONED: None}}, "held"),
    ],
)
def test_a_models_state_is_a_marker_above_it(renderer, change, marker):
    assert markers_above(renderer, sample_table().with_model("sol", **change), "sol") == [marker]


@pytest.mark.parametrize(("lost", "colour"), [(1, GOOD), (2, GOLD), (4, WOUNDS)])
def test_the_bar_under_a_model_is_as_long_as_the_wounds_it_has_left(renderer, lost, colour):
    x, y = map(round, renderer.camera.to_screen((8, 8)))
    row = array3d(picture(renderer, sample_table().with_model("sol", lost=lost)))[
        x - 12 : x + 12, y + round(renderer.camera.pixels(0.5)) + 3
    ]

    filled, empty = ((row == each).all(axis=1).sum() for each in (colour, BORDER))

    assert filled / (filled + empty) == pytest.approx((6 - lost) / 6, abs=0.07)


@pytest.mark.parametrize(
    ("event", "animation"),
    [
        (shot(), animations.Projectile),
        (shot(shooting=False), animations.DicePopup),
        (shot(terror=True), animations.Ripple),
        (Wounded("deer", 2, "Bleeding", None), animations.Sparks),
        (Moved({"sol": ((8, 8), (11, 8))}, Gait.PLACED), animations.Footprints),
        (Harvested("sol", 1), animations.FloatingText),
        (RoundBegan(2, 6), animations.BannerPopup),
    ],
    ids=["arrow", "lunge", "roar", "wound", "throw", "harvest", "banner"],
)
@pytest.mark.parametrize("reduced_motion", [False, True])
def test_an_animation_shows_and_then_leaves_no_trace(renderer, event, animation, reduced_motion):
    playback = Playback(sample_table())
    playback.reduced_motion = reduced_motion
    playback.enqueue([event])

    playback.update(0.4)
    assert animation in [type(each) for each, _ in playback.active_animations()]
    during = look(renderer, playback.table, playback)
    playback.update(3)
    after = look(renderer, playback.table, playback)
    playback.skip()

    assert during != after == look(renderer, playback.table, playback)


def test_the_dice_are_whole_from_the_moment_that_they_show(renderer):
    roll = Playback(sample_table())
    roll.enqueue([shot()])
    layer, widths = PopupLayer(renderer.camera, LabelLayout()), set()

    for _ in frames(roll, 0.05):
        if dice := [e for e in roll.active_animations() if isinstance(e[0], animations.DicePopup)]:
            surface = blank((640, 500))
            layer.place(dice, {}, [], 1)
            layer.draw(surface, 1, [])
            widths.add(surface.get_bounding_rect().width)

    assert len(widths - {0}) == 1


@pytest.mark.parametrize("legal", [True, False])
def test_a_ghost_is_struck_through_in_red_where_it_may_not_stand(renderer, legal):
    surface, table = blank((640, 500)), sample_table()

    renderer.draw_ghost(surface, table, table.models["sol"], (10, 10), legal)

    x, y = map(round, renderer.camera.to_screen((10, 10)))
    middle = array3d(surface)[x - 2 : x + 3, y - 2 : y + 3].astype(int)
    assert (abs(middle - DANGER).max(axis=2) < 30).any() == (not legal)


def test_a_tiny_base_is_picked_from_a_little_way_off(renderer):
    x, y = renderer.camera.to_screen((8, 8))

    assert renderer.camera.pixels(0.5) < 12
    assert renderer.model_at(sample_table(), (x + 12, y)).id == "sol"
    assert renderer.model_at(sample_table(), (x + 20, y)) is None


def test_of_two_in_contact_the_one_under_the_pointer_is_picked(renderer):
    table = sample_table().with_model("wolf", at=(9, 8))

    assert renderer.model_at(table, renderer.camera.to_screen((8.6, 8))).id == "wolf"


def test_nothing_is_picked_through_a_panel(renderer):
    renderer.camera.frame([(16, 8)], 1)

    assert renderer.model_at(sample_table(), renderer.camera.to_screen((8, 8))) is None


def test_a_carcass_is_picked(renderer):
    table = replace(sample_table(), tokens=(CARCASS,))

    assert renderer.token_at(table, renderer.camera.to_screen((12.2, 12))) == CARCASS


@pytest.mark.parametrize(
    ("id", "name", "letters"),
    [
        ("sol", "sol", "S"),
        ("sol", "Blue Sol", "S"),
        ("sol", "Rose", "R"),
        ("wolf", "Wolf 2", "W2"),
        ("deer", "Deer 4", "D"),
        ("sol", " ", "?"),
    ],
)
def test_initials(id, name, letters):
    assert initial(replace(sample_table().models[id], name=name)) == letters


def test_a_portrait_is_the_size_asked_for():
    assert portrait(sample_table(), sample_table().models["wolf"], 45).size == (45, 45)


@rule("H20")
def test_a_crew_that_started_a_fight_is_marked_on_its_models(renderer):
    table = sample_table().with_crew("blue", fights=("red",))

    assert markers_above(renderer, table, "sol") == ["aggressor"]
    assert markers_above(renderer, table, "wolf") == []


@rule("T8")
def test_each_kind_of_area_is_known_without_colour(renderer):
    def hazard(condition, **fields):
        return {"hazard": Resist(Skill.FORTITUDE, 7, condition), **fields}

    def greys(fields):
        table = replace(sample_table(), areas=(Area("Any", Circle((12, 12), 1.5), **fields),))
        patch = pygame.Rect(0, 0, 36, 36).move_to(center=renderer.camera.to_screen((12, 12)))
        grey = pygame.transform.grayscale(picture(renderer, table).subsurface(patch))
        return pygame.surfarray.array_red(grey).astype(int)

    kinds = [
        *(hazard(each) for each in (Condition.BURNING, Condition.POISONED, Condition.FREEZING)),
        *(hazard(each, trap=True) for each in (Condition.BLEEDING, Condition.KNOCKED_DOWN)),
        hazard(Condition.BURNING, kinds=(Kind.DANGEROUS,)),
        {"kinds": (Kind.DIFFICULT, Kind.OBSCURING)},
        {"kinds": (Kind.DIFFICULT,)},
        {"leads_to": (20, 20)},
        {"shelter": 2},
    ]

    for one, other in combinations(map(greys, kinds), 2):
        assert (abs(one - other) > 40).mean() > 0.15


def test_a_base_as_wide_as_a_room_is_a_plain_disc(renderer):
    wolf = sample_table().models["wolf"]
    table = sample_table().with_model("wolf", profile=replace(wolf.profile, base=240))

    surface = picture(renderer, table)

    red, green, _, _ = surface.get_at(VIEW.center)
    assert red > 1.5 * green


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda each: each.__name__)
@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_scripted_game_is_seen_and_leaves_the_table_that_the_rules_did(
    renderer, script, reduced_motion
):
    before, events = play_script(script)
    playback = Playback(before)
    playback.reduced_motion = reduced_motion
    playback.enqueue(events)

    sights = {look(renderer, playback.table, playback) for _ in frames(playback, 0.2)}

    assert len(sights) > 1
    assert playback.table == reduce(apply, events, before)


def test_the_words_of_a_wound_keep_off_a_neighbour(renderer):
    table = sample_table().with_model("wolf", at=(16, 6.2))
    neighbour = pygame.Rect(0, 0, 16, 16).move_to(center=renderer.camera.to_screen((16, 6.2)))
    playback = Playback(table)
    playback.enqueue([Wounded("deer", 2, "Bleeding", None)])
    clear = pygame.image.tobytes(picture(renderer, table).subsurface(neighbour), "RGB")

    for _ in range(4):
        playback.update(0.2)
        during = picture(renderer, playback.table, playback)
        assert pygame.image.tobytes(during.subsurface(neighbour), "RGB") == clear
