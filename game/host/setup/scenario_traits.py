"""The traits of a scenario that decide which set-up choices it offers."""

from msgspec import Struct

from game.model.setup import Scenario
from game.records.text_format import LIVERY_NAMES
from game.rules import OPTIONS
from game.rules.engine.hooks import rules_named
from game.rules.scenarios.adversary_hunt import COMPANIONS, AdversaryHunt
from game.rules.scenarios.guardian import Guardian


class ScenarioTraits(Struct, frozen=True, kw_only=True):
    """The traits of a scenario that decide which set-up choices it offers."""

    co_operative: bool
    """S1, W6: its players share one crew, which wins or loses and has no stance."""
    has_guardian: bool
    """W6: they share one Pack too, and pick a tactic. Its Guardian is no Adversary to swap."""
    max_seats: int
    """Crews, or the players of a co-operative scenario."""
    herds: bool
    always_on: tuple[str, ...]
    """The options that are among its rules."""

    @classmethod
    def of(cls, scenario: Scenario) -> "ScenarioTraits":
        rules = rules_named(scenario.rules)
        co_operative = any(isinstance(rule, AdversaryHunt) for rule in rules)
        most_crews = min(scenario.most_crews, len(LIVERY_NAMES))
        return cls(
            co_operative=co_operative,
            has_guardian=any(isinstance(rule, Guardian) for rule in rules),
            max_seats=max(COMPANIONS) if co_operative else most_crews,
            herds="herds" in scenario.rules,
            always_on=tuple(name for name in OPTIONS if name in scenario.rules),
        )
