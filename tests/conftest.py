import gc
import os
from contextlib import ExitStack
from itertools import count
from random import Random

import pytest
from hypothesis import settings

from game.injectables import injected, randbelow

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["HUNTFIELD_DEBUG"] = "1"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

# The collector runs between tests. Its usual threshold would add a twentieth to their time.
gc.set_threshold(50_000)
_TEST_NUMBERS = count()

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, print_blob=True
)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "full_graphics: this test paints everything")
    config.addinivalue_line("markers", "slow: this test takes some seconds, and so starts early")


def pytest_collection_modifyitems(items):
    """Puts the slow tests first, so that no worker is left alone with one at the end."""
    items.sort(key=lambda item: not item.get_closest_marker("slow"))


def pytest_runtest_logstart():
    """Frees the last test's windows, and spares the collector from looking at the rest again."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def frozen_heap(monkeypatch):
    """Keeps the suite's own objects frozen when a window opens, which would collect them all."""
    monkeypatch.setattr(gc, "unfreeze", lambda: None)


@pytest.fixture
def tmp_path(tmp_path_factory):
    """An empty folder. pytest's own lists those of all the earlier tests to find a name."""
    return tmp_path_factory.mktemp(f"test-{next(_TEST_NUMBERS)}", numbered=False)


@pytest.fixture
def inject():
    """A function that replaces injectable functions, given as a dict, until the test ends."""
    with ExitStack() as stack:
        yield lambda replacements: stack.enter_context(injected(replacements))


@pytest.fixture(autouse=True)
def fixed_seeds(inject):
    """A game that is given no seed draws the same one on every run."""
    inject({randbelow: Random(0).randrange})


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has a data folder of its own, so none can touch a player's saves."""
    folder = tmp_path / "home"
    monkeypatch.setenv("HUNTFIELD_HOME", str(folder))
    return folder
