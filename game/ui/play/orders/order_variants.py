"""The variants of an order (weapon, target, amount), as the lines of a menu."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game.geometry import length
from game.model import commands
from game.model.commands import Attack, CastRitual, DeclareMove, Drop, Errand, Order, UseGear
from game.model.events import Banked, Loaded
from game.model.table_state import Table
from game.model.terms import ModelId
from game.records.text_format import count, percent
from game.rules import Offer
from game.rules.preview.moves import after_moving, ends_game, standing_at
from game.rules.preview.side_effects import after_declaring, gives_up_move
from game.rules.queries.attack_plan import AttackPlan, plan_of
from game.rules.queries.carcasses import drop
from game.rules.queries.odds import pass_chance
from game.rules.queries.offers import check_for, choices, procedure_for, ticks_for
from game.rules.queries.powers import attack_of, power_for
from game.rules.queries.sides import distance, hostiles
from game.ui import formatting
from game.ui.panels import order_preview
from game.ui.play.hud.button_menu import MenuButton
from game.ui.play.orders.click_to_order import OrderPlanner, PlannedOrder

_CONFIRM_LABELS = {commands.Flee: "Yes, Flee for good", commands.EndHunt: "Yes, end the Hunt"}


class OrderVariant(NamedTuple):
    """One line of a menu. Its planned order is shown on the table while the pointer is on it."""

    label: str
    planned: PlannedOrder
    note: str = ""

    def button(self, table: Table, choose: Callable[[PlannedOrder], object]) -> MenuButton:
        label, planned, note = self
        callback, preview = partial(choose, planned), preview_for(table, planned)
        return MenuButton(label, callback, note=note, preview=preview, planned=planned)


def preview_for(table: Table, planned: PlannedOrder) -> order_preview.OrderPreview | None:
    """Returns the preview for the last of the planned orders."""
    if not planned.plan:
        return order_preview.of_order(table, planned.orders[-1]) if planned.orders else None
    preview = order_preview.of_plan(table, planned.plan)
    if len(planned.orders) == 1:
        preview.warn_if_move_lost(table, planned.plan.check)
    return preview


def variant_of(table: Table, order: Order) -> OrderVariant:
    check, subject = check_for(table, order), _subject_of(order)
    note = percent(pass_chance(check)) if check else formatting.ticks(ticks_for(table, order))
    if check and isinstance(order, UseGear | CastRitual) and (blow := attack_of(table, order)):
        note = f"{percent(pass_chance(check) * pass_chance(blow))} to hit"
    planned = PlannedOrder((order,), target=table.models[subject] if subject else None)
    note = "ends the game" if ends_game(table, order) else note
    return OrderVariant(variant_label(table, order), planned, note)


def variant_label(table: Table, order: Order) -> str:
    """Returns what tells one variant of an order from the others."""
    model = table.models[order.model]
    match order:
        case commands.Reload(_, slot):
            return f"Reload the {model.items[slot].weapon.name}"
        case commands.Switch(_, slots, gear):
            held = [model.items[slot].weapon.name for slot in slots]
            return " + ".join(held + [model.gear[slot].gear.name for slot in gear]) or "Empty hands"
        case commands.Recover(_, condition):
            return f"Clear {condition.label}"
        case commands.Aid(_, friend, condition):
            return f"{table.models[friend].name}: clear {condition.label}"
        case UseGear(_, _, on) | CastRitual(_, _, on) if not on.model:
            if on.weapon is not None:
                return f"On the {model.items[on.weapon].weapon.name}"
            verb = "Use" if isinstance(order, UseGear) else "Cast"
            return f"{verb} {power_for(table, order).name}"
        case Drop(_, number, ends_turn):
            what = "all" if number == model.load > 1 else str(number)
            return f"{drop_verb(table, order)} {what}{', end Turn' if ends_turn else ' now'}"
        case commands.Retreat():
            load = count(model.load, "carcass")
            return "Leave the table for good" + (f", with {load}" if model.load else "")
    if subject := _subject_of(order):
        return table.models[subject].name
    return _plain_label(table, order)


def _plain_label(table: Table, order: Order) -> str:
    title = procedure_for(table, order).title
    if isinstance(order, commands.MarkerOrder):
        return f"{title}: {order.marker}"
    return _CONFIRM_LABELS.get(type(order)) or title


def _subject_of(order: Order) -> ModelId | None:
    match order:
        case commands.Parry(_, other) | commands.SpotWeakness(_, other) | commands.Aid(_, other):
            return other
        case UseGear(_, _, on) | CastRitual(_, _, on):
            return on.model
    return None


def drop_verb(table: Table, order: Drop) -> str:
    result = drop(table, table.models[order.model], order.count)
    return {Banked: "Bank", Loaded: "Load"}.get(type(result), "Drop")


def attack_variants(planner: OrderPlanner, planned: PlannedOrder) -> list[OrderVariant]:
    """Returns a variant for each weapon that would make a difference, and for aiming (C6)."""
    if not planned.plan:
        return []
    table, model = planner.table, planner.model
    if planned.path:
        table, model = after_moving(table, model, planned.path[-1])
    variants: dict[object, OrderVariant] = {}
    for order in choices(table, model, Attack):
        plan = plan_of(table, order) if isinstance(order, Attack) else None
        if isinstance(plan, AttackPlan) and plan.target.id == planned.plan.target.id:
            variant = planned._replace(orders=(*planned.orders[:-1], order), plan=plan)
            label = plan.means.strike.name + (", aimed" if plan.check.aimed else "")
            effect = replace(plan.means.strike, name="", rng=0, min_rng=0), plan.check.aimed
            variants.setdefault(effect, OrderVariant(label, variant, percent(plan.hit_chance)))
    return [each for variant in variants.values() for each in _staying_or_moving(table, variant)]


def _staying_or_moving(table: Table, variant: OrderVariant) -> Iterator[OrderVariant]:
    """Splits a variant in two: the player says before rolling whether the Model moves (M6)."""
    attack, plan = variant.planned.orders[-1], variant.planned.plan
    assert plan
    assert isinstance(attack, Attack)
    if not (gives_up_move(table, plan.check) and choices(table, plan.attacker, DeclareMove)):
        yield variant
        return
    yield variant._replace(label=f"{variant.label}: give up the Move")
    moving = plan_of(after_declaring(table, plan.attacker), attack)
    assert isinstance(moving, AttackPlan)
    planned = variant.planned._replace(orders=(DeclareMove(attack.model), attack), plan=moving)
    yield OrderVariant(f"{variant.label}: shoot, then Move", planned, percent(moving.hit_chance))


def each_choice(planner: OrderPlanner, offer: Offer) -> list[OrderVariant]:
    return [variant_of(planner.table, order) for order in offer.choices]


def first_choice(planner: OrderPlanner, offer: Offer) -> list[OrderVariant]:
    return [variant_of(planner.table, order) for order in offer.choices[:1]]


def target_variants(planner: OrderPlanner, offer: Offer) -> list[OrderVariant]:
    """Returns whoever can be attacked this Turn, after a Move if need be, nearest first."""
    model = planner.model
    near = sorted(
        hostiles(planner.table, model), key=lambda each: distance(planner.table, model, each)
    )
    return [
        OrderVariant(plan.target.name, each, "Move, " * bool(each.path) + percent(plan.hit_chance))
        for each in map(planner.plan_strike, near)
        if each and (plan := each.plan)
    ]


def drop_variants(planner: OrderPlanner, offer: Offer) -> list[OrderVariant]:
    """Returns the Drops: all or one; here, or on the way if there is a waypoint (H16)."""
    table, model = planner.table, planner.model
    counts = () if offer.refusal else dict.fromkeys((model.load, 1))
    if not planner.waypoints:
        drops = (Drop(model.id, n, ends) for n in counts for ends in (True, False))
        return [variant_of(table, order) for order in drops]
    there, _ = standing_at(table, model, planner.waypoints[-1])
    return [
        OrderVariant(
            f"{drop_verb(there, order)} {order.count} at the waypoint",
            PlannedOrder(errand=Errand(length(planner.so_far.path), order)),
            formatting.ticks(ticks_for(table, order)),
        )
        for order in (Drop(model.id, n) for n in counts)
    ]
