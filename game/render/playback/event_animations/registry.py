"""`EventAnimation`, and the dispatch function with which each kind of event registers its own."""

from functools import singledispatch

from msgspec import Struct

from game.geometry import Point
from game.model.events import Event
from game.model.table_state import Table
from game.model.terms import ModelId
from game.render.playback.animations import Animation, FloatingText
from game.render.theme import Colour

DICE_FALL_SECONDS = 0.28
"""Seconds for the dice to fall, before the blow."""
DICE_SHOWN_SECONDS = 1.6
"""Seconds for which they then lie."""


class EventAnimation(Struct, frozen=True, kw_only=True):
    """What one event looks like, and how long it holds up the next."""

    lead: float = 0
    """Seconds before the event changes the table: the arrow's flight."""
    hold: float = 0
    """Seconds after that, before the next event."""
    animations: tuple[Animation, ...] = ()
    facings: dict[ModelId, float] = {}
    focus: tuple[Point, ...] = ()


@singledispatch
def animate_event(event: Event, table: Table) -> EventAnimation:
    """Returns an event's animation, given the table before it. By default there is none."""
    return EventAnimation()


def text_only(
    table: Table, model: ModelId, text: str, colour: Colour, hold: float = 0
) -> EventAnimation:
    """An event's animation that is only floating text."""
    word = FloatingText(model, text, colour, seconds=1.4)
    return EventAnimation(hold=hold, animations=(word,), focus=(table.models[model].at,))
