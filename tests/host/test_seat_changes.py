"""A game's record says when a seat changed hands."""

from game.host.match import Match
from game.host.saves.resume_from_turn import resume_from_turn, turn_starts
from game.model.events import SeatChanged
from game.records.replay import log, moments
from tests.host.sample_games import begun_by_person, play_on


def changes(match):
    return [(each.was, each.now) for each in match.events if isinstance(each, SeatChanged)]


def test_a_saved_log_tells_of_each_change_and_of_nothing_else():
    match = begun_by_person()
    match.hand_over("crew-1", None)
    match.hand_over("crew-1", "random")
    loaded = Match.from_save(match.to_save())

    assert [line.text for line in log(loaded.setup, loaded.events) if "hands" in line.text] == [
        "Blue crew changes hands, from the greedy bot to a person.",
        "Blue crew changes hands, from a person to the random bot.",
    ]


def test_a_rewind_past_a_bots_turns_leaves_the_record_agreeing_with_the_seats():
    match = begun_by_person()
    match.hand_over("crew-1", "greedy")
    play_on(match, 4)
    match.hand_over("crew-1", None)

    match.history.rewind(match.history.turns()[0])

    assert changes(match) == [("greedy", None)]


def test_so_does_taking_over_from_before_a_change():
    match = begun_by_person()
    match.hand_over("crew-1", "greedy")
    match.hand_over("crew-1", "random")
    *_, last = turn_starts(moments(match.setup, match.events))

    assert changes(resume_from_turn(match.to_save(), last)) == [("greedy", None), (None, "random")]
