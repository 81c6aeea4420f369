import msgspec
import pytest

from game.bots import BOTS
from game.cli import main
from game.host import match as host_match
from game.host.match import Match
from game.host.saves import autosaves
from game.host.saves.crash_report import CrashReport, report_error
from game.model.commands import ChooseFirst
from game.records import save_format
from game.rules.engine.turn_order import AskFirst
from game.ui.menus.crash import CrashScreen
from tests.host.sample_games import new_hunt, play_on
from tests.ui.driver import AppDriver
from tools.reproduce import reproduce


def fault(*arguments):
    raise RuntimeError("a fault of ours")


def guarded(player):
    """Plays on as the real window does, until the error is shown."""
    for _ in range(5000):
        player.app.guarded_frame([], 0.1)
        if isinstance(player.screen, CrashScreen):
            return
    pytest.fail("no error was shown")


def the_report(home):
    (path,) = (home.resolve() / "reports").iterdir()
    return path, msgspec.json.decode(path.read_bytes(), type=CrashReport)


def test_a_broken_bot_saves_the_game_and_leaves_a_report_that_reproduces_it(home, monkeypatch):
    match = play_on(new_hunt(), 12)
    player = AppDriver(match)
    monkeypatch.setitem(BOTS, "greedy", fault)

    guarded(player)

    path, report = the_report(home)
    assert player.sees("Your game is saved.")
    assert player.sees(str(path))
    assert not player.sees("Traceback")
    assert Match.load(autosaves.latest_unfinished()).game == match.game
    assert (report.seed, list(report.commands)) == (1, match.commands)
    with pytest.raises(RuntimeError, match="a fault of ours"):
        reproduce(report)

    player.click("The game’s menu")
    player.click(f"{match.table.crews['crew-1'].name}: Person")
    player.click("Resume")
    player.wait_until(lambda: player.screen.director.asking)
    assert player.screen.match.seats == (None,)


def test_an_error_in_saving_comes_back_from_its_thread_and_is_not_called_a_save(match, monkeypatch):
    monkeypatch.setattr(save_format, "encode", fault)
    player = AppDriver()
    player.app.navigator.play(match)

    guarded(player)

    assert player.sees("could not be saved")
    player.press("escape")
    player.click("Title")
    assert player.can("Hunt Now")


def test_the_test_driver_still_sees_errors(monkeypatch):
    player = AppDriver()
    monkeypatch.setattr(player.screen, "update", fault)

    with pytest.raises(RuntimeError):
        player.frame()


def test_the_command_that_broke_the_rules_is_in_the_report(match, home, monkeypatch):
    monkeypatch.setattr(AskFirst, "answer", fault)
    with pytest.raises(RuntimeError) as caught:
        match.submit(ChooseFirst(crews=True))

    report_error(caught.value, match, [])

    with pytest.raises(RuntimeError, match="a fault of ours"):
        reproduce(the_report(home)[1])


def test_with_no_data_folder_the_report_goes_among_the_temporary_files(home, tmp_path, monkeypatch):
    home.write_text("a file is in the way")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))

    assert report_error(RuntimeError(), None, []).path.parent == tmp_path


def test_the_command_line_says_in_one_line_where_the_report_is(home, monkeypatch, capsys):
    monkeypatch.delenv("HUNTFIELD_DEBUG")
    monkeypatch.setattr(host_match, "start", fault)

    assert main(["play", "--seed", "9"]) == 70

    path, report = the_report(home)
    (line,) = capsys.readouterr().err.splitlines()
    assert line.endswith(str(path))
    assert report.seed == 9
    with pytest.raises(RuntimeError, match="a fault of ours"):
        reproduce(report)
