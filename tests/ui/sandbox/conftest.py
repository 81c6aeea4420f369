import copykitten
import pytest

from tests.ui.sandbox.sandbox_driver import SandboxDriver


@pytest.fixture(autouse=True)
def clipboard(monkeypatch):
    """What was last copied, as "text" or "picture". No test touches the machine's own."""
    held = {"text": ""}
    monkeypatch.setattr(copykitten, "copy", lambda text: held.update(text=text))
    monkeypatch.setattr(copykitten, "copy_image", lambda *picture: held.update(picture=picture))
    monkeypatch.setattr(copykitten, "paste", lambda: held["text"])
    return held


@pytest.fixture
def player():
    """An Archer at (11, 13), a Deer at (19, 10.8), and Big rock just below the line between."""
    return SandboxDriver()
