"""Standing orders and remembered answers, which spare a player repeated questions."""

from msgspec import Struct, field

from game.geometry import Point
from game.model.terms import CrewId, ModelId

SeatId = tuple[CrewId, int | None]
"""A crew, and S1: which player, if several share its Pack."""


class StandingOrder(Struct, frozen=True, omit_defaults=True):
    """An order to keep moving toward a distant goal, Turn after Turn, or to wait."""

    waypoints: tuple[Point, ...]
    """Those still to be reached. The last is the goal."""
    quarry: ModelId | None = None
    quarry_at: Point | None = None
    """Where the quarry stood when the order was given."""
    braved: tuple[ModelId, ...] = ()
    """The dangers that were near already when it was."""
    lost: int = 0
    """The Wounds that the Model had lost by then."""
    until: int | None = None
    """If given, it goes nowhere, and Passes until this Tick."""
    near: Point | None = None
    """If given, any spot will do for the goal where the base is `within` so many inches of this."""
    within: float = 0


class AutoAnswers(Struct, omit_defaults=True):
    """The players' standing orders and remembered answers, saved with the game."""

    orders: dict[ModelId, StandingOrder] = {}
    crews_first: dict[CrewId, bool] = {}
    """R3, answered once for the game."""
    always_fire: list[SeatId] = field(default_factory=list, name="seats_always_fire")
    """K4: the seats that fire every Crit Ability when they can fire all of them."""
    scatters_herds: list[CrewId] = []
    """H5: the crews that leave their herds to the dice."""
    set_up_unasked: list[CrewId] = []
    """The crews whose herds, edge, Models and camp are all seen to for them."""
    lessons_read: list[str] = []
    """The First Hunt's explanations that the player has been through."""
    lessons_skipped: bool = False
