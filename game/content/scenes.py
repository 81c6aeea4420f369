"""Reads a scene: a table, the Models on it, and the questions asked of them."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from game.content.catalogue import shipped
from game.content.files import fold, read_json
from game.content.forms import FileForm, Form, Name, Reference, fill
from game.content.gear import armed
from game.content.limits import (
    MAX_COORDINATE,
    MAX_MODELS,
    MAX_PIECES,
    MAX_VERTICES,
    check_count,
    check_table,
    check_terrain,
)
from game.content.maps import load_map
from game.content.outlines import line_through, outline_of
from game.content.places import Place, either
from game.content.stats import Across, Overrides, Rating, Reach, skills_in, stats_in
from game.geometry import Circle, Kind, Piece, Shape, Terrain
from game.model.maps import MapArt
from game.model.models import Model, Whereabouts
from game.model.scenes import (
    AttackQuestion,
    RouteQuestion,
    Scene,
    SceneQuestion,
    SightQuestion,
    TerrainQuestion,
)
from game.model.setup import Scenario
from game.model.table import Crew, Table
from game.model.terms import Condition, CrewId, ModelId

_SCENARIO = Scenario(id="scene", name="Range & Sight")
_LIVERIES = 6

Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Spot = tuple[Coordinate, Coordinate]
Radius = Annotated[float, Meta(gt=0, le=MAX_COORDINATE)]
Pair = tuple[Reference, Reference]


class PieceForm(Form, frozen=True, kw_only=True):
    name: Name | None = None
    kinds: tuple[Kind, ...]
    polygon: Annotated[tuple[Spot, ...], Meta(min_length=3)] | None = None
    circle: tuple[Coordinate, Coordinate, Radius] | None = None
    line: Annotated[tuple[Spot, ...], Meta(min_length=2)] | None = None


class StatsForm(Overrides, frozen=True, kw_only=True):
    ATK: Rating | None = None
    RNG: Reach | None = None
    DEF: Rating | None = None
    TER: Rating | None = None
    armour: Rating | None = None


class ModelForm(Form, frozen=True, kw_only=True):
    id: Name
    side: Name
    at: Spot
    base: Across | None = None
    profile: Reference = "cazador"
    stats: StatsForm = StatsForm()
    lost: Annotated[int, Meta(ge=0)] = 0
    conditions: tuple[Condition, ...] = ()
    readied: tuple[Reference, ...] | None = None
    stowed: tuple[Reference, ...] | None = None
    artifacts: tuple[Reference, ...] = ()


class QuestionForm(Form, frozen=True, kw_only=True):
    sight: Pair | None = None
    range: Annotated[float, Meta(ge=0, le=MAX_COORDINATE)] | None = None
    route: Reference | None = None
    to: Spot | None = None
    attack: Pair | None = None
    weapon: Reference | None = None
    terrain: Spot | None = None


class SceneForm(FileForm, frozen=True, kw_only=True):
    table: tuple[float, float] | None = None
    map: Reference | None = None
    terrain: Annotated[tuple[PieceForm, ...], Meta(max_length=MAX_PIECES)] = ()
    models: Annotated[tuple[ModelForm, ...], Meta(max_length=MAX_MODELS)] = ()
    options: tuple[Reference, ...] = ()
    ask: tuple[QuestionForm, ...] = ()


def read_scene(path: Path, known_options: Collection[str] = ()) -> Scene:
    return scene_from(read_json(path), str(path), path, known_options)


def scene_from(
    data: object, source: str, beside: Path, known_options: Collection[str] = ()
) -> Scene:
    """The scene in parsed JSON. Models stand where it says, even where play would not allow it.

    Refusals name `source`. A relative `map` starts `beside` that file or in that folder.
    """
    place = Place(source)
    form = fill(SceneForm, data, place)
    options = [
        at.spelling(id, known_options, "option") for id, at in place.each("options", form.options)
    ]
    models, crews = _cast(form, place)
    questions = tuple(_question(each, models, at) for each, at in place.each("ask", form.ask))
    terrain, art, warnings = _landscape(form, beside, place)
    table = Table(
        terrain=terrain,
        scenario=_SCENARIO,
        options=tuple(dict.fromkeys(options)),
        crews=crews,
        initiative=tuple(crews),
        models=models,
    )
    return Scene(table, questions, art, warnings)


def _one_of(form: Form, fields: tuple[str, ...], place: Place) -> str:
    """The one of these fields that a form gives."""
    given = [field for field in fields if getattr(form, field) is not None]
    if not given:
        place.refuse(f"needs {either(fields)}")
    if len(given) > 1:
        place.refuse(f"has both “{given[0]}” and “{given[1]}”, but can have only one")
    return given[0]


def _landscape(
    form: SceneForm, beside: Path, place: Place
) -> tuple[Terrain, MapArt, tuple[str, ...]]:
    """The bare table or the map, with the scene's own pieces on top."""
    with place.field(_one_of(form, ("table", "map"), place)).blamed():
        if form.table:
            check_table(*form.table, place.source)
            terrain, art, warnings = Terrain(*form.table), MapArt(), []
        else:
            map = load_map(form.map or "", beside)
            terrain, art, warnings = map.terrain, map.art, list(map.warnings)
    corners = sum(len(piece.polygon or piece.line or ()) for piece in form.terrain)
    check_count(corners, MAX_VERTICES, "vertices", place.source, "terrain")
    pieces = []
    for number, (piece, at) in enumerate(place.each("terrain", form.terrain), start=1):
        name, kinds = piece.name or f"Terrain {number}", tuple(sorted(set(piece.kinds)))
        shapes, repairs = _shapes(piece, at)
        pieces += [Piece(name, kinds, shape) for shape in shapes]
        warnings += repairs
    if pieces:  # an untouched map keeps its Terrain, and so the index already built for it
        terrain = replace(terrain, pieces=(*terrain.pieces, *pieces))
        with place.field("terrain").blamed():
            check_terrain(terrain, place.source)
    return terrain, art, tuple(warnings)


def _shapes(form: PieceForm, place: Place) -> tuple[tuple[Shape, ...], tuple[str, ...]]:
    """A piece's shapes, of which a repaired polygon may have several, and any warnings."""
    at = str(place.field(_one_of(form, ("polygon", "circle", "line"), place)))
    if form.circle:
        return (Circle(form.circle[:2], form.circle[2]),), ()
    if form.line:
        return (line_through(form.line, place.source, at),), ()
    outline = outline_of(form.polygon or (), place.source, at)
    return outline.shapes, outline.warnings


def _cast(form: SceneForm, place: Place) -> tuple[dict[ModelId, Model], dict[CrewId, Crew]]:
    models: dict[str, Model] = {}
    crews: dict[CrewId, Crew] = {}
    for each, at in place.each("models", form.models):
        if fold(each.id) in models:
            at.field("id").refuse(f"“{each.id}” is already the id of another Model")
        model = models[fold(each.id)] = _model(each, at)
        if model.is_crew and model.side not in crews:
            crews[model.side] = Crew(id=model.side, name=each.side, livery=len(crews) % _LIVERIES)
    return {model.id: model for model in models.values()}, crews


def _model(form: ModelForm, place: Place) -> Model:
    profile = place.field("profile").look_up(form.profile, shipped().profiles, "profile")
    profile = replace(
        armed(profile, form.readied, form.stowed, shipped().weapons, place),
        base=form.base or profile.base,
        stats=profile.stats | stats_in(form.stats),
        skills=profile.skills | skills_in(form.stats),
    )
    for artifact, at in place.each("artifacts", form.artifacts):
        at.spelling(artifact, (), "artifact")
    model = Model.fresh(form.id, form.id, fold(form.side), profile)
    if form.lost >= model.full_wounds:
        cause = f"must be less than its {model.full_wounds} Wounds, or it would be dead"
        place.field("lost").refuse(cause)
    return replace(
        model,
        whereabouts=Whereabouts.TABLE,
        at=form.at,
        lost=form.lost,
        bloodied=form.lost > 0,
        conditions=dict.fromkeys(form.conditions),
    )


def _question(form: QuestionForm, models: Mapping[ModelId, Model], place: Place) -> SceneQuestion:
    kind = _one_of(form, ("sight", "route", "attack", "terrain"), place)
    for detail, owner in (("range", "sight"), ("to", "route"), ("weapon", "attack")):
        if getattr(form, detail) is not None and kind != owner:
            place.field(detail).refuse(f"belongs with “{owner}”, not with “{kind}”")
    if form.terrain:
        return TerrainQuestion(form.terrain)
    if form.route:
        if form.to is None:
            place.field("to").refuse("is missing; a route needs a point to go to")
        return RouteQuestion(place.field("route").spelling(form.route, models, "Model"), form.to)
    pair = form.sight or form.attack or ()
    first, second = (at.spelling(id, models, "Model") for id, at in place.each(kind, pair))
    if form.sight:
        return SightQuestion(first, second, form.range)
    weapons = [*shipped().weapons, "unarmed"]
    weapon = form.weapon and place.field("weapon").spelling(form.weapon, weapons, "weapon")
    return AttackQuestion(first, second, weapon)
