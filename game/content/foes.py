"""Minions and Adversaries as files give them, with their cards and Hit Locations (F4-F6)."""

from typing import Annotated, Literal

from msgspec import Meta

from game.content.forms import Form, Name
from game.content.places import Place, either
from game.content.stats import Across, Bonus, Rating, Reach, Wounds, stats_in
from game.content.strikes import StrikeForm
from game.model.cards import ACTION_RANKS
from game.model.profiles import Gambit, Location, Profile
from game.model.terms import Condition, Role, Tree

_LOWEST_CARD, _HIGHEST_CARD = 2, 10
_USUAL_BASE = {Role.MINION: 1.0, Role.ADVERSARY: 2.0}
"""T1."""

Pips = Annotated[int, Meta(ge=_LOWEST_CARD, le=_HIGHEST_CARD)]


class GambitForm(StrikeForm, frozen=True, kw_only=True):
    rank: Literal["A", "K", "Q", "J"]
    heart_tree: Tree
    heart: StrikeForm | None = None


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


class FoeForm(Form, frozen=True, kw_only=True):
    name: Name
    id: Name | None = None
    role: Literal["minion", "adversary"] = "minion"
    base: Across | None = None
    tree: Tree = Tree.AGGRESSIVE
    SPD: Reach
    ATK: Rating
    RNG: Reach
    DEF: Rating
    TER: Rating
    WND: Wounds
    immune: tuple[Condition, ...] = ()
    strike: Annotated[tuple[StrikeForm, ...], Meta(min_length=1)]
    gambit: tuple[GambitForm, ...] = ()
    location: tuple[LocationForm, ...] = ()


def foe_from(form: FoeForm, id: str, place: Place) -> Profile:
    role = Role(form.role)
    has_deck = role is Role.ADVERSARY
    if not has_deck and (form.gambit or form.location):
        cause = 'is only for a Foe with role = "adversary"'
        place.field("gambit" if form.gambit else "location").refuse(cause)
    strikes = (each.strike() for each in form.strike)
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
    )


def _gambits(form: FoeForm, place: Place) -> dict[str, Gambit]:
    """F6: one for each rank of Action card."""
    gambits: dict[str, Gambit] = {}
    for each, at in place.each("gambit", form.gambit):
        if each.rank in gambits:
            at.field("rank").refuse(f"there is already a gambit of rank {each.rank}")
        heart = each.heart.strike() if each.heart else None
        gambits[each.rank] = Gambit(
            strike=each.strike(), heart_tree=each.heart_tree, heart_strike=heart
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
            )
        )
        due = highest + 1
    if due <= _HIGHEST_CARD:
        place.field("location").refuse(f"{in_order}, and none has the {due}")
    if (held := sum(each.wounds for each in locations)) != form.WND:
        place.field("WND").refuse(f"is {form.WND}, but its Hit Locations hold {held} Wounds")
    return tuple(locations)
