"""What the player can play with: everything shipped, and their own files in the data folder."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from game.content import catalogue
from game.content.catalogue import Catalogue, ScenarioEntry
from game.content.drafts import Draft
from game.content.files import as_id, fold, locate, write_whole
from game.content.maps import shipped_maps
from game.content.pack_files import to_toml
from game.content.pack_limits import check
from game.content.places import Place
from game.content.sheets import Sheet, SheetForm, parse_sheet, read_sheet
from game.host.choices import Choices
from game.host.data_folder import home
from game.host.disk import Stamp, stamp
from game.host.latitude import Latitude
from game.model.errors import BadInputError
from game.model.setup import Pack, Scenario
from game.rules import OPTIONS, SCENARIO_RULES, incomplete, unfit
from game.rules.scenarios.staging import unstageable

FIRST_HUNT = "first-hunt"
"""The lesson, which is not set up like other scenarios and has no personal best."""

_RULE_NAMES = (*SCENARIO_RULES, *OPTIONS)
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")
_LONGEST_STEM = 40


def library() -> Catalogue:
    """Read again whenever a file changes. It never raises: see its `problems`."""
    folders = (home() / "content", _packs_folder())
    return _read(tuple((path, stamp(path)) for folder in folders for path in _toml_files(folder)))


def offered() -> dict[str, Scenario]:
    """The scenarios that a player can set up, by id."""
    return {id: each.scenario for id, each in library().scenarios.items() if id != FIRST_HUNT}


def offered_packs() -> dict[str, Draft]:
    """The Packs that a player can pick from, by id: all but the lesson's."""
    return {id: draft for id, draft in library().drafts.items() if id != FIRST_HUNT}


def scenario(name_or_path: str | Path) -> ScenarioEntry:
    """One from the library or from a file, which the rules can play, or else BadInputError."""
    return _playable(catalogue.scenario(name_or_path, _RULE_NAMES, library()))


def pack(name_or_path: str | Path, game: Scenario) -> Pack:
    """One from the library or from a file, which may play that scenario, or else BadInputError."""
    found = catalogue.pack(name_or_path, library(), game)
    if reason := unfit(game, found):
        raise BadInputError(name_or_path, f"this Pack does not suit {game.name}: {reason}")
    return found


def warnings(choices: Choices) -> list[str]:
    """The scenario's unused fields, and each name that could also have meant another file."""
    entry = scenario(choices.scenario)
    found = [*entry.unused_fields, *_namesakes("scenario", choices.scenario, Path())]
    for name in filter(None, choices.packs):
        found += _namesakes("pack", name, Path())
    if choices.map is not None:
        found += _namesakes("map", choices.map, Path())
    if (path := Path(entry.source)).resolve() not in catalogue.shipped().files:
        found += _namesakes("pack", entry.pack_id, path) if entry.pack_id else ()
        found += _namesakes("map", entry.map, path) if choices.map is None else ()
    return list(dict.fromkeys(found))


def _namesakes(kind: str, name: str | Path, beside: Path) -> Iterator[str]:
    """A warning for each file that an id could have meant, other than the one that it does.

    Those are the files of that name that were left out of the library, or that lie `beside`.
    """
    id, known = as_id(str(name)), library()
    if kind == "map":
        used, others = shipped_maps().get(id), [locate(f"{name}.tmx", beside)]
    else:
        source = known.sources.get((f"{kind}s", id))
        left_out = (Path(problem.source) for problem in known.problems)
        used = Path(source) if source else None
        others = [path for path in left_out if as_id(path.stem) == id]
        if (near := locate(f"{name}.toml", beside)) and near not in known.files and near != beside:
            others.append(near)
    for other in dict.fromkeys(path.resolve() for path in others if path):
        if used and other != used.resolve():
            advice = "To use that file, give its path or rename it."
            yield f"the {kind} “{id}” is {used}, not {other}. {advice}"


def own_packs() -> dict[str, Path]:
    """The Packs that the builder may replace or delete, by id: those whose files hold no more."""
    sheets = (read_sheet(path) for path in _toml_files(_packs_folder()) if _in_library(path))
    return {
        sheet.id: sheet.path
        for sheet in sheets
        if sheet.form.pack and sheet.form == SheetForm(pack=sheet.form.pack)
    }


def save_pack(draft: Draft) -> Path:
    """Replaces the player's own Pack of that name, if any. Its id is the path's stem."""
    check(draft, Place(draft.name))
    known = library()
    namesakes = (
        p for id, p in own_packs().items() if fold(known.packs[id].name) == fold(draft.name)
    )
    path, text = next(namesakes, None) or _unused_path(draft.name, known), to_toml(draft)
    # A Draft opened from a file may use things that only that file defines.
    catalogue.draft_in(parse_sheet(text, path), known)
    try:
        write_whole(text.encode(), path)
    except OSError as error:
        raise BadInputError(path, f"could not be saved ({error.strerror})") from None
    _read.cache_clear()
    return path


def delete_pack(id: str) -> None:
    path = own_packs().get(as_id(id))
    if path is None:
        raise BadInputError(id, "is not one of your saved Packs")
    try:
        path.unlink()
    except OSError as error:
        raise BadInputError(path, f"could not be deleted ({error.strerror})") from None


def _in_library(path: Path) -> bool:
    return path.resolve() in library().files


def _unused_path(name: str, known: Catalogue) -> Path:
    """Plain letters, so that the file can be sent to any system and typed on any keyboard."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall("[a-z0-9]+", plain[:_LONGEST_STEM])) or "pack"
    taken = {*known.packs, *(as_id(path.stem) for path in _toml_files(_packs_folder()))}
    ids = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    id = next(id for id in ids if id not in taken and not _RESERVED_ON_WINDOWS.fullmatch(id))
    return _packs_folder() / f"{id}.toml"


def _packs_folder() -> Path:
    return home() / "packs"


def _toml_files(folder: Path) -> list[Path]:
    """Hidden ones are what editors and other systems leave behind."""
    try:
        found = sorted(folder.rglob("*"))
    except OSError:
        return []
    return [path for path in found if path.suffix.lower() == ".toml" and path.name[0] != "."]


@lru_cache(maxsize=1)
def _read(stamps: tuple[tuple[Path, Stamp | None], ...]) -> Catalogue:
    """Leaves out one file at a time, so that whatever depended on it is left out in its turn."""
    sheets, problems = {}, []
    for path in _originals_first(path for path, _ in stamps):
        try:
            sheets[str(path)] = read_sheet(path)
        except BadInputError as problem:
            problems.append(problem)
    while sheets:
        try:
            return replace(_with(list(sheets.values())), problems=tuple(problems))
        except BadInputError as problem:
            problems.append(problem)
            del sheets[problem.source]
    return replace(catalogue.shipped(), problems=tuple(problems))


def _originals_first(paths: Iterable[Path]) -> list[Path]:
    """Of two files that define one id, the later is left out, so a copy must come later.

    A copy has its original's name with something added, or the same name in a deeper folder.
    """
    names = {path: (fold(path.stem), len(path.parts)) for path in paths}

    def originals(path: Path) -> int:
        stem, depth = names[path]
        return sum(
            other in stem and (other != stem or other_depth < depth)
            for other, other_depth in names.values()
        )

    return sorted(names, key=originals)


def _with(sheets: list[Sheet]) -> Catalogue:
    known = catalogue.extended(catalogue.shipped(), sheets)
    for sheet in sheets:
        for foe, at in sheet.place.each("foe", sheet.form.foe):
            if foe.rating and foe.rating.pack:
                at.field("rating").field("pack").spelling(foe.rating.pack, known.packs, "pack")
        if sheet.form.scenario:
            _playable(catalogue.scenario(sheet.id, _RULE_NAMES, known))
    return known


def _playable(entry: ScenarioEntry) -> ScenarioEntry:
    place = Place(entry.source, "scenario")
    for option, at in place.each("extra_minions", entry.scenario.extra_minions):
        at.field("option").spelling(option, OPTIONS, "option")
    if reason := incomplete(entry.scenario):
        at_fault = "places" if reason == unstageable(entry.scenario) else "rules"
        place.field(at_fault).refuse(reason)
    if Latitude.of(entry.scenario).co_operative:
        levels = place.each("difficulty", entry.scenario.difficulties.values())
        quarries = [(each.adversary, at) for each, at in levels]
        for adversary, at in quarries or [(entry.scenario.adversary, place)]:
            if not adversary:
                at.field("adversary").refuse("is missing, so the Pack would have nothing to hunt")
    if reason := unfit(entry.scenario, entry.pack):
        place.field("pack").refuse(f"does not suit the scenario: {reason}")
    return entry
