"""The Passing Charge (M1-M4)."""

from collections.abc import Iterator
from typing import NamedTuple

from game.geometry import Path, at_least, at_most, length, spans_within, split
from game.model.checks import Check, Modifier, Sway
from game.model.commands import Charge, Command, Move
from game.model.decisions import PickOnward
from game.model.errors import IllegalCommandError
from game.model.events import Charged, FreeMoveSpent, StepTaken
from game.model.models import Model
from game.model.profiles import Strike
from game.model.table import Table
from game.model.terms import Action, Condition, Gait, ModelId, Skill, Step, Talent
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
from game.rules.checks import attempt, skill_check
from game.rules.combat.blow import Blow
from game.rules.combat.plan import (
    ATTACK_TICKS,
    UNARMED,
    Plan,
    arsenal,
    attack_check,
    best,
    legal_plans,
    unarmable,
)
from game.rules.combat.ranges import can_reach
from game.rules.combat.surrounded import neighbours
from game.rules.foes.steps import Aggress, Mind
from game.rules.frames import Frame, Play, refuse
from game.rules.hooks import Option, forbidden
from game.rules.movement.paths import mover, path_objection
from game.rules.movement.travel import Travel
from game.rules.previews import routes_into_range, standing_at
from game.rules.sides import hostiles, within
from game.rules.sight import sees
from game.rules.stats import melee_reach, menace, speed

CHARGE_TICKS = 2
_MOMENTUM = Modifier(Sway.ADVANTAGE, "Charge", "M1")


class ChargePlan(NamedTuple):
    attack: Plan
    cost: float
    onward: float
    """M3: the inches that it may go on after the blow. 0 if it came more than half its Run."""
    disengage: Check | None
    """What it must pass to go on, if the target still stands."""


def run_of(table: Table, model: Model) -> int:
    return 2 * speed(table, model)


def plan_charge(table: Table, order: Charge) -> ChargePlan | Refusal:
    """M1, whoever's Turn it is."""
    model, target = table.models[order.model], table.models.get(order.target)
    if target is None or target not in hostiles(table, model) or not sees(table, model, target):
        return Refusal("out of sight", "A Charge needs a Hostile that is in sight at the start.")
    run = run_of(table, model)
    if reason := path_objection(table, model, order.path, run):
        return Refusal("no way", reason)
    cost = mover(table, model).price(order.path)
    if not at_least(cost, run / 4) or at_most(cost, 0):
        return Refusal("too short", f"A Charge must cover at least {run / 4:g}”.")
    there, arrived = standing_at(table, model, order.path[-1])
    melee = [plan for plan in legal_plans(there, arrived, target) if not plan.means.strike.shooting]
    plans = [plan for plan in melee if order.weapon in (None, plan.means.id)]
    if not plans:
        return Refusal("out of reach", f"A Charge must end with {target.name} in melee reach.")
    plan = best(plans)
    check = attack_check(there, arrived, target, plan.means.strike, edge=(_MOMENTUM,))
    attack = plan._replace(check=check, extra_ticks=CHARGE_TICKS)
    onward = max(run - cost, 0) if at_most(cost, run / 2) else 0
    return ChargePlan(attack, cost, onward, disengage_check(table, model, target))


def shortest_charge(table: Table, model: Model, target: Model) -> Charge | None:
    melee = [means for means in arsenal(model) if not means.strike.shooting] or [UNARMED]
    longest = max(melee, key=lambda means: means.strike.rng)
    for route in routes_into_range(table, mover(table, model), model, target, longest):
        order = Charge(model.id, target.id, route.path) if route else None
        if order and isinstance(plan_charge(table, order), ChargePlan):
            return order
    return None


def disengage_check(table: Table, model: Model, target: Model) -> Check | None:
    """M3."""
    down = not target.on_table or Condition.KNOCKED_DOWN in target.conditions
    if down or Talent.RELENTLESS in model.profile.talents:
        return None
    return skill_check(table, model, Skill.ATHLETICS, menace(table, target))


def until_engaged(table: Table, model: Model, path: Path, target: ModelId) -> Path:
    """M4: the path as far as the melee reach of another Hostile. Animals engage nobody."""
    others = [each for each in hostiles(table, model) if each.id != target and not each.is_animal]
    spans = (spans_within(path, model.radius, m.base, melee_reach(table, m)) for m in others)
    inches = min((start for each in spans for start, _ in each if start > 0), default=None)
    if inches is None:
        return path
    moving, cut = mover(table, model), split(path, inches)[0]
    return moving.afford(cut, moving.price(cut))


class Charging(Procedure[Charge]):
    order = Charge
    title = "Charge"
    rule = "M1"
    summary = (
        "Runs up to twice its Speed into melee, and attacks with Advantage. "
        "After a Charge of no more than its Speed, it may try to run on."
    )
    base_ticks = ATTACK_TICKS + CHARGE_TICKS

    def refusal(self, table: Table, model: Model) -> Refusal | None:
        if turn_of(table, model).moved:
            return Refusal("has moved", "A Charge takes the free Move as well as the Action.")
        unable = unarmable(model) or cannot_act(table, model, Action.ATTACK)
        if refusal := unable or hindrance(table, model, Action.MOVE):
            return refusal
        if engaging := neighbours(table, model)[0]:
            return Refusal("Engaged", f"{model.name} is Engaged by {engaging[0].name}.")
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
        return plan.attack.ticks if isinstance(plan, ChargePlan) else self.base_ticks

    def carry_out(self, play: Play, model: Model, order: Charge) -> None:
        plan = plan_charge(play.table, order)
        assert isinstance(plan, ChargePlan)
        play.do(FreeMoveSpent(model.id), Charged(model.id, order.target))
        pay(play, model.id, Action.ATTACK, plan.attack.ticks)
        strike = plan.attack.means.strike
        play.do(Travel({model.id: order.path}, Gait.WALK))
        play.do(ChargeHome(model.id, order.target, strike, plan.onward, model.flights))
        play.do(ActionOver(model.id, Action.ATTACK))


def _within_a_run(table: Table, model: Model) -> list[Model]:
    return within(run_of(table, model) + melee_reach(table, model), model, hostiles(table, model))


class ChargeHome(Frame, frozen=True, tag="charge_home"):
    """A Charge that was stopped short, or put to flight, strikes nothing."""

    model: ModelId
    target: ModelId
    strike: Strike
    onward: float
    flights: int

    def run(self, play: Play) -> None:
        model, target = play.table.models[self.model], play.table.models[self.target]
        unshaken = model.on_table and target.on_table and model.flights == self.flights
        if unshaken and can_reach(play.table, model, target, self.strike):
            play.do(Blow(model.id, target.id, self.strike, edge=(_MOMENTUM,)))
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
        return PickOnward(model.side, model.id, self.inches, check)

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
    procedures = (Charging(),)
    replaces = {Step.AGGRESS: ChargeIfAble()}  # noqa: RUF012 - a ClassVar of the base class
