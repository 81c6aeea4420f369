"""Standing orders and remembered answers, which spare a player repeated questions."""

from enum import StrEnum

from msgspec import Struct, field

from game.geometry import Point
from game.model.terms import CrewId, ModelId

SeatId = tuple[CrewId, int | None]
"""A crew, and S1: which player, if several share its Pack."""


class Purpose(StrEnum):
    """What a standing order is for."""

    MOVE = "move"
    """To reach its goal; or, with `until`, to wait."""
    LIE_IN_WAIT = "lie-in-wait"
    HARVEST = "harvest"
    DELIVER = "deliver"
    """To unload at the nearest depot, or on the pack animal that is its `quarry`."""
    BANK = "bank"
    MARCH = "march"
    """To reach a place together with the others that were sent there."""
    STRIKE = "strike"
    """To attack on the same Tick as the others that have its `quarry`."""
    HIDE = "hide"
    """To Hide at the nearest cover, and wait for the others that were told to."""
    ACT_AT = "act-at"
    """To give the order that the goal has for the marker at `marker_at`."""
    FOLLOW = "follow"
    STAY = "stay"
    """The last two are a pack animal's."""


class Disturbance(Struct, frozen=True):
    """A herd that a move would alert, or else make bolt (V3)."""

    herd: int
    bolts: bool = False


class StandingOrder(Struct, frozen=True, omit_defaults=True):
    """An order that a Model carries out by itself, Turn after Turn."""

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
    purpose: Purpose = Purpose.MOVE
    accepted: tuple[Disturbance, ...] = ()
    """What the player was shown that it would do to the herds. It stops before any other."""
    seen: tuple[Point, ...] = ()
    """Where the targets and carcasses were that a waiting Model could reach already."""
    given: int = 0
    """The Tick on which it was given."""
    token: int | None = None
    """The carcass to Harvest."""
    load: int = 0
    """What the Model carried before its latest try at that carcass."""
    strike_tick: int | None = None
    """The Tick of a group's strike, once that has begun."""
    marker_at: Point | None = None
    """The centre of the marker to act on."""


class AutoAnswers(Struct, omit_defaults=True):
    """The players' standing orders and remembered answers, saved with the game."""

    orders: dict[ModelId, StandingOrder] = {}
    led: list[ModelId] = []
    """The pack animals that ask for orders when they have none. The others follow the hunters."""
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
