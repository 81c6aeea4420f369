"""The village's figures: its food, what a raid takes, and its buildings' effects (L1, L3, L12)."""

from itertools import count

from game.campaign.state import GUARDIAN_WEEK, Campaign
from game.model.story import Building

RAID_PERCENT = 50
"""The share of the Stores that a raid takes."""
_LEAST_PERCENT = 10
"""What is still eaten, or paid, however many buildings lower it."""


def built(campaign: Campaign) -> list[Building]:
    return [campaign.content.story.buildings[id] for id in campaign.buildings]


def ration(campaign: Campaign, week: int | None = None) -> int:
    """L1: the RU that the village eats at the end of a week, or of this one."""
    level = campaign.difficulty
    usual = level.ration + level.ration_growth * (min(week or campaign.week, GUARDIAN_WEEK) - 1)
    return _reduced(usual, sum(each.eats_less for each in built(campaign))) or 1


def weeks_of_food(campaign: Campaign, stores: int | None = None) -> int:
    """The weeks, from this one, that the Stores or so many RU would feed."""
    left = campaign.stores if stores is None else stores
    for weeks in count():
        left -= ration(campaign, campaign.week + weeks)
        if left < 0:
            break
    return weeks


def weeks_to_spring(campaign: Campaign) -> int:
    """The weeks before the Guardian's, this one included."""
    return max(GUARDIAN_WEEK - campaign.week, 0)


def raid_loss(stores: int) -> int:
    """L3: the RU that a raid takes from so many."""
    return stores * RAID_PERCENT // 100


def raids_to_stop(campaign: Campaign) -> int:
    """The raids that the buildings can still stop."""
    return sum(each.stops_raids for each in built(campaign)) - campaign.raids_stopped


def heals_serious(campaign: Campaign) -> bool:
    return any(each.heals_serious for each in built(campaign))


def gear_price(campaign: Campaign, price: int) -> int:
    """The Renown for a weapon, Armour or gear, after any forge, rounded down."""
    return _reduced(price, sum(each.gear_discount for each in built(campaign)))


def _reduced(number: int, percent: int) -> int:
    return number * max(100 - percent, _LEAST_PERCENT) // 100
