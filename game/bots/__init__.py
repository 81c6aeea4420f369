"""Stand-ins for players. A bot sees the table and no seed, and asks the rules what it may do."""

from collections.abc import Callable
from random import Random

from game.bots import greedy, haphazard
from game.model.commands import Command
from game.model.decisions import Decision
from game.model.table import Table

Bot = Callable[[Table, Decision, Random], Command]
"""Answers a decision with a legal command, and remembers nothing from one call to the next."""

BOTS: dict[str, Bot] = {"greedy": greedy.decide, "random": haphazard.decide}

__all__ = ["BOTS", "Bot"]
