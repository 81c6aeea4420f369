"""Bots that manage a campaign: what to spend, whom to send, and which hunt to take."""

from collections.abc import Callable, Collection, Iterable, Iterator
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from game.campaign import commands, hunters, offers, queries, spending, story_events, village
from game.campaign.commands import CampaignCommand
from game.campaign.state import (
    GUARDIAN_WEEK,
    Campaign,
    Hunter,
    HuntKind,
    HuntOffer,
    Phase,
    Possession,
    RaidTarget,
    Twist,
)
from game.content.definitions import PurchaseKind
from game.content.packs.draft import RAISABLE
from game.model.profiles import Weapon
from game.model.story import StoryChoice
from game.model.terms import Role, Skill, Stat, Tactic, Tier

Manager = Callable[[Campaign], CampaignCommand]
"""Returns the next command, in any phase but a hunt."""

# Values are in RU.
_HAUL_VALUE = 380
_HEARTH_VALUE = 450
_RENOWN_VALUE = 15

_WIN_CHANCE = 0.7
_PACK_SIZE = 5
_WEEKLY_GEAR = 5
"""The Renown that a manager expects to spend on weapons and Armour in a week."""
_AMPLE_RENOWN = 1_000

# An upgrade's value is on a scale on which a point of PROW is 10.
_ARMOUR_VALUE = 10
_WEAPON_POINT_VALUE = 6
_ADVANCE_VALUES: dict[Stat | Skill, float] = {
    Stat.PROW: 10,
    Stat.SHRP: 5,
    Stat.WND: 3,
    Stat.SPD: 3,
    Skill.MELEE: 6,
}
_ARCHER_VALUES: dict[Stat | Skill, float] = _ADVANCE_VALUES | {
    Stat.PROW: 6,
    Stat.SHRP: 9,
    Skill.MELEE: 0,
    Skill.SHOOTING: 6,
}
_RECRUITS = "duelist", "brigand"
_BLADES = "ancestral-sword", "serrated-blade"


class SensibleManager(Struct, frozen=True, kw_only=True):
    """A manager that weighs hunger against raids, and spends on what gives most for its price."""

    takes: tuple[HuntKind, ...] = tuple(HuntKind)
    """The kinds of hunt to take. With none on offer, the Pack rests."""
    never_buys: tuple[str, ...] = ()
    """Buildings, Stats and Skills that are left out, to measure what each is worth."""
    buys_first: tuple[str, ...] = ()
    """Those that are bought whenever they can be, for the same purpose."""

    def __call__(self, campaign: Campaign) -> CampaignCommand:
        match campaign.phase:
            case Phase.NEWS:
                return commands.ReadNews(everything=True)
            case Phase.PROMOTION:
                companions = [each for each in campaign.pack if each.role is Role.COMPANION]
                best = max(companions, key=lambda each: _strength(campaign, each), default=None)
                return commands.Promote(best.id if best else None)
            case Phase.EVENT:
                choices = story_events.current_event(campaign).choices
                return commands.Choose(
                    max((0, 1), key=lambda n: _choice_value(campaign, choices[n]))
                )
        people = [each for each in campaign.pack if each.is_person]
        people.sort(key=lambda each: (each.role is not Role.CAZADOR, -_strength(campaign, each)))
        return (
            _first_legal(campaign, self._necessities(campaign, people))
            or self._next_upgrade(campaign, people[:_PACK_SIZE])
            or self._take_week(campaign)
        )

    def _necessities(self, campaign: Campaign, people: list[Hunter]) -> Iterator[CampaignCommand]:
        """Yields what comes before any upgrade: handing out the stash, buildings and recruits."""
        yield from _equipping(campaign, people)
        buildings = _buildings(campaign, self.buys_first)
        yield from (commands.Build(id) for id in buildings if id not in self.never_buys)
        if campaign.week < GUARDIAN_WEEK:
            yield commands.Enlist("mule")
        if len(people) < _PACK_SIZE or sum(map(hunters.is_fit, people)) < _PACK_SIZE - 1:
            profile = _RECRUITS[len(campaign.hunters) % len(_RECRUITS)]
            yield from (commands.Enlist(profile, n + 1) for n in range(campaign.players))

    def _next_upgrade(self, campaign: Campaign, people: list[Hunter]) -> CampaignCommand | None:
        """The upgrade that gives most for its price, or None while it saves up for that."""

        def is_advance(command: CampaignCommand, among: Collection[str]) -> bool:
            return isinstance(command, commands.Advance) and command.what in among

        values = {
            command: value / max(spending.price(campaign, command).renown, 1)
            for hunter in people
            for command, value in _upgrades(campaign, hunter)
            if not is_advance(command, self.never_buys)
        }
        ranked = sorted(values, key=lambda c: (not is_advance(c, self.buys_first), -values[c]))
        if campaign.week < GUARDIAN_WEEK:
            best = _first_legal(replace(campaign, renown=_AMPLE_RENOWN), ranked)
            ranked = [best] if best else []
        return _first_legal(campaign, ranked)

    def _take_week(self, campaign: Campaign) -> CampaignCommand:
        kinds = (*self.takes, HuntKind.GUARDIAN)
        taken = [n for n, offer in enumerate(campaign.offers) if offer.kind in kinds]
        if not taken:
            return commands.Rest()
        best = max(taken, key=lambda n: _offer_value(campaign, campaign.offers[n]))
        kind = campaign.offers[best].kind
        last_chance = kind is HuntKind.GUARDIAN and campaign.hearths == 1
        tactic = Tactic.BLAZE_OF_GLORY if last_chance else Tactic.AMBITIOUS
        return commands.SetOut(best, _party(campaign, kind), tactic)


def random_manager(campaign: Campaign) -> CampaignCommand:
    """A manager that gives legal commands at random, the same again for the same campaign."""
    state = campaign.week, len(campaign.this_week), campaign.stash, [h.kit for h in campaign.pack]
    random = Random(f"{campaign.seed}/{state}")
    if campaign.phase is Phase.NEWS:
        return commands.ReadNews()
    while True:
        command = _random_command(campaign, random)
        if not queries.refusal(campaign, command):
            return command


def _random_command(campaign: Campaign, random: Random) -> CampaignCommand:
    def one_of(ids: Collection[str]) -> list[str]:
        return [random.choice(list(ids))] if ids else []

    hunter = random.choice(campaign.pack)
    if campaign.phase is Phase.PROMOTION:
        return commands.Promote(random.choice([None, hunter.id]))
    if campaign.phase is Phase.EVENT:
        return commands.Choose(random.randrange(2))
    kind = random.choice(
        [PurchaseKind.WEAPON, PurchaseKind.ARMOUR, PurchaseKind.GEAR, PurchaseKind.RITUAL]
    )
    offer = random.randrange(len(campaign.offers))
    party = offers.usual_party(campaign, campaign.offers[offer].kind)
    set_out = commands.SetOut(offer, party, random.choice(list(Tactic)))
    choices: list[CampaignCommand] = [
        commands.Rest(),
        *[set_out] * 3,
        *(commands.Build(id) for id in one_of(campaign.content.story.buildings)),
        *(commands.Enlist(id, hunter.player) for id in one_of(campaign.content.recruits)),
        commands.Advance(hunter.id, random.choice(RAISABLE)),
        *(commands.Buy(hunter.id, kind, id) for id in one_of(spending.for_sale(campaign, kind))),
        *(
            commands.Equip(hunter.id, each.kind, each.id)
            for each in campaign.stash
            if each.kind is not PurchaseKind.ARMOUR
        ),
    ]
    return random.choice(choices)


def _first_legal(
    campaign: Campaign, candidates: Iterable[CampaignCommand]
) -> CampaignCommand | None:
    return next((each for each in candidates if not queries.refusal(campaign, each)), None)


def _strength(campaign: Campaign, hunter: Hunter) -> float:
    profile = hunters.profile_of(campaign, hunter)
    dice = max(profile.stats[Stat.PROW], profile.stats[Stat.SHRP] - 1) + profile.stats[Stat.ARMOUR]
    return profile.with_leader_bonus(dice * profile.stats[Stat.WND])


def _shoots(campaign: Campaign, hunter: Hunter) -> bool:
    return any(campaign.content.weapons[id].strike.shooting for id in hunter.kit.readied)


def _party(campaign: Campaign, kind: HuntKind) -> tuple[int, ...]:
    able = [each for each in campaign.pack if not offers.stay_home_reason(each, kind)]
    fighters = [each for each in able if each.role is not Role.PACK_ANIMAL]
    wild = kind is HuntKind.WILD
    fighters.sort(
        key=lambda h: (
            not h.is_person,
            not (wild and _shoots(campaign, h)),
            -_strength(campaign, h),
        )
    )
    mules = [each for each in able if each.role is Role.PACK_ANIMAL]
    return tuple(sorted(each.id for each in fighters[: offers.party_limit(campaign, kind)] + mules))


def _weapon_value(weapon: Weapon) -> float:
    strike = weapon.strike
    return 2 * strike.pow + len(strike.crits) + 2 * weapon.armour - strike.ticks - weapon.hands


def _equipping(campaign: Campaign, people: list[Hunter]) -> Iterator[CampaignCommand]:
    """Yields the commands that hand out the stash: a weapon only to one who has a worse."""
    weapons = campaign.content.weapons
    for hunter in people:
        carried = [weapons[id] for id in hunter.kit.readied + hunter.kit.stowed]
        main = next((each for each in carried if each.strike.rng), None)
        alike = [
            w
            for w in carried
            if main and w.strike.rng and w.strike.shooting == main.strike.shooting
        ]
        best = max(alike, key=_weapon_value, default=None)
        if best and best.id not in hunter.kit.readied:
            yield commands.SetReadied(hunter.id, best.id)
        for weapon in alike:
            if best and weapon.id != best.id and best.id in hunter.kit.readied:
                yield commands.Unequip(hunter.id, PurchaseKind.WEAPON, weapon.id)
        for item in campaign.stash:
            if _is_worth_equipping(campaign, item, best):
                yield commands.Equip(hunter.id, item.kind, item.id)


def _is_worth_equipping(campaign: Campaign, item: Possession, best: Weapon | None) -> bool:
    if item.kind is not PurchaseKind.WEAPON:
        return item.kind is not PurchaseKind.ARMOUR
    weapon = campaign.content.weapons[item.id]
    if not best:
        return True
    same_kind = weapon.strike.rng > 0 and weapon.strike.shooting == best.strike.shooting
    return same_kind and _weapon_value(weapon) > _weapon_value(best)


def _upgrades(campaign: Campaign, hunter: Hunter) -> Iterator[tuple[CampaignCommand, float]]:
    """Yields the advances, Armour and weapons that would strengthen a hunter, with their values."""
    kit, weapons, shoots = hunter.kit, campaign.content.weapons, _shoots(campaign, hunter)
    for what, value in (_ARCHER_VALUES if shoots else _ADVANCE_VALUES).items():
        yield commands.Advance(hunter.id, what), value
    if kit.armour not in campaign.content.armours:
        yield commands.Buy(hunter.id, PurchaseKind.ARMOUR, "light-armour"), _ARMOUR_VALUE
    held = [weapons[id] for id in kit.readied]
    if sum(each.hands for each in held) == 1 and "shield" not in kit.readied + kit.stowed:
        yield commands.Buy(hunter.id, PurchaseKind.WEAPON, "shield"), _ARMOUR_VALUE
    if not shoots and (own := [_weapon_value(each) for each in held if each.strike.rng]):
        for id in _BLADES:
            if (gain := _weapon_value(weapons[id]) - max(own)) > 0:
                yield commands.Buy(hunter.id, PurchaseKind.WEAPON, id), gain * _WEAPON_POINT_VALUE


def _buildings(campaign: Campaign, wanted: Collection[str]) -> Iterator[str]:
    """Yields the buildings that are `wanted` or would repay their price, and leave the week fed."""
    weeks = village.weeks_to_spring(campaign)
    wounded = sum(each.wound is Tier.SERIOUS for each in campaign.pack)
    raids = [each.raid for each in campaign.threats if each.countdown == 1]
    for id, building in campaign.content.story.buildings.items():
        value = building.eats_less * village.ration(campaign) * weeks / 100
        value += building.heals_serious * (wounded * 30 + weeks * 10)
        value += building.gear_discount / 100 * _RENOWN_VALUE * _WEEKLY_GEAR * weeks
        value += building.stops_raids * _HEARTH_VALUE * (RaidTarget.HEARTH in raids and weeks > 0)
        stays_fed = campaign.stores - building.stores >= village.ration(campaign)
        if (id in wanted or value > building.stores) and stays_fed:
            yield id


def _choice_value(campaign: Campaign, choice: StoryChoice) -> float:
    hunger = 1.5 if village.weeks_of_food(campaign) < 2 else 1
    small_gains = bool(choice.recruit) + bool(choice.item) + choice.heals_hunter
    return (
        choice.stores * hunger * (campaign.week < GUARDIAN_WEEK)
        + choice.renown * _RENOWN_VALUE
        + choice.hearths * _HEARTH_VALUE
        + choice.countdown * 60
        + choice.threat_wounds * 12
        + choice.dozen * 12
        + 40 * (small_gains - choice.wounds_hunter)
        + 70 * (bool(choice.raises) + choice.mends_scar - bool(choice.scar))
    )


def _offer_value(campaign: Campaign, offer: HuntOffer) -> float:
    threat, weeks = campaign.threat(offer.adversary), village.weeks_to_spring(campaign)
    if offer.kind is HuntKind.WILD or not threat:
        fed = village.weeks_of_food(campaign)
        haul = _HAUL_VALUE * (0.3 if fed >= weeks else 1 if fed < 2 else 0.7)
        is_contested = offer.twist in (Twist.RIVAL_CREW, Twist.WOLF_PACK)
        risk = 60 * bool(offer.adversary) + 50 * is_contested
        return haul + (_HEARTH_VALUE + _HAUL_VALUE) * (fed == 0) - risk
    raids = range(threat.countdown, weeks + 1, 3)
    harm = _HEARTH_VALUE * len(raids)
    if raids and threat.raid is RaidTarget.STORES:
        harm += campaign.stores * village.RAID_PERCENT // 100 - _HEARTH_VALUE
    fit = sum(each.is_person and each.wound is Tier.UNHURT for each in campaign.pack)
    readiness = min(fit / offers.party_limit(campaign, offer.kind), 1)
    urgency = 1 if threat.countdown == 1 else 0.6
    return _WIN_CHANCE * readiness * (harm * urgency + 15 * _RENOWN_VALUE)
