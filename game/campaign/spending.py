"""Spending between hunts: buildings, recruits, advances and kit (L10, L12)."""

from msgspec import Struct

from game.campaign import commands, hunters, village
from game.campaign.state import Campaign, CampaignEvent, Hunter, HunterId, NewsKind, Possession
from game.campaign.transaction import Transaction
from game.campaign.wording import building_effects, item_name
from game.content.definitions import NO_ARMOUR, PurchaseKind
from game.content.io.names import fold
from game.content.io.schema import is_one_line
from game.content.packs import edits
from game.content.packs.draft import PackDraft
from game.content.packs.legality import CEILINGS, MOST_COMPANIONS, kit_refusal
from game.content.packs.renown import TALENTS
from game.model.errors import IllegalCommandError
from game.model.terms import Role, Skill, Stat, Tier

WOUND_PRICE = 3
PRICE_FACTOR = 3
"""L10: how many times its list price a thing costs, which is in step with an advance."""
LONGEST_HUNTER_NAME = 40
_RECRUIT_ROLES = Role.COMPANION, Role.BEAST, Role.PACK_ANIMAL
_DISCOUNTED = PurchaseKind.WEAPON, PurchaseKind.ARMOUR, PurchaseKind.GEAR
_LEARNT = PurchaseKind.RITUAL, PurchaseKind.TALENT


class Price(Struct, frozen=True):
    """What a command costs."""

    stores: int = 0
    renown: int = 0


def for_sale(campaign: Campaign, kind: PurchaseKind) -> dict[str, int]:
    """The price in Renown of each thing of a kind that can be bought, by id."""
    content = campaign.content
    listed = content.prices.get(kind, {})
    if kind is PurchaseKind.TALENT:
        listed = {str(talent): renown for talent, renown in TALENTS.items()}
    elif kind is PurchaseKind.RECRUIT:
        roles = {id: content.recruits[id].unarmoured.role for id in listed}
        listed = {id: renown for id, renown in listed.items() if roles[id] in _RECRUIT_ROLES}
    prices = {id: PRICE_FACTOR * renown for id, renown in listed.items()}
    if kind in _DISCOUNTED:
        return {id: village.gear_price(campaign, renown) for id, renown in prices.items()}
    return prices


def advance_price(campaign: Campaign, hunter: Hunter, what: Stat | Skill) -> int:
    """L10: an Attribute or SPD costs its new rating, a Skill twice that, and a WND 3."""
    if what not in CEILINGS:
        raise IllegalCommandError(f"{what.label} cannot be advanced.")
    new = hunters.rating(campaign, hunter, what) + 1
    return WOUND_PRICE if what is Stat.WND else 2 * new if isinstance(what, Skill) else new


def price(campaign: Campaign, command: commands.CampaignCommand) -> Price:
    """What a command costs. Raises IllegalCommandError if it names nothing that has a price."""
    match command:
        case commands.Build(building):
            if building not in campaign.content.story.buildings:
                raise IllegalCommandError("There is no such building.")
            return Price(stores=campaign.content.story.buildings[building].stores)
        case commands.Advance(hunter, what):
            advancing = hunters.active_hunter(campaign, hunter)
            return Price(renown=advance_price(campaign, advancing, what))
        case commands.Enlist(profile):
            return _sale_price(campaign, PurchaseKind.RECRUIT, profile)
        case commands.Buy(_, kind, id):
            return _sale_price(campaign, kind, id)
    return Price()


def spend(change: Transaction, command: commands.VillageCommand) -> None:
    """Carries out a command of the village phase. A limit is refused before a lack of funds."""
    before, cost = change.campaign, price(change.campaign, command)
    who, text, advance = None, "", ""
    match command:
        case commands.Build(building):
            title, text = _build(change, building)
        case commands.Enlist(profile, player):
            recruit = _enlist(change, profile, player)
            who, title, text = recruit.id, f"{recruit.name} enlists", recruit.character
        case commands.Dismiss(id):
            who, title = id, _dismiss(change, hunters.active_hunter(before, id))
        case commands.Advance(id, what):
            who, title = id, _advance(change, hunters.active_hunter(before, id), what)
            advance = str(what)
        case _:
            who = command.hunter
            title = _change_kit(change, hunters.active_hunter(before, who), command)
    if cost.stores > before.stores:
        raise IllegalCommandError(
            f"That takes {cost.stores} RU, and the Stores hold {before.stores}."
        )
    if cost.renown > before.renown:
        raise IllegalCommandError(f"That takes {cost.renown} Renown, and you have {before.renown}.")
    if title:
        paid = CampaignEvent(
            NewsKind.PURCHASE,
            title,
            text,
            hunter=who,
            stores=-cost.stores,
            renown=-cost.renown,
            advance=advance,
        )
        change.emit(paid, is_news=False)


def rename(change: Transaction, id: HunterId, name: str) -> None:
    hunter, name = hunters.active_hunter(change.campaign, id), " ".join(name.split())
    if not (0 < len(name) <= LONGEST_HUNTER_NAME and is_one_line(name)):
        raise IllegalCommandError(f"A name has 1 to {LONGEST_HUNTER_NAME} letters.")
    if any(fold(each.name) == fold(name) and each.id != hunter.id for each in change.campaign.pack):
        raise IllegalCommandError("Somebody in the Pack has that name.")
    change.update_hunter(id, name=name)


def raise_rating(change: Transaction, hunter: Hunter, what: Stat | Skill) -> None:
    if isinstance(what, Skill):
        skills = hunter.skills | {what: hunter.skills.get(what, 0) + 1}
        change.update_hunter(hunter.id, skills=skills)
    else:
        change.update_hunter(hunter.id, stats=hunter.stats | {what: hunter.stats.get(what, 0) + 1})


def _sale_price(campaign: Campaign, kind: PurchaseKind, id: str) -> Price:
    prices = for_sale(campaign, kind)
    if id not in prices:
        raise IllegalCommandError("That is not for sale.")
    return Price(renown=prices[id])


def _build(change: Transaction, id: str) -> tuple[str, str]:
    building = change.campaign.content.story.buildings[id]
    if id in change.campaign.buildings:
        raise IllegalCommandError(f"The {building.name} is built already.")
    change.update(buildings=(*change.campaign.buildings, id))
    for hunter in change.campaign.pack if building.heals_serious else ():
        if hunter.wound is Tier.SERIOUS:
            change.update_hunter(hunter.id, wound=Tier.UNHURT)
    return f"The {building.name} is built", building_effects(building)


def _enlist(change: Transaction, profile: str, player: int) -> Hunter:
    campaign = change.campaign
    if not 1 <= player <= campaign.players:
        raise IllegalCommandError("There is no such player.")
    if campaign.content.recruits[profile].unarmoured.role is Role.PACK_ANIMAL:
        if any(each.role is Role.PACK_ANIMAL for each in campaign.pack):
            raise IllegalCommandError("A Pack has at most one pack animal.")
    elif len(hunters.companions_of(campaign, player)) >= MOST_COMPANIONS:
        raise IllegalCommandError(f"A Cazador enlists at most {MOST_COMPANIONS} Companions.")
    return hunters.add_recruit(change, profile, player, "Enlisted.")


def _dismiss(change: Transaction, hunter: Hunter) -> str:
    if hunter.role is Role.CAZADOR:
        raise IllegalCommandError("A Cazador cannot be sent away.")
    others = [each for each in change.campaign.pack if each.is_person and each.id != hunter.id]
    if sum(map(hunters.is_fit, others)) < hunters.fewest_fit(change.campaign):
        raise IllegalCommandError("That would leave too few to hunt.")
    hunters.send_away(change, hunter, "Was sent away.")
    return f"{hunter.name} is sent away"


def _advance(change: Transaction, hunter: Hunter, what: Stat | Skill) -> str:
    new = hunters.rating(change.campaign, hunter, what) + 1
    if hunter.role is Role.PACK_ANIMAL:
        raise IllegalCommandError("A pack animal does not advance.")
    if isinstance(what, Skill) and hunter.role is not Role.CAZADOR:
        raise IllegalCommandError("Only a Cazador has Skills.")
    if new > CEILINGS[what]:
        raise IllegalCommandError(f"The ceiling of {what.label} is {CEILINGS[what]}.")
    raise_rating(change, hunter, what)
    return f"{hunter.name} advances to {what.label} {new}"


def _change_kit(change: Transaction, hunter: Hunter, command: commands.KitCommand) -> str:
    """Changes a hunter's kit by the Pack builder's edits, and returns the title of a purchase."""
    if not hunter.is_person:
        raise IllegalCommandError(f"{hunter.name} carries no kit.")
    draft, title = hunters.draft_of(change.campaign, [hunter]), ""
    match command:
        case commands.Buy(_, kind, id):
            draft = _give(change, hunter, draft, Possession(kind, id))
            verb = "learns" if kind in _LEARNT else "buys:"
            title = f"{hunter.name} {verb} {item_name(change.campaign, Possession(kind, id))}"
        case commands.Equip(_, kind, id):
            stash = list(change.campaign.stash)
            if Possession(kind, id) not in stash:
                raise IllegalCommandError("That is not in the stash.")
            stash.remove(Possession(kind, id))
            change.update(stash=tuple(stash))
            draft = _give(change, hunter, draft, Possession(kind, id))
        case commands.Unequip(_, kind, id):
            draft = _take(change, hunter, draft, Possession(kind, id))
        case commands.SetReadied(_, weapon, readied):
            draft = _set_readied(draft, weapon, readied)
        case commands.SetRituals(_, book, symbol):
            if not set(book) <= set(change.campaign.content.rituals):
                raise IllegalCommandError("There is no such Ritual.")
            draft = edits.update_member(draft, 0, book=book, symbol=symbol)
    if reason := kit_refusal(draft, draft.members[0]):
        raise IllegalCommandError(reason)
    change.update_hunter(hunter.id, kit=hunters.kit_of(draft.members[0]))
    return title


def _give(change: Transaction, hunter: Hunter, draft: PackDraft, item: Possession) -> PackDraft:
    if item.kind is PurchaseKind.RECRUIT:
        raise IllegalCommandError("A recruit is enlisted, not carried.")
    if item.kind in _LEARNT and hunter.role is not Role.CAZADOR:
        raise IllegalCommandError(f"Only a Cazador learns a {item.kind.label}.")
    if item.kind is PurchaseKind.ARTIFACT and hunter.kit.artifacts:
        raise IllegalCommandError("In a campaign, a hunter bears only one artifact.")
    once = item.kind in (*_LEARNT, PurchaseKind.ARMOUR)
    if once and item.id in edits.owned(draft.members[0], item.kind):
        raise IllegalCommandError(f"{hunter.name} has that already.")
    if item.kind is PurchaseKind.ARMOUR and hunter.kit.armour != NO_ARMOUR:
        change.update(stash=(*change.campaign.stash, Possession(item.kind, hunter.kit.armour)))
    return edits.buy(draft, 0, item.kind, item.id)


def _take(change: Transaction, hunter: Hunter, draft: PackDraft, item: Possession) -> PackDraft:
    if item not in hunters.possessions(hunter):
        raise IllegalCommandError(f"{hunter.name} does not carry that.")
    change.update(stash=(*change.campaign.stash, item))
    if item.kind is PurchaseKind.ARMOUR:
        return edits.update_member(draft, 0, armour=NO_ARMOUR)
    return edits.sell(draft, 0, item.kind, item.id)


def _set_readied(draft: PackDraft, weapon: str, readied: bool) -> PackDraft:
    member = draft.members[0]
    if weapon not in (member.stowed if readied else member.readied):
        raise IllegalCommandError(
            f"{member.name} has no such weapon to {'Ready' if readied else 'stow'}."
        )
    return (edits.ready_weapon if readied else edits.stow_weapon)(draft, 0, weapon)
