"""Validates a campaign: refuses one that is well formed, but that no play could have written."""

from collections.abc import Container, Iterable

from msgspec.structs import replace

from game.campaign import hunters, offers
from game.campaign.hunt_setup import DOZEN, PRIZE_BEAST, dozen_profile, scenario_of
from game.campaign.state import (
    GUARDIAN_WEEK,
    HEARTHS,
    Campaign,
    CampaignContent,
    CampaignEvent,
    Hunter,
    HunterStatus,
    HuntKind,
    HuntOffer,
    Possession,
    Twist,
)
from game.content.definitions import PurchaseKind
from game.content.generator.request import parse_request
from game.content.io.schema import is_one_line
from game.content.io.size_limits import MAX_MODELS, check_count
from game.content.io.source_location import SourceLocation, abridged
from game.content.packs.draft import ATTRIBUTES
from game.content.profiles.equipment import CREW_ROLES
from game.content.validate.game_values import ValueRange, check_value, range_error
from game.model.errors import IllegalCommandError
from game.model.setup import MOST_PLAYERS, RANDOM_OBJECTIVE, OldWounds
from game.model.story import Ending, Occasion, StoryChoice
from game.model.terms import Role, Stat
from game.rules import OBJECTIVES, SCENARIO_RULES, objective_content, scenario_problem

_MOST_WEEKS = 1_000
_MOST_OFFERS = 10
_AMOUNT = 0, 1_000_000
_TABLE_SIDE = 24, 72
_RATED = Stat.SPD, *ATTRIBUTES, Stat.WND


def check_campaign(campaign: Campaign, place: SourceLocation) -> None:
    """Checks every number, and that every id names something in the campaign's own content."""
    check_count(len(campaign.hunters), MAX_MODELS, "hunters", place.source, place.path)
    check_count(len(campaign.chronicle), _MOST_WEEKS, "weeks", place.source, place.path)
    check_count(len(campaign.offers), _MOST_OFFERS, "offers", place.source, place.path)
    # A seed has no bounds, and an event's text may be longer than any that it was made from.
    weeks = tuple(replace(week, events=()) for week in campaign.chronicle)
    check_value(replace(campaign, seed=0, news=(), this_week=(), chronicle=weeks), place)
    _check_content(campaign.content, place.field("content"))
    _check_village(campaign, place)
    for index, (hunter, at) in enumerate(place.each("hunters", campaign.hunters)):
        _check_range(hunter.id, (index, index), at.field("id"))
        _check_hunter(campaign, hunter, at)
    _check_threats(campaign, place)
    _check_this_week(campaign, place)
    _check_pending_event(campaign, place.field("event"))
    _check_chronicle(campaign, place)


def _check_range(number: int, span: ValueRange, place: SourceLocation) -> None:
    if cause := range_error(span, number):
        place.refuse(cause)


def _check_ids(ids: Iterable[object], known: Container[object], place: SourceLocation) -> None:
    for id in ids:
        if id not in known:
            place.refuse(f"“{abridged(str(id))}” is not in this campaign")


def _check_has(known: Container[object], ids: Iterable[object], place: SourceLocation) -> None:
    for id in ids:
        if id not in known:
            place.refuse(f"it lacks “{id}”")


def _optional(*ids: object) -> list[object]:
    return [id for id in ids if id not in ("", None)]


def _items(content: CampaignContent) -> dict[PurchaseKind, Container[object]]:
    return {
        PurchaseKind.WEAPON: content.weapons,
        PurchaseKind.ARMOUR: content.definitions.armour_choices,
        PurchaseKind.GEAR: content.gear,
        PurchaseKind.RITUAL: content.rituals,
        PurchaseKind.ARTIFACT: content.artifacts,
        PurchaseKind.RECRUIT: content.recruits,
    }


def _check_content(content: CampaignContent, place: SourceLocation) -> None:
    story, items = content.story, _items(content)
    for holder, at, fields in (
        (content, place, ("weapons", "gear", "rituals", "artifacts", "trophies")),
        (story, place.field("story"), ("scars", "events", "buildings")),
    ):
        for field in fields:
            for id, each in getattr(holder, field).items():
                if each.id != id:
                    at.field(f"{field}.{abridged(id)}.id").refuse("must be the id that lists it")
    for kind, prices in content.prices.items():
        _check_ids(prices, items.get(kind, ()), at := place.field(f"prices.{kind}"))
        for price in prices.values():
            _check_range(price, _AMOUNT, at)
    _check_ids(content.trophies, {*content.weapons, *content.gear}, place.field("trophies"))
    _check_recruits(content, place)
    _check_scenarios(content, place)
    _check_story(content, place.field("story"))


def _check_recruits(content: CampaignContent, place: SourceLocation) -> None:
    for id, recruit in content.recruits.items():
        profile, at = recruit.unarmoured, place.field(f"recruits.{abridged(id)}")
        _check_ids([profile.role], CREW_ROLES, at.field("unarmoured.role"))
        _check_has(profile.stats, _RATED, at.field("unarmoured.stats"))
        _check_ids([recruit.armour], content.definitions.armour_choices, at.field("armour"))
        weapons = [each.id for each in (*profile.readied, *profile.stowed)]
        _check_ids([*weapons, *(id for kit in recruit.kits for id in kit)], content.weapons, at)
    _check_has(content.recruits, [DOZEN], place.field("recruits"))
    roles = {id: each.unarmoured.role for id, each in content.recruits.items()}
    _check_has(roles.values(), [Role.COMPANION], place.field("recruits"))
    companions = [id for id, role in roles.items() if role is Role.COMPANION]
    _check_has(content.prices.get(PurchaseKind.RECRUIT, {}), companions, place.field("prices"))
    _check_ids((m.profile.role for m in content.rival.members), CREW_ROLES, place.field("rival"))


def _check_scenarios(content: CampaignContent, place: SourceLocation) -> None:
    _check_has(content.scenarios, HuntKind, place.field("scenarios"))
    minions, weapons = objective_content(RANDOM_OBJECTIVE)
    for kind, scenario in content.scenarios.items():
        at = place.field(f"scenarios.{kind}")
        _check_ids(scenario.rules, SCENARIO_RULES, at.field("rules"))
        if reason := scenario_problem(scenario):
            at.field("rules").refuse(reason)
        _check_has(scenario.objective_minions, sorted(minions), at.field("objective_minions"))
        _check_has(scenario.objective_weapons, sorted(weapons), at.field("objective_weapons"))
        _check_ids([scenario.prize.id] if scenario.prize else [], content.artifacts, at)
        if not scenario.herds and (kind is HuntKind.WILD or scenario.places_herds):
            at.field("herds").refuse("must not be empty")
    if not (guardian := content.scenarios[HuntKind.GUARDIAN].adversary):
        place.field("scenarios.guardian").refuse("it needs an Adversary")
    _check_has(content.foes, [guardian.id, PRIZE_BEAST], place.field("foes"))
    for id, foe in content.foes.items():
        role = Role.ANIMAL if id == PRIZE_BEAST else Role.ADVERSARY
        _check_ids([foe.role], [role], place.field(f"foes.{abridged(id)}.role"))


def _check_story(content: CampaignContent, place: SourceLocation) -> None:
    story = content.story
    _check_has(story.lines, _adversaries(content), place.field("lines"))
    _check_has(story.fates, Ending, place.field("fates"))
    texts = {f"fates.{ending}": lines for ending, lines in story.fates.items()}
    for field in "names", "characters", "animal_names", "animal_characters":
        texts[field] = getattr(story, field)
    for id, lines in story.lines.items():
        for field in lines.__struct_fields__:
            texts[f"lines.{abridged(id)}.{field}"] = getattr(lines, field)
    for field, each in texts.items():
        if not each:
            place.field(field).refuse("must not be empty")
    for id, building in story.buildings.items():
        _check_range(building.stores, _AMOUNT, place.field(f"buildings.{abridged(id)}.stores"))
    for id, event in story.events.items():
        for choice, at in place.field(f"events.{abridged(id)}").each("choices", event.choices):
            _check_choice(content, choice, event.occasion, at)


def _check_choice(
    content: CampaignContent, choice: StoryChoice, occasion: Occasion, place: SourceLocation
) -> None:
    _check_ids(_optional(choice.recruit), content.recruits, place.field("recruit"))
    _check_ids(_optional(choice.item), {*content.weapons, *content.gear}, place.field("item"))
    _check_ids(_optional(choice.scar), content.story.scars, place.field("scar"))
    _check_ids(_optional(choice.raises), _RATED, place.field("raises"))
    _check_range(choice.threat_wounds, (0, 1_000), place.field("threat_wounds"))
    _check_range(choice.dozen, (-100, 100), place.field("dozen"))
    _check_range(choice.stores, (-10_000, 10_000), place.field("stores"))
    _check_range(choice.renown, (-10_000, 10_000), place.field("renown"))
    needs_threat = choice.countdown or choice.threat_wounds
    if (needs_threat and occasion not in (Occasion.RAID, Occasion.THREAT)) or (
        choice.mends_scar and occasion is not Occasion.SCAR
    ):
        place.refuse("it does not suit its event’s occasion")


def _adversaries(content: CampaignContent) -> list[str]:
    return [id for id in content.foes if id != PRIZE_BEAST]


def _check_village(campaign: Campaign, place: SourceLocation) -> None:
    level, content = campaign.difficulty, campaign.content
    for field, number, span in (
        ("players", campaign.players, (1, MOST_PLAYERS)),
        ("week", campaign.week, (1, _MOST_WEEKS)),
        ("stores", campaign.stores, _AMOUNT),
        ("renown", campaign.renown, _AMOUNT),
        ("hearths", campaign.hearths, (0 if campaign.outcome else 1, HEARTHS)),
        ("difficulty.ration", level.ration, _AMOUNT),
        ("difficulty.ration_growth", level.ration_growth, _AMOUNT),
    ):
        _check_range(number, span, place.field(field))
    if not level.arrivals:
        place.field("difficulty.arrivals").refuse("must not be empty")
    check_value(dozen_profile(campaign), place.field("dozen_wounds"))
    _check_ids(campaign.buildings, content.story.buildings, place.field("buildings"))
    _check_possessions(content, campaign.stash, place.field("stash"))
    _check_possessions(content, campaign.won, place.field("won"))


def _check_possessions(
    content: CampaignContent, possessions: Iterable[Possession], place: SourceLocation
) -> None:
    items = _items(content)
    for each in possessions:
        _check_ids([each.id], items.get(each.kind, ()), place)


def _check_hunter(campaign: Campaign, hunter: Hunter, place: SourceLocation) -> None:
    content, kit, at_kit = campaign.content, hunter.kit, place.field("kit")
    _check_ids([hunter.profile], content.recruits, place.field("profile"))
    _check_ids([hunter.role], CREW_ROLES, place.field("role"))
    _check_range(hunter.player, (1, campaign.players), place.field("player"))
    _check_ids(hunter.scars, content.story.scars, place.field("scars"))
    _check_ids(hunter.slew, content.foes, place.field("slew"))
    _check_ids(kit.readied + kit.stowed, content.weapons, at_kit)
    _check_ids([*kit.rituals, *kit.book, *_optional(kit.symbol)], content.rituals, at_kit)
    _check_possessions(content, hunters.possessions(hunter), at_kit)
    if hunter.status is not HunterStatus.ACTIVE and not hunter.history:
        place.field("history").refuse("must not be empty")
    check_value(hunters.profile_of(campaign, hunter), place)


def _check_threats(campaign: Campaign, place: SourceLocation) -> None:
    content, foes = campaign.content, _adversaries(campaign.content)
    _check_ids(campaign.beaten, foes, place.field("beaten"))
    for field in "threats", "coming":
        for threat, at in place.each(field, getattr(campaign, field)):
            _check_ids([threat.adversary], foes, at.field("adversary"))
            _check_ids(_optional(threat.artifact), content.artifacts, at.field("artifact"))
            _check_wounds(campaign, threat.adversary, threat.wounds, at.field("wounds"))
    if guardian := content.scenarios[HuntKind.GUARDIAN].adversary:
        at = place.field("guardian_wounds")
        _check_wounds(campaign, guardian.id, campaign.guardian_wounds, at)


def _check_wounds(campaign: Campaign, id: str, wounds: OldWounds, place: SourceLocation) -> None:
    foe = campaign.content.foes[id]
    _check_range(wounds.lost, (0, foe.stats[Stat.WND] - 1), place.field("lost"))
    fits = len(wounds.damage) == len(foe.locations) and min(wounds.damage, default=0) >= 0
    if wounds != OldWounds() and not fits:
        place.field("damage").refuse("must have a number from 0 up for each Hit Location")


def _check_this_week(campaign: Campaign, place: SourceLocation) -> None:
    if not (campaign.offers or campaign.outcome):
        place.field("offers").refuse("must not be empty")
    for offer, at in place.each("offers", campaign.offers):
        _check_offer(campaign, offer, at)
        if (offer.kind is HuntKind.GUARDIAN) != (campaign.week >= GUARDIAN_WEEK):
            at.field("kind").refuse("does not suit this week")
        check_value(scenario_of(campaign, offer), at)
    if hunt := campaign.hunt:
        if hunt.offer not in campaign.offers:
            place.field("hunt.offer").refuse("is not one of this week’s")
        try:
            offers.check_party(campaign, hunt.offer.kind, hunt.party)
        except IllegalCommandError as refusal:
            place.field("hunt.party").refuse(str(refusal))


def _check_pending_event(campaign: Campaign, at: SourceLocation) -> None:
    if pending := campaign.event:
        content = campaign.content
        _check_ids([pending.id], content.story.events, at.field("id"))
        _check_ids(_optional(pending.hunter, pending.fallen), range(len(campaign.hunters)), at)
        for choice in content.story.events[pending.id].choices:
            if pending.threat or choice.countdown or choice.threat_wounds:
                _check_ids([pending.threat], content.foes, at.field("threat"))
            if choice.mends_scar and not campaign.hunters[pending.hunter].scars:
                at.field("hunter").refuse("has no scar to mend")


def _check_offer(campaign: Campaign, offer: HuntOffer, place: SourceLocation) -> None:
    # Any other name would be looked for as a file.
    if not (request := parse_request(offer.map)) or not request.size or request.seed is None:
        place.field("map").refuse("must name a generated table, with its size and seed")
    for side in request.size:
        _check_range(side, _TABLE_SIDE, place.field("map"))
    if offer.adversary or offer.kind is not HuntKind.WILD:
        _check_ids([offer.adversary], _adversaries(campaign.content), place.field("adversary"))
    objectives = OBJECTIVES if offer.kind is HuntKind.THREAT else [""]
    _check_ids([offer.objective], objectives, place.field("objective"))
    if offer.twist in (Twist.PRIZE_BEAST, Twist.RIVAL_CREW) and offer.kind is not HuntKind.WILD:
        place.field("twist").refuse("is only for a Wild Hunt")


def _check_chronicle(campaign: Campaign, place: SourceLocation) -> None:
    for week, at in place.each("chronicle", campaign.chronicle):
        if week.hunt:
            _check_offer(campaign, week.hunt.offer, at.field("hunt.offer"))
            _check_ids(week.hunt.party, range(len(campaign.hunters)), at.field("hunt.party"))
        _check_events(campaign, week.events, at.field("events"))
    _check_events(campaign, campaign.news, place.field("news"))
    _check_events(campaign, campaign.this_week, place.field("this_week"))


def _check_events(
    campaign: Campaign, events: Iterable[CampaignEvent], place: SourceLocation
) -> None:
    for index, event in enumerate(events):
        at = place.item(index)
        _check_ids(_optional(event.hunter), range(len(campaign.hunters)), at.field("hunter"))
        _check_ids(_optional(event.adversary), campaign.content.foes, at.field("adversary"))
        check_value(replace(event, text=""), at)
        if not is_one_line(event.text):
            at.field("text").refuse("must be one line of text")
