"""Beats of Attacks: what crosses from one Model to another, and what becomes of it."""

from collections.abc import Iterator
from math import dist

from game.geometry import Circle, ahead, bearing, gap
from game.model.checks import Sway
from game.model.effects import Inflict, Scatter
from game.model.events import Attacked
from game.model.models import Model
from game.model.profiles import Strike, Sweep
from game.model.table import Table
from game.render.playback.cues import Cue, Dice, Missile, Ripple, Shot, Sparks, Word
from game.render.playback.motions import Lunge
from game.render.playback.rolls import attack_roll
from game.render.playback.script.beat import DICE_FALL, READING, Beat, beat_of
from game.render.theme import ARCANE, CONDITION_COLOURS, DREAD, GOLD, INK, WHITE, Colour

_FLURRY = 0.5
"""The share of the usual time that each of several blows takes."""
_FLIGHTS = {  # seconds to leave the hand, and seconds for each inch
    Shot.ARROW: (0.1, 0.022),
    Shot.BOLT: (0.14, 0.02),
    Shot.BULLET: (0.12, 0),
    Shot.NET: (0.4, 0),
    Shot.ROCK: (0.55, 0),
}


@beat_of.register
def _attacked(event: Attacked, table: Table) -> Beat:
    attacker, target = table.models[event.attacker], table.models[event.target]
    strike = next((s for s in _strikes(attacker) if s.name == event.weapon), Strike(name=""))
    pace = 1 if strike.sweep is Sweep.ONE else _FLURRY
    roll = attack_roll(event, table)
    dice = Dice(attacker.base, roll, target=target.base, seconds=READING, slot="dice")
    blow, lands = _blow(event, strike, attacker, target, pace)
    cues = [dice, blow]
    if any(each.rule == "A7" and each.effect is Sway.ADVANTAGE for each in event.modifiers):
        cues.append(Word(attacker.id, "Counter-blow", GOLD, seconds=1.2))
    facings = {attacker.id: bearing(attacker.at, target.at)}
    if event.cancelled:
        facings[target.id] = bearing(target.at, attacker.at)
        cues += _parry(target, facings[target.id], lands)
    elif not event.hit:
        word = "Falters" if event.successes else "Unmoved" if event.terror else "Miss"
        who = attacker if event.successes else target
        cues.append(Word(who.id, word, INK, loud=True, seconds=1.1, delay=lands))
    return Beat(
        lead=lands,
        hold=0.5 if event.cancelled else 0 if event.wounds else 0.3 * pace,
        cues=tuple(cues),
        facings=facings,
        focus=(attacker.at, target.at),
    )


def _blow(
    event: Attacked, strike: Strike, attacker: Model, target: Model, pace: float
) -> tuple[Cue, float]:
    """What crosses from one to the other, and how long after the dice are thrown it lands."""
    heading, inches = bearing(attacker.at, target.at), dist(attacker.at, target.at)
    if event.terror:
        reach = Circle(attacker.at, inches + 1.5)
        return Ripple(reach, DREAD, rings=3, seconds=0.8, delay=0.1 * pace), 0.45 * pace
    if not event.shooting:
        stretch, lands = 0.3 + 0.7 * gap(attacker.base, target.base), (DICE_FALL + 0.1) * pace
        lunge = Lunge(attacker.id, heading, stretch, seconds=0.44 * pace, delay=lands - 0.22 * pace)
        return lunge, lands
    shot, leaves = _shot(attacker, strike), DICE_FALL * pace
    fixed, each_inch = _FLIGHTS[shot]
    flight = (fixed + each_inch * inches) * pace
    start = ahead(attacker.at, heading, attacker.radius)
    end = target.at if event.hit else ahead(target.at, heading + 0.7, target.radius + 0.9)
    return Missile(shot, start, end, glow(strike), seconds=flight, delay=leaves), leaves + flight


def _parry(defender: Model, heading: float, lands: float) -> Iterator[Cue]:
    """A7: the defender meets the blow, and steel rings on steel."""
    clash = ahead(defender.at, heading, defender.radius + 0.25)
    yield Lunge(defender.id, heading, 0.2, seconds=0.2, delay=lands - 0.1)
    yield Sparks(Circle(clash, 0.1), WHITE, seconds=0.4, delay=lands)
    yield Ripple(Circle(clash, 1.2), GOLD, seconds=0.35, delay=lands)
    yield Word(defender.id, "Parried!", GOLD, loud=True, seconds=1.3, delay=lands)


def _shot(attacker: Model, strike: Strike) -> Shot:
    if Scatter() in strike.on_hit:
        return Shot.ROCK
    if attacker.is_foe or strike.pool is not None:
        return Shot.BOLT
    if not strike.harms:
        return Shot.NET
    return Shot.ARROW if strike.silent else Shot.BULLET


def glow(strike: Strike) -> Colour:
    """The colour of the Condition that it threatens."""
    inflicted = (each.condition for each in strike.on_hit if isinstance(each, Inflict))
    return next((CONDITION_COLOURS[each] for each in (*inflicted, *strike.crits)), ARCANE)


def _strikes(model: Model) -> Iterator[Strike]:
    """Every way that it has to attack."""
    profile = model.profile
    written = (ritual for item in model.items for ritual in item.weapon.rituals)
    yield from (item.weapon.strike for item in model.items)
    yield from profile.strikes
    yield from filter(None, (ritual.use.strike for ritual in (*profile.rituals, *written)))
    yield from filter(None, (location.burst for location in profile.locations))
    for gambit in profile.gambits.values():
        yield from filter(None, (gambit.strike, gambit.heart_strike, gambit.alone))
