"""The Attack Action (A3)."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.model.commands import Attack
from game.model.events import AmmoSpent
from game.model.model_state import Model
from game.model.profiles import AttackProfile
from game.model.table_state import Table
from game.model.terms import Action
from game.rules.actions.procedure import ActionOver, ActionProcedure, pay_ticks
from game.rules.combat.apply_effects import ApplyEffect
from game.rules.combat.attack_roll import queue_attack_rolls
from game.rules.engine.procedure import Refusal, TargetKind
from game.rules.engine.tasks import Play
from game.rules.movement.forced import PlaceBeside
from game.rules.queries import attack_plan
from game.rules.queries.attack_plan import NO_AMMO, AttackPlan
from game.rules.queries.offers import cannot_act
from game.rules.queries.sides import hostiles, nearest


def take_attack_action(play: Play, plan: AttackPlan) -> None:
    """Makes a legal Attack as the Turn's Action."""
    pay_ticks(play, plan.attacker.id, Action.ATTACK, plan.ticks)
    make_attack(play, plan)


def make_attack(play: Play, plan: AttackPlan) -> None:
    """Makes a legal Attack whose Ticks are paid."""
    attacker, strike, slot = plan.attacker, plan.means.strike, plan.means.slot
    if slot is not None and (ammo := attacker.items[slot].ammo) is not None:
        play.do(AmmoSpent(attacker.id, slot, ammo - 1))
    if strike.dive:
        play.do(PlaceBeside(attacker.id, plan.target.base))
    queue_attack_rolls(play, plan)
    finish_attack(play, attacker, strike)


def finish_attack(play: Play, attacker: Model, strike: AttackProfile) -> None:
    for effect in strike.on_self:
        play.do(ApplyEffect(effect, strike.name, attacker.id, (attacker.id,)))
    play.do(ActionOver(attacker.id, Action.ATTACK))


class AttackProcedure(ActionProcedure[Attack]):
    """Attack (A3)."""

    order = Attack
    target = TargetKind.ATTACK
    action = Action.ATTACK
    rule = "A3"
    summary = "Strikes or shoots a Hostile in sight and range. Each Success costs it a Wound."

    def unmet_requirement(self, table: Table, model: Model) -> Refusal | None:
        if refusal := attack_plan.pack_animal_refusal(model):
            return refusal
        if any(self.choices(table, model)):
            return None
        closest = nearest(table, model, hostiles(table, model))
        why = attack_plan.plan_attack(table, model, closest) if closest else None
        if isinstance(why, Refusal) and (why.cure or why.brief == NO_AMMO):
            return why
        return Refusal("no target", f"No Hostile is in {model.name}’s sight and range.")

    def choices(self, table: Table, model: Model) -> Iterator[Attack]:
        for target in hostiles(table, model):
            for weapon in dict.fromkeys(
                each.id for each in attack_plan.legal_means(table, model, target)
            ):
                order = Attack(model.id, target.id, weapon)
                yield order
                if attack_plan.can_aim(model, target):
                    yield replace(order, aimed=True)

    def objection(self, table: Table, model: Model, order: Attack) -> str | None:
        target = table.models.get(order.target)
        able = attack_plan.legal_means(table, model, target) if target and not order.aimed else ()
        if any(order.weapon in (None, means.id) for means in able):
            return None  # With no need to work out its Check.
        plan = attack_plan.plan_of(table, order)
        return plan.reason if isinstance(plan, Refusal) else None

    def why_not(self, table: Table, model: Model, order: Attack) -> str | None:
        """Prefers what is wrong with this target to saying that there is none."""
        refusal = cannot_act(table, model, self.action)
        return refusal.reason if refusal else self.objection(table, model, order)

    def ticks(self, table: Table, model: Model, order: Attack | None) -> int:
        plan = attack_plan.plan_of(table, order) if order else None
        return plan.ticks if isinstance(plan, AttackPlan) else attack_plan.quickest_attack(model)

    def carry_out(self, play: Play, model: Model, order: Attack) -> None:
        plan = attack_plan.plan_of(play.table, order)
        assert isinstance(plan, AttackPlan)
        take_attack_action(play, plan)
