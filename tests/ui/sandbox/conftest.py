import pytest

from tests.ui.sandbox.sandbox_driver import SandboxDriver


@pytest.fixture
def player():
    """An Archer at (11, 13), a Deer at (19, 10.8), and Big rock just below the line between."""
    return SandboxDriver()
