from functools import cache

import pytest
from msgspec.structs import replace

from game.host.match import Match
from game.host.saves.autosaves import autosave
from game.host.saves.resume_from_turn import resume_from_turn, seat_a_person, turn_starts
from game.host.setups import Choices, resolve
from game.model.commands import EndTurn
from game.model.events import DiceDrawn, TurnBegan
from game.records.replay import moments, table_after
from tests.host.sample_games import finished_hunt, play_on


@cache
def battle(scenario, adversary=None):
    match = Match.new(resolve(Choices(scenario=scenario, adversary=adversary, seed=2)), ["greedy"])
    while match.decision and len(match.commands) < 60:
        play_on(match)
    return match.to_save()


def turns_of(save):
    return list(turn_starts(moments(save.setup, save.events)))


def goes_the_same_way(save, turn):
    match = resume_from_turn(save, turn)
    for command in save.commands[len(match.commands) :]:
        match.submit(command)
    return tuple(match.events) == save.events and tuple(match.commands) == save.commands


def test_the_same_choices_from_any_turn_meet_the_same_dice():
    save = finished_hunt().to_save()

    assert all(goes_the_same_way(save, turn) for turn in turns_of(save)[::50])


def test_a_foe_that_a_die_picked_is_picked_again():
    save = battle("wild-hunt")
    picked = [turn for turn in turns_of(save) if isinstance(save.events[turn - 1], DiceDrawn)]

    assert len(picked) > 3
    assert all(goes_the_same_way(save, turn) for turn in picked[:6])


def test_a_band_is_taken_over_only_from_its_first_model():
    save = battle("adversary", "praetorians")
    models = table_after(save.setup, save.events).models
    begun = [
        place
        for place, event in enumerate(save.events)
        if isinstance(event, TurnBegan) and models[event.model].band
    ]
    starts = [turn for turn in turns_of(save) if turn in begun]

    assert starts[:2] == [begun[0], begun[3]]
    assert all(goes_the_same_way(save, turn) for turn in starts[:2])


def test_taking_over_leaves_the_original_alone_and_seats_a_person():
    original = finished_hunt()
    autosave(original)
    before, save = original.path.read_bytes(), original.to_save()

    match = resume_from_turn(save, turns_of(save)[5])
    seat_a_person(match)
    autosave(match)

    assert match.seats == (None,)
    assert match.path != original.path
    assert original.path.read_bytes() == before
    assert Match.load(match.path).decision == match.decision


@pytest.mark.parametrize("commands", [(), (EndTurn("nobody"),)])
def test_the_table_is_enough_when_the_commands_no_longer_lead_to_it(commands):
    save = finished_hunt().to_save()
    turn = turns_of(save)[20]

    match = resume_from_turn(replace(save, commands=commands), turn)

    assert match.game == resume_from_turn(save, turn).game
