"""Reads a scene: a table, the Models on it, and the questions asked of them."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

import shapely
from msgspec.structs import replace

from game.content.bounds import LIVERIES
from game.content.catalogue import shipped
from game.content.files import fold
from game.content.forms import Form, fill
from game.content.gaps import with_gaps_closed
from game.content.limits import MAX_MODELS, MAX_VERTICES, check_count, check_table, check_terrain
from game.content.maps import load_map, shipped_maps
from game.content.outlines import line_through, outline_of
from game.content.places import Place, abridged, either
from game.content.scene_forms import ModelForm, PieceForm, QuestionForm, SceneForm
from game.content.scene_kit import equipped
from game.content.scene_values import amended, check_model, check_references, value_from
from game.content.stats import skills_in, stats_in
from game.content.warning_log import WarningLog
from game.geometry import Circle, Piece, Polygon, Shape, Terrain
from game.model.maps import MapArt
from game.model.models import Model, Whereabouts
from game.model.profiles import Aiming, Profile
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
from game.model.terms import Action, ModelId

_SCENARIO = Scenario(id="scene", name="Range & Sight")
# The fields that a scene has plainer words for, and that a `state` therefore may not set.
_TABLE_SAYS = ("terrain", "models", "options")
_MODEL_SAYS = ("id", "name", "at", "profile")


def scene_from(
    data: object,
    source: str,
    beside: Path,
    known_options: Collection[str] = (),
    known_rules: Collection[str] = (),
) -> Scene:
    """The scene in parsed JSON. Models stand where it says, even where play would not allow it.

    Refusals name `source`. A relative `map` starts `beside` that file or in that folder.
    `known_rules` are the names that its game's scenario may use.
    """
    place = Place(source)
    form = fill(SceneForm, data, place)
    options = [
        at.spelling(id, known_options, "option") for id, at in place.each("options", form.options)
    ]
    models = _cast(form, place)
    questions = tuple(_question(each, models, at) for each, at in place.each("ask", form.ask))
    terrain, art, warnings = _landscape(form, beside, place)
    table = plain_table(terrain, tuple(dict.fromkeys(options)), models)
    sides = {fold(each.side): each.side for each in reversed(form.models)}
    crews = {id: replace(crew, name=sides.get(id, id)) for id, crew in table.crews.items()}
    table = amended(replace(table, crews=crews), form.state, _TABLE_SAYS, place.field("state"))
    check_references(table, known_rules, place)
    return Scene(table, questions, art, warnings)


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
    )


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
    runs = [run for each in form.terrain for run in (each.polygon or each.line or (), *each.holes)]
    corners = sum(len(run) for run in (*runs, *form.exits))
    check_count(corners, MAX_VERTICES, "vertices", place.source, "terrain")
    pieces = []
    for number, (piece, at) in enumerate(place.each("terrain", form.terrain), start=1):
        name, kinds = piece.name or f"Terrain {number}", tuple(sorted(set(piece.kinds)))
        shapes, repairs = _shapes(piece, at)
        pieces += [Piece(name, kinds, shape, piece.style or "", piece.painted) for shape in shapes]
        warnings += repairs
    exits = [
        line_through(run, place.source, str(at)) for run, at in place.each("exits", form.exits)
    ]
    if form.table:
        art = shipped_art(form.art, pieces)
    if not art.stamps:  # Nothing may hide a wall.
        pieces = [replace(piece, painted=False) for piece in pieces]
    if pieces or exits:  # an untouched map keeps its Terrain, and so the index already built for it
        terrain = replace(
            terrain, pieces=(*terrain.pieces, *pieces), exits=(*terrain.exits, *exits)
        )
        with place.field("terrain").blamed():
            check_terrain(terrain, place.source)
        gaps = WarningLog()
        terrain = with_gaps_closed(terrain, place.source, gaps)
        warnings += gaps.sentences()
    return terrain, art, tuple(warnings)


def shipped_art(map_id: str | None, pieces: Iterable[Piece]) -> MapArt:
    """A shipped map's art, so long as it still shows just the pieces that are said to be in it."""
    if map_id not in shipped_maps():
        return MapArt()
    map = load_map(map_id)
    ours, theirs = ([p.shape for p in each if p.painted] for each in (pieces, map.terrain.pieces))
    return map.art if ours == theirs else MapArt()


def _shapes(form: PieceForm, place: Place) -> tuple[tuple[Shape, ...], tuple[str, ...]]:
    """A piece's shapes, of which a repaired polygon may have several, and any warnings."""
    at = str(place.field(_one_of(form, ("polygon", "circle", "line"), place)))
    if form.holes:
        if not (form.polygon and shapely.Polygon(form.polygon, form.holes).is_valid):
            place.field("holes").refuse("must lie apart, in a polygon that does not cross itself")
        loops = [
            line_through(loop, place.source, at).points for loop in (form.polygon, *form.holes)
        ]
        outer, *holes = (loop[:-1] if loop[0] == loop[-1] else loop for loop in loops)
        return (Polygon(outer, tuple(holes)),), ()
    if form.circle:
        return (Circle(form.circle[:2], form.circle[2]),), ()
    if form.line:
        return (line_through(form.line, place.source, at),), ()
    outline = outline_of(form.polygon or (), place.source, at)
    return outline.shapes, outline.warnings


def _cast(form: SceneForm, place: Place) -> dict[ModelId, Model]:
    check_count(len(form.profiles), MAX_MODELS, "profiles", place.source, "profiles")
    profiles = shipped().profiles | {
        id: value_from(fields, Profile, place.field("profiles").field(abridged(id)))
        for id, fields in form.profiles.items()
    }
    models: dict[str, Model] = {}
    for each, at in place.each("models", form.models):
        if fold(each.id) in models:
            at.field("id").refuse(f"“{each.id}” is already the id of another Model")
        models[fold(each.id)] = _model(each, profiles, at)
    return {model.id: model for model in models.values()}


def _model(form: ModelForm, profiles: Mapping[str, Profile], place: Place) -> Model:
    profile = place.field("profile").look_up(form.profile, profiles, "profile")
    profile, in_hand = equipped(profile, form, place)
    profile = replace(
        profile,
        base=form.base or profile.base,
        stats=profile.stats | stats_in(form.stats),
        skills=profile.skills | skills_in(form.stats),
    )
    model = plain_model(form, profile)
    gear = (replace(each, readied=slot < in_hand) for slot, each in enumerate(model.gear))
    model = amended(replace(model, gear=tuple(gear)), form.state, _MODEL_SAYS, place.field("state"))
    check_model(model, place)
    return model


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
        return RouteQuestion(_standing(form.route, models, place.field("route")), form.to)
    pair = form.sight or form.attack or ()
    first, second = (_standing(id, models, at) for id, at in place.each(kind, pair))
    if form.sight:
        return SightQuestion(first, second, form.range)
    weapon = form.weapon and _weapon(form.weapon, models[first], place.field("weapon"))
    return AttackQuestion(first, second, weapon)


def _weapon(name: str, attacker: Model, place: Place) -> str:
    weapons = [*shipped().weapons, *(item.weapon.id for item in attacker.items), "unarmed"]
    known = shipped().gear | {supply.gear.id: supply.gear for supply in attacker.gear}
    id = place.spelling(name, dict.fromkeys([*weapons, *known]), "weapon")
    if id not in weapons:
        gear = known[id]
        thrown = gear.use.action is Action.ATTACK and gear.use.aiming is Aiming.POINT
        kind = "gear that is thrown at a point" if thrown else "gear, not a weapon"
        place.refuse(f"{gear.name} is {kind}, and cannot be asked about as an attack on a Model")
    return id


def _standing(id: str, models: Mapping[ModelId, Model], place: Place) -> ModelId:
    model = place.look_up(id, models, "Model")
    if not model.on_table:
        place.refuse(f"“{model.id}” is not on the table")
    return model.id
