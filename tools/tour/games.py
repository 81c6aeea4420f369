"""Games that have been played as far as a stop needs."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from game.bots import BOTS
from game.host.match import Match
from game.host.plans import Plan
from game.model.decisions import Decision, TakeTurn
from tools.tour.tourist import LONG_NAMES


def begun(plan: Plan | str, seed: int = 7, rounds: int | None = None) -> Match:
    """People hold every seat. Few `rounds` make a game that is soon over."""
    setup = (Plan.usual(plan) if isinstance(plan, str) else plan).choosing(seed=seed).setup()
    if rounds:
        setup = replace(setup, scenario=replace(setup.scenario, rounds=rounds))
    return Match.new(setup, [None] * len(setup.crews))


def crowd(scenario: str, seats: int) -> Plan:
    """With names as long as they can be."""
    plan = Plan.usual(scenario).seating(seats)
    for seat, name in enumerate(LONG_NAMES[:seats]):
        plan = plan.with_seat(seat, name=name)
    return plan


def played(match: Match, until: Callable[[Match], object], bot: str = "greedy") -> Match:
    """Or else to its end."""
    rng = Random(0)
    while (decision := match.decision) and not until(match):
        match.submit(BOTS[bot](match.table, decision, rng))
    return match


def at_round(match: Match, number: int) -> Match:
    """At the start of a Character's Turn."""

    def has_come(match: Match) -> bool:
        table, decision = match.table, match.decision
        if not isinstance(decision, TakeTurn) or table.turn or table.clock.round < number:
            return False
        return table.models[decision.models[0]].is_character

    return played(match, has_come)


def asking(match: Match, kind: type[Decision], bot: str = "greedy") -> Match:
    return played(match, lambda match: isinstance(match.decision, kind), bot)


def finished(match: Match) -> Match:
    return played(match, lambda _: False)
