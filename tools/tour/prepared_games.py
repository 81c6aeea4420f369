"""Games that have been played as far as a stop of the tour needs."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from game.bots import BOTS
from game.host.match import Match
from game.host.setup.presets import SetupPreset
from game.model.decisions import Decision, TakeTurn
from tools.tour.driver import LONG_NAMES


def new_match(preset: SetupPreset | str, seed: int = 7, rounds: int | None = None) -> Match:
    """Starts a match with a person in every seat. Few `rounds` make a short game."""
    setup = (
        (SetupPreset.default(preset) if isinstance(preset, str) else preset)
        .with_choices(seed=seed)
        .setup()
    )
    if rounds:
        setup = replace(setup, scenario=replace(setup.scenario, rounds=rounds))
    return Match.new(setup, [None] * len(setup.crews))


def with_long_names(scenario: str, seats: int) -> SetupPreset:
    """Returns a set-up for so many seats, with names as long as they can be."""
    preset = SetupPreset.default(scenario).with_seat_count(seats)
    for seat, name in enumerate(LONG_NAMES[:seats]):
        preset = preset.with_seat(seat, name=name)
    return preset


def play_until(match: Match, until: Callable[[Match], object], bot: str = "greedy") -> Match:
    """Has a bot play until a condition holds, or else to the end."""
    rng = Random(0)
    while (decision := match.decision) and not until(match):
        match.submit(BOTS[bot](match.table, decision, rng))
    return match


def at_round(match: Match, number: int) -> Match:
    """Plays to the start of a Character's Turn in that Round or later."""

    def has_come(match: Match) -> bool:
        table, decision = match.table, match.decision
        if not isinstance(decision, TakeTurn) or table.turn or table.clock.round < number:
            return False
        return table.models[decision.models[0]].is_character

    return play_until(match, has_come)


def at_decision(match: Match, kind: type[Decision], bot: str = "greedy") -> Match:
    return play_until(match, lambda match: isinstance(match.decision, kind), bot)


def finished(match: Match) -> Match:
    return play_until(match, lambda _: False)
