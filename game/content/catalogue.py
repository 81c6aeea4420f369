"""Everything that content files define, by id, and the Packs and scenarios that players name."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from game.content.drafts import Draft, to_pack
from game.content.files import NETWORK_PATH_REFUSED, as_id, is_network_path, locate, nearest_name
from game.content.maps import load_map, shipped_maps
from game.content.pack_files import draft_from
from game.content.pack_limits import check
from game.content.places import Place
from game.content.scenarios import scenario_from
from game.content.sheets import Sheet, read_sheet
from game.content.stock import claim_id, stocked
from game.content.unused_fields import unused_fields
from game.content.wares import Stock
from game.model.errors import BadInputError
from game.model.setup import Pack, Scenario
from game.model.shipped import ASSETS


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


class Catalogue(Stock, frozen=True):
    packs: dict[str, Pack] = field(default_factory=dict)
    drafts: dict[str, Draft] = field(default_factory=dict)
    """The same Packs as they were bought, each with its description."""
    scenarios: dict[str, ScenarioEntry] = field(default_factory=dict)
    files: frozenset[Path] = frozenset()
    """Those that it was read from."""
    problems: tuple[BadInputError, ...] = ()
    """Why each file that was left out was."""


@cache
def shipped() -> Catalogue:
    """What comes with the game. It is shared, so do not change it."""
    return read_catalogue(shipped_files())


def shipped_files() -> list[Path]:
    folders = ("gear", "packs", "profiles", "scenarios")
    return [path for folder in folders for path in sorted((ASSETS / folder).glob("*.toml"))]


def read_catalogue(paths: Iterable[Path]) -> Catalogue:
    return extended(Catalogue(), [read_sheet(path) for path in paths])


def extended(base: Catalogue, sheets: Sequence[Sheet]) -> Catalogue:
    """Any of the sheets may use the ids of any other, and no id may be defined twice."""
    stock = stocked(base, sheets)
    catalogue = Catalogue(
        **asdict(replace(stock, sources=dict(stock.sources))),
        packs=dict(base.packs),
        drafts={id: replace(each, stock=stock) for id, each in base.drafts.items()},
        scenarios=dict(base.scenarios),
        files=base.files | {sheet.path.resolve() for sheet in sheets},
    )
    for sheet in sheets:
        if sheet.form.pack:
            claim_id(catalogue, sheet.id, sheet.place.field("pack"), "packs")
            catalogue.drafts[sheet.id] = draft_in(sheet, stock)
            catalogue.packs[sheet.id] = to_pack(catalogue.drafts[sheet.id])
    for sheet in sheets:
        if sheet.form.scenario:
            claim_id(catalogue, sheet.id, sheet.place.field("scenario"), "scenarios")
            catalogue.scenarios[sheet.id] = _scenario_in(sheet, catalogue)
    return catalogue


def scenario(
    name_or_path: str | Path, known_rules: Collection[str], known: Catalogue | None = None
) -> ScenarioEntry:
    """A scenario by its id, or else the one in a file, which is read afresh each time.

    Here and below, ids are those of `known`, which is the shipped catalogue unless it is given.
    """
    known = known or shipped()
    entry = known.scenarios.get(as_id(str(name_or_path)))
    if entry is None:
        sheet = _find_sheet(str(name_or_path), Path(), known, "scenario")
        entry = _scenario_in(sheet, replace(known, **asdict(_stock_for(sheet, known))))
    for rule, at in Place(entry.source, "scenario").each("rules", entry.scenario.rules):
        at.spelling(rule, known_rules, "rule")
    return entry


def draft(name_or_path: str | Path, known: Catalogue | None = None) -> Draft:
    """A Pack as it was bought, by its id, or else the one in a file."""
    return _find_draft(str(name_or_path), Path(), known or shipped())


def pack(
    name_or_path: str | Path, known: Catalogue | None = None, game: Scenario | None = None
) -> Pack:
    """Ready for the table. With a `game`, it must be within its Renown at that one's prices."""
    found = draft(name_or_path, known)
    check(found, Place(str(name_or_path), "pack"), game)
    return to_pack(found)


def draft_in(sheet: Sheet, stock: Stock) -> Draft:
    """A sheet's Pack, held to every limit."""
    if sheet.form.pack is None:
        sheet.place.refuse("has no [pack] section")
    found = draft_from(sheet.form.pack, stock, sheet.place.field("pack"))
    check(found, sheet.place.field("pack"))
    return found


def _scenario_in(sheet: Sheet, known: Catalogue) -> ScenarioEntry:
    form, place = sheet.form.scenario, sheet.place.field("scenario")
    if form is None:
        sheet.place.refuse("has no [scenario] section")
    scenario = scenario_from(form, sheet.id, known, place)
    map = as_id(form.map)
    if map not in shipped_maps():
        with place.field("map").blamed():
            map = load_map(form.map, sheet.path).label.source
    if (form.pack is None) == (sheet.form.pack is None):
        place.field("pack").refuse("name a pack here or give the file a [pack], but not both")
    if form.pack is None:
        usual = draft_in(sheet, known)
    else:
        with place.field("pack").blamed():
            usual = _find_draft(form.pack, sheet.path, known)
    with place.field("pack").blamed():
        check(usual, place, scenario)
    pack_id = as_id(form.pack) if form.pack and as_id(form.pack) in known.drafts else None
    unused = tuple(unused_fields(form, place))
    return ScenarioEntry(scenario, map, to_pack(usual), str(sheet.path), pack_id, unused)


def _find_draft(wanted: str, beside: Path, known: Catalogue) -> Draft:
    if as_id(wanted) in known.drafts:
        return known.drafts[as_id(wanted)]
    sheet = _find_sheet(wanted, beside, known, "pack")
    return draft_in(sheet, _stock_for(sheet, known))


def _stock_for(sheet: Sheet, known: Catalogue) -> Stock:
    return stocked(known, [] if sheet.path in known.files else [sheet])


def _find_sheet(wanted: str, beside: Path, known: Catalogue, noun: str) -> Sheet:
    if path := locate(wanted, beside):
        return read_sheet(path)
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
