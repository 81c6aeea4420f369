"""Defend, Focus, Hide and Parry (A4-A7): the Actions that pay off later."""

from collections.abc import Iterator

from game.model.checks import Check, Modifier, ModifierEffect
from game.model.commands import Defend, Focus, Hide, Parry
from game.model.events import Attacked, PostureLapsed, PostureTaken
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Action, Condition, ModelId, Posture, Skill
from game.rules.actions.procedure import ActionProcedure, target_objection
from game.rules.checks import attempt
from game.rules.combat.attack_roll import RollAttack, make_noise
from game.rules.combat.wounds import GainCondition
from game.rules.engine.hooks import Hook
from game.rules.engine.procedure import Refusal, TargetKind
from game.rules.engine.tasks import Consequence, Play, Task
from game.rules.queries.attack_plan import best_plan, legal_plans, pack_animal_refusal
from game.rules.queries.line_of_sight import can_hide_here
from game.rules.queries.odds import skill_check
from game.rules.queries.sides import distance, hostiles, within
from game.rules.queries.stats import attack_dt


class DefendProcedure(ActionProcedure[Defend]):
    """Defend (A4)."""

    order = Defend
    action = Action.DEFEND
    rule = "A4"
    summary = "Attacks on it have Disadvantage until its next Turn."
    base_ticks = 2

    def choices(self, table: Table, model: Model) -> Iterator[Defend]:
        yield Defend(model.id)

    def perform(self, play: Play, model: Model, order: Defend) -> None:
        play.do(PostureTaken(model.id, Posture.DEFENDING))


class Defending(Hook, name=Posture.DEFENDING):
    """A4: Attacks on the bearer have Disadvantage until its next Turn."""

    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        if check.target == bearer.id:
            yield Modifier(ModifierEffect.DISADVANTAGE, "Defending", "A4")

    def at_turn_start(self, table: Table, bearer: Model) -> Iterator[Consequence]:
        yield PostureLapsed(bearer.id, Posture.DEFENDING)


class FocusProcedure(ActionProcedure[Focus]):
    """Focus (A5)."""

    order = Focus
    action = Action.FOCUS
    rule = "A5"
    summary = (
        "Its next Attack has Advantage, or shifts an Adversary’s Hit Locations. "
        "Lost if its next Action is no Attack."
    )
    base_ticks = 2

    def unmet_requirement(self, table: Table, model: Model) -> Refusal | None:
        return pack_animal_refusal(model, self.action)

    def choices(self, table: Table, model: Model) -> Iterator[Focus]:
        yield Focus(model.id)

    def perform(self, play: Play, model: Model, order: Focus) -> None:
        play.do(PostureTaken(model.id, Posture.FOCUSED))


class Focused(Hook, name=Posture.FOCUSED):
    """A5: the bearer's next Attack has Advantage, unless it is aimed."""

    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        if check.roller == bearer.id and check.is_attack and not check.aimed:
            yield Modifier(ModifierEffect.ADVANTAGE, "Focused", "A5")

    def after_action(self, table: Table, bearer: Model, action: Action) -> Iterator[Consequence]:
        if action is not Action.FOCUS:
            yield PostureLapsed(bearer.id, Posture.FOCUSED)


class HideProcedure(ActionProcedure[Hide]):
    """Hide (A6)."""

    order = Hide
    action = Action.HIDE
    rule = "A6"
    summary = (
        "Foes cannot pick it, and its next Attack has Advantage. "
        "Any Action but a Move ends it, and so does the Round."
    )
    base_ticks = 3

    def unmet_requirement(self, table: Table, model: Model) -> Refusal | None:
        if Condition.HIDDEN in model.conditions:
            return Refusal("is Hidden", f"{model.name} is Hidden already.")
        if not can_hide_here(table, model):
            return Refusal("in the open", "Hiding needs Obscuring or Blocking terrain within 1”.")
        return None

    def choices(self, table: Table, model: Model) -> Iterator[Hide]:
        yield Hide(model.id)

    def check(self, table: Table, model: Model) -> Check:
        watchers = within(table, 3, model, hostiles(table, model))
        dt = max((attack_dt(table, watcher) for watcher in watchers), default=None)
        return skill_check(table, model, Skill.STEALTH, dt)

    def perform(self, play: Play, model: Model, order: Hide) -> None:
        if attempt(play, self.check(play.table, model), "hide"):
            play.do(GainCondition(model.id, Condition.HIDDEN))


_COUNTER_BLOW = Modifier(ModifierEffect.ADVANTAGE, "Counter-blow", "A7")


class ParryProcedure(ActionProcedure[Parry]):
    """Parry (A7)."""

    order = Parry
    target = TargetKind.MODEL
    action = Action.PARRY
    rule = "A7"
    summary = (
        "One Hostile’s next melee hit on it is cancelled, and it strikes back with Advantage. "
        "Lapses at its next Turn."
    )
    base_ticks = 4

    def unmet_requirement(self, table: Table, model: Model) -> Refusal | None:
        nobody = Refusal("no Hostile", "No Hostile is on the table.")
        refusal = pack_animal_refusal(model, self.action)
        return refusal or (None if hostiles(table, model) else nobody)

    def choices(self, table: Table, model: Model) -> Iterator[Parry]:
        """Yields a Parry against each Hostile, the likeliest to strike first."""
        others = sorted(
            hostiles(table, model), key=lambda m: (m.is_animal, distance(table, model, m))
        )
        return (Parry(model.id, other.id) for other in others)

    def objection(self, table: Table, model: Model, order: Parry) -> str | None:
        return target_objection(table, model, order.against)

    def check_for(self, table: Table, model: Model, order: Parry) -> Check:
        return skill_check(table, model, Skill.MELEE, attack_dt(table, table.models[order.against]))

    def perform(self, play: Play, model: Model, order: Parry) -> None:
        if attempt(play, self.check_for(play.table, model, order), "parry"):
            play.do(PostureTaken(model.id, Posture.PARRYING, order.against))


class Parrying(Hook, name=Posture.PARRYING):
    """A7: cancels one Hostile's next melee hit, and strikes back."""

    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        if (check.roller, check.target, check.skill) == (bearer.parries, bearer.id, Skill.MELEE):
            yield Modifier(ModifierEffect.CANCEL, "Parry", "A7")

    def when_attacked(self, table: Table, bearer: Model, attack: Attacked) -> Iterator[Consequence]:
        if attack.cancelled:
            yield PostureLapsed(bearer.id, Posture.PARRYING)
            yield CounterBlow(bearer.id, attack.attacker)

    def at_turn_start(self, table: Table, bearer: Model) -> Iterator[Consequence]:
        yield PostureLapsed(bearer.id, Posture.PARRYING)


class CounterBlow(Task, frozen=True, tag="strike_back"):
    """A7: a free Attack with the Model's best melee weapon, if it can reach."""

    model: ModelId
    target: ModelId

    def run(self, play: Play) -> None:
        model, target = play.table.models[self.model], play.table.models[self.target]
        plans = legal_plans(play.table, model, target) if model.on_table else []
        if melee := [plan for plan in plans if not plan.means.strike.shooting]:
            strike = best_plan(melee).means.strike
            play.do(RollAttack(model.id, target.id, strike, edge=(_COUNTER_BLOW,)))
            if not strike.silent:
                make_noise(play, model)
