import pytest

from tests.ui.packs.packs_driver import Outfitter


@pytest.fixture
def player():
    return Outfitter()


@pytest.fixture
def builder(player):
    """At work on a new Pack."""
    player.click("New Pack")
    return player
