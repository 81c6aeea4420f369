"""What the player can play with: everything shipped, and their own files in the data folder."""

from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from game.content import catalogue
from game.content.catalogue import Catalogue, ScenarioEntry
from game.content.places import Place
from game.content.sheets import Sheet, read_sheet
from game.host import storage
from game.model.errors import BadInputError
from game.rules import OPTIONS, SCENARIO_RULES, incomplete, unfit

_Stamp = tuple[Path, int, int]


def library() -> Catalogue:
    """Read again whenever a file changes. It never raises: see its `problems`."""
    folders = (storage.home() / "content", _packs_folder())
    return _read(tuple(_stamp(path) for folder in folders for path in _toml_files(folder)))


def scenario(name_or_path: str | Path) -> ScenarioEntry:
    """One from the library or from a file, which the rules can play, or else BadInputError."""
    return _playable(catalogue.scenario(name_or_path, (*SCENARIO_RULES, *OPTIONS), library()))


def _packs_folder() -> Path:
    return storage.home() / "packs"


def _toml_files(folder: Path) -> list[Path]:
    """Hidden ones are what editors and other systems leave behind."""
    try:
        found = sorted(folder.rglob("*"))
    except OSError:
        return []
    return [path for path in found if path.suffix.lower() == ".toml" and path.name[0] != "."]


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return path, 0, 0
    return path, status.st_mtime_ns, status.st_size


@lru_cache(maxsize=1)
def _read(stamps: tuple[_Stamp, ...]) -> Catalogue:
    """Leaves out one file at a time, so that whatever depended on it is left out in its turn."""
    sheets, problems = {}, []
    for path, *_ in stamps:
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


def _with(sheets: list[Sheet]) -> Catalogue:
    known = catalogue.extended(catalogue.shipped(), sheets)
    for sheet in sheets:
        if sheet.form.scenario:
            _playable(catalogue.scenario(sheet.id, (*SCENARIO_RULES, *OPTIONS), known))
    return known


def _playable(entry: ScenarioEntry) -> ScenarioEntry:
    place = Place(entry.source, "scenario")
    for option, at in place.each("extra_minions", entry.scenario.extra_minions):
        at.field("option").spelling(option, OPTIONS, "option")
    if reason := incomplete(entry.scenario):
        place.field("rules").refuse(reason)
    if reason := unfit(entry.scenario, entry.pack):
        place.field("pack").refuse(f"does not suit the scenario: {reason}")
    return entry
