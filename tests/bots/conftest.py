import pytest

from tests.tabletop import Tabletop


@pytest.fixture
def hunt():
    """An open table under the Wild Hunt's rules, with a camp far off in the south-west."""
    table = Tabletop()
    table.scenario("wild-hunt", adversary=None)
    table.crew("red", camp=(3, 33))
    return table
