"""Where a token can be picked up, and what comes of putting carcasses down (H15-H19)."""

from math import dist

from msgspec import Struct

from game.geometry import Circle, at_most, gap, touching
from game.model.checks import Check
from game.model.events import Banked, Dropped, Loaded
from game.model.model_state import Model
from game.model.table import Remains, Table, Token
from game.model.terms import Role, Skill
from game.rules.queries.odds import skill_check
from game.rules.queries.sides import friends

CAMP_REACH = 1.0
HARVEST_TICKS = 3
SCAVENGE_TICKS = 3


class Depot(Struct, frozen=True):
    """A place that takes a Model's carcasses: its camp, or a pack animal (H16)."""

    place: Circle
    within: float
    bearer: Model | None = None
    """The pack animal, or None for the camp."""

    def walk_from(self, base: Circle) -> float:
        return max(gap(base, self.place) - self.within, 0.0)

    def reaches(self, base: Circle) -> bool:
        return at_most(gap(base, self.place), self.within)


def depots(table: Table, model: Model) -> list[Depot]:
    """Returns a Model's depots. The camp comes before the pack animal."""
    camp = table.crews[model.side].camp
    found = [Depot(Circle(camp, 0), CAMP_REACH)] if camp else []
    bearers = (each for each in friends(table, model) if each.role is Role.PACK_ANIMAL)
    return found + [Depot(each.base, 0, each) for each in bearers]


def harvest_check(table: Table, model: Model) -> Check:
    return skill_check(table, model, Skill.HUNT, 5)


def drop(table: Table, model: Model, count: int) -> Banked | Loaded | Dropped:
    """H16: what comes of putting carcasses down here."""
    for depot in depots(table, model):
        if depot.reaches(model.base):
            bearer = depot.bearer
            return Loaded(model.id, bearer.id, count) if bearer else Banked(model.id, count)
    return Dropped(model.id, carcasses_at(table, model, count))


def carcasses_at(table: Table, model: Model, count: int) -> tuple[Token, ...]:
    return tuple(Token(table.tokens_made + n, Remains.CARCASS, model.at) for n in range(count))


def contact_base(table: Table, model: Model, token: Token) -> Circle:
    """H15, H19: the circle that a Model must touch to Harvest or Scavenge a token.

    That is the token, or the base of another Model that stands on the token's centre.
    """
    if touching(model.base, token.base):
        return token.base
    covering = (each.base for each in table.standing if dist(each.at, token.at) < each.radius)
    return next(covering, token.base)


def in_contact(table: Table, model: Model, token: Token) -> bool:
    return touching(model.base, contact_base(table, model, token))
