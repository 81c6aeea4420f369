"""A herd as one thing to point at."""

from collections.abc import Sequence
from math import dist

from game.geometry import Circle
from game.model.models import Model
from game.rules.herds.running import middle_of


def ring_round(animals: Sequence[Model]) -> Circle:
    middle = middle_of(animals)
    return Circle(middle, max(dist(middle, each.at) + each.radius for each in animals))
