"""The core's orders, and everything that a Model is offered."""

from typing import NamedTuple

from game.model.checks import Check
from game.model.commands import Order
from game.model.models import Model
from game.model.table import Table
from game.rules.actions.attacking import Attacking
from game.rules.actions.moving import CoveringGround, Moving
from game.rules.actions.parrying import RaisingGuard
from game.rules.actions.postures import Focusing, Hiding, TakingDefence
from game.rules.actions.procedure import Refusal, procedure_for, procedures
from game.rules.actions.recovery import Recovering
from game.rules.actions.support import Aiding, SpottingWeakness
from game.rules.actions.turn_edges import EndingTurn
from game.rules.actions.weapons import Reloading, Switching
from game.rules.gear.using import Casting, UsingGear
from game.rules.hooks import TableRule


class CoreActions(TableRule, name="actions"):
    procedures = (
        Moving(),
        TakingDefence(),
        Attacking(),
        CoveringGround(),
        Focusing(),
        Hiding(),
        RaisingGuard(),
        SpottingWeakness(),
        Reloading(),
        Switching(),
        Recovering(),
        Aiding(),
        UsingGear(),
        Casting(),
        EndingTurn(),
    )


class Offer(NamedTuple):
    """One kind of order, as it stands for one Model."""

    order: type[Order]
    title: str
    rule: str
    summary: str
    ticks: int
    """For the first of its choices."""
    check: Check | None
    refusal: Refusal | None
    choices: tuple[Order, ...]
    """Its legal forms. Those that need a path or a point are not all listed."""


def offers(table: Table, model: Model) -> list[Offer]:
    """What a Model may do in its Turn, and why it may not do the rest."""
    offered = []
    for each in procedures(table):
        refusal = each.refusal(table, model)
        choices = () if refusal else tuple(each.choices(table, model))
        ticks = each.ticks(table, model, choices[0] if choices else None)
        check = each.check(table, model)
        offered.append(
            Offer(each.order, each.title, each.rule, each.summary, ticks, check, refusal, choices)
        )
    return offered


def choices(table: Table, model: Model, order: type[Order]) -> list[Order]:
    """The legal forms of one kind of order."""
    for each in procedures(table):
        if each.order is order and not each.refusal(table, model):
            return list(each.choices(table, model))
    return []


def ticks_for(table: Table, order: Order) -> int:
    return procedure_for(table, order).ticks(table, table.models[order.model], order)


def check_for(table: Table, order: Order) -> Check | None:
    """What a legal order rolls. An Attack has a whole plan instead."""
    return procedure_for(table, order).check_for(table, table.models[order.model], order)
