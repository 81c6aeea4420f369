"""Beats of dice, blows, Wounds, Conditions and weapons."""

from math import dist

from game.geometry import Circle, ahead, bearing, gap
from game.model.events import (
    Attacked,
    Checked,
    ConditionCleared,
    ConditionGained,
    ConditionShrugged,
    Died,
    PostureTaken,
    Reloaded,
    Switched,
    Wounded,
)
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Condition, Role
from game.render.playback.cues import Cue, Dice, Missile, Ripple, Shot, Sparks, Word
from game.render.playback.motions import Fade, Flinch, Lunge
from game.render.playback.rolls import attack_roll, check_roll
from game.render.playback.script.beat import Beat, beat_of, remark
from game.render.theme import DANGER, GOLD, GOOD, INK, WOUNDS, Colour

_THROW = 0.28
"""Seconds for the dice to fall, before the blow."""
_READING = 1.6
_DREAD: Colour = (206, 164, 246)


@beat_of.register
def _checked(event: Checked, table: Table) -> Beat:
    roller = table.models[event.check.roller]
    roll, purpose = check_roll(event, table), f"To {event.purpose}"
    dice = Dice(roller.base, roll, purpose, seconds=_READING, slot="dice")
    return Beat(lead=_THROW, hold=0.15, cues=(dice,), focus=(roller.at,))


@beat_of.register
def _attacked(event: Attacked, table: Table) -> Beat:
    attacker, target = table.models[event.attacker], table.models[event.target]
    roll = attack_roll(event, table)
    dice = Dice(attacker.base, roll, target=target.base, seconds=_READING, slot="dice")
    blow, lands = _blow(event, attacker, target)
    cues = [dice, blow]
    if not event.successes:
        word = "Unmoved" if event.terror else "Miss"
        cues.append(Word(target.id, word, INK, loud=True, seconds=1.1, delay=lands))
    return Beat(
        lead=lands,
        hold=0 if event.wounds else 0.3,
        cues=tuple(cues),
        facings={attacker.id: bearing(attacker.at, target.at)},
        focus=(attacker.at, target.at),
    )


def _blow(event: Attacked, attacker: Model, target: Model) -> tuple[Cue, float]:
    """What crosses from one to the other, and how long after the dice are thrown it lands."""
    heading, inches = bearing(attacker.at, target.at), dist(attacker.at, target.at)
    if event.terror:
        reach = Circle(attacker.at, inches + 1.5)
        return Ripple(reach, _DREAD, rings=3, seconds=0.8, delay=0.1), 0.45
    if not event.shooting:
        stretch = 0.3 + 0.7 * gap(attacker.base, target.base)
        return Lunge(attacker.id, heading, stretch, seconds=0.44, delay=_THROW - 0.12), _THROW + 0.1
    shot = _shot(attacker, event.weapon)
    flight = {Shot.ARROW: 0.1 + 0.022 * inches, Shot.ROCK: 0.55, Shot.BULLET: 0.12}[shot]
    start = ahead(attacker.at, heading, attacker.radius)
    wide = ahead(target.at, heading + 0.7, target.radius + 0.9)
    end = target.at if event.successes else wide
    return Missile(shot, start, end, seconds=flight, delay=_THROW), _THROW + flight


def _shot(attacker: Model, weapon: str) -> Shot:
    if attacker.role is Role.ADVERSARY:
        return Shot.ROCK
    loud = any(i.weapon.name == weapon and not i.weapon.strike.silent for i in attacker.items)
    return Shot.BULLET if loud else Shot.ARROW


@beat_of.register
def _wounded(event: Wounded, table: Table) -> Beat:
    model = table.models[event.model]
    heading = bearing(table.models[event.by].at, model.at) if event.by else None
    text = f"−{event.wounds} Wound{'' if event.wounds == 1 else 's'}"
    if event.by is None:
        text = f"{event.cause}: {text}"
    cues = (
        Flinch(model.id, heading, seconds=0.32),
        Sparks(model.base, WOUNDS, seconds=0.45),
        Word(model.id, text, DANGER, loud=True, seconds=1.4),
    )
    return Beat(hold=0.3, cues=cues, focus=(model.at,))


@beat_of.register
def _died(event: Died, table: Table) -> Beat:
    """It takes no time, so that the carcass already lies under the figure as that fades."""
    model = table.models[event.model]
    word = Word(model.id, "Killed", DANGER if model.is_crew else GOLD, seconds=1.3)
    return Beat(cues=(Fade(model.id, seconds=0.7), word))


@beat_of.register
def _condition_gained(event: ConditionGained, table: Table) -> Beat:
    colour = GOOD if event.condition is Condition.HIDDEN else _DREAD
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
    items = table.models[event.model].items
    held = " and ".join(items[slot].weapon.name for slot in event.slots)
    return remark(table, event.model, held or "Unarmed", INK, hold=0.15)
