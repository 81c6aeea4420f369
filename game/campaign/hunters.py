"""Hunters: their profiles, and how they join and leave the Pack (L6, L8, L9)."""

from collections import Counter
from collections.abc import Sequence
from itertools import count

from msgspec.structs import asdict, replace

from game.campaign.state import (
    Campaign,
    CampaignEvent,
    Hunter,
    HunterId,
    HunterStatus,
    Kit,
    NewsKind,
    Possession,
)
from game.campaign.transaction import Transaction, dice_for
from game.content.definitions import NO_ARMOUR, PurchaseKind
from game.content.io.names import fold
from game.content.packs.draft import DraftMember, PackDraft, default_member
from game.content.packs.legality import CEILINGS
from game.model.errors import IllegalCommandError
from game.model.profiles import Profile, Scar
from game.model.terms import Role, Skill, Stat, Tier

UNRESTED_WOUND = Scar(
    id="unrested-wound",
    name="Unrested Wound",
    text="The stitches have had no time to take.",
    stats={Stat.WND: -3},
    rule="L7",
)


def member_of(hunter: Hunter) -> DraftMember:
    """A hunter as the Pack builder holds it, with no scars."""
    raised: dict[Stat | Skill, int] = dict([*hunter.stats.items(), *hunter.skills.items()])
    return DraftMember(
        name=hunter.name,
        profile=hunter.profile,
        player=hunter.player,
        raised=raised,
        **asdict(hunter.kit),
    )


def kit_of(member: DraftMember) -> Kit:
    return Kit(**{field: getattr(member, field) for field in Kit.__struct_fields__})


def draft_of(campaign: Campaign, hunters: Sequence[Hunter]) -> PackDraft:
    """Some hunters as a draft for the Pack builder's parts. Its ledger means nothing here."""
    members, definitions = tuple(map(member_of, hunters)), campaign.content.definitions
    return PackDraft(
        name=campaign.pack_name, veteran=True, members=members, definitions=definitions
    )


def rating(campaign: Campaign, hunter: Hunter, what: Stat | Skill) -> int:
    """A hunter's Stat or Skill, before Armour, artifacts and scars."""
    if isinstance(what, Skill):
        return hunter.skills.get(what, 0)
    own = campaign.content.recruits[hunter.profile].unarmoured.stats
    return own[what] + hunter.stats.get(what, 0)


def profile_of(campaign: Campaign, hunter: Hunter) -> Profile:
    """A hunter as it would come to the table this week, with its wound and scars (L7, L8)."""
    draft = draft_of(campaign, [hunter])
    profile = draft.profile(draft.members[0])
    scars = [campaign.content.story.scars[id] for id in hunter.scars]
    scars += [UNRESTED_WOUND] if hunter.wound is Tier.SERIOUS else []
    changes = {stat: sum(scar.stats.get(stat, 0) for scar in scars) for stat in profile.stats}
    return replace(
        profile,
        role=hunter.role,
        stats={stat: _scarred(stat, n, changes[stat]) for stat, n in profile.stats.items()},
        immune=tuple(dict.fromkeys(each for scar in scars for each in scar.immune)),
        scars=tuple(scars),
        face=hunter.face,
        colour=hunter.id,
    )


def _scarred(stat: Stat, usual: int, change: int) -> int:
    """L8: a Stat with its scars' change, which takes it neither below 1 nor over its ceiling."""
    ceiling = max(usual, CEILINGS.get(stat, usual))
    return min(max(usual + change, min(usual, 1)), ceiling)


def is_fit(hunter: Hunter) -> bool:
    """Whether a hunter may go out this week (L7)."""
    return hunter.status is HunterStatus.ACTIVE and hunter.wound is not Tier.CRITICAL


def fewest_fit(campaign: Campaign) -> int:
    """L9: the number of fit Characters below which a volunteer comes."""
    return max(2, campaign.players)


def active_hunter(campaign: Campaign, id: HunterId) -> Hunter:
    """The member of the Pack with this id, or IllegalCommandError."""
    if not any(each.id == id for each in campaign.pack):
        raise IllegalCommandError("That hunter is not in the Pack.")
    return campaign.hunters[id]


def companions_of(campaign: Campaign, player: int) -> list[Hunter]:
    """A player's Companions, beasts included."""
    roles = Role.COMPANION, Role.BEAST
    return [each for each in campaign.pack if each.player == player and each.role in roles]


def possessions(hunter: Hunter) -> list[Possession]:
    """All that a hunter carries. An artifact's weapon is the artifact."""
    kit = hunter.kit
    held = {
        PurchaseKind.WEAPON: [id for id in kit.readied + kit.stowed if id not in kit.artifacts],
        PurchaseKind.ARMOUR: [kit.armour] if kit.armour != NO_ARMOUR else [],
        PurchaseKind.GEAR: list(kit.gear),
        PurchaseKind.ARTIFACT: list(kit.artifacts),
    }
    return [Possession(kind, id) for kind, ids in held.items() for id in ids]


def add_hunter(change: Transaction, member: DraftMember, history: str) -> Hunter:
    """Adds a member to the Pack, with a face and a line of character. A blank name is drawn."""
    campaign, story = change.campaign, change.campaign.content.story
    id, role = len(campaign.hunters), campaign.content.recruits[member.profile].unarmoured.role
    dice, is_person = dice_for(campaign.seed, "hunter", id), role in (Role.CAZADOR, Role.COMPANION)
    names = story.names if is_person else story.animal_names
    lines = story.characters if is_person else story.animal_characters
    taken = {fold(each.name) for each in campaign.hunters}
    used_lines = {each.character for each in campaign.hunters}
    wanted = member.name or dice.pick([n for n in names if fold(n) not in taken] or names)
    numbered = (wanted if n == 1 else f"{wanted} {n}" for n in count(1))
    name = next(each for each in numbered if fold(each) not in taken)
    hunter = Hunter(
        id=id,
        name=name,
        face=name,
        character=dice.pick([line for line in lines if line not in used_lines] or lines),
        profile=member.profile,
        role=role,
        player=member.player,
        kit=kit_of(member),
        stats={what: n for what, n in member.raised.items() if isinstance(what, Stat)},
        skills={what: n for what, n in member.raised.items() if isinstance(what, Skill)},
    )
    change.update(hunters=(*campaign.hunters, hunter))
    change.add_history(id, history)
    return change.campaign.hunters[id]


def add_recruit(change: Transaction, profile: str, player: int, history: str) -> Hunter:
    member = default_member(change.campaign.content.definitions, profile, "", player)
    return add_hunter(change, member, history)


def add_volunteer(change: Transaction, player: int) -> Hunter:
    """Adds a Companion of one of the cheapest kinds, for nothing (L9)."""
    content = change.campaign.content
    prices = content.prices[PurchaseKind.RECRUIT]
    kinds = [id for id, each in content.recruits.items() if each.unarmoured.role is Role.COMPANION]
    cheapest = [id for id in kinds if prices[id] == min(prices[each] for each in kinds)]
    profile = change.dice("volunteer", len(change.campaign.hunters)).pick(cheapest)
    return add_recruit(change, profile, player, "Volunteered.")


def call_volunteers(change: Transaction) -> None:
    """L9: volunteers come until the Pack is large enough to hunt."""
    players = range(1, change.campaign.players + 1)
    while True:
        fit = Counter(
            each.player for each in change.campaign.pack if each.is_person and is_fit(each)
        )
        if fit.total() >= fewest_fit(change.campaign):
            return
        hunter = add_volunteer(change, min(players, key=lambda player: fit[player]))
        kind = change.campaign.content.recruits[hunter.profile].unarmoured.name
        details = (f"Too few are fit to hunt, so this {kind} joins for nothing.",)
        title = f"{hunter.name} volunteers"
        change.emit(CampaignEvent(NewsKind.VOLUNTEER, title, hunter.character, details, hunter.id))


def send_away(change: Transaction, hunter: Hunter, history: str) -> None:
    """Takes a Companion out of the Pack. It leaves behind all but a recruit's own kit."""
    usual = default_member(change.campaign.content.definitions, hunter.profile, hunter.name)
    own = Counter(possessions(replace(hunter, kit=kit_of(usual))))
    left = (Counter(possessions(hunter)) - own).elements()
    change.update(stash=(*change.campaign.stash, *left))
    change.update_hunter(hunter.id, status=HunterStatus.LEFT, kit=kit_of(usual))
    change.add_history(hunter.id, history)


def promote(change: Transaction, id: HunterId | None) -> None:
    """L9: gives the first leaderless player a Cazador."""
    player = change.campaign.leaderless[0]
    hunter = add_volunteer(change, player) if id is None else active_hunter(change.campaign, id)
    if hunter.role is not Role.COMPANION:
        raise IllegalCommandError("Only a Companion can be promoted.")
    change.update_hunter(hunter.id, role=Role.CAZADOR, player=player)
    change.add_history(hunter.id, "Became a Cazador.")
    details = ("A Cazador learns Skills and Rituals, and may live through a mortal wound.",)
    title = f"{hunter.name} takes the lead"
    change.emit(CampaignEvent(NewsKind.PROMOTION, title, hunter.character, details, hunter.id))
