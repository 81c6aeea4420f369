"""Animations of a goal's news and markers."""

from game.geometry import Circle
from game.model import events
from game.model.table_state import Table
from game.render.playback.animations import BannerPopup, DicePopup, Ripple, Sparks
from game.render.playback.event_animations.registry import (
    DICE_FALL_SECONDS,
    DICE_SHOWN_SECONDS,
    EventAnimation,
    animate_event,
    text_only,
)
from game.render.playback.roll_summary import marker_attack_roll
from game.render.theme import DANGER, GOLD, GOOD, WHITE


@animate_event.register
def _goal_noted(event: events.GoalNoted, table: Table) -> EventAnimation:
    if not table.clock.round:
        return EventAnimation()
    title, _, detail = event.text.replace("! ", "!. ").partition(". ")
    colour = GOOD if event.good else DANGER
    banner = BannerPopup(title.removesuffix("."), detail, colour, seconds=2.4, slot="banner")
    return EventAnimation(hold=0.9, animations=(banner,))


@animate_event.register
def _marker_placed(event: events.MarkerPlaced, table: Table) -> EventAnimation:
    if not (table.clock.round and event.text):
        return EventAnimation()
    reach = Circle(event.circle.centre, event.circle.radius + (event.danger or 1))
    ripple = Ripple(reach, DANGER if event.danger else GOLD, rings=2, seconds=0.7)
    return EventAnimation(hold=0.3, animations=(ripple,), focus=(reach.centre,))


@animate_event.register
def _marker_carried(event: events.MarkerCarried, table: Table) -> EventAnimation:
    if not (table.clock.round and event.text):
        return EventAnimation()
    return text_only(table, event.bearer, f"Holds {event.name}", GOLD, hold=0.3)


@animate_event.register
def _marker_removed(event: events.MarkerRemoved, table: Table) -> EventAnimation:
    """A burst, which fills the whole reach of a marker that does harm."""
    if not (marker := table.markers.get(event.name)):
        return EventAnimation()
    circle, inches = marker.circle, marker.danger or 1
    animations = (
        Ripple(Circle(circle.centre, circle.radius + inches), GOLD, rings=3, seconds=0.8),
        Sparks(circle, WHITE, inches=inches / 2, seconds=0.4),
        Sparks(circle, DANGER if marker.danger else GOOD, inches=inches, seconds=0.9),
    )
    return EventAnimation(hold=0.7, animations=animations, focus=(circle.centre,))


@animate_event.register
def _marker_attacked(event: events.MarkerAttacked, table: Table) -> EventAnimation:
    target, roll = table.models[event.target], marker_attack_roll(event, table)
    dice = DicePopup(target.base, roll, event.name, seconds=DICE_SHOWN_SECONDS, slot="dice")
    return EventAnimation(lead=DICE_FALL_SECONDS, hold=0.3, animations=(dice,), focus=(target.at,))
