"""Losing Wounds and regaining them, dying, and gaining a Condition."""

from game.model import events
from game.model.checks import Check
from game.model.effects import Resist
from game.model.model_state import HeldWounds, Model
from game.model.profiles import AttackProfile
from game.model.table_state import Table
from game.model.terms import Condition, ModelId
from game.rules.checks import attempt, throw
from game.rules.engine.hooks import Harm, Hook, hooks_of, table_rules
from game.rules.engine.tasks import Play, Task
from game.rules.queries.odds import modified_wounds, skill_check, wounds_dealt


def _waits_for_tick_end(table: Table) -> bool:
    return not table.clock.over and any(rule.defers_harm for rule in table_rules(table))


class LoseWounds(Task, frozen=True, tag="lose_wounds"):
    """Takes Wounds from a Model, or holds them until the Tick ends (W7)."""

    model: ModelId
    wounds: int
    cause: str
    by: ModelId | None = None
    silent: bool = False
    aimed: bool = False
    at_once: bool = False
    """It cannot be deferred, or escaped by having left the table."""

    def run(self, play: Play) -> None:
        model = play.table.models[self.model]
        if not (model.alive if self.at_once else model.on_table) or not model.wounds_left:
            return
        if not self.at_once and _waits_for_tick_end(play.table):
            play.do(events.WoundsHeld(model.id, HeldWounds(self.wounds, self.cause, self.by)))
            return
        harm = Harm(min(self.wounds, model.wounds_left), self.by, self.silent, self.aimed)
        play.do(events.Wounded(model.id, harm.wounds, self.cause, self.by))
        model = play.table.models[self.model]
        for hook in hooks_of(play.table, model, Hook.after_wounds):
            play.do(*hook.after_wounds(play.table, model, harm))
        if not model.wounds_left:
            play.do(*(KillModel(each.id, harm) for each in play.table.band(model)))


class KillModel(Task, frozen=True, tag="die"):
    """Removes a dead Model, and calls the hooks that follow a death."""

    model: ModelId
    harm: Harm

    def run(self, play: Play) -> None:
        if not play.table.models[self.model].alive:
            return
        play.do(events.Died(self.model, self.harm.by))
        dead = play.table.models[self.model]
        for hook in hooks_of(play.table, dead, Hook.after_death):
            play.do(*hook.after_death(play.table, dead, self.harm))
        for model in play.table.standing:
            for hook in hooks_of(play.table, model, Hook.on_seeing_death):
                play.do(*hook.on_seeing_death(play.table, model, dead))


def roll_hazard_attack(
    play: Play, check: Check, strike: AttackProfile, target: Model, rule: str
) -> int:
    """Rolls an Attack that no Model makes, such as a fall's, and returns its Wounds."""
    rolled = throw(play.dice, check)
    wounds = modified_wounds(check, wounds_dealt(strike, rolled.successes * rolled.passed))
    roll = check.dt, check.roll, check.modifiers, rolled
    play.do(events.MarkerAttacked(strike.name.capitalize(), target.id, *roll, wounds, rule))
    if wounds:
        play.do(LoseWounds(target.id, wounds, strike.name))
    return wounds


def healing(
    model: Model, wounds: int, cause: str, emptied_too: bool = False, part: str = ""
) -> events.Healed:
    """Returns the event that heals a Model, never past its full Wounds.

    F5: it goes to the highest location that is damaged but not empty. The locations of one `part`
    of a band may be put before the rest.
    """
    locations, wounds = model.profile.locations, min(wounds, model.lost)
    if not locations:
        return events.Healed(model.id, wounds, cause)
    order = sorted(range(len(locations)), key=lambda n: (locations[n].part != part, -n))
    mendable = (n for n in order if emptied_too or model.damage[n] < locations[n].wounds)
    places = [n for n in mendable for _ in range(model.damage[n])][:wounds]
    return events.Healed(model.id, len(places), cause, tuple(places))


class HealWounds(Task, frozen=True, tag="mend"):
    """Heals a Model that is on the table."""

    model: ModelId
    wounds: int
    cause: str
    by: ModelId | None = None
    """A Model of a band that heals itself mends its own locations first."""

    def run(self, play: Play) -> None:
        model = play.table.models[self.model]
        if model.on_table:
            part = model.part if self.by == model.id else ""
            play.do(healing(model, 0 if model.doomed else self.wounds, self.cause, part=part))


def is_immune(model: Model, condition: Condition) -> bool:
    return condition in model.profile.immune or any(m.immune is condition for m in model.marks)


class GainCondition(Task, frozen=True, tag="afflict"):
    """Gives a Model a Condition. Conditions do not stack: gaining one again does nothing."""

    model: ModelId
    condition: Condition
    source: ModelId | None = None

    def run(self, play: Play) -> None:
        model = play.table.models[self.model]
        if not model.on_table or self.condition in model.conditions:
            return
        if is_immune(model, self.condition):
            play.do(events.ConditionShrugged(model.id, self.condition))
        elif _waits_for_tick_end(play.table):
            play.do(events.ConditionHeld(model.id, self.condition, self.source))
        else:
            play.do(events.ConditionGained(model.id, self.condition, self.source))
            play.do(*Hook.named[self.condition].on_gain(play.table, play.table.models[model.id]))


class ResistCondition(Task, frozen=True, tag="withstand"):
    """Rolls a Check to avoid a Condition, unless the Model has it already."""

    model: ModelId
    hazard: Resist
    source: ModelId | None = None

    def run(self, play: Play) -> None:
        model, hazard = play.table.models[self.model], self.hazard
        if model.on_table and hazard.condition not in model.conditions:
            check = skill_check(play.table, model, hazard.skill, hazard.dt)
            if not attempt(play, check, f"resist {hazard.condition.label}"):
                play.do(GainCondition(model.id, hazard.condition, self.source))
