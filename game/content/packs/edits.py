"""The Pack builder's edits, as pure functions of a `PackDraft`.

Start from `new_draft` or `catalogue.draft`. Members are given by their index in `draft.members`.
Each edit returns a new draft and refuses nothing, so a control tries its edit and keeps it only if
`legality.refusal` finds no fault. `renown.ledger` gives the cost. The Pack's own fields change by
`replace`, and a member's name, player and symbol by `update_member`.
"""

from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from game.content.catalogue import extend_definitions
from game.content.definitions import Definitions, PurchaseKind
from game.content.io.files import fold
from game.content.packs.draft import DraftMember, PackDraft, default_member
from game.content.packs.renown import TALENTS, price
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
    empty = PackDraft(
        name=name, herd_hunt=herd_hunt, members=(), definitions=extend_definitions(definitions, ())
    )
    return add_member(empty, "cazador")


def items_for_sale(draft: PackDraft, purchase_kind: PurchaseKind) -> list[ItemForSale]:
    """Lists everything of one kind, affordable or not. An artifact includes its weapon."""
    definitions = draft.definitions
    names = {
        PurchaseKind.WEAPON: {
            id: w.name for id, w in definitions.weapons.items() if id not in definitions.artifacts
        },
        PurchaseKind.ARMOUR: {id: each.name for id, each in definitions.armour_choices.items()},
        PurchaseKind.GEAR: {id: each.name for id, each in definitions.gear.items()},
        PurchaseKind.RITUAL: {id: each.name for id, each in definitions.rituals.items()},
        PurchaseKind.TALENT: {str(talent): talent.label for talent in TALENTS},
        PurchaseKind.ARTIFACT: {id: each.name for id, each in definitions.artifacts.items()},
        PurchaseKind.RECRUIT: {
            id: each.unarmoured.name for id, each in definitions.recruits.items()
        },
    }
    return [
        ItemForSale(id, name, price(draft, purchase_kind, id))
        for id, name in names[purchase_kind].items()
    ]


def owned(draft_member: DraftMember, purchase_kind: PurchaseKind) -> tuple[str, ...]:
    """The ids of what a member has of one kind."""
    alone = {
        PurchaseKind.WEAPON: draft_member.weapons,
        PurchaseKind.ARMOUR: (draft_member.armour,),
        PurchaseKind.RECRUIT: (),
    }
    return (
        alone[purchase_kind]
        if purchase_kind in alone
        else getattr(draft_member, _LISTS[purchase_kind])
    )


def update_member(draft: PackDraft, member: int, **fields: object) -> PackDraft:
    """Replaces these fields of one member."""
    members = list(draft.members)
    members[member] = replace(members[member], **fields)
    return replace(draft, members=tuple(members))


def add_member(draft: PackDraft, profile: str, player: int = 1) -> PackDraft:
    """Adds a member, named after its profile. A Cazador takes the next free player."""
    bare, taken = draft.definitions.profiles[profile], {fold(each.name) for each in draft.members}
    names = (bare.name if n == 1 else f"{bare.name} {n}" for n in count(1))
    name = next(name for name in names if fold(name) not in taken)
    if bare.role is Role.CAZADOR:
        led = {each.player for each in draft.members if draft.role(each) is Role.CAZADOR}
        player = next(n for n in count(player) if n not in led)
    return replace(
        draft, members=(*draft.members, default_member(draft.definitions, profile, name, player))
    )


def remove_member(draft: PackDraft, member: int) -> PackDraft:
    return replace(draft, members=draft.members[:member] + draft.members[member + 1 :])


def train(draft: PackDraft, member: int, what: Stat | Skill, points: int = 1) -> PackDraft:
    """Adds points to a Stat or a Skill, or takes them back if they are negative."""
    raised = draft.members[member].raised
    raised = raised | {what: raised.get(what, 0) + points}
    return update_member(draft, member, raised={each: n for each, n in raised.items() if n})


def buy(draft: PackDraft, member: int, purchase_kind: PurchaseKind, id: str) -> PackDraft:
    """Buys one item. A weapon is Readied if a hand is free; Armour replaces what was worn."""
    draft_member = draft.members[member]
    match purchase_kind:
        case PurchaseKind.RECRUIT:
            return add_member(draft, id, draft_member.player)
        case PurchaseKind.ARMOUR:
            return update_member(draft, member, armour=id)
        case PurchaseKind.WEAPON if _hands(draft, (*draft_member.readied, id)) <= HANDS:
            return update_member(draft, member, readied=(*draft_member.readied, id))
        case PurchaseKind.WEAPON:
            return update_member(draft, member, stowed=(*draft_member.stowed, id))
    thing = Talent(id) if purchase_kind is PurchaseKind.TALENT else id
    return update_member(
        draft, member, **{_LISTS[purchase_kind]: (*owned(draft_member, purchase_kind), thing)}
    )


def sell(draft: PackDraft, member: int, purchase_kind: PurchaseKind, id: str) -> PackDraft:
    """Removes one item, and whatever depended on it. For a member, see `remove_member`."""
    draft_member = draft.members[member]
    if purchase_kind is PurchaseKind.ARMOUR:
        return update_member(draft, member, armour=draft.recruit(draft_member).armour)
    field = _LISTS.get(purchase_kind, "stowed" if id in draft_member.stowed else "readied")
    after = update_member(draft, member, **{field: _without_one(getattr(draft_member, field), id)})
    if purchase_kind is PurchaseKind.ARTIFACT and id in draft_member.weapons:
        after = sell(after, member, PurchaseKind.WEAPON, id)
    return _drop_orphaned_rituals(after, member)


def ready_weapon(draft: PackDraft, member: int, id: str) -> PackDraft:
    """Readies a stowed weapon or an artifact, stowing those held longest to make room."""
    draft_member = draft.members[member]
    held, away = (*draft_member.readied, id), _without_one(draft_member.stowed, id)
    while _hands(draft, held) > HANDS:
        held, away = held[1:], (*away, held[0])
    return update_member(draft, member, readied=held, stowed=away)


def stow_weapon(draft: PackDraft, member: int, id: str) -> PackDraft:
    draft_member = draft.members[member]
    return update_member(
        draft,
        member,
        readied=_without_one(draft_member.readied, id),
        stowed=(*draft_member.stowed, id),
    )


def set_kit(draft: PackDraft, member: int, kit: tuple[str, ...]) -> PackDraft:
    """Replaces all of a member's weapons with these."""
    after = update_member(draft, member, readied=(), stowed=())
    for id in kit:
        after = buy(after, member, PurchaseKind.WEAPON, id)
    return _drop_orphaned_rituals(after, member)


def toggle_book_ritual(draft: PackDraft, member: int, ritual: str) -> PackDraft:
    """Writes a Ritual in a member's Book, at no cost, or removes it if it was there."""
    book = draft.members[member].book
    return update_member(
        draft, member, book=_without_one(book, ritual) if ritual in book else (*book, ritual)
    )


def _hands(draft: PackDraft, weapons: tuple[str, ...]) -> int:
    return sum(draft.definitions.weapons[id].hands for id in weapons)


def _without_one(ids: tuple[str, ...], id: str) -> tuple[str, ...]:
    place = ids.index(id) if id in ids else len(ids)
    return ids[:place] + ids[place + 1 :]


def _drop_orphaned_rituals(draft: PackDraft, member: int) -> PackDraft:
    """Clears a Book's Rituals with no Book, and a favour with no Symbol or no Ritual."""
    draft_member = draft.members[member]
    weapons = [draft.definitions.weapons[id] for id in draft_member.weapons]
    book = draft_member.book if any(each.pages for each in weapons) else ()
    favours = draft_member.symbol in draft_member.rituals and any(each.lore for each in weapons)
    return update_member(draft, member, book=book, symbol=draft_member.symbol if favours else None)
