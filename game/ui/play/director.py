"""Keeps a match moving: plays its events, and answers whatever needs no person."""

from collections.abc import Callable
from random import Random

from game.bots import BOTS
from game.host import standing_orders, storage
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
from game.model.errors import IllegalCommandError
from game.model.events import Dropped
from game.model.models import Model
from game.model.table import Table
from game.render.playback import Playback
from game.rules.actions.offers import offers
from game.rules.actions.procedure import objection
from game.rules.scenarios.carcasses import drop
from game.ui.play.plotter import Aim


class Director:
    def __init__(self, match: Match, settings: Settings, notify: Callable[[str], None]) -> None:
        self.match, self.settings, self.notify = match, settings, notify
        self.playback = Playback(Table.opening(match.setup))
        self.playback.enqueue(match.events)
        self.playback.skip()
        self.asking: Decision | None = None
        """The decision that waits for a person, once the table has caught up with the game."""
        self._rest: list[Order] = []
        self._warning: str | None = None

    @property
    def over(self) -> bool:
        return self.match.table.outcome is not None and not self.playback.busy

    def submit(self, command: Command, *rest: Order) -> bool:
        """Gives a person's command. The rest follow in the same Turn, if they are still legal."""
        if accepted := self._give(command):
            self._rest = list(rest)
        return accepted

    def carry_out(self, aim: Aim) -> None:
        """Gives an aim's orders in place of any standing one, or says why it has none."""
        if not aim.orders:
            if aim.refusal:
                self.notify(aim.refusal.reason)
            return
        if not self.submit(*aim.orders):
            return
        self.playback.clear_tray()
        orders, model = self.match.habits.orders, aim.orders[0].model
        orders.pop(model, None)
        if aim.standing:
            orders[model] = aim.standing
            if aim.standing.quarry and not aim.target:  # a Friend waits to be caught up with
                self.halt(self.match.table.models[aim.standing.quarry])

    def scatter_herds(self) -> None:
        """The crew that is asked leaves this herd, and the rest of its own, to the dice."""
        self._make_habit(self.match.habits.scatters_herds)

    def set_up_unasked(self) -> None:
        """The crew that is asked has the rest of its set-up done for it."""
        self._make_habit(self.match.habits.set_up_unasked)

    def _make_habit(self, crews: list[str]) -> None:
        if self.asking:
            crews.append(self.asking.crew)
            self.asking = None

    def update(self, seconds: float) -> None:
        self.playback.speed = self.settings.speed
        self.playback.reduced_motion = self.settings.reduced_motion
        self.playback.update(seconds)
        if self.asking or self.playback.busy or not (decision := self.match.decision):
            return
        command = self.match.bot_command() if self.match.bot_is_due else self._unasked(decision)
        if command is None or not self._give(command):
            self.asking = decision
            self.save()

    def halt(self, model: Model) -> None:
        """The player steps in on a standing order."""
        if self.match.habits.orders.pop(model.id, None):
            self.notify(f"{model.name} halts, and waits for orders.")

    def save(self) -> None:
        warning = storage.autosave(self.match)
        if warning and warning != self._warning:
            self.notify(warning)
        self._warning = warning

    def _give(self, command: Command) -> bool:
        try:
            self.playback.enqueue(self.match.submit(command))
        except IllegalCommandError as refusal:
            self.notify(str(refusal))
            return False
        self.asking = None
        return True

    def _unasked(self, decision: Decision) -> Command | None:
        habits = self.match.habits
        match decision:
            case PickHerdSite(crew) if crew in habits.scatters_herds + habits.set_up_unasked:
                return ScatterHerd()
            case PickEdge(crew) if crew in habits.set_up_unasked:
                return BOTS["greedy"](self.match.table, decision, Random(0))
            case PlaceCrew(crew, waiting, camps) if crew in habits.set_up_unasked:
                crews = self.match.table.crews
                if waiting or (camps and not crews[crew].camp):
                    return ArrangeCrew()
                return Ready() if len(crews) > 1 else None
            case PickFirst(crew) if crew in habits.crews_first:
                return ChooseFirst(habits.crews_first[crew])
            case PickCrits() if decision.crew in habits.always_fire:
                no_choice = len(decision.abilities) <= decision.count
                return FireCrits(decision.abilities) if no_choice else None
            case TakeTurn():
                due = [self.match.table.models[each] for each in decision.models]
                return self._next_of_rest() or self._standing(due) or self._spent(due[0])
        return None

    def _next_of_rest(self) -> Order | None:
        table, rest = self.match.table, self._rest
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
        step = standing_orders.next_step(table, due[0], orders.pop(due[0].id))
        if step is None:
            self.notify(f"{due[0].name} can get no nearer, and halts.")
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
