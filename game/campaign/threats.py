"""Threats: how they arrive, count down, raid and heal (L3)."""

from itertools import count as count_from

from msgspec.structs import replace

from game.campaign import village
from game.campaign.state import (
    GUARDIAN_WEEK,
    Campaign,
    CampaignEvent,
    NewsKind,
    RaidTarget,
    VillageThreat,
)
from game.campaign.transaction import Transaction
from game.campaign.wording import foe_name
from game.model.profiles import Profile
from game.model.setup import OldWounds
from game.model.terms import Stat
from game.records.text_format import count

COUNTDOWNS = 2, 3, 4
OBJECTIVE_DELAY = 3
"""The weeks that meeting an Objective adds to a countdown."""
DELAY_TEXT = f"The next raid is put off by {count(OBJECTIVE_DELAY, 'week')}."


def healed(foe: Profile, wounds: OldWounds) -> OldWounds:
    """L3: heals half of each location's loss, rounding down. No location stays empty."""
    if not foe.locations:
        return OldWounds(min(wounds.lost - wounds.lost // 2, foe.stats[Stat.WND] - 1))
    struck = zip(foe.locations, wounds.damage, strict=True)
    damage = tuple(min(lost - lost // 2, location.wounds - 1) for location, lost in struck)
    return OldWounds(sum(damage), damage)


def wounded(foe: Profile, wounds: OldWounds, more: int) -> OldWounds:
    """Adds Wounds to the Hit Locations in turn, from the lowest, and empties none."""
    damage = list(wounds.damage or (0,) * len(foe.locations))
    for _ in range(more):
        room = [n for n, location in enumerate(foe.locations) if damage[n] < location.wounds - 1]
        if room:
            damage[min(room, key=lambda n: damage[n])] += 1
    return OldWounds(sum(damage), tuple(damage))


def will_raid(campaign: Campaign, threat: VillageThreat) -> bool:
    """L5: whether a threat's countdown runs out before the Guardian's week, when raids cease."""
    return threat.countdown <= village.weeks_to_spring(campaign)


def raid_text(campaign: Campaign, threat: VillageThreat) -> str:
    """When a threat raids and for what, as in "Raids in week 6, for a Hearth"."""
    if not will_raid(campaign, threat):
        return "No raid is due before spring"
    later = f"in week {campaign.week + threat.countdown - 1}"
    when = {1: "this week", 2: "next week"}.get(threat.countdown, later)
    target = "a Hearth" if threat.raid is RaidTarget.HEARTH else "half of the Stores"
    return f"Raids {when}, for {target}"


def food_forecast(campaign: Campaign, stores: int | None = None) -> int:
    """The weeks, from this one, that the Stores or so many RU would feed if every raid came."""
    left, stops = campaign.stores if stores is None else stores, village.raids_to_stop(campaign)
    raiders = [each for each in campaign.threats if will_raid(campaign, each)]
    raids = sorted(raiders, key=lambda each: each.countdown)[stops:]
    for weeks in count_from():
        left -= village.ration(campaign, campaign.week + weeks)
        if left < 0:
            break
        for threat in raids:
            if threat.countdown == weeks + 1 and threat.raid is RaidTarget.STORES:
                left -= village.raid_loss(left)
    return weeks


def arrive(change: Transaction) -> None:
    """Lets the next threat loose, if its week has come or no other is loose."""
    campaign = change.campaign
    if not campaign.coming or campaign.week >= GUARDIAN_WEEK:
        return
    is_due = campaign.week >= _arrival_week(campaign)
    if campaign.threats and not is_due:
        return
    threat, dice = campaign.coming[0], change.dice("arrival")
    is_first = not (campaign.threats or campaign.beaten)
    countdown = dice.pick(COUNTDOWNS[1:] if is_first else COUNTDOWNS) if is_due else COUNTDOWNS[-1]
    threat = replace(threat, countdown=countdown)
    change.update(threats=(*campaign.threats, threat), coming=campaign.coming[1:])
    change.emit(
        CampaignEvent(
            NewsKind.THREAT_ARRIVED,
            f"A new threat: {foe_name(campaign, threat.adversary)}",
            dice.pick(campaign.content.story.lines[threat.adversary].arrives),
            (f"{raid_text(campaign, threat)}.",),
            adversary=threat.adversary,
        )
    )


def count_down(change: Transaction) -> None:
    """Takes a week off every countdown, and makes the raids that are due."""
    if change.campaign.week >= GUARDIAN_WEEK:
        return
    for threat in change.campaign.threats:
        if threat.countdown > 1:
            change.update_threat(threat.adversary, countdown=threat.countdown - 1)
        elif change.campaign.hearths:
            _raid(change, threat)


def _arrival_week(campaign: Campaign) -> int:
    weeks = campaign.difficulty.arrivals
    return weeks[min(len(campaign.threats) + len(campaign.beaten), len(weeks) - 1)]


def _raid(change: Transaction, threat: VillageThreat) -> None:
    campaign, id, dice = change.campaign, threat.adversary, change.dice("raid", threat.adversary)
    countdown = dice.pick(COUNTDOWNS)
    change.update_threat(id, countdown=countdown, raid=RaidTarget.HEARTH)
    title = f"A raid by {foe_name(campaign, id)}"
    text = dice.pick(campaign.content.story.lines[id].raids)
    stores = hearths = 0
    if village.raids_to_stop(campaign):
        change.update(raids_stopped=campaign.raids_stopped + 1)
        text, loss = "The stakes bend and split, and they hold.", "The raid fails."
    elif threat.raid is RaidTarget.HEARTH:
        hearths, loss = -1, "A Hearth is put out."
    else:
        stores = -village.raid_loss(campaign.stores)
        loss = f"{-stores} RU are gone from the Stores."
    week = campaign.week + countdown
    returns = week < GUARDIAN_WEEK and campaign.hearths + hearths > 0
    details = (loss, f"Raids again in week {week}, for a Hearth.") if returns else (loss,)
    change.emit(
        CampaignEvent(
            NewsKind.RAID, title, text, details, adversary=id, stores=stores, hearths=hearths
        )
    )
