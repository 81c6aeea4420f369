"""Writes a scene with its terrain and profiles in full, so that it opens anywhere.

What the plain fields of a scene cannot say goes under `state`, as the fields in which a Model or
the Table differs from what the reader would make of the plain ones.
"""

import json
from typing import Any, assert_never

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.content.forms import LONGEST_NAME, VERSION, one_line
from game.content.maps import load_map, shipped_maps
from game.content.scene_forms import Fields, ModelForm
from game.content.scenes import plain_model, plain_table
from game.geometry import Circle, Line, Piece, Polygon
from game.model.maps import MapArt
from game.model.models import Model
from game.model.profiles import Profile
from game.model.scenes import (
    AttackQuestion,
    RouteQuestion,
    Scene,
    SceneQuestion,
    SightQuestion,
    TerrainQuestion,
)


def scene_data(scene: Scene) -> Fields:
    """As `scene_from` takes it."""
    table, terrain = scene.table, scene.table.terrain
    profiles: dict[str, Profile] = {}
    models = [_model(model, profiles) for model in table.models.values()]
    art = _shipped_with(scene.art)
    data = _said(
        version=VERSION,
        table=(terrain.width, terrain.height),
        art=art,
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


def scene_text(scene: Scene) -> str:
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


def _said(**fields: Any) -> Fields:  # noqa: ANN401
    """Those that are not empty."""
    return {name: value for name, value in fields.items() if value}


def _differences(value: Struct, plain: Struct) -> Fields:
    fields = msgspec.structs.asdict(value)
    return {name: each for name, each in fields.items() if each != getattr(plain, name)}


def _name(text: str) -> str:
    """Tiled allows names that a scene does not."""
    return one_line(text).strip()[:LONGEST_NAME]


def _shipped_with(art: MapArt) -> str | None:
    """Other art stays behind: it is in files that a friend has not got."""
    ids = shipped_maps() if art != MapArt() else ()
    return next((id for id in ids if load_map(id).art == art), None)


def _piece(piece: Piece, has_art: bool) -> Fields:
    match piece.shape:
        case Circle(centre, radius):
            shape = _said(circle=(*centre, radius))
        case Line(points):
            shape = _said(line=points)
        case Polygon(points, holes):
            shape = _said(polygon=points, holes=holes)
    looks = _said(style=_name(piece.style), painted=piece.painted and has_art)
    return _said(name=_name(piece.name)) | {"kinds": piece.kinds} | looks | shape


def _model(model: Model, profiles: dict[str, Profile]) -> Fields:
    """Adds its profile to `profiles`, under a new name if another has taken its own."""
    key, number = _name(model.profile.id), 1
    while profiles.setdefault(key, model.profile) != model.profile:
        number += 1
        key = f"{_name(model.profile.id)}-{number}"
    said = _said(
        id=model.id,
        name=_name(model.name) if model.name != model.id else None,
        side=model.side,
        at=model.at,
        profile=key,
        lost=model.lost,
        conditions=tuple(model.conditions),
    )
    plain = replace(plain_model(ModelForm(**said), model.profile), name=model.name)
    return said | _said(state=_differences(model, plain))


def _question(question: SceneQuestion) -> Fields:
    match question:
        case SightQuestion(viewer, target, limit):
            return {"sight": (viewer, target)} | ({} if limit is None else {"range": limit})
        case RouteQuestion(model, to):
            return _said(route=model, to=to)
        case AttackQuestion(attacker, target, weapon):
            return _said(attack=(attacker, target), weapon=weapon)
        case TerrainQuestion(at):
            return _said(terrain=at)
        case unknown:
            assert_never(unknown)
