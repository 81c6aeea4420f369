"""The standing order to go to a marker, or to another place of the goal's, and act on it."""

from msgspec.structs import replace

from game.geometry import at_most, gap
from game.host.auto_answers import Purpose, StandingOrder
from game.host.standing_orders import Halt, NextOrder, approach_step, order_to
from game.model.commands import EndTurn
from game.model.model_state import Model
from game.model.table_state import Table
from game.rules import OrderPlace, Refusal
from game.rules.queries.offers import order_at, place_at, turn_of


def place_order(table: Table, model: Model, place: OrderPlace) -> StandingOrder:
    order, centre = order_to(Purpose.ACT_AT, table, model), place.circle.centre
    return replace(order, waypoints=(centre,), marker_at=centre)


def place_step(table: Table, model: Model, order: StandingOrder) -> NextOrder | Halt:
    """Goes to the place, and tries its order once."""
    place = place_at(table, model, order.marker_at) if order.marker_at else None
    if place is None:
        return Halt("there is nothing more to do there")
    if not at_most(gap(model.base, place.circle), place.within) or len(order.waypoints) > 1:
        return approach_step(table, model, order, place.circle, place.within)
    if turn_of(table, model).acted:
        return NextOrder(EndTurn(model.id), order)
    action = order_at(table, model, place)
    if isinstance(action, Refusal):
        return Halt(action.reason.removesuffix("."))
    return NextOrder(action, None if action == place.order else order)
