"""The week's offers, and the parties that may take them (L2, L4-L6)."""

from collections.abc import Sequence

from game.campaign import hunters
from game.campaign.state import (
    GUARDIAN_WEEK,
    Campaign,
    Hunter,
    HunterId,
    HuntKind,
    HuntOffer,
    RaidTarget,
    Twist,
)
from game.campaign.transaction import Transaction
from game.content.generator.request import MapRequest
from game.model.errors import IllegalCommandError
from game.model.setup import MOST_HERD_COMPANIONS
from game.model.terms import Role, Tier
from game.rules import OBJECTIVES
from game.rules.engine.dice import Dice
from game.rules.scenarios.adversary_hunt import COMPANIONS
from game.rules.scenarios.guardian import MOST_LEADERS

MOST_THREATS_OFFERED = 2
WALK_IN_CHANCE = 0.35
TWIST_CHANCE = 0.6
_WEATHER = Twist.FOG, Twist.GALE, Twist.DEEP_SNOW
_SNOWLESS_LANDS = "meadow", "moor", "fen"
_ALL_SNOW_WEEK = 6
"""The week from which every table is under snow."""
_TABLE_SIZES = {HuntKind.WILD: (48, 48), HuntKind.THREAT: (24, 24), HuntKind.GUARDIAN: (30, 30)}
_SEEDS = 1_000_000


def make_offers(change: Transaction) -> None:
    """Draws this week's offers: a Wild Hunt and the threats nearest to a raid, or the Guardian."""
    campaign = change.campaign
    if campaign.week >= GUARDIAN_WEEK:
        guardian = campaign.content.scenarios[HuntKind.GUARDIAN].adversary
        id = guardian.id if guardian else ""
        change.update(offers=(_offer(campaign, change.dice("guardian"), HuntKind.GUARDIAN, id),))
        return
    dice = change.dice("wild")
    walks_in = campaign.week > 1 and campaign.threats and dice.share() < WALK_IN_CHANCE
    adversary = dice.pick(campaign.threats).adversary if walks_in else ""
    offers = [_offer(campaign, dice, HuntKind.WILD, adversary)]
    urgent = sorted(campaign.threats, key=lambda t: (t.countdown, t.raid is not RaidTarget.HEARTH))
    for threat in urgent[:MOST_THREATS_OFFERED]:
        dice, taken = change.dice("threat", threat.adversary), [each.objective for each in offers]
        unused = [id for id in OBJECTIVES if id not in threat.objectives] or list(OBJECTIVES)
        objective = dice.pick([id for id in unused if id not in taken] or unused)
        change.update_threat(threat.adversary, objectives=(*threat.objectives, objective))
        offers.append(_offer(campaign, dice, HuntKind.THREAT, threat.adversary, objective))
    if not campaign.threats:
        offers.append(_offer(campaign, change.dice("second wild"), HuntKind.WILD))
    change.update(offers=tuple(offers))


def party_limit(campaign: Campaign, kind: HuntKind) -> int:
    """L6: how many may go out, besides a pack animal or the Dozen."""
    if kind is HuntKind.THREAT:
        return campaign.players * (1 + max(COMPANIONS[campaign.players]))
    return MOST_LEADERS if kind is HuntKind.GUARDIAN else 1 + MOST_HERD_COMPANIONS


def stay_home_reason(hunter: Hunter, kind: HuntKind) -> str | None:
    """Why a member of the Pack cannot go on a hunt of this kind, if it cannot."""
    if hunter.wound is Tier.CRITICAL:
        return f"{hunter.name} is critically wounded, and must rest this week."
    if hunter.role is Role.PACK_ANIMAL and kind is not HuntKind.WILD:
        return f"{hunter.name} goes only on Wild Hunts."
    if hunter.role is Role.BEAST and kind is HuntKind.GUARDIAN:
        return "Only leaders go against the Guardian."
    return None


def check_party(campaign: Campaign, kind: HuntKind, ids: Sequence[HunterId]) -> None:
    """Raises IllegalCommandError unless these hunters may go on a hunt of this kind."""
    party, limit = [hunters.active_hunter(campaign, id) for id in ids], party_limit(campaign, kind)
    for hunter in party:
        if reason := stay_home_reason(hunter, kind):
            raise IllegalCommandError(reason)
    if len(set(ids)) < len(ids):
        raise IllegalCommandError("Nobody can go twice.")
    if not any(each.is_person for each in party):
        raise IllegalCommandError("A Cazador or a Companion must lead.")
    if sum(each.role is not Role.PACK_ANIMAL for each in party) > limit:
        raise IllegalCommandError(f"At most {limit} hunters go on this hunt.")


def usual_party(campaign: Campaign, kind: HuntKind) -> tuple[HunterId, ...]:
    """A legal party to start from: the Cazadores, then the unhurt, and any pack animal."""
    able = [each for each in campaign.pack if not stay_home_reason(each, kind)]
    able.sort(key=lambda h: (h.role is not Role.CAZADOR, not h.is_person, h.wound is Tier.SERIOUS))
    fighters = [each.id for each in able if each.role is not Role.PACK_ANIMAL]
    animals = [each.id for each in able if each.role is Role.PACK_ANIMAL]
    return (*fighters[: party_limit(campaign, kind)], *animals)


def _offer(
    campaign: Campaign, dice: Dice, kind: HuntKind, adversary: str = "", objective: str = ""
) -> HuntOffer:
    seed, twist = dice.d(_SEEDS), None
    if kind is not HuntKind.GUARDIAN and campaign.week > 1 and dice.share() < TWIST_CHANCE:
        last = [each.twist for each in campaign.offers]
        twists = list(Twist) if kind is HuntKind.WILD else [*_WEATHER, Twist.WOLF_PACK]
        twist = dice.pick([each for each in twists if each not in last])
    return HuntOffer(
        kind=kind,
        seed=seed,
        map=_table_name(campaign.week, dice, kind, twist, seed),
        twist=twist,
        adversary=adversary,
        objective=objective,
    )


def _table_name(week: int, dice: Dice, kind: HuntKind, twist: Twist | None, seed: int) -> str:
    """The name of an offer's table. Snow lies on more of them as winter deepens."""
    return MapRequest(
        land="snow" if dice.d(_ALL_SNOW_WEEK - 1) < week else dice.pick(_SNOWLESS_LANDS),
        size=_TABLE_SIZES[kind],
        seed=seed,
        deep_snow=twist is Twist.DEEP_SNOW,
    ).name
