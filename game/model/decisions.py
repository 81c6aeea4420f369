"""What the game is waiting for: who must answer, and what they may say."""

from msgspec import Struct

from game.geometry import Edge
from game.model.cards import Card
from game.model.terms import Condition, CrewId, ModelId


class Decision(Struct, frozen=True):
    crew: CrewId


class PickEdge(Decision, frozen=True):
    """Answered by `ChooseEdge`."""

    edges: tuple[Edge, ...]


class PlaceCrew(Decision, frozen=True):
    """Answered by `Deploy`, `MarkCamp` and `ArrangeCrew`, until `Ready`."""

    waiting: tuple[ModelId, ...]


class PickFirst(Decision, frozen=True):
    """Answered by `ChooseFirst`."""


class TakeTurn(Decision, frozen=True):
    """Answered by an `Order` for one of these Models. Once a Turn has begun there is only one."""

    models: tuple[ModelId, ...]


class PickPath(Decision, frozen=True):
    """Answered by a `Move` that costs at most so many inches."""

    model: ModelId
    inches: float


class PickCrits(Decision, frozen=True):
    """Answered by `FireCrits`, with at most `count` of the abilities."""

    model: ModelId
    target: ModelId
    abilities: tuple[Condition, ...]
    count: int


class PickShift(Decision, frozen=True):
    """Answered by `ShiftLocations`, by at most `most` either way."""

    target: ModelId
    cards: tuple[Card, ...]
    most: int
