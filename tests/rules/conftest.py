import pytest

from tests.tabletop import Tabletop


@pytest.fixture
def table():
    """An open table under the core rules. Every die that the test scripts must be rolled."""
    tabletop = Tabletop()
    yield tabletop
    assert not tabletop.unused_dice()


@pytest.fixture
def hunt(table):
    """The same table under the Wild Hunt's rules, with no option and no Adversary on his way."""
    table.scenario("wild-hunt", adversary=None)
    return table
