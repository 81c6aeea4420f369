"""The limits that both the rules and the readers of Packs hold a crew to."""

HANDS = 2
"""C3."""
MOST_HERD_COMPANIONS = 3
"""H1: beasts among them."""
MOST_PLAYERS = 4
"""S1, W6: who share one crew."""
