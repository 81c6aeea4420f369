import gc
import os
from random import Random

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["HUNTFIELD_DEBUG"] = "1"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
# Hypothesis would mix in the literals of every module imported so far. They take seconds to read,
# and the examples would change with the tests that are run, and with any edit to the game.
providers.is_local_module_file = lambda path: False


def pytest_configure(config):
    config.addinivalue_line("markers", "scenery: this test of the window paints everything")


def pytest_runtest_logstart():
    """Frees the last test's windows, and spares the collector from looking at the rest again."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def luck(monkeypatch):
    """A game that is given no seed draws the same one on every run."""
    monkeypatch.setattr("game.host.setups.randbelow", Random(0).randrange)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has a data folder of its own, so none can touch a player's saves."""
    folder = tmp_path / "home"
    monkeypatch.setenv("HUNTFIELD_HOME", str(folder))
    return folder
