"""Crew profiles, and the packs that players make from them."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.content.files import fold
from game.content.forms import Form, Name, Reference
from game.content.gear import Armour, armed
from game.content.places import Place
from game.content.stats import Across, Overrides, Rating, Reach, Wounds, skills_in, stats_in
from game.model.profiles import Profile, Weapon
from game.model.setup import Member, Pack
from game.model.terms import Role, Skill, Stat

_CEILINGS: dict[Stat | Skill, int] = {
    Stat.SPD: 8,
    Stat.WND: 20,
    **dict.fromkeys((Stat.PROW, Stat.SHRP, Stat.WIT, Stat.RES), 7),
    **dict.fromkeys(Skill, 3),
}
"""The most that a Cazador can ever have."""
_MOST_COMPANIONS = 5


class Recruit(Struct, frozen=True):
    """A crew profile and its Armour, kept apart so that a pack can change either."""

    unarmoured: Profile
    armour: Armour = Armour()

    @property
    def profile(self) -> Profile:
        stats = self.unarmoured.stats
        speed = max(0, stats[Stat.SPD] + self.armour.speed)
        worn = {Stat.SPD: speed, Stat.ARMOUR: self.armour.rating}
        return replace(self.unarmoured, stats=stats | worn)


class KitForm(Overrides, frozen=True, kw_only=True):
    name: Name
    base: Across | None = None
    armour: Reference | None = None
    readied: tuple[Reference, ...] | None = None
    stowed: tuple[Reference, ...] | None = None


class CrewForm(KitForm, frozen=True, kw_only=True):
    id: Name | None = None
    role: Literal["cazador", "companion", "beast", "pack-animal"] = "companion"
    SPD: Reach
    PROW: Rating
    SHRP: Rating
    WIT: Rating
    RES: Rating
    WND: Wounds


class MemberForm(KitForm, frozen=True, kw_only=True):
    profile: Reference


class PackForm(Form, frozen=True, kw_only=True):
    name: Name
    member: Annotated[tuple[MemberForm, ...], Meta(min_length=1)]


def recruit_from(
    form: CrewForm,
    id: str,
    weapons: Mapping[str, Weapon],
    armours: Mapping[str, Armour],
    place: Place,
) -> Recruit:
    blank = Recruit(Profile(id=id, name=form.name, role=Role(form.role), stats={}))
    return _fitted_out(blank, form, weapons, armours, place)


def pack_from(
    form: PackForm,
    recruits: Mapping[str, Recruit],
    weapons: Mapping[str, Weapon],
    armours: Mapping[str, Armour],
    place: Place,
) -> Pack:
    members: dict[str, Member] = {}
    for member, at in place.each("member", form.member):
        if fold(member.name) in members:
            at.field("name").refuse("is already the name of another member")
        recruit = at.field("profile").look_up(member.profile, recruits, "crew profile")
        profile = _fitted_out(recruit, member, weapons, armours, at).profile
        members[fold(member.name)] = Member(member.name, profile)
    _check_roles([member.profile.role for member in members.values()], place.field("member"))
    return Pack(form.name, tuple(members.values()))


def _fitted_out(
    recruit: Recruit,
    form: KitForm,
    weapons: Mapping[str, Weapon],
    armours: Mapping[str, Armour],
    place: Place,
) -> Recruit:
    profile, armour = recruit.unarmoured, recruit.armour
    _check_training(profile.role, form, place)
    if form.armour:
        armour = place.field("armour").look_up(form.armour, {**armours, "none": Armour()}, "Armour")
    profile = replace(
        profile,
        base=form.base or profile.base,
        stats=profile.stats | stats_in(form),
        skills=profile.skills | skills_in(form),
    )
    return Recruit(armed(profile, form.readied, form.stowed, weapons, place), armour)


def _check_training(role: Role, form: KitForm, place: Place) -> None:
    """K1: Skills are a Cazador's alone, and so are the ceilings."""
    if role is not Role.CAZADOR:
        for skill in skills_in(form):
            place.field(skill).refuse("is a Skill, and only a Cazador has Skills")
        return
    for name, ceiling in _CEILINGS.items():
        if (given := getattr(form, name) or 0) > ceiling:
            place.field(name).refuse(f"is {given}, but a Cazador’s ceiling is {ceiling}")


def _check_roles(roles: list[Role], place: Place) -> None:
    if (cazadores := roles.count(Role.CAZADOR)) != 1:
        place.refuse(f"a pack has exactly one Cazador, not {cazadores}")
    if (companions := roles.count(Role.COMPANION) + roles.count(Role.BEAST)) > _MOST_COMPANIONS:
        place.refuse(f"a pack has at most {_MOST_COMPANIONS} Companions, not {companions}")
    if (animals := roles.count(Role.PACK_ANIMAL)) > 1:
        place.refuse(f"a pack has at most one pack animal, not {animals}")
