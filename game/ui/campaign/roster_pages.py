"""What the roster's shop pages offer one hunter, as the Pack builder's cards (L10, L11)."""

from collections import Counter
from collections.abc import Callable, Iterator
from operator import attrgetter

from game.campaign import commands, hunters
from game.campaign.commands import CampaignCommand
from game.campaign.spending import for_sale
from game.campaign.state import Campaign, Hunter, Possession
from game.campaign.wording import item_effects, item_name
from game.content.definitions import PurchaseKind
from game.model.terms import Role, Talent
from game.records.effect_descriptions import describe
from game.records.glossary import explain
from game.ui.packs.shop import armour_text, recruit_text
from game.ui.packs.shop_page import ShopItem, ShopSection

Item = ShopItem[CampaignCommand]
Section = ShopSection[CampaignCommand]
Page = Callable[[Campaign, Hunter], Iterator[Section]]

KIT, _ENLIST = "Kit", "Enlist"


def shop_pages(hunter: Hunter) -> dict[str, Page]:
    """The shop pages that a hunter can use, by name."""
    pages: dict[str, Page] = {}
    if hunter.is_person:
        pages |= {KIT: _kit, "Weapons": _weapons, "Gear": _gear}
    if hunter.role is Role.CAZADOR:
        pages["Rituals"] = _rituals
    return pages | {_ENLIST: _recruits}


def _text(campaign: Campaign, item: Possession) -> str:
    match item.kind:
        case PurchaseKind.ARMOUR:
            return armour_text(campaign.content.definitions.armour_choices[item.id])
        case PurchaseKind.TALENT:
            return entry.text if (entry := explain(Talent(item.id))) else ""
        case PurchaseKind.RECRUIT:
            return recruit_text(hunters.draft_of(campaign, []), item.id)
    return item_effects(campaign, item)


def _item(campaign: Campaign, item: Possession, command: CampaignCommand) -> Item:
    return ShopItem(item_name(campaign, item), _text(campaign, item), command)


def _kit(campaign: Campaign, hunter: Hunter) -> Iterator[Section]:
    kit, weapons = hunter.kit, campaign.content.weapons
    stash = [
        _item(campaign, item, commands.Equip(hunter.id, item.kind, item.id))._replace(
            state="Give" if number == 1 else f"Give (×{number})", chosen=item in campaign.won
        )
        for item, number in Counter(campaign.stash).items()
    ]
    note = f"Click one to give it to {hunter.name}" if stash else "Empty. Trophies are kept here"
    yield ShopSection("Stash", note, stash, column_count=2)
    carried = [
        _item(campaign, item, commands.Unequip(hunter.id, item.kind, item.id))._replace(
            state="To the stash"
        )
        for item in hunters.possessions(hunter)
    ]
    # By name, so that no card moves from under the pointer when a weapon is Readied or stowed.
    by_name = attrgetter("name")
    carried.sort(key=by_name)
    yield ShopSection("Carried", "The dead take their kit with them", carried, column_count=2)
    hands: list[Item] = [
        ShopItem(weapons[id].name, "", commands.SetReadied(hunter.id, id, not held), held, state)
        for ids, held, state in ((kit.readied, True, "Readied"), (kit.stowed, False, "Stowed"))
        for id in ids
    ]
    hands.sort(key=by_name)
    yield ShopSection("In hand", "Click to Ready or stow", hands, max(3, len(hands)), one_row=True)


def _on_sale(campaign: Campaign, hunter: Hunter, kind: PurchaseKind) -> list[Item]:
    """One kind's cards, the cheapest first. What can be had only once is marked if it is had."""
    prices, kit = for_sale(campaign, kind), hunter.kit
    had = kit.armour, *kit.rituals, *kit.talents
    return [
        _item(campaign, Possession(kind, id), commands.Buy(hunter.id, kind, id))._replace(
            chosen=id in had, state="Has it" if id in had else ""
        )
        for id in sorted(prices, key=prices.__getitem__)
    ]


def _weapons(campaign: Campaign, hunter: Hunter) -> Iterator[Section]:
    items = _on_sale(campaign, hunter, PurchaseKind.WEAPON)
    yield ShopSection("Weapons", "A hunter carries three. The Kit page makes room", items)


def _gear(campaign: Campaign, hunter: Hunter) -> Iterator[Section]:
    armours = _on_sale(campaign, hunter, PurchaseKind.ARMOUR)
    yield ShopSection("Armour", "What is taken off goes to the stash", armours, column_count=2)
    yield ShopSection("Special Gear", "", _on_sale(campaign, hunter, PurchaseKind.GEAR))


def _rituals(campaign: Campaign, hunter: Hunter) -> Iterator[Section]:
    kit, content = hunter.kit, campaign.content
    carried = [content.weapons[id] for id in kit.readied + kit.stowed]
    yield ShopSection("Rituals", "", _on_sale(campaign, hunter, PurchaseKind.RITUAL))
    for symbol in [weapon for weapon in carried if weapon.lore][:1]:
        favours: list[Item] = [
            ShopItem(
                content.rituals[id].name,
                "",
                commands.SetRituals(hunter.id, kit.book, id),
                id == kit.symbol,
            )
            for id in kit.rituals
        ]
        yield ShopSection(symbol.name, "It favours one known Ritual", favours, one_row=True)
    for book in [weapon for weapon in carried if weapon.pages][:1]:
        written: list[Item] = []
        for id, ritual in content.rituals.items():
            pages = (
                tuple(each for each in kit.book if each != id)
                if id in kit.book
                else (*kit.book, id)
            )
            command = commands.SetRituals(hunter.id, pages, kit.symbol)
            written.append(
                ShopItem(ritual.name, "", command, id in kit.book, more=describe(ritual))
            )
        yield ShopSection(book.name, f"{len(kit.book)} of {book.pages}", written)
    talents = _on_sale(campaign, hunter, PurchaseKind.TALENT)
    yield ShopSection("Talents", "Each counts only when its optional rule is on", talents, 1)


def _recruits(campaign: Campaign, hunter: Hunter) -> Iterator[Section]:
    items = [
        _item(campaign, Possession(PurchaseKind.RECRUIT, id), commands.Enlist(id, hunter.player))
        for id in for_sale(campaign, PurchaseKind.RECRUIT)
    ]
    note = (
        f"For player {hunter.player}"
        if campaign.players > 1
        else "Someone to go when others must rest"
    )
    yield ShopSection(_ENLIST, note, items, column_count=2)
