from random import Random

import msgspec
import pytest

from game.bots import BOTS
from game.host.auto_answers import StandingOrder
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.commands import ArrangeCrew, EndTurn
from game.model.decisions import PlaceCrew, TakeTurn
from game.model.errors import IllegalCommandError
from game.model.events import LocationCardsTurned
from game.model.terms import Card, Suit
from game.records import save_format
from game.records.replay import log
from tests.host.sample_games import new_hunt, play_on


def advice(match, bot="greedy", seed=0):
    return BOTS[bot](match.table, match.decision, Random(seed))


def do(match, command):
    with match.history.step((match.decision.crew, None)):
        match.submit(command)
    match.play_out()


def by_hand_from(kind):
    match = new_hunt()
    while not isinstance(match.decision, kind):
        play_on(match)
    match.hand_over("crew-1", None)
    return match


def play_to_round(match, number):
    while match.table.clock.round < number:
        do(match, advice(match))


def reloaded(match):
    return Match.from_save(
        save_format.decode(save_format.encode(match.to_save()).decode(), "the save")
    )


def state(match):
    kept = match.game, match.events, match.commands, match.auto_answers, match.played_by_hand
    return *kept, match.history.saved.turns


@pytest.mark.parametrize(
    ("seed", "scenario", "seats"),
    [
        (1, "wild-hunt", [None]),
        (2, "herd-hunt", [None, "random", None]),
        (3, "adversary", [None]),
        (4, "guardian", [None]),
    ],
)
def test_any_mix_of_play_undo_redo_and_loading_leaves_only_what_survived(seed, scenario, seats):
    setup, random = resolve(Choices(scenario=scenario, seed=seed, crews=len(seats))), Random(seed)
    match, done, undone, leaps = Match.new(setup, seats), [], [], set()
    match.play_out()

    def act(match, command, order):
        with match.history.step((match.decision.crew, None)):
            match.submit(command)
            match.auto_answers.orders["crew-1-1"] = order
        match.play_out()

    for number in range(150):
        move = random.choices(("play", "undo", "redo", "load"), (10, 6, 3, 1))[0]
        if move == "play" and match.decision:
            order = StandingOrder(((1.0, number / 10),))
            done.append((advice(match, "random", number), order))
            undone.clear()
            act(match, *done[-1])
        elif move == "undo" and not match.history.why_no_undo:
            dice = match.table.dice_drawn
            match.history.undo()
            undone.append(done.pop())
            leaps.add(move)
            assert match.table.dice_drawn == dice
        elif move == "redo" and undone:
            match.history.redo()
            done.append(undone.pop())
            leaps.add(move)
        elif move == "load":
            match = reloaded(match)
        assert bool(match.history.why_no_redo) == (not undone)

    straight = Match.new(setup, seats)
    straight.play_out()
    for action in done:
        act(straight, *action)
    assert leaps == {"undo", "redo"}
    assert state(match) == state(straight)


def test_set_up_is_undone_and_redone_after_a_load():
    match = by_hand_from(PlaceCrew)
    before = match.game
    do(match, ArrangeCrew())
    after = match.game

    match = reloaded(match)
    match.history.undo()
    assert match.game == before

    match = reloaded(match)
    match.history.redo()
    assert match.game == after


def test_a_die_ends_undo():
    match = by_hand_from(TakeTurn)
    dice = match.table.dice_drawn
    while match.table.dice_drawn == dice:
        do(match, EndTurn(match.decision.models[0]))

    with pytest.raises(IllegalCommandError, match="last die rolled"):
        match.history.undo()


def test_so_does_the_last_card_of_a_deck_though_it_needs_no_draw():
    match = by_hand_from(PlaceCrew)
    do(match, ArrangeCrew())

    match.history.record([LocationCardsTurned("foe", (Card("K", Suit.CLUBS),))], by_hand=False)

    assert "card turned" in match.history.why_no_undo


def test_a_bot_is_not_handed_an_undo():
    match = by_hand_from(PlaceCrew)
    do(match, ArrangeCrew())

    match.hand_over("crew-1", "greedy")

    assert "handed over" in match.history.why_no_undo


def test_after_a_rewind_the_same_choices_give_the_same_dice():
    match = by_hand_from(TakeTurn)
    play_to_round(match, 3)
    first, match = reloaded(match), reloaded(match)
    turn = match.history.turns()[2]

    match.history.rewind(turn)
    assert turn.model.id in match.decision.models
    assert match.table.turn is None
    play_to_round(match, 3)

    assert match.commands == first.commands
    assert match.table == msgspec.structs.replace(first.table, rulings=1)
    told = f"The game is rewound from Round 3, to the start of {turn.model.name}’s Turn."
    assert told in [line.text for line in log(match.setup, match.events)]


def test_no_later_rewind_or_undo_takes_a_rewind_off_the_record():
    match = by_hand_from(TakeTurn)
    play_to_round(match, 2)

    match.history.rewind(match.history.turns()[3])
    match.history.rewind(match.history.turns()[0])

    assert match.history.why_no_undo
    assert reloaded(match).table.rulings == 2


def test_a_damaged_bookmark_is_refused_and_the_game_goes_on():
    match = by_hand_from(TakeTurn)
    play_to_round(match, 2)
    turn, before = match.history.turns()[0], match.commands.copy()

    with pytest.raises(IllegalCommandError, match="damaged"):
        match.history.rewind(turn._replace(start=msgspec.structs.replace(turn.start, stack=())))

    assert match.commands == before
    assert match.table.clock.round == 2
