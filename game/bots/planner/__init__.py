"""The `planner` bot: plays its few best Turns out by the real rules, and judges each result."""

from random import Random

from game.bots.planner import opening, turn
from game.bots.planner.advice import Advice, Motive
from game.bots.planner.rehearsal import rule_of_thumb
from game.model.commands import Command
from game.model.decisions import Decision, PickEdge, PickOnward, PickPath, PlaceCrew, TakeTurn
from game.model.table import Table

__all__ = ["Advice", "Motive", "advise", "decide"]


def decide(table: Table, decision: Decision, rng: Random) -> Command:
    """The same table always gets the same answer. `rng` comes from the seed, and is not used."""
    return advise(table, decision).commands[0]


def advise(table: Table, decision: Decision) -> Advice:
    match decision:
        case TakeTurn():
            return turn.take_turn(table, decision)
        case PickPath() if not isinstance(decision, PickOnward):
            return turn.run(table, decision)
        case PickEdge():
            return opening.pick_edge(table, decision)
        case PlaceCrew() if advice := opening.pitch_camp(table, decision):
            return advice
    return Advice(commands=(rule_of_thumb(table, decision),), motive=Motive.PLAIN, searched=False)
