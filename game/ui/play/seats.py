"""The players' seats: whose a Model or a decision is, and what each seat has missed."""

from typing import NamedTuple

from game.host.match import Match
from game.model.decisions import Decision, PickCrits, PickPath, PickShift, PickShot, TakeTurn
from game.model.events import FightStarted
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import CrewId
from game.records.log_text import LogTone, describe
from game.render.theme import LIVERIES, Livery


class PlayerSeat(NamedTuple):
    """A crew, or one player's share of a Pack."""

    crew: CrewId
    player: int | None = None
    """S1: one of those who share a Pack, or None for the whole crew."""

    def owns(self, model: Model) -> bool:
        return model.side == self.crew and self.player in (None, model.player)

    def name(self, table: Table) -> str:
        return f"Player {self.player}" if self.player else table.crews[self.crew].name

    def livery(self, table: Table) -> Livery:
        """The seat's colours. Players who share a Pack take the next ones, so each differs."""
        return LIVERIES[(table.crews[self.crew].livery + (self.player or 1) - 1) % len(LIVERIES)]


def seats_at(table: Table) -> list[PlayerSeat]:
    crews = (model for model in table.models.values() if model.is_crew)
    return list(dict.fromkeys(owner(table, model) for model in crews))


def owner(table: Table, model: Model) -> PlayerSeat:
    shared = any(friend.player != model.player for friend in table.members(model.side))
    return PlayerSeat(model.side, model.player if shared else None)


def in_turn(table: Table) -> PlayerSeat | None:
    """The seat whose Model is in the middle of its Turn."""
    model = table.models[table.turn.model] if table.turn else None
    return owner(table, model) if model and model.is_crew else None


def seat_to_ask(table: Table, decision: Decision) -> PlayerSeat:
    match decision:
        case TakeTurn(models=(model, *_)) | PickPath(model=model) | PickCrits(model=model):
            return owner(table, table.models[model])
        case PickShot(shooter=model):
            return owner(table, table.models[model])
        case PickShift() if (seat := in_turn(table)) and seat.crew == decision.crew:
            return seat
    return PlayerSeat(decision.crew)


def bot_crews(match: Match) -> list[CrewId]:
    return [crew for crew, bot in zip(match.table.crews, match.seats, strict=True) if bot]


def person_count(match: Match) -> int:
    """How many seats are held by people."""
    bots = bot_crews(match)
    return sum(each.crew not in bots for each in seats_at(match.table))


def is_solo(match: Match) -> bool:
    """Whether one person plays, with or without bots."""
    return person_count(match) == 1


_RECAP_TONES = (LogTone.PLAIN, LogTone.GOOD, LogTone.BAD)


class Recaps:
    """Tracks what has happened to each seat's Models since its last command."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._start = match.table, len(match.events)
        self._seen: dict[PlayerSeat, tuple[Table, int]] = {}

    def mark_seen(self, seat: PlayerSeat) -> None:
        """Marks all events so far as seen by the seat."""
        self._seen[seat] = self._match.table, len(self._match.events)

    def news_for(self, seat: PlayerSeat) -> list[str]:
        """Returns the unseen log lines, oldest first, without set-up and the seat's own Turns."""
        table, seen = self._seen.get(seat, self._start)
        news = []
        for event in self._match.events[seen:]:
            line = describe(event, table) if table.clock.round and in_turn(table) != seat else None
            table = event.apply(table)
            if line is None or line.tone not in _RECAP_TONES:
                continue
            attacked = isinstance(event, FightStarted) and event.rival == seat.crew
            if attacked or any(seat.owns(table.models[each]) for each in line.models):
                news.append(line.text)
        return news
