"""Carries out a game's standing orders, one step at a time, and halts those that cannot go on."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.host import group_orders, hauling_orders, place_orders, standing_orders
from game.host.auto_answers import AutoAnswers, Purpose, StandingOrder
from game.host.standing_orders import Halt, NextOrder
from game.model.commands import Attack, Order
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import ModelId, Role
from game.records.text_format import listed

_DESCRIPTIONS = {
    Purpose.HARVEST: "fetching a carcass",
    Purpose.ACT_AT: "seeing to the Objective",
    Purpose.STAY: "staying where it is",
    Purpose.LIE_IN_WAIT: "lying in wait",
    Purpose.MARCH: "going with the others",
    Purpose.HIDE: "hiding with the others",
}


class HaltNotice(NamedTuple):
    """Models whose standing orders have ended early, and why, as a clause."""

    models: tuple[ModelId, ...]
    why: str

    def text(self, table: Table) -> str:
        who = listed(table.models[each].name for each in self.models)
        return f"{who} {'halt' if len(self.models) > 1 else 'halts'}: {self.why}."


def describe_halts(table: Table, notices: Sequence[HaltNotice]) -> str:
    """Says who has halted, in one sentence for each reason."""
    models: dict[str, tuple[ModelId, ...]] = {}
    for each in notices:
        models[each.why] = (*models.get(each.why, ()), *each.models)
    return " ".join(HaltNotice(who, why).text(table) for why, who in models.items())


class OrderRunner:
    """Finds the next step of the standing orders on one table, and updates them in place."""

    def __init__(self, table: Table, auto_answers: AutoAnswers) -> None:
        self._table, self._auto_answers, self._orders = table, auto_answers, auto_answers.orders
        self.notices: list[HaltNotice] = []

    def next_order(self, due: Sequence[Model]) -> Order | None:
        """Returns a step for one of the due Models, or None if one of them has no standing order.

        So Models with orders go last, and the player can step in.
        """
        for each, order in list(self._orders.items()):
            is_over = order.until and order.until <= self._table.clock.now
            if is_over or not self._table.models[each].on_table:
                del self._orders[each]
        for model in due:
            if model.role is Role.PACK_ANIMAL and model.id not in self._auto_answers.led:
                following = standing_orders.order_to(Purpose.FOLLOW, self._table, model)
                self._orders.setdefault(model.id, following)
            if model.id in self._orders and (halt := self._interruption(model)):
                self._halt(model, halt)
        if any(model.id not in self._orders for model in due):
            return None
        self._begin_strikes(due)
        model = min(due, key=self._priority)
        step = self._step(model, self._orders[model.id])
        if isinstance(step, Halt):
            self._halt(model, step)
            return None
        del self._orders[model.id]
        if step.rest:
            self._orders[model.id] = step.rest
        return step.order

    def _interruption(self, model: Model) -> Halt | None:
        table, order = self._table, self._orders[model.id]
        if order.strike_tick and table.turn:  # It is in the middle of its blow.
            return None
        if why := standing_orders.interruption(table, model, order):
            return Halt(why)
        if order.purpose is Purpose.STRIKE and order.quarry and not order.strike_tick:
            news = standing_orders.quarry_news(table.models[order.quarry], order)
            return Halt(news, whole_group=True) if news else None
        if order.purpose is Purpose.LIE_IN_WAIT and self._crew_is_idle(model):
            return Halt("a new Round has begun, and nobody is hunting")
        return None

    def _crew_is_idle(self, model: Model) -> bool:
        """Whether a Round begins with every Character lying in wait, so that none would ask."""
        table = self._table
        hunters = (each for each in table.standing if each.side == model.side and each.is_character)
        orders = (self._orders.get(each.id) for each in hunters)
        begins = table.when(table.clock.now)[1] == 1 and not table.turn
        return begins and all(
            each and each.purpose is Purpose.LIE_IN_WAIT and each.given < table.clock.now
            for each in orders
        )

    def _begin_strikes(self, due: Sequence[Model]) -> None:
        table, asked = self._table, set[ModelId]()
        for model in due:
            order = self._orders[model.id]
            if order.purpose is Purpose.STRIKE and not order.strike_tick and model.id not in asked:
                group = group_orders.group_of(table, model, self._orders)
                asked.update(group)
                if group_orders.is_time_to_strike(table, group):
                    for member, each in group.items():
                        self._orders[member] = replace(each, strike_tick=table.clock.now)

    def _priority(self, model: Model) -> tuple[bool, bool, bool]:
        """The sort key of a due Model.

        First come those who can strike without a Move that might alert the herd. Those who wait
        for their group come late, so that they still have their Turns if it halts.
        """
        table, order = self._table, self._orders[model.id]
        strikes = order.strike_tick and order.quarry
        best = strikes and group_orders.best_strike(table, model, order)
        waits = group_orders.is_in_position(table, model, order)
        return not isinstance(best, Attack), model.role is Role.PACK_ANIMAL, waits

    def _step(self, model: Model, order: StandingOrder) -> NextOrder | Halt:
        table = self._table
        if standing_orders.is_waiting(order):
            return standing_orders.wait_step(table, model, order)
        group = group_orders.group_of(table, model, self._orders)
        match order.purpose:
            case Purpose.FOLLOW | Purpose.BANK if model.role is Role.PACK_ANIMAL:
                return hauling_orders.pack_animal_step(table, model, order, self._orders)
            case Purpose.ACT_AT:
                return place_orders.place_step(table, model, order)
            case Purpose.HARVEST:
                return hauling_orders.harvest_step(table, model, order)
            case Purpose.DELIVER | Purpose.BANK:
                return hauling_orders.delivery_step(table, model, order)
            case Purpose.STRIKE if order.quarry and order.strike_tick:
                return group_orders.strike_step(table, model, order)
            case Purpose.STRIKE if order.quarry:
                return group_orders.gather_step(table, model, group)
            case Purpose.HIDE:
                return group_orders.hide_step(table, model, group)
            case Purpose.MARCH:
                return group_orders.march_step(table, model, group)
        return standing_orders.move_step(table, model, order)

    def _halt(self, model: Model, halt: Halt) -> None:
        table = self._table
        ids = group_orders.group_of(table, model, self._orders) if halt.whole_group else [model.id]
        for each in ids:
            cancel_order(self._auto_answers, table.models[each])
        self.notices.append(HaltNotice(tuple(ids), halt.why))


def why_no_step(table: Table, model: Model, order: StandingOrder) -> str | None:
    """Why an order would halt as soon as it was given, as a clause."""
    runner = OrderRunner(table, AutoAnswers({model.id: order}))
    return None if runner.next_order([model]) else runner.notices[0].why


def cancel_order(auto_answers: AutoAnswers, model: Model) -> None:
    """Ends a Model's standing order. A pack animal then asks for orders, until told to follow."""
    auto_answers.orders.pop(model.id, None)
    if model.role is Role.PACK_ANIMAL and model.id not in auto_answers.led:
        auto_answers.led.append(model.id)


def give_order(auto_answers: AutoAnswers, model: ModelId, order: StandingOrder) -> None:
    """Sets a Model's standing order. A pack animal that is to follow or ferry stops asking."""
    auto_answers.orders[model] = order
    if order.purpose in (Purpose.FOLLOW, Purpose.BANK) and model in auto_answers.led:
        auto_answers.led.remove(model)


def describe_order(table: Table, model: Model, auto_answers: AutoAnswers) -> str:
    """Says what a Model with a standing order is doing, in words that follow "is"."""
    order = auto_answers.orders[model.id]
    quarry = table.models[order.quarry].name if order.quarry else None
    match order.purpose:
        case Purpose.DELIVER | Purpose.BANK:
            depot = hauling_orders.depot_for(table, model, order)
            return f"taking a load to {depot.bearer.name if depot and depot.bearer else 'camp'}"
        case Purpose.FOLLOW:
            hunter = hauling_orders.hunter_to_follow(table, model, auto_answers.orders)
            return f"following {hunter.name if hunter else 'nobody'}"
        case Purpose.STRIKE:
            return f"to strike at {quarry} with the others"
        case Purpose.MOVE:
            return "waiting" if order.until else f"going after {quarry}" if quarry else "on the way"
    return _DESCRIPTIONS[order.purpose]
