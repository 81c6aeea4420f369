from functools import reduce
from itertools import combinations

import pygame
import pytest
from msgspec.structs import replace

from game.geometry import Circle, Kind
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.effects import Mark, Resist
from game.model.events import Harvested, Moved, RoundBegan, Wounded, apply
from game.model.maps import MapArt
from game.model.model_state import HeldWounds
from game.model.table import Area, Remains, Table, Token
from game.model.terms import Condition, Gait, Posture, Skill
from game.render.playback import Playback
from game.render.surfaces import blank
from game.render.table import TableRenderer, initial, portrait
from tests.marks import rule
from tests.render.sample_events import frames, glade, shot
from tests.render.scripted_games import SPECTACLES, staged

VIEW = pygame.Rect(60, 40, 520, 420)
CARCASS = Token(1, Remains.CARCASS, (12, 12))


@pytest.fixture(scope="module")
def shared_stage():
    return TableRenderer(glade().terrain, MapArt(), VIEW, synchronous=True)


@pytest.fixture
def stage(shared_stage):
    shared_stage.camera.fit()
    return shared_stage


def picture(stage, table, playback=None):
    surface = blank((640, 500))
    stage.draw_ground(surface, table, playback)
    stage.draw_models(surface, table, playback)
    stage.draw_labels(surface, 1)
    return surface


def look(stage, table, playback=None):
    return pygame.image.tobytes(picture(stage, table, playback), "RGB")


def test_a_whole_hunt_plays_within_the_viewport_and_ends_on_the_same_table():
    setup = resolve(Choices(seed=1))
    match = Match.new(setup, ["greedy"])
    match.play_out()
    playback, stage = Playback(Table.opening(setup)), TableRenderer(setup.terrain, MapArt(), VIEW)
    playback.enqueue(match.events)

    for _ in frames(playback, 0.4):
        assert picture(stage, playback.table, playback).get_bounding_rect() == VIEW

    assert playback.table == reduce(apply, match.events, Table.opening(setup))


@pytest.mark.parametrize(
    "change",
    [
        {"lost": 2},
        {"load": 1},
        {"conditions": {Condition.BLEEDING: None}},
        *({"postures": (posture,)} for posture in Posture),
        {"marks": (Mark(name="Ferrous Hide"),)},
        {"owes_move": True},
        {"held_wounds": (HeldWounds(2, "Bite", "wolf"),)},
        {"held_wounds": (HeldWounds(6, "Bite", "wolf"),)},
        {"held_conditions": {Condition.POISONED: None}},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_model_shows_its_state(stage, change):
    assert look(stage, glade().with_model("sol", **change)) != look(stage, glade())


@pytest.mark.parametrize(
    "event",
    [
        shot(),
        shot(shooting=False),
        shot(terror=True),
        Wounded("deer", 2, "Bleeding", None),
        Moved({"sol": ((8, 8), (11, 8))}, Gait.PLACED),
        Harvested("sol", 1),
        RoundBegan(2, 6),
    ],
    ids=["arrow", "lunge", "roar", "wound", "throw", "harvest", "banner"],
)
@pytest.mark.parametrize("reduced_motion", [False, True])
def test_an_animation_shows_and_then_leaves_no_trace(stage, event, reduced_motion):
    playback = Playback(glade())
    playback.reduced_motion = reduced_motion
    playback.enqueue([event])

    playback.update(0.4)
    during = look(stage, playback.table, playback)
    playback.update(3)
    after = look(stage, playback.table, playback)
    playback.skip()

    assert during != after == look(stage, playback.table, playback)


def test_a_ghost_that_may_not_stand_there_looks_different(stage):
    def ghost(legal):
        surface = blank((640, 500))
        stage.draw_ghost(surface, glade(), glade().models["sol"], (10, 10), legal)
        return pygame.image.tobytes(surface, "RGBA")

    assert ghost(legal=True) != ghost(legal=False)


def test_a_tiny_base_is_picked_from_a_little_way_off(stage):
    x, y = stage.camera.to_screen((8, 8))

    assert stage.camera.pixels(0.5) < 12
    assert stage.model_at(glade(), (x + 12, y)).id == "sol"
    assert stage.model_at(glade(), (x + 20, y)) is None


def test_of_two_in_contact_the_one_under_the_pointer_is_picked(stage):
    table = glade().with_model("wolf", at=(9, 8))

    assert stage.model_at(table, stage.camera.to_screen((8.6, 8))).id == "wolf"


def test_nothing_is_picked_through_a_panel(stage):
    stage.camera.frame([(16, 8)], 1)

    assert stage.model_at(glade(), stage.camera.to_screen((8, 8))) is None


def test_a_carcass_is_picked(stage):
    table = replace(glade(), tokens=(CARCASS,))

    assert stage.token_at(table, stage.camera.to_screen((12.2, 12))) == CARCASS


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
    assert initial(replace(glade().models[id], name=name)) == letters


def test_a_portrait_is_the_size_asked_for():
    assert portrait(glade(), glade().models["wolf"], 45).size == (45, 45)


@rule("H20")
def test_a_crew_that_started_a_fight_is_marked_on_its_models(stage):
    assert look(stage, glade().with_crew("blue", fights=("red",))) != look(stage, glade())


@rule("T8")
def test_each_kind_of_area_is_known_without_colour(stage):
    def hazard(condition, **fields):
        return {"hazard": Resist(Skill.FORTITUDE, 7, condition), **fields}

    def greys(fields):
        table = replace(glade(), areas=(Area("Any", Circle((12, 12), 1.5), **fields),))
        patch = pygame.Rect(0, 0, 36, 36).move_to(center=stage.camera.to_screen((12, 12)))
        grey = pygame.transform.grayscale(picture(stage, table).subsurface(patch))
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


def test_a_base_as_wide_as_a_room_is_a_plain_disc(stage):
    wolf = glade().models["wolf"]
    table = glade().with_model("wolf", profile=replace(wolf.profile, base=240))

    surface = picture(stage, table)

    red, green, _, _ = surface.get_at(VIEW.center)
    assert red > 1.5 * green


@pytest.mark.parametrize("spectacle", SPECTACLES, ids=lambda each: each.__name__)
@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_spectacle_is_seen_and_leaves_the_table_that_the_rules_did(
    stage, spectacle, reduced_motion
):
    before, events = staged(spectacle)
    playback = Playback(before)
    playback.reduced_motion = reduced_motion
    playback.enqueue(events)

    sights = {look(stage, playback.table, playback) for _ in frames(playback, 0.2)}

    assert len(sights) > 1
    assert playback.table == reduce(apply, events, before)


def test_the_words_of_a_wound_keep_off_a_neighbour(stage):
    table = glade().with_model("wolf", at=(16, 6.2))
    neighbour = pygame.Rect(0, 0, 16, 16).move_to(center=stage.camera.to_screen((16, 6.2)))
    playback = Playback(table)
    playback.enqueue([Wounded("deer", 2, "Bleeding", None)])
    clear = pygame.image.tobytes(picture(stage, table).subsurface(neighbour), "RGB")

    for _ in range(4):
        playback.update(0.2)
        during = picture(stage, playback.table, playback)
        assert pygame.image.tobytes(during.subsurface(neighbour), "RGB") == clear
