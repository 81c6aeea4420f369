"""A position on a table, and the questions asked of it."""

from msgspec import Struct

from game.geometry import Point
from game.model.maps import MapArt
from game.model.table import Table
from game.model.terms import ModelId


class SightQuestion(Struct, frozen=True):
    viewer: ModelId
    target: ModelId
    range: float | None = None


class RouteQuestion(Struct, frozen=True):
    model: ModelId
    to: Point


class AttackQuestion(Struct, frozen=True):
    attacker: ModelId
    target: ModelId
    weapon: str | None = None


class TerrainQuestion(Struct, frozen=True):
    at: Point


SceneQuestion = SightQuestion | RouteQuestion | AttackQuestion | TerrainQuestion


class Scene(Struct, frozen=True):
    table: Table
    questions: tuple[SceneQuestion, ...] = ()
    art: MapArt = MapArt()
    warnings: tuple[str, ...] = ()
