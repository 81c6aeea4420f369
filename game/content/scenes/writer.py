"""Writes a scene with its terrain and profiles in full, so that it opens anywhere.

What the plain fields of a scene cannot say goes under `state`, as the fields in which a Model or
the Table differs from what the reader would make of the plain ones.
"""

import json
from typing import Any, assert_never

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.content.generator.ground_art import ground_of
from game.content.io.schema import LONGEST_NAME, VERSION, one_line
from game.content.maps import load_map, shipped_maps
from game.content.scenes.reader import Fields, ModelForm, plain_model, plain_table
from game.geometry import Circle, Line, Piece, Polygon, Shape
from game.model import scene_questions
from game.model.maps import MapArt
from game.model.model_state import Model
from game.model.profiles import Profile


def scene_data(scene: scene_questions.Scene) -> Fields:
    """Returns a scene as JSON data, in the form that `scene_from` reads."""
    table, terrain = scene.table, scene.table.terrain
    profiles: dict[str, Profile] = {}
    models = [_model(model, profiles) for model in table.models.values()]
    art = _shipped_map_id(scene.art)
    data = _non_empty(
        version=VERSION,
        table=(terrain.width, terrain.height),
        art=art or ground_of(scene.art),
        terrain=[_piece(piece, has_art=bool(art)) for piece in terrain.pieces],
        exits=[each.points for each in terrain.exits],
        models=models,
        options=table.options,
        ask=[_question(each) for each in scene.questions],
        profiles=profiles,
        state=_differences(table, plain_table(terrain, table.options, table.models)),
    )
    builtins: Fields = msgspec.to_builtins(data, str_keys=True)
    return builtins


def scene_text(scene: scene_questions.Scene) -> str:
    """JSON with a line for each piece, Model, question and profile."""
    lines = [f"  {_json(key)}: {_entries(value)}" for key, value in scene_data(scene).items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _entries(value: object) -> str:
    match value:
        case dict():
            lines = (f"    {_json(key)}: {_json(each)}" for key, each in value.items())
            return "{\n" + ",\n".join(lines) + "\n  }"
        case [dict(), *_]:
            return "[\n" + ",\n".join(f"    {_json(each)}" for each in value) + "\n  ]"
    return _json(value)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _non_empty(**fields: Any) -> Fields:  # noqa: ANN401
    return {name: value for name, value in fields.items() if value}


def _differences(value: Struct, plain: Struct) -> Fields:
    fields = msgspec.structs.asdict(value)
    return {name: each for name, each in fields.items() if each != getattr(plain, name)}


def _name(text: str) -> str:
    """Makes a name valid in a scene, since Tiled allows more."""
    return one_line(text).strip()[:LONGEST_NAME]


def _shipped_map_id(art: MapArt) -> str | None:
    """Returns the id of the shipped map with this art. Other art cannot be shared."""
    ids = shipped_maps() if art != MapArt() else ()
    return next((id for id in ids if load_map(id).art == art), None)


def _shape(shape: Shape) -> Fields:
    match shape:
        case Circle(centre, radius):
            return _non_empty(circle=(*centre, radius))
        case Line(points):
            return _non_empty(line=points)
        case Polygon(points, holes):
            return _non_empty(polygon=points, holes=holes)


def _piece(piece: Piece, has_art: bool) -> Fields:
    shape = _shape(piece.shape) | ({} if piece.height is None else {"height": piece.height})
    looks = _non_empty(style=_name(piece.style), painted=piece.painted and has_art)
    return _non_empty(name=_name(piece.name)) | {"kinds": piece.kinds} | looks | shape


def _model(model: Model, profiles: dict[str, Profile]) -> Fields:
    """Returns a Model's fields, and adds its profile to `profiles` under a free name."""
    key, number = _name(model.profile.id), 1
    while profiles.setdefault(key, model.profile) != model.profile:
        number += 1
        key = f"{_name(model.profile.id)}-{number}"
    written = _non_empty(
        id=model.id,
        name=_name(model.name) if model.name != model.id else None,
        side=model.side,
        at=model.at,
        profile=key,
        lost=model.lost,
        conditions=tuple(model.conditions),
        height=model.height,
        facing=model.facing,
    )
    plain = replace(plain_model(ModelForm(**written), model.profile), name=model.name)
    if shape := model.shape:
        written["base"] = {shape.kind.value: (shape.length, shape.width)}
        plain = replace(plain, shape=shape)
    return written | _non_empty(state=_differences(model, plain))


def _question(question: scene_questions.SceneQuestion) -> Fields:
    match question:
        case scene_questions.SightQuestion(viewer, target, limit, ruling):
            asked: Fields = {"sight": (viewer, target)}
            asked |= {} if limit is None else {"range": limit}
            return asked | (
                {} if ruling is scene_questions.SightRuling.ANY_LINE else {"ruling": ruling}
            )
        case scene_questions.RouteQuestion(model, to):
            return _non_empty(route=model, to=to)
        case scene_questions.AttackQuestion(attacker, target, weapon):
            return _non_empty(attack=(attacker, target), weapon=weapon)
        case scene_questions.TerrainQuestion(at):
            return _non_empty(terrain=at)
        case scene_questions.TemplateQuestion(shape):
            return {"template": _shape(shape)}
        case unknown:
            assert_never(unknown)
