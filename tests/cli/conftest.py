from types import SimpleNamespace

import pytest

from game.cli import main
from tests.host.sample_games import finished_hunt
from tools.monkey.isolation import plain_pictures


@pytest.fixture(autouse=True)
def plain_graphics(request, inject):
    """Leaves out the slow pictures, unless the test is marked `full_graphics`."""
    if not request.node.get_closest_marker("full_graphics"):
        inject(plain_pictures())


@pytest.fixture
def huntfield(capsys, tmp_path, monkeypatch):
    """Runs the command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*argv):
        status = main([str(each) for each in argv])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run


@pytest.fixture
def save(tmp_path):
    """The file of a finished Wild Hunt."""
    finished_hunt().write(tmp_path / "hunt.json")
    return tmp_path / "hunt.json"
