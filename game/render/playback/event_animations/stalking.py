"""Animations of the wind and of wary herds."""

from game.geometry import Circle, ahead, bearing
from game.model import events
from game.model.stalking import NOISE_RANGE, Alarm
from game.model.table_state import Table
from game.render.playback.animations import BannerPopup, FloatingText, Ripple
from game.render.playback.event_animations.registry import EventAnimation, animate_event
from game.render.theme import ALERT, HERD, INK

_SENSES = {Alarm.SIGHT: "Sees", Alarm.SCENT: "Smells", Alarm.NOISE: "Hears"}


@animate_event.register
def _wind_set(event: events.WindSet, table: Table) -> EventAnimation:
    if table.wind is None:
        return EventAnimation()
    detail = f"It now carries scent {event.toward}"
    banner = BannerPopup("The wind veers", detail, INK, seconds=1.6, slot="banner")
    return EventAnimation(hold=0.9, animations=(banner,))


@animate_event.register
def _herd_alerted(event: events.HerdAlerted, table: Table) -> EventAnimation:
    """Turns every head toward the cause. A herd that was attacked is about to bolt instead."""
    animals, cause = table.herd(event.herd), table.models[event.by]
    if not animals or event.cause not in _SENSES:
        return EventAnimation()
    words = f"{_SENSES[event.cause]} {cause.name}!"
    ripples = (Ripple(Circle(each.at, each.radius + 1), ALERT, seconds=0.6) for each in animals)
    return EventAnimation(
        hold=0.35,
        animations=(FloatingText(animals[0].id, words, ALERT, seconds=1.6), *ripples),
        facings={each.id: bearing(each.at, cause.at) for each in animals},
        focus=tuple(each.at for each in animals),
    )


@animate_event.register
def _herd_calmed(event: events.HerdCalmed, table: Table) -> EventAnimation:
    first = table.herd(event.herd)[:1]
    words = (FloatingText(each.id, "Calm again", HERD, seconds=1.4) for each in first)
    return EventAnimation(animations=tuple(words))


@animate_event.register
def _noise_made(event: events.NoiseMade, table: Table) -> EventAnimation:
    model = table.models[event.model]
    heard = Ripple(Circle(model.at, model.radius + NOISE_RANGE), ALERT, rings=2, seconds=0.8)
    return EventAnimation(hold=0.2, animations=(heard,))


@animate_event.register
def _bolt_began(event: events.BoltBegan, table: Table) -> EventAnimation:
    animals, heading = table.herd(event.herd), event.heading
    if not animals or heading is None:
        return EventAnimation()
    word = FloatingText(animals[0].id, f"Herd {event.herd} bolts!", ALERT, loud=True, seconds=1.4)
    return EventAnimation(
        hold=0.25,
        animations=(word,),
        facings={each.id: heading for each in animals},
        focus=(animals[0].at, ahead(animals[0].at, heading, event.distance)),
    )
