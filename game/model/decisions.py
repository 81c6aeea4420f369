"""The decisions that a game can wait for: who must answer, and with which commands."""

from msgspec import Struct

from game.geometry import Edge, Path
from game.model.checks import Check
from game.model.terms import Card, Condition, CrewId, ModelId


class Decision(Struct, frozen=True):
    """The base class of every question that the game waits on a crew to answer."""

    crew: CrewId


class PickHerdSite(Decision, frozen=True):
    """Asks where a herd goes. Answered by `StampHerd` or `ScatterHerd`."""

    herd: int


class PickEdge(Decision, frozen=True):
    """Asks for a crew's edge. Answered by `ChooseEdge`."""

    edges: tuple[Edge, ...]


class PlaceCrew(Decision, frozen=True):
    """Asks a crew to deploy. Answered by `Deploy`, `MarkCamp` and `ArrangeCrew`, until `Ready`."""

    waiting: tuple[ModelId, ...]
    camps: bool = True
    """Whether it has a camp to mark."""


class PickFirst(Decision, frozen=True):
    """Asks which side goes first. Answered by `ChooseFirst`."""


class TakeTurn(Decision, frozen=True):
    """Asks for an `Order` for one of these Models. Once a Turn has begun there is only one."""

    models: tuple[ModelId, ...]


class PickPath(Decision, frozen=True):
    """Asks for a `Move` that costs at most so many inches."""

    model: ModelId
    inches: float


class PickOnward(PickPath, frozen=True):
    """Asks where a charger goes on to (M3). A path of one point stays, and rolls nothing."""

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
    """Asks whether to take a Snap Shot. Answered by `TakeShot` or `HoldFire`."""

    shooter: ModelId
    openings: tuple[Opening, ...]
    """The best first."""


class PickCrits(Decision, frozen=True):
    """Asks for at most `count` Crit Abilities. Answered by `FireCrits`."""

    model: ModelId
    target: ModelId
    abilities: tuple[Condition, ...]
    count: int


class PickShift(Decision, frozen=True):
    """Asks how far to shift Hit Locations, up to `most` either way. See `ShiftLocations`."""

    target: ModelId
    cards: tuple[Card, ...]
    most: int
