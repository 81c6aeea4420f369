import os
from pathlib import Path

from game.host.match import Match
from game.host.saves import autosaves
from game.host.setups import Choices, resolve
from game.host.user_data import data_folder
from game.injectables import sleep
from tests.host.sample_games import new_hunt, play_on, short_scenario


def continued():
    return Match.load(autosaves.latest_unfinished())


def saved_twice():
    match = new_hunt()
    autosaves.autosave(play_on(match))
    autosaves.autosave(play_on(match))
    return match


def test_the_data_folder_can_be_chosen(home):
    assert data_folder.data_folder_path() == home.resolve()


def test_at_first_there_is_nothing_to_continue(home):
    assert autosaves.latest_unfinished() is None
    assert not home.exists()


def test_continue_returns_to_the_same_decision():
    match = saved_twice()

    assert continued().game == match.game


def test_a_continued_game_keeps_its_file():
    match = saved_twice()

    later = play_on(continued())
    autosaves.autosave(later)

    assert later.path == match.path
    assert continued().game == later.game


def test_a_new_hunt_leaves_the_last_one_alone():
    first, second = new_hunt(), play_on(new_hunt())
    autosaves.autosave(first)
    os.utime(first.path, (1, 1))

    autosaves.autosave(second)

    assert Match.load(first.path).game == first.game
    assert autosaves.latest_unfinished() == second.path


def test_a_game_opened_from_elsewhere_leaves_that_file_alone(tmp_path):
    path = tmp_path / "from a friend.json"
    new_hunt().write(path)
    before = path.read_bytes()

    match = play_on(Match.load(path))
    autosaves.autosave(match)

    assert path.read_bytes() == before
    assert continued().game == match.game


def test_a_damaged_autosave_costs_one_decision_and_is_left_as_it_is():
    match = saved_twice()
    match.path.write_text("{")

    rescued = continued()
    assert rescued.commands == match.commands[:-1]

    autosaves.autosave(play_on(rescued, 2))
    assert match.path.read_text() == "{"
    assert continued().game == rescued.game


def test_a_finished_game_is_kept_but_not_continued(tmp_path, home):
    match = Match.new(resolve(Choices(scenario=short_scenario(tmp_path), seed=1)), ["greedy"])
    autosaves.autosave(match)
    autosaves.autosave(play_on(match))

    match.play_out()
    autosaves.autosave(match)
    autosaves.autosave(match)

    assert autosaves.latest_unfinished() is None
    assert list(home.resolve().rglob("*.json")) == [match.path]
    assert Match.load(match.path).table == match.table


def test_a_folder_that_cannot_be_written_gives_a_warning(home):
    home.write_text("a file is in the way")

    assert "could not be saved" in autosaves.autosave(new_hunt())
    assert autosaves.latest_unfinished() is None


def test_a_full_disk_keeps_the_last_good_save(monkeypatch):
    match = saved_twice()
    last_good = match.game

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as disk:
        disk.setattr("os.fsync", full_disk)
        assert "No space left" in autosaves.autosave(play_on(match))
        assert "No space left" in autosaves.autosave(play_on(match))
    assert continued().game == last_good

    assert autosaves.autosave(match) is None
    assert continued().game == match.game


def test_two_copies_that_continue_the_same_game_each_keep_their_own():
    saved_twice()
    one, other = continued(), continued()

    for _ in range(2):
        autosaves.autosave(play_on(one))
        autosaves.autosave(play_on(other, 2))

    assert Match.load(one.path).game == one.game
    assert Match.load(other.path).game == other.game


def test_saving_the_same_decision_again_keeps_the_one_before():
    match = saved_twice()
    autosaves.autosave(match)

    match.path.unlink()

    assert continued().commands == match.commands[:-1]


def test_a_game_that_is_reopened_before_it_is_left_keeps_one_file():
    left = saved_twice()
    reopened = continued()

    autosaves.autosave(left)
    autosaves.autosave(play_on(reopened))

    assert reopened.path == left.path


def test_the_save_before_is_kept_on_a_disk_with_no_hard_links(monkeypatch):
    def refuse(*paths):
        raise OSError(1, "Operation not permitted")

    monkeypatch.setattr("pathlib.Path.hardlink_to", refuse)
    match = saved_twice()

    match.path.unlink()

    assert continued().commands == match.commands[:-1]


def test_the_oldest_unfinished_game_is_deleted_only_after_a_warning(monkeypatch):
    monkeypatch.setattr(autosaves, "MAX_AUTOSAVES", 2)
    oldest = saved_twice()
    os.utime(oldest.path, (1, 1))
    players_own = oldest.path.with_name("mine.json")
    oldest.write(players_own)
    os.utime(players_own, (0, 0))

    assert str(oldest.path) in autosaves.autosave(new_hunt())
    assert oldest.path.exists()

    assert "has been deleted" in autosaves.autosave(new_hunt())
    assert not list(data_folder.data_folder_path().rglob(oldest.path.name))
    assert players_own.exists()


def test_a_game_is_saved_while_another_program_holds_its_autosave_open(inject, monkeypatch):
    inject({sleep: lambda seconds: None})
    match = new_hunt()
    autosaves.autosave(match)
    held, replace_file = match.path, os.replace

    def refusing(source, target):
        if Path(target) == held:
            raise PermissionError(13, "Access is denied")
        replace_file(source, target)

    monkeypatch.setattr(os, "replace", refusing)
    with held.open("rb"):
        assert autosaves.autosave(play_on(match, 2)) is None

    assert Match.load(autosaves.latest_unfinished()).game == match.game
