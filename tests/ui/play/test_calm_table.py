"""The camera, the floating panels and the log keep the action in view."""

import pygame
import pytest

from game.geometry import Circle
from game.model.terms import Card, Suit
from game.records.log_text import LogLine, LogTone
from game.render.camera import Camera
from game.rules.preview.foe_intent import predict_foe
from game.ui.play.forecasts.foe_intent import FoeCard
from game.ui.table.panel_placement import ActionInView, PanelPlacer
from game.ui.table.weather import Weather, weather_boxes
from tests.ui.play.adversary_table import adversary_table
from tests.ui.play_driver import PlayDriver


def at_1080p(table, **settings):
    hunter = PlayDriver.at(table, **settings)
    hunter.resize((1920, 1080))
    hunter.wait(2, step=0.5)
    return hunter, hunter.screen.renderer.camera


def test_the_view_is_close_and_holds_the_reach_and_the_quarry(table):
    table.add("cazador", (18, 12))
    table.add("deer", (18, 25), herd=1)
    _, camera = at_1080p(table)

    assert camera.pixels(1) >= 40
    assert camera.shows((18, 12), 5.5)
    assert camera.shows((18, 25), 0.5)


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_the_first_tick_shows_the_nearest_deer_and_the_next_closes_in(table, size):
    table.add("cazador", (18, 4))
    table.add("stalker", (20, 6))
    table.add("deer", (18, 29), herd=1)
    table.add("wolf", (2, 4), due=9)
    hunter = PlayDriver.at(table)
    hunter.resize(size)
    hunter.wait(2, step=0.5)
    camera = hunter.screen.renderer.camera
    wide = camera.scale

    for _ in range(2):
        assert camera.shows((18, 29), 0.5)
        assert camera.shows(hunter.prompt.subject.at, 3)
        assert camera.scale == wide
        hunter.click("Pass")
        hunter.settle()
        hunter.wait(2, step=0.5)

    assert camera.scale > wide


def test_a_herd_that_does_not_fit_has_a_sign_and_so_then_has_the_hunter(table):
    table.set_clock(1, 2)
    hunter_id = table.add("cazador", (6, 6))
    table.add("deer", (32, 33), herd=1)
    hunter, camera = at_1080p(table)
    assert camera.pixels(1) >= 40

    hunter.click("Find Herd 1")
    hunter.wait(2, step=0.5)
    assert camera.shows((32, 33))
    hunter.click(f"Find {hunter.table.models[hunter_id].name}")
    hunter.wait(2, step=0.5)
    assert camera.shows((6, 6))


def test_the_view_holds_still_for_a_player_who_has_moved_it(table):
    table.set_clock(1, 2)
    table.add("cazador", (10, 10))
    table.add("stalker", (28, 28))
    table.add("deer", (30, 8), herd=1)
    hunter, camera = at_1080p(table)
    assert "Follow" not in hunter.labels
    hunter.press("home")
    hunter.wait(2, step=0.5)
    view = camera.view

    hunter.click("Pass")
    hunter.settle()
    assert camera.view == view

    hunter.click("Follow")
    hunter.wait(2, step=0.5)
    assert camera.pixels(1) >= 40
    assert camera.shows(hunter.prompt.subject.at, 5)


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_move_of_the_view_starts_gently_or_with_reduced_motion_is_a_cut(table, reduced_motion):
    table.add("cazador", (10, 6))
    table.add("stalker", (28, 28))
    hunter, camera = at_1080p(table, reduced_motion=reduced_motion)
    start = camera.centre

    hunter.frame(pygame.Event(pygame.KEYDOWN, key=pygame.K_TAB, mod=0, unicode="", scancode=0))
    begun = camera.centre
    hunter.wait(2, step=0.5)

    share = (begun[1] - start[1]) / (camera.centre[1] - start[1])
    assert share == 1 if reduced_motion else 0 < share < 0.05


def test_a_panel_leaves_the_action_and_then_stays_where_it_went(table):
    table.add("cazador", (24, 24))
    ui = PlayDriver.at(table).app.ui
    camera, placer = Camera(pygame.Rect(0, 0, 600, 600), (48, 48)), PanelPlacer()
    first = placer.place(ui, camera, (200, 120), ActionInView(table.state, None))
    under = Circle(camera.to_table(ui.pixels(first).center), 3)

    moved = placer.place(ui, camera, (200, 120), ActionInView(table.state, None, [under]))

    assert not ui.pixels(moved).colliderect(camera.box_of(under))
    assert placer.place(ui, camera, (200, 120), ActionInView(table.state, None)) == moved


def test_the_question_of_a_fight_leaves_the_path_the_odds_and_the_log_in_view(table):
    table.add("duelist", (10, 10))
    rival = table.add("strider", (14, 10), side="blue", due=3)
    hunter = PlayDriver.at(table)
    hunter.hover(rival)
    hunter.wait(1)
    planned = [
        each
        for each in hunter.table_labels()
        if "” of " in each or "” · " in each or "to hit" in each
    ]

    hunter.tap(rival)
    hunter.settle()

    assert hunter.sees("Start a fight?")
    assert len(planned) >= 2
    assert hunter.table_labels() == planned[:2]
    assert hunter.sees("to hit")
    assert hunter.screen.side_panel.log.rect.height >= 54


def test_a_foes_card_covers_no_model_and_the_labels_stay_at_four():
    table = adversary_table()
    for at in ((3, 5), (3, 12), (3, 19), (21, 4), (21, 20)):
        table.add("cazador", at)
    wurm = table.add("wurm", (11, 12), due=4)
    hunter = PlayDriver.at(table)
    hunter.hover(wurm)
    hunter.wait_until(lambda: hunter.sees("if it acted now") or hunter.sees("If this Foe acted"))

    camera, card = hunter.screen.renderer.camera, hunter.screen.foresight.foes.card.placer.box
    bases = [camera.box_of(each.base) for each in hunter.table.standing]
    assert hunter.app.ui.pixels(card).collidelist(bases) < 0
    assert len(hunter.table_labels()) <= 4


@pytest.mark.parametrize("options", [(), ("tells",)])
def test_a_foes_card_is_shortened_to_fit_between_bystanders(options):
    table = adversary_table(*options)
    table.size(48, 48)
    table.add("cazador", (24, 24))
    wurm = table.add("wurm", (24, 21), due=4)
    if options:
        table.change(wurm, next_card=Card("A", Suit.HEARTS))
    hunter = PlayDriver.at(table)
    ui, camera = hunter.app.ui, hunter.screen.renderer.camera
    intents = predict_foe(hunter.table, hunter.table.models[wurm])

    def place(card):
        action = ActionInView(table.state, None)
        if options:
            card.draw_tell(ui, camera, action, intents)
        else:
            card.draw(ui, camera, action, intents[0])
        return card.placer.box

    full, view = place(FoeCard()), camera.viewport
    for x in range(view.left + 60, view.right, full.width - 40):
        for y in range(full.bottom, view.bottom - 40, full.height // 2):
            table.add("cazador", camera.to_table((x, y)), due=9)
    short = place(FoeCard())

    assert short.height < full.height
    assert short.collidelist([camera.box_of(each.base) for each in table.state.standing]) < 0


def test_a_snap_shot_frames_the_whole_move(table):
    table.scenario("herd-hunt")
    table.option("snap-shot")
    table.crew("blue", livery=1)
    table.add("cazador", at=(18, 33), SPD=8)
    table.add("stalker", at=(18, 22), side="blue", talents=["fast-shot"], due=3)
    table.add("deer", at=(18, 4))
    hunter, camera = at_1080p(table)

    hunter.tap((18, 27))
    hunter.settle()
    hunter.wait(2, step=0.5)

    assert hunter.sees("Snap Shot?")
    assert all(camera.shows((18, y), 1) for y in (22, 27, 33))


def test_the_card_is_the_next_models_while_the_mouse_rests_on_the_last(table):
    table.add("cazador", (10, 10), name="Ines")
    table.add("brigand", (12, 13), name="Bram")
    hunter = PlayDriver.at(table)
    hunter.press("home")
    hunter.wait(2, step=0.5)

    hunter.tap((13, 10))
    hunter.settle()
    hunter.press("space")
    hunter.settle()
    assert hunter.screen._card_model.name == "Bram"

    hunter.hover((13.2, 10))
    assert hunter.screen._card_model.name == "Ines"


def test_panels_and_signs_keep_off_the_wind_indicator(table):
    table.option("wary-herds")
    table.wind("south")
    table.add("cazador", (33, 33))
    table.add("wolf", (1, 8), due=9)
    hunter, camera = at_1080p(table)
    ui, placer = hunter.app.ui, PanelPlacer()
    view = ui.points(camera.viewport)
    wind, action = weather_boxes(view, hunter.table)[Weather.WIND], ActionInView(hunter.table, None)
    top_right = Circle(camera.to_table(camera.viewport.move(-60, 60).topright), 1)

    box = placer.place(ui, camera, (view.width // 2, 100), action._replace(circles=[top_right]))

    assert not box.colliderect(wind)
    assert not hunter.region("Find Wolf").rect.colliderect(ui.pixels(wind))


@pytest.mark.parametrize(("at", "shown"), [((2, 1.5), False), ((2, 8), True)])
def test_the_wind_indicator_covers_no_hunter(table, at, shown):
    table.option("wary-herds")
    table.wind("south")
    table.add("cazador", at)
    table.add("deer", (12, 14), herd=1)

    assert PlayDriver.at(table).sees("Wind blows") is shown


def test_the_label_of_a_hill_is_its_top_tier(table):
    for height, inset in ((1, 0), (2, 1), (3, 2)):
        table.solid((10 + inset, 10 + inset, 20 - inset, 20 - inset), height, f"Tier {height}")
    table.add("cazador", (6, 15))
    table.add("deer", (30, 30), herd=1)
    hunter = PlayDriver.at(table)

    hunter.hover((15, 15))

    assert [each for each in hunter.table_labels() if "Tier" in each] == ["Tier 3"]


def test_a_full_sheet_opens_from_a_whole_log_that_was_scrolled_back(table):
    table.add("cazador", at=(10, 10))
    hunter = PlayDriver.at(table)
    log = hunter.screen.playback.lines
    log += [LogLine(f"Pass {number}.", LogTone.QUIET, "A16") for number in range(20)]
    hunter.press("l")
    hunter.point_at(hunter.screen.side_panel.log.rect.center)
    hunter.wheel(1)
    assert hunter.can("Back to the newest")

    hunter.press("f2")

    assert hunter.screen.side_panel.sheet_viewer
    assert not hunter.can("Back to the newest")


def test_the_log_is_redrawn_when_a_repeated_prowl_moves_to_its_end(table):
    table.add("cazador", at=(10, 10))
    wolf = table.add("wolf", at=(30, 30), due=9)
    hunter = PlayDriver.at(table)
    prowl = LogLine("The Wolf prowls.", rule="H24", models=(wolf,))
    hunter.screen.playback.lines += [prowl, LogLine("The wind drops.")]
    hunter.wait(0.1)

    hunter.screen.playback.lines.append(prowl)
    hunter.wait(0.1)

    assert hunter.region("The Wolf prowls.").rect.bottom > (
        hunter.screen.side_panel.log.rect.bottom - 5
    )
