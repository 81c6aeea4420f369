"""Answers that a person has given already: habits, standing orders, the rest of a click."""

from collections.abc import Callable
from random import Random

from game.bots import BOTS
from game.host import standing_orders
from game.host.match import Match
from game.host.settings import Settings
from game.model.commands import (
    ArrangeCrew,
    ChooseFirst,
    Command,
    Drop,
    EndTurn,
    FireCrits,
    Order,
    Ready,
    ScatterHerd,
)
from game.model.decisions import (
    Decision,
    PickCrits,
    PickEdge,
    PickFirst,
    PickHerdSite,
    PlaceCrew,
    TakeTurn,
)
from game.model.events import Dropped
from game.model.models import Model
from game.rules.actions.offers import offers
from game.rules.actions.procedure import objection
from game.rules.scenarios.carcasses import drop
from game.ui.play.seats import addressee


class Routine:
    def __init__(self, match: Match, settings: Settings, notify: Callable[[str], None]) -> None:
        self.match, self.settings, self.notify = match, settings, notify
        self.rest: list[Order] = []
        """To follow in the same Turn, if they are still legal."""

    def answer(self, decision: Decision) -> Command | None:
        """None if the person must be asked."""
        habits = self.match.habits
        match decision:
            case PickHerdSite(crew) if crew in habits.scatters_herds:
                return ScatterHerd()
            case PickHerdSite(crew) | PickEdge(crew) | PlaceCrew(crew):
                return self._set_up(decision) if crew in habits.set_up_unasked else None
            case PickFirst(crew) if crew in habits.crews_first:
                return ChooseFirst(habits.crews_first[crew])
            case PickCrits() if addressee(self.match.table, decision) in habits.always_fire:
                no_choice = len(decision.abilities) <= decision.count
                return FireCrits(decision.abilities) if no_choice else None
            case TakeTurn():
                due = [self.match.table.models[each] for each in decision.models]
                return self._next_of_rest() or self._standing(due) or self._spent(due[0])
        return None

    def _set_up(self, decision: Decision) -> Command | None:
        """A lone crew keeps nobody waiting, so it may look the result over before it begins."""
        table = self.match.table
        match decision:
            case PickHerdSite():
                return ScatterHerd()
            case PlaceCrew(crew, waiting, camps) if waiting or (
                camps and not table.crews[crew].camp
            ):
                return ArrangeCrew()
            case PlaceCrew():
                return Ready() if len(table.crews) > 1 else None
        return BOTS["greedy"](table, decision, Random(0))

    def _next_of_rest(self) -> Order | None:
        table, rest = self.match.table, self.rest
        if rest and table.turn and table.turn.model == rest[0].model:
            if not (reason := objection(table, rest[0])):
                return rest.pop(0)
            self.notify(reason)
        rest.clear()
        return None

    def _standing(self, due: list[Model]) -> Order | None:
        """Those under orders go last, so that the player always has a moment to step in."""
        table, orders = self.match.table, self.match.habits.orders
        for model in due:
            order = orders.get(model.id)
            if order and (why := standing_orders.interruption(table, model, order)):
                del orders[model.id]
                self.notify(f"{model.name} halts: {why}.")
        if any(model.id not in orders for model in due):
            return None
        order = orders.pop(due[0].id)
        step = standing_orders.next_step(table, due[0], order)
        if step is None:
            self.notify(standing_orders.why_stuck(table, due[0], order))
            return None
        if step[1]:
            orders[due[0].id] = step[1]
        return step[0]

    def _spent(self, model: Model) -> Order | None:
        table = self.match.table
        if not self.settings.end_spent_turns or not table.turn:
            return None
        open_orders = {offer.order for offer in offers(table, model) if not offer.refusal}
        if open_orders == {Drop, EndTurn} and isinstance(drop(table, model, 1), Dropped):
            return EndTurn(model.id)
        return None
