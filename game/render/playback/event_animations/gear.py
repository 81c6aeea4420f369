"""Animations of Special Gear, Rituals, and the Areas and marks that they leave."""

from math import dist

from game.geometry import Circle, Point, bearing
from game.model import events
from game.model.commands import Target
from game.model.effects import LeaveArea
from game.model.model_state import Model
from game.model.profiles import Aiming
from game.model.table_state import Area, Table
from game.model.terms import Action, ModelId
from game.render.playback.animations import (
    Animation,
    Beam,
    Crosshairs,
    FloatingText,
    Projectile,
    ProjectileKind,
    Ripple,
    RitualCircle,
    Sparks,
    TrapSnap,
)
from game.render.playback.event_animations.registry import EventAnimation, animate_event, text_only
from game.render.theme import ARCANE, CONDITION_COLOURS, DANGER, GOLD, HERD, INK, WHITE, Colour

_BOUNCE = 0.3


@animate_event.register
def _gear_used(event: events.GearUsed, table: Table) -> EventAnimation:
    model, points = table.models[event.model], _points(table, event.model, event.on)
    name = FloatingText(model.id, model.gear[event.slot].gear.name, INK, seconds=1.4)
    aims = (Crosshairs(point, seconds=1.1, slot="aim") for point in event.on.points)
    focus = (model.at, *points)
    return EventAnimation(
        hold=0.15, animations=(name, *aims), facings=_facing(model, points), focus=focus
    )


@animate_event.register
def _ritual_begun(event: events.RitualBegun, table: Table) -> EventAnimation:
    model, points = table.models[event.model], _points(table, event.model, event.on)
    animations = (
        RitualCircle(Circle(model.at, model.radius + 0.7), seconds=1.4),
        FloatingText(model.id, event.name, ARCANE, seconds=1.6),
    )
    return EventAnimation(
        hold=0.25, animations=animations, facings=_facing(model, points), focus=(model.at, *points)
    )


@animate_event.register
def _ritual_cast(event: events.RitualCast, table: Table) -> EventAnimation:
    """A line to each target, or a wave out to the range of one that falls on everyone."""
    model, points = table.models[event.model], _points(table, event.model, event.on)
    written = (ritual for item in model.items for ritual in item.weapon.rituals)
    uses = (each.use for each in (*model.profile.rituals, *written) if each.id == event.ritual)
    reach = next((use.rng for use in uses if use.aiming is Aiming.EVERYONE), 1.0)
    animations: list[Animation] = [
        Sparks(model.base, ARCANE, seconds=0.5),
        Ripple(Circle(model.at, model.radius + reach), ARCANE, rings=2, seconds=0.7),
    ]
    for point in points:
        animations.append(Beam(model.at, point, ARCANE, seconds=0.7))
        animations.append(RitualCircle(Circle(point, 0.9), seconds=0.7, delay=0.15))
    return EventAnimation(hold=0.35, animations=tuple(animations), focus=(model.at, *points))


@animate_event.register
def _marked(event: events.Marked, table: Table) -> EventAnimation:
    return text_only(table, event.model, event.mark.name, ARCANE, hold=0.2)


@animate_event.register
def _weapon_coated(event: events.WeaponCoated, table: Table) -> EventAnimation:
    model = table.models[event.model]
    animations = (
        Sparks(model.base, CONDITION_COLOURS[event.crit], seconds=0.5),
        FloatingText(model.id, f"Crit: {event.crit.label}", GOLD, seconds=1.4),
    )
    return EventAnimation(hold=0.2, animations=animations, focus=(model.at,))


@animate_event.register
def _area_placed(event: events.AreaPlaced, table: Table) -> EventAnimation:
    """Thrown gear arcs to the point aimed at, and on a miss bounces on from there."""
    circle, colour = event.area.circle, _colour(event.area)
    aim, lands = event.scattered_from or circle.centre, 0.0
    animations: list[Animation] = []
    if thrower := _thrower(table, event.area):
        lands = 0.3 + 0.03 * dist(thrower.at, aim)
        animations.append(Projectile(ProjectileKind.FLASK, thrower.at, aim, colour, seconds=lands))
    if event.scattered_from:
        shot = ProjectileKind.FLASK if thrower else ProjectileKind.ROCK
        animations.append(Crosshairs(aim, circle.centre, seconds=lands + 1.4, slot="aim"))
        bounce = Projectile(shot, aim, circle.centre, colour, seconds=_BOUNCE, delay=lands)
        animations.append(bounce)
        lands += _BOUNCE
    animations.append(Ripple(circle, colour, seconds=0.4, delay=lands))
    animations.append(Sparks(circle, colour, seconds=0.5, delay=lands))
    focus = (aim, circle.centre)
    return EventAnimation(lead=lands, hold=0.2, animations=tuple(animations), focus=focus)


@animate_event.register
def _area_entered(event: events.AreaEntered, table: Table) -> EventAnimation:
    model, area = table.models[event.model], event.area
    if area.leads_to:
        beam = Beam(area.circle.centre, area.leads_to, ARCANE, seconds=0.7)
        beams = (beam, RitualCircle(area.circle, seconds=0.6))
        return EventAnimation(animations=beams, focus=(model.at, area.leads_to))
    words = f"{area.name} springs!" if area.trap else area.name
    animations: list[Animation] = [
        FloatingText(model.id, words, DANGER, loud=area.trap, seconds=1.4)
    ]
    if area.trap:
        sparks = Sparks(model.base, WHITE, seconds=0.4, delay=0.12)
        animations += [TrapSnap(area, seconds=0.6), sparks]
    else:
        animations.append(Sparks(model.base, _colour(area), seconds=0.5))
    hold = 0.3 if area.trap else 0.15
    return EventAnimation(hold=hold, animations=tuple(animations), focus=(model.at,))


def _points(table: Table, user: ModelId, on: Target) -> tuple[Point, ...]:
    return (table.models[on.model].at,) if on.model and on.model != user else on.points


def _facing(model: Model, points: tuple[Point, ...]) -> dict[ModelId, float]:
    return {model.id: bearing(model.at, points[0])} if points else {}


def _colour(area: Area) -> Colour:
    if area.hazard and not area.trap:
        return CONDITION_COLOURS[area.hazard.condition]
    return ARCANE if area.leads_to else HERD


def _thrower(table: Table, area: Area) -> Model | None:
    """The Model whose Turn it is, if such an Area comes of its thrown gear."""
    if table.turn is None:
        return None
    model = table.models[table.turn.model]
    thrown = (each.gear.use for each in model.gear if each.gear.use.action is Action.ATTACK)
    left = (effect for use in thrown for effect in (*use.on_pass, *use.on_fail))
    return model if any(isinstance(e, LeaveArea) and e.name == area.name for e in left) else None
