"""Everything that content files define, by id, and the packs and scenarios that players name."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from game.content.animals import AnimalForm, animal_from
from game.content.crews import CrewForm, Recruit, pack_from, recruit_from
from game.content.files import as_id, locate, nearest_name
from game.content.foes import FoeForm, foe_from
from game.content.gear import Armour, ArmourForm, WeaponForm, weapon_from
from game.content.maps import load_map, shipped_maps
from game.content.places import Place
from game.content.scenarios import scenario_from
from game.content.sheets import Sheet, read_sheet
from game.model.errors import BadInputError
from game.model.profiles import Profile, Weapon
from game.model.setup import Pack, Scenario
from game.model.shipped import ASSETS

Entry = TypeVar("Entry", WeaponForm, ArmourForm, CrewForm, AnimalForm, FoeForm)


class ScenarioEntry(Struct, frozen=True):
    """A scenario, with what it is played with unless the players choose otherwise."""

    scenario: Scenario
    map: str
    """A shipped map's id, or an absolute path."""
    pack: Pack
    source: str
    """The file that it came from."""


class Catalogue(Struct, frozen=True):
    weapons: dict[str, Weapon] = {}
    armours: dict[str, Armour] = {}
    recruits: dict[str, Recruit] = {}
    """The crew profiles, as packs build on them."""
    profiles: dict[str, Profile] = {}
    packs: dict[str, Pack] = {}
    scenarios: dict[str, ScenarioEntry] = {}


@cache
def shipped() -> Catalogue:
    """What comes with the game. It is shared, so do not change it."""
    return read_catalogue(shipped_files())


def shipped_files() -> list[Path]:
    return sorted(ASSETS.glob("*/*.toml"))


def read_catalogue(paths: Iterable[Path]) -> Catalogue:
    """Any of the files may use the ids of any other, and no id may be defined twice."""
    sheets = [read_sheet(path) for path in paths]
    catalogue = _stocked(Catalogue(), sheets)
    for sheet in sheets:
        if sheet.form.pack:
            _check_free(sheet.id, catalogue.packs, sheet.place.field("pack"))
            catalogue.packs[sheet.id] = _pack_in(sheet, catalogue)
    for sheet in sheets:
        if sheet.form.scenario:
            _check_free(sheet.id, catalogue.scenarios, sheet.place.field("scenario"))
            catalogue.scenarios[sheet.id] = _scenario_in(sheet, catalogue)
    return catalogue


def scenario(name_or_path: str | Path, known_rules: Collection[str]) -> ScenarioEntry:
    """A shipped scenario by its id, or else the one in a file, which is read afresh each time."""
    entry = shipped().scenarios.get(as_id(str(name_or_path)))
    if entry is None:
        sheet = _find_sheet(str(name_or_path), Path(), shipped().scenarios, "scenario")
        entry = _scenario_in(sheet, _stocked(shipped(), [sheet]))
    for rule, at in Place(entry.source, "scenario").each("rules", entry.scenario.rules):
        at.spelling(rule, known_rules, "rule")
    return entry


def pack(name_or_path: str | Path) -> Pack:
    """A shipped pack by its id, or else the one in a file, which is read afresh each time."""
    return _find_pack(str(name_or_path), Path(), shipped())


def _stocked(base: Catalogue, sheets: Sequence[Sheet]) -> Catalogue:
    """A copy of a catalogue, with the sheets' gear and then their profiles added."""
    weapons, armours = dict(base.weapons), dict(base.armours)
    recruits, profiles = dict(base.recruits), dict(base.profiles)
    for sheet in sheets:
        for weapon, id, at in _new(sheet.place.each("weapon", sheet.form.weapon), weapons):
            weapons[id] = weapon_from(weapon, id, at)
        for armour, id, _ in _new(sheet.place.each("armour", sheet.form.armour), armours):
            armours[id] = Armour(armour.rating, armour.SPD)
    for sheet in sheets:
        for crew, id, at in _new(sheet.place.each("crew", sheet.form.crew), profiles):
            recruits[id] = recruit_from(crew, id, weapons, armours, at)
            profiles[id] = recruits[id].profile
        for animal, id, at in _new(sheet.place.each("animal", sheet.form.animal), profiles):
            profiles[id] = animal_from(animal, id, at)
        for foe, id, at in _new(sheet.place.each("foe", sheet.form.foe), profiles):
            profiles[id] = foe_from(foe, id, at)
    return Catalogue(weapons, armours, recruits, profiles, dict(base.packs), dict(base.scenarios))


def _new(
    entries: Iterable[tuple[Entry, Place]], taken: Mapping[str, object]
) -> Iterator[tuple[Entry, str, Place]]:
    for entry, place in entries:
        id = as_id(entry.id or entry.name)
        _check_free(id, taken, place)
        yield entry, id, place


def _check_free(id: str, taken: Mapping[str, object], place: Place) -> None:
    if id in taken:
        place.refuse(f"the id “{id}” is already in use")


def _pack_in(sheet: Sheet, known: Catalogue) -> Pack:
    if sheet.form.pack is None:
        sheet.place.refuse("has no [pack] section")
    place = sheet.place.field("pack")
    return pack_from(sheet.form.pack, known.recruits, known.weapons, known.armours, place)


def _scenario_in(sheet: Sheet, known: Catalogue) -> ScenarioEntry:
    form, place = sheet.form.scenario, sheet.place.field("scenario")
    if form is None:
        sheet.place.refuse("has no [scenario] section")
    scenario = scenario_from(form, sheet.id, known.profiles, place)
    map = as_id(form.map)
    if map not in shipped_maps():
        with place.field("map").blamed():
            map = load_map(form.map, sheet.path).label.source
    if (form.pack is None) == (sheet.form.pack is None):
        place.field("pack").refuse("name a pack here or give the file a [pack], but not both")
    if form.pack is None:
        pack = _pack_in(sheet, known)
    else:
        with place.field("pack").blamed():
            pack = _find_pack(form.pack, sheet.path, known)
    return ScenarioEntry(scenario, map, pack, str(sheet.path))


def _find_pack(wanted: str, beside: Path, known: Catalogue) -> Pack:
    if as_id(wanted) in known.packs:
        return known.packs[as_id(wanted)]
    sheet = _find_sheet(wanted, beside, known.packs, "pack")
    return _pack_in(sheet, _stocked(known, [sheet]))


def _find_sheet(wanted: str, beside: Path, ids: Iterable[str], noun: str) -> Sheet:
    if path := locate(wanted, beside):
        return read_sheet(path)
    # A bare name can only have meant an id; a file's name may have nothing to do with one.
    nearest = nearest_name(Path(wanted).stem, ids, 0.6 if Path(wanted).suffix else 0)
    advice = f"; the nearest {noun} is “{nearest}”" if nearest else ""
    raise BadInputError(wanted, f"there is no such {noun} or file{advice}")
