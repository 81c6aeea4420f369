"""One thing that the coach says, and what it points at. The text is in `assets/lessons.toml`."""

from enum import Enum, auto
from functools import cache
from typing import NamedTuple

import msgspec
from msgspec import Struct

from game.geometry import Circle, Piece
from game.model.shipped import ASSETS


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    text: str
    topic: str = ""
    rule: str = ""


class Syllabus(Struct, frozen=True, forbid_unknown_fields=True):
    topics: tuple[str, ...]
    lessons: dict[str, Lesson]


class Part(Enum):
    """A part of the side panel that has no label to find it by."""

    DICE = auto()
    ANSWER = auto()
    """The first button of whatever is being asked."""


Target = Circle | str | Part
"""Something on the table, the control with a label, or a part of the panel."""


class Cue(NamedTuple):
    lesson: Lesson
    words: str
    target: Target | None
    note: str = ""
    """If it is only to be read, the name under which it is remembered."""
    piece: Piece | None = None
    """Terrain that it speaks of, which is outlined."""


@cache
def syllabus() -> Syllabus:
    return msgspec.toml.decode((ASSETS / "lessons.toml").read_bytes(), type=Syllabus)


def cue(lesson: str, at: Target | None = None, /, **facts: object) -> Cue:
    found = syllabus().lessons[lesson]
    return Cue(found, found.text.format(**facts), at)


def note(lesson: str, at: Target | None = None, /, **facts: object) -> Cue:
    """Of the notes on one topic, only the first to be due is given."""
    told = cue(lesson, at, **facts)
    return told._replace(note=told.lesson.topic or lesson)
