"""Weapons and Armour as files give them, and how much of them a Model can bear (C3)."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.content.forms import Form, Name
from game.content.places import Place
from game.content.stats import Bonus, Inches, Rating
from game.content.strikes import StrikeForm
from game.model.profiles import Profile, Weapon
from game.model.terms import Role

HANDS = 2
MOST_WEAPONS = 3
USUAL_AMMO = 3
CREW_ROLES = (Role.CAZADOR, Role.COMPANION, Role.BEAST, Role.PACK_ANIMAL)


class Armour(Struct, frozen=True):
    rating: int = 0
    speed: int = 0
    """Added to the wearer's SPD."""


class ArmourForm(Form, frozen=True, kw_only=True):
    name: Name
    id: Name | None = None
    rating: Rating
    SPD: Bonus = 0


class WeaponForm(StrikeForm, frozen=True, kw_only=True):
    id: Name | None = None
    attack: Literal["melee", "shooting"] = "melee"
    MIN_RNG: Inches = 0
    hands: Annotated[int, Meta(ge=1, le=HANDS)] = 1
    ticks: Annotated[int, Meta(ge=-2, le=20)] = 0
    """No Attack may be free, or a Turn would never end."""
    silent: bool = True
    armour: Rating = 0
    ammo: Annotated[int, Meta(ge=1, le=99)] | None = None
    reload_ticks: Annotated[int, Meta(ge=0, le=20)] = 0


def weapon_from(form: WeaponForm, id: str, place: Place) -> Weapon:
    """C7: a Shooting weapon has 3 Ammo unless its entry differs."""
    shoots = form.attack == "shooting"
    if form.MIN_RNG > form.RNG:
        place.field("MIN_RNG").refuse(f"is more than its RNG of {form.RNG:g}”")
    if not shoots and (form.ammo or form.reload_ticks):
        cause = 'is only for a weapon with attack = "shooting"'
        place.field("ammo" if form.ammo else "reload_ticks").refuse(cause)
    return Weapon(
        id=id,
        strike=replace(form.strike(), min_rng=form.MIN_RNG, ticks=form.ticks, silent=form.silent),
        hands=form.hands,
        armour=form.armour,
        ammo=(form.ammo or USUAL_AMMO) if shoots else None,
        reload_ticks=form.reload_ticks,
    )


def armed(
    profile: Profile,
    readied: Sequence[str] | None,
    stowed: Sequence[str] | None,
    weapons: Mapping[str, Weapon],
    place: Place,
) -> Profile:
    """A profile with other weapons. `readied` replaces all that it had; `stowed`, the stowed."""

    def named(field: str, ids: Sequence[str]) -> tuple[Weapon, ...]:
        if ids and profile.role not in CREW_ROLES:
            place.field(field).refuse(f"{profile.name} is no crew Model, and uses no weapons")
        return tuple(at.look_up(id, weapons, "weapon") for id, at in place.each(field, ids))

    if readied is not None:
        profile = replace(profile, readied=named("readied", readied), stowed=())
    if stowed is not None:
        profile = replace(profile, stowed=named("stowed", stowed))
    if (carried := len(profile.readied + profile.stowed)) > MOST_WEAPONS:
        cause = f"makes {carried} weapons, but a Model carries at most {MOST_WEAPONS}"
        place.field("stowed" if stowed else "readied").refuse(cause)
    if (hands := sum(weapon.hands for weapon in profile.readied)) > HANDS:
        names = " and ".join(weapon.name for weapon in profile.readied)
        place.field("readied").refuse(f"{names} need {hands} hands, but a Model has {HANDS}")
    return profile
