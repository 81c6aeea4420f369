"""The content available to a player: the shipped files, and their own in the data folder."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from game.content import catalogue
from game.content.catalogue import Catalogue, ContentFile, ContentFileForm, ScenarioEntry
from game.content.io.files import locate, wrap_os_errors, write_atomically
from game.content.io.names import as_id, fold
from game.content.io.source_location import SourceLocation
from game.content.maps import shipped_maps
from game.content.packs.draft import PackDraft
from game.content.packs.legality import check_pack
from game.content.packs.toml_format import to_toml
from game.host.user_data.data_folder import FileVersion, data_folder_path, file_version
from game.model.errors import BadInputError
from game.model.setup import TAKES_OBJECTIVES, Pack, Scenario
from game.rules import (
    OBJECTIVE_CHOICES,
    OPTIONS,
    SCENARIO_RULES,
    pack_problem,
    scenario_problem,
    takes_objectives,
)
from game.rules.queries.standings import goal_of
from game.rules.scenarios.fixed_setup import places_problem

FIRST_HUNT = "first-hunt"
"""The lesson, which is not set up like other scenarios and has no personal best."""

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")
_LONGEST_STEM = 40


def library() -> Catalogue:
    """Returns the catalogue, re-read when a file changes. Errors go in its `problems`."""
    folders = (data_folder_path() / "content", _packs_folder())
    paths = (path for folder in folders for path in _toml_files(folder))
    return _read(tuple((path, file_version(path)) for path in paths))


def offered_scenarios() -> dict[str, Scenario]:
    """The scenarios that a player can set up, by id."""
    return {id: each.scenario for id, each in library().scenarios.items() if id != FIRST_HUNT}


def offered_packs() -> dict[str, PackDraft]:
    """The Packs that a player can pick from, by id: all but the lesson's."""
    return {id: draft for id, draft in library().drafts.items() if id != FIRST_HUNT}


def scenario(name_or_path: str | Path) -> ScenarioEntry:
    """Returns a playable scenario by id or path, or raises BadInputError."""
    return _playable(catalogue.scenario(name_or_path, SCENARIO_RULES, library()))


def pack(name_or_path: str | Path, game: Scenario) -> Pack:
    """Returns a Pack that may play that scenario, by id or path, or raises BadInputError."""
    found = catalogue.pack(name_or_path, library(), game)
    if reason := pack_problem(game, found):
        raise BadInputError(name_or_path, f"this Pack does not suit {game.name}: {reason}")
    return found


def warnings(scenario_name: str, packs: Iterable[str | None], map_name: str | None) -> list[str]:
    """The scenario's unused fields, and each name that could also have meant another file."""
    entry = scenario(scenario_name)
    found = [*entry.unused_fields, *_shadowed_file_warnings("scenario", scenario_name, Path())]
    for name in filter(None, packs):
        found += _shadowed_file_warnings("pack", name, Path())
    if map_name is not None:
        found += _shadowed_file_warnings("map", map_name, Path())
    if (path := Path(entry.source)).resolve() not in catalogue.shipped().files:
        found += _shadowed_file_warnings("pack", entry.pack_id, path) if entry.pack_id else ()
        found += _shadowed_file_warnings("map", entry.map, path) if map_name is None else ()
    return list(dict.fromkeys(found))


def _shadowed_file_warnings(kind: str, name: str | Path, beside: Path) -> Iterator[str]:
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
    paths = (path for path in _toml_files(_packs_folder()) if path.resolve() in library().files)
    return {
        file.id: file.path
        for file in map(catalogue.read_content_file, paths)
        if file.form.pack and file.form == ContentFileForm(pack=file.form.pack)
    }


def save_pack(draft: PackDraft) -> Path:
    """Replaces the player's own Pack of that name, if any. Its id is the path's stem."""
    check_pack(draft, SourceLocation(draft.name))
    known, name = library(), fold(draft.name)
    same_name = (path for id, path in own_packs().items() if fold(known.packs[id].name) == name)
    path, text = next(same_name, None) or _unused_path(draft.name, known), to_toml(draft)
    # A Draft opened from a file may use things that only that file defines.
    catalogue.draft_in(catalogue.parse_content_file(text, path), known)
    with wrap_os_errors(path, "could not be saved"):
        write_atomically(text.encode(), path)
    _read.cache_clear()
    return path


def delete_pack(id: str) -> None:
    path = own_packs().get(as_id(id))
    if path is None:
        raise BadInputError(id, "is not one of your saved Packs")
    with wrap_os_errors(path, "could not be deleted"):
        path.unlink()


def _unused_path(name: str, known: Catalogue) -> Path:
    """Returns a free path for a Pack, in plain letters that suit any system and keyboard."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall("[a-z0-9]+", plain[:_LONGEST_STEM])) or "pack"
    taken = {*known.packs, *(as_id(path.stem) for path in _toml_files(_packs_folder()))}
    ids = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    id = next(id for id in ids if id not in taken and not _RESERVED_ON_WINDOWS.fullmatch(id))
    return _packs_folder() / f"{id}.toml"


def _packs_folder() -> Path:
    return data_folder_path() / "packs"


def _toml_files(folder: Path) -> list[Path]:
    """Lists a folder's TOML files, except hidden ones that editors and systems leave behind."""
    try:
        found = sorted(folder.rglob("*"))
    except OSError:
        return []
    return [path for path in found if path.suffix.lower() == ".toml" and path.name[0] != "."]


@lru_cache(maxsize=1)
def _read(versions: tuple[tuple[Path, FileVersion | None], ...]) -> Catalogue:
    """Builds the library, dropping one faulty file at a time, and then what depended on it."""
    files, problems = {}, []
    for path in _originals_first(path for path, _ in versions):
        try:
            files[str(path)] = catalogue.read_content_file(path)
        except BadInputError as problem:
            problems.append(problem)
    while files:
        try:
            return replace(_shipped_plus(list(files.values())), problems=tuple(problems))
        except BadInputError as problem:
            problems.append(problem)
            del files[problem.source]
    return replace(catalogue.shipped(), problems=tuple(problems))


def _originals_first(paths: Iterable[Path]) -> list[Path]:
    """Sorts copies after their originals, since the later of two files with one id is left out.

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


def _shipped_plus(files: list[ContentFile]) -> Catalogue:
    known = catalogue.extend_catalogue(catalogue.shipped(), files)
    for file in files:
        for foe, at in file.place.each("foe", file.form.foe):
            if foe.rating and foe.rating.pack:
                at.field("rating").field("pack").match_name(foe.rating.pack, known.packs, "pack")
        if file.form.scenario:
            _playable(catalogue.scenario(file.id, SCENARIO_RULES, known))
    return known


def _playable(entry: ScenarioEntry) -> ScenarioEntry:
    place = SourceLocation(entry.source, "scenario")
    for option, at in place.each("extra_minions", entry.scenario.extra_minions):
        at.field("option").match_name(option, OPTIONS, "option")
    if objective := entry.scenario.objective:
        place.field("objective").match_name(objective, OBJECTIVE_CHOICES, "Objective")
        if not takes_objectives(entry.scenario):
            place.field("objective").refuse(f"needs the rule “{TAKES_OBJECTIVES}”")
    if reason := scenario_problem(entry.scenario):
        at_fault = "places" if reason == places_problem(entry.scenario) else "rules"
        place.field(at_fault).refuse(reason)
    if goal_of(entry.scenario).needs_adversary:
        levels = place.each("difficulty", entry.scenario.difficulties.values())
        adversaries = [(each.adversary, at) for each, at in levels]
        for adversary, at in adversaries or [(entry.scenario.adversary, place)]:
            if not adversary:
                at.field("adversary").refuse("is missing, so the Pack would have nothing to hunt")
    if reason := pack_problem(entry.scenario, entry.pack):
        place.field("pack").refuse(f"does not suit the scenario: {reason}")
    return entry
