import pygame
import pytest
from msgspec.structs import replace
from pygame.surfarray import array3d

from game.host.setups import Choices, resolve
from game.model.events import Died, Wounded
from game.model.maps import MapArt
from game.model.model_state import Whereabouts
from game.model.table_state import Clock, Remains, Table, Token
from game.render.playback import Playback
from game.render.playback.event_animations import animate_event
from game.render.sprites.svg_art import drawing_parts
from game.render.table import TableRenderer
from game.render.table.daylight import FULL_DAY, daylight
from game.render.table.fallen import fallen_blits
from game.render.table.model_pictures import soldiers_left

HERO, AT = "crew-1-1", (12.0, 12.0)
OPENING = Table.opening(resolve(Choices(scenario="guardian")))
TABLE = OPENING.with_model(HERO, whereabouts=Whereabouts.TABLE, at=AT)
DEAD = Died(HERO, None).apply(TABLE)


@pytest.fixture(scope="module")
def renderer():
    return TableRenderer(TABLE.terrain, MapArt(), pygame.Rect(0, 0, 300, 300), synchronous=True)


def ground(renderer, table, playback=None):
    surface = pygame.Surface((300, 300), depth=32)
    renderer.draw_ground(surface, table, playback)
    return array3d(surface)


def test_the_dead_are_drawn_from_the_table_alone_and_cannot_be_picked(renderer):
    pixel = renderer.camera.to_screen(AT)

    assert (ground(renderer, DEAD) != ground(renderer, OPENING)).any()
    assert renderer.model_at(DEAD, pixel) is None
    assert renderer.token_at(DEAD, pixel) is None


def test_a_body_token_stands_for_the_figure_and_those_who_left_leave_nothing(renderer):
    with_body = replace(DEAD, tokens=(Token(0, Remains.BODY, AT, HERO),))
    gone = TABLE.with_model(HERO, whereabouts=Whereabouts.GONE)

    drawn = [len([*fallen_blits(renderer.camera, each)]) for each in (DEAD, with_body, gone)]

    assert drawn == [2, 1, 0]


def test_the_light_fails_steadily_and_leaves_over_half(renderer):
    last = TABLE.scenario.rounds * TABLE.scenario.ticks
    tables = [replace(TABLE, clock=Clock(now=now)) for now in range(last + 1)]
    brightness = [sum(daylight(table)) for table in tables]
    night = tables[-1]

    assert daylight(TABLE) == FULL_DAY
    assert brightness == sorted(brightness, reverse=True)
    assert (
        0.6 < ground(renderer, night, Playback(night)).sum() / ground(renderer, night).sum() < 0.9
    )


@pytest.mark.parametrize(("lost", "soldiers"), [(0, 12), (1, 12), (2, 11), (12, 6), (23, 1)])
def test_the_dozen_loses_a_soldier_for_every_two_wounds(lost, soldiers):
    dozen = next(each for each in TABLE.models.values() if each.name == "The Dozen")

    assert soldiers_left(replace(dozen, lost=lost)) == soldiers
    assert drawing_parts(f"figures/dozen#{soldiers}", FULL_DAY)[-1].count("<circle") == soldiers


def test_play_pauses_longer_on_a_blow_that_kills():
    wounds = TABLE.models[HERO].full_wounds
    hit, kill = (animate_event(Wounded(HERO, n, "Bite", None), TABLE) for n in (1, wounds))

    assert hit.hold < kill.hold <= 0.5


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_the_dead_topple_unless_motion_is_reduced(reduced_motion):
    playback = Playback(TABLE)
    playback.reduced_motion = reduced_motion
    playback.enqueue([Died(HERO, None)])

    playback.update(0.4)

    assert [pose.tilt for pose in playback.poses(playback.table)] == ([] if reduced_motion else [1])
