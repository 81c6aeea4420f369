"""An Adversary's deck (F4)."""

from msgspec import Struct

from game.model.terms import Term


class Suit(Term):
    SPADES = "spades"
    HEARTS = "hearts"
    DIAMONDS = "diamonds"
    CLUBS = "clubs"


class Card(Struct, frozen=True, array_like=True):
    rank: str
    """`2` to `10`, `J`, `Q`, `K` or `A`."""
    suit: Suit


ACTION_RANKS = ("A", "K", "Q", "J")
ACTION_PILE = tuple(Card(rank, suit) for rank in ACTION_RANKS for suit in Suit)
LOCATION_PILE = tuple(Card(str(rank), suit) for rank in range(2, 11) for suit in Suit)
