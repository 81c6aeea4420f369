"""The Heavy Loads option: carcasses slow a Character, and nobody carries many (V8)."""

from game.model.model_state import Model
from game.model.stalking import CHARACTER_LOAD, PACK_ANIMAL_LOAD, SPEED_PER_CARCASS
from game.model.terms import Action, Role, Stat
from game.rules.engine.hooks import Option


class HeavyLoads(Option, name="heavy-loads"):
    """The option that limits loads, and slows those who carry them (V8)."""

    title = "Heavy Loads"
    rule = "V8"
    summary = (
        f"A Character carries {CHARACTER_LOAD} carcasses, at {SPEED_PER_CARCASS} Speed each. "
        f"A pack animal carries {PACK_ANIMAL_LOAD}."
    )

    def load_limit(self, model: Model) -> int:
        return PACK_ANIMAL_LOAD if model.role is Role.PACK_ANIMAL else CHARACTER_LOAD

    def stat_change(self, bearer: Model, stat: Stat) -> int:
        return -SPEED_PER_CARCASS * bearer.load if stat is Stat.SPD and bearer.is_character else 0

    def amend_summary(self, action: Action, summary: str) -> str:
        if action is not Action.HARVEST:
            return summary
        return (
            f"Picks up a carcass that it touches. It can carry {CHARACTER_LOAD}, "
            f"and each costs it {SPEED_PER_CARCASS} Speed."
        )
