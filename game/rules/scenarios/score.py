"""Resource Units (H19, H22)."""

from collections.abc import Iterator

from game.model.table import Crew, ScoreItem, Table
from game.model.terms import CrewId, Outcome, Role, Tier

_LOSSES = {
    Tier.SERIOUS: "Characters seriously wounded",
    Tier.CRITICAL: "Characters critically wounded",
    Tier.DEAD: "Characters killed",
}


def in_the_field(table: Table, crew: CrewId) -> bool:
    """Whether a crew has a Character on the table."""
    return any(model.side == crew and model.is_character for model in table.standing)


def score(table: Table, crew: Crew) -> Iterator[ScoreItem]:
    prices, stance = table.scenario.prices, crew.stance.label
    members = table.members(crew.id)
    characters = [model for model in members if model.is_character]
    tiers = [model.tier for model in characters]

    carried = sum(model.load for model in characters)
    packed = sum(model.load for model in members if model.role is Role.PACK_ANIMAL)
    remaining = [each for each in table.crews if in_the_field(table, each)]
    loose = len(table.carcasses) if len(table.crews) > 1 and remaining == [crew.id] else 0
    carcasses = crew.banked + packed + carried + loose

    full_time = table.outcome in (None, Outcome.NIGHTFALL, Outcome.AGREED)
    hunted = carcasses or (full_time and crew.id in remaining)
    untouched = sum(not model.bloodied for model in characters) if hunted else 0
    terms = prices.of(crew.stance)

    for reason, count, each in (
        ("Carcasses in camp", crew.banked, prices.secured),
        ("Carcasses on a pack animal", packed, prices.secured),
        ("Carcasses carried", carried, prices.carried),
        ("Loose carcasses, as the last crew", loose, prices.loose),
        *((reason, tiers.count(tier), prices.of_tier(tier)) for tier, reason in _LOSSES.items()),
        (f"{stance}: rivals scavenged", crew.scavenged, terms.scavenged),
        (f"{stance}: carcasses scored", carcasses, terms.carcass),
        (f"{stance}: silent kills", crew.silent_kills, terms.silent_kill),
        (f"{stance}: Characters never wounded", untouched, terms.untouched),
        (f"{stance}: fights started", len(crew.fights), terms.fight),
    ):
        yield ScoreItem(reason, count, count * each)
