import pytest

from game.model.commands import Defend, Parry
from game.model.events import ActionCardShown, ActionCardTurned, Attacked
from game.model.terms import ACTION_PILE, Card, Suit
from game.rules.options.tells import ShowNextCard
from game.rules.preview.foe_intent import predict_foe
from tests.marks import rule

SLAM = Card("J", Suit.CLUBS)
"""The Wandering Son's Overhead Slam, as a Sentry: it reaches 2”, and he does not move."""


@pytest.fixture
def duel(table):
    """A hunter 1” from the Wandering Son, who shows the Jack of Clubs and is due on Tick 2."""
    table.option("tells")
    hunter = table.add("cazador", at=(10, 10))
    son = table.add("wandering-son", at=(12.5, 10), due=2, next_card=SLAM)
    table.start_clock()
    return hunter, son


@rule("V9")
@pytest.mark.parametrize(("options", "shown"), [((), 0), (("tells",), 1)])
def test_a_band_shows_one_first_card_and_only_with_the_option(table, options, shown):
    table.option(*options)
    table.add("cazador", at=(2, 2))
    band = table.band("praetorians", (14, 14), (16, 14), (18, 14), due=5)
    table.start_clock()

    cards = [event.card for event in table.events(ActionCardShown)]
    assert len(cards) == shown
    assert {table[each].next_card for each in band} == {cards[0] if cards else None}


@rule("V9", "F4")
def test_each_card_played_was_shown_and_a_spent_pile_keeps_its_order(table):
    table.option("tells")
    table.add("cazador", at=(1, 1), due=999)
    son = table.add("wandering-son", at=(22, 22))
    for _ in range(18):
        table.change(son, at=(22, 22), due=999)
        table.run_tasks(ShowNextCard(son))
        table.foe_turn(son)

    shown, played = ([e.card for e in table.events(k)] for k in (ActionCardShown, ActionCardTurned))
    assert shown == played
    assert set(played[:16]) == set(ACTION_PILE)
    assert played[16:] == played[:2]


@rule("V9")
def test_stepping_away_answers_a_card_and_the_next_is_shown_when_its_turn_ends(table, duel):
    hunter, son = duel
    assert predict_foe(table.state, table[son])[0].attacks == {hunter: 1}
    table.move(hunter, (7, 10))
    assert predict_foe(table.state, table[son])[0].attacks == {}
    table.do(Defend(hunter))

    played, then, *_ = table.events(ActionCardTurned, Attacked, ActionCardShown)
    assert played.card == SLAM
    assert isinstance(then, ActionCardShown)
    assert then.card != SLAM


@rule("V9", "A4", "A7")
@pytest.mark.parametrize("answer", ["Defending", "Parry"])
def test_a_posture_answers_a_card_as_the_forecast_says(table, duel, answer):
    hunter, son = duel
    if answer == "Parry":
        table.next_successes(1)
    table.do(Parry(hunter, son) if answer == "Parry" else Defend(hunter))
    foreseen = predict_foe(table.state, table[son])[0].plans[hunter].check.modifiers
    table.end_turn()

    assert answer in [each.source for each in foreseen]
    assert table.events(Attacked)[0].modifiers == foreseen
