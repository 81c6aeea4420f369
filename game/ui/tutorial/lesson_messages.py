"""The lessons in `assets/lessons.toml`, the messages made from them, and the player's progress."""

from enum import Enum, auto
from functools import cache
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from game.geometry import Circle, Piece
from game.host.match import Match
from game.model.asset_paths import ASSETS
from game.model.events import ActionTaken, Attacked, Event, Harvested, HerdBolted, Moved
from game.model.terms import Action, ModelId


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    """One lesson's text, as stored."""

    title: str
    text: str
    topic: str = ""
    rule: str = ""


class Syllabus(Struct, frozen=True, forbid_unknown_fields=True):
    """All topics and lessons."""

    topics: tuple[str, ...]
    topics_without_wind: tuple[str, ...]
    lessons: dict[str, Lesson]


class PanelPart(Enum):
    """A part of the side panel that has no label to find it by."""

    DICE = auto()
    ANSWER = auto()
    """The first button of whatever is being asked."""


HighlightTarget = Circle | str | PanelPart
"""Something on the table, the control with a label, or a part of the panel."""


class LessonMessage(NamedTuple):
    """A lesson with its facts filled in, and what it points at."""

    lesson: Lesson
    text: str
    target: HighlightTarget | None
    note: str = ""
    """If it is only to be read, the name under which it is remembered."""
    piece: Piece | None = None
    """Terrain that it speaks of, which is outlined."""
    choice: str = ""
    """The label to pick in the list that its target opens."""


@cache
def syllabus() -> Syllabus:
    return msgspec.toml.decode((ASSETS / "lessons.toml").read_bytes(), type=Syllabus)


def lesson_message(id: str, at: HighlightTarget | None = None, /, **facts: object) -> LessonMessage:
    found = syllabus().lessons[id]
    return LessonMessage(found, found.text.format(**facts), at)


def lesson_note(id: str, at: HighlightTarget | None = None, /, **facts: object) -> LessonMessage:
    """Returns a message that is only to be read. Only the first due on each topic is shown."""
    message = lesson_message(id, at, **facts)
    return message._replace(note=message.lesson.topic or id)


E = TypeVar("E", bound=Event)


class TutorialProgress:
    """What has happened so far in a First Hunt, and so what its player has learnt."""

    def __init__(self, match: Match) -> None:
        self._match = match

    def events_of(self, kind: type[E]) -> list[E]:
        return [event for event in self._match.events if isinstance(event, kind)]

    def is_ours(self, model: ModelId) -> bool:
        return self._match.table.models[model].is_crew

    @property
    def topics(self) -> tuple[str, ...]:
        return syllabus().topics if self._match.table.wind else syllabus().topics_without_wind

    @property
    def attacks(self) -> list[Attacked]:
        """The hunters' Attacks so far."""
        return [each for each in self.events_of(Attacked) if self.is_ours(each.attacker)]

    @property
    def learnt(self) -> set[str]:
        """The notes that have been read, and the topics that have been learnt by doing."""
        done = {
            "Moving": any(self.is_ours(id) for each in self.events_of(Moved) for id in each.paths),
            "Range": bool(self.attacks),
            "Hiding": any(each.action is Action.HIDE for each in self.events_of(ActionTaken)),
            "Ambush": bool(self.attacks and self.events_of(HerdBolted)),
            "Harvest": bool(self.events_of(Harvested)),
        }
        return {*self._match.auto_answers.lessons_read, *filter(done.get, done)}
