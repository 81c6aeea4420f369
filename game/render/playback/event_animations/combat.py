"""Animations of Attacks, Checks, Wounds, Conditions and weapons."""

from collections.abc import Iterator
from math import dist

from game.geometry import Circle, ahead, bearing, gap
from game.model import events
from game.model.checks import ModifierEffect
from game.model.effects import Inflict, Scatter
from game.model.model_state import Model
from game.model.profiles import AttackProfile, Sweep
from game.model.table_state import Table
from game.model.terms import Condition
from game.records.text_format import count, listed
from game.render import theme
from game.render.playback.animations import (
    Animation,
    DicePopup,
    Flinch,
    FloatingText,
    Lunge,
    Projectile,
    ProjectileKind,
    Ripple,
    Sparks,
    Topple,
)
from game.render.playback.event_animations.registry import (
    DICE_FALL_SECONDS,
    DICE_SHOWN_SECONDS,
    EventAnimation,
    animate_event,
    text_only,
)
from game.render.playback.roll_summary import attack_roll, check_roll


@animate_event.register
def _checked(event: events.Checked, table: Table) -> EventAnimation:
    """Shows the dice. R3's contest comes up on most Ticks, so it is left to the side panel."""
    if event.purpose == "lead":
        return EventAnimation()
    roller = table.models[event.check.roller]
    roll, purpose = check_roll(event, table), f"To {event.purpose}"
    dice = DicePopup(roller.base, roll, purpose, seconds=DICE_SHOWN_SECONDS, slot="dice")
    return EventAnimation(lead=DICE_FALL_SECONDS, hold=0.15, animations=(dice,), focus=(roller.at,))


@animate_event.register
def _wounded(event: events.Wounded, table: Table) -> EventAnimation:
    """Shows a blow by its share of the Model's Wounds. Play pauses on one that kills."""
    model = table.models[event.model]
    kills = event.wounds >= model.wounds_left
    force = 1 if kills else min(2 * event.wounds / model.full_wounds, 0.7)
    heading = bearing(table.models[event.by].at, model.at) if event.by else None
    spray = 0.8 if heading is None else 0.8 + 1.2 * force
    text = f"−{count(event.wounds, 'Wound')}"
    if event.by is None:
        text = f"{event.cause[:1].upper()}{event.cause[1:]}: {text}"
    animations: tuple[Animation, ...] = (
        Flinch(model.id, heading, 0.12 + 0.4 * force, seconds=0.28 + 0.2 * force),
        Sparks(model.base, theme.WOUNDS, heading, spray, seconds=0.45 + 0.15 * force),
        FloatingText(model.id, text, theme.DANGER, loud=True, seconds=1.4),
    )
    if kills:
        burst = Sparks(model.base, theme.WHITE, inches=0.8, seconds=0.3)
        return EventAnimation(hold=0.48, animations=(*animations, burst), focus=(model.at,))
    # W7: the blows have been seen already, and all their Wounds now fall together.
    assessed = table.clock.over and event.by and not table.models[event.by].is_animal
    return EventAnimation(hold=0.1 if assessed else 0.3, animations=animations, focus=(model.at,))


@animate_event.register
def _healed(event: events.Healed, table: Table) -> EventAnimation:
    model = table.models[event.model]
    if not event.wounds:
        return EventAnimation()
    animations = (
        Ripple(Circle(model.at, model.radius + 0.8), theme.GOOD, rings=2, seconds=0.7),
        Sparks(model.base, theme.GOOD, seconds=0.8),
        FloatingText(
            model.id, f"+{count(event.wounds, 'Wound')}", theme.GOOD, loud=True, seconds=1.4
        ),
    )
    return EventAnimation(hold=0.2, animations=animations, focus=(model.at,))


@animate_event.register
def _died(event: events.Died, table: Table) -> EventAnimation:
    """Topples the Model, with no delay, so that the carcass already lies under it."""
    model = table.models[event.model]
    colour = theme.DANGER if model.is_crew else theme.GOLD
    word = FloatingText(model.id, "Killed", colour, seconds=1.3)
    return EventAnimation(animations=(Topple(model.id, seconds=0.8), word))


@animate_event.register
def _condition_gained(event: events.ConditionGained, table: Table) -> EventAnimation:
    colour = theme.GOOD if event.condition is Condition.HIDDEN else theme.DREAD
    return text_only(table, event.model, event.condition.label, colour, hold=0.25)


@animate_event.register
def _condition_shrugged(event: events.ConditionShrugged, table: Table) -> EventAnimation:
    return text_only(table, event.model, f"Cannot be {event.condition.label}", theme.INK, hold=0.2)


@animate_event.register
def _condition_cleared(event: events.ConditionCleared, table: Table) -> EventAnimation:
    return text_only(table, event.model, f"No longer {event.condition.label}", theme.INK)


@animate_event.register
def _posture_taken(event: events.PostureTaken, table: Table) -> EventAnimation:
    return text_only(table, event.model, event.posture.label, theme.INK, hold=0.15)


@animate_event.register
def _reloaded(event: events.Reloaded, table: Table) -> EventAnimation:
    return text_only(table, event.model, "Reloaded", theme.INK, hold=0.15)


@animate_event.register
def _switched(event: events.Switched, table: Table) -> EventAnimation:
    model = table.models[event.model]
    held = [model.items[slot].weapon.name for slot in event.slots]
    held += [model.gear[slot].gear.name for slot in event.gear]
    return text_only(table, event.model, listed(held) or "Unarmed", theme.INK, hold=0.15)


_SWEEP_PACE = 0.5
"""The share of the usual time that each of several blows takes."""
_FLIGHT_TIMES = {  # seconds to leave the hand, and seconds for each inch
    ProjectileKind.ARROW: (0.1, 0.022),
    ProjectileKind.BOLT: (0.14, 0.02),
    ProjectileKind.BULLET: (0.12, 0),
    ProjectileKind.NET: (0.4, 0),
    ProjectileKind.ROCK: (0.55, 0),
}


@animate_event.register
def _attacked(event: events.Attacked, table: Table) -> EventAnimation:
    attacker, target = table.models[event.attacker], table.models[event.target]
    strike = next((s for s in _strikes(attacker) if s.name == event.weapon), AttackProfile(name=""))
    pace = 1 if strike.sweep is Sweep.ONE else _SWEEP_PACE
    roll = attack_roll(event, table)
    dice = DicePopup(
        attacker.base, roll, target=target.base, seconds=DICE_SHOWN_SECONDS, slot="dice"
    )
    blow, lands = _blow(event, strike, attacker, target, pace)
    animations = [dice, blow]
    counters = (each for each in event.modifiers if each.rule == "A7")
    if any(each.effect is ModifierEffect.ADVANTAGE for each in counters):
        animations.append(FloatingText(attacker.id, "Counter-blow", theme.GOLD, seconds=1.2))
    facings = {attacker.id: bearing(attacker.at, target.at)}
    if event.cancelled:
        facings[target.id] = bearing(target.at, attacker.at)
        animations += _parry(target, facings[target.id], lands)
    elif not event.hit:
        word = "Falters" if event.successes else "Unmoved" if event.terror else "Miss"
        who = attacker if event.successes else target
        animations.append(
            FloatingText(who.id, word, theme.INK, loud=True, seconds=1.1, delay=lands)
        )
    return EventAnimation(
        lead=lands,
        hold=0.5 if event.cancelled else 0 if event.wounds else 0.3 * pace,
        animations=tuple(animations),
        facings=facings,
        focus=(attacker.at, target.at),
    )


def _blow(
    event: events.Attacked, strike: AttackProfile, attacker: Model, target: Model, pace: float
) -> tuple[Animation, float]:
    """The lunge or projectile of an Attack, and how long after the dice are thrown it lands."""
    heading, inches = bearing(attacker.at, target.at), dist(attacker.at, target.at)
    if event.terror:
        reach = Circle(attacker.at, inches + 1.5)
        return Ripple(reach, theme.DREAD, rings=3, seconds=0.8, delay=0.1 * pace), 0.45 * pace
    if not event.shooting:
        stretch = 0.3 + 0.7 * gap(attacker.base, target.base)
        lands = (DICE_FALL_SECONDS + 0.1) * pace
        lunge = Lunge(attacker.id, heading, stretch, seconds=0.44 * pace, delay=lands - 0.22 * pace)
        return lunge, lands
    shot, leaves = _projectile_kind(attacker, strike), DICE_FALL_SECONDS * pace
    fixed, each_inch = _FLIGHT_TIMES[shot]
    flight = (fixed + each_inch * inches) * pace
    start = ahead(attacker.at, heading, attacker.radius)
    end = target.at if event.hit else ahead(target.at, heading + 0.7, target.radius + 0.9)
    colour = strike_colour(strike)
    return Projectile(shot, start, end, colour, seconds=flight, delay=leaves), leaves + flight


def _parry(defender: Model, heading: float, lands: float) -> Iterator[Animation]:
    """A7: the defender's lunge, and the sparks of the parry."""
    clash = ahead(defender.at, heading, defender.radius + 0.25)
    yield Lunge(defender.id, heading, 0.2, seconds=0.2, delay=lands - 0.1)
    yield Sparks(Circle(clash, 0.1), theme.WHITE, seconds=0.4, delay=lands)
    yield Ripple(Circle(clash, 1.2), theme.GOLD, seconds=0.35, delay=lands)
    yield FloatingText(defender.id, "Parried!", theme.GOLD, loud=True, seconds=1.3, delay=lands)


def _projectile_kind(attacker: Model, strike: AttackProfile) -> ProjectileKind:
    if Scatter() in strike.on_hit:
        return ProjectileKind.ROCK
    if attacker.is_foe or strike.pool is not None:
        return ProjectileKind.BOLT
    if not strike.harms:
        return ProjectileKind.NET
    return ProjectileKind.ARROW if strike.silent else ProjectileKind.BULLET


def strike_colour(strike: AttackProfile) -> theme.Colour:
    """The colour of the Condition that a strike threatens."""
    inflicted = (each.condition for each in strike.on_hit if isinstance(each, Inflict))
    return next(
        (theme.CONDITION_COLOURS[each] for each in (*inflicted, *strike.crits)), theme.ARCANE
    )


def _strikes(model: Model) -> Iterator[AttackProfile]:
    """Every way that a Model has to attack."""
    profile = model.profile
    written = (ritual for item in model.items for ritual in item.weapon.rituals)
    yield from (item.weapon.strike for item in model.items)
    yield from profile.strikes
    yield from filter(None, (ritual.use.strike for ritual in (*profile.rituals, *written)))
    yield from filter(None, (location.burst for location in profile.locations))
    for gambit in profile.gambits.values():
        yield from filter(None, (gambit.strike, gambit.heart_strike, gambit.alone))
