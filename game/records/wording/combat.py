"""Words for dice, Wounds, Conditions and weapons."""

from collections.abc import Sequence

from game.model import events
from game.model.checks import Modifier, Roll, Sway, Throw
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Condition, Posture, Tier
from game.records.phrases import count, listed, signed
from game.records.wording.lines import Line, Tone, bad_for, good_for, word

SILENT = (events.PostureLapsed,)

_CHECK_RULES = {
    "cover ground": "A2",
    "harvest": "H15",
    "hide": "A6",
    "lead": "R3",
    "recover": "A11",
    "stand firm": "H17",
    "stay upright": "T3",
}
_GAINED = {
    Condition.BLEEDING: ", and will lose a Wound with every move",
    Condition.BURNING: ", and will lose 4 Wounds each Round",
    Condition.DEFENCELESS: ", and easier to hit",
    Condition.FREEZING: ": slow and clumsy",
    Condition.HIDDEN: ", and cannot be picked as a Foe’s target",
    Condition.KNOCKED_DOWN: ", and must get up before doing anything else",
    Condition.POISONED: ", and will lose a Wound each Round",
    Condition.STUNNED: ", and can only Move or Recover",
    Condition.TERRIFIED: ", and must keep away",
}
_BITES = {Condition.BLEEDING: "bleeds", Condition.BURNING: "burns", Condition.POISONED: "sickens"}
_POSTURES = {
    Posture.DEFENDING: ("Defends, and is harder to hit", "A4"),
    Posture.FOCUSED: ("Focuses on the next Attack", "A5"),
}
_HURTS = {Tier.SERIOUS: "seriously wounded", Tier.CRITICAL: "critically wounded"}


@word.register
def _checked(event: events.Checked, table: Table) -> Line:
    roller, check, throw = table.models[event.check.roller], event.check, event.throw
    result = (
        f": {count(throw.successes, 'Success')}" if throw.successes else _failure("fails", throw)
    )
    text = f"{roller.name} rolls to {event.purpose}{result}." + _swayed(check.roll, check.modifiers)
    # R3's contest comes up on most Ticks, and would drown the rest.
    tone = Tone.QUIET if event.purpose == "lead" else Tone.PLAIN
    return Line(text, tone, _CHECK_RULES.get(event.purpose, "K2"), (roller.id,))


@word.register
def _attacked(event: events.Attacked, table: Table) -> Line:
    attacker, target = table.models[event.attacker], table.models[event.target]
    result = f": {_damage(event)}" if event.successes else _failure("misses", event.throw)
    text = f"{_blow(event, attacker, target)}{result}."
    tone = bad_for(target) if event.successes else Tone.PLAIN
    rule = "H13" if attacker.is_animal else "C12" if event.terror else "C2"
    return Line(text + _swayed(event.roll, event.modifiers), tone, rule, (attacker.id, target.id))


def _blow(event: events.Attacked, attacker: Model, target: Model) -> str:
    if attacker.is_animal:
        return f"{attacker.name} runs at {target.name}"
    if attacker.profile.gambits or event.terror:
        return f"{attacker.name} uses {event.weapon} on {target.name}"
    verb = "shoots" if event.shooting else "attacks"
    return f"{attacker.name} {verb} {target.name}"


def _damage(event: events.Attacked) -> str:
    successes = count(event.successes, "Success")
    if event.wounds == max(event.successes + event.pow, 0):
        power = f" with Power {signed(event.pow)}" if event.pow else ""
        return f"{successes}{power}, {count(event.wounds, 'Wound')}"
    return f"{successes}, {count(event.wounds, 'Wound')}" if event.wounds else successes


def _failure(verb: str, throw: Throw) -> str:
    return f" and {verb}: no die reaches {throw.needed}"


def _swayed(roll: Roll, modifiers: Sequence[Modifier]) -> str:
    """K3: what helped or hindered a roll, as sentences to follow its result."""
    helps, hinders, exposes = (
        listed(modifier.source for modifier in modifiers if modifier.effect is sway)
        for sway in (Sway.ADVANTAGE, Sway.DISADVANTAGE, Sway.NO_DT)
    )
    text = ""
    if roll is not Roll.NORMAL:
        winning, losing = (helps, hinders) if roll is Roll.ADVANTAGE else (hinders, helps)
        text = f" {roll.label}: {winning}" + (f", despite {losing}." if losing else ".")
    elif helps:
        text = f" Advantage from {helps} is cancelled by {hinders}."
    return text + (f" No Defence: {exposes}." if exposes else "")


@word.register
def _crit_fired(event: events.CritFired, table: Table) -> Line:
    model = table.models[event.model]
    text = f"A Critical! {model.name} inflicts {event.ability.label}."
    return Line(text, good_for(model), "K4", (model.id,))


@word.register
def _wounded(event: events.Wounded, table: Table) -> Line | None:
    before = table.models[event.model]
    after = event.apply(table).models[event.model]
    left = f"{after.wounds_left} of {count(after.full_wounds, 'Wound')} left"
    if event.by is None:
        bite = next((each for each in _BITES if each.label == event.cause), None)
        suffers = _BITES[bite] if bite else f"suffers {event.cause}"
        text = f"{after.name} {suffers} and loses {count(event.wounds, 'Wound')}"
        text += f", leaving {after.wounds_left}." if after.wounds_left else "."
        return Line(text, bad_for(after), f"N{bite.number}" if bite else "", (after.id,))
    if not after.wounds_left:
        return None
    if after.is_character and after.tier is not before.tier and after.tier in _HURTS:
        return Line(f"{after.name} is {_HURTS[after.tier]}: {left}.", Tone.BAD, "W1", (after.id,))
    return Line(f"{after.name} has {left}.", Tone.QUIET, "C2", (after.id,))


@word.register
def _died(event: events.Died, table: Table) -> Line:
    dead = table.models[event.model]
    if event.by is None:
        return Line(f"{dead.name} dies.", bad_for(dead), "C2", (dead.id,))
    verb = "brings down" if dead.is_animal else "kills"
    text = f"{table.models[event.by].name} {verb} {dead.name}."
    return Line(text, bad_for(dead), "C2", (dead.id, event.by))


@word.register
def _condition_gained(event: events.ConditionGained, table: Table) -> Line:
    model, condition = table.models[event.model], event.condition
    tone = good_for(model) if condition is Condition.HIDDEN else bad_for(model)
    text = f"{model.name} is {condition.label}{_GAINED[condition]}."
    return Line(text, tone, f"N{condition.number}", (model.id,))


@word.register
def _condition_shrugged(event: events.ConditionShrugged, table: Table) -> Line:
    text = f"{table.models[event.model].name} is immune to being {event.condition.label}."
    return Line(text, Tone.PLAIN, f"N{event.condition.number}", (event.model,))


@word.register
def _condition_cleared(event: events.ConditionCleared, table: Table) -> Line:
    model, condition = table.models[event.model], event.condition
    tone = good_for(model) if model.is_crew and condition is not Condition.HIDDEN else Tone.QUIET
    text = f"{model.name} is no longer {condition.label}."
    return Line(text, tone, f"N{condition.number}", (model.id,))


@word.register
def _posture_taken(event: events.PostureTaken, table: Table) -> Line:
    does, rule = _POSTURES[event.posture]
    return Line(f"{table.models[event.model].name} {does}.", Tone.PLAIN, rule, (event.model,))


@word.register
def _ammo_spent(event: events.AmmoSpent, table: Table) -> Line | None:
    if event.left:
        return None
    model = table.models[event.model]
    text = f"This is {model.name}’s last shot with the {model.items[event.slot].weapon.name}."
    return Line(text, Tone.QUIET, "C7", (model.id,))


@word.register
def _reloaded(event: events.Reloaded, table: Table) -> Line:
    model = table.models[event.model]
    text = f"{model.name} reloads the {model.items[event.slot].weapon.name}."
    return Line(text, Tone.QUIET, "A9", (model.id,))


@word.register
def _switched(event: events.Switched, table: Table) -> Line:
    model = table.models[event.model]
    weapons = listed(model.items[slot].weapon.name for slot in event.slots)
    does = f"readies the {weapons}" if weapons else "stows every weapon"
    return Line(f"{model.name} {does}.", Tone.QUIET, "A10", (model.id,))
