"""What a screen or a bot asks of a campaign. Nothing here changes it.

See also `village` for food, `offers` for parties, `hunters` for profiles, `spending.for_sale`,
`story_events.current_event`, `wording` for effects, and `hunt_setup.table_of`.
"""

from collections import Counter

from msgspec import Struct

from game.campaign import commands, spending, story_events, threats, village
from game.campaign.engine import advance
from game.campaign.hunt_setup import dozen_profile, old_wounds, scenario_of
from game.campaign.reckoning import RU_PER_RENOWN
from game.campaign.state import (
    Campaign,
    CampaignOutcome,
    Hunter,
    HunterStatus,
    HuntKind,
    HuntOffer,
    Possession,
    RaidTarget,
)
from game.campaign.transaction import dice_for
from game.campaign.wording import TWIST_TEXT, foe_name, item_effects, item_name
from game.content.definitions import PurchaseKind
from game.content.story import fill_placeholders
from game.model.errors import IllegalCommandError
from game.model.story import Ending
from game.model.terms import Stat
from game.records.text_format import count, listed
from game.rules import OBJECTIVES

_LAST_HEARTH = "The last Hearth will go out, and the campaign will be lost."
_BEATS_THE_THREAT = "capture", "exterminate"
"""The Objectives that cannot be met with the Adversary still loose."""
_RAID_LOSS = {RaidTarget.HEARTH: "puts out a Hearth", RaidTarget.STORES: "takes half of the Stores"}


class Quote(Struct, frozen=True, kw_only=True):
    """A command's price and its refusal, to be shown before it is given."""

    stores: int = 0
    renown: int = 0
    """These two are costs, so a gain is negative."""
    weeks_of_food: int
    """What the Stores would then feed, from this week, if every raid came."""
    effects: tuple[str, ...] = ()
    """All that an event's choice does, a short line each."""
    refusal: str | None = None


class Reward(Struct, frozen=True):
    """What one way of ending a threat's hunt brings."""

    text: str
    prizes: str
    """What its trophies or its artifact do, a line each."""


class OfferSummary(Struct, frozen=True, kw_only=True):
    """An offer in words (L2). A field that does not apply is empty."""

    title: str
    foes: str
    objective: str = ""
    objective_text: str = ""
    twist: str = ""
    twist_text: str = ""
    reward: str
    """For a threat, only its Renown."""
    if_killed: Reward | None = None
    if_met: Reward | None = None
    if_left: str


class HunterFate(Struct, frozen=True):
    """What became of one hunter."""

    hunter: Hunter
    ending: Ending
    text: str
    record: str
    """Its hunts, kills and scars."""


def refusal(campaign: Campaign, command: commands.CampaignCommand) -> str | None:
    """Why the rules would refuse a command, if they would."""
    try:
        advance(campaign, command)
    except IllegalCommandError as error:
        return str(error)
    return None


def quote(campaign: Campaign, command: commands.CampaignCommand) -> Quote:
    """A command's price, whether or not it can be paid. It gives away no roll."""
    reason, effects, after = refusal(campaign, command), tuple[str, ...](), campaign
    try:
        price = spending.price(campaign, command)
    except IllegalCommandError:
        price = spending.Price()
    if isinstance(command, commands.Choose) and not reason:
        choice = story_events.choice_at(campaign, command.choice)
        price = spending.Price(-choice.stores, -choice.renown)
        effects = story_events.choice_effects(campaign, choice)
    elif isinstance(command, commands.Build) and not reason:
        after = advance(campaign, command)[0]
    return Quote(
        stores=price.stores,
        renown=price.renown,
        weeks_of_food=threats.food_forecast(after, campaign.stores - price.stores),
        effects=effects,
        refusal=reason,
    )


def offer_summary(campaign: Campaign, offer: HuntOffer) -> OfferSummary:
    objective = OBJECTIVES.get(offer.objective)
    is_wild = offer.kind is HuntKind.WILD
    is_threat = offer.kind is HuntKind.THREAT
    if_killed, if_met = _threat_rewards(campaign, offer) if is_threat else (None, None)
    return OfferSummary(
        title="Wild Hunt" if is_wild else foe_name(campaign, offer.adversary, capital=True),
        foes=_foes(campaign, offer),
        objective=objective.title if objective else "",
        objective_text=objective.summary if objective else "",
        twist=offer.twist.label if offer.twist else "",
        twist_text=TWIST_TEXT[offer.twist] if offer.twist else "",
        reward=_reward(campaign, offer),
        if_killed=if_killed,
        if_met=if_met,
        if_left=_if_left(campaign, offer),
    )


def week_end_warnings(campaign: Campaign, offer: HuntOffer | None = None) -> list[str]:
    """What this week's end will cost if the Pack takes that offer, or rests."""
    warnings, short = [], village.ration(campaign) - campaign.stores
    is_wild, hearths = bool(offer and offer.kind is HuntKind.WILD), campaign.hearths
    if short > 0:
        hunger = f"Bring home {short} RU, or hunger" if is_wild else "Hunger"
        warnings.append(f"{hunger} puts out a Hearth.")
        hearths -= not is_wild
    stopped = village.raids_to_stop(campaign) > 0
    for threat in campaign.threats if village.weeks_to_spring(campaign) else ():
        if threat.countdown > 1:
            continue
        name = foe_name(campaign, threat.adversary)
        raid = f"A raid by {name} {'fails' if stopped else _RAID_LOSS[threat.raid]}"
        if offer and offer.adversary == threat.adversary:
            remedy = "kill it" if is_wild else "kill it or meet the Objective"
            warnings.append(f"{raid}, unless you {remedy}.")
            continue
        warnings.append(f"{raid}.")
        hearths -= threat.raid is RaidTarget.HEARTH and not stopped
        stopped = False
    return warnings if hearths > 0 else [_LAST_HEARTH, *warnings]


def haul_text(campaign: Campaign, ru: int) -> str:
    """What a Wild Hunt's RU would mean for this week's meal."""
    eaten, haul = village.ration(campaign), max(ru, 0)
    left = campaign.stores + haul - eaten
    end = f"{left} will be left" if left >= 0 else f"it is {-left} short, and a Hearth goes out"
    has = f"{campaign.village} has {campaign.stores} RU, and eats {eaten}."
    return f"{has} With your {haul}, {end}."


def fates(campaign: Campaign) -> list[HunterFate]:
    """What became of everyone who was ever in the Pack, once the campaign is over."""
    told: list[HunterFate] = []
    used: set[str] = set()
    for hunter in campaign.hunters:
        ending = _ending_of(campaign, hunter)
        lines = campaign.content.story.fates[ending]
        dice = dice_for(campaign.seed, "fate", hunter.id)
        used.add(line := dice.pick([each for each in lines if each not in used] or lines))
        text = fill_placeholders(line, {"hunter": hunter.name, "village": campaign.village})
        told.append(HunterFate(hunter, ending, text, hunter_record(campaign, hunter)))
    return told


def hunter_record(campaign: Campaign, hunter: Hunter) -> str:
    """A hunter's hunts, kills, scars and any end, in a sentence or three."""
    counts = [count(hunter.hunts, "hunt")]
    counts += [
        count(n, noun) for n, noun in ((hunter.kills, "kill"), (len(hunter.scars), "scar")) if n
    ]
    sentences = [f"{', '.join(counts)}."]
    if hunter.slew:
        sentences.append(f"Killed {listed(foe_name(campaign, id) for id in hunter.slew)}.")
    if hunter.status is not HunterStatus.ACTIVE:
        sentences.append(f"Week {hunter.history[-1].week}: {hunter.history[-1].text}")
    return " ".join(sentences)


def _ending_of(campaign: Campaign, hunter: Hunter) -> Ending:
    if not hunter.is_person:
        return Ending.ANIMAL if hunter.status is not HunterStatus.DEAD else Ending.DEAD_ANIMAL
    if hunter.status is not HunterStatus.ACTIVE:
        return Ending.DEAD if hunter.status is HunterStatus.DEAD else Ending.LEFT
    if campaign.outcome is not CampaignOutcome.WON:
        return Ending.LOST
    return Ending.SLAYER if hunter.slew else Ending.SCARRED if hunter.scars else Ending.WHOLE


def _foes(campaign: Campaign, offer: HuntOffer) -> str:
    scenario, parts = scenario_of(campaign, offer), []
    minions = list(scenario.minions)
    if foe := scenario.adversary:
        full, lost = foe.stats[Stat.WND], old_wounds(campaign, offer).lost
        wounds = f"{full - lost} of {full} Wounds" if lost else f"{full} Wounds"
        late = f", from Round {scenario.adversary_round}" if offer.kind is HuntKind.WILD else ""
        parts.append(f"{foe.name} ({wounds}{late})")
        minions += foe.brings
    if objective := OBJECTIVES.get(offer.objective):
        minions += objective.added_minions(scenario)
    parts += [f"{name} ×{n}" for name, n in Counter(each.name for each in minions).items()]
    return ", ".join(parts)


def _reward(campaign: Campaign, offer: HuntOffer) -> str:
    if offer.kind is HuntKind.WILD:
        return f"Food, and 1 Renown for each {RU_PER_RENOWN} RU of it."
    if offer.kind is HuntKind.GUARDIAN:
        dozen = dozen_profile(campaign).stats
        strength = f"Prowess {dozen[Stat.PROW]} and {dozen[Stat.WND]} Wounds"
        return f"Spring. The villagers come as the Dozen, with {strength}."
    emptied, objective = "d5 Renown for each Hit Location emptied.", OBJECTIVES.get(offer.objective)
    return f"{emptied} The Objective: {objective.stakes}" if objective else emptied


def _threat_rewards(campaign: Campaign, offer: HuntOffer) -> tuple[Reward, Reward]:
    """What killing a threat brings, and what meeting its Objective does."""
    content, threat = campaign.content, campaign.threat(offer.adversary)
    ids = [id for id, each in content.trophies.items() if each.adversary == offer.adversary]
    trophies, artifacts = [content.weapon_or_gear(id) for id in ids], []
    if threat and threat.artifact:
        artifacts.append(Possession(PurchaseKind.ARTIFACT, threat.artifact))
    ends, delays = "Ends its raids", f"Delays its raid {threats.OBJECTIVE_DELAY} weeks"
    if_killed = _with_prizes(campaign, ends, trophies)
    if offer.objective in _BEATS_THE_THREAT:
        return if_killed, _with_prizes(campaign, ends, trophies + artifacts)
    return if_killed, _with_prizes(campaign, delays, artifacts)


def _with_prizes(campaign: Campaign, effect: str, prizes: list[Possession]) -> Reward:
    names = listed(f"the {item_name(campaign, each)}" for each in prizes)
    lines = (f"{item_name(campaign, each)}: {item_effects(campaign, each)}" for each in prizes)
    return Reward(f"{effect}. Wins {names}." if prizes else f"{effect}.", "\n".join(lines))


def _if_left(campaign: Campaign, offer: HuntOffer) -> str:
    if offer.kind is HuntKind.GUARDIAN:
        return "It cannot be skipped. Each failure puts out a Hearth."
    if offer.kind is HuntKind.THREAT and (threat := campaign.threat(offer.adversary)):
        return f"{threats.raid_text(campaign, threat)}."
    weeks = threats.food_forecast(campaign)
    if not weeks:
        return "The village goes hungry this week, and a Hearth is put out."
    lasts = count(weeks, "week") if weeks > 1 else "only this week"
    raided = ", with raids" if weeks < village.weeks_of_food(campaign) else ""
    return f"The Stores last {lasts}{raided}."
