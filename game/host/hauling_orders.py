"""Standing orders for carcasses: to Harvest one, to deliver a load, and a pack animal's."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.geometry import at_most
from game.host.auto_answers import Purpose, StandingOrder
from game.host.standing_orders import Halt, NextOrder, approach_step, order_to
from game.model.commands import Drop, EndTurn, Harvest
from game.model.model_state import Model
from game.model.table_state import Table, Token
from game.model.terms import ModelId, Role
from game.rules.queries.carcasses import (
    Depot,
    contact_base,
    depots,
    room_for_carcasses,
    touches_token,
)
from game.rules.queries.offers import objection, turn_of
from game.rules.queries.sides import distance, friends, hostiles, within
from game.rules.queries.stats import speed

_TRAILING = 3.0
"""How far a pack animal keeps behind a hunter that has nothing for it."""
_FOE_RANGE = 6.0
"""With a Foe this near, a pack animal takes its load to camp."""
_CAMP_RANGE = 8.0
"""With camp this near, and no load on its way to it, a pack animal banks what it has."""
_SPARE_TICKS = 4
"""A pack animal sets out for camp with this much in hand before the Hunt ends."""


def harvest_order(table: Table, model: Model, token: Token) -> StandingOrder:
    order = order_to(Purpose.HARVEST, table, model)
    return replace(order, waypoints=(token.at,), token=token.id, load=model.load)


def delivery_order(table: Table, model: Model, depot: Depot) -> StandingOrder:
    order = order_to(Purpose.DELIVER if depot.bearer else Purpose.BANK, table, model)
    return replace(order, waypoints=(depot.place.centre,), quarry=depot.bearer and depot.bearer.id)


def harvest_step(table: Table, model: Model, order: StandingOrder) -> NextOrder | Halt:
    """Goes to the carcass, Harvests until that passes, and then delivers the load."""
    token = next((each for each in table.carcasses if each.id == order.token), None)
    if token is None and model.load <= order.load:
        return Halt("the carcass is gone")
    if token is None:
        return delivery_step(table, model, replace(order, purpose=Purpose.DELIVER, token=None))
    order = replace(order, load=model.load)
    if not room_for_carcasses(table, model):
        step = delivery_step(table, model, order)
        return step if isinstance(step, Halt) else NextOrder(step.order, step.rest or order)
    if not touches_token(table, model, token) or len(order.waypoints) > 1:
        return approach_step(table, model, order, contact_base(table, model, token))
    if turn_of(table, model).acted:
        return NextOrder(EndTurn(model.id), order)
    harvest = Harvest(model.id, token.id)
    reason = objection(table, harvest)
    return Halt(reason.removesuffix(".")) if reason else NextOrder(harvest, order)


def delivery_step(table: Table, model: Model, order: StandingOrder) -> NextOrder | Halt:
    """Goes to a depot and unloads. What a pack animal has no room for is taken on to camp."""
    if not model.load:
        return Halt("its load is gone")
    if not (depot := depot_for(table, model, order)):
        return Halt("there is nowhere to unload")
    if not depot.reaches(model.base) or len(order.waypoints) > 1:
        return approach_step(table, model, order, depot.place, depot.within)
    room = room_for_carcasses(table, depot.bearer) if depot.bearer else model.load
    count = int(min(model.load, room))
    return NextOrder(Drop(model.id, count, ends_turn=True), order if count < model.load else None)


def depot_for(table: Table, model: Model, order: StandingOrder) -> Depot | None:
    """The depot that the order names if that has room, or else the nearest that has."""
    banks = order.purpose is Purpose.BANK or model.role is Role.PACK_ANIMAL
    usable = [each for each in depots(table, model) if not (banks and each.bearer)]
    named = [each for each in usable if each.bearer and each.bearer.id == order.quarry]
    return min(named or usable, key=lambda each: each.walk_from(model.base), default=None)


def pack_animal_step(
    table: Table, animal: Model, order: StandingOrder, orders: Mapping[ModelId, StandingOrder]
) -> NextOrder:
    """Follows the hunters, or ferries its load to camp. It Passes if it cannot."""
    if order.purpose is Purpose.FOLLOW and _should_ferry(table, animal, orders):
        order = replace(order, purpose=Purpose.BANK)
    step: NextOrder | Halt | None = None
    if order.purpose is Purpose.BANK and animal.load:
        step = delivery_step(table, animal, order)
    elif hunter := hunter_to_follow(table, animal, orders):
        order = replace(order, purpose=Purpose.FOLLOW)
        apart = 0 if _has_load_coming(hunter, orders) else _TRAILING
        if not at_most(distance(table, animal, hunter), apart and apart + 1):
            step = approach_step(table, animal, order, hunter.base, apart)
    return step if isinstance(step, NextOrder) else NextOrder(EndTurn(animal.id), order)


def hunter_to_follow(
    table: Table, animal: Model, orders: Mapping[ModelId, StandingOrder]
) -> Model | None:
    """The nearest hunter with a load for a pack animal, or soon to have one; else the nearest."""
    return min(
        (each for each in friends(table, animal) if each.is_character),
        key=lambda each: (not _has_load_coming(each, orders), distance(table, animal, each)),
        default=None,
    )


def _has_load_coming(hunter: Model, orders: Mapping[ModelId, StandingOrder]) -> bool:
    purpose = orders[hunter.id].purpose if hunter.id in orders else None
    return purpose is Purpose.HARVEST or (hunter.load > 0 and purpose is not Purpose.BANK)


def _should_ferry(table: Table, animal: Model, orders: Mapping[ModelId, StandingOrder]) -> bool:
    """Whether the load is full or in danger, camp is at hand, or the Hunt is nearly over."""
    if not (animal.load and (camp := depot_for(table, animal, orders[animal.id]))):
        return False
    foes = (each for each in hostiles(table, animal) if each.is_foe)
    if not room_for_carcasses(table, animal) or within(table, _FOE_RANGE, animal, foes):
        return True
    walk = camp.walk_from(animal.base)
    turns = table.scenario.last_tick - table.clock.now + 1
    spare = turns - walk / max(speed(table, animal), 1)
    awaited = any(_has_load_coming(e, orders) for e in friends(table, animal) if e.is_character)
    return 0 <= spare <= _SPARE_TICKS or (walk <= _CAMP_RANGE and not awaited)
