"""The terms of Wary Herds and Heavy Loads (V1-V8), and every number of theirs that may be tuned."""

from math import tau

from game.model.terms import Term

SIGHT_RANGE = 10
"""V2: the inches within which an animal sees a Model."""
SIGHT_RANGE_IN_COVER = SIGHT_RANGE / 2
SCENT_RANGE = 8
"""V2: the inches within which an animal that is downwind smells a Model."""
SCENT_ANGLE = 45
"""V2: the degrees to either side of straight downwind."""
BOLT_RANGE = 5
"""V3: an Alert herd bolts from a Model that it notices within so many inches."""
NOISE_RANGE = 12
"""V4: a loud attack alerts the herds within so many inches of the attacker."""
BOLT_SPEEDS = 2
"""V5: a bolt is so many times the herd's Speed."""
DISCOVERY_RANGE = 6
"""V6: a Foe within so many inches ends Hidden at the Round's end."""
HERD_CLEARANCE = 14
"""V7: the inches that a crew and its camp keep from every animal, where there is room."""
CHARACTER_LOAD = 2
PACK_ANIMAL_LOAD = 4
"""V8: the most carcasses that each can carry."""
SPEED_PER_CARCASS = 1
"""V8: the Speed that each carcass costs a Character."""


class CompassPoint(Term):
    """One of eight directions, clockwise from east."""

    EAST = "east"
    SOUTH_EAST = "south-east"
    SOUTH = "south"
    SOUTH_WEST = "south-west"
    WEST = "west"
    NORTH_WEST = "north-west"
    NORTH = "north"
    NORTH_EAST = "north-east"

    @classmethod
    def nearest(cls, heading: float) -> "CompassPoint":
        return cls.EAST.turned(round(heading / tau * len(cls)))

    @property
    def heading(self) -> float:
        """Radians clockwise from east."""
        return _POINTS.index(self) * tau / len(_POINTS)

    @property
    def opposite(self) -> "CompassPoint":
        return self.turned(len(_POINTS) // 2)

    def turned(self, points: int) -> "CompassPoint":
        """Returns the direction so many points clockwise."""
        return _POINTS[(_POINTS.index(self) + points) % len(_POINTS)]


_POINTS = tuple(CompassPoint)


class Alarm(Term):
    """What alerts a herd (V2, V4)."""

    SIGHT = "sight"
    SCENT = "scent"
    NOISE = "noise"
    ATTACK = "attack"
