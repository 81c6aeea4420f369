"""The forms that an order can take, as the lines of a menu."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game.geometry import length
from game.model import commands
from game.model.commands import Attack, CastRitual, DeclareMove, Drop, Errand, Order, UseGear
from game.model.events import Banked, Loaded
from game.model.table import Table
from game.model.terms import ModelId
from game.records.phrases import count
from game.render.charts import percent
from game.rules.actions.attacking import plan_of
from game.rules.actions.offers import Offer, check_for, choices, ticks_for
from game.rules.actions.procedure import procedure_for
from game.rules.checks import pass_chance
from game.rules.combat.plan import Plan
from game.rules.foresight import after_declaring, attack_of, gives_up_move, power_for
from game.rules.previews import after_moving, ends_game, standing_at
from game.rules.scenarios.carcasses import drop
from game.rules.sides import distance, hostiles
from game.ui import forecast, phrases
from game.ui.play.buttons import Button
from game.ui.play.plotter import Aim, Plotter

_CONSENTS = {commands.Flee: "Yes, Flee for good", commands.EndHunt: "Yes, end the Hunt"}


class Form(NamedTuple):
    """One line of a menu. Its aim is shown on the table while the pointer is on it."""

    label: str
    aim: Aim
    note: str = ""

    def button(self, table: Table, choose: Callable[[Aim], object]) -> Button:
        outlook, deed = outlook_of(table, self.aim), partial(choose, self.aim)
        return Button(self.label, deed, note=self.note, outlook=outlook, aim=self.aim)


def outlook_of(table: Table, aim: Aim) -> forecast.Outlook | None:
    """The forecast for an aim's last order."""
    if not aim.plan:
        return forecast.of_order(table, aim.orders[-1]) if aim.orders else None
    outlook = forecast.of_plan(table, aim.plan)
    if len(aim.orders) == 1:
        outlook.mind_the_move(table, aim.plan.check)
    return outlook


def form_of(table: Table, order: Order) -> Form:
    check, subject = check_for(table, order), _subject_of(order)
    note = percent(pass_chance(check)) if check else phrases.ticks(ticks_for(table, order))
    if check and isinstance(order, UseGear | CastRitual) and (blow := attack_of(table, order)):
        note = f"{percent(pass_chance(check) * pass_chance(blow))} to hit"
    aim = Aim((order,), target=table.models[subject] if subject else None)
    return Form(name_of(table, order), aim, "ends the game" if ends_game(table, order) else note)


def name_of(table: Table, order: Order) -> str:
    """What tells one form of an order from the others."""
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
    return _CONSENTS.get(type(order)) or procedure_for(table, order).title


def _subject_of(order: Order) -> ModelId | None:
    match order:
        case commands.Parry(_, other) | commands.SpotWeakness(_, other) | commands.Aid(_, other):
            return other
        case UseGear(_, _, on) | CastRitual(_, _, on):
            return on.model
    return None


def drop_verb(table: Table, order: Drop) -> str:
    result = drop(table, table.models[order.model], order.count)
    return (
        "Bank" if isinstance(result, Banked) else "Load" if isinstance(result, Loaded) else "Drop"
    )


def ways_to_attack(plotter: Plotter, aim: Aim) -> list[Form]:
    """C6: one for each weapon that would make a difference, and for aiming."""
    if not aim.plan:
        return []
    table, model = plotter.table, plotter.model
    if aim.path:
        table, model = after_moving(table, model, aim.path[-1])
    ways: dict[object, Form] = {}
    for order in choices(table, model, Attack):
        plan = plan_of(table, order) if isinstance(order, Attack) else None
        if isinstance(plan, Plan) and plan.target.id == aim.plan.target.id:
            way = aim._replace(orders=(*aim.orders[:-1], order), plan=plan)
            label = plan.means.strike.name + (", aimed" if plan.check.aimed else "")
            effect = replace(plan.means.strike, name="", rng=0, min_rng=0), plan.check.aimed
            ways.setdefault(effect, Form(label, way, percent(plan.hit_chance)))
    return [each for way in ways.values() for each in _staying_or_moving(table, way)]


def _staying_or_moving(table: Table, way: Form) -> Iterator[Form]:
    """M6: the player says before rolling whether the Model will move."""
    attack, plan = way.aim.orders[-1], way.aim.plan
    assert plan
    assert isinstance(attack, Attack)
    if not (gives_up_move(table, plan.check) and choices(table, plan.attacker, DeclareMove)):
        yield way
        return
    yield way._replace(label=f"{way.label}: give up the Move")
    moving = plan_of(after_declaring(table, plan.attacker), attack)
    assert isinstance(moving, Plan)
    aim = way.aim._replace(orders=(DeclareMove(attack.model), attack), plan=moving)
    yield Form(f"{way.label}: shoot, then Move", aim, percent(moving.hit_chance))


def each_choice(plotter: Plotter, offer: Offer) -> list[Form]:
    return [form_of(plotter.table, order) for order in offer.choices]


def any_choice(plotter: Plotter, offer: Offer) -> list[Form]:
    return [form_of(plotter.table, order) for order in offer.choices[:1]]


def targets(plotter: Plotter, offer: Offer) -> list[Form]:
    """Whoever can be attacked this Turn, after a Move if need be, nearest first."""
    model = plotter.model
    near = sorted(hostiles(plotter.table, model), key=lambda each: distance(model, each))
    return [
        Form(aim.plan.target.name, aim, "Move, " * bool(aim.path) + percent(aim.plan.hit_chance))
        for aim in map(plotter.strike, near)
        if aim and aim.plan
    ]


def drops(plotter: Plotter, offer: Offer) -> list[Form]:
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
