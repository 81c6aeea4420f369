import pytest

from tests.tabletop import Tabletop


@pytest.fixture
def table():
    """A Wild Hunt's rules on an open table, with no Adversary to come."""
    tabletop = Tabletop()
    tabletop.scenario("wild-hunt", adversary=None)
    tabletop.crew("red", camp=(3, 3))
    return tabletop
