"""The `planner` bot: simulates its few best Turns by the real rules, and evaluates each result."""

from random import Random

from game.bots.greedy.stalking import StalkOrder, StalkReason
from game.bots.planner import deployment, turn
from game.bots.planner.advice import Advice, Motive
from game.bots.planner.search import greedy_command
from game.model.commands import Command
from game.model.decisions import Decision, PickEdge, PickOnward, PickPath, PlaceCrew, TakeTurn
from game.model.table_state import Table
from game.rules.queries.stalking import herds_are_wary

__all__ = ["Advice", "Motive", "StalkOrder", "StalkReason", "advise", "decide"]


def decide(table: Table, decision: Decision, rng: Random) -> Command:
    """Returns the planner's answer. The same table always gets the same one: `rng` is unused."""
    return advise(table, decision).commands[0]


def advise(table: Table, decision: Decision) -> Advice:
    """Returns the planner's answer to a decision with its reason, as the Hint shows it."""
    match decision:
        case TakeTurn():
            return turn.take_turn(table, decision)
        case PickEdge() if herds_are_wary(table):
            return deployment.pick_stalking_edge(table, decision)

        case PickPath() if not isinstance(decision, PickOnward):
            return turn.cover_ground(table, decision)
        case PickEdge():
            return deployment.pick_edge(table, decision)
        # Wary herds are not where they began for long, so among them a central camp does best.
        case PlaceCrew() if not herds_are_wary(table):
            if advice := deployment.choose_camp(table, decision):
                return advice
    return Advice(commands=(greedy_command(table, decision),), motive=Motive.PLAIN, searched=False)
