"""The nine Conditions (N1-N9)."""

from collections.abc import Iterator
from math import dist

from game.geometry import Circle
from game.model.checks import Check, Modifier, ModifierEffect
from game.model.events import ConditionCleared
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Action, Condition, Gait, Skill, Stat
from game.rules.combat.wounds import LoseWounds
from game.rules.engine.hooks import Hook, TableRule, table_rules
from game.rules.engine.tasks import Consequence
from game.rules.movement.forced import TakeFlight


class Bleeding(Hook, name=Condition.BLEEDING):
    """N1: loses a Wound whenever it moves, but not when it is pushed or placed."""

    def after_move(self, table: Table, bearer: Model, gait: Gait) -> Iterator[Consequence]:
        if gait in (Gait.WALK, Gait.RUN):
            yield LoseWounds(bearer.id, 1, cause="Bleeding")


class Burning(Hook, name=Condition.BURNING):
    """N2: loses 4 Wounds each Round."""

    def at_round_end(self, table: Table, bearer: Model) -> Iterator[Consequence]:
        yield LoseWounds(bearer.id, 4, cause="Burning")


class Defenceless(Hook, name=Condition.DEFENCELESS):
    """N3: Attacks on it have no DT."""

    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        if check.target == bearer.id:
            yield Modifier(ModifierEffect.NO_DT, "Defenceless", "N3")


class Freezing(Hook, name=Condition.FREEZING):
    """N4: slow and clumsy."""

    def stat_change(self, bearer: Model, stat: Stat) -> int:
        return -2 if stat is Stat.SPD else 0

    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        if check.roller == bearer.id and check.skill in (Skill.STEALTH, Skill.ATHLETICS):
            yield Modifier(ModifierEffect.DISADVANTAGE, "Freezing", "N4")


class Hidden(Hook, name=Condition.HIDDEN):
    """N5: unseen by Foes, until it does more than Move or the Round ends."""

    def conceals(self, bearer: Model) -> bool:
        return True

    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        if check.roller == bearer.id and check.is_attack:
            yield Modifier(ModifierEffect.ADVANTAGE, "Hidden", "N5")

    def after_action(self, table: Table, bearer: Model, action: Action) -> Iterator[Consequence]:
        if action not in (Action.MOVE, Action.HIDE):
            yield from self._end(table, bearer, action)

    def expire(self, table: Table, bearer: Model) -> Iterator[Consequence]:
        return self._end(table, bearer, None)

    def _end(self, table: Table, bearer: Model, action: Action | None) -> Iterator[Consequence]:
        rules = table_rules(table, TableRule.keeps_hidden)
        if not any(rule.keeps_hidden(table, bearer, action) for rule in rules):
            yield ConditionCleared(bearer.id, Condition.HIDDEN)


class KnockedDown(Hook, name=Condition.KNOCKED_DOWN):
    """N6: can only Recover, and is Defenceless."""

    def forbids(self, table: Table, bearer: Model, action: Action) -> str | None:
        return None if action is Action.RECOVER else "Knocked Down"

    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        if check.target == bearer.id:
            yield Modifier(ModifierEffect.NO_DT, "Knocked Down", "N6")


class Poisoned(Hook, name=Condition.POISONED):
    """N7: loses a Wound each Round, and resists things badly."""

    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        if check.roller == bearer.id and check.skill is Skill.FORTITUDE:
            yield Modifier(ModifierEffect.DISADVANTAGE, "Poisoned", "N7")

    def at_round_end(self, table: Table, bearer: Model) -> Iterator[Consequence]:
        yield LoseWounds(bearer.id, 1, cause="Poisoned")


class Stunned(Hook, name=Condition.STUNNED):
    """N8: can only Move or Recover."""

    def forbids(self, table: Table, bearer: Model, action: Action) -> str | None:
        return None if action in (Action.MOVE, Action.RECOVER) else "Stunned"


class Terrified(Hook, name=Condition.TERRIFIED):
    """N9: flees the source at once, and comes no nearer while it lives."""

    def on_gain(self, table: Table, bearer: Model) -> Iterator[Consequence]:
        if source := bearer.conditions[Condition.TERRIFIED]:
            yield TakeFlight(bearer.id, source)

    def keeps_out(self, table: Table, bearer: Model) -> Iterator[Circle]:
        source = table.models.get(bearer.conditions[Condition.TERRIFIED] or "")
        if source and source.on_table:
            yield Circle(source.at, dist(source.at, bearer.at) - bearer.radius)

    def on_seeing_death(self, table: Table, bearer: Model, dead: Model) -> Iterator[Consequence]:
        if bearer.conditions[Condition.TERRIFIED] == dead.id:
            yield ConditionCleared(bearer.id, Condition.TERRIFIED)
