"""The things that content files define, by id, from which Packs and scenarios are made."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol, TypeVar

from game.content.animals import animal_from
from game.content.crews import recruit_from
from game.content.files import as_id
from game.content.foes import foe_from, with_minions
from game.content.gear import Armour, artifact_from, weapon_from, wielded
from game.content.places import Place
from game.content.sheets import Sheet
from game.content.uses import gear_from, ritual_from
from game.content.wares import Stock, Ware


class _Named(Protocol):
    @property
    def id(self) -> str | None: ...
    @property
    def name(self) -> str: ...


Entry = TypeVar("Entry", bound=_Named)


def stocked(base: Stock, sheets: Sequence[Sheet]) -> Stock:
    """A copy with the sheets' entries added. They may use each other's ids, in any order."""
    stock = Stock(**{field: dict(getattr(base, field)) for field in Stock.__struct_fields__})
    for add in (_add_kit, _add_artifacts, _add_profiles, _add_minions):
        for sheet in sheets:
            add(stock, sheet)
    return stock


def claim_id(stock: Stock, id: str, place: Place, *kinds: str) -> None:
    """Notes the file that defines an id of the first kind, or refuses it, naming both files.

    The other kinds are those that share their ids with the first.
    """
    for kind in kinds:
        if source := stock.sources.get((kind, id)):
            where = "this file" if source == place.source else source
            place.refuse(f"the id “{id}” is already in use, in {where}")
    stock.sources[kinds[0], id] = place.source


def _add_kit(stock: Stock, sheet: Sheet) -> None:
    form, each = sheet.form, sheet.place.each
    # Weapons and gear share their ids, since a scene Readies both from one list.
    for weapon, id, at in _new(each("weapon", form.weapon), stock, "weapons", "gear"):
        stock.weapons[id] = weapon_from(weapon, id, at)
        stock.renown[Ware.WEAPON, id] = weapon.renown
        if weapon.free_choice:
            stock.free_choices[id] = stock.weapons[id]
    for gear, id, at in _new(each("gear", form.gear), stock, "gear", "weapons"):
        stock.gear[id] = gear_from(gear, id, at)
        stock.renown[Ware.GEAR, id] = gear.renown
    for armour, id, _ in _new(each("armour", form.armour), stock, "armours"):
        stock.armours[id] = Armour(armour.name, armour.rating, armour.SPD)
        stock.renown[Ware.ARMOUR, id] = armour.renown
    for ritual, id, at in _new(each("ritual", form.ritual), stock, "rituals"):
        stock.rituals[id] = ritual_from(ritual, id, at)
        stock.renown[Ware.RITUAL, id] = ritual.renown


def _add_artifacts(stock: Stock, sheet: Sheet) -> None:
    entries = sheet.place.each("artifact", sheet.form.artifact)
    for artifact, id, at in _new(entries, stock, "artifacts", "weapons", "gear"):
        stock.artifacts[id] = artifact_from(artifact, id)
        if artifact.weapon:
            like = at.field("weapon").look_up(artifact.weapon, stock.weapons, "weapon")
            stock.weapons[id] = wielded(stock.artifacts[id], like)
            stock.sources["weapons", id] = at.source


def _add_profiles(stock: Stock, sheet: Sheet) -> None:
    form, each = sheet.form, sheet.place.each
    for crew, id, at in _new(each("crew", form.crew), stock, "profiles"):
        stock.recruits[id] = recruit = recruit_from(crew, id, stock, at)
        stock.profiles[id] = recruit.wearing(stock.outfits[recruit.armour])
        stock.renown[Ware.RECRUIT, id] = crew.renown
    for animal, id, at in _new(each("animal", form.animal), stock, "profiles"):
        stock.profiles[id] = animal_from(animal, id, at)
    for foe, id, at in _new(each("foe", form.foe), stock, "profiles"):
        stock.profiles[id] = foe_from(foe, id, at)


def _add_minions(stock: Stock, sheet: Sheet) -> None:
    for foe, at in sheet.place.each("foe", sheet.form.foe):
        id = as_id(foe.id or foe.name)
        stock.profiles[id] = with_minions(stock.profiles[id], foe, stock, at)


def _new(
    entries: Iterable[tuple[Entry, Place]], stock: Stock, *kinds: str
) -> Iterator[tuple[Entry, str, Place]]:
    for entry, place in entries:
        id = as_id(entry.id or entry.name)
        claim_id(stock, id, place, *kinds)
        yield entry, id, place
