"""Log lines for dice, Wounds, Conditions and weapons."""

from collections.abc import Sequence

from game.model import events
from game.model.checks import DiceRoll, Modifier, ModifierEffect, Roll
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Condition, Posture, Tier
from game.records.log_text.log_line import LogLine, LogTone, bad_for, good_for, line_for
from game.records.text_format import count, listed, signed

SILENT = (events.PostureLapsed,)

_CHECK_RULES = {
    "cast": "A14",
    "cover": "A2",
    "disengage": "M3",
    "flee": "A15",
    "give": "A12",
    "harvest": "H15",
    "heal": "F6",
    "hide": "A6",
    "parry": "A7",
    "perform": "B11",
    "recover": "A11",
    "resist": "K2",
    "spot": "A8",
    "stand": "H17",
    "stay": "T3",
    "throw": "C5",
    "use": "A13",
}
"""By the first word of a Check's purpose."""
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
_CONDITION_VERBS = {
    Condition.BLEEDING: "bleeds",
    Condition.BURNING: "burns",
    Condition.POISONED: "sickens",
}
_POSTURES = {
    Posture.DEFENDING: ("Defends, and is harder to hit", "A4"),
    Posture.FOCUSED: ("Focuses on the next Attack", "A5"),
    Posture.PARRYING: ("stands ready to Parry {against}", "A7"),
    Posture.ON_THE_MOVE: ("will shoot first, and then move", "M6"),
}
_TIER_WORDS = {Tier.SERIOUS: "seriously wounded", Tier.CRITICAL: "critically wounded"}


@line_for.register
def _checked(event: events.Checked, table: Table) -> LogLine:
    roller, check, throw = table.models[event.check.roller], event.check, event.throw
    if event.purpose == "lead":
        # R3's contest comes up on most Ticks, and would crowd the log.
        result = "wins the roll to lead" if throw.passed else "fails to lead: the Foes go first"
        return LogLine(f"{roller.name} {result}.", LogTone.QUIET, "R3", (roller.id,))
    result = f": {count(throw.successes, 'Success')}" if throw.passed else _failure("fails", throw)
    text = f"{roller.name} rolls to {event.purpose}{result}."
    text += modifier_sentences(check.roll, check.modifiers)
    rule = _CHECK_RULES.get(event.purpose.partition(" ")[0], "K2")
    return LogLine(text, LogTone.PLAIN, rule, (roller.id,))


@line_for.register
def _attacked(event: events.Attacked, table: Table) -> LogLine:
    attacker, target = table.models[event.attacker], table.models[event.target]
    blow, both = _attack_phrase(event, attacker, target), (attacker.id, target.id)
    if event.cancelled:
        return LogLine(f"{blow}, but {target.name} Parries!", good_for(target), "A7", both)
    result = f": {_damage(event)}" if event.hit else _failure("misses", event.throw)
    rule = "H13" if attacker.is_animal else "C12" if event.terror else "C2"
    if event.extra_die is not None:
        rules = (m.rule for m in event.modifiers if m.effect is ModifierEffect.HALF_CHANCE)
        rule = next(rules, rule)
    text = f"{blow}{result}.{modifier_sentences(event.roll, event.modifiers)}"
    return LogLine(text, bad_for(target) if event.hit else LogTone.PLAIN, rule, both)


def _attack_phrase(event: events.Attacked, attacker: Model, target: Model) -> str:
    if attacker.is_animal:
        return f"{attacker.name} runs at {target.name}"
    if any(m.rule == "A7" and m.effect is ModifierEffect.ADVANTAGE for m in event.modifiers):
        return f"{attacker.name} strikes back at {target.name}"
    if attacker.profile.gambits or event.terror or _is_ritual(event.weapon, attacker):
        return f"{attacker.name} uses {event.weapon} on {target.name}"
    verb = "shoots" if event.shooting else "attacks"
    return f"{attacker.name} {verb} {target.name}"


def _is_ritual(weapon: str, attacker: Model) -> bool:
    written = (ritual for item in attacker.items for ritual in item.weapon.rituals)
    known = (*attacker.profile.rituals, *written)
    return any(each.use.strike and each.use.strike.name == weapon for each in known)


def _damage(event: events.Attacked) -> str:
    successes = count(event.successes, "Success")
    wounds, full = count(event.wounds, "Wound"), max(event.successes + event.pow, 0)
    powered = successes + (f" with Power {signed(event.pow)}" if event.pow else "")
    limits = ModifierEffect.HALF_WOUNDS, ModifierEffect.ONE_WOUND
    cuts = (modifier for modifier in event.modifiers if modifier.effect in limits)
    if event.wounds == full:
        return f"{powered}, {wounds}"
    if event.wounds > full:
        return f"{powered}, tripled to {wounds}"
    if event.wounds and (cut := next(cuts, None)):
        return f"{powered}, but only {wounds} ({cut.source.lower()})"
    return f"{successes}, {wounds}" if event.wounds else successes


def _failure(verb: str, throw: DiceRoll) -> str:
    if throw.extra_die is not None:
        return f" and {verb}: critically wounded, and the extra die shows {throw.extra_die}, not 6+"
    return f" and {verb}: no die reaches {throw.needed}"


def modifier_sentences(roll: Roll, modifiers: Sequence[Modifier]) -> str:
    """K3: what helped or hindered a roll, as sentences to follow its result."""
    helps, hinders, exposes = (
        listed(modifier.source for modifier in modifiers if modifier.effect is sway)
        for sway in (ModifierEffect.ADVANTAGE, ModifierEffect.DISADVANTAGE, ModifierEffect.NO_DT)
    )
    text = ""
    if roll is not Roll.NORMAL:
        winning, losing = (helps, hinders) if roll is Roll.ADVANTAGE else (hinders, helps)
        text = f" {roll.label}: {winning}" + (f", despite {losing}." if losing else ".")
    elif helps:
        text = f" Advantage from {helps} is cancelled by {hinders}."
    return text + (f" No Defence: {exposes}." if exposes else "")


@line_for.register
def _crit_fired(event: events.CritFired, table: Table) -> LogLine:
    model = table.models[event.model]
    text = f"A Critical! {model.name} inflicts {event.ability.label}."
    return LogLine(text, good_for(model), "K4", (model.id,))


def _score_change(table: Table, model: Model, tier: Tier) -> str:
    """The text for the RU that a Character's drop in tier costs (H22)."""
    price = table.scenario.prices.of_tier(tier) if model.is_character else 0
    return f" This casualty now counts {signed(price)} RU." if price else ""


@line_for.register
def _wounded(event: events.Wounded, table: Table) -> LogLine | None:
    before = table.models[event.model]
    after = event.apply(table).models[event.model]
    left = f"{after.wounds_left} of {count(after.full_wounds, 'Wound')} left"
    worsens = after.is_character and after.tier is not before.tier and after.tier in _TIER_WORDS
    price = _score_change(table, after, after.tier) if worsens and after.wounds_left else ""
    if event.by is None:
        condition = next((each for each in _CONDITION_VERBS if each.label == event.cause), None)
        suffers = _CONDITION_VERBS[condition] if condition else None
        wounds = count(event.wounds, "Wound")
        loses = f"{suffers} and loses {wounds}" if suffers else f"loses {wounds} to {event.cause}"
        text = f"{after.name} {loses}"
        text += f", leaving {after.wounds_left}.{price}" if after.wounds_left else "."
        rule = f"N{condition.number}" if condition else "C2"
        return LogLine(text, bad_for(after), rule, (after.id,))
    if not after.wounds_left:
        return None
    if worsens:
        text = f"{after.name} is {_TIER_WORDS[after.tier]}: {left}.{price}"
        return LogLine(text, LogTone.BAD, "W1", (after.id,))
    return LogLine(f"{after.name} has {left}.", LogTone.QUIET, "C2", (after.id,))


@line_for.register
def _healed(event: events.Healed, table: Table) -> LogLine:
    model = table.models[event.model]
    if not event.wounds:
        text = f"{model.name} regains no Wounds from {event.cause}."
        return LogLine(text, LogTone.QUIET, "C2", (model.id,))
    text = f"{model.name} regains {count(event.wounds, 'Wound')} from {event.cause}, "
    text += f"and has {model.wounds_left + event.wounds} of {model.full_wounds}."
    return LogLine(text, good_for(model), "F5" if event.locations else "C2", (model.id,))


@line_for.register
def _died(event: events.Died, table: Table) -> LogLine:
    dead = table.models[event.model]
    if dead.part and dead.wounds_left:
        text = f"{dead.name} falls, and the rest fight on."
        return LogLine(text, bad_for(dead), "F5", (dead.id,))
    price = _score_change(table, dead, Tier.DEAD)
    if event.by is None:
        return LogLine(f"{dead.name} dies.{price}", bad_for(dead), "C2", (dead.id,))
    verb = "brings down" if dead.is_animal else "kills"
    text = f"{table.models[event.by].name} {verb} {dead.name}.{price}"
    return LogLine(text, bad_for(dead), "C2", (dead.id, event.by))


@line_for.register
def _condition_gained(event: events.ConditionGained, table: Table) -> LogLine:
    model, condition = table.models[event.model], event.condition
    tone = good_for(model) if condition is Condition.HIDDEN else bad_for(model)
    text = f"{model.name} is {condition.label}{_GAINED[condition]}."
    return LogLine(text, tone, f"N{condition.number}", (model.id,))


@line_for.register
def _condition_shrugged(event: events.ConditionShrugged, table: Table) -> LogLine:
    text = f"{table.models[event.model].name} is immune to being {event.condition.label}."
    return LogLine(text, LogTone.PLAIN, f"N{event.condition.number}", (event.model,))


@line_for.register
def _condition_cleared(event: events.ConditionCleared, table: Table) -> LogLine:
    model, condition = table.models[event.model], event.condition
    tone = good_for(model) if model.is_crew and condition is not Condition.HIDDEN else LogTone.QUIET
    text = f"{model.name} is no longer {condition.label}."
    return LogLine(text, tone, f"N{condition.number}", (model.id,))


@line_for.register
def _posture_taken(event: events.PostureTaken, table: Table) -> LogLine:
    does, rule = _POSTURES[event.posture]
    against = table.models[event.against].name if event.against else "a blow"
    text = f"{table.models[event.model].name} {does.format(against=against)}."
    return LogLine(text, LogTone.PLAIN, rule, tuple(filter(None, (event.model, event.against))))


@line_for.register
def _ammo_spent(event: events.AmmoSpent, table: Table) -> LogLine | None:
    if event.left:
        return None
    model = table.models[event.model]
    text = f"This is {model.name}’s last shot with the {model.items[event.slot].weapon.name}."
    return LogLine(text, LogTone.QUIET, "C7", (model.id,))


@line_for.register
def _reloaded(event: events.Reloaded, table: Table) -> LogLine:
    model = table.models[event.model]
    text = f"{model.name} reloads the {model.items[event.slot].weapon.name}."
    return LogLine(text, LogTone.QUIET, "A9", (model.id,))


@line_for.register
def _switched(event: events.Switched, table: Table) -> LogLine:
    model = table.models[event.model]
    held = [model.items[slot].weapon.name for slot in event.slots]
    held += [model.gear[slot].gear.name for slot in event.gear]
    does = f"readies the {listed(held)}" if held else "stows everything"
    return LogLine(f"{model.name} {does}.", LogTone.QUIET, "A10", (model.id,))
