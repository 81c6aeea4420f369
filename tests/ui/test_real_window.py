"""The installed program, in a real X window, under real clicks."""

import os
import shutil
import subprocess
import sys
import time
from itertools import product

import pytest

from game.geometry import Edge
from game.host.match import Match
from game.host.saves import autosaves
from game.host.user_data.settings import Settings, save_settings
from game.model.commands import ChooseEdge, Deploy
from game.model.errors import BadInputError
from game.rules.queries.deployment import deploy_objection
from game.ui.play.input.cursor_stops import nearest_legal_point
from game.ui.widgets.context import MIN_LAYOUT_SIZE
from tests.ui.play_driver import PlayDriver


@pytest.fixture
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        required = os.environ.get("HUNTFIELD_REQUIRE_DISPLAY_TEST")
        (pytest.fail if required else pytest.skip)("Xvfb and xdotool are not both installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        environment = os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}"}
        del environment["SDL_VIDEODRIVER"]
        # On a busy machine SDL reads the first click with the focus, and would take it for that.
        environment["SDL_MOUSE_FOCUS_CLICKTHROUGH"] = "1"
        yield environment
        server.terminate()


def saved_commands():
    try:
        path = autosaves.latest_unfinished()
        return Match.load(path).commands if path else None
    except BadInputError:  # It was being replaced.
        return None


def unsaved_copy():
    """The program's game. It is never saved, or its file could be taken for the program's."""
    match = Match.load(autosaves.latest_unfinished())
    match.autosave_to = lambda save: None
    return match


def roomy_spot(prompt):
    """A place to deploy that is still legal when it is rounded to a pixel."""

    def is_tight(at):
        around = ((at[0] + x, at[1] + y) for x, y in product((-0.1, 0.1), repeat=2))
        return any(deploy_objection(prompt.table, prompt.subject, each) for each in around)

    return nearest_legal_point(prompt.table, prompt.cursor_start(), 0.25, is_tight)


@pytest.mark.slow
def test_a_hunt_is_begun_with_real_clicks(display):
    headless = PlayDriver(size=MIN_LAYOUT_SIZE, settings=Settings(reduced_motion=True))
    hunt_now = headless.region("Hunt Now").rect.center
    save_settings(Settings(window=MIN_LAYOUT_SIZE, reduced_motion=True))

    def xdotool(*words):
        command = ["xdotool", *map(str, words)]
        done = subprocess.run(command, env=display, capture_output=True, text=True, timeout=60)
        return done.stdout.strip()

    def click(pixel, until_commands):
        xdotool("mousemove", "--window", window, *map(round, pixel), "sleep", 0.2, "click", 1)
        for _ in range(300):
            if (commands := saved_commands()) is not None and len(commands) == until_commands:
                return
            time.sleep(0.1)
        pytest.fail(f"clicking at {pixel} did nothing")

    with subprocess.Popen([sys.executable, "-m", "game"], env=display) as program:
        try:
            window = xdotool("search", "--sync", "--onlyvisible", "--pid", program.pid).split()[0]
            click(hunt_now, until_commands=0)
            headless.app.navigator.play(unsaved_copy())
            headless.frame()
            south = headless.screen.renderer.camera.to_screen((24, 47))
            click(south, until_commands=1)
            headless.app.navigator.play(unsaved_copy())
            headless.settle()
            legal = roomy_spot(headless.prompt)
            click(headless.screen.renderer.camera.to_screen(legal), until_commands=2)
        finally:
            program.terminate()

    chosen, deployed = saved_commands()
    assert chosen == ChooseEdge(Edge.SOUTH)
    assert isinstance(deployed, Deploy)
    assert deployed.at == pytest.approx(legal, abs=0.15)
    assert program.returncode == 0
