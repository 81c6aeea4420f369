"""An Adversary's cards and Hit Locations: what may come next, and what it means (F4-F6)."""

from collections.abc import Sequence

from game.model.model_state import Model
from game.model.profiles import AttackProfile
from game.model.table_state import Table
from game.model.terms import ACTION_PILE, Card, Suit, Tree

NOTICE_RANGE = 10.0
"""F2: the inches within which a Foe picks its target."""
_TREES = {Suit.SPADES: Tree.AGGRESSIVE, Suit.DIAMONDS: Tree.DEFENSIVE, Suit.CLUBS: Tree.SENTRY}


def possible_cards(pile: Sequence[Card], turned: Sequence[Card]) -> list[Card]:
    """The cards that may come next. A spent pile is turned over unshuffled, so then it is known."""
    if len(turned) >= len(pile):
        return [turned[len(turned) - len(pile)]]
    return [card for card in pile if card not in turned]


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


def card_in_play(table: Table, adversary: Model, card: Card) -> tuple[Tree, AttackProfile]:
    """Returns the tree and attack that an Adversary would play with a card, as things stand."""
    alone = sum(each.on_table for each in table.band(adversary)) == 1
    return tree_of(adversary, card), read_card(adversary, card, alone)[1]


def next_action_cards(adversary: Model) -> list[Card]:
    """Returns the Action cards that it may play next: only one, if that lies face up (V9)."""
    if adversary.next_card:
        return [adversary.next_card]
    return possible_cards(ACTION_PILE, adversary.action_cards)


def struck_locations(adversary: Model, cards: Sequence[Card], shift: int = 0) -> tuple[int, ...]:
    """The location that each card's Wound comes off. An empty one passes it up, and round."""
    locations, damage = adversary.profile.locations, list(adversary.damage)
    places = []
    for card in cards:
        rank = min(max(int(card.rank) + shift, 2), 10)
        named = next(place for place, each in enumerate(locations) if rank <= each.highest)
        upward = (*range(named, len(locations)), *range(named))
        place = next((each for each in upward if damage[each] < locations[each].wounds), None)
        if place is not None:
            damage[place] += 1
            places.append(place)
    return tuple(places)


def part_wounds_left(model: Model) -> int:
    """The Wounds left in the locations that belong to one Model of a band."""
    own = zip(model.profile.locations, model.damage, strict=True)
    return sum(location.wounds - lost for location, lost in own if location.part == model.part)


def part_full_wounds(model: Model) -> int:
    """The Wounds that the locations of one Model of a band hold when they are whole."""
    return sum(each.wounds for each in model.profile.locations if each.part == model.part)
