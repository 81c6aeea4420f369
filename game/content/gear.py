"""Weapons, Armour and artifacts as files give them, and how many a Model can bear (C3, W4)."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.content.forms import Form, Name, Reference
from game.content.places import Place
from game.content.stats import Bonus, Inches, Rating, Renown
from game.content.strikes import AIMED_SWEEPS, StrikeForm
from game.model.allowances import HANDS
from game.model.profiles import Artifact, Gear, Profile, Weapon
from game.model.terms import Role

MOST_WEAPONS = 3
MOST_GEAR = 2
MOST_ARTIFACTS = 2
USUAL_AMMO = 3
_CHARACTER_ROLES = (Role.CAZADOR, Role.COMPANION, Role.ESCORT)
CREW_ROLES = (*_CHARACTER_ROLES, Role.BEAST, Role.PACK_ANIMAL)
TOO_MUCH_GEAR = f"a Model carries at most {MOST_GEAR} pieces of Special Gear"
_BONUS_PER_POWER = 20


class Armour(Struct, frozen=True):
    name: str
    rating: int = 0
    speed: int = 0
    """Added to the wearer's SPD."""


class ArmourForm(Form, frozen=True, kw_only=True):
    name: Name
    id: Name | None = None
    rating: Rating
    SPD: Bonus = 0
    renown: Renown = 1


class ArtifactForm(Form, frozen=True, kw_only=True):
    name: Name
    id: Name | None = None
    power: Annotated[int, Meta(ge=1, le=3)]
    weapon: Reference | None = None
    """What it can be Readied as."""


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
    pages: Annotated[int, Meta(ge=0, le=9)] = 0
    lore: Rating = 0
    renown: Renown = 1
    free_choice: bool = True
    """Whether it may be the one weapon that a Cazador has for nothing."""


def artifact_from(form: ArtifactForm, id: str) -> Artifact:
    """W4: its Power sets its Leader Bonus."""
    return Artifact(id=id, name=form.name, power=form.power, bonus=form.power * _BONUS_PER_POWER)


def wielded(artifact: Artifact, like: Weapon) -> Weapon:
    return replace(like, id=artifact.id, strike=replace(like.strike, name=artifact.name))


def weapon_from(form: WeaponForm, id: str, place: Place) -> Weapon:
    """C7: a Shooting weapon has 3 Ammo unless its entry differs."""
    shoots = form.attack == "shooting"
    if form.MIN_RNG > form.RNG:
        place.field("MIN_RNG").refuse(f"is more than its RNG of {form.RNG:g}”")
    if not shoots and (form.ammo or form.reload_ticks):
        cause = 'is only for a weapon with attack = "shooting"'
        place.field("ammo" if form.ammo else "reload_ticks").refuse(cause)
    if form.pages and form.lore:
        place.field("lore").refuse("a weapon holds Rituals or favours one, but not both")
    strike = form.strike(AIMED_SWEEPS, place)
    return Weapon(
        id=id,
        strike=replace(strike, min_rng=form.MIN_RNG, ticks=form.ticks, silent=form.silent),
        hands=form.hands,
        armour=form.armour,
        ammo=(form.ammo or USUAL_AMMO) if shoots else None,
        reload_ticks=form.reload_ticks,
        pages=form.pages,
        lore=form.lore,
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
    if clause := overload(profile.readied, len(profile.readied + profile.stowed)):
        place.field("readied").refuse(clause)
    return profile


def misborne(role: Role, artifacts: int) -> str | None:
    """W4: why a Model cannot bear that many artifacts."""
    if artifacts and role not in _CHARACTER_ROLES:
        return "only a Character can bear an artifact"
    if artifacts > MOST_ARTIFACTS:
        return f"a Character bears at most {MOST_ARTIFACTS} artifacts"
    return None


def overload(readied: Sequence[Weapon | Gear], weapons: int) -> str | None:
    """C3: why a Model cannot hold these while it carries that many weapons in all."""
    if weapons > MOST_WEAPONS:
        return f"that makes {weapons} weapons, but a Model carries at most {MOST_WEAPONS}"
    if (hands := sum(each.hands for each in readied)) > HANDS:
        names = " and ".join(each.name for each in readied)
        return f"{names} need {hands} hands, but a Model has {HANDS}"
    return None
