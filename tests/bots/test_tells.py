"""Both bots answer a face-up card, and the Hint says so."""

from random import Random

import pytest

from game.bots import BOTS, planner
from game.bots.foe_estimate import HostileState, estimate_turn, foe_plays
from game.model.commands import Attack, Defend, Parry
from game.model.events import ActionCardTurned, Attacked
from game.model.terms import ACTION_PILE, Card, Suit
from game.rules.preview.foe_intent import predict_foe
from game.ui.play.planner_hint import describe_advice
from tests.tabletop import Tabletop


def duel(rank, suit, **hunter):
    """A hunter 1” from the Wandering Son, who shows a card and is due on the next Tick."""
    table = Tabletop()
    table.scenario("adversary")
    table.option("tells")
    table.add("cazador", at=(10, 10), **hunter)
    table.add("wandering-son", at=(12.5, 10), due=2, next_card=Card(rank, suit))
    table.start_clock()
    return table


def play_turn(table, bot):
    orders = []
    while not table.events(ActionCardTurned):
        orders.append(BOTS[bot](table.state, table.decision, Random(0)))
        table.do(orders[-1])
    return [type(each) for each in orders]


@pytest.mark.parametrize("bot", ["greedy", "planner"])
def test_it_strikes_and_steps_out_of_a_sentrys_range(bot):
    table = duel("K", Suit.CLUBS, SPD=7)

    orders = play_turn(table, bot)

    _, then, *_ = [*table.events(ActionCardTurned, Attacked)[1:], None]
    assert orders[0] is Attack
    assert not isinstance(then, Attacked)


@pytest.mark.parametrize("bot", ["greedy", "planner"])
def test_it_parries_a_blow_that_would_follow_it(bot):
    assert Parry in play_turn(duel("A", Suit.SPADES), bot)


@pytest.mark.parametrize("bot", ["greedy", "planner"])
def test_it_defends_against_a_shot_that_may_kill_it(bot):
    assert Defend in play_turn(duel("K", Suit.SPADES, lost=7), bot)


def test_the_hint_names_the_card_that_it_answers():
    table = duel("A", Suit.SPADES)

    advice = planner.advise(table.state, table.decision)

    assert "Sweeping Smash is coming, and a Parry" in describe_advice(
        table.state, table.decision, advice
    )


@pytest.mark.parametrize("apart", [0.5, 4, 8.5])
def test_on_a_bare_table_the_estimate_of_a_foes_turn_is_what_the_rules_do(apart):
    table = Tabletop()
    table.size(48, 48)
    table.add("cazador", at=(22.5 - apart, 24))
    table.add("brigand", at=(21.5 - apart, 24.5))
    son = table.add("wandering-son", at=(24, 24))
    crew = [HostileState.of(table.state, each) for each in table.state.standing if each.is_crew]

    for card in ACTION_PILE:
        table.change(son, next_card=card)
        (play,) = foe_plays(table.state, table[son], [card])
        (exact,) = predict_foe(table.state, table[son])
        assert estimate_turn(table[son], play, crew).attacks == exact.attacks, card
