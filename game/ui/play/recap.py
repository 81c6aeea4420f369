"""What has befallen a seat's Models since it last gave a command."""

from game.host.match import Match
from game.model.events import FightStarted
from game.model.table import Table
from game.records.wording import Tone, describe
from game.ui.play.seats import Seat, in_turn

_TELLING = (Tone.PLAIN, Tone.GOOD, Tone.BAD)


class Recaps:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._sat_down = match.table, len(match.events)
        self._heard: dict[Seat, tuple[Table, int]] = {}

    def catch_up(self, seat: Seat) -> None:
        """The seat knows all that has happened so far."""
        self._heard[seat] = self._match.table, len(self._match.events)

    def news_for(self, seat: Seat) -> list[str]:
        """Oldest first, leaving out set-up and the seat's own Turns."""
        table, heard = self._heard.get(seat, self._sat_down)
        news = []
        for event in self._match.events[heard:]:
            line = describe(event, table) if table.clock.round and in_turn(table) != seat else None
            table = event.apply(table)
            if line is None or line.tone not in _TELLING:
                continue
            wronged = isinstance(event, FightStarted) and event.rival == seat.crew
            if wronged or any(seat.owns(table.models[each]) for each in line.models):
                news.append(line.text)
        return news
