"""What a player can say. Commands are imperatives, and their tags are a stored format."""

from msgspec import Struct

from game.geometry import Edge, Path, Point
from game.model.terms import Condition, ModelId
from game.model.unions import union_of


class Command(Struct, frozen=True, tag_field="command", omit_defaults=True):
    pass


# Set-up


class ChooseEdge(Command, frozen=True, tag="choose_edge"):
    edge: Edge


class Deploy(Command, frozen=True, tag="deploy"):
    """Sets a Model down, or somewhere else if it is down already."""

    model: ModelId
    at: Point


class MarkCamp(Command, frozen=True, tag="mark_camp"):
    at: Point


class ArrangeCrew(Command, frozen=True, tag="arrange_crew"):
    """Deploys the whole crew round its camp, marking one if there is none."""


class Ready(Command, frozen=True, tag="ready"):
    """Ends a crew's deployment."""


# Answers to the rules' questions


class ChooseFirst(Command, frozen=True, tag="choose_first"):
    crews: bool


class FireCrits(Command, frozen=True, tag="fire_crits"):
    abilities: tuple[Condition, ...]


class ShiftLocations(Command, frozen=True, tag="shift_locations"):
    by: int


# Turns


class Order(Command, frozen=True):
    """Something that a Model does in its Turn. The first one begins the Turn."""

    model: ModelId


class Drop(Order, frozen=True, tag="drop"):
    count: int
    ends_turn: bool = False


class Errand(Struct, frozen=True):
    """An order to carry out part of the way along a move."""

    inches: float
    order: Drop


class Move(Order, frozen=True, tag="move"):
    """The free Move if the Model still has it, and otherwise its Action."""

    path: Path
    errands: tuple[Errand, ...] = ()


class CoverGround(Order, frozen=True, tag="cover_ground"):
    """Rolls. The path is asked for once its length is known."""


class Attack(Order, frozen=True, tag="attack"):
    target: ModelId
    weapon: str | None = None
    """A weapon's id. With none, the one that is likely to deal most."""
    aimed: bool = False
    """A5: spends Focus on shifting Hit Locations, not on Advantage."""


class Defend(Order, frozen=True, tag="defend"):
    pass


class Focus(Order, frozen=True, tag="focus"):
    pass


class Hide(Order, frozen=True, tag="hide"):
    pass


class Reload(Order, frozen=True, tag="reload"):
    slot: int
    """The weapon's place among the Model's items."""


class Switch(Order, frozen=True, tag="switch"):
    slots: tuple[int, ...]
    """The places of the items to have Readied."""


class Recover(Order, frozen=True, tag="recover"):
    condition: Condition


class EndTurn(Order, frozen=True, tag="end_turn"):
    """A Pass, if the Model has taken no Action."""


class Harvest(Order, frozen=True, tag="harvest"):
    token: int


class Scavenge(Order, frozen=True, tag="scavenge"):
    token: int


class Retreat(Order, frozen=True, tag="retreat"):
    pass


class EndHunt(Order, frozen=True, tag="end_hunt"):
    """H21: the players agree that nothing is left to hunt."""


ANY_COMMAND = union_of(Command)
