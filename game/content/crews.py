"""Crew profiles as files give them."""

from typing import Literal

from game.content.forms import Name, Reference
from game.content.gear import armed
from game.content.places import Place
from game.content.stats import Base, Overrides, Rating, Reach, Renown, Wounds, skills_in, stats_in
from game.content.wares import NO_ARMOUR, Recruit, Stock
from game.model.profiles import Profile
from game.model.terms import Role


class CrewForm(Overrides, frozen=True, kw_only=True):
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
    armour: Reference = NO_ARMOUR
    readied: tuple[Reference, ...] = ()
    stowed: tuple[Reference, ...] = ()
    other_kits: tuple[tuple[Reference, ...], ...] = ()
    renown: Renown = 1


def recruit_from(form: CrewForm, id: str, stock: Stock, place: Place) -> Recruit:
    """K1: Skills are a Cazador's alone."""
    role, skills = Role(form.role), skills_in(form)
    for skill in skills if role is not Role.CAZADOR else ():
        place.field(skill).refuse("is a Skill, and only a Cazador has Skills")
    bare = Profile(
        id=id, name=form.name, role=role, base=form.base, stats=stats_in(form), skills=skills
    )
    usual = armed(bare, form.readied, form.stowed, stock.weapons, place)
    others = (
        armed(bare, kit, (), stock.weapons, at)
        for kit, at in place.each("other_kits", form.other_kits)
    )
    kits = (tuple(weapon.id for weapon in each.readied + each.stowed) for each in (usual, *others))
    armour = place.field("armour").spelling(form.armour, stock.outfits, "Armour")
    return Recruit(usual, armour, tuple(kits))
