from datetime import date

import pytest
from msgspec.structs import replace

from game.host.match import Match
from game.host.setup import daily_hunt
from game.host.setups import Choices, resolve
from game.host.user_data import won_artifacts
from game.model.commands import SetWounds
from game.model.decisions import TakeTurn
from game.model.events import Died
from game.model.model_state import FOES, Whereabouts
from game.model.table_state import ScoreItem
from game.model.terms import Outcome, Stance
from game.ui.menus.result import ResultScreen
from game.ui.menus.score_panels import rating
from tests.host.sample_games import (
    begun_by_person,
    ended_with,
    finished_hunt,
    play_on,
    short_scenario,
    slain_guardian,
)
from tests.marks import rule
from tests.ui.driver import AppDriver

pytestmark = pytest.mark.usefixtures("no_table")

SCORE = (ScoreItem("Carcasses in camp", 2, 100), ScoreItem("Characters killed", 1, -20))


def ended(match, score=SCORE, outcome=Outcome.NIGHTFALL, **changes):
    """`changes` are made to the Models of those names."""
    table = match.table.with_crew("crew-1", score=score)
    for model in table.members("crew-1"):
        table = table.with_model(model.id, **changes.get(model.name, {}))
    scenario = replace(table.scenario, par={Stance.NEUTRAL: 100})
    match.game = replace(match.game, table=replace(table, outcome=outcome, scenario=scenario))
    return result_of(match)


def result_of(match):
    player = AppDriver(match)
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


@pytest.mark.parametrize("outcome", ["nightfall", "agreed", "withdrawn", "slain"])
def test_any_ending_can_be_shown_with_nothing_scored(match, outcome):
    assert ended(match, (), Outcome(outcome)).sees("Nothing gained, and nothing lost.\n0 RU")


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


@rule("H22")
def test_rivals_are_ranked_item_by_item_and_the_rematch_keeps_their_seats(tmp_path):
    choices = Choices(scenario=short_scenario(tmp_path, 2), crews=2, seed=1, names=("", "<b>"))
    match = Match.new(resolve(choices), ["greedy", "greedy"])
    match.play_out()
    match.hand_over("crew-1", None)
    table = match.table.with_crew("crew-2", banked=9)
    table = table.with_crew("crew-2", score=(ScoreItem("Carcasses in camp", 9, 450),))
    match.game = replace(match.game, table=table)

    player = result_of(match)

    assert player.sees("<b> won")
    assert player.sees("<b>\nNeutral\n9×\n+450")
    assert player.sees("RU by Round")
    player.click("Same hunt again")
    assert player.screen.match.seats == (None, "greedy")


def test_the_referees_changes_are_marked_and_forfeit_the_rating(match):
    assert "Refereed" not in ended(Match.from_save(match.to_save())).labels
    match.hand_over("crew-1", "greedy")
    while not isinstance(match.decision, TakeTurn):
        match.submit(match.bot_command())
    match.submit(SetWounds("crew-1-1", 2))

    player = ended(match)

    assert not player.sees("below par")
    player.click("Refereed")
    assert player.sees("Round 1: The referee leaves Ines with 2 of")


@rule("W6", "W9")
def test_a_dead_guardian_gives_its_artifact_and_a_report_to_scroll():
    player = result_of(slain_guardian())
    assert player.sees("Victory")
    assert player.sees("Won: Spear of Achilles")
    assert [each.name for each in won_artifacts.load_won_artifacts()] == ["Spear of Achilles"]

    player.click("Encounter report")
    player.press("end")

    assert player.sees("An artifact goes to")


def test_a_prize_that_bots_won_alone_is_shown_but_not_kept():
    player = result_of(slain_guardian(by_hand=False))

    assert player.sees("Won: Spear of Achilles")
    assert won_artifacts.load_won_artifacts() == ()


def test_each_praetorian_shows_its_own_share_of_the_wounds():
    setup = resolve(Choices(scenario="adversary", adversary="praetorians", seed=1))
    match = Match.new(setup, ["greedy"])
    while not isinstance(match.decision, TakeTurn):
        play_on(match)
    table = match.table
    for each in table.members(FOES):
        table = table.with_model(each.id, damage=(5, 5, 1, 0, 0, 0), lost=11)
    table = table.with_model(table.members(FOES)[0].id, whereabouts=Whereabouts.DEAD)
    match.game = replace(match.game, table=table)

    player = ended(match, outcome=Outcome.DRAW)

    assert all(player.sees(f"{left} of 10") for left in (0, 9, 10))
    assert player.sees("Killed")
    assert not player.sees("of 30")


def test_the_result_names_the_difficulty_and_hails_a_new_best():
    def result(seed, banked):
        return result_of(ended_with(begun_by_person(seed=seed, difficulty="savage"), banked))

    assert result(1, 2).sees("Wild Hunt · Difficulty: Savage · Neutral · Seed 1")
    assert result(2, 3).sees("New best\nIt beats 100 RU")
    assert result(3, 1).sees("Your best: 150 RU")


def test_the_hunt_of_the_day_has_a_best_of_its_own():
    choices = daily_hunt.hunt_of_the_day(day := date(2027, 3, 14))
    result_of(ended_with(begun_by_person(replace(choices, seed=1)), banked=9))

    player = result_of(ended_with(begun_by_person(choices), banked=2))

    assert player.sees("Hunt of the day, 2027-03-14")
    assert player.sees("New best of the day")
    assert daily_hunt.description(day) == "Thornwick · Savage · Neutral · Best 100 RU"


def test_the_last_kill_and_each_hunters_deeds_are_shown():
    match = finished_hunt()
    last = [event for event in match.events if isinstance(event, Died)][-1]
    killer, victim = (match.table.models[id].name for id in (last.by, last.model))

    player = result_of(match)

    assert player.sees(f"Last kill\n{killer} killed {victim} in Round")
    assert player.sees("Kills\nDealt\nTaken\nCarcasses")
