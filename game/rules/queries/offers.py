"""The orders that a Model is offered, each with its cost, Check, legal forms or refusal."""

from typing import NamedTuple

from game.model.checks import Check
from game.model.commands import Order
from game.model.model_state import Model
from game.model.table import Table
from game.rules.actions.attack import AttackProcedure
from game.rules.actions.defend_focus_hide_parry import (
    DefendProcedure,
    FocusProcedure,
    HideProcedure,
    ParryProcedure,
)
from game.rules.actions.move import CoverGroundProcedure, MoveProcedure
from game.rules.actions.procedure import EndTurnProcedure, procedure_for, procedures
from game.rules.actions.recover_aid_spot import (
    AidProcedure,
    RecoverProcedure,
    SpotWeaknessProcedure,
)
from game.rules.actions.reload_switch import ReloadProcedure, SwitchProcedure
from game.rules.engine.hooks import TableRule
from game.rules.engine.procedure import Refusal
from game.rules.gear.gear_and_rituals import CastRitualProcedure, UseGearProcedure


class CoreActions(TableRule, name="actions"):
    """The table rule that offers the core orders."""

    procedures = (
        MoveProcedure(),
        DefendProcedure(),
        AttackProcedure(),
        CoverGroundProcedure(),
        FocusProcedure(),
        HideProcedure(),
        ParryProcedure(),
        SpotWeaknessProcedure(),
        ReloadProcedure(),
        SwitchProcedure(),
        RecoverProcedure(),
        AidProcedure(),
        UseGearProcedure(),
        CastRitualProcedure(),
        EndTurnProcedure(),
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
