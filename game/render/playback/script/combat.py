"""Beats of Checks, Wounds, Conditions and weapons."""

from game.geometry import Circle, bearing
from game.model.events import (
    Checked,
    ConditionCleared,
    ConditionGained,
    ConditionShrugged,
    Died,
    Healed,
    PostureTaken,
    Reloaded,
    Switched,
    Wounded,
)
from game.model.table import Table
from game.model.terms import Condition
from game.records.phrases import count, listed
from game.render.playback.cues import Dice, Ripple, Sparks, Word
from game.render.playback.motions import Fade, Flinch
from game.render.playback.rolls import check_roll
from game.render.playback.script.beat import DICE_FALL, READING, Beat, beat_of, remark
from game.render.theme import DANGER, DREAD, GOLD, GOOD, INK, WOUNDS


@beat_of.register
def _checked(event: Checked, table: Table) -> Beat:
    """R3's contest comes up on most Ticks, so play goes on while its dice lie."""
    roller = table.models[event.check.roller]
    roll, purpose = check_roll(event, table), f"To {event.purpose}"
    dice = Dice(roller.base, roll, purpose, seconds=READING, slot="dice")
    if event.purpose == "lead":
        return Beat(hold=0.1, cues=(dice,))
    return Beat(lead=DICE_FALL, hold=0.15, cues=(dice,), focus=(roller.at,))


@beat_of.register
def _wounded(event: Wounded, table: Table) -> Beat:
    model = table.models[event.model]
    heading = bearing(table.models[event.by].at, model.at) if event.by else None
    text = f"−{count(event.wounds, 'Wound')}"
    if event.by is None:
        text = f"{event.cause[:1].upper()}{event.cause[1:]}: {text}"
    cues = (
        Flinch(model.id, heading, seconds=0.32),
        Sparks(model.base, WOUNDS, seconds=0.45),
        Word(model.id, text, DANGER, loud=True, seconds=1.4),
    )
    # W7: the blows have been seen already, and all their Wounds now fall together.
    assessed = table.clock.over and event.by and not table.models[event.by].is_animal
    return Beat(hold=0.1 if assessed else 0.3, cues=cues, focus=(model.at,))


@beat_of.register
def _healed(event: Healed, table: Table) -> Beat:
    model = table.models[event.model]
    if not event.wounds:
        return Beat()
    cues = (
        Ripple(Circle(model.at, model.radius + 0.8), GOOD, rings=2, seconds=0.7),
        Sparks(model.base, GOOD, seconds=0.8),
        Word(model.id, f"+{count(event.wounds, 'Wound')}", GOOD, loud=True, seconds=1.4),
    )
    return Beat(hold=0.2, cues=cues, focus=(model.at,))


@beat_of.register
def _died(event: Died, table: Table) -> Beat:
    """It takes no time, so that the carcass already lies under the figure as that fades."""
    model = table.models[event.model]
    word = Word(model.id, "Killed", DANGER if model.is_crew else GOLD, seconds=1.3)
    return Beat(cues=(Fade(model.id, seconds=0.7), word))


@beat_of.register
def _condition_gained(event: ConditionGained, table: Table) -> Beat:
    colour = GOOD if event.condition is Condition.HIDDEN else DREAD
    return remark(table, event.model, event.condition.label, colour, hold=0.25)


@beat_of.register
def _condition_shrugged(event: ConditionShrugged, table: Table) -> Beat:
    return remark(table, event.model, f"Cannot be {event.condition.label}", INK, hold=0.2)


@beat_of.register
def _condition_cleared(event: ConditionCleared, table: Table) -> Beat:
    return remark(table, event.model, f"No longer {event.condition.label}", INK)


@beat_of.register
def _posture_taken(event: PostureTaken, table: Table) -> Beat:
    return remark(table, event.model, event.posture.label, INK, hold=0.15)


@beat_of.register
def _reloaded(event: Reloaded, table: Table) -> Beat:
    return remark(table, event.model, "Reloaded", INK, hold=0.15)


@beat_of.register
def _switched(event: Switched, table: Table) -> Beat:
    model = table.models[event.model]
    held = [model.items[slot].weapon.name for slot in event.slots]
    held += [model.gear[slot].gear.name for slot in event.gear]
    return remark(table, event.model, listed(held) or "Unarmed", INK, hold=0.15)
