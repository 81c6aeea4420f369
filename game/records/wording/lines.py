"""A line of the log."""

from enum import StrEnum
from functools import singledispatch

from msgspec import Struct

from game.model.events import Event
from game.model.models import Model
from game.model.table import Table
from game.model.terms import ModelId


class Tone(StrEnum):
    """Good and bad are as the crews see it."""

    HEADING = "heading"
    PLAIN = "plain"
    QUIET = "quiet"
    GOOD = "good"
    BAD = "bad"


class Line(Struct, frozen=True):
    text: str
    tone: Tone = Tone.PLAIN
    rule: str = ""
    """The id of the rule that explains it, if one does."""
    models: tuple[ModelId, ...] = ()
    """Whom to show on the table when the line is clicked."""


@singledispatch
def word(event: Event, table: Table) -> Line | None:
    """Each theme's module registers the wording of its events here."""
    raise NotImplementedError(f"{type(event).__name__} is neither worded nor listed as silent")


def good_for(model: Model) -> Tone:
    return Tone.GOOD if model.is_crew else Tone.BAD


def bad_for(model: Model) -> Tone:
    return Tone.BAD if model.is_crew else Tone.GOOD
