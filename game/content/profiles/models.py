"""The TOML schemas of Model profiles: animals (H10), crew, Minions and Adversaries (F4-F6)."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from game.content.definitions import NO_ARMOUR, Definitions, Recruit
from game.content.io.names import as_id, fold
from game.content.io.schema import Form, Name, Reference
from game.content.io.source_location import SourceLocation, abridged, quoted_alternatives
from game.content.profiles import attacks_and_effects, stat_fields
from game.content.profiles.attacks_and_effects import EffectsForm, FoeStrikeForm, StrikeForm
from game.content.profiles.equipment import with_weapons
from game.content.profiles.pictures import read_picture
from game.content.profiles.stat_fields import Base, Bonus, Height, Rating, Reach, Wounds, stats_in
from game.model import profiles
from game.model.profiles import AttackProfile, CardAction, HitLocation, Profile, Sweep
from game.model.terms import ACTION_RANKS, Condition, Role, Stat, Talent, Tree

_COLUMNS = ("AP", "M", "S", "F", "P", "N", "W", "R")
_USED = ("M", "F", "P", "N")
_NUMBER = re.compile(r"[0-9]{1,2}")
_DASHES = ("-", "–", "—")


class AnimalForm(Form, frozen=True, kw_only=True):
    """A herd animal, with its profile from the game that the Herd Hunt was written for."""

    name: Name
    id: Name | None = None
    profile: Name
    base: Base = 1.0
    height: Height | None = None
    value: Annotated[int, Meta(ge=1, le=10)] = 1
    picture: Reference | None = None


def animal_from(form: AnimalForm, id: str, place: SourceLocation) -> Profile:
    """Converts an animal (H10): SPD is M, ATK is F, WND is P + 1, DEF is N + 2, RNG is 0."""
    given = _columns(form.profile, place.field("profile"))
    stats = {
        Stat.SPD: given["M"],
        Stat.WND: given["P"] + 1,
        Stat.ATK: given["F"],
        Stat.RNG: 0,
        Stat.DEF: given["N"] + 2,
    }
    return Profile(
        id=id,
        name=form.name,
        role=Role.ANIMAL,
        base=form.base,
        height=form.height,
        stats=stats,
        strikes=(AttackProfile(name="Trample"),),
        value=form.value,
        picture=read_picture(form.picture, place),
    )


def _columns(profile: str, place: SourceLocation) -> dict[str, int]:
    cells = [cell.strip() for cell in profile.split("/")]
    if len(cells) != len(_COLUMNS):
        place.refuse(f"has {len(cells)} parts, but needs {len(_COLUMNS)}: {'/'.join(_COLUMNS)}")
    numbers = {}
    for column, cell in zip(_COLUMNS, cells, strict=True):
        if _NUMBER.fullmatch(cell):
            numbers[column] = int(cell)
        elif column in _USED or cell not in _DASHES:
            place.refuse(f"{column} must be a whole number from 0 to 99, not “{abridged(cell)}”")
    return numbers


class CrewForm(stat_fields.StatOverrides, frozen=True, kw_only=True):
    name: Name
    id: Name | None = None
    role: Literal["cazador", "companion", "escort", "beast", "pack-animal"] = "companion"
    SPD: Reach
    PROW: Rating
    SHRP: Rating
    WIT: Rating
    RES: Rating
    WND: Wounds
    base: Base = 1.0
    height: Height | None = None
    armour: Reference = NO_ARMOUR
    readied: tuple[Reference, ...] = ()
    stowed: tuple[Reference, ...] = ()
    other_kits: tuple[tuple[Reference, ...], ...] = ()
    renown: stat_fields.Renown = 1
    picture: Reference | None = None


def recruit_from(form: CrewForm, id: str, known: Definitions, place: SourceLocation) -> Recruit:
    """Builds a crew profile. Only a Cazador may have Skills (K1)."""
    role, skills = Role(form.role), stat_fields.skills_in(form)
    for skill in skills if role is not Role.CAZADOR else ():
        place.field(skill).refuse("is a Skill, and only a Cazador has Skills")
    bare = Profile(
        id=id,
        name=form.name,
        role=role,
        base=form.base,
        height=form.height,
        stats=stats_in(form),
        skills=skills,
        picture=read_picture(form.picture, place),
    )
    usual = with_weapons(bare, form.readied, form.stowed, known.weapons, place)
    others = (
        with_weapons(bare, kit, (), known.weapons, at)
        for kit, at in place.each("other_kits", form.other_kits)
    )
    kits = (tuple(weapon.id for weapon in each.readied + each.stowed) for each in (usual, *others))
    armour = place.field("armour").match_name(form.armour, known.armour_choices, "Armour")
    return Recruit(usual, armour, tuple(kits))


_LOWEST_CARD, _HIGHEST_CARD = 2, 10
_DEFAULT_BASE = {Role.MINION: 1.0, Role.ADVERSARY: 2.0}
"""The diameter of a base, in inches (T1)."""
_PLAIN_SWEEPS = (*attacks_and_effects.AIMED_SWEEPS, Sweep.TWO, Sweep.RANDOM)
_CARD_SWEEPS = (*_PLAIN_SWEEPS, Sweep.NOBODY)

CardRank = Annotated[int, Meta(ge=_LOWEST_CARD, le=_HIGHEST_CARD)]


class GambitForm(FoeStrikeForm, frozen=True, kw_only=True):
    rank: Literal["A", "K", "Q", "J"]
    heart_tree: Tree
    heart: FoeStrikeForm | None = None
    alone: FoeStrikeForm | None = None


class LocationForm(Form, frozen=True, kw_only=True):
    name: Name
    cards: tuple[CardRank, CardRank]
    wounds: Wounds = 5
    SPD: Bonus | None = None
    ATK: Bonus | None = None
    RNG: Bonus | None = None
    DEF: Bonus | None = None
    TER: Bonus | None = None
    hampers: bool = False
    on_empty: EffectsForm = EffectsForm()
    burst: StrikeForm | None = None
    part: Name | None = None


class RatingForm(Form, frozen=True, kw_only=True):
    threat: profiles.Threat
    pack: Reference | None = None
    wins: Annotated[int, Meta(ge=0, le=100)] | None = None


class FoeForm(Form, frozen=True, kw_only=True):
    name: Name
    id: Name | None = None
    role: Literal["minion", "adversary"] = "minion"
    base: Base | None = None
    height: Height | None = None
    climbs: bool = True
    tree: Tree = Tree.AGGRESSIVE
    SPD: Reach
    ATK: Rating
    RNG: Reach
    DEF: Rating
    TER: Rating
    WND: Wounds
    immune: tuple[Condition, ...] = ()
    talents: tuple[Talent, ...] = ()
    parts: Annotated[tuple[Name, ...], Meta(max_length=3)] = ()
    brings: Annotated[tuple[Reference, ...], Meta(max_length=12)] = ()
    strike: Annotated[tuple[FoeStrikeForm, ...], Meta(min_length=1, max_length=20)]
    gambit: tuple[GambitForm, ...] = ()
    location: tuple[LocationForm, ...] = ()
    rating: RatingForm | None = None
    picture: Reference | None = None


def foe_from(form: FoeForm, id: str, place: SourceLocation) -> Profile:
    """Builds a Foe. An Adversary with neither cards nor locations is a Guardian (W8)."""
    role = Role(form.role)
    for field in ("gambit", "location", "parts", "brings", "rating"):
        if getattr(form, field) and role is not Role.ADVERSARY:
            place.field(field).refuse('is only for a Foe with role = "adversary"')
    has_deck = bool(form.gambit or form.location or form.parts)
    strikes = (each.strike(_PLAIN_SWEEPS, at) for each, at in place.each("strike", form.strike))
    return Profile(
        id=id,
        name=form.name,
        role=role,
        base=form.base or _DEFAULT_BASE[role],
        height=form.height,
        keeps_to_ground=not form.climbs,
        stats=stats_in(form),
        immune=tuple(dict.fromkeys(form.immune)),
        strikes=tuple(sorted(strikes, key=lambda strike: strike.shooting)),
        tree=form.tree,
        gambits=_gambits(form, place) if has_deck else {},
        locations=_locations(form, place) if has_deck else (),
        talents=tuple(dict.fromkeys(form.talents)),
        parts=form.parts,
        picture=read_picture(form.picture, place),
        rating=_rating(form.rating, place.field("rating")) if form.rating else None,
    )


def with_minions(foe: Profile, form: FoeForm, known: Definitions, place: SourceLocation) -> Profile:
    """Adds a Foe's Minions, in a later pass since they may be defined after it."""
    named = place.each("brings", form.brings)
    brings = tuple(known.profile_with_role(name, Role.MINION, at) for name, at in named)
    return replace(foe, brings=brings)


def _rating(form: RatingForm, place: SourceLocation) -> profiles.FoeRating:
    """Builds a Foe's rating. Its Pack is not looked up, since Packs are read after Foes."""
    if form.wins is not None and not form.pack:
        place.field("wins").refuse("needs the pack that wins so often")
    return profiles.FoeRating(threat=form.threat, pack=as_id(form.pack or ""), wins=form.wins)


def _gambits(form: FoeForm, place: SourceLocation) -> dict[str, CardAction]:
    """Builds one gambit for each rank of Action card (F6)."""
    gambits: dict[str, CardAction] = {}
    sweeps = (*_CARD_SWEEPS, Sweep.TRIANGLE) if form.parts else _CARD_SWEEPS
    for each, at in place.each("gambit", form.gambit):
        if each.rank in gambits:
            at.field("rank").refuse(f"there is already a gambit of rank {each.rank}")
        if each.alone and not form.parts:
            at.field("alone").refuse("is only for an Adversary with parts")
        gambits[each.rank] = CardAction(
            strike=each.strike(sweeps, at),
            heart_tree=each.heart_tree,
            heart_strike=_strike_if(each.heart, sweeps, at.field("heart")),
            alone=_strike_if(each.alone, _CARD_SWEEPS, at.field("alone")),
        )
    if missing := [rank for rank in ACTION_RANKS if rank not in gambits]:
        cause = f"an Adversary needs all four, and has no {quoted_alternatives(missing)}"
        place.field("gambit").refuse(cause)
    return gambits


def _locations(form: FoeForm, place: SourceLocation) -> tuple[HitLocation, ...]:
    """Builds the Hit Locations, which must cover every card and every Wound (F5)."""
    locations, due = [], _LOWEST_CARD
    in_order = f"Hit Locations must cover the cards {_LOWEST_CARD} to {_HIGHEST_CARD} in order"
    for each, at in place.each("location", form.location):
        lowest, highest = each.cards
        if not due == lowest <= highest:
            at.field("cards").refuse(f"{in_order}, and {lowest} to {highest} does not come next")
        location = HitLocation(
            name=each.name,
            lowest=lowest,
            highest=highest,
            wounds=each.wounds,
            stats=stats_in(each),
            hampers=each.hampers,
            effects=each.on_empty.on_anyone(at.field("on_empty")),
            burst=_strike_if(each.burst, (Sweep.HOSTILES, Sweep.EVERYONE), at.field("burst")),
            part=_part(each, form.parts, at.field("part")),
        )
        locations.append(location)
        due = highest + 1
    if due <= _HIGHEST_CARD:
        place.field("location").refuse(f"{in_order}, and none has the {due}")
    if (held := sum(each.wounds for each in locations)) != form.WND:
        place.field("WND").refuse(f"is {form.WND}, but its Hit Locations hold {held} Wounds")
    _check_parts(form.parts, locations, place.field("parts"))
    return tuple(locations)


def _strike_if(
    form: StrikeForm | None, sweeps: tuple[Sweep, ...], place: SourceLocation
) -> AttackProfile | None:
    return form.strike(sweeps, place) if form else None


def _part(form: LocationForm, parts: tuple[str, ...], place: SourceLocation) -> str:
    if parts and not form.part:
        place.refuse(f"is missing; it must be {quoted_alternatives(parts)}")
    return place.match_name(form.part, parts, "part") if form.part else ""


def _check_parts(parts: Sequence[str], locations: list[HitLocation], place: SourceLocation) -> None:
    if len(set(map(fold, parts))) < len(parts):
        place.refuse("names one Model twice")
    for part in parts:
        if not any(location.part == part for location in locations):
            place.refuse(f"no Hit Location belongs to {quoted_alternatives([part])}")
