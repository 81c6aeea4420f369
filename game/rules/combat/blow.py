"""Rolling one Attack on one target, and firing its Criticals (C2, K4)."""

from collections.abc import Sequence

from game.model.checks import Modifier, Sway
from game.model.commands import Command, FireCrits
from game.model.decisions import PickCrits
from game.model.errors import IllegalCommandError
from game.model.events import Attacked, CritFired
from game.model.models import Model
from game.model.profiles import Strike
from game.model.table import Table
from game.model.terms import Action, Condition, ModelId
from game.rules.checks import throw
from game.rules.combat.effects import Affect
from game.rules.combat.plan import attack_check, crit_abilities, tempered, wounds_dealt
from game.rules.combat.wounds import Afflict, LoseWounds
from game.rules.frames import Frame, Play, refuse
from game.rules.hooks import Hook, borne, forbidden


class Blow(Frame, frozen=True, tag="blow"):
    """Range and sight were judged when it was declared. Modifiers are judged as it falls."""

    attacker: ModelId
    target: ModelId
    strike: Strike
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
        check = attack_check(table, attacker, target, strike, self.aimed, self.edge)
        for hook in borne(table, attacker, Hook.on_attacking):
            play.do(*hook.on_attacking(play.table, attacker, check))
        thrown = throw(play.dice, check)
        cancelled = thrown.stands and check.swayed_by(Sway.CANCEL) is not None
        hit = thrown.stands and not cancelled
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
            wounds=tempered(check, wounds_dealt(strike, thrown.successes)) if hit else 0,
            extra_die=thrown.extra_die,
            cancelled=cancelled,
        )
        play.do(attack)
        self._land(play, attack, attacker, target)
        for hook in borne(table, target):
            play.do(*hook.when_wronged(play.table, target, attacker))
            play.do(*hook.when_attacked(play.table, target, attack))

    def _land(self, play: Play, attack: Attacked, attacker: Model, target: Model) -> None:
        strike, wounds, criticals = self.strike, attack.wounds, attack.throw.criticals
        crits = crit_abilities(attacker, strike)
        if attack.hit and criticals and crits and wounds < target.wounds_left:
            play.do(SpendCriticals(attacker.id, target.id, crits, criticals))
        if wounds:
            play.do(
                LoseWounds(target.id, wounds, strike.name, attacker.id, strike.silent, self.aimed)
            )
        effects = strike.on_hit if attack.hit else strike.on_miss
        play.do(*(Affect(each, strike.name, attacker.id, (target.id,)) for each in effects))


class SpendCriticals(Frame, frozen=True, tag="spend_criticals"):
    """K4: each Critical may fire one Ability. A player chooses; Foes fire all they can."""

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
            play.do(Afflict(self.target, ability, self.attacker))
