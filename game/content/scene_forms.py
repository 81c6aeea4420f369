"""What a scene file may say. `docs/scenes.md` describes each field."""

from typing import Annotated, Any

from msgspec import Meta, field

from game.content.forms import FileForm, Form, Name, Reference
from game.content.limits import MAX_COORDINATE, MAX_MODELS, MAX_PIECES
from game.content.stats import Across, Overrides, Rating, Reach
from game.geometry import Kind
from game.model.terms import Condition

Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Spot = tuple[Coordinate, Coordinate]
Radius = Annotated[float, Meta(gt=0, le=MAX_COORDINATE)]
Pair = tuple[Reference, Reference]
Run = Annotated[tuple[Spot, ...], Meta(min_length=2)]
Loop = Annotated[tuple[Spot, ...], Meta(min_length=3)]
Fields = dict[str, Any]
"""Part of a model value, field for field. `scene_values` reads it."""


class PieceForm(Form, frozen=True, kw_only=True):
    name: Name | None = None
    kinds: tuple[Kind, ...]
    polygon: Loop | None = None
    circle: tuple[Coordinate, Coordinate, Radius] | None = None
    line: Run | None = None
    holes: tuple[Loop, ...] = ()
    style: Name | None = None
    painted: bool = False


class StatsForm(Overrides, frozen=True, kw_only=True):
    ATK: Rating | None = None
    RNG: Reach | None = None
    DEF: Rating | None = None
    TER: Rating | None = None
    armour: Rating | None = None


class ModelForm(Form, frozen=True, kw_only=True):
    id: Name
    name: Name | None = None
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
    state: Fields = field(default_factory=dict)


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
    exits: Annotated[tuple[Run, ...], Meta(max_length=MAX_PIECES)] = ()
    art: Reference | None = None
    profiles: Fields = field(default_factory=dict)
    state: Fields = field(default_factory=dict)
