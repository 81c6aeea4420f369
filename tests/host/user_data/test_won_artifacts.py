import pytest

from game.host.match import Match
from game.host.saves.autosaves import autosave
from game.host.user_data import won_artifacts
from tests.host.sample_games import finished_hunt, slain_guardian
from tests.marks import rule


@rule("W6")
def test_a_prize_is_kept_once_and_as_soon_as_the_game_is_saved():
    match = Match.from_save(slain_guardian().to_save())

    autosave(match)
    assert won_artifacts.load_won_artifacts() == (match.table.scenario.prize,)

    won_artifacts.record_prize(match.table)
    assert won_artifacts.load_won_artifacts() == (match.table.scenario.prize,)


def test_nothing_is_kept_from_a_game_of_bots_or_one_with_no_prize(home):
    autosave(slain_guardian(by_hand=False))
    won_artifacts.record_prize(finished_hunt().table)

    assert not (home / "trophies.json").exists()


@pytest.mark.parametrize("text", ["{", '{"version": "one"}'])
def test_a_file_that_cannot_be_read_is_set_aside_whole(home, text):
    home.mkdir()
    (home / "trophies.json").write_text(text)
    assert won_artifacts.load_won_artifacts() == ()

    won_artifacts.record_prize(slain_guardian().table)

    assert len(won_artifacts.load_won_artifacts()) == 1
    assert (home / "trophies-damaged-1.json").read_text() == text
