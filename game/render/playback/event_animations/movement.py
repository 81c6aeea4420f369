"""Animations of Models that arrive, leave and move."""

from collections.abc import Iterable
from math import pi

from game.geometry import Circle, Edge, Point, at_most, bearing, gap, length, overlapping
from game.model.events import (
    CampMarked,
    Deployed,
    Fell,
    Fled,
    HerdPlaced,
    Moved,
    Retreated,
    ShakenDown,
)
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Gait, ModelId
from game.render.playback.animations import (
    Animation,
    DropIn,
    FadeOut,
    FloatingText,
    Footprints,
    Ripple,
    Slide,
    Sparks,
    Teleport,
    Toss,
)
from game.render.playback.event_animations.registry import EventAnimation, animate_event
from game.render.theme import ARCANE, DANGER, HERD, INK

OUTWARD = {Edge.EAST: 0.0, Edge.SOUTH: pi / 2, Edge.WEST: pi, Edge.NORTH: -pi / 2}
_FAR_INCHES = 12.0
_DISTANT_DURATION_FACTOR = 0.55
_PACE = {  # seconds to start and stop, and seconds for each inch
    Gait.WALK: (0.2, 0.033),
    Gait.ONWARD: (0.12, 0.03),
    Gait.RUN: (0.15, 0.045),
    Gait.CLOSE_UP: (0.12, 0.03),
    Gait.FLIGHT: (0.25, 0.05),
    Gait.PUSH: (0.18, 0.03),
    Gait.PLACED: (0.45, 0.04),
}


def duration_factor(table: Table, model: Model) -> float:
    """The share of the usual time that a Model takes: less for a Foe far from every crew."""
    near = (gap(model.base, other.base) < _FAR_INCHES for other in table.standing if other.is_crew)
    return _DISTANT_DURATION_FACTOR if model.is_foe and not any(near) else 1


def arrivals(models: Iterable[ModelId]) -> tuple[Animation, ...]:
    return tuple(DropIn(model, seconds=0.3) for model in models)


@animate_event.register
def _moved(event: Moved, table: Table) -> EventAnimation:
    paths = {model: path for model, path in event.paths.items() if length(path) > 0}
    if not paths:
        return EventAnimation()
    mover = table.models[next(iter(paths))]
    if event.gait is Gait.PLACED and _by_portal(table, mover, to := paths[mover.id][-1]):
        arrival = Sparks(Circle(to, mover.radius), ARCANE, seconds=0.5, delay=0.3)
        teleport = Teleport(mover.id, to, seconds=0.5)
        return EventAnimation(lead=0.5, animations=(teleport, arrival), focus=(mover.at, to))
    fixed, each_inch = _PACE[event.gait]
    seconds = (fixed + each_inch * max(map(length, paths.values()))) * duration_factor(table, mover)
    forward = event.gait not in (Gait.PUSH, Gait.PLACED)
    animations: list[Animation] = []
    for model, path in paths.items():
        if event.gait is Gait.PLACED:
            landing = Circle(path[-1], table.models[model].radius)
            thrown = bool(table.turn and table.models[table.turn.model].is_foe) and not mover.is_foe
            animations.append(Toss(model, path, forward, thrown, seconds=seconds))
            animations.append(Sparks(landing, HERD, seconds=0.4, delay=seconds))
        else:
            animations.append(Slide(model, path, forward, seconds=seconds))
        animations.append(Footprints(path, seconds, seconds=2 * seconds + 0.4))
    return EventAnimation(
        lead=seconds,
        animations=tuple(animations),
        facings={model: bearing(*path[-2:]) for model, path in paths.items() if forward},
        focus=tuple(end for path in paths.values() for end in (path[0], path[-1])),
    )


def _by_portal(table: Table, model: Model, to: Point) -> bool:
    """Whether the Model stands in a portal, and is Placed within 1" of the twin."""
    return any(
        overlapping(model.base, area.circle)
        and at_most(gap(Circle(to, model.radius), Circle(area.leads_to, area.circle.radius)), 1)
        for area in table.areas
        if area.leads_to
    )


@animate_event.register
def _left_the_field(event: Retreated | Fled, table: Table) -> EventAnimation:
    model, word = table.models[event.model], "Flees" if isinstance(event, Fled) else "Retreats"
    text = FloatingText(model.id, word, INK, seconds=1.4)
    return EventAnimation(
        hold=0.5,
        animations=(FadeOut(model.id, 1.5, seconds=0.6), text),
        facings={model.id: OUTWARD[table.ground.edge_gap(model.base)[0]]},
        focus=(model.at,),
    )


@animate_event.register
def _fell(event: Fell, table: Table) -> EventAnimation:
    model = table.models[event.model]
    text = FloatingText(model.id, f"Falls {event.inches:g}”", DANGER, seconds=1.4)
    dust = Ripple(Circle(model.at, 2 * model.radius), HERD, seconds=0.5, delay=0.25)
    animations = DropIn(model.id, seconds=0.3), dust, text
    return EventAnimation(hold=0.5, animations=animations, focus=(model.at,))


@animate_event.register
def _shaken_down(event: ShakenDown, table: Table) -> EventAnimation:
    model = table.models[event.model]
    tremor = Ripple(Circle(model.at, 2), HERD, seconds=0.5)
    text = FloatingText(event.by, f"Shakes {event.piece}", DANGER, seconds=1.4)
    return EventAnimation(hold=0.6, animations=(tremor, text), focus=(model.at,))


@animate_event.register
def _deployed(event: Deployed, table: Table) -> EventAnimation:
    return EventAnimation(animations=arrivals(event.spots))


@animate_event.register
def _herd_placed(event: HerdPlaced, table: Table) -> EventAnimation:
    return EventAnimation(animations=arrivals(animal.id for animal in event.animals))


@animate_event.register
def _camp_marked(event: CampMarked, table: Table) -> EventAnimation:
    return EventAnimation(animations=(Ripple(Circle(event.at, 2), INK, seconds=0.5),))
