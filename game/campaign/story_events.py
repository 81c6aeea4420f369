"""The events between weeks: which comes up, and what its choices do (L13)."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.campaign import hunters, threats, village
from game.campaign.reckoning import give_scar
from game.campaign.spending import raise_rating
from game.campaign.state import (
    HEARTHS,
    Campaign,
    CampaignEvent,
    Hunter,
    NewsKind,
    PendingEvent,
)
from game.campaign.transaction import Transaction
from game.campaign.wording import foe_name, item_name, scar_effects
from game.content.packs.legality import CEILINGS, MOST_COMPANIONS
from game.content.story import fill_placeholders
from game.model.errors import IllegalCommandError
from game.model.story import Occasion, StoryChoice, StoryEvent
from game.model.terms import Tier
from game.records.text_format import count, signed

_WEIGHTS = {Occasion.ANY: 1, Occasion.DEATH: 12, Occasion.RAID: 6, Occasion.VICTORY: 3}
_OTHER_WEIGHT = 2
"""How often an event is drawn. One about last week has only this chance to come up."""


def draw_event(change: Transaction) -> None:
    """Draws an event that has not come up yet, and both of whose choices can be taken."""
    campaign, dice = change.campaign, change.dice("event")
    deck = []
    for event in campaign.content.story.events.values():
        is_open = event.id not in campaign.past_events and campaign.week >= event.from_week
        if is_open and (candidates := list(_candidates(campaign, event))):
            deck += [candidates] * _WEIGHTS.get(event.occasion, _OTHER_WEIGHT)
    if deck:
        drawn = dice.pick(dice.pick(deck))
        change.update(event=drawn, past_events=(*campaign.past_events, drawn.id))


def current_event(campaign: Campaign) -> StoryEvent:
    """The event that waits for a choice, with the names filled in."""
    pending = _pending(campaign)
    event = campaign.content.story.events[pending.id]
    names = {"village": campaign.village, "hunter": campaign.hunters[pending.hunter].name}
    if pending.fallen is not None:
        names["fallen"] = campaign.hunters[pending.fallen].name
    if pending.threat:
        names["threat"] = foe_name(campaign, pending.threat)

    def filled(choice: StoryChoice) -> StoryChoice:
        label, result = (fill_placeholders(text, names) for text in (choice.label, choice.result))
        return replace(choice, label=label, result=result)

    choices = filled(event.choices[0]), filled(event.choices[1])
    return replace(event, text=fill_placeholders(event.text, names), choices=choices)


def event_news(campaign: Campaign) -> CampaignEvent:
    """The waiting event as news, about the hunter or the threat that its text names."""
    pending, event = _pending(campaign), current_event(campaign)
    text = campaign.content.story.events[pending.id].text
    news = CampaignEvent(NewsKind.STORY, event.name, event.text)
    if "{fallen}" in text:
        return replace(news, hunter=pending.fallen)
    if "{threat}" in text:
        return replace(news, adversary=pending.threat)
    return replace(news, hunter=pending.hunter) if "{hunter}" in text else news


def choice_at(campaign: Campaign, index: int) -> StoryChoice:
    if index not in (0, 1):
        raise IllegalCommandError("Take one of the two choices.")
    return current_event(campaign).choices[index]


def choice_effects(campaign: Campaign, choice: StoryChoice) -> tuple[str, ...]:
    """All that a choice of the current event gives and costs, a short line each."""
    pending, content = _pending(campaign), campaign.content
    lines = []
    for change, noun in (choice.stores, "RU"), (choice.renown, "Renown"):
        lines += [f"{signed(change)} {noun}"] if change else []
    if choice.hearths:
        lines.append("A Hearth is lit again" if choice.hearths > 0 else "A Hearth is put out")
    if choice.countdown:
        weeks = count(abs(choice.countdown), "week")
        way = "later" if choice.countdown > 0 else "sooner"
        lines.append(f"The raid by {foe_name(campaign, pending.threat)} comes {weeks} {way}")
    if choice.threat_wounds:
        wounds = count(choice.threat_wounds, "Wound")
        lines.append(f"Up to {wounds} to {foe_name(campaign, pending.threat)}")
    if choice.dozen:
        lines.append(
            f"{signed(choice.dozen)} Wounds for the villagers, who will fight the Guardian"
        )
    if choice.recruit:
        lines.append(f"A recruit: {content.recruits[choice.recruit].unarmoured.name}")
    if choice.item:
        lines.append(f"For the stash: {item_name(campaign, content.weapon_or_gear(choice.item))}")
    lines += _hunter_effects(campaign, campaign.hunters[pending.hunter], choice)
    return tuple(lines) or ("Nothing changes",)


def _hunter_effects(campaign: Campaign, hunter: Hunter, choice: StoryChoice) -> list[str]:
    content, lines = campaign.content, []
    if choice.raises:
        lines.append(f"{hunter.name}: {choice.raises.label} +1")
    if choice.scar:
        scar = content.story.scars[choice.scar]
        lines.append(f"{hunter.name} takes a scar: {scar.name} ({scar_effects(scar)})")
    if choice.mends_scar and hunter.scars:
        scar = content.story.scars[hunter.scars[-1]]
        lines.append(f"{hunter.name} loses a scar: {scar.name} ({scar_effects(scar)})")
    if choice.wounds_hunter:
        lines.append(f"{hunter.name} is seriously wounded this week")
    if choice.heals_hunter:
        lines.append(f"{hunter.name} is fit at once")
    return lines


def choose(change: Transaction, index: int) -> None:
    campaign = change.campaign
    pending, choice = _pending(campaign), choice_at(campaign, index)
    hunter = campaign.hunters[pending.hunter]
    news = replace(
        event_news(campaign),
        text=choice.result,
        details=choice_effects(campaign, choice),
        stores=choice.stores,
        renown=choice.renown,
        hearths=choice.hearths,
    )
    if choice.recruit:
        recruit = hunters.add_recruit(change, choice.recruit, hunter.player, "Was taken in.")
        news = replace(news, text=f"{news.text} {recruit.name} joins the Pack.", hunter=recruit.id)
    change.emit(news)
    change.update(event=None, dozen_wounds=campaign.dozen_wounds + choice.dozen)
    if threat := campaign.threat(pending.threat):
        foe = campaign.content.foes[threat.adversary]
        change.update_threat(
            threat.adversary,
            countdown=threat.countdown + choice.countdown,
            wounds=threats.wounded(foe, threat.wounds, choice.threat_wounds),
        )
    if choice.item:
        change.update(stash=(*campaign.stash, campaign.content.weapon_or_gear(choice.item)))
    if choice.raises:
        raise_rating(change, hunter, choice.raises)
    if choice.mends_scar:
        change.update_hunter(hunter.id, scars=hunter.scars[:-1])
        mended = campaign.content.story.scars[hunter.scars[-1]]
        change.add_history(hunter.id, f"Was rid of a scar: {mended.name}.")
    if choice.scar:
        give_scar(change, hunter.id, choice.scar)
    if choice.wounds_hunter or choice.heals_hunter:
        change.update_hunter(hunter.id, wound=Tier.SERIOUS if choice.wounds_hunter else Tier.UNHURT)


def _pending(campaign: Campaign) -> PendingEvent:
    if campaign.event is None:
        raise IllegalCommandError("No event is waiting.")
    return campaign.event


def _candidates(campaign: Campaign, event: StoryEvent) -> Iterator[PendingEvent]:
    """Yields an event once for each hunter, and threat or fallen hunter, that it could be about."""
    for hunter in campaign.pack:
        for pending in _fitting_occasion(campaign, event, hunter) if hunter.is_person else ():
            if all(_is_possible(campaign, pending, choice) for choice in event.choices):
                yield pending


def _fitting_occasion(campaign: Campaign, event: StoryEvent, hunter: Hunter) -> list[PendingEvent]:
    pending = PendingEvent(event.id, hunter.id)
    last_week = campaign.chronicle[-1].events if campaign.chronicle else ()
    match event.occasion:
        case Occasion.DEATH:
            dead = [e.hunter for e in last_week if e.kind is NewsKind.DEATH]
            return [
                replace(pending, fallen=h.id)
                for h in campaign.hunters
                if h.id in dead and h.is_person
            ]
        case Occasion.RAID:
            raids = [e for e in last_week if e.kind is NewsKind.RAID and (e.stores or e.hearths)]
            return [replace(pending, threat=each.adversary) for each in raids]
        case Occasion.VICTORY:
            wins = [each for each in last_week if each.kind is NewsKind.THREAT_BEATEN]
            return [replace(pending, threat=each.adversary) for each in wins]
        case Occasion.THREAT:
            return [replace(pending, threat=each.adversary) for each in campaign.threats]
    holds = {
        Occasion.SCAR: bool(hunter.scars),
        Occasion.WOUND: hunter.wound is not Tier.UNHURT,
        Occasion.HUNGER: village.weeks_of_food(campaign) < 2,
        Occasion.COLD_HEARTH: campaign.hearths < HEARTHS,
    }
    return [pending] if holds.get(event.occasion, True) else []


def _is_possible(campaign: Campaign, pending: PendingEvent, choice: StoryChoice) -> bool:
    hunter, threat = campaign.hunters[pending.hunter], campaign.threat(pending.threat)
    raises = choice.raises
    return not (
        campaign.stores + choice.stores < 0
        or campaign.renown + choice.renown < 0
        or not 1 <= campaign.hearths + choice.hearths <= HEARTHS
        or (threat and threat.countdown + choice.countdown < 1)
        or (threat and choice.countdown and not threats.will_raid(campaign, threat))
        or (choice.threat_wounds and not village.weeks_to_spring(campaign))
        or (
            choice.recruit
            and len(hunters.companions_of(campaign, hunter.player)) >= MOST_COMPANIONS
        )
        or (raises and hunters.rating(campaign, hunter, raises) >= CEILINGS[raises])
        or choice.scar in hunter.scars
        or (choice.wounds_hunter and hunter.wound is not Tier.UNHURT)
    )
