"""Draws each standing order on the table: a thin line to its goal, or a ring for one that waits."""

from game.geometry import Circle
from game.host.auto_answers import AutoAnswers, Purpose
from game.host.hauling_orders import depot_for, hunter_to_follow
from game.host.order_runner import describe_order
from game.host.standing_orders import is_waiting
from game.model.model_state import Model
from game.model.table_state import Table
from game.records.text_format import capitalised
from game.render import theme
from game.ui.formatting import side_colour
from game.ui.table.overlay_painter import OverlayPainter

_CAMP_RADIUS = 0.5


def draw_standing_orders(
    painter: OverlayPainter, table: Table, answers: AutoAnswers, pointed: Model | None
) -> None:
    """Only the order of the Model that is `pointed` at is put into words."""
    for model in table.standing if answers.orders else ():
        if not (order := answers.orders.get(model.id)):
            continue
        colour = theme.mix(side_colour(table, model.side), theme.PANEL, 0.25)
        if pointed and pointed.id == model.id:
            words = describe_order(table, model, answers)
            painter.label(capitalised(words), model.base, key=model.id)
        if is_waiting(order) or order.purpose is Purpose.HIDE:
            painter.halo(model.base, colour, 2, dashed=True)
        elif order.purpose is Purpose.FOLLOW:
            if hunter := hunter_to_follow(table, model, answers.orders):
                painter.path((model.at, hunter.at), colour, 1, dashed=True)
        elif goal := _goal(table, model, answers):
            painter.path((model.at, *order.waypoints[:-1], goal.centre), colour, 1.5, dashed=True)
            painter.halo(goal, theme.GOLD if order.purpose is Purpose.STRIKE else colour, 1.5, True)
        else:
            painter.path((model.at, *order.waypoints), colour, 1.5, dashed=True)
            painter.dot(order.waypoints[-1], colour)


def _goal(table: Table, model: Model, answers: AutoAnswers) -> Circle | None:
    """The carcass, depot or quarry that an order is for, unless it is only for a place."""
    order = answers.orders[model.id]
    if order.purpose is Purpose.STRIKE and order.quarry:
        return table.models[order.quarry].base
    if order.purpose is Purpose.HARVEST:
        return next((each.base for each in table.carcasses if each.id == order.token), None)
    if order.purpose in (Purpose.DELIVER, Purpose.BANK) and (to := depot_for(table, model, order)):
        return to.place if to.bearer else Circle(to.place.centre, _CAMP_RADIUS)
    return None
