"""Loads TOML content files into a catalogue of definitions, Packs and scenarios, by id."""

import re
import tomllib
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from game.content.definitions import Definitions, PurchaseKind, register_id
from game.content.generator.request import parse_request
from game.content.io.files import NETWORK_PATH_REFUSED, is_network_path, locate, read_text
from game.content.io.names import as_id, nearest_name
from game.content.io.schema import one_line, parse_form
from game.content.io.size_limits import check_toml_size
from game.content.io.source_location import SourceLocation
from game.content.maps import load_map, shipped_maps
from game.content.packs.draft import PackDraft, to_pack
from game.content.packs.legality import check_pack
from game.content.packs.toml_format import PackForm, draft_from
from game.content.profiles import equipment, models
from game.content.profiles.models import AnimalForm, CrewForm, FoeForm
from game.content.scenarios import ScenarioForm, scenario_from, unused_fields
from game.content.story import StoryFileForm, extend_story
from game.model.asset_paths import ASSETS
from game.model.errors import BadInputError
from game.model.setup import Pack, Scenario
from game.model.story import Story, Trophy
from game.model.terms import Role

_FAULT_AND_PLACE = re.compile(r"(.*) \(at (.*)\)", re.DOTALL)


class ContentFileForm(StoryFileForm, frozen=True, kw_only=True):
    """The schema of a content file, which may hold any mix of these sections."""

    weapon: tuple[equipment.WeaponForm, ...] = ()
    armour: tuple[equipment.ArmourForm, ...] = ()
    gear: tuple[equipment.GearForm, ...] = ()
    ritual: tuple[equipment.RitualForm, ...] = ()
    artifact: tuple[equipment.ArtifactForm, ...] = ()
    trophy: tuple[equipment.TrophyForm, ...] = ()
    crew: tuple[CrewForm, ...] = ()
    animal: tuple[AnimalForm, ...] = ()
    foe: tuple[FoeForm, ...] = ()
    pack: PackForm | None = None
    scenario: ScenarioForm | None = None


class ContentFile(NamedTuple):
    """One content file, parsed and validated, with its ids not yet looked up."""

    path: Path
    form: ContentFileForm

    @property
    def id(self) -> str:
        """The id of its pack and of its scenario."""
        return as_id(one_line(self.path.stem))

    @property
    def place(self) -> SourceLocation:
        return SourceLocation(str(self.path))


def read_content_file(path: Path) -> ContentFile:
    return parse_content_file(read_text(path), path)


def parse_content_file(text: str, path: Path) -> ContentFile:
    check_toml_size(text, path)
    form = parse_form(ContentFileForm, _parse_toml(text, path), SourceLocation(str(path)))
    return ContentFile(path, form)


def _parse_toml(text: str, path: Path) -> object:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        parts = _FAULT_AND_PLACE.fullmatch(str(error))
        fault, place = parts.groups() if parts else (str(error), "")
        raise BadInputError(path, f"is not valid TOML ({fault})", place) from None
    except ValueError:
        raise BadInputError(path, "has a number with too many digits") from None


class _Named(Protocol):
    @property
    def id(self) -> str | None: ...
    @property
    def name(self) -> str: ...


Entry = TypeVar("Entry", bound=_Named)


def extend_definitions(base: Definitions, files: Sequence[ContentFile]) -> Definitions:
    """Returns a copy with the files' entries added. They may use each other's ids."""
    definitions = Definitions(*(dict(getattr(base, key)) for key in Definitions.__struct_fields__))
    for add in (_add_equipment, _add_artifacts, _add_profiles, _add_minions, _add_trophies):
        for file in files:
            add(definitions, file)
    return definitions


def _add_equipment(definitions: Definitions, file: ContentFile) -> None:
    form, each = file.form, file.place.each
    # Weapons and gear share their ids, since a scene Readies both from one list.
    for weapon, id, at in _registered(each("weapon", form.weapon), definitions, "weapons", "gear"):
        definitions.weapons[id] = equipment.weapon_from(weapon, id, at)
        definitions.renown[PurchaseKind.WEAPON, id] = weapon.renown
        if weapon.free_choice:
            definitions.free_weapons[id] = definitions.weapons[id]
    for gear, id, at in _registered(each("gear", form.gear), definitions, "gear", "weapons"):
        definitions.gear[id] = equipment.gear_from(gear, id, at)
        definitions.renown[PurchaseKind.GEAR, id] = gear.renown
    for armour, id, _ in _registered(each("armour", form.armour), definitions, "armours"):
        definitions.armours[id] = equipment.Armour(armour.name, armour.rating, armour.SPD)
        definitions.renown[PurchaseKind.ARMOUR, id] = armour.renown
    for ritual, id, at in _registered(each("ritual", form.ritual), definitions, "rituals"):
        definitions.rituals[id] = equipment.ritual_from(ritual, id, at)
        definitions.renown[PurchaseKind.RITUAL, id] = ritual.renown


def _add_artifacts(definitions: Definitions, file: ContentFile) -> None:
    entries = file.place.each("artifact", file.form.artifact)
    for artifact, id, at in _registered(entries, definitions, "artifacts", "weapons", "gear"):
        definitions.artifacts[id] = equipment.artifact_from(artifact, id)
        if artifact.weapon:
            like = at.field("weapon").look_up(artifact.weapon, definitions.weapons, "weapon")
            definitions.weapons[id] = equipment.artifact_weapon(definitions.artifacts[id], like)
            definitions.sources["weapons", id] = at.source


def _add_profiles(definitions: Definitions, file: ContentFile) -> None:
    form, each = file.form, file.place.each
    for crew, id, at in _registered(each("crew", form.crew), definitions, "profiles"):
        definitions.recruits[id] = recruit = models.recruit_from(crew, id, definitions, at)
        definitions.profiles[id] = recruit.wearing(definitions.armour_choices[recruit.armour])
        definitions.renown[PurchaseKind.RECRUIT, id] = crew.renown
    for animal, id, at in _registered(each("animal", form.animal), definitions, "profiles"):
        definitions.profiles[id] = models.animal_from(animal, id, at)
    for foe, id, at in _registered(each("foe", form.foe), definitions, "profiles"):
        definitions.profiles[id] = models.foe_from(foe, id, at)


def _add_minions(definitions: Definitions, file: ContentFile) -> None:
    for foe, at in file.place.each("foe", file.form.foe):
        id = as_id(foe.id or foe.name)
        profile = definitions.profiles[id]
        definitions.profiles[id] = models.with_minions(profile, foe, definitions, at)


def _add_trophies(definitions: Definitions, file: ContentFile) -> None:
    for form, at in file.place.each("trophy", file.form.trophy):
        foe = definitions.profile_with_role(form.adversary, Role.ADVERSARY, at.field("adversary"))
        item = form.weapon or form.gear
        if not item or (form.weapon and form.gear):
            at.refuse("needs either a [trophy.weapon] or a [trophy.gear]")
        id = as_id(item.id or item.name)
        if isinstance(item, equipment.WeaponForm):
            register_id(definitions, id, at, "weapons", "gear")
            definitions.weapons[id] = equipment.weapon_from(item, id, at.field("weapon"))
        else:
            register_id(definitions, id, at, "gear", "weapons")
            definitions.gear[id] = equipment.gear_from(item, id, at.field("gear"))
        definitions.trophies[id] = Trophy(id=id, adversary=foe.id, text=form.text)


def _registered(
    entries: Iterable[tuple[Entry, SourceLocation]], definitions: Definitions, *kinds: str
) -> Iterator[tuple[Entry, str, SourceLocation]]:
    for entry, place in entries:
        id = as_id(entry.id or entry.name)
        register_id(definitions, id, place, *kinds)
        yield entry, id, place


class ScenarioEntry(Struct, frozen=True):
    """A scenario, with what it is played with unless the players choose otherwise."""

    scenario: Scenario
    map: str
    """A shipped map's id, or an absolute path."""
    pack: Pack
    source: str
    """The file that it came from."""
    pack_id: str | None = None
    """The id by which the file names its Pack, if it does."""
    unused_fields: tuple[str, ...] = ()
    """A warning for each field that its rules will not use."""


class Catalogue(Definitions, frozen=True):
    """All definitions, Packs and scenarios from a set of content files."""

    packs: dict[str, Pack] = field(default_factory=dict)
    drafts: dict[str, PackDraft] = field(default_factory=dict)
    """The same Packs as they were bought, each with its description."""
    scenarios: dict[str, ScenarioEntry] = field(default_factory=dict)
    story: Story = Story()
    files: frozenset[Path] = frozenset()
    """The files that were read."""
    problems: tuple[BadInputError, ...] = ()
    """The error of each file that was left out."""


@cache
def shipped() -> Catalogue:
    """Returns the catalogue that comes with the game. It is shared, so do not change it."""
    return read_catalogue(shipped_files())


def shipped_files() -> list[Path]:
    folders = ("gear", "packs", "profiles", "scenarios", "campaign")
    return [path for folder in folders for path in sorted((ASSETS / folder).glob("*.toml"))]


def read_catalogue(paths: Iterable[Path]) -> Catalogue:
    return extend_catalogue(Catalogue(), [read_content_file(path) for path in paths])


def extend_catalogue(base: Catalogue, files: Sequence[ContentFile]) -> Catalogue:
    """Returns a copy with the files added. They may use each other's ids, but not redefine one."""
    definitions = extend_definitions(base, files)
    catalogue = Catalogue(
        **asdict(replace(definitions, sources=dict(definitions.sources))),
        packs=dict(base.packs),
        drafts={id: replace(each, definitions=definitions) for id, each in base.drafts.items()},
        scenarios=dict(base.scenarios),
        files=base.files | {file.path.resolve() for file in files},
    )
    for file in files:
        if file.form.pack:
            register_id(catalogue, file.id, file.place.field("pack"), "packs")
            catalogue.drafts[file.id] = draft_in(file, definitions)
            catalogue.packs[file.id] = to_pack(catalogue.drafts[file.id])
    for file in files:
        if file.form.scenario:
            register_id(catalogue, file.id, file.place.field("scenario"), "scenarios")
            catalogue.scenarios[file.id] = _scenario_in(file, catalogue)
    story = extend_story(base.story, [(file.form, file.place) for file in files], catalogue)
    return replace(catalogue, story=story)


def scenario(
    name_or_path: str | Path, known_rules: Collection[str], known: Catalogue | None = None
) -> ScenarioEntry:
    """A scenario by its id, or else the one in a file, which is read afresh each time.

    Ids are those of `known`, or else of the shipped catalogue, as in `draft` and `pack`.
    """
    known = known or shipped()
    entry = known.scenarios.get(as_id(str(name_or_path)))
    if entry is None:
        file = _find_content_file(str(name_or_path), Path(), known, "scenario")
        entry = _scenario_in(file, replace(known, **asdict(_definitions_for(file, known))))
    for rule, at in SourceLocation(entry.source, "scenario").each("rules", entry.scenario.rules):
        at.match_name(rule, known_rules, "rule")
    return entry


def draft(name_or_path: str | Path, known: Catalogue | None = None) -> PackDraft:
    """A Pack as it was bought, by its id, or else the one in a file."""
    return _find_draft(str(name_or_path), Path(), known or shipped())


def pack(
    name_or_path: str | Path, known: Catalogue | None = None, game: Scenario | None = None
) -> Pack:
    """Returns a Pack by id or path. With a `game`, it must fit its Renown at that one's prices."""
    found = draft(name_or_path, known)
    check_pack(found, SourceLocation(str(name_or_path), "pack"), game)
    return to_pack(found)


def draft_in(file: ContentFile, definitions: Definitions) -> PackDraft:
    """Returns a file's Pack, checked against every limit."""
    if file.form.pack is None:
        file.place.refuse("has no [pack] section")
    found = draft_from(file.form.pack, definitions, file.place.field("pack"))
    check_pack(found, file.place.field("pack"))
    return found


def _scenario_in(file: ContentFile, known: Catalogue) -> ScenarioEntry:
    form, place = file.form.scenario, file.place.field("scenario")
    if form is None:
        file.place.refuse("has no [scenario] section")
    scenario = scenario_from(form, file.id, known, place)
    map = as_id(form.map)
    with place.field("map").wrap_errors():
        if request := parse_request(form.map):
            map = request.name
        elif map not in shipped_maps():
            map = load_map(form.map, file.path).label.source
    if (form.pack is None) == (file.form.pack is None):
        place.field("pack").refuse("name a pack here or give the file a [pack], but not both")
    if form.pack is None:
        usual = draft_in(file, known)
    else:
        with place.field("pack").wrap_errors():
            usual = _find_draft(form.pack, file.path, known)
    with place.field("pack").wrap_errors():
        check_pack(usual, place, scenario)
    pack_id = as_id(form.pack) if form.pack and as_id(form.pack) in known.drafts else None
    unused = tuple(unused_fields(form, place))
    return ScenarioEntry(scenario, map, to_pack(usual), str(file.path), pack_id, unused)


def _find_draft(wanted: str, beside: Path, known: Catalogue) -> PackDraft:
    if as_id(wanted) in known.drafts:
        return known.drafts[as_id(wanted)]
    file = _find_content_file(wanted, beside, known, "pack")
    return draft_in(file, _definitions_for(file, known))


def _definitions_for(file: ContentFile, known: Catalogue) -> Definitions:
    return extend_definitions(known, [] if file.path in known.files else [file])


def _find_content_file(wanted: str, beside: Path, known: Catalogue, noun: str) -> ContentFile:
    if path := locate(wanted, beside):
        return read_content_file(path)
    if is_network_path(wanted) and beside != Path():
        raise BadInputError(wanted, NETWORK_PATH_REFUSED)
    for problem in known.problems:
        if as_id(Path(problem.source).stem) == as_id(wanted):
            raise BadInputError(problem.source, problem.cause, problem.place)
    ids = known.packs if noun == "pack" else known.scenarios
    # A bare name can only have meant an id; a file's name may have nothing to do with one.
    nearest = nearest_name(Path(wanted).stem, ids, 0.6 if Path(wanted).suffix else 0)
    advice = f"; the nearest {noun} is “{nearest}”" if nearest else ""
    raise BadInputError(wanted, f"there is no such {noun} or file{advice}")
