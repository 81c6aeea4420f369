"""What a scenario leaves to its players to choose."""

from msgspec import Struct

from game.model.setup import Scenario
from game.records.phrases import LIVERY_NAMES
from game.rules import OPTIONS
from game.rules.hooks import rules_named
from game.rules.scenarios.adversary_hunt import COMPANIONS, AdversaryHunt
from game.rules.scenarios.guardian import Guardian


class Latitude(Struct, frozen=True, kw_only=True):
    co_operative: bool
    """S1, W6: its players share one crew, which wins or loses and has no stance."""
    guarded: bool
    """W6: they share one Pack too, and pick a tactic. Its Guardian is no Adversary to swap."""
    most_seats: int
    """Crews, or the players of a co-operative scenario."""
    herds: bool
    always_on: tuple[str, ...]
    """The options that are among its rules."""

    @classmethod
    def of(cls, scenario: Scenario) -> "Latitude":
        rules = rules_named(scenario.rules)
        co_operative = any(isinstance(rule, AdversaryHunt) for rule in rules)
        most_crews = min(scenario.most_crews, len(LIVERY_NAMES))
        return cls(
            co_operative=co_operative,
            guarded=any(isinstance(rule, Guardian) for rule in rules),
            most_seats=max(COMPANIONS) if co_operative else most_crews,
            herds="herds" in scenario.rules,
            always_on=tuple(name for name in OPTIONS if name in scenario.rules),
        )
