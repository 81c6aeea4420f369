"""Reads a PackDraft from a Pack file's TOML, and writes one back."""

from collections.abc import Collection, Iterator
from typing import Annotated

import tomlkit
from msgspec import Meta
from msgspec.structs import replace

from game.content.definitions import Definitions
from game.content.io.schema import VERSION, Form, Name, Reference
from game.content.io.source_location import SourceLocation
from game.content.packs.draft import RAISABLE, DraftMember, PackDraft, default_member
from game.content.profiles.stat_fields import StatOverrides
from game.model.terms import Talent


class MemberForm(StatOverrides, frozen=True, kw_only=True):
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


def draft_from(form: PackForm, definitions: Definitions, place: SourceLocation) -> PackDraft:
    """Builds a draft and looks up its ids, but checks no limits."""
    draft = PackDraft(
        name=form.name,
        description=form.description,
        veteran=form.veteran,
        herd_hunt=form.herd_hunt,
        members=(),
        definitions=definitions,
    )
    members = (_member_from(each, draft, at) for each, at in place.each("member", form.member))
    return replace(draft, members=tuple(members))


def to_toml(draft: PackDraft) -> str:
    """A pack file, in which each member has only what differs from its profile."""
    about = {field: getattr(draft, field) for field in ("description", "veteran", "herd_hunt")}
    pack = {"name": draft.name} | {field: value for field, value in about.items() if value}
    members = [dict(_fields(draft, member)) for member in draft.members]
    return tomlkit.dumps({"version": VERSION, "pack": pack | {"member": members}})


def _member_from(form: MemberForm, draft: PackDraft, place: SourceLocation) -> DraftMember:
    def ids(field: str, known: Collection[str], noun: str) -> tuple[str, ...]:
        named = place.each(field, getattr(form, field) or ())
        return tuple(at.match_name(name, known, noun) for name, at in named)

    definitions = draft.definitions
    profile = place.field("profile").match_name(form.profile, definitions.recruits, "crew profile")
    member = default_member(definitions, profile, form.name, form.player)
    if form.readied is not None:
        member = replace(member, readied=ids("readied", definitions.weapons, "weapon"), stowed=())
    if form.stowed is not None:
        member = replace(member, stowed=ids("stowed", definitions.weapons, "weapon"))
    given = {what: n for what in RAISABLE if (n := getattr(form, what)) is not None}
    return replace(
        member,
        raised={what: by for what, n in given.items() if (by := n - draft.rating(member, what))},
        armour=place.field("armour").match_name(
            form.armour or member.armour, definitions.armour_choices, "Armour"
        ),
        gear=ids("gear", definitions.gear, "Special Gear"),
        rituals=ids("rituals", definitions.rituals, "Ritual"),
        book=ids("book", definitions.rituals, "Ritual"),
        symbol=form.symbol
        and place.field("symbol").match_name(form.symbol, definitions.rituals, "Ritual"),
        talents=form.talents,
        artifacts=ids("artifacts", definitions.artifacts, "artifact"),
    )


def _fields(draft: PackDraft, member: DraftMember) -> Iterator[tuple[str, object]]:
    usual = default_member(draft.definitions, member.profile, member.name)
    if member.readied != usual.readied:
        usual = replace(usual, stowed=())
    yield from (("name", member.name), ("profile", member.profile))
    for field in member.__struct_fields__:
        if field == "raised":
            yield from ((str(w), draft.rating(member, w)) for w in RAISABLE if w in member.raised)
        elif getattr(member, field) != getattr(usual, field):
            yield field, getattr(member, field)
