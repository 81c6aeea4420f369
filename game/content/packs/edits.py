"""The Pack builder's edits, as pure functions of a `PackDraft`.

Start from `new_draft` or `catalogue.draft`. Members are given by their index in `draft.members`.
Each edit returns a new draft and refuses nothing, so a control tries its edit and keeps it only if
`legality.refusal` finds no fault. `renown.ledger` gives the cost. The Pack's own fields change by
`replace`, and a member's name, player and symbol by `update_member`.
"""

from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from game.content.catalogue import extend_definitions
from game.content.definitions import Definitions, PurchaseKind
from game.content.io.names import fold
from game.content.packs.draft import DraftMember, PackDraft, default_member
from game.content.packs.renown import TALENTS, price
from game.content.profiles.equipment import Armour
from game.model.profiles import Artifact, Gear, Profile, Ritual, Weapon
from game.model.setup import HANDS
from game.model.terms import Role, Skill, Stat, Talent

_LISTS = {
    PurchaseKind.GEAR: "gear",
    PurchaseKind.RITUAL: "rituals",
    PurchaseKind.TALENT: "talents",
    PurchaseKind.ARTIFACT: "artifacts",
}


class ItemForSale(NamedTuple):
    """Something that a Pack can buy, with its list price."""

    id: str
    name: str
    renown: int
    """The list price, which a first weapon and a Cazador's own Armour are spared."""


def new_draft(
    definitions: Definitions, name: str = "New Pack", herd_hunt: bool = False
) -> PackDraft:
    """Returns a draft of one new Cazador, with all its Renown unspent."""
    copied = extend_definitions(definitions, ())
    empty = PackDraft(name=name, herd_hunt=herd_hunt, members=(), definitions=copied)
    return add_member(empty, "cazador")


def items_for_sale(draft: PackDraft, kind: PurchaseKind) -> list[ItemForSale]:
    """Lists everything of one kind, affordable or not. An artifact includes its weapon."""
    definitions = draft.definitions
    weapons = {id: w for id, w in definitions.weapons.items() if definitions.is_for_sale(id)}
    gear = {id: each for id, each in definitions.gear.items() if definitions.is_for_sale(id)}
    if kind is PurchaseKind.TALENT:
        return [ItemForSale(str(each), each.label, renown) for each, renown in TALENTS.items()]
    items: dict[PurchaseKind, Mapping[str, Weapon | Armour | Gear | Ritual | Artifact | Profile]]
    items = {
        PurchaseKind.WEAPON: weapons,
        PurchaseKind.ARMOUR: definitions.armour_choices,
        PurchaseKind.GEAR: gear,
        PurchaseKind.RITUAL: definitions.rituals,
        PurchaseKind.ARTIFACT: definitions.artifacts,
        PurchaseKind.RECRUIT: {id: each.unarmoured for id, each in definitions.recruits.items()},
    }
    return [ItemForSale(id, each.name, price(draft, kind, id)) for id, each in items[kind].items()]


def owned(member: DraftMember, kind: PurchaseKind) -> tuple[str, ...]:
    """The ids of what a member has of one kind."""
    if kind in _LISTS:
        return tuple(getattr(member, _LISTS[kind]))
    if kind is PurchaseKind.ARMOUR:
        return (member.armour,)
    return member.weapons if kind is PurchaseKind.WEAPON else ()


def update_member(draft: PackDraft, index: int, **fields: object) -> PackDraft:
    """Replaces these fields of one member."""
    members = list(draft.members)
    members[index] = replace(members[index], **fields)
    return replace(draft, members=tuple(members))


def add_member(draft: PackDraft, profile: str, player: int = 1) -> PackDraft:
    """Adds a member, named after its profile. A Cazador takes the next free player."""
    bare, taken = draft.definitions.profiles[profile], {fold(each.name) for each in draft.members}
    names = (bare.name if n == 1 else f"{bare.name} {n}" for n in count(1))
    name = next(name for name in names if fold(name) not in taken)
    if bare.role is Role.CAZADOR:
        led = {each.player for each in draft.members if draft.role(each) is Role.CAZADOR}
        player = next(n for n in count(player) if n not in led)
    member = default_member(draft.definitions, profile, name, player)
    return replace(draft, members=(*draft.members, member))


def remove_member(draft: PackDraft, index: int) -> PackDraft:
    return replace(draft, members=draft.members[:index] + draft.members[index + 1 :])


def train(draft: PackDraft, index: int, what: Stat | Skill, points: int = 1) -> PackDraft:
    """Adds points to a Stat or a Skill, or takes them back if they are negative."""
    raised = draft.members[index].raised
    raised = raised | {what: raised.get(what, 0) + points}
    return update_member(draft, index, raised={each: n for each, n in raised.items() if n})


def buy(draft: PackDraft, index: int, kind: PurchaseKind, id: str) -> PackDraft:
    """Buys one item. A weapon is Readied if a hand is free; Armour replaces what was worn."""
    member = draft.members[index]
    match kind:
        case PurchaseKind.RECRUIT:
            return add_member(draft, id, member.player)
        case PurchaseKind.ARMOUR:
            return update_member(draft, index, armour=id)
        case PurchaseKind.WEAPON if _hands(draft, (*member.readied, id)) <= HANDS:
            return update_member(draft, index, readied=(*member.readied, id))
        case PurchaseKind.WEAPON:
            return update_member(draft, index, stowed=(*member.stowed, id))
    thing = Talent(id) if kind is PurchaseKind.TALENT else id
    return update_member(draft, index, **{_LISTS[kind]: (*owned(member, kind), thing)})


def sell(draft: PackDraft, index: int, kind: PurchaseKind, id: str) -> PackDraft:
    """Removes one item, and whatever depended on it. For a member, see `remove_member`."""
    member = draft.members[index]
    if kind is PurchaseKind.ARMOUR:
        return update_member(draft, index, armour=draft.recruit(member).armour)
    field = _LISTS.get(kind, "stowed" if id in member.stowed else "readied")
    after = update_member(draft, index, **{field: _without_one(getattr(member, field), id)})
    if kind is PurchaseKind.ARTIFACT and id in member.weapons:
        after = sell(after, index, PurchaseKind.WEAPON, id)
    return _drop_orphaned_rituals(after, index)


def ready_weapon(draft: PackDraft, index: int, id: str) -> PackDraft:
    """Readies a stowed weapon or an artifact, stowing those held longest to make room."""
    member = draft.members[index]
    held, away = (*member.readied, id), _without_one(member.stowed, id)
    while _hands(draft, held) > HANDS:
        held, away = held[1:], (*away, held[0])
    return update_member(draft, index, readied=held, stowed=away)


def stow_weapon(draft: PackDraft, index: int, id: str) -> PackDraft:
    member = draft.members[index]
    held = _without_one(member.readied, id)
    return update_member(draft, index, readied=held, stowed=(*member.stowed, id))


def set_kit(draft: PackDraft, index: int, kit: tuple[str, ...]) -> PackDraft:
    """Replaces all of a member's weapons with these."""
    after = update_member(draft, index, readied=(), stowed=())
    for id in kit:
        after = buy(after, index, PurchaseKind.WEAPON, id)
    return _drop_orphaned_rituals(after, index)


def toggle_book_ritual(draft: PackDraft, index: int, ritual: str) -> PackDraft:
    """Writes a Ritual in a member's Book, at no cost, or removes it if it was there."""
    book = draft.members[index].book
    book = _without_one(book, ritual) if ritual in book else (*book, ritual)
    return update_member(draft, index, book=book)


def _hands(draft: PackDraft, weapons: tuple[str, ...]) -> int:
    return sum(draft.definitions.weapons[id].hands for id in weapons)


def _without_one(ids: tuple[str, ...], id: str) -> tuple[str, ...]:
    place = ids.index(id) if id in ids else len(ids)
    return ids[:place] + ids[place + 1 :]


def _drop_orphaned_rituals(draft: PackDraft, index: int) -> PackDraft:
    """Clears a Book's Rituals with no Book, and a favour with no Symbol or no Ritual."""
    member = draft.members[index]
    weapons = [draft.definitions.weapons[id] for id in member.weapons]
    book = member.book if any(each.pages for each in weapons) else ()
    favours = member.symbol in member.rituals and any(each.lore for each in weapons)
    return update_member(draft, index, book=book, symbol=member.symbol if favours else None)
