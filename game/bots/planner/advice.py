"""What the planner would do, and why. It is data: the words are made elsewhere."""

from enum import Enum, auto

from msgspec import Struct

from game.geometry import Point
from game.model.commands import Command
from game.model.terms import ModelId


class Motive(Enum):
    STRIKE = auto()
    """The Attack among its commands."""
    GATHER = auto()
    """The Harvest or Scavenge among them."""
    DELIVER = auto()
    """It puts a load away, or brings a load and the pack animal together."""
    STALK = auto()
    """It is better placed to attack `Advice.whom` next."""
    FETCH = auto()
    """It is better placed to pick up what lies at `Advice.where` next."""
    ESCORT = auto()
    """A pack animal goes where the loads will be."""
    SHELTER = auto()
    """It lessens the harm that is coming to the crew."""
    WAIT = auto()
    """Nothing that it tried does better than standing still."""
    FINISH = auto()
    """It ends the game, or leaves it."""
    GAME_NEAR = auto()
    """A choice of edge or camp, with `Advice.inches` to go to the nearest herds."""
    PLAIN = auto()
    """What the last of its commands is for, as a Reload is for the next shot."""


class Advice(Struct, frozen=True, kw_only=True):
    commands: tuple[Command, ...]
    """The answer, and then those that would follow it in the same Turn."""
    motive: Motive
    searched: bool = True
    """If not, it is the `greedy` bot's rule of thumb."""
    gain: float | None = None
    """In a Hunt, the RU by which it is expected to beat ending the Turn now."""
    chance: float | None = None
    """Of passing the Check that it rolls."""
    kill_chance: float | None = None
    whom: ModelId | None = None
    where: Point | None = None
    inches: float | None = None
