"""Reads a scene's JSON: a table, its Models and its questions. See `docs/scenes.md`."""

from collections.abc import Collection, Iterable, Mapping
from math import ceil
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
import shapely
from msgspec import Meta, Struct, field
from msgspec.structs import fields, replace

from game.content.catalogue import shipped
from game.content.generator.ground_art import GROUNDS, art_of
from game.content.io import size_limits
from game.content.io.names import fold
from game.content.io.schema import FileForm, Form, Name, Reference, parse_form
from game.content.io.size_limits import check_count
from game.content.io.source_location import SourceLocation, abridged, quoted_alternatives
from game.content.io.warning_log import WarningLog
from game.content.maps import load_map, shipped_maps
from game.content.profiles import equipment, stat_fields
from game.content.profiles.stat_fields import Diameter, Height, Inches, Rating, Reach, StatOverrides
from game.content.validate.game_values import LIVERIES, KnownIds, check_value
from game.content.validate.terrain_shapes import line_through, outline_of
from game.content.validate.wall_gaps import with_gaps_closed
from game.geometry import BaseKind, BaseShape, Circle, Kind, Piece, Polygon, Shape, Terrain
from game.model import scene_questions
from game.model.maps import GroundArt, MapArt
from game.model.model_state import Model, Whereabouts
from game.model.profiles import PLAIN_TOKEN, Aiming, Gear, Profile
from game.model.setup import Scenario
from game.model.table_state import Crew, Table
from game.model.terms import Action, Condition, ModelId

Coordinate = Annotated[float, Meta(ge=-size_limits.MAX_COORDINATE, le=size_limits.MAX_COORDINATE)]
PointField = tuple[Coordinate, Coordinate]
Radius = Annotated[float, Meta(gt=0, le=size_limits.MAX_COORDINATE)]
Pair = tuple[Reference, Reference]
LineField = Annotated[tuple[PointField, ...], Meta(min_length=2)]
RingField = Annotated[tuple[PointField, ...], Meta(min_length=3)]
Fields = dict[str, Any]
"""Part of a model value, field for field. `_value_from` reads it."""


class ShapeForm(Form, frozen=True, kw_only=True):
    polygon: RingField | None = None
    circle: tuple[Coordinate, Coordinate, Radius] | None = None
    line: LineField | None = None
    holes: tuple[RingField, ...] = ()


class PieceForm(ShapeForm, frozen=True, kw_only=True):
    name: Name | None = None
    kinds: tuple[Kind, ...]
    style: Name | None = None
    painted: bool = False
    height: Inches | None = None


class BaseForm(Form, frozen=True, kw_only=True):
    oval: tuple[Diameter, Diameter] | None = None
    rectangle: tuple[Diameter, Diameter] | None = None


class StatsForm(StatOverrides, frozen=True, kw_only=True):
    ATK: Rating | None = None
    RNG: Reach | None = None
    DEF: Rating | None = None
    TER: Rating | None = None
    armour: Rating | None = None


class ModelForm(Form, frozen=True, kw_only=True):
    id: Name
    name: Name | None = None
    side: Name
    at: PointField
    base: Diameter | BaseForm | None = None
    facing: Coordinate = 0
    height: Height | None = None
    profile: Reference = "cazador"
    stats: StatsForm = StatsForm()
    lost: Annotated[int, Meta(ge=0)] = 0
    conditions: tuple[Condition, ...] = ()
    readied: tuple[Reference, ...] | None = None
    stowed: tuple[Reference, ...] | None = None
    artifacts: tuple[Reference, ...] = ()
    state: Fields = field(default_factory=dict)


class QuestionForm(Form, frozen=True, kw_only=True):
    sight: Pair | None = None
    range: Annotated[float, Meta(ge=0, le=size_limits.MAX_COORDINATE)] | None = None
    ruling: scene_questions.SightRuling | None = None
    route: Reference | None = None
    to: PointField | None = None
    attack: Pair | None = None
    weapon: Reference | None = None
    terrain: PointField | None = None
    template: ShapeForm | None = None


class SceneForm(FileForm, frozen=True, kw_only=True):
    table: tuple[float, float] | None = None
    map: Reference | None = None
    terrain: Annotated[tuple[PieceForm, ...], Meta(max_length=size_limits.MAX_PIECES)] = ()
    models: Annotated[tuple[ModelForm, ...], Meta(max_length=size_limits.MAX_MODELS)] = ()
    options: tuple[Reference, ...] = ()
    ask: tuple[QuestionForm, ...] = ()
    exits: Annotated[tuple[LineField, ...], Meta(max_length=size_limits.MAX_PIECES)] = ()
    art: Reference | None = None
    profiles: Fields = field(default_factory=dict)
    state: Fields = field(default_factory=dict)


def _with_equipment(
    profile: Profile, form: ModelForm, place: SourceLocation
) -> tuple[Profile, int]:
    """The profile with its kit, and how many pieces of its gear, from the first, are in hand."""
    in_hand: list[Gear] = []
    if form.readied is not None or form.stowed is not None:
        readied, in_hand = _split_weapons_and_gear(form.readied, "readied", place)
        stowed, packed = _split_weapons_and_gear(form.stowed, "stowed", place)
        profile = equipment.with_weapons(profile, readied, stowed, shipped().weapons, place)
        profile = _with_gear(profile, in_hand, packed, place)
    return _with_artifacts(profile, form, place), len(in_hand)


def _split_weapons_and_gear(
    names: tuple[str, ...] | None, field: str, place: SourceLocation
) -> tuple[list[str] | None, list[Gear]]:
    """Splits one list of names into weapon ids and gear."""
    weapons, gear = shipped().weapons, shipped().gear
    named = place.each(field, names or ())
    ids = [at.match_name(name, [*weapons, *gear], "weapon") for name, at in named]
    own = None if names is None else [id for id in ids if id in weapons]
    return own, [gear[id] for id in ids if id in gear]


def _with_gear(
    profile: Profile, in_hand: list[Gear], packed: list[Gear], place: SourceLocation
) -> Profile:
    gear, at = (*in_hand, *packed), place.field("stowed" if packed else "readied")
    if gear and profile.role not in equipment.CREW_ROLES:
        at.refuse(f"{profile.name} is no crew Model, and uses no gear")
    if len(gear) > equipment.MOST_GEAR:
        at.refuse(equipment.TOO_MUCH_GEAR)
    carried = len(profile.readied + profile.stowed)
    if clause := equipment.weapon_limit_error([*profile.readied, *in_hand], carried):
        place.field("readied").refuse(clause)
    return replace(profile, gear=gear or profile.gear)


def _with_artifacts(profile: Profile, form: ModelForm, place: SourceLocation) -> Profile:
    """Adds a Model's artifacts, including any that it wields (W4)."""
    known, given = shipped().artifacts, place.each("artifacts", form.artifacts)
    named = [at.look_up(id, known, "artifact") for id, at in given]
    listed = (profile.readied + profile.stowed) if form.readied or form.stowed else ()
    wielded = [known[weapon.id] for weapon in listed if weapon.id in known]
    if not (named or wielded):
        return profile
    carried = tuple(dict.fromkeys((*named, *wielded)))
    if clause := equipment.artifact_limit_error(profile.role, len(carried)):
        place.field("artifacts").refuse(clause)
    return replace(profile, artifacts=carried)


T = TypeVar("T")
S = TypeVar("S", bound=Struct)


def _value_from(data: object, kind: type[T], place: SourceLocation) -> T:
    try:
        value = msgspec.convert(data, kind, str_keys=True)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).replace("`", "").partition(" - at $")
        place._replace(path=place.path + path).refuse(abridged(cause[0].lower() + cause[1:]))
    check_value(value, place)
    _check_keys(value, data, place)
    return value


def _with_state(
    value: S, state: Mapping[str, object], fixed: Collection[str], place: SourceLocation
) -> S:
    """The value with the fields that `state` gives, which may not be among the `fixed`."""
    if not state:
        return value
    kinds = {field.name: field.type for field in fields(value) if field.name not in fixed}
    changes = {}
    for key, data in state.items():
        name = place.match_name(key, kinds, "field")
        changes[name] = _value_from(data, kinds[name], place.field(name))
    return replace(value, **changes)


def _check_references(table: Table, known_rules: Collection[str], place: SourceLocation) -> None:
    """Refuses a table that refers to a Model, a crew or a rule that does not exist."""
    state = place.field("state")
    _all_known(table.scenario.hooks, known_rules, "rule", state.field("scenario.rules"))
    known_ids = KnownIds(table.models, table.crews)
    for id, crew in table.crews.items():
        if crew.id != id:
            state.field("crews").refuse(f"“{abridged(id)}” has the id “{abridged(crew.id)}”")
    if len({token.id for token in table.tokens}) < len(table.tokens):
        state.field("tokens").refuse("two of them have the same id")
    check_value(replace(table, models={}), state, known_ids)
    for model, at in place.each("models", table.models.values()):
        check_value(model, at.field("state"), known_ids)
        _all_known([model.side] if model.is_crew else [], table.crews, "crew", at.field("side"))


def _all_known(
    ids: Iterable[str], known: Collection[str], noun: str, place: SourceLocation
) -> None:
    for id in ids:
        if id not in known:
            place.refuse(f"there is no {noun} “{abridged(id)}”")


def _check_keys(value: object, data: object, place: SourceLocation) -> None:
    """Refuses any key of the data that the value made from it does not have."""
    match value, data:
        case Struct(), dict():
            names = dict(zip(value.__struct_encode_fields__, value.__struct_fields__, strict=True))
            for key, given in data.items():
                if key in names:
                    _check_keys(getattr(value, names[key]), given, place.field(key))
                elif key != value.__struct_config__.tag_field:
                    place.refuse(f"there is no field “{abridged(key)}”")
        case tuple(), list() | tuple():
            for index, (each, given) in enumerate(zip(value, data, strict=False)):
                _check_keys(each, given, place.item(index))
        case dict(), dict():
            for each, (key, given) in zip(value.values(), data.items(), strict=False):
                _check_keys(each, given, place.field(key))


_SCENARIO = Scenario(id="scene", name="Range & Sight")
# The fields that a scene has plainer words for, and that a `state` therefore may not set.
_RESERVED_TABLE_FIELDS = ("terrain", "models", "options")
_RESERVED_MODEL_FIELDS = ("id", "name", "at", "profile", "height", "shape", "facing")


def scene_from(
    data: object,
    source: str,
    beside: Path,
    known_options: Collection[str] = (),
    known_rules: Collection[str] = (),
) -> scene_questions.Scene:
    """The scene in parsed JSON. Models stand where it says, even where play would not allow it.

    Refusals name `source`. A relative `map` starts `beside` that file or in that folder.
    `known_rules` are the names that its game's scenario may use.
    """
    place = SourceLocation(source)
    form = parse_form(SceneForm, data, place)
    given = place.each("options", form.options)
    options = [at.match_name(id, known_options, "option") for id, at in given]
    models = _read_models(form, place)
    templates = [each.template for each in form.ask if each.template]
    corners = sum(len(run) for e in templates for run in (e.polygon or e.line or (), *e.holes))
    check_count(corners, size_limits.MAX_VERTICES, "vertices", place.source, "ask")
    questions = tuple(_question(each, models, at) for each, at in place.each("ask", form.ask))
    terrain, art, warnings = _read_terrain(form, beside, place)
    table = plain_table(terrain, tuple(dict.fromkeys(options)), models)
    sides = {fold(each.side): each.side for each in reversed(form.models)}
    crews = {id: replace(crew, name=sides.get(id, id)) for id, crew in table.crews.items()}
    table = replace(table, crews=crews)
    table = _with_state(table, form.state, _RESERVED_TABLE_FIELDS, place.field("state"))
    _check_references(table, known_rules, place)
    return scene_questions.Scene(table, questions, art, warnings)


def plain_table(terrain: Terrain, options: tuple[str, ...], models: dict[ModelId, Model]) -> Table:
    """The table of a scene that has no `state`: no game is going on, and each side is a crew."""
    sides = dict.fromkeys(model.side for model in models.values() if model.is_crew)
    crews = {side: Crew(id=side, name=side, livery=n % LIVERIES) for n, side in enumerate(sides)}
    return Table(
        terrain=terrain,
        scenario=_SCENARIO,
        options=options,
        crews=crews,
        initiative=tuple(crews),
        models=models,
    )


def plain_model(form: ModelForm, profile: Profile) -> Model:
    """The Model of an entry that has no `state`."""
    return replace(
        Model.fresh(form.id, form.name or form.id, fold(form.side), profile),
        whereabouts=Whereabouts.TABLE,
        at=form.at,
        lost=form.lost,
        bloodied=form.lost > 0,
        conditions=dict.fromkeys(form.conditions),
        height=form.height,
        facing=form.facing,
    )


def _one_of(form: Form, fields: tuple[str, ...], place: SourceLocation) -> str:
    """The one of these fields that a form gives."""
    given = [field for field in fields if getattr(form, field) is not None]
    if not given:
        place.refuse(f"needs {quoted_alternatives(fields)}")
    if len(given) > 1:
        place.refuse(f"has both “{given[0]}” and “{given[1]}”, but can have only one")
    return given[0]


def _read_terrain(
    form: SceneForm, beside: Path, place: SourceLocation
) -> tuple[Terrain, MapArt, tuple[str, ...]]:
    """The bare table or the map, with the scene's own pieces on top."""
    with place.field(_one_of(form, ("table", "map"), place)).wrap_errors():
        if form.table:
            size_limits.check_table(*form.table, place.source)
            terrain, art, warnings = Terrain(*form.table), MapArt(), []
        else:
            map = load_map(form.map or "", beside)
            terrain, art, warnings = map.terrain, map.art, list(map.warnings)
    runs = [run for each in form.terrain for run in (each.polygon or each.line or (), *each.holes)]
    corners = sum(len(run) for run in (*runs, *form.exits))
    check_count(corners, size_limits.MAX_VERTICES, "vertices", place.source, "terrain")
    pieces = []
    for number, (piece, at) in enumerate(place.each("terrain", form.terrain), start=1):
        name, kinds = piece.name or f"Terrain {number}", tuple(sorted(set(piece.kinds)))
        shapes, repairs = _shapes(piece, at)
        style = piece.style or ""
        pieces += [Piece(name, kinds, each, style, piece.painted, piece.height) for each in shapes]
        warnings += repairs
    drawn = place.each("exits", form.exits)
    exits = [line_through(run, place.source, str(at)) for run, at in drawn]
    if form.table:
        art = _shipped_art(form.art, pieces)
        if form.art in GROUNDS and not any(piece.painted for piece in pieces):
            art = art_of(GroundArt(form.art, (ceil(terrain.width), ceil(terrain.height))))
    if not art.stamps:  # Nothing may hide a wall.
        pieces = [replace(piece, painted=False) for piece in pieces]
    if pieces or exits:  # an untouched map keeps its Terrain, and so the index already built for it
        pieces, exits = [*terrain.pieces, *pieces], [*terrain.exits, *exits]
        terrain = replace(terrain, pieces=tuple(pieces), exits=tuple(exits))
        with place.field("terrain").wrap_errors():
            size_limits.check_terrain(terrain, place.source)
        gaps = WarningLog()
        terrain = with_gaps_closed(terrain, place.source, gaps)
        warnings += gaps.sentences()
    return terrain, art, tuple(warnings)


def _shipped_art(map_id: str | None, pieces: Iterable[Piece]) -> MapArt:
    """A shipped map's art, so long as it still shows just the pieces that are said to be in it."""
    if map_id not in shipped_maps():
        return MapArt()
    map = load_map(map_id)
    ours, theirs = ([p.shape for p in each if p.painted] for each in (pieces, map.terrain.pieces))
    return map.art if ours == theirs else MapArt()


def _shapes(form: ShapeForm, place: SourceLocation) -> tuple[tuple[Shape, ...], tuple[str, ...]]:
    """A piece's shapes, of which a repaired polygon may have several, and any warnings."""
    at = str(place.field(_one_of(form, ("polygon", "circle", "line"), place)))
    if form.holes:
        if not (form.polygon and shapely.Polygon(form.polygon, form.holes).is_valid):
            place.field("holes").refuse("must lie apart, in a polygon that does not cross itself")
        rings = form.polygon, *form.holes
        loops = [line_through(ring, place.source, at).points for ring in rings]
        outer, *holes = (loop[:-1] if loop[0] == loop[-1] else loop for loop in loops)
        return (Polygon(outer, tuple(holes)),), ()
    if form.circle:
        return (Circle(form.circle[:2], form.circle[2]),), ()
    if form.line:
        return (line_through(form.line, place.source, at),), ()
    outline = outline_of(form.polygon or (), place.source, at)
    return outline.shapes, outline.warnings


def _read_models(form: SceneForm, place: SourceLocation) -> dict[ModelId, Model]:
    check_count(len(form.profiles), size_limits.MAX_MODELS, "profiles", place.source, "profiles")
    profiles = (
        shipped().profiles
        | {PLAIN_TOKEN.id: PLAIN_TOKEN}
        | {
            id: _value_from(fields, Profile, place.field("profiles").field(abridged(id)))
            for id, fields in form.profiles.items()
        }
    )
    models: dict[str, Model] = {}
    for each, at in place.each("models", form.models):
        if fold(each.id) in models:
            at.field("id").refuse(f"“{each.id}” is already the id of another Model")
        models[fold(each.id)] = _model(each, profiles, at)
    return {model.id: model for model in models.values()}


def _model(form: ModelForm, profiles: Mapping[str, Profile], place: SourceLocation) -> Model:
    profile = place.field("profile").look_up(form.profile, profiles, "profile")
    profile, in_hand = _with_equipment(profile, form, place)
    profile = replace(
        profile,
        base=form.base if isinstance(form.base, float) else profile.base,
        stats=profile.stats | stat_fields.stats_in(form.stats),
        skills=profile.skills | stat_fields.skills_in(form.stats),
    )
    model = plain_model(form, profile)
    gear = (replace(each, readied=slot < in_hand) for slot, each in enumerate(model.gear))
    model = replace(model, gear=tuple(gear))
    if isinstance(form.base, BaseForm):
        kind = _one_of(form.base, tuple(BaseKind), place.field("base"))
        model = replace(model, shape=BaseShape(BaseKind(kind), *getattr(form.base, kind)))
    model = _with_state(model, form.state, _RESERVED_MODEL_FIELDS, place.field("state"))
    if model.on_table and model.lost >= model.full_wounds:
        cause = f"must be less than its {model.full_wounds} Wounds, or it would be dead"
        place.field("lost").refuse(cause)
    return model


def _question(
    form: QuestionForm, models: Mapping[ModelId, Model], place: SourceLocation
) -> scene_questions.SceneQuestion:
    kind = _one_of(form, ("sight", "route", "attack", "terrain", "template"), place)
    owners = {"range": "sight", "ruling": "sight", "to": "route", "weapon": "attack"}
    for detail, owner in owners.items():
        if getattr(form, detail) is not None and kind != owner:
            place.field(detail).refuse(f"belongs with “{owner}”, not with “{kind}”")
    if form.template:
        shapes, repairs = _shapes(form.template, place.field("template"))
        if repairs or len(shapes) != 1:
            place.field("template").refuse("must enclose some ground, and not cross itself")
        return scene_questions.TemplateQuestion(shapes[0])
    if form.terrain:
        return scene_questions.TerrainQuestion(form.terrain)
    if form.route:
        if form.to is None:
            place.field("to").refuse("is missing; a route needs a point to go to")
        return scene_questions.RouteQuestion(
            _id_on_table(form.route, models, place.field("route")), form.to
        )
    pair = form.sight or form.attack or ()
    first, second = (_id_on_table(id, models, at) for id, at in place.each(kind, pair))
    if form.sight:
        ruling = form.ruling or scene_questions.SightRuling.ANY_LINE
        return scene_questions.SightQuestion(first, second, form.range, ruling)
    weapon = form.weapon and _weapon(form.weapon, models[first], place.field("weapon"))
    return scene_questions.AttackQuestion(first, second, weapon)


def _weapon(name: str, attacker: Model, place: SourceLocation) -> str:
    weapons = [*shipped().weapons, *(item.weapon.id for item in attacker.items), "unarmed"]
    known = shipped().gear | {each.gear.id: each.gear for each in attacker.gear}
    id = place.match_name(name, dict.fromkeys([*weapons, *known]), "weapon")
    if id not in weapons:
        gear = known[id]
        thrown = gear.use.action is Action.ATTACK and gear.use.aiming is Aiming.POINT
        kind = "gear that is thrown at a point" if thrown else "gear, not a weapon"
        place.refuse(f"{gear.name} is {kind}, and cannot be asked about as an attack on a Model")
    return id


def _id_on_table(id: str, models: Mapping[ModelId, Model], place: SourceLocation) -> ModelId:
    model = place.look_up(id, models, "Model")
    if not model.on_table:
        place.refuse(f"“{model.id}” is not on the table")
    return model.id
