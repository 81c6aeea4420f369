"""Edits to a scene's Models, its sight question and its terrain, as pure functions."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import Any

from msgspec.structs import replace

from game.content.io.names import fold
from game.content.io.size_limits import (
    MAX_MODELS,
    MAX_PIECES,
    MAX_TABLE_SIDE,
    check_count,
    check_table,
)
from game.content.io.warning_log import WarningLog
from game.content.tiled.terrain_classes import EXIT, HEIGHT_CLASSES, TERRAIN_CLASSES
from game.content.validate.wall_gaps import with_gaps_closed
from game.geometry import BaseShape, Kind, Piece, Point, Shape, Terrain
from game.geometry.regions import to_shapely
from game.model.model_state import FOES, HERDS, Item, Model, Whereabouts
from game.model.profiles import Profile, Weapon
from game.model.scene_questions import (
    AttackQuestion,
    RouteQuestion,
    Scene,
    SceneQuestion,
    SightQuestion,
    TemplateQuestion,
)
from game.model.table_state import Crew, Table
from game.model.terms import ModelId
from game.records.text_format import LIVERY_NAMES


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name itself, or else the first of "Rock 2", "Rock 3"... that is free."""
    folded = set(map(fold, taken))
    if fold(name) not in folded:
        return name
    stem = re.sub(r" \d+$", "", name)
    return next(each for n in count(2) if fold(each := f"{stem} {n}") not in folded)


def sight_question(scene: Scene) -> SightQuestion | None:
    """The scene's first question of sight, which is the one that is edited."""
    return next((each for each in scene.questions if isinstance(each, SightQuestion)), None)


def with_sight_question(scene: Scene, asked: SightQuestion) -> Scene:
    old = sight_question(scene)
    return replace(scene, questions=(asked, *(q for q in scene.questions if q is not old)))


def with_viewer_and_target(scene: Scene, viewer: ModelId, target: ModelId) -> Scene:
    """Sets the sight question's two Models, keeping its ruling and any explicit range."""
    old = sight_question(scene) or SightQuestion(viewer, target)
    return with_sight_question(scene, replace(old, viewer=viewer, target=target))


def available_sides(table: Table) -> dict[str, str]:
    """Returns the sides that a Model may join, by id: one more crew while a livery is free."""
    known = {crew.id: crew.name for crew in table.crews.values()}
    if spare := _spare_crew(table):
        known[spare.id] = spare.name
    known |= {HERDS: "Herds", FOES: "Foes"}
    return known | {m.side: m.side.capitalize() for m in table.standing if m.side not in known}


def new_model(table: Table, profile: Profile, at: Point) -> Model:
    """Returns a Model, not yet added, on the side of the others of its sort."""
    model = Model.fresh(profile.name, profile.name, "", profile)
    sort = model.is_animal, model.is_foe
    first_crew = next(iter(available_sides(table)))
    usual = HERDS if model.is_animal else FOES if model.is_foe else first_crew
    alike = (m.side for m in table.standing if (m.is_animal, m.is_foe) == sort)
    return replace(model, side=next(alike, usual), at=at, whereabouts=Whereabouts.TABLE)


def add_model(scene: Scene, model: Model) -> Scene:
    """Appends a Model, with a unique name and id."""
    models = scene.table.models
    check_count(len(models) + 1, MAX_MODELS, "Models", "The table")
    name = unused_name(model.name, (each.name for each in models.values()))
    model = replace(model, id=unused_name(name, models), name=name)
    table = replace(scene.table, models=models | {model.id: model})
    return set_side(replace(scene, table=table), model.id, model.side)


def update_model(scene: Scene, id: ModelId, /, **changes: Any) -> Scene:  # noqa: ANN401
    return replace(scene, table=scene.table.with_model(id, **changes))


def set_side(scene: Scene, id: ModelId, side: str) -> Scene:
    table = scene.table.with_model(id, side=side)
    if (crew := _spare_crew(table)) and crew.id == side:
        crews = table.crews | {side: crew}
        table = replace(table, crews=crews, initiative=(*table.initiative, side))
    return replace(scene, table=table)


def set_base_size(scene: Scene, id: ModelId, size: float | BaseShape) -> Scene:
    """Gives a Model a round base of so many inches across, or a shaped one."""
    if isinstance(size, BaseShape):
        return update_model(scene, id, shape=size)
    profile = replace(scene.table.models[id].profile, base=size)
    return update_model(scene, id, profile=profile, shape=None, facing=0)


def template(scene: Scene) -> Shape | None:
    """The scene's first template, which is the one that is edited."""
    return next((q.shape for q in scene.questions if isinstance(q, TemplateQuestion)), None)


def with_template(scene: Scene, shape: Shape | None) -> Scene:
    """Replaces the first template, or with None removes it."""
    old = next((each for each in scene.questions if isinstance(each, TemplateQuestion)), None)
    others = [each for each in scene.questions if each is not old]
    place = scene.questions.index(old) if old else len(others)
    others[place:place] = [TemplateQuestion(shape)] if shape else []
    return replace(scene, questions=tuple(others))


def set_weapon(scene: Scene, id: ModelId, weapon: Weapon | None) -> Scene:
    """Gives a Model that weapon alone. If it is the viewer, the question takes its range."""
    weapons = (weapon,) if weapon else ()
    profile = replace(scene.table.models[id].profile, readied=weapons, stowed=())
    items = tuple(Item(each, True, each.ammo) for each in weapons)
    scene = update_model(scene, id, profile=profile, items=items)
    if (asked := sight_question(scene)) and asked.viewer == id:
        return with_sight_question(scene, replace(asked, range=None))
    return scene


def remove_model(scene: Scene, id: ModelId) -> Scene:
    """Removes a Model, the questions about it, and all else that names it."""
    table = scene.table
    models = {
        each.id: replace(
            each,
            conditions={c: None if by == id else by for c, by in each.conditions.items()},
            attacked_by=None if each.attacked_by == id else each.attacked_by,
        )
        for each in table.models.values()
        if each.id != id
    }
    turn = None if table.turn and table.turn.model == id else table.turn
    questions = tuple(each for each in scene.questions if id not in _models_in_question(each))
    table = replace(
        table, models=models, turn=turn, heard=None if table.heard == id else table.heard
    )
    return replace(scene, table=table, questions=questions)


def _models_in_question(asked: SceneQuestion) -> tuple[ModelId, ...]:
    match asked:
        case SightQuestion(a, b) | AttackQuestion(a, b):
            return a, b
        case RouteQuestion(a):
            return (a,)
    return ()


def _spare_crew(table: Table) -> Crew | None:
    worn = {crew.livery for crew in table.crews.values()}
    for livery, name in enumerate(LIVERY_NAMES):
        if livery not in worn and name.lower() not in table.crews:
            return Crew(id=name.lower(), name=name, livery=livery)
    return None


STYLES = {
    style.replace("-", " ").capitalize(): style
    for style in (*TERRAIN_CLASSES, *HEIGHT_CLASSES)
    if style != EXIT and style not in list(Kind)
}
"""The classes of terrain, by the names that players read."""


def kinds_of(name: str) -> tuple[Kind, ...]:
    style = STYLES[name]
    return HEIGHT_CLASSES[style].kinds if style in HEIGHT_CLASSES else TERRAIN_CLASSES[style]


def height_of(name: str) -> float | None:
    style = STYLES[name]
    return HEIGHT_CLASSES[style].height if style in HEIGHT_CLASSES else None


def new_piece(name: str, shape: Shape) -> Piece:
    return Piece(name, kinds_of(name), shape, STYLES[name], height=height_of(name))


def stacked(scene: Scene, piece: Piece) -> Piece:
    """A new solid, made taller by the height of whatever its middle is set down on."""
    if not piece.is_solid:
        return piece
    middle = to_shapely(piece.shape).representative_point()
    solids = (each for each in scene.table.terrain.pieces if each.is_solid)
    under = (each.top for each in solids if to_shapely(each.shape).contains(middle))
    return replace(piece, height=min(piece.top + max(under, default=0), MAX_TABLE_SIDE))


def add_piece(scene: Scene, piece: Piece) -> Scene:
    """Appends a terrain piece, with a unique name. Over a photo, only its outline is drawn."""
    pieces = scene.table.terrain.pieces
    check_count(len(pieces) + 1, MAX_PIECES, "terrain pieces", "The table")
    name = unused_name(piece.name, (each.name for each in pieces))
    piece = replace(piece, name=name, painted=bool(scene.art.photo))
    return with_pieces(scene, (*pieces, piece))


def replace_piece(scene: Scene, index: int, piece: Piece) -> Scene:
    pieces = scene.table.terrain.pieces
    return with_pieces(scene, (*pieces[:index], piece, *pieces[index + 1 :]))


def reshape_piece(scene: Scene, index: int, shape: Shape) -> Scene:
    """Changes a piece's shape. It is drawn from now on, unless it is traced over a photo."""
    piece = scene.table.terrain.pieces[index]
    if shape == piece.shape:
        return scene
    return replace_piece(scene, index, replace(piece, shape=shape, painted=bool(scene.art.photo)))


def remove_piece(scene: Scene, index: int) -> Scene:
    pieces = scene.table.terrain.pieces
    return with_pieces(scene, (*pieces[:index], *pieces[index + 1 :]))


def resize_table(scene: Scene, width: float, height: float) -> Scene:
    """Resizes the table. Nothing moves, and the Exits are dropped."""
    check_table(width, height, "Table")
    return _with_terrain(scene, Terrain(width, height, scene.table.terrain.pieces))


def with_pieces(scene: Scene, pieces: Iterable[Piece]) -> Scene:
    return _with_terrain(scene, replace(scene.table.terrain, pieces=tuple(pieces)))


def close_wall_gaps(table: Table) -> Table:
    """Returns the table as it is judged and would reopen: with hairline gaps closed."""
    terrain = _closed(table.terrain)
    return table if terrain == table.terrain else replace(table, terrain=terrain)


@lru_cache(maxsize=2)
def _closed(terrain: Terrain) -> Terrain:
    return with_gaps_closed(terrain, "The table", WarningLog())


def _with_terrain(scene: Scene, terrain: Terrain) -> Scene:
    return replace(scene, table=replace(scene.table, terrain=terrain))
