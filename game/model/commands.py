"""The commands that a player can give. They are imperatives, and their tags are a stored format."""

from msgspec import Struct

from game.geometry import Edge, Path, Point
from game.model.struct_utils import union_of
from game.model.terms import Condition, CrewId, ModelId


class Command(Struct, frozen=True, tag_field="command", omit_defaults=True):
    """The base class of everything that a player can submit."""


# Set-up


class StampHerd(Command, frozen=True, tag="stamp_herd"):
    """Places the next herd, in a ring round a point."""

    at: Point
    heading: float = 0.0


class ScatterHerd(Command, frozen=True, tag="scatter_herd"):
    """Lets the dice place the next herd."""


class ChooseEdge(Command, frozen=True, tag="choose_edge"):
    """Chooses the edge from which a crew deploys."""

    edge: Edge


class Deploy(Command, frozen=True, tag="deploy"):
    """Sets a Model down, or somewhere else if it is down already."""

    model: ModelId
    at: Point


class MarkCamp(Command, frozen=True, tag="mark_camp"):
    """Places a crew's camp."""

    at: Point


class ArrangeCrew(Command, frozen=True, tag="arrange_crew"):
    """Deploys the whole crew round its camp, marking one if there is none."""


class Ready(Command, frozen=True, tag="ready"):
    """Ends a crew's deployment."""


# Answers to the rules' questions


class ChooseFirst(Command, frozen=True, tag="choose_first"):
    """Chooses whether the crews or the Foes go first in this Tick."""

    crews: bool


class FireCrits(Command, frozen=True, tag="fire_crits"):
    """Chooses which Crit Abilities an Attack triggers."""

    abilities: tuple[Condition, ...]


class ShiftLocations(Command, frozen=True, tag="shift_locations"):
    """Shifts the Hit Locations that an Attack strikes."""

    by: int


class TakeShot(Command, frozen=True, tag="take_shot"):
    """A Snap Shot at a mover, when it is so far along its path."""

    mover: ModelId
    inches: float


class HoldFire(Command, frozen=True, tag="hold_fire"):
    """Declines a Snap Shot."""


# The referee


class Ruling(Command, frozen=True):
    """A change that the players agree on, whenever a Turn is waiting for an order."""


class ModelRuling(Ruling, frozen=True):
    """A ruling on one Model that is on the table."""

    model: ModelId


class MoveModel(ModelRuling, frozen=True, tag="move_model"):
    """A ruling that puts a Model somewhere else."""

    at: Point


class SetWounds(ModelRuling, frozen=True, tag="set_wounds"):
    """A ruling that sets the Wounds that a Model has left."""

    left: int


class SetCondition(ModelRuling, frozen=True, tag="set_condition"):
    """A ruling that gives a Model a Condition, or clears one."""

    condition: Condition
    on: bool


class SkipTurn(ModelRuling, frozen=True, tag="skip_turn"):
    """A ruling that a Model loses its current or next Turn, as if it had Passed."""


class SetAmmo(ModelRuling, frozen=True, tag="set_ammo"):
    """A ruling that sets the Ammo of a weapon, or of Special Gear."""

    slot: int
    """Its place among the Model's items, or among its gear."""
    left: int
    is_gear: bool = False


class RemoveModel(ModelRuling, frozen=True, tag="remove_model"):
    """A ruling that takes a Model out of the game, without killing it."""


class CopyModel(ModelRuling, frozen=True, tag="copy_model"):
    """A ruling that adds a fresh Model with the profile and side of another."""

    at: Point


class AddModel(Ruling, frozen=True, tag="add_model"):
    """A ruling that adds one of the scenario's animals or Minions."""

    profile: str
    """Its profile's id."""
    at: Point


class AddCarcass(Ruling, frozen=True, tag="add_carcass"):
    """A ruling that puts a plain carcass on the table."""

    at: Point


class RemoveCarcass(Ruling, frozen=True, tag="remove_carcass"):
    """A ruling that takes a loose carcass off the table."""

    token: int


class ChangeRu(Ruling, frozen=True, tag="change_ru"):
    """A ruling that adds RU to a crew's score, or takes some away."""

    crew: CrewId
    ru: int


class SetAggressor(Ruling, frozen=True, tag="set_aggressor"):
    """A ruling that a crew started a fight with a rival, or with None that it started none."""

    crew: CrewId
    rival: CrewId | None


AnyModelRuling = MoveModel | SetWounds | SetCondition | SkipTurn | SetAmmo | RemoveModel | CopyModel
AnyRuling = AnyModelRuling | AddModel | AddCarcass | RemoveCarcass | ChangeRu | SetAggressor


# Turns


class Order(Command, frozen=True):
    """Something that a Model does in its Turn. The first one begins the Turn."""

    model: ModelId


class Drop(Order, frozen=True, tag="drop"):
    count: int
    ends_turn: bool = False


class Attack(Order, frozen=True, tag="attack"):
    target: ModelId
    weapon: str | None = None
    """A weapon's id. With none, the one that is likely to deal most."""
    aimed: bool = False
    """A5: spends Focus on shifting Hit Locations, not on Advantage."""


class Errand(Struct, frozen=True):
    """An order to carry out part of the way along a move."""

    inches: float
    order: Drop | Attack


class Move(Order, frozen=True, tag="move"):
    """Moves along a path: the free Move if the Model still has it, and otherwise its Action.

    A climb that its Speed cannot pay for is always its Action (E3).
    """

    path: Path
    errands: tuple[Errand, ...] = ()


class CoverGround(Order, frozen=True, tag="cover_ground"):
    """Rolls to Cover Ground. The path is asked for once its length is known."""


class Defend(Order, frozen=True, tag="defend"):
    pass


class Focus(Order, frozen=True, tag="focus"):
    pass


class Hide(Order, frozen=True, tag="hide"):
    pass


class Parry(Order, frozen=True, tag="parry"):
    against: ModelId


class SpotWeakness(Order, frozen=True, tag="spot_weakness"):
    target: ModelId


class Aid(Order, frozen=True, tag="aid"):
    friend: ModelId
    condition: Condition


class Target(Struct, frozen=True, omit_defaults=True):
    """What Special Gear or a Ritual is used on: whichever of these its Aiming asks for."""

    model: ModelId | None = None
    points: tuple[Point, ...] = ()
    weapon: int | None = None
    """Its place among the user's items."""


class UseGear(Order, frozen=True, tag="use_gear"):
    slot: int
    """Its place among the Model's gear."""
    on: Target = Target()


class CastRitual(Order, frozen=True, tag="cast_ritual"):
    ritual: str
    on: Target = Target()


class Flee(Order, frozen=True, tag="flee"):
    pass


class Charge(Order, frozen=True, tag="charge"):
    target: ModelId
    path: Path
    weapon: str | None = None


class DeclareMove(Order, frozen=True, tag="declare_move"):
    """Declares a shot with the moving penalty, keeping the free Move for afterwards (M6)."""


class Reload(Order, frozen=True, tag="reload"):
    slot: int
    """The weapon's place among the Model's items."""


class Switch(Order, frozen=True, tag="switch"):
    slots: tuple[int, ...]
    """The places of the items to have Readied."""
    gear: tuple[int, ...] = ()
    """And of the Special Gear."""


class Recover(Order, frozen=True, tag="recover"):
    condition: Condition


class EndTurn(Order, frozen=True, tag="end_turn"):
    """Ends the Turn: a Pass, if the Model has taken no Action."""


class Harvest(Order, frozen=True, tag="harvest"):
    token: int


class Scavenge(Order, frozen=True, tag="scavenge"):
    token: int


class Retreat(Order, frozen=True, tag="retreat"):
    pass


class EndHunt(Order, frozen=True, tag="end_hunt"):
    """Ends the game, as the players agree that nothing is left to hunt (H21), or to try (B12)."""


class MarkerOrder(Order, frozen=True):
    """An order that acts on one of the goal's markers."""

    marker: str


class PerformRite(MarkerOrder, frozen=True, tag="perform_rite"):
    pass


class PickUpMarker(MarkerOrder, frozen=True, tag="pick_up_marker"):
    pass


class DropMarker(MarkerOrder, frozen=True, tag="drop_marker"):
    pass


class ReadyMarker(MarkerOrder, frozen=True, tag="ready_marker"):
    """Readies a carried marker that takes both hands."""


class UseMarker(MarkerOrder, frozen=True, tag="use_marker"):
    """Uses a carried marker, as a barrel is set (B7)."""


class Rescue(Order, frozen=True, tag="rescue"):
    """Aids a Model that the goal is to get away (B10)."""

    friend: ModelId


ANY_COMMAND = union_of(Command)
