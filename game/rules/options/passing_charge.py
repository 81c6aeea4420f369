"""The Passing Charge option: making a Charge, and running on (M1-M4)."""

from collections.abc import Iterator

from game.geometry import Path, at_most, length
from game.model.commands import Charge, Command, Move
from game.model.decisions import PickOnward
from game.model.errors import IllegalCommandError
from game.model.events import Charged, FreeMoveSpent, StepTaken
from game.model.model_state import Model
from game.model.profiles import AttackProfile
from game.model.table_state import Table
from game.model.terms import Action, Gait, ModelId, Step, Talent
from game.rules.actions.procedure import ActionOver, pay_ticks
from game.rules.checks import attempt
from game.rules.combat.attack_roll import RollAttack
from game.rules.engine.hooks import Option, declare_target, forbidden
from game.rules.engine.procedure import Procedure, Refusal, TargetKind
from game.rules.engine.tasks import Play, Task, refuse
from game.rules.foes.decision_trees import AggressStep, FoeBehaviour, TreeRule
from game.rules.movement.travel import Travel
from game.rules.preview import charges
from game.rules.preview.charges import CHARGE_ADVANTAGE, CHARGE_TICKS, ChargePlan
from game.rules.preview.moves import move_objection
from game.rules.queries.attack_plan import can_reach, pack_animal_refusal, quickest_attack
from game.rules.queries.line_of_sight import sees
from game.rules.queries.offers import cannot_act, forbidden_refusal, turn_of
from game.rules.queries.paths import mover
from game.rules.queries.sides import hostiles


class ChargeProcedure(Procedure[Charge]):
    """Charge (M1)."""

    order = Charge
    target = TargetKind.PATH_TO_MODEL
    title = "Charge"
    rule = "M1"
    summary = (
        "Runs up to twice its Speed into melee, and attacks with Advantage. "
        "After a Charge of no more than its Speed, it may try to run on."
    )

    def refusal(self, table: Table, model: Model) -> Refusal | None:
        if turn_of(table, model).moved:
            return Refusal("has moved", "A Charge takes the free Move as well as the Action.")
        unable = pack_animal_refusal(model) or cannot_act(table, model, Action.ATTACK)
        if refusal := unable or forbidden_refusal(table, model, Action.MOVE):
            return refusal
        if others := charges.engaging(table, model):
            return Refusal("Engaged", f"{model.name} is Engaged by {others[0].name}.")
        if not any(sees(table, model, each) for each in charges.within_a_run(table, model)):
            return Refusal("no target", f"No Hostile is in sight and within {model.name}’s Run.")
        return None

    def choices(self, table: Table, model: Model) -> Iterator[Charge]:
        """Yields the shortest Charge at each target, since paths cannot be listed."""
        seen = (each for each in charges.within_a_run(table, model) if sees(table, model, each))
        return filter(None, (charges.shortest_charge(table, model, each) for each in seen))

    def objection(self, table: Table, model: Model, order: Charge) -> str | None:
        plan = charges.plan_charge(table, order)
        return plan.reason if isinstance(plan, Refusal) else None

    def ticks(self, table: Table, model: Model, order: Charge | None) -> int:
        plan = charges.plan_charge(table, order) if order else None
        if isinstance(plan, ChargePlan):
            return plan.attack.ticks
        return quickest_attack(model) + CHARGE_TICKS

    def carry_out(self, play: Play, model: Model, order: Charge) -> None:
        plan = charges.plan_charge(play.table, order)
        assert isinstance(plan, ChargePlan)
        play.do(FreeMoveSpent(model.id), Charged(model.id, order.target))
        declare_target(play, play.table.models[order.target], model)  # H20: before any Snap Shot.
        pay_ticks(play, model.id, Action.ATTACK, plan.attack.ticks)
        strike = plan.attack.means.strike
        play.do(Travel({model.id: order.path}, Gait.WALK))
        play.do(ChargeAttack(model.id, order.target, strike, plan.onward, model.flights))
        play.do(ActionOver(model.id, Action.ATTACK))


class ChargeAttack(Task, frozen=True, tag="charge_home"):
    """Makes a Charge's Attack. A Charge stopped short, routed or Stunned makes none, and ends."""

    model: ModelId
    target: ModelId
    strike: AttackProfile
    onward: float
    flights: int

    def run(self, play: Play) -> None:
        model, target = play.table.models[self.model], play.table.models[self.target]
        unshaken = model.on_table and target.on_table and model.flights == self.flights
        able = unshaken and not forbidden(play.table, model, Action.ATTACK)
        if able and can_reach(play.table, model, target, self.strike):
            play.do(RollAttack(model.id, target.id, self.strike, edge=(CHARGE_ADVANTAGE,)))
            if self.onward:
                play.do(AskOnward(model.id, target.id, self.onward))


class AskOnward(Task, frozen=True, tag="ask_onward"):
    """Asks where a charger runs on to (M3).

    A Foe goes on only if it need not roll, and then as far from its Hostiles as it can.
    """

    model: ModelId
    target: ModelId
    inches: float

    def decision(self, table: Table) -> PickOnward | None:
        model = table.models[self.model]
        if not model.is_crew or not self._able(table):
            return None
        check = charges.disengage_check(table, model, table.models[self.target])
        return PickOnward(model.side, model.id, self.inches, self.target, check)

    def run(self, play: Play) -> None:
        table, foe = play.table, play.table.models[self.model]
        if self._able(table) and not charges.disengage_check(table, foe, table.models[self.target]):
            threats = [each.base for each in hostiles(table, foe)]
            path = mover(table, foe).away(foe.at, threats, self.inches) if threats else (foe.at,)
            self._go(play, path)

    def answer(self, play: Play, command: Command) -> None:
        table, model = play.table, play.table.models[self.model]
        if not isinstance(command, Move) or command.model != model.id or command.errands:
            raise IllegalCommandError(f"Choose where {model.name} runs on to.")
        refuse(move_objection(table, command, self.inches))
        if not at_most(length(command.path), 0):
            check = charges.disengage_check(table, model, table.models[self.target])
            if check is None or attempt(play, check, "disengage"):
                self._go(play, command.path)

    def _able(self, table: Table) -> bool:
        model = table.models[self.model]
        return model.on_table and not forbidden(table, model, Action.MOVE)

    def _go(self, play: Play, path: Path) -> None:
        path = charges.until_engaged(play.table, play.table.models[self.model], path, self.target)
        play.do(Travel({self.model: path}, Gait.ONWARD))


class ChargeIfAble(AggressStep):
    """The Aggress step, in which a Foe with the Charger talent Charges if it can."""

    def take(self, play: Play, foe: Model, mind: FoeBehaviour, target: Model) -> None:
        eager = Talent.CHARGER in foe.profile.talents and not mind.card
        able = eager and not ChargeProcedure().refusal(play.table, foe)
        if able and (order := charges.shortest_charge(play.table, foe, target)):
            play.do(StepTaken(foe.id, mind.tree, self.step, target.id, no_route=False))
            ChargeProcedure().carry_out(play, foe, order)
        else:
            super().take(play, foe, mind, target)


class PassingCharge(Option, TreeRule, name="passing-charge"):
    """The option that allows a Charge (M1)."""

    title = "Passing Charge"
    rule = "M1"
    summary = "A Model may Charge up to twice its Speed, strike with Advantage, and run on."
    requires = ("outnumbered",)
    """Without it a lone target is Surrounded already, so the Charge's Advantage adds nothing."""
    procedures = (ChargeProcedure(),)
    replaces = {Step.AGGRESS: ChargeIfAble()}  # noqa: RUF012 - a ClassVar of the base class
