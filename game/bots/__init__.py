"""Computer players. A bot sees the table and no seed, and asks the rules what it may do."""

from collections.abc import Callable
from random import Random

from game.bots import greedy, planner, random_bot
from game.model.commands import Command
from game.model.decisions import Decision
from game.model.table_state import Table

Bot = Callable[[Table, Decision, Random], Command]
"""Answers a decision with a legal command, and remembers nothing from one call to the next."""

BOTS: dict[str, Bot] = {
    "greedy": greedy.decide,
    "planner": planner.decide,
    "random": random_bot.decide,
}

ABOUT = {
    "greedy": "A sound opponent: it takes whatever pays best now.",
    "planner": "The strongest: it plays its best Turns out in its head before it picks one.",
    "random": "No opponent at all: it does anything that is legal.",
}
"""A line on each bot, for a player who is choosing one."""

__all__ = ["ABOUT", "BOTS", "Bot"]
