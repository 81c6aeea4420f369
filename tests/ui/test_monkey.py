"""A short run of the monkey, and proof that it would notice trouble and can do no harm."""

import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from game.host.match import Match
from game.host.setups import Choices, resolve
from game.host.user_data.settings import Settings
from game.ui.dialogs.file_picker import FileDialog
from game.ui.play.director import Director
from game.ui.screen import Screen
from tools.monkey import dead_end_checks
from tools.monkey.app_driver import AppDriver, FaultError
from tools.monkey.isolation import WriteGuard, isolated


@pytest.mark.slow
def test_a_short_run_finds_no_fault():
    command = sys.executable, "-m", "tools.monkey", "--inputs", "600", "--seed", "0"

    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True)

    said = (run.stdout + run.stderr).decode(errors="replace")
    assert run.returncode == 0, said
    assert "600 inputs in 2 episodes" in said


def test_a_screen_with_no_way_out_is_a_fault():
    class Oubliette(Screen):
        def draw(self, ui):
            ui.write("No door", (0, 0))

    console = AppDriver(Settings())
    console.app.push(Oubliette(console.app))

    with pytest.raises(FaultError, match="no way to the title, at Oubliette"):
        dead_end_checks.reach_the_title(console)


def test_a_game_that_takes_no_answer_is_a_fault(monkeypatch):
    monkeypatch.setattr(Director, "_try_submit", lambda director, command: False)
    monkeypatch.setattr(dead_end_checks, "_MAX_IDLE_FRAMES", 8)
    console = AppDriver(Settings())
    console.app.navigator.play(Match.new(resolve(Choices(seed=1)), [None]))

    with pytest.raises(FaultError, match="does not move on"):
        dead_end_checks.move_the_game_on(console, Random(0))
    console.app.quit()  # It waits for the autosave, which would otherwise land in the next test.


def test_no_file_outside_the_fence_can_be_changed(tmp_path):
    inside, letter = tmp_path / "inside", tmp_path / "letter.txt"
    inside.mkdir()
    letter.write_text("mine")

    with WriteGuard(inside).active() as fence:
        (inside / "note.txt").write_text("the monkey’s", encoding="utf-8")
        for harm in (
            letter.unlink,
            lambda: (inside / ".." / "letter.txt").write_text(""),
            lambda: (inside / "note.txt").replace(letter),
        ):
            with pytest.raises(PermissionError):
                harm()

    assert letter.read_text() == "mine"
    # The fence stands round the whole process, and so round any earlier test's autosave.
    assert len([each for each in fence.violations if "letter.txt" in each]) == 3


def test_a_file_dialog_cannot_climb_out_of_the_cage():
    with isolated(seed=0, scenery=True) as isolation:
        console = AppDriver(Settings())
        console.app.push(FileDialog(console.app, "Open", [".json"], print))
        for _ in range(4):
            console.frame(0.1)
            console.use(next(region for region in console.controls() if region.label == "Up"))

        assert console.app.last_folder == isolation.guard.folder
