"""The wheel holds all that the game needs, away from the checkout."""

import os
import subprocess
import sys
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

from game import __version__
from tools.start import CHECKOUT

OPEN_A_HUNT = """
from importlib.metadata import entry_points
from game.model.asset_paths import ASSETS, MAPS
from game.host.user_data.settings import Settings
from game.ui.app import App
import pygame

assert callable(entry_points(group="console_scripts")["huntfield"].load())
pygame.display.init()
app = App(pygame.Surface((1280, 720)), Settings())
app.navigator.title()
app.navigator.rules("T4")
app.frame([], 0)
assert "Open in Range & Sight" in [region.label for region in app.ui.regions]
app.navigator.title()
app.frame([], 0)
app.frame([pygame.Event(pygame.KEYDOWN, key=pygame.K_h, mod=0)], 0)
print(ascii((type(app.screen).__name__, str(ASSETS), str(MAPS))))
"""


@pytest.mark.slow
def test_the_rulebook_and_a_hunt_open_from_the_wheel_alone(tmp_path):
    (wheel,) = WheelBuilder(str(CHECKOUT)).build(directory=str(tmp_path), versions=["standard"])
    installed = tmp_path.resolve() / "site-packages"
    with ZipFile(wheel) as archive:
        archive.extractall(installed)

    run = subprocess.run(
        [sys.executable, "-c", OPEN_A_HUNT],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(installed)},
        capture_output=True,
        text=True,
        check=False,
    )

    data = installed / "game" / "_data"
    assert f"huntfield-{__version__}-" in wheel
    assert run.stderr == ""
    assert run.stdout.strip() == ascii(("PlayScreen", str(data / "assets"), str(data / "maps")))
