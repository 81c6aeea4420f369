"""Plans a Charge: its Attack, how far it may go on, and who would stop it (M1-M4)."""

from typing import NamedTuple

from game.geometry import Path, at_least, at_most, length, spans_within, split
from game.model.checks import Check, Modifier, ModifierEffect
from game.model.commands import Charge
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Condition, ModelId, Skill, Talent
from game.rules.engine.procedure import Refusal
from game.rules.preview.moves import routes_into_range, standing_at
from game.rules.queries.attack_plan import (
    AttackPlan,
    attack_check,
    best_plan,
    legal_plans,
    melee_means,
)
from game.rules.queries.line_of_sight import sees
from game.rules.queries.odds import skill_check
from game.rules.queries.paths import affordable_part, mover, path_objection
from game.rules.queries.sides import distance, hostiles, within
from game.rules.queries.stats import attack_dt, melee_reach, speed

CHARGE_TICKS = 2
CHARGE_ADVANTAGE = Modifier(ModifierEffect.ADVANTAGE, "Charge", "M1")


class ChargePlan(NamedTuple):
    """A legal Charge: its Attack, its cost in inches, and how far it may go on."""

    attack: AttackPlan
    cost: float
    onward: float
    """M3: the inches that it may go on after the blow. 0 if it came more than half its Run."""
    disengage: Check | None
    """What it must pass to go on, if the target still stands."""


def run_distance(table: Table, model: Model) -> int:
    return 2 * speed(table, model)


def plan_charge(table: Table, order: Charge) -> ChargePlan | Refusal:
    """Returns a Charge's plan or its refusal (M1), whoever's Turn it is."""
    model, target = table.models[order.model], table.models.get(order.target)
    if target is None or target not in hostiles(table, model) or not sees(table, model, target):
        return Refusal("out of sight", "A Charge needs a Hostile that is in sight at the start.")
    run = run_distance(table, model)
    if reason := path_objection(table, model, order.path, run):
        return Refusal("no way", reason)
    cost = mover(table, model).path_cost(order.path)
    if not at_least(cost, run / 4) or at_most(cost, 0):
        return Refusal("too short", f"A Charge must cover at least {run / 4:g}”.")
    there, arrived = standing_at(table, model, order.path[-1])
    melee = [plan for plan in legal_plans(there, arrived, target) if not plan.means.strike.shooting]
    plans = [plan for plan in melee if order.weapon in (None, plan.means.id)]
    if not plans:
        return Refusal("out of reach", f"A Charge must end with {target.name} in melee reach.")
    plan = best_plan(plans)
    check = attack_check(there, arrived, target, plan.means.strike, extra=(CHARGE_ADVANTAGE,))
    attack = plan._replace(check=check, extra_ticks=CHARGE_TICKS)
    onward = max(run - cost, 0) if at_most(cost, run / 2) else 0
    return ChargePlan(attack, cost, onward, disengage_check(table, model, target))


def shortest_charge(table: Table, model: Model, target: Model) -> Charge | None:
    longest = max(melee_means(model), key=lambda means: means.strike.rng)
    for route in routes_into_range(table, mover(table, model), model, target, longest):
        order = Charge(model.id, target.id, route.path) if route else None
        if order and isinstance(plan_charge(table, order), ChargePlan):
            return order
    return None


def disengage_check(table: Table, model: Model, target: Model) -> Check | None:
    """Returns the Check that a charger must pass to run on, if any (M3)."""
    down = not target.on_table or Condition.KNOCKED_DOWN in target.conditions
    if down or Talent.RELENTLESS in model.profile.talents:
        return None
    return skill_check(table, model, Skill.ATHLETICS, attack_dt(table, target))


def engaging(table: Table, model: Model) -> list[Model]:
    """M2: the Hostiles that have it within their melee reach."""
    others = _could_engage(table, model)
    return [
        each for each in others if at_most(distance(table, each, model), melee_reach(table, each))
    ]


def engagers(table: Table, charger: Model, struck: ModelId, inches: float) -> list[Model]:
    """M4: the other Hostiles whose melee reach it could enter, if it went on so far."""
    others = (each for each in _could_engage(table, charger) if each.id != struck)
    return [
        m for m in others if at_most(distance(table, charger, m), inches + melee_reach(table, m))
    ]


def onward_engagers(table: Table, charge: ChargePlan) -> list[Model]:
    """M4: the Hostiles who could stop a planned Charge from going on."""
    charger, struck = charge.attack.attacker, charge.attack.target.id
    there = standing_at(table, charger, charger.at)
    return engagers(*there, struck, charge.onward) if charge.onward else []


def within_half_run(table: Table, model: Model, path: Path) -> Path:
    """M3: the part of a Charge's path from whose end the charger may still go on."""
    return affordable_part(table, model, path, run_distance(table, model) / 2)


def until_engaged(table: Table, model: Model, path: Path, target: ModelId) -> Path:
    """M4: the path as far as the melee reach of another Hostile."""
    others = engagers(table, model, target, length(path))
    spans = (spans_within(path, model.radius, m.base, melee_reach(table, m)) for m in others)
    inches = min((start for each in spans for start, _ in each if start > 0), default=None)
    if inches is None:
        return path
    moving, cut = mover(table, model), split(path, inches)[0]
    return moving.within_budget(cut, moving.path_cost(cut))


def _could_engage(table: Table, model: Model) -> list[Model]:
    """M2: herd animals engage nobody."""
    return [each for each in hostiles(table, model) if not each.is_animal]


def within_a_run(table: Table, model: Model) -> list[Model]:
    inches = run_distance(table, model) + melee_reach(table, model)
    return within(table, inches, model, hostiles(table, model))
