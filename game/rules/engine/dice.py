"""The seeded source of every random draw in a game."""

from collections.abc import Sequence
from hashlib import blake2b
from math import tau
from typing import TypeVar

from game.model.checks import FACES
from game.model.terms import Card

T = TypeVar("T")


class Dice:
    """A random generator whose nth draw depends only on the seed and n, so a game can resume.

    Each kind of draw has a method of its own, so that a test can script one and leave the rest.
    """

    def __init__(self, seed: int, drawn: int = 0) -> None:
        self.seed, self.drawn = seed, drawn

    def d(self, sides: int) -> int:
        return 1 + self._below(sides)

    def roll_check(self, difficulty: int, pool: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """K1: rolls so many Difficulty Dice, then a pool of so many."""
        faces = tuple(self.d(FACES) for _ in range(difficulty + pool))
        return faces[:difficulty], faces[difficulty:]

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self._below(len(choices))] if len(choices) > 1 else choices[0]

    def card(self, unturned: Sequence[Card]) -> Card:
        return self.pick(unturned)

    def heading(self) -> float:
        return self.share() * tau

    def share(self) -> float:
        """Uniform, from 0 up to 1."""
        return self._below(2**53) / 2**53

    def _below(self, limit: int) -> int:
        digest = blake2b(f"{self.seed}:{self.drawn}".encode(), digest_size=16).digest()
        self.drawn += 1
        return int.from_bytes(digest, "big") % limit
