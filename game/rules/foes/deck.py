"""An Adversary's two piles (F4), and what an Action card tells it (F6)."""

from collections.abc import Sequence

from game.model.cards import Card, Suit
from game.model.models import Model
from game.model.profiles import Strike
from game.model.terms import Tree
from game.rules.dice import Dice

_TREES = {Suit.SPADES: Tree.AGGRESSIVE, Suit.DIAMONDS: Tree.DEFENSIVE, Suit.CLUBS: Tree.SENTRY}


def possible(pile: Sequence[Card], turned: Sequence[Card]) -> list[Card]:
    """The cards that may come next. A spent pile is turned over unshuffled, so then it is known."""
    if len(turned) >= len(pile):
        return [turned[len(turned) - len(pile)]]
    return [card for card in pile if card not in turned]


def turn_cards(
    dice: Dice, pile: Sequence[Card], turned: tuple[Card, ...], count: int
) -> tuple[Card, ...]:
    """Picking from the unturned cards is a shuffle, and leaves no order for anyone to peek at."""
    cards: tuple[Card, ...] = ()
    for _ in range(count):
        cards += (dice.card(possible(pile, turned + cards)),)
    return cards


def read_card(adversary: Model, card: Card, alone: bool = False) -> tuple[Tree, Strike]:
    """F6: the suit picks the tree, and the rank the attack."""
    gambit = adversary.profile.gambits[card.rank]
    heart = card.suit is Suit.HEARTS
    strike = (alone and gambit.alone) or (heart and gambit.heart_strike) or gambit.strike
    return gambit.heart_tree if heart else _TREES[card.suit], strike


def tree_of(foe: Model, card: Card | None) -> Tree:
    """F3, F6: the tree that it plays with this card, or with none, and so its Aggro."""
    if foe.impatient:
        return Tree.AGGRESSIVE
    return read_card(foe, card)[0] if card else foe.profile.tree
