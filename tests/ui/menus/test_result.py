import pytest
from msgspec.structs import replace

from game.model.models import Whereabouts
from game.model.table import ScoreItem
from game.model.terms import Outcome, Stance
from game.ui.menus.result import ResultScreen, rating
from tests.marks import rule
from tests.ui.driver import Player

pytestmark = pytest.mark.usefixtures("no_table")

SCORE = (ScoreItem("Carcasses in camp", 2, 100), ScoreItem("Characters killed", 1, -20))


def ended(match, score=SCORE, outcome=Outcome.NIGHTFALL, **fates):
    """`fates` are changes to Models, by name."""
    table = match.table.with_crew("crew-1", score=score)
    for model in table.members("crew-1"):
        table = table.with_model(model.id, **fates.get(model.name, {}))
    scenario = replace(table.scenario, par={Stance.NEUTRAL: 100})
    match.game = replace(match.game, table=replace(table, outcome=outcome, scenario=scenario))
    player = Player(match)
    player.app.push(ResultScreen(player.app, match))
    player.frame()
    return player


def test_the_score_is_itemised_and_set_against_par(match):
    player = ended(match)

    assert player.sees("Carcasses in camp\n2 × 50\n+100\nCharacters killed\n1 × −20\n−20\n80 RU")
    assert player.sees("20 below par")
    assert player.sees("Seed 7")


@rule("W1")
def test_each_hunter_has_a_fate(match):
    player = ended(
        match,
        Ines={"lost": 1, "whereabouts": Whereabouts.GONE},
        Bram={"lost": 10, "whereabouts": Whereabouts.DEAD},
        Sol={"lost": 6},
        Wren={"lost": 3},
    )

    for fate in (
        "Lightly wounded, Retreated\nInes",
        "Killed\nBram",
        "Critically wounded\nSol",
        "Seriously wounded\nWren",
        "Unhurt\nMule",
    ):
        assert player.sees(fate)


@pytest.mark.parametrize("outcome", Outcome)
def test_any_ending_can_be_shown_with_nothing_scored(match, outcome):
    assert ended(match, (), outcome).sees("Nothing gained, and nothing lost.\n0 RU")


def test_the_rating_rises_with_the_score():
    ratings = [rating(total, 200) for total in (-60, 100, 200, 250, 300)]

    assert len(set(ratings)) == 5
    assert ratings[2] == "A fair hunt"


def test_the_same_hunt_starts_afresh(match):
    player = ended(match)

    player.click("Same hunt again")

    again = player.screen.match
    assert (again.setup, again.commands, again.table.outcome) == (match.setup, [], None)


def test_a_new_hunt_can_be_thought_better_of_and_the_table_looked_at(match):
    player = ended(match)
    player.click("New Hunt")
    assert player.can("Begin the hunt")

    player.click("Back")
    player.click("See the table")

    assert player.screen.match is match
