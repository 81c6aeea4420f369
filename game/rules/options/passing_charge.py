"""The Passing Charge (M1-M4)."""

from collections.abc import Iterator

from game.geometry import Path, at_most, length
from game.model.commands import Charge, Command, Move
from game.model.decisions import PickOnward
from game.model.errors import IllegalCommandError
from game.model.events import Charged, FreeMoveSpent, StepTaken
from game.model.models import Model
from game.model.profiles import Strike
from game.model.table import Table
from game.model.terms import Action, Gait, ModelId, Step, Talent
from game.rules.actions.moving import move_objection
from game.rules.actions.procedure import (
    ActionOver,
    Procedure,
    Refusal,
    cannot_act,
    hindrance,
    pay,
    turn_of,
)
from game.rules.checks import attempt
from game.rules.combat.blow import Blow
from game.rules.combat.plan import (
    quickest_attack,
    unarmable,
)
from game.rules.combat.ranges import can_reach
from game.rules.foes.steps import Aggress, Mind
from game.rules.frames import Frame, Play, refuse
from game.rules.hooks import Hook, Option, borne, forbidden
from game.rules.movement.paths import mover
from game.rules.movement.travel import Travel
from game.rules.options.charge_plan import (
    CHARGE_TICKS,
    MOMENTUM,
    ChargePlan,
    disengage_check,
    engaging,
    plan_charge,
    run_of,
    shortest_charge,
    until_engaged,
)
from game.rules.sides import hostiles, within
from game.rules.sight import sees
from game.rules.stats import melee_reach

__all__ = ["ChargePlan", "plan_charge", "run_of", "shortest_charge", "until_engaged"]


class Charging(Procedure[Charge]):
    order = Charge
    title = "Charge"
    rule = "M1"
    summary = (
        "Runs up to twice its Speed into melee, and attacks with Advantage. "
        "After a Charge of no more than its Speed, it may try to run on."
    )

    def refusal(self, table: Table, model: Model) -> Refusal | None:
        if turn_of(table, model).moved:
            return Refusal("has moved", "A Charge takes the free Move as well as the Action.")
        unable = unarmable(model) or cannot_act(table, model, Action.ATTACK)
        if refusal := unable or hindrance(table, model, Action.MOVE):
            return refusal
        if others := engaging(table, model):
            return Refusal("Engaged", f"{model.name} is Engaged by {others[0].name}.")
        if not any(sees(table, model, each) for each in _within_a_run(table, model)):
            return Refusal("no target", f"No Hostile is in sight and within {model.name}’s Run.")
        return None

    def choices(self, table: Table, model: Model) -> Iterator[Charge]:
        """Paths cannot be listed, so these are the shortest."""
        seen = (each for each in _within_a_run(table, model) if sees(table, model, each))
        return filter(None, (shortest_charge(table, model, each) for each in seen))

    def objection(self, table: Table, model: Model, order: Charge) -> str | None:
        plan = plan_charge(table, order)
        return plan.reason if isinstance(plan, Refusal) else None

    def ticks(self, table: Table, model: Model, order: Charge | None) -> int:
        plan = plan_charge(table, order) if order else None
        if isinstance(plan, ChargePlan):
            return plan.attack.ticks
        return quickest_attack(model) + CHARGE_TICKS

    def carry_out(self, play: Play, model: Model, order: Charge) -> None:
        plan = plan_charge(play.table, order)
        assert isinstance(plan, ChargePlan)
        play.do(FreeMoveSpent(model.id), Charged(model.id, order.target))
        target = play.table.models[order.target]
        for hook in borne(play.table, target, Hook.when_wronged):  # H20: before any Snap Shot.
            play.do(*hook.when_wronged(play.table, target, model))
        pay(play, model.id, Action.ATTACK, plan.attack.ticks)
        strike = plan.attack.means.strike
        play.do(Travel({model.id: order.path}, Gait.WALK))
        play.do(ChargeHome(model.id, order.target, strike, plan.onward, model.flights))
        play.do(ActionOver(model.id, Action.ATTACK))


def _within_a_run(table: Table, model: Model) -> list[Model]:
    return within(run_of(table, model) + melee_reach(table, model), model, hostiles(table, model))


class ChargeHome(Frame, frozen=True, tag="charge_home"):
    """A Charge that was stopped short, routed or Stunned strikes nothing, and goes no further."""

    model: ModelId
    target: ModelId
    strike: Strike
    onward: float
    flights: int

    def run(self, play: Play) -> None:
        model, target = play.table.models[self.model], play.table.models[self.target]
        unshaken = model.on_table and target.on_table and model.flights == self.flights
        able = unshaken and not forbidden(play.table, model, Action.ATTACK)
        if able and can_reach(play.table, model, target, self.strike):
            play.do(Blow(model.id, target.id, self.strike, edge=(MOMENTUM,)))
            if self.onward:
                play.do(AskOnward(model.id, target.id, self.onward))


class AskOnward(Frame, frozen=True, tag="ask_onward"):
    """M3. A Foe goes on only if it need not roll, and then as far from its Hostiles as it can."""

    model: ModelId
    target: ModelId
    inches: float

    def decision(self, table: Table) -> PickOnward | None:
        model = table.models[self.model]
        if not model.is_crew or not self._able(table):
            return None
        check = disengage_check(table, model, table.models[self.target])
        return PickOnward(model.side, model.id, self.inches, self.target, check)

    def run(self, play: Play) -> None:
        table, foe = play.table, play.table.models[self.model]
        if self._able(table) and not disengage_check(table, foe, table.models[self.target]):
            threats = [each.base for each in hostiles(table, foe)]
            self._go(
                play, mover(table, foe).away(foe.at, threats, self.inches) if threats else (foe.at,)
            )

    def answer(self, play: Play, command: Command) -> None:
        table, model = play.table, play.table.models[self.model]
        if not isinstance(command, Move) or command.model != model.id or command.errands:
            raise IllegalCommandError(f"Choose where {model.name} runs on to.")
        refuse(move_objection(table, command, self.inches))
        if not at_most(length(command.path), 0):
            check = disengage_check(table, model, table.models[self.target])
            if check is None or attempt(play, check, "disengage"):
                self._go(play, command.path)

    def _able(self, table: Table) -> bool:
        model = table.models[self.model]
        return model.on_table and not forbidden(table, model, Action.MOVE)

    def _go(self, play: Play, path: Path) -> None:
        path = until_engaged(play.table, play.table.models[self.model], path, self.target)
        play.do(Travel({self.model: path}, Gait.ONWARD))


class ChargeIfAble(Aggress):
    def take(self, play: Play, foe: Model, mind: Mind, target: Model) -> None:
        eager = Talent.CHARGER in foe.profile.talents and not mind.card
        able = eager and not Charging().refusal(play.table, foe)
        if able and (order := shortest_charge(play.table, foe, target)):
            play.do(StepTaken(foe.id, mind.tree, self.step, target.id, no_route=False))
            Charging().carry_out(play, foe, order)
        else:
            super().take(play, foe, mind, target)


class PassingCharge(Option, name="passing-charge"):
    title = "Passing Charge"
    rule = "M1"
    summary = "A Model may Charge up to twice its Speed, strike with Advantage, and run on."
    requires = ("outnumbered",)
    """Without it a lone target is Surrounded already, so the Charge's Advantage adds nothing."""
    procedures = (Charging(),)
    replaces = {Step.AGGRESS: ChargeIfAble()}  # noqa: RUF012 - a ClassVar of the base class
