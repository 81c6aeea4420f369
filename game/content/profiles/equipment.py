"""The TOML schemas of weapons, Armour, artifacts, Special Gear and Rituals (A13, A14).

Also the limits on what one Model can carry (C3, W4).
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.content.io.schema import Form, Name, Reference
from game.content.io.source_location import SourceLocation
from game.content.profiles.attacks_and_effects import AIMED_SWEEPS, EffectsForm, StrikeForm
from game.content.profiles.stat_fields import Bonus, Inches, Rating, Renown, Threshold
from game.model.effects import Effect
from game.model.profiles import Aiming, Artifact, Gear, GearUse, Profile, Ritual, Sweep, Weapon
from game.model.setup import HANDS
from game.model.terms import Action, Role, Skill

MOST_WEAPONS = 3
MOST_GEAR = 2
MOST_ARTIFACTS = 2
DEFAULT_AMMO = 3
_CHARACTER_ROLES = (Role.CAZADOR, Role.COMPANION, Role.ESCORT)
CREW_ROLES = (*_CHARACTER_ROLES, Role.BEAST, Role.PACK_ANIMAL)
TOO_MUCH_GEAR = f"a Model carries at most {MOST_GEAR} pieces of Special Gear"
_BONUS_PER_POWER = 20


class Armour(Struct, frozen=True):
    """A type of Armour, with its rating and its effect on SPD."""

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
    """Builds an artifact, whose Power sets its Leader Bonus (W4)."""
    return Artifact(id=id, name=form.name, power=form.power, bonus=form.power * _BONUS_PER_POWER)


def artifact_weapon(artifact: Artifact, like: Weapon) -> Weapon:
    return replace(like, id=artifact.id, strike=replace(like.strike, name=artifact.name))


def weapon_from(form: WeaponForm, id: str, place: SourceLocation) -> Weapon:
    """Builds a weapon. A Shooting weapon has 3 Ammo unless its entry differs (C7)."""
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
        ammo=(form.ammo or DEFAULT_AMMO) if shoots else None,
        reload_ticks=form.reload_ticks,
        pages=form.pages,
        lore=form.lore,
    )


def with_weapons(
    profile: Profile,
    readied: Sequence[str] | None,
    stowed: Sequence[str] | None,
    weapons: Mapping[str, Weapon],
    place: SourceLocation,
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
    if clause := weapon_limit_error(profile.readied, len(profile.readied + profile.stowed)):
        place.field("readied").refuse(clause)
    return profile


def artifact_limit_error(role: Role, artifacts: int) -> str | None:
    """Returns why a Model cannot bear that many artifacts, if it cannot (W4)."""
    if artifacts and role not in _CHARACTER_ROLES:
        return "only a Character can bear an artifact"
    if artifacts > MOST_ARTIFACTS:
        return f"a Character bears at most {MOST_ARTIFACTS} artifacts"
    return None


def weapon_limit_error(readied: Sequence[Weapon | Gear], weapons: int) -> str | None:
    """Returns why a Model cannot hold these and carry that many weapons in all (C3)."""
    if weapons > MOST_WEAPONS:
        return f"that makes {weapons} weapons, but a Model carries at most {MOST_WEAPONS}"
    if (hands := sum(each.hands for each in readied)) > HANDS:
        names = " and ".join(each.name for each in readied)
        return f"{names} need {hands} hands, but a Model has {HANDS}"
    return None


_RITUAL_DT = 7


class UseForm(Form, frozen=True, kw_only=True):
    name: Name
    id: Name | None = None
    aim: Aiming = Aiming.SELF
    MIN_RNG: Inches = 0
    RNG: Inches = 0
    on_pass: EffectsForm = EffectsForm()
    on_fail: EffectsForm = EffectsForm()
    strike: StrikeForm | None = None


class GearForm(UseForm, frozen=True, kw_only=True):
    action: Literal["use-gear", "set-trap", "attack"] = "use-gear"
    skill: Skill
    DT: Threshold | None = None
    ammo: Annotated[int, Meta(ge=1, le=99)] = 1
    hands: Annotated[int, Meta(ge=0, le=2)] = 0
    renown: Renown = 1


class RitualForm(UseForm, frozen=True, kw_only=True):
    renown: Renown = 2


class TrophyForm(Form, frozen=True, kw_only=True):
    adversary: Reference
    text: Name
    weapon: WeaponForm | None = None
    gear: GearForm | None = None


def gear_from(form: GearForm, id: str, place: SourceLocation) -> Gear:
    if form.action == "attack" and (form.aim, form.skill) != (Aiming.POINT, Skill.SHOOTING):
        place.field("action").refuse('thrown gear needs aim = "point" and skill = "shooting"')
    use = _use(form, Action(form.action), form.skill, form.DT, place)
    return Gear(id=id, name=form.name, use=use, ammo=form.ammo, hands=form.hands)


def ritual_from(form: RitualForm, id: str, place: SourceLocation) -> Ritual:
    """Builds a Ritual, which is cast with Lore at DT 7 (A14)."""
    use = _use(form, Action.CAST_RITUAL, Skill.LORE, _RITUAL_DT, place)
    return Ritual(id=id, name=form.name, use=use)


def _use(
    form: UseForm, action: Action, skill: Skill, dt: int | None, place: SourceLocation
) -> GearUse:
    if form.MIN_RNG > form.RNG:
        place.field("MIN_RNG").refuse(f"is more than its RNG of {form.RNG:g}”")
    if form.on_pass == EffectsForm() and not form.strike:
        place.field("on_pass").refuse("is missing, so that it would do nothing")
    strike = None
    if form.strike:
        if form.aim is not Aiming.HOSTILE:
            place.field("strike").refuse('is only for aim = "hostile"')
        # H19: Special Gear and Rituals are never silent.
        strike = replace(form.strike.strike([Sweep.ONE], place.field("strike")), silent=False)
    return GearUse(
        action=action,
        skill=skill,
        dt=dt,
        aiming=form.aim,
        rng=form.RNG,
        min_rng=form.MIN_RNG,
        on_pass=_effects_for_aim(form.on_pass, form.aim, place.field("on_pass")),
        on_fail=_effects_for_aim(form.on_fail, form.aim, place.field("on_fail")),
        strike=strike,
    )


def _effects_for_aim(form: EffectsForm, aim: Aiming, place: SourceLocation) -> tuple[Effect, ...]:
    match aim:
        case Aiming.POINT:
            return form.on_points(1, place)
        case Aiming.TWO_POINTS:
            return form.on_points(2, place)
        case Aiming.WEAPON | Aiming.READIED_WEAPON:
            return form.on_weapon(place)
        case Aiming.HOSTILE:
            return form.on_another(place)
    return form.on_anyone(place)
