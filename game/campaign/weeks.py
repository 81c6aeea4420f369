"""The turn of the week: the meal, the raids, the chronicle and the next week's start (L1-L5)."""

from game.campaign import hunters, offers, story_events, threats, village
from game.campaign.state import (
    GUARDIAN_WEEK,
    Campaign,
    CampaignEvent,
    CampaignOutcome,
    Expedition,
    NewsKind,
    WeekRecord,
)
from game.campaign.transaction import Transaction
from game.campaign.wording import foe_name
from game.model.terms import Tier
from game.records.text_format import count


def begin_week(change: Transaction) -> None:
    threats.arrive(change)
    offers.make_offers(change)
    campaign = change.campaign
    if campaign.week == GUARDIAN_WEEK:
        id = campaign.offers[0].adversary
        line = change.dice("arrival").pick(campaign.content.story.lines[id].arrives)
        details = (
            "Kill it, and the winter is won.",
            "Each time that you fail, it puts out a Hearth.",
        )
        title = f"The Guardian: {foe_name(campaign, id)}"
        change.emit(CampaignEvent(NewsKind.THREAT_ARRIVED, title, line, details, adversary=id))
    hunters.call_volunteers(change)
    if campaign.week > 1:
        story_events.draw_event(change)


def heal_wounds(change: Transaction) -> None:
    """L7: last week's wounds are over, whether they were rested or carried on a hunt."""
    for hunter in change.campaign.pack:
        change.update_hunter(hunter.id, wound=Tier.UNHURT)


def end_week(change: Transaction, hunt: Expedition | None, summary: str, replay: str = "") -> None:
    """Feeds the village, makes the raids, writes the chronicle, and begins the next week."""
    if not change.campaign.outcome and change.campaign.hearths:
        _feed(change)
        threats.count_down(change)
    if not change.campaign.hearths:
        change.update(outcome=CampaignOutcome.LOST)
    if change.campaign.outcome:
        change.emit(_ending(change.campaign))
    campaign = change.campaign
    record = WeekRecord(
        week=campaign.week,
        hunt=hunt,
        summary=summary,
        replay=replay,
        events=campaign.this_week,
        stores=campaign.stores,
        hearths=campaign.hearths,
        renown=campaign.renown,
    )
    change.update(chronicle=(*campaign.chronicle, record), this_week=(), hunt=None)
    if campaign.outcome:
        change.update(offers=())
    else:
        change.update(week=campaign.week + 1)
        begin_week(change)


def _feed(change: Transaction) -> None:
    campaign = change.campaign
    eaten, name = village.ration(campaign), campaign.village
    if eaten <= campaign.stores:
        left = campaign.stores - eaten
        next_week = village.ration(campaign, campaign.week + 1)
        details = (f"{left} RU are left. Next week it eats {next_week}.",)
        change.emit(
            CampaignEvent(NewsKind.MEAL, f"{name} eats {eaten} RU", "", details, stores=-eaten)
        )
    else:
        change.emit(
            CampaignEvent(
                NewsKind.HEARTH_OUT,
                f"{name} goes hungry",
                "A family bars its door and takes the south road.",
                (f"It needed {eaten} RU, and had {campaign.stores}.", "A Hearth is put out."),
                stores=-campaign.stores,
                hearths=-1,
            )
        )


def _ending(campaign: Campaign) -> CampaignEvent:
    if campaign.outcome is CampaignOutcome.WON:
        smoke = "one chimney" if campaign.hearths == 1 else count(campaign.hearths, "chimney")
        text = f"The eaves begin to drip. In {campaign.village}, smoke still rises from {smoke}."
        return CampaignEvent(NewsKind.ENDING, "Spring", text)
    text = f"Snow blows in at the doors of {campaign.village}, and nobody sweeps it out."
    return CampaignEvent(NewsKind.ENDING, "The last Hearth is out", text)
