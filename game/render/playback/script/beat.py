"""What one event looks like, and how long it holds up the next."""

from functools import singledispatch

from msgspec import Struct

from game.geometry import Point
from game.model.events import Event
from game.model.table import Table
from game.model.terms import ModelId
from game.render.playback.cues import Cue, Word
from game.render.theme import Colour

DICE_FALL = 0.28
"""Seconds for the dice to fall, before the blow."""
READING = 1.6
"""Seconds for which they then lie."""


class Beat(Struct, frozen=True, kw_only=True):
    lead: float = 0
    """Seconds before the event changes the table: the arrow's flight."""
    hold: float = 0
    """Seconds after that, before the next event."""
    cues: tuple[Cue, ...] = ()
    facings: dict[ModelId, float] = {}
    focus: tuple[Point, ...] = ()


@singledispatch
def beat_of(event: Event, table: Table) -> Beat:
    """The beat of an event, given the table before it. One with none of its own is just applied."""
    return Beat()


def remark(table: Table, model: ModelId, text: str, colour: Colour, hold: float = 0) -> Beat:
    """A beat that is only a floating word."""
    word = Word(model, text, colour, seconds=1.4)
    return Beat(hold=hold, cues=(word,), focus=(table.models[model].at,))
