"""Rolls an Attack on each of its targets, and fires its Criticals (C2, K4, F6, W8)."""

from collections.abc import Iterator, Sequence

from game.model.checks import Modifier, ModifierEffect
from game.model.commands import Command, FireCrits
from game.model.decisions import PickCrits
from game.model.errors import IllegalCommandError
from game.model.events import Attacked, Claimed, CritFired
from game.model.model_state import Model
from game.model.profiles import SPLASH_REACH, AttackProfile, Sweep
from game.model.table_state import Table
from game.model.terms import Action, Condition, ModelId
from game.rules.checks import throw
from game.rules.combat.apply_effects import ApplyEffect
from game.rules.combat.wounds import GainCondition, LoseWounds
from game.rules.engine.hooks import Hook, TableRule, forbidden, hooks_of, table_rules
from game.rules.engine.tasks import Play, Task, refuse
from game.rules.foes.aggro import preferred, unconcealed
from game.rules.queries import attack_plan
from game.rules.queries.adversaries import tree_of
from game.rules.queries.attack_plan import AttackPlan
from game.rules.queries.odds import modified_wounds, wounds_dealt
from game.rules.queries.sides import hostiles, ignores, within


class RollAttack(Task, frozen=True, tag="blow"):
    """Rolls one Attack on one target.

    Range and sight were judged when it was declared. Modifiers are judged as it is rolled.
    """

    attacker: ModelId
    target: ModelId
    strike: AttackProfile
    aimed: bool = False
    edge: tuple[Modifier, ...] = ()
    unbidden: bool = False
    """It is no act of the attacker's, so nothing forbids it."""

    def run(self, play: Play) -> None:
        table, strike = play.table, self.strike
        attacker, target = table.models[self.attacker], table.models[self.target]
        if not attacker.on_table or not target.on_table:
            return
        if not self.unbidden and forbidden(table, attacker, Action.ATTACK):
            return
        check = attack_plan.attack_check(table, attacker, target, strike, self.aimed, self.edge)
        for hook in hooks_of(table, attacker, Hook.on_attacking):
            play.do(*hook.on_attacking(play.table, attacker, check))
        thrown = throw(play.dice, check)
        cancelled = thrown.passed and check.modifier_with(ModifierEffect.CANCEL) is not None
        hit = thrown.passed and not cancelled
        attack = Attacked(
            attacker=attacker.id,
            target=target.id,
            weapon=strike.name,
            shooting=strike.shooting,
            terror=strike.terror,
            dice=thrown.dice,
            difficulty=thrown.difficulty,
            dt=check.dt,
            roll=check.roll,
            modifiers=check.modifiers,
            needed=thrown.needed,
            successes=thrown.successes,
            pow=strike.pow,
            wounds=modified_wounds(check, wounds_dealt(strike, thrown.successes)) if hit else 0,
            extra_die=thrown.extra_die,
            cancelled=cancelled,
        )
        play.do(attack)
        self._apply_result(play, attack, attacker, target)
        for hook in hooks_of(table, target):
            play.do(*hook.when_targeted(play.table, target, attacker))
            play.do(*hook.when_attacked(play.table, target, attack))

    def _apply_result(self, play: Play, attack: Attacked, attacker: Model, target: Model) -> None:
        strike, wounds, criticals = self.strike, attack.wounds, attack.throw.criticals
        crits = attack_plan.crit_abilities(attacker, strike)
        if attack.hit and criticals and crits and wounds < target.wounds_left:
            play.do(SpendCriticals(attacker.id, target.id, crits, criticals))
        if wounds:
            play.do(
                LoseWounds(target.id, wounds, strike.name, attacker.id, strike.silent, self.aimed)
            )
        effects = strike.on_hit if attack.hit else strike.on_miss
        play.do(*(ApplyEffect(each, strike.name, attacker.id, (target.id,)) for each in effects))


class SpendCriticals(Task, frozen=True, tag="spend_criticals"):
    """Fires one Crit Ability for each Critical (K4). A player chooses; Foes fire all they can."""

    attacker: ModelId
    target: ModelId
    abilities: tuple[Condition, ...]
    criticals: int

    def decision(self, table: Table) -> PickCrits | None:
        attacker, unspent = table.models[self.attacker], self._unspent(table)
        if not attacker.is_crew or not unspent:
            return None
        return PickCrits(attacker.side, attacker.id, self.target, unspent, self.criticals)

    def run(self, play: Play) -> None:
        self._fire(play, self._unspent(play.table)[: self.criticals])

    def answer(self, play: Play, command: Command) -> None:
        if not isinstance(command, FireCrits):
            raise IllegalCommandError("Choose which Crit Abilities to fire.")
        chosen = list(dict.fromkeys(command.abilities))
        if len(chosen) > self.criticals or not set(chosen) <= set(self._unspent(play.table)):
            refuse("Each Critical fires one of this Attack’s Abilities, once a Turn.")
        self._fire(play, chosen)

    def _unspent(self, table: Table) -> tuple[Condition, ...]:
        has = table.models[self.target].conditions
        fresh = (each for each in self.abilities if each not in has)
        return tuple(each for each in fresh if self._mark(each) not in table.spent)

    def _mark(self, ability: Condition) -> str:
        return f"crit/{self.attacker}/{ability}"

    def _fire(self, play: Play, abilities: Sequence[Condition]) -> None:
        for ability in abilities:
            play.do(CritFired(self.attacker, ability, self._mark(ability)))
            play.do(GainCondition(self.target, ability, self.attacker))


def queue_attack_rolls(play: Play, plan: AttackPlan) -> None:
    """Queues a separate roll for each Model that an Attack falls on."""
    attacker, strike = plan.attacker, plan.means.strike
    if strike.sweep is Sweep.RANDOM:
        play.do(*[RollRandomAttack(attacker.id, strike)] * strike.blows)
    elif strike.sweep is not Sweep.NOBODY:
        for target in (plan.target, *_extra_targets(play, plan)):
            if strike.sweep is Sweep.TRIANGLE:
                play.do(Claimed(attack_plan.triangle_key(attacker, target)))
            play.do(RollAttack(attacker.id, target.id, strike, plan.check.aimed))
    if not strike.silent:
        make_noise(play, attacker)


def make_noise(play: Play, attacker: Model) -> None:
    """Calls the hooks that follow an attack that is not silent (H19)."""
    for rule in table_rules(play.table, TableRule.after_loud_attack):
        play.do(*rule.after_loud_attack(play.table, attacker))


def sweep_targets(table: Table, attacker: Model, strike: AttackProfile) -> list[Model]:
    """Everybody in sight and range whom the Attack may fall on."""
    everyone = strike.sweep is Sweep.EVERYONE
    others = _bystanders(table, attacker) if everyone else hostiles(table, attacker)
    return [each for each in others if attack_plan.can_reach(table, attacker, each, strike)]


def _bystanders(table: Table, attacker: Model) -> list[Model]:
    """The other Models that a sweep may strike. A Foe's leaves animals alone (H10)."""
    return [m for m in table.standing if m.id != attacker.id and not ignores(attacker, m)]


def _extra_targets(play: Play, plan: AttackPlan) -> Iterator[Model]:
    table, attacker, target, strike = play.table, plan.attacker, plan.target, plan.means.strike
    if strike.sweep is Sweep.SPLASH:
        near = within(table, SPLASH_REACH, target, _bystanders(table, attacker))
        yield from (each for each in near if each.id != target.id)
    elif strike.sweep is not Sweep.ONE:
        others = [each for each in sweep_targets(table, attacker, strike) if each.id != target.id]
        if strike.sweep is not Sweep.TWO:
            yield from others
        elif pickable := [each for each in unconcealed(table, attacker) if each in others]:
            tree = tree_of(attacker, attacker.action_cards[-1] if attacker.action_cards else None)
            yield play.dice.pick(preferred(play.table, attacker, tree, pickable))


class RollRandomAttack(Task, frozen=True, tag="random_blow"):
    """Rolls an Attack on a random target in sight and range."""

    attacker: ModelId
    strike: AttackProfile

    def run(self, play: Play) -> None:
        if targets := sweep_targets(play.table, play.table.models[self.attacker], self.strike):
            play.do(RollAttack(self.attacker, play.dice.pick(targets).id, self.strike))
