"""The Pack builder, without its screen.

A `Draft` (in `drafts`) is frozen. Start from `new_draft(library())` or from
`catalogue.draft(id_or_path, library())`. Members are named by their place in `draft.members`.

Every change below returns a new Draft and refuses nothing. So a control tries its change,
and keeps it only if the result is legal:

    after = bought(draft, 0, Ware.WEAPON, "shield")
    why_not = pack_limits.refusal(after)     # a sentence, or None
    cost = renown.ledger(after).spent - renown.ledger(draft).spent

The Pack's own `name`, `description`, `veteran` and `herd_hunt` change by `replace`, and a member's
`name`, `player` and `symbol` by `amended`; both are tested in the same way.

- What is for sale: `drafts.RAISABLE`, at 1 Renown a point, up to `pack_limits.CEILINGS`;
  `offers(draft, ware)`; and a Companion's `draft.recruit(hire).kits`, named by
  `pack_limits.kit_name`.
- What is spent: `renown.ledger(draft, member)`, in all and by heading.
- What comes of it: `draft.profile(hire)`, `drafts.to_pack` and `pack_files.to_toml`.
"""

from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from game.content.drafts import Draft, Hire, hired
from game.content.files import fold
from game.content.renown import TALENTS, price
from game.content.stock import stocked
from game.content.wares import Stock, Ware
from game.model.allowances import HANDS
from game.model.terms import Role, Skill, Stat, Talent

_LISTS = {
    Ware.GEAR: "gear",
    Ware.RITUAL: "rituals",
    Ware.TALENT: "talents",
    Ware.ARTIFACT: "artifacts",
}


class Offer(NamedTuple):
    id: str
    name: str
    renown: int
    """The list price, which a first weapon and a Cazador's own Armour are spared."""


def new_draft(stock: Stock, name: str = "New Pack", herd_hunt: bool = False) -> Draft:
    """A new Cazador, alone and with all its Renown."""
    empty = Draft(name=name, herd_hunt=herd_hunt, members=(), stock=stocked(stock, ()))
    return enlisted(empty, "cazador")


def offers(draft: Draft, ware: Ware) -> list[Offer]:
    """Everything of one kind, affordable or not. An artifact's weapon comes with the artifact."""
    stock = draft.stock
    names = {
        Ware.WEAPON: {id: w.name for id, w in stock.weapons.items() if id not in stock.artifacts},
        Ware.ARMOUR: {id: each.name for id, each in stock.outfits.items()},
        Ware.GEAR: {id: each.name for id, each in stock.gear.items()},
        Ware.RITUAL: {id: each.name for id, each in stock.rituals.items()},
        Ware.TALENT: {str(talent): talent.label for talent in TALENTS},
        Ware.ARTIFACT: {id: each.name for id, each in stock.artifacts.items()},
        Ware.RECRUIT: {id: each.unarmoured.name for id, each in stock.recruits.items()},
    }
    return [Offer(id, name, price(draft, ware, id)) for id, name in names[ware].items()]


def owned(hire: Hire, ware: Ware) -> tuple[str, ...]:
    """The ids of what a member has of one kind."""
    alone = {Ware.WEAPON: hire.weapons, Ware.ARMOUR: (hire.armour,), Ware.RECRUIT: ()}
    return alone[ware] if ware in alone else getattr(hire, _LISTS[ware])


def amended(draft: Draft, member: int, **fields: object) -> Draft:
    """With these fields of one `Hire` replaced."""
    members = list(draft.members)
    members[member] = replace(members[member], **fields)
    return replace(draft, members=tuple(members))


def enlisted(draft: Draft, profile: str, player: int = 1) -> Draft:
    """With one more member, called after its profile. A Cazador brings the next free player."""
    bare, taken = draft.stock.profiles[profile], {fold(each.name) for each in draft.members}
    names = (bare.name if n == 1 else f"{bare.name} {n}" for n in count(1))
    name = next(name for name in names if fold(name) not in taken)
    if bare.role is Role.CAZADOR:
        led = {each.player for each in draft.members if draft.role(each) is Role.CAZADOR}
        player = next(n for n in count(player) if n not in led)
    return replace(draft, members=(*draft.members, hired(draft.stock, profile, name, player)))


def dismissed(draft: Draft, member: int) -> Draft:
    return replace(draft, members=draft.members[:member] + draft.members[member + 1 :])


def trained(draft: Draft, member: int, what: Stat | Skill, points: int = 1) -> Draft:
    """With points added to a Stat or a Skill, or if they are negative, taken back."""
    raised = draft.members[member].raised
    raised = raised | {what: raised.get(what, 0) + points}
    return amended(draft, member, raised={each: n for each, n in raised.items() if n})


def bought(draft: Draft, member: int, ware: Ware, id: str) -> Draft:
    """A weapon is Readied if there is a hand for it. Armour replaces what was worn."""
    hire = draft.members[member]
    match ware:
        case Ware.RECRUIT:
            return enlisted(draft, id, hire.player)
        case Ware.ARMOUR:
            return amended(draft, member, armour=id)
        case Ware.WEAPON if _hands(draft, (*hire.readied, id)) <= HANDS:
            return amended(draft, member, readied=(*hire.readied, id))
        case Ware.WEAPON:
            return amended(draft, member, stowed=(*hire.stowed, id))
    thing = Talent(id) if ware is Ware.TALENT else id
    return amended(draft, member, **{_LISTS[ware]: (*owned(hire, ware), thing)})


def sold(draft: Draft, member: int, ware: Ware, id: str) -> Draft:
    """Without one of these, and whatever depended on it. For a member, see `dismissed`."""
    hire = draft.members[member]
    if ware is Ware.ARMOUR:
        return amended(draft, member, armour=draft.recruit(hire).armour)
    field = _LISTS.get(ware, "stowed" if id in hire.stowed else "readied")
    after = amended(draft, member, **{field: _less(getattr(hire, field), id)})
    if ware is Ware.ARTIFACT and id in hire.weapons:
        after = sold(after, member, Ware.WEAPON, id)
    return _without_strays(after, member)


def readied(draft: Draft, member: int, id: str) -> Draft:
    """With a stowed weapon or a borne artifact in hand. Those held longest make room for it."""
    hire = draft.members[member]
    held, away = (*hire.readied, id), _less(hire.stowed, id)
    while _hands(draft, held) > HANDS:
        held, away = held[1:], (*away, held[0])
    return amended(draft, member, readied=held, stowed=away)


def stowed(draft: Draft, member: int, id: str) -> Draft:
    hire = draft.members[member]
    return amended(draft, member, readied=_less(hire.readied, id), stowed=(*hire.stowed, id))


def kitted(draft: Draft, member: int, kit: tuple[str, ...]) -> Draft:
    """With these weapons in place of all that it had."""
    after = amended(draft, member, readied=(), stowed=())
    for id in kit:
        after = bought(after, member, Ware.WEAPON, id)
    return _without_strays(after, member)


def inscribed(draft: Draft, member: int, ritual: str) -> Draft:
    """With a Ritual written in its Book, at no cost, or struck out if it was there."""
    book = draft.members[member].book
    return amended(draft, member, book=_less(book, ritual) if ritual in book else (*book, ritual))


def _hands(draft: Draft, weapons: tuple[str, ...]) -> int:
    return sum(draft.stock.weapons[id].hands for id in weapons)


def _less(ids: tuple[str, ...], id: str) -> tuple[str, ...]:
    place = ids.index(id) if id in ids else len(ids)
    return ids[:place] + ids[place + 1 :]


def _without_strays(draft: Draft, member: int) -> Draft:
    """A Book's Rituals go with the Book, and a Symbol's favour with the Symbol or the Ritual."""
    hire = draft.members[member]
    weapons = [draft.stock.weapons[id] for id in hire.weapons]
    book = hire.book if any(each.pages for each in weapons) else ()
    favours = hire.symbol in hire.rituals and any(each.lore for each in weapons)
    return amended(draft, member, book=book, symbol=hire.symbol if favours else None)
