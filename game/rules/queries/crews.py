"""Where a crew stands with its rivals (H20), and how near it is to withdrawing (W5)."""

from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import CrewId, Role, Tactic, Tier

WITHDRAWAL_THRESHOLDS = {
    Tactic.MEASURED: (2, (Tier.SERIOUS, Tier.CRITICAL, Tier.DEAD)),
    Tactic.AMBITIOUS: (3, (Tier.CRITICAL, Tier.DEAD)),
}
"""W5: how many leaders sound the withdrawal, and the tiers that count, the mildest first."""


def leaders(table: Table, crew: CrewId) -> list[Model]:
    return [m for m in table.members(crew) if m.is_character and m.role is not Role.ESCORT]


def withdrawal_count(table: Table, crew: CrewId) -> tuple[int, int] | None:
    """W5: the leaders who count toward withdrawal, and how many sound it. None if it never does."""
    if threshold := WITHDRAWAL_THRESHOLDS.get(table.crews[crew].tactic):
        return sum(leader.tier in threshold[1] for leader in leaders(table, crew)), threshold[0]
    return None


def withdrawal_reached(table: Table, crew: CrewId) -> bool:
    count = withdrawal_count(table, crew)
    return count is not None and count[0] >= count[1]


def starts_fight(table: Table, attacker: Model, target: Model) -> bool:
    """Whether an Attack starts a fight. H20: a crew pays once for each rival that started none."""
    crew, rival = table.crews.get(attacker.side), table.crews.get(target.side)
    if not crew or not rival or crew is rival:
        return False
    return not rival.fights and rival.id not in crew.fights
