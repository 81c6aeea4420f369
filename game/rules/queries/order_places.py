"""The places at which a goal's orders are given, and what a Model can do once it is at one."""

from math import dist

from game.geometry import Point
from game.model.commands import Order
from game.model.model_state import Model
from game.model.table_state import Table
from game.rules.engine.procedure import OrderPlace, Refusal
from game.rules.queries.offers import procedure_for
from game.rules.queries.standings import goal_of


def place_at(table: Table, model: Model, at: Point) -> OrderPlace | None:
    """Returns the place that covers a point. Of several, it is the one whose centre is nearest."""
    procedures = goal_of(table.scenario).procedures
    places = (place for each in procedures for place in each.places(table, model))
    covering = (each for each in places if dist(at, each.circle.centre) <= each.circle.radius)
    return min(covering, key=lambda each: dist(at, each.circle.centre), default=None)


def order_at(table: Table, model: Model, place: OrderPlace) -> Order | Refusal:
    """Returns a place's order for a Model that is there, or the one that must come before it."""
    refusal = procedure_for(table, place.order).refusal(table, model)
    return (refusal.cure or refusal) if refusal else place.order
