"""An Adversary's two card piles (F4), and what an Action card means (F6)."""

from collections.abc import Sequence

from game.model.model_state import Model
from game.model.profiles import AttackProfile
from game.model.terms import Card, Suit, Tree
from game.rules.engine.dice import Dice

_TREES = {Suit.SPADES: Tree.AGGRESSIVE, Suit.DIAMONDS: Tree.DEFENSIVE, Suit.CLUBS: Tree.SENTRY}


def possible_cards(pile: Sequence[Card], turned: Sequence[Card]) -> list[Card]:
    """The cards that may come next. A spent pile is turned over unshuffled, so then it is known."""
    if len(turned) >= len(pile):
        return [turned[len(turned) - len(pile)]]
    return [card for card in pile if card not in turned]


def turn_cards(
    dice: Dice, pile: Sequence[Card], turned: tuple[Card, ...], count: int
) -> tuple[Card, ...]:
    """Turns cards at random from those unturned, which leaves no order for anyone to peek at."""
    cards: tuple[Card, ...] = ()
    for _ in range(count):
        cards += (dice.card(possible_cards(pile, turned + cards)),)
    return cards


def read_card(adversary: Model, card: Card, alone: bool = False) -> tuple[Tree, AttackProfile]:
    """Returns a card's tree and attack. F6: the suit picks the tree, and the rank the attack."""
    gambit = adversary.profile.gambits[card.rank]
    heart = card.suit is Suit.HEARTS
    strike = (alone and gambit.alone) or (heart and gambit.heart_strike) or gambit.strike
    return gambit.heart_tree if heart else _TREES[card.suit], strike


def tree_of(foe: Model, card: Card | None) -> Tree:
    """F3, F6: returns the tree that a Foe plays with this card or with none, and so its Aggro."""
    if foe.impatient:
        return Tree.AGGRESSIVE
    return read_card(foe, card)[0] if card else foe.profile.tree
