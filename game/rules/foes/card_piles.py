"""Turns cards from an Adversary's two piles (F4)."""

from collections.abc import Sequence

from game.model.terms import Card
from game.rules.engine.dice import Dice
from game.rules.queries.adversaries import possible_cards


def turn_cards(
    dice: Dice, pile: Sequence[Card], turned: tuple[Card, ...], count: int
) -> tuple[Card, ...]:
    """Turns cards at random from those unturned, which leaves no order for anyone to peek at."""
    cards: tuple[Card, ...] = ()
    for _ in range(count):
        cards += (dice.card(possible_cards(pile, turned + cards)),)
    return cards
