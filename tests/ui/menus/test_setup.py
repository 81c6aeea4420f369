import pytest

from game.model.terms import Stance
from tests.marks import rule
from tests.ui.driver import Player


@pytest.fixture
def player(no_table):
    player = Player()
    player.click("New Hunt")
    return player


def begin(player):
    player.click("Begin the hunt")
    return player.screen.match.setup


@rule("H19")
def test_each_stance_shows_its_prices_and_offensive_warns_a_lone_crew(player):
    assert player.sees(
        "Offensive\n+20\nfor each rival scavenged\n−10\nfor each carcass scored\n"
        "Alone, it can gain nothing."
    )
    assert player.sees("Neutral\n+10\nfor each animal killed by a silent weapon\n−30")
    assert player.sees("Defensive\n+20\nfor each Character who never loses a Wound\n−50")
    assert player.words.count("gain nothing") == 1


@rule("H23")
def test_left_alone_it_is_the_usual_hunt_with_the_seed_shown(player):
    shown = player.words.splitlines()

    setup = begin(player)

    assert str(setup.seed) in shown
    assert all(member.name in shown for member in setup.crews[0].pack.members)
    scenario = setup.scenario
    assert (len(scenario.minions), scenario.adversary.id) == (2, "wandering-son")
    assert scenario.adversary_round == 3


@rule("H4", "H23")
def test_every_choice_reaches_the_game(player):
    player.click("Defensive")
    player.click("Wolves: more")
    player.click("Round: 5")
    player.click("Seed")
    player.type("18x12")

    setup = begin(player)

    assert (setup.seed, setup.crews[0].stance) == (1812, Stance.DEFENSIVE)
    assert (len(setup.scenario.minions), setup.scenario.adversary_round) == (3, 5)


@rule("H23")
def test_a_hunt_can_have_no_foes(player):
    for _ in range(3):
        player.click("Wolves: fewer")
    assert player.app.notice.startswith("Choose from 0")
    player.click("Adversary: None")
    player.click("Round: 1")
    assert player.app.notice == "Choose an Adversary first."

    scenario = begin(player).scenario

    assert (scenario.minions, scenario.adversary) == ((), None)


def test_shuffle_draws_another_seed(player):
    player.click("Seed")
    player.type("123456789")
    player.click("Shuffle")

    assert begin(player).seed != 123456789


@pytest.mark.parametrize("typed", ["", "9" * 30])
def test_any_seed_that_can_be_typed_starts_a_hunt(player, typed):
    player.click("Seed")
    player.press("delete")
    player.type(typed)

    assert begin(player).seed >= 0
