"""Fog and a gale can be seen on the table, in play and in a replay."""

import pygame
import pytest
from msgspec.structs import replace

from game.geometry import Circle
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.maps import ScenerySet
from game.render.camera import Camera
from game.render.table.daylight import FULL_DAY
from game.render.table.fog import draw_fog, mist_colour
from game.render.theme import luminance
from tests.marks import rule
from tests.tabletop import Tabletop
from tests.ui.driver import AppDriver
from tests.ui.play_driver import PlayDriver

GRASS, SNOW = (96, 111, 67), (196, 206, 222)


def playing_in(*weather):
    table = Tabletop()
    scenario = table.state.scenario
    table.state = replace(table.state, scenario=replace(scenario, rules=scenario.rules + weather))
    table.add("cazador", (12, 12))
    player = PlayDriver.at(table, follow=False)
    player.screen.renderer.camera.frame([(12, 12)], 11)
    player.frame()
    return player


def colour_at(player, point):
    return player.app.surface.get_at(player.screen.renderer.camera.to_screen(point))


@rule("L4")
def test_fog_begins_eight_inches_from_the_acting_models_base():
    clear = playing_in()
    within, beyond = (12 + 0.5 + 6, 12), (12 + 0.5 + 8.2, 12)
    usual = [colour_at(clear, at) for at in (within, beyond)]
    assert not clear.sees("Fog")

    foggy = playing_in("fog")

    assert foggy.sees("Sight ends at 8”")
    assert colour_at(foggy, within) == usual[0]
    assert luminance(colour_at(foggy, beyond)[:3]) > luminance(usual[1][:3]) + 20


@pytest.mark.parametrize(("scenery", "ground"), [("temperate", GRASS), ("snow", SNOW)])
@pytest.mark.parametrize("scale", [9, 37.3, 120])
def test_mist_shows_all_round_its_clearing_on_any_ground(scenery, ground, scale):
    surface = pygame.Surface((400, 400), depth=32)
    camera = Camera(surface.get_rect(), (36, 36))
    camera.scale, radius = scale, 150 / scale
    surface.fill(ground)

    draw_fog(surface, camera, Circle((18, 18), radius), mist_colour(ScenerySet(scenery), FULL_DAY))

    for turn in range(0, 360, 15):
        at = pygame.Vector2(156, 0).rotate(turn) + surface.get_rect().center
        assert abs(luminance(surface.get_at(at)[:3]) - luminance(ground)) > 15


@rule("L4")
def test_a_gale_is_named_with_its_effects_and_drawn_on_the_ground():
    def ground(player):
        view = player.screen.renderer.camera.viewport.inflate(-400, -100)
        return pygame.surfarray.array3d(player.app.surface.subsurface(view))

    calm = ground(playing_in())
    gale = playing_in("gale")

    assert gale.sees("a gale")
    assert gale.sees("Disadvantage")
    assert (ground(gale) != calm).any()


@pytest.mark.parametrize(("weather", "words"), [("fog", "Sight ends at 8”"), ("gale", "a gale")])
def test_a_replay_names_the_weather(weather, words):
    setup = resolve(Choices(seed=1))
    scenario = replace(setup.scenario, rules=(*setup.scenario.rules, weather))
    viewer = AppDriver()

    viewer.app.navigator.replay(Match.new(replace(setup, scenario=scenario), [None]).to_save())
    viewer.frame()

    assert viewer.sees(words)
