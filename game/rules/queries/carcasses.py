"""Where a token can be picked up, and what comes of putting carcasses down (H15-H19)."""

from collections.abc import Iterator
from math import dist, inf

from msgspec import Struct

from game.geometry import Circle, at_most, gap, touching
from game.model.checks import Check
from game.model.events import Banked, Dropped, Loaded
from game.model.model_state import Model
from game.model.table_state import Remains, Table, Token
from game.model.terms import Role, Skill
from game.rules.engine.hooks import TableRule, table_rules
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


def load_limit(table: Table, model: Model) -> int | None:
    """V8: the most carcasses that a Model may carry, if there is a limit."""
    limits = (rule.load_limit(model) for rule in table_rules(table, TableRule.load_limit))
    return min((each for each in limits if each is not None), default=None)


def room_for_carcasses(table: Table, model: Model) -> float:
    """V8: how many more a Model can carry, which is `inf` with no limit."""
    limit = load_limit(table, model)
    return inf if limit is None else max(limit - model.load, 0)


def depots(table: Table, model: Model) -> list[Depot]:
    """Returns a Model's depots. The camp comes before the pack animal, which must have room."""
    camp = table.crews[model.side].camp
    found = [Depot(Circle(camp, 0), CAMP_REACH)] if camp else []
    bearers = (each for each in friends(table, model) if each.role is Role.PACK_ANIMAL)
    return found + [
        Depot(each.base, 0, each) for each in bearers if room_for_carcasses(table, each)
    ]


def harvest_check(table: Table, model: Model) -> Check:
    return skill_check(table, model, Skill.HUNT, 5)


def drop(table: Table, model: Model, count: int) -> Banked | Loaded | Dropped:
    """H16: what comes of putting carcasses down here. V8: a pack animal takes only what fits."""
    for depot in depots(table, model):
        if depot.reaches(model.base):
            if depot.bearer is None:
                return Banked(model.id, count)
            fitting = int(min(count, room_for_carcasses(table, depot.bearer)))
            return Loaded(model.id, depot.bearer.id, fitting)
    return Dropped(model.id, carcasses_at(table, model, count))


def drop_all(table: Table, model: Model) -> Iterator[Banked | Loaded | Dropped]:
    """Yields what comes of losing a whole load. What the pack animal cannot take falls."""
    while model.load:
        yield (event := drop(table, model, model.load))
        table = event.apply(table)
        model = table.models[model.id]


def carcasses_at(table: Table, model: Model, count: int) -> tuple[Token, ...]:
    """The carcasses that a Model leaves: its own, or the most valuable of its load (B14)."""
    values = dict(enumerate((model.profile.value,) if model.is_animal else model.load_values))
    return tuple(
        Token(table.tokens_made + n, Remains.CARCASS, model.at, value=values.get(n, 1))
        for n in range(count)
    )


def contact_base(table: Table, model: Model, token: Token) -> Circle:
    """H15, H19: the circle that a Model must touch to Harvest or Scavenge a token.

    That is the token, or the base of another Model that stands on the token's centre.
    """
    if touching(model.base, token.base):
        return token.base
    covering = (each.base for each in table.standing if dist(each.at, token.at) < each.radius)
    return next(covering, token.base)


def touches_token(table: Table, model: Model, token: Token) -> bool:
    return touching(model.base, contact_base(table, model, token))


def can_be_scavenged(table: Table, model: Model, token: Token) -> bool:
    """H19: whether a token is the body of a Model's rival, and has not been searched."""
    return not token.scavenged and bool(token.of and table.models[token.of].side != model.side)
