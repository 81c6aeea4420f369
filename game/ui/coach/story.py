"""What has happened so far in a First Hunt, and so what its player has met."""

from typing import TypeVar

from game.host.match import Match
from game.model.events import Attacked, Banked, Event, Harvested, Moved
from game.model.terms import ModelId

E = TypeVar("E", bound=Event)


class Story:
    def __init__(self, match: Match) -> None:
        self._match = match

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self._match.events if isinstance(event, kind)]

    def is_ours(self, model: ModelId) -> bool:
        return self._match.table.models[model].is_crew

    @property
    def learnt(self) -> set[str]:
        """The notes that have been read, and the topics that have been learnt by doing."""
        done = {
            "Moving": any(self.is_ours(id) for each in self.all(Moved) for id in each.paths),
            "Range": any(self.is_ours(each.attacker) for each in self.all(Attacked)),
            "Harvest": bool(self.all(Harvested)),
            "Camp": bool(self.all(Banked)),
        }
        return {*self._match.habits.lessons_read, *filter(done.get, done)}
