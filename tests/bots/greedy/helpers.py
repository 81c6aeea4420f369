"""Lets the `greedy` bot play on a Tabletop."""

from random import Random

from game.bots import BOTS
from game.model.decisions import TakeTurn

greedy = BOTS["greedy"]


def advice(table, model):
    """The first order of its Turn, which is not carried out."""
    table.change(model, due=table.state.clock.now)
    return greedy(table.state, TakeTurn(table[model].side, (model,)), Random(0))


def turn(table, model):
    """Lets the bot play one Turn, and returns its orders."""
    orders = [advice(table, model)]
    table.do(orders[-1])
    while table.decision:
        orders.append(greedy(table.state, table.decision, Random(0)))
        table.do(orders[-1])
    return orders


def kinds(orders):
    return [type(order) for order in orders]
