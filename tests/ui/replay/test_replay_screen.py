from random import Random

import pytest

from game.host.match import Match
from game.host.saves.autosaves import autosave
from game.host.setups import Choices, resolve
from game.model.events import Died
from game.records.replay import log, table_after
from game.ui.menus.result import ResultScreen
from game.ui.play.screen import PlayScreen
from game.ui.replay.screen import ReplayScreen
from game.ui.sandbox.screen import SandboxScreen
from tests.host.sample_games import finished_hunt, new_hunt, play_on
from tests.ui.driver import AppDriver


def watching(match):
    player = AppDriver()
    player.app.navigator.replay(match.to_save())
    player.frame()
    return player


@pytest.fixture
def player():
    player = watching(finished_hunt())
    player.click("Pause")
    return player


def is_true_to_the_save(screen):
    setup, events = screen.save.setup, screen.save.events[: screen.playhead.position]
    shown = screen.playback
    return shown.table == table_after(setup, events) and shown.lines == log(setup, events)


def settle(player):
    player.wait_until(lambda: not player.screen.playback.busy, step=0.5)


def test_it_plays_until_it_is_paused(player):
    projector = player.screen.playhead
    player.press("space")
    player.wait(3, step=0.5)
    player.press("space")
    settle(player)
    paused = projector.position

    player.wait(3, step=0.5)

    assert projector.position == paused > player.screen.index.rounds[1]
    assert is_true_to_the_save(player.screen)


def test_faster_gets_further_in_the_same_time(player):
    reached = []
    for _ in range(2):
        player.screen.playhead.seek(player.screen.index.rounds[1])
        player.click("Play")
        player.wait(2, step=0.5)
        reached.append(player.screen.playhead.position)
        for label in ("Pause", "Faster", "Faster"):
            player.click(label)

    assert reached[1] > reached[0]
    assert player.sees("Speed 16×")
    assert not player.can("Faster")


def test_a_step_by_event_is_one_line_of_the_log_either_way(player):
    player.click("Next Round")
    lines = list(player.screen.playback.lines)

    player.click("Next Event")
    settle(player)
    assert player.screen.playback.lines[:-1] == lines

    player.press(",")
    assert player.screen.playback.lines == lines


def test_a_step_by_turn_stops_between_turns_either_way(player):
    screen = player.screen
    for _ in range(3):
        player.click("Next Turn")
    settle(player)
    third = screen.playhead.position

    player.press("[")

    assert screen.playback.table.turn is None
    assert screen.index.turns.index(third) == screen.index.turns.index(screen.playhead.position) + 1


def test_dragging_along_the_timeline_scrubs_through_the_rounds(player):
    line = player.region("Timeline").rect

    player.drag(line.midleft, line.center)
    assert player.sees("Round 3 of 5")
    assert is_true_to_the_save(player.screen)

    player.drag(line.center, (1270, 10))
    assert player.screen.playback.table == finished_hunt().table
    assert not player.can("Next Turn")


def test_a_log_that_was_scrolled_follows_a_cut_to_the_start(player):
    player.press("end")
    player.point_at((1100, 560))
    player.wheel(2)

    player.click_at(player.region("Timeline").rect.midleft)

    assert player.sees("Setting up")
    assert not player.can("Back to the newest")


def test_any_moment_opens_in_range_and_sight(player):
    player.click("Timeline")
    screen, table = player.screen, player.screen.playback.table

    player.click("Sight")

    assert isinstance(player.screen, SandboxScreen)
    assert player.screen.editor.scene.table.models == table.models
    player.app.navigator.leave()
    assert player.screen is screen
    assert screen.playback.table == table


def test_taking_over_begins_a_new_game_at_that_turn():
    original = finished_hunt()
    autosave(original)
    before, player = original.path.read_bytes(), watching(original)
    for label in ("Pause", "Next Round", "Next Turn"):
        player.click(label)
    settle(player)
    place = player.screen.playhead.position

    player.click("Take over")

    match = player.screen.match
    assert isinstance(player.screen, PlayScreen)
    assert match.seats == (None,)
    assert match.events[:place] == original.events[:place]
    assert match.table.clock.round == 2
    player.close_window()
    assert original.path.read_bytes() == before


def test_a_game_saved_in_set_up_has_no_turn_to_take_over():
    player = watching(new_hunt())

    player.press("end")

    assert player.sees("Setting up")
    assert not player.can("Take over")


def test_the_result_leads_to_the_replay_and_back():
    player = AppDriver()
    player.app.push(result := ResultScreen(player.app, finished_hunt()))
    player.frame()

    player.click("Replay")
    assert isinstance(player.screen, ReplayScreen)

    player.press("escape")
    assert player.screen is result


@pytest.mark.parametrize(("scenario", "crews"), [("herd-hunt", 2), ("guardian", 1)])
def test_whatever_is_pressed_it_shows_what_happened(scenario, crews):
    match = Match.new(resolve(Choices(scenario=scenario, crews=crews, seed=3)), ["greedy"] * crews)
    player, dice = watching(play_on(match, 30)), Random(1)
    line = player.region("Timeline").rect

    for _ in range(30):
        if dice.random() < 0.3:
            player.click_at((line.x + dice.random() ** 2 * line.width, line.centery))
        player.press(dice.choice([",", ".", "[", "]", "space", "page up", "page down", "f"]))

        assert is_true_to_the_save(player.screen)


def test_letters_step_by_turns_as_the_brackets_do(player):
    def places(*keys):
        player.screen.playhead.seek(player.screen.index.rounds[2])
        player.frame()
        for key in keys:
            player.press(key)
            settle(player)
            yield player.screen.playhead.position

    by_letters = list(places("p", "n"))

    assert by_letters == list(places("[", "]"))
    assert by_letters[0] < by_letters[1]


def test_the_timeline_marks_each_kill_and_leads_to_its_turn(player):
    events = player.screen.save.events
    deaths = [position for position, event in enumerate(events) if isinstance(event, Died)]
    assert len([each for each in player.labels if each.startswith("Kill ")]) == len(deaths) > 0

    player.click(f"Kill {len(deaths)}")

    turns = player.screen.index.turns
    assert player.screen.playhead.position == max(turn for turn in turns if turn <= deaths[-1])
