"""A Draft as a file gives it, and as it is written."""

from collections.abc import Collection, Iterator
from typing import Annotated

import tomlkit
from msgspec import Meta
from msgspec.structs import replace

from game.content.drafts import RAISABLE, Draft, Hire, hired
from game.content.forms import VERSION, Form, Name, Reference
from game.content.places import Place
from game.content.stats import Overrides
from game.content.wares import Stock
from game.model.terms import Talent


class MemberForm(Overrides, frozen=True, kw_only=True):
    name: Name
    profile: Reference
    player: int = 1
    armour: Reference | None = None
    readied: tuple[Reference, ...] | None = None
    stowed: tuple[Reference, ...] | None = None
    gear: tuple[Reference, ...] = ()
    rituals: tuple[Reference, ...] = ()
    book: tuple[Reference, ...] = ()
    symbol: Reference | None = None
    talents: tuple[Talent, ...] = ()
    artifacts: tuple[Reference, ...] = ()


class PackForm(Form, frozen=True, kw_only=True):
    name: Name
    description: Annotated[str, Meta(max_length=200)] = ""
    veteran: bool = False
    herd_hunt: bool = False
    member: Annotated[tuple[MemberForm, ...], Meta(min_length=1, max_length=30)]


def draft_from(form: PackForm, stock: Stock, place: Place) -> Draft:
    """Its ids are looked up, but it is not yet held to any limit."""
    draft = Draft(
        name=form.name,
        description=form.description,
        veteran=form.veteran,
        herd_hunt=form.herd_hunt,
        members=(),
        stock=stock,
    )
    members = (_hire_from(each, draft, at) for each, at in place.each("member", form.member))
    return replace(draft, members=tuple(members))


def to_toml(draft: Draft) -> str:
    """A pack file, in which each member has only what differs from its profile."""
    about = {field: getattr(draft, field) for field in ("description", "veteran", "herd_hunt")}
    pack = {"name": draft.name} | {field: value for field, value in about.items() if value}
    members = [dict(_fields(draft, hire)) for hire in draft.members]
    return tomlkit.dumps({"version": VERSION, "pack": pack | {"member": members}})


def _hire_from(form: MemberForm, draft: Draft, place: Place) -> Hire:
    def ids(field: str, known: Collection[str], noun: str) -> tuple[str, ...]:
        named = place.each(field, getattr(form, field) or ())
        return tuple(at.spelling(name, known, noun) for name, at in named)

    stock = draft.stock
    profile = place.field("profile").spelling(form.profile, stock.recruits, "crew profile")
    hire = hired(stock, profile, form.name, form.player)
    if form.readied is not None:
        hire = replace(hire, readied=ids("readied", stock.weapons, "weapon"), stowed=())
    if form.stowed is not None:
        hire = replace(hire, stowed=ids("stowed", stock.weapons, "weapon"))
    given = {what: n for what in RAISABLE if (n := getattr(form, what)) is not None}
    return replace(
        hire,
        raised={what: by for what, n in given.items() if (by := n - draft.rating(hire, what))},
        armour=place.field("armour").spelling(form.armour or hire.armour, stock.outfits, "Armour"),
        gear=ids("gear", stock.gear, "Special Gear"),
        rituals=ids("rituals", stock.rituals, "Ritual"),
        book=ids("book", stock.rituals, "Ritual"),
        symbol=form.symbol and place.field("symbol").spelling(form.symbol, stock.rituals, "Ritual"),
        talents=form.talents,
        artifacts=ids("artifacts", stock.artifacts, "artifact"),
    )


def _fields(draft: Draft, hire: Hire) -> Iterator[tuple[str, object]]:
    usual = hired(draft.stock, hire.profile, hire.name)
    if hire.readied != usual.readied:
        usual = replace(usual, stowed=())
    yield from (("name", hire.name), ("profile", hire.profile))
    for field in hire.__struct_fields__:
        if field == "raised":
            yield from ((str(w), draft.rating(hire, w)) for w in RAISABLE if w in hire.raised)
        elif getattr(hire, field) != getattr(usual, field):
            yield field, getattr(hire, field)
