"""Minions and Adversaries as files give them, with their cards and Hit Locations (F4-F6)."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from game.content.effects import EffectsForm
from game.content.files import as_id, fold
from game.content.forms import Form, Name, Reference
from game.content.places import Place, either
from game.content.stats import Base, Bonus, Rating, Reach, Wounds, stats_in
from game.content.strikes import AIMED_SWEEPS, FoeStrikeForm, StrikeForm
from game.content.wares import Stock
from game.model.cards import ACTION_RANKS
from game.model.profiles import FoeRating, Gambit, Location, Profile, Strike, Sweep, Threat
from game.model.terms import Condition, Role, Talent, Tree

_LOWEST_CARD, _HIGHEST_CARD = 2, 10
_USUAL_BASE = {Role.MINION: 1.0, Role.ADVERSARY: 2.0}
"""T1."""
_PLAIN_SWEEPS = (*AIMED_SWEEPS, Sweep.TWO, Sweep.RANDOM)
_CARD_SWEEPS = (*_PLAIN_SWEEPS, Sweep.NOBODY)

Pips = Annotated[int, Meta(ge=_LOWEST_CARD, le=_HIGHEST_CARD)]


class GambitForm(FoeStrikeForm, frozen=True, kw_only=True):
    rank: Literal["A", "K", "Q", "J"]
    heart_tree: Tree
    heart: FoeStrikeForm | None = None
    alone: FoeStrikeForm | None = None


class LocationForm(Form, frozen=True, kw_only=True):
    name: Name
    cards: tuple[Pips, Pips]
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
    threat: Threat
    pack: Reference | None = None
    wins: Annotated[int, Meta(ge=0, le=100)] | None = None


class FoeForm(Form, frozen=True, kw_only=True):
    name: Name
    id: Name | None = None
    role: Literal["minion", "adversary"] = "minion"
    base: Base | None = None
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


def foe_from(form: FoeForm, id: str, place: Place) -> Profile:
    """W8: an Adversary with neither cards nor locations is a Guardian, and has no deck."""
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
        base=form.base or _USUAL_BASE[role],
        stats=stats_in(form),
        immune=tuple(dict.fromkeys(form.immune)),
        strikes=tuple(sorted(strikes, key=lambda strike: strike.shooting)),
        tree=form.tree,
        gambits=_gambits(form, place) if has_deck else {},
        locations=_locations(form, place) if has_deck else (),
        talents=tuple(dict.fromkeys(form.talents)),
        parts=form.parts,
        rating=_rating(form.rating, place.field("rating")) if form.rating else None,
    )


def with_minions(foe: Profile, form: FoeForm, stock: Stock, place: Place) -> Profile:
    """Apart from the rest, since its Minions may be defined after it."""
    named = place.each("brings", form.brings)
    return replace(foe, brings=tuple(stock.cast(name, Role.MINION, at) for name, at in named))


def _rating(form: RatingForm, place: Place) -> FoeRating:
    """Its Pack is not looked up here, since Packs are read after Foes."""
    if form.wins is not None and not form.pack:
        place.field("wins").refuse("needs the pack that wins so often")
    return FoeRating(threat=form.threat, pack=as_id(form.pack or ""), wins=form.wins)


def _gambits(form: FoeForm, place: Place) -> dict[str, Gambit]:
    """F6: one for each rank of Action card."""
    gambits: dict[str, Gambit] = {}
    sweeps = (*_CARD_SWEEPS, Sweep.TRIANGLE) if form.parts else _CARD_SWEEPS
    for each, at in place.each("gambit", form.gambit):
        if each.rank in gambits:
            at.field("rank").refuse(f"there is already a gambit of rank {each.rank}")
        if each.alone and not form.parts:
            at.field("alone").refuse("is only for an Adversary with parts")
        gambits[each.rank] = Gambit(
            strike=each.strike(sweeps, at),
            heart_tree=each.heart_tree,
            heart_strike=_strike_if(each.heart, sweeps, at.field("heart")),
            alone=_strike_if(each.alone, _CARD_SWEEPS, at.field("alone")),
        )
    if missing := [rank for rank in ACTION_RANKS if rank not in gambits]:
        place.field("gambit").refuse(f"an Adversary needs all four, and has no {either(missing)}")
    return gambits


def _locations(form: FoeForm, place: Place) -> tuple[Location, ...]:
    """F5: every card names one location, and every Wound is in one."""
    locations, due = [], _LOWEST_CARD
    in_order = f"Hit Locations must cover the cards {_LOWEST_CARD} to {_HIGHEST_CARD} in order"
    for each, at in place.each("location", form.location):
        lowest, highest = each.cards
        if not due == lowest <= highest:
            at.field("cards").refuse(f"{in_order}, and {lowest} to {highest} does not come next")
        locations.append(
            Location(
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
        )
        due = highest + 1
    if due <= _HIGHEST_CARD:
        place.field("location").refuse(f"{in_order}, and none has the {due}")
    if (held := sum(each.wounds for each in locations)) != form.WND:
        place.field("WND").refuse(f"is {form.WND}, but its Hit Locations hold {held} Wounds")
    _check_parts(form.parts, locations, place.field("parts"))
    return tuple(locations)


def _strike_if(form: StrikeForm | None, sweeps: tuple[Sweep, ...], place: Place) -> Strike | None:
    return form.strike(sweeps, place) if form else None


def _part(form: LocationForm, parts: tuple[str, ...], place: Place) -> str:
    if parts and not form.part:
        place.refuse(f"is missing; it must be {either(parts)}")
    return place.spelling(form.part, parts, "part") if form.part else ""


def _check_parts(parts: tuple[str, ...], locations: list[Location], place: Place) -> None:
    if len(set(map(fold, parts))) < len(parts):
        place.refuse("names one Model twice")
    for part in parts:
        if not any(location.part == part for location in locations):
            place.refuse(f"no Hit Location belongs to {either([part])}")
