import pytest

from tests.ui.packs.packs_driver import PacksDriver


@pytest.fixture
def player():
    return PacksDriver()


@pytest.fixture
def builder(player):
    """At work on a new Pack."""
    player.click("New Pack")
    return player
