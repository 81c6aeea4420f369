"""What the game is waiting for: who must answer, and what they may say."""

from msgspec import Struct

from game.geometry import Edge, Path
from game.model.cards import Card
from game.model.checks import Check
from game.model.terms import Condition, CrewId, ModelId


class Decision(Struct, frozen=True):
    crew: CrewId


class PickHerdSite(Decision, frozen=True):
    """Answered by `StampHerd` or `ScatterHerd`."""

    herd: int


class PickEdge(Decision, frozen=True):
    """Answered by `ChooseEdge`."""

    edges: tuple[Edge, ...]


class PlaceCrew(Decision, frozen=True):
    """Answered by `Deploy`, `MarkCamp` and `ArrangeCrew`, until `Ready`."""

    waiting: tuple[ModelId, ...]
    camps: bool = True
    """Whether it has a camp to mark."""


class PickFirst(Decision, frozen=True):
    """Answered by `ChooseFirst`."""


class TakeTurn(Decision, frozen=True):
    """Answered by an `Order` for one of these Models. Once a Turn has begun there is only one."""

    models: tuple[ModelId, ...]


class PickPath(Decision, frozen=True):
    """Answered by a `Move` that costs at most so many inches."""

    model: ModelId
    inches: float


class PickOnward(PickPath, frozen=True):
    """M3: where a charger goes on to. A path of one point stays, and rolls nothing."""

    target: ModelId
    """Whom it struck, and so whose reach does not stop it (M4)."""
    check: Check | None
    """What it must pass to disengage."""


class Opening(Struct, frozen=True):
    """M8: where one mover can be shot, in inches along its path."""

    mover: ModelId
    path: Path
    spans: tuple[tuple[float, float], ...]
    best: float


class PickShot(Decision, frozen=True):
    """Answered by `TakeShot` or `HoldFire`."""

    shooter: ModelId
    openings: tuple[Opening, ...]
    """The best first."""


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
