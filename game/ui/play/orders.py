"""How each kind of order is given: its key, and the forms that its menu lists.

An order that the rules offer needs no entry here to get a button under More. An entry in
`CONTROLS` gives it a key and a place, and says what tells its forms apart.
"""

from collections.abc import Callable
from typing import NamedTuple

import pygame
from msgspec.structs import replace

from game.geometry import length
from game.model import commands
from game.model.commands import Attack, Drop, Errand, Order
from game.model.events import Banked, Loaded
from game.model.table import Table
from game.records.phrases import count
from game.render.charts import percent
from game.rules.actions.attacking import plan_of
from game.rules.actions.offers import Offer, choices, ticks_for
from game.rules.actions.procedure import procedure_for
from game.rules.combat.plan import Plan
from game.rules.previews import ends_game, standing_at
from game.rules.scenarios.carcasses import drop
from game.rules.sides import distance, hostiles
from game.ui import phrases
from game.ui.play.plotter import Aim, Plotter


class Form(NamedTuple):
    """One line of a menu. Its aim is shown on the table while the pointer is on it."""

    label: str
    aim: Aim
    note: str = ""


def form_of(table: Table, order: Order) -> Form:
    note = "ends the game" if ends_game(table, order) else phrases.ticks(ticks_for(table, order))
    return Form(name_of(table, order), Aim((order,)), note)


def name_of(table: Table, order: Order) -> str:
    """What tells one form of an order from the others."""
    model = table.models[order.model]
    match order:
        case commands.Reload(_, slot):
            return f"Reload the {model.items[slot].weapon.name}"
        case commands.Switch(_, slots):
            return " + ".join(model.items[slot].weapon.name for slot in slots) or "Empty hands"
        case commands.Recover(_, condition):
            return f"Clear {condition.label}"
        case Drop(_, number, ends_turn):
            what = "all" if number == model.load > 1 else str(number)
            return f"{drop_verb(table, order)} {what}{', end Turn' if ends_turn else ' now'}"
        case commands.Retreat():
            load = count(model.load, "carcass")
            return "Leave the table for good" + (f", with {load}" if model.load else "")
        case commands.EndHunt():
            return "Yes, end the Hunt"
    return procedure_for(table, order).title


def drop_verb(table: Table, order: Drop) -> str:
    result = drop(table, table.models[order.model], order.count)
    return (
        "Bank" if isinstance(result, Banked) else "Load" if isinstance(result, Loaded) else "Drop"
    )


def ways_to_attack(plotter: Plotter, aim: Aim) -> list[Form]:
    """C6: one for each weapon that would make a difference, and for aiming."""
    if not aim.plan:
        return []
    table, model = standing_at(plotter.table, plotter.model, aim.plan.attacker.at)
    ways: dict[object, Form] = {}
    for order in choices(table, model, Attack):
        plan = plan_of(table, order) if isinstance(order, Attack) else None
        if isinstance(plan, Plan) and plan.target.id == aim.plan.target.id:
            way = aim._replace(orders=(*aim.orders[:-1], order), plan=plan)
            label = plan.means.strike.name + (", aimed" if plan.check.aimed else "")
            effect = replace(plan.means.strike, name="", rng=0, min_rng=0), plan.check.aimed
            ways.setdefault(effect, Form(label, way, percent(plan.hit_chance)))
    return list(ways.values())


def _each_choice(plotter: Plotter, offer: Offer) -> list[Form]:
    return [form_of(plotter.table, order) for order in offer.choices]


def _any_choice(plotter: Plotter, offer: Offer) -> list[Form]:
    return [form_of(plotter.table, order) for order in offer.choices[:1]]


def _targets(plotter: Plotter, offer: Offer) -> list[Form]:
    """Whoever can be attacked this Turn, after a Move if need be, nearest first."""
    model = plotter.model
    near = sorted(hostiles(plotter.table, model), key=lambda each: distance(model, each))
    return [
        Form(aim.plan.target.name, aim, "Move, " * bool(aim.path) + percent(aim.plan.hit_chance))
        for aim in map(plotter.strike, near)
        if aim and aim.plan
    ]


def _drops(plotter: Plotter, offer: Offer) -> list[Form]:
    """H16: all or one; here, or on the way if there is a waypoint."""
    table, model = plotter.table, plotter.model
    counts = () if offer.refusal else dict.fromkeys((model.load, 1))
    if not plotter.waypoints:
        return [form_of(table, Drop(model.id, n, ends)) for n in counts for ends in (True, False)]
    there, _ = standing_at(table, model, plotter.waypoints[-1])
    return [
        Form(
            f"{drop_verb(there, order)} {order.count} at the waypoint",
            Aim(errand=Errand(length(plotter.so_far.path), order)),
            phrases.ticks(ticks_for(table, order)),
        )
        for order in (Drop(model.id, n) for n in counts)
    ]


class Control(NamedTuple):
    key: int | None = None
    forms: Callable[[Plotter, Offer], list[Form]] = _each_choice
    """The button works if there are any."""
    asks: bool = False
    """Its menu opens even for a single form."""
    primary: bool = False
    """When the rules allow it, it is most likely what the player came for."""
    urgent: bool = False
    """Seldom possible, so it comes to the front when it is."""


CONTROLS: dict[type[Order], Control] = {
    Attack: Control(pygame.K_a, _targets, asks=True, primary=True),
    commands.CoverGround: Control(pygame.K_c),
    commands.Harvest: Control(pygame.K_h, _any_choice, primary=True),
    Drop: Control(pygame.K_g, _drops, asks=True),
    commands.Reload: Control(pygame.K_r),
    commands.Switch: Control(pygame.K_s),
    commands.Focus: Control(pygame.K_f),
    commands.Defend: Control(pygame.K_d),
    commands.Hide: Control(pygame.K_i),
    commands.Recover: Control(pygame.K_v, urgent=True),
    commands.Scavenge: Control(pygame.K_b, _any_choice, urgent=True),
    commands.Retreat: Control(pygame.K_x, asks=True, urgent=True),
    commands.EndHunt: Control(pygame.K_z, asks=True, urgent=True),
}
"""In the order in which they are shown."""


def control_for(offer: Offer) -> Control:
    return CONTROLS.get(offer.order, Control())
