import shutil

import pygame
import pytest

from game.host.match import Match
from game.host.saves.autosaves import autosave
from game.host.saves.named_saves import SaveFolder, find_by_name, list_saves, save_as
from game.ui.menus.save_browser import SavesScreen
from game.ui.replay.screen import ReplayScreen
from tests.host.sample_games import finished_hunt, play_on
from tests.ui.driver import AppDriver

pytestmark = pytest.mark.usefixtures("no_table")


def browsing(match=None):
    player = AppDriver()
    player.app.push(SavesScreen(player.app, match))
    player.wait(0.5)
    return player


@pytest.mark.full_graphics
def test_a_save_shows_its_scenario_crew_round_date_and_table(match):
    save_as(match, "Friday")
    player = browsing()

    for words in (
        "Friday",
        "Wild Hunt · Round 1 of 5",
        "Blue crew",
        f"{find_by_name('Friday').written:%Y}",
    ):
        assert player.sees(words)
    picture = 950, 150, 100, 100
    player.wait_until(lambda: pygame.transform.average_color(player.app.surface, picture)[1] > 80)

    player.click("Open")
    assert player.screen.match.decision == match.decision


def test_each_kind_of_save_can_be_listed_alone(match):
    save_as(match, "Friday")
    autosave(match)
    autosave(finished_hunt())
    player = browsing()
    assert player.sees("3 saves")

    player.click("Show: Finished")
    player.wait(0.3)

    assert player.sees("1 save")
    assert player.sees("Ended in Round")
    table = finished_hunt().table
    score = sum(item.ru for item in table.crews["crew-1"].score)
    assert player.sees(f"Nightfall · {score} RU")
    player.click("Watch")
    assert isinstance(player.screen, ReplayScreen)


def test_saving_under_a_name_asks_before_replacing(match):
    path = save_as(finished_hunt(), "ab")
    before, player = path.read_bytes(), browsing(match)

    for answer in ("Keep it", "Replace it"):
        assert path.read_bytes() == before
        player.click("Save this game")
        player.type("ab")
        player.press("return")
        assert player.sees("There is already a save called “ab”")
        player.click(answer)

    assert Match.load(path).table == match.table


def test_an_autosave_can_be_given_a_name_but_not_an_empty_one(match):
    autosave(match)
    player = browsing()
    player.click("Rename")
    player.press("return")
    assert player.sees("A save needs a name.")

    player.type("a/b")
    player.press("return")

    assert [(each.folder, each.name) for each in list_saves(*SaveFolder)] == [
        (SaveFolder.NAMED, "a/b")
    ]
    assert player.sees("a/b")


def test_deleting_asks_first(match):
    path = save_as(match, "Friday")
    player = browsing()

    player.click("Delete")
    player.press("return")
    player.press("escape")
    assert path.exists()

    player.click("Delete")
    player.click("Delete it")
    assert not path.exists()
    assert player.sees("No saves yet")


def test_of_200_saves_only_those_in_view_are_read(match, monkeypatch):
    path = save_as(match, "0")
    for number in range(1, 200):
        shutil.copy(path, path.with_stem(str(number)))
    read, load = [], Match.load
    monkeypatch.setattr(Match, "load", lambda path: read.append(path) or load(path))

    player = browsing()
    player.wait(1)
    assert player.sees("200 saves")
    assert len(read) == 6

    player.press("end")
    player.wait(1)
    assert len(read) == 12


def test_a_dropped_file_that_is_cut_short_is_named_and_rescued(tmp_path):
    path = tmp_path / "from Ana.json"
    finished_hunt().write(path)
    path.write_bytes(cut := path.read_bytes()[: path.stat().st_size // 2])
    player = browsing()

    player.frame(pygame.Event(pygame.DROPFILE, file=str(path)))
    player.wait(0.2)

    assert player.sees("from Ana.json: this save is damaged")
    assert not player.can("Delete")
    player.click("Open the last good state")
    assert player.screen.match.decision
    assert path.read_bytes() == cut


def test_the_title_leads_to_the_saves_and_forgets_one_deleted_there(match):
    autosave(match)
    player = AppDriver()
    player.click("Saves")
    player.wait(0.2)
    player.click("Delete")
    player.click("Delete it")
    player.click("Back")

    assert not player.can("Continue")


def test_continue_says_when_it_has_fallen_back(match):
    match.seats = ("greedy",)
    autosave(match)
    earlier = match.table
    autosave(play_on(match))
    match.path.write_bytes(match.path.read_bytes()[:500])

    player = AppDriver()

    assert player.sees(f"{match.path.name}: this save is damaged")
    assert player.sees("Continue opens the last good save")
    player.click("Continue")
    assert player.screen.match.table == earlier


def test_a_name_typed_straight_after_the_key_that_asks_for_it_loses_no_letter(match):
    player = browsing(match)
    strokes = []
    for letter in "sab":
        strokes.append(pygame.Event(pygame.KEYDOWN, key=ord(letter), mod=0, unicode=letter))
        strokes.append(pygame.Event(pygame.TEXTINPUT, text=letter))

    player.frame(*strokes)
    player.press("return")

    assert Match.load(find_by_name("ab").path).table == match.table
